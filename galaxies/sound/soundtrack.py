"""A film's output: what the transport plays, mixed into blocks of samples."""

import numpy as np

from galaxies.geometry.arrays import Floats
from galaxies.light.music_levels import MusicLevels
from galaxies.sound.decoding import Decoder, silence
from galaxies.sound.tracks import RATE, Track
from galaxies.sound.transport import Transport

_BLOCK = 2048  # Samples.
_LONGEST_FADE = 2.5  # Seconds.


class Soundtrack:
    """The `Output` of a film that lasts `seconds`. With `fades`, it fades in and out."""

    def __init__(self, transport: Transport, seconds: float, fades: bool = True) -> None:
        self._transport, self._fades = transport, fades
        self._length, self._done, self._last_count = round(seconds * RATE), 0, 0
        self._fade = max(1.0, min(_LONGEST_FADE * RATE, self._length / 4))
        self._decoder: Decoder | None = None
        self._samples_read = 0  # Samples of the track.
        self._is_stopped = True
        self._ringing = silence(0)
        self._gains = self._earlier_gains = (0.0, 0.0)

    def until(self, seconds: float) -> list[Floats]:
        """Return the sound from the last call up to `seconds` into the film, in blocks of [sample, channel]."""
        blocks = []
        while (wanted := min(_BLOCK, round(seconds * RATE) - self._done)) > 0:
            self._transport.advance(self, self._last_count / RATE)
            music = self._music(wanted)
            self._last_count = len(music)
            if len(music):
                block = self._mixed(music)
                blocks.append(self._faded(block) if self._fades else block)
                self._done += len(music)
        return blocks

    def heard(self, ahead: float) -> MusicLevels:
        """Return the music's levels `ahead` seconds after the sound that has been mixed."""
        return self._transport.heard(self, ahead)

    def play(self, track: Track, position: float) -> None:
        start = round(position * RATE)
        if not (
            self._decoder and self._decoder.track == track.path and self._samples_read == start
        ):  # Otherwise it was paused.
            self._decoder, self._samples_read = Decoder(track.path, track.start), start
            self._decoder.skip(start - round(track.start * RATE))
        self._is_stopped = False

    def position(self) -> float:
        return self._samples_read / RATE

    def stop(self) -> None:
        self._is_stopped = True

    def is_playing(self) -> bool:
        return not self._is_stopped

    def ring(self, chime: Floats) -> None:
        self._ringing = _padded(self._ringing, len(chime)) + chime

    def set_gains(self, music: float, chimes: float) -> None:
        self._gains = music, chimes

    def _music(self, count: int) -> Floats:
        """Return the next `count` samples of music, or fewer where a track ends, so that the next has no gap."""
        if self._is_stopped or not self._decoder:
            return silence(0 if self._transport.wants_music else count)
        music = self._decoder.read(count)
        self._samples_read += len(music)
        self._is_stopped = len(music) < count
        return music

    def _mixed(self, music: Floats) -> Floats:
        count = len(music)
        chimes, self._ringing = _padded(self._ringing[:count], count), self._ringing[count:]
        gains = np.linspace(self._earlier_gains, self._gains, count, dtype=np.float32)
        self._earlier_gains = self._gains
        return music * gains[:, :1] + chimes * gains[:, 1:]

    def _faded(self, block: Floats) -> Floats:
        place = np.arange(self._done, self._done + len(block), dtype=np.float64)[:, None]
        fade = np.clip(np.minimum(place, self._length - place) / self._fade, 0, 1)
        return (block * np.sin(fade * np.pi / 2) ** 2).astype(np.float32)


def _padded(samples: Floats, count: int) -> Floats:
    return np.concatenate((samples, silence(count - len(samples))))
