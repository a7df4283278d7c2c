"""The same music and chimes as the jukebox plays, mixed for a film. Needs PyAV."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import av
import numpy as np

from galaxies.life.arrays import Floats
from galaxies.show.show import Show
from galaxies.sound import levels
from galaxies.sound.chimes import NOTE_SECONDS, Chimes
from galaxies.sound.levels import RATE
from galaxies.sound.playlist import Playlist
from galaxies.text import printable

_BLOCK = 2048
_LONGEST_FADE = 2.5


class Soundtrack:
    def __init__(self, show: Show, tracks: Sequence[Path], seconds: float) -> None:
        self.title: str | None = None
        self._show = show
        self._playlist, self._chimes = Playlist(show, tracks), Chimes(show)
        self._length, self._done = round(seconds * RATE), 0
        self._fade = max(1.0, min(_LONGEST_FADE * RATE, self._length / 4))
        self._music = self._decoded()
        self._unplayed = _silence(0)
        self._ringing = _silence(int(NOTE_SECONDS * RATE))
        self._gain, self._chime_gain = (levels.music_gain(show.sound), levels.loudness(show.sound) * show.sound.chimes)

    def until(self, seconds: float) -> Iterator[Floats]:
        """The sound up to a moment of the film, in blocks of [sample, channel]."""
        note = self._chimes.next_note(self._done / RATE, self._playlist.current)
        if note is not None:
            self._ringing = np.concatenate((self._ringing, _silence(len(note) - len(self._ringing)))) + note
        while (count := min(_BLOCK, round(seconds * RATE) - self._done)) > 0:
            place = np.arange(self._done, self._done + count, dtype=np.float64)[:, None]
            fade = np.clip(np.minimum(place, self._length - place) / self._fade, 0, 1)
            yield (self._mixed(count) * np.sin(fade * np.pi / 2) ** 2).astype(np.float32)
            self._done += count

    def _mixed(self, count: int) -> Floats:
        sound, most = self._show.sound, count / RATE / levels.RAMP_SECONDS
        if self._playlist.skip_is_wanted and not self._gain:
            self._playlist.advance()
            self._music, self._unplayed = self._decoded(), _silence(0)
        gain = levels.towards(self._gain, 0 if self._playlist.skip_is_wanted else levels.music_gain(sound), most)
        chime_gain = levels.towards(self._chime_gain, levels.loudness(sound) * sound.chimes, most)
        music = _silence(count) if sound.paused and not self._gain else self._take(count)
        chimes = np.concatenate((self._ringing[:count], _silence(max(0, count - len(self._ringing)))))
        mix: Floats = music * _ramp(self._gain, gain, count) + chimes * _ramp(self._chime_gain, chime_gain, count)
        self._gain, self._chime_gain, self._ringing = gain, chime_gain, self._ringing[count:]
        return mix

    def _take(self, count: int) -> Floats:
        while len(self._unplayed) < count:
            self._unplayed = np.concatenate((self._unplayed, next(self._music, _silence(count))))
        taken, self._unplayed = self._unplayed[:count], self._unplayed[count:]
        return taken

    def _decoded(self) -> Iterator[Floats]:
        """The playlist from its current track on, until no track is left that plays."""
        while track := self._playlist.current:
            has_played = False
            try:
                for block in self._decoded_track(track):
                    has_played = True
                    yield block
            except (av.FFmpegError, OSError, IndexError, ValueError):
                pass  # A track that is damaged further on still counts as played.
            if has_played:
                self._playlist.advance()
            else:
                self._playlist.drop_current()

    def _decoded_track(self, track: Path) -> Iterator[Floats]:
        # An open file keeps FFmpeg from taking the name for an address, and the whitelist from following any inside it.
        options = {"protocol_whitelist": "none"}
        with track.open("rb") as file, av.open(file, "r", options=options) as container:
            stream = container.streams.audio[0]
            self.title = printable(container.metadata.get("title") or stream.metadata.get("title") or track.stem)
            resampler = av.AudioResampler("flt", "stereo", RATE)
            for frame in container.decode(stream):
                for part in resampler.resample(frame):
                    yield np.asarray(part.to_ndarray(), np.float32).reshape(-1, 2)


def _silence(count: int) -> Floats:
    return np.zeros((count, 2), np.float32)


def _ramp(start: float, end: float, count: int) -> Floats:
    return np.linspace(start, end, count, dtype=np.float32)[:, None]
