"""A film's output: what the transport plays, mixed into blocks of samples. Needs PyAV."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path

import av
import numpy as np

from galaxies.life.arrays import Floats
from galaxies.sound.levels import RATE
from galaxies.sound.transport import Transport, Unplayable

_BLOCK = 2048
_LONGEST_FADE = 2.5


class Soundtrack:
    def __init__(self, transport: Transport, seconds: float) -> None:
        self._transport = transport
        self._length, self._done, self._last_count = round(seconds * RATE), 0, 0
        self._fade = max(1.0, min(_LONGEST_FADE * RATE, self._length / 4))
        self._track: _Decoder | None = None
        self._is_stopped = True
        self._ringing = _silence(0)
        self._gains = self._earlier_gains = (0.0, 0.0)

    def until(self, seconds: float) -> Iterator[Floats]:
        """The sound up to a moment of the film, in blocks of [sample, channel]."""
        while (wanted := min(_BLOCK, round(seconds * RATE) - self._done)) > 0:
            self._transport.advance(self, self._last_count / RATE)
            music = self._music(wanted)
            self._last_count = len(music)
            if len(music):
                yield self._faded(self._mixed(music))
                self._done += len(music)

    def play(self, track: Path, position: float) -> str:
        if not position or not self._track:  # Otherwise it is the track that was paused.
            self._track = _Decoder(track)
        self._is_stopped = False
        return self._track.title

    def stop(self) -> None:
        self._is_stopped = True

    def is_playing(self) -> bool:
        return not self._is_stopped

    def ring(self, chime: Floats) -> None:
        self._ringing = _padded(self._ringing, len(chime)) + chime

    def set_gains(self, music: float, chimes: float) -> None:
        self._gains = music, chimes

    def _music(self, count: int) -> Floats:
        """It falls short where a track ends, so that the next follows with no gap."""
        if self._is_stopped or not self._track:
            return _silence(0 if self._transport.wants_music else count)
        music = self._track.take(count)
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


class _Decoder:
    def __init__(self, track: Path) -> None:
        self.title = ""
        self._blocks = self._decoded(track)
        if (first := next(self._blocks, None)) is None:
            raise Unplayable
        self._unplayed = first

    def take(self, count: int) -> Floats:
        while len(self._unplayed) < count and (block := next(self._blocks, None)) is not None:
            self._unplayed = np.concatenate((self._unplayed, block))
        taken, self._unplayed = self._unplayed[:count], self._unplayed[count:]
        return taken

    def _decoded(self, track: Path) -> Generator[Floats, None, None]:
        """A damaged track ends where the damage begins."""
        # An open file keeps FFmpeg from taking the name for an address, and the whitelist from following any inside it.
        options = {"protocol_whitelist": "none"}
        with (
            suppress(av.FFmpegError, OSError, IndexError, ValueError),
            track.open("rb") as file,
            av.open(file, "r", options=options) as container,
        ):
            stream = container.streams.audio[0]
            self.title = container.metadata.get("title") or stream.metadata.get("title") or ""
            resampler = av.AudioResampler("flt", "stereo", RATE)
            for frame in container.decode(stream):
                for part in resampler.resample(frame):
                    yield np.asarray(part.to_ndarray(), np.float32).reshape(-1, 2)


def _silence(count: int) -> Floats:
    return np.zeros((count, 2), np.float32)


def _padded(samples: Floats, count: int) -> Floats:
    return np.concatenate((samples, _silence(count - len(samples))))
