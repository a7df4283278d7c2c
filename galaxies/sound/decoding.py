"""Decoding any track to blocks of stereo samples at one rate, so that a long one takes no more memory."""

import importlib.util
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from galaxies.geometry.arrays import Floats
from galaxies.sound.tracks import RATE, is_bundled

_BLOCK = 16_384  # Samples.


class Decoder:
    """A stream of a track's samples. A file that cannot be read has none. Nothing is opened until the first read."""

    def __init__(self, track: Path, start: float = 0) -> None:
        """Begin `start` seconds in. Seeking is quick, but in some formats only true to a tenth of a second."""
        self.track, self._blocks = track, _blocks_of(track, start)
        self._unread = silence(0)

    def read(self, count: int) -> Floats:
        """Return the next `count` samples as [sample, channel], or fewer at the end of the track."""
        blocks, length = [self._unread], len(self._unread)
        while length < count and (block := next(self._blocks, None)) is not None:
            blocks.append(block)
            length += len(block)
        samples = np.concatenate(blocks) if len(blocks) > 1 else self._unread
        self._unread = samples[count:]
        return samples[:count]

    def skip(self, count: int) -> None:
        for start in range(0, count, RATE):
            self.read(min(RATE, count - start))


def has_ffmpeg() -> bool:
    return importlib.util.find_spec("av") is not None


def silence(count: int) -> Floats:
    return np.zeros((count, 2), np.float32)


def _blocks_of(track: Path, start: float) -> Iterator[Floats]:
    """Yield a track's samples from the first library that can read it.

    FFmpeg reads more formats and gets past damage, but takes 40 MB to load, which our own tracks can do without.
    """
    if not os.path.isfile(track):  # Opening a pipe would wait for ever.
        return
    readers = [_with_ffmpeg, _with_libsndfile]
    for read in reversed(readers) if is_bundled(track) else readers:
        was_read = False
        with suppress(ImportError, OSError):
            for block in read(track, start):
                was_read = True
                block[np.isnan(block)] = 0
                yield block.clip(-1, 1)
        if was_read:
            return


def _with_ffmpeg(track: Path, start: float) -> Iterator[Floats]:
    from galaxies.sound import ffmpeg

    return ffmpeg.blocks_of(track, start)


def _with_libsndfile(track: Path, start: float) -> Iterator[Floats]:
    import soundfile

    class OneWayFile(soundfile.SoundFile):  # type: ignore[misc]
        def seekable(self) -> bool:
            """Return False, or soundfile would seek after every block, which clicks in an mp3."""
            return False

    with suppress(soundfile.SoundFileError, TypeError, ValueError), OneWayFile(track) as file:
        if start:
            file.seek(round(start * file.samplerate))
        resampler = _Resampler(file.samplerate)
        while len(block := file.read(_BLOCK, "float32", always_2d=True)):
            stereo = block if file.channels == 2 else block.mean(axis=1, keepdims=True).repeat(2, axis=1)
            yield stereo if file.samplerate == RATE else resampler.resampled(stereo)


class _Resampler:
    """A linear resampler. That is enough for the light, and it is heard only with files that nothing else can play."""

    def __init__(self, rate: int) -> None:
        self._step, self._place, self._last = rate / RATE, 1.0, silence(1)

    def resampled(self, block: Floats) -> Floats:
        samples = np.concatenate((self._last, block))
        places = np.arange(self._place, len(block), self._step)
        self._place += len(places) * self._step - len(block)
        self._last = block[-1:]
        known = np.arange(len(samples))
        return np.column_stack([np.interp(places, known, channel) for channel in samples.T]).astype(np.float32)
