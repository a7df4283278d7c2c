"""Decoding any track to blocks of stereo samples, so that a long one takes no more memory, and changing their rate."""

import importlib.util
import math
import os
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from galaxies.geometry.arrays import Floats
from galaxies.sound.tracks import RATE, is_bundled

Blocks = Iterator[tuple[Floats, int]]  # Samples as [sample, channel], each lot with its rate.

_BLOCK = 16_384  # Samples.
_ZERO_CROSSINGS, _PASSED, _KAISER = 40, 0.955, 9  # Of the resampler's filter, which passes that share of the band.
_SHORTEST_PERIOD, _LONGEST_PERIOD = 128, 1000  # Samples that it puts out at a time.


def decoded(track: Path, start: float = 0) -> Blocks:
    """Yield a track's samples from the first library that can read it. A file that none can read has none.

    Seeking to `start` is quick, but in some formats only true to a tenth of a second. FFmpeg reads most formats and
    gets past damage, but takes 40 MB to load, which our own tracks can do without.
    """
    if not os.path.isfile(track):  # Opening a pipe would wait for ever.
        return
    readers = (_with_libsndfile, _with_ffmpeg) if is_bundled(track) else (_with_ffmpeg, _with_libsndfile, _with_sdl)
    for read in readers:
        was_read = False
        with suppress(ImportError, OSError):
            for block, rate in read(track, start):
                was_read = True
                block[np.isnan(block)] = 0
                yield block.clip(-1, 1), rate
        if was_read:
            return


def has_ffmpeg() -> bool:
    return importlib.util.find_spec("av") is not None


def silence(count: int) -> Floats:
    return np.zeros((count, 2), np.float32)


class Resampler:
    """A windowed-sinc resampler to `RATE`. It carries on from one track to the next, so that their join is smooth."""

    def __init__(self, rate: int) -> None:
        self.rate, ratio = rate, Fraction(rate, RATE).limit_denominator(_LONGEST_PERIOD)
        repeats = math.ceil(_SHORTEST_PERIOD / ratio.denominator)
        self._taken, given = repeats * ratio.numerator, repeats * ratio.denominator
        band = _PASSED * min(1, RATE / rate)
        self._reach = math.ceil(_ZERO_CROSSINGS / band)
        offsets = np.arange(-self._reach, self._taken + self._reach)[:, None] - np.arange(given) * float(ratio)
        window = np.i0(_KAISER * np.sqrt(np.maximum(1 - (offsets / self._reach) ** 2, 0))) / np.i0(_KAISER)
        self._weights = (band * np.sinc(band * offsets) * window * (np.abs(offsets) < self._reach)).astype(np.float32)
        self._unused = silence(self._reach)

    def resampled(self, block: Floats) -> Floats:
        """Return what is known so far. The last few milliseconds wait for the next block, or for `rest`."""
        if self.rate == RATE:
            return block
        self._unused = samples = np.concatenate((self._unused, block))
        if len(samples) < len(self._weights):
            return silence(0)
        periods = sliding_window_view(samples, len(self._weights), axis=0)[:: self._taken]
        self._unused = samples[len(periods) * self._taken :]
        channels = np.ascontiguousarray(periods.swapaxes(0, 1)) @ self._weights
        return np.ascontiguousarray(channels.reshape(2, -1).T)

    def rest(self) -> Floats:
        """Return the last samples, after which it must not be used."""
        count = round((len(self._unused) - self._reach) * RATE / self.rate)
        return self.resampled(silence(len(self._weights)))[:count]


def _with_ffmpeg(track: Path, start: float) -> Blocks:
    from galaxies.sound import ffmpeg

    return ffmpeg.blocks_of(track, start)


def _with_libsndfile(track: Path, start: float) -> Blocks:
    import soundfile

    class OneWayFile(soundfile.SoundFile):  # type: ignore[misc]
        def seekable(self) -> bool:
            """Return False, or soundfile would seek after every block, which clicks in an mp3."""
            return False

    with suppress(soundfile.SoundFileError, TypeError, ValueError), OneWayFile(track) as file:
        if start:
            file.seek(round(start * file.samplerate))
        while len(block := file.read(_BLOCK, "float32", always_2d=True)):
            if file.channels > 2:  # All but the first two go in the middle.
                block = (block[:, :2] + block[:, 2:].sum(axis=1, keepdims=True) / 2) * (2 / file.channels)
            yield (block.repeat(2, axis=1) if file.channels == 1 else block), file.samplerate


def _with_sdl(track: Path, start: float) -> Blocks:
    """Read what only a window's mixer can, such as a tracker module. It decodes the whole file at once."""
    import pygame

    with suppress(pygame.error):  # As when there is no mixer.
        samples = np.asarray(pygame.mixer.Sound(track))
        for first in range(round(start * RATE), len(samples), _BLOCK):
            yield samples[first : first + _BLOCK] * np.float32(2**-15), RATE
