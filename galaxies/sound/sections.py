"""Finding where a song changes, as from a verse to a chorus, and which of its passages are quiet."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from galaxies.geometry.arrays import Array, Floats

_EDGES = 50 * 2 ** (np.arange(17) / 2)  # Hz, of bands half an octave wide.
_EMPHASIS = np.sqrt(_EDGES[:-1] / 1000)  # Cymbals are weak beside a bass, but tell as much.
_BEFORE, _AFTER = 28, 13  # The moments that are compared, on each side of a possible change.
_PEAK_WAIT = 2  # Moments for which the contrast must fail to rise.
_RANGE, _FLOOR = 3e-4, 1e-9  # A band's power counts as at least the first share of the loudest's, and the second.
_CHANGES = 2.3, 10  # Decibels of contrast: the least that may be a change, and what always is.
_UNUSUAL = 2.8  # Times the contrast of the music's steadier moments, which is high for a drone that is always drifting.
_BETWEEN_CHANGES = 8  # Seconds.
_MEMORY = 240  # Moments, over which the usual loudness is judged.
_QUIET, _QUIET_NO_MORE, _SILENT = -6, -3.5, -75  # Decibels from the usual loudness; and from full scale.


class Passage(NamedTuple):
    """The beginning of a passage of the music."""

    time: float
    is_change: bool  # Otherwise the music has only drifted to or from quietness.
    is_quiet: bool


class PassageFinder:
    """A comparer of the tone and loudness after each moment with those before it. It answers about 4 s late."""

    def __init__(self, frequencies: Array, hop_seconds: float) -> None:
        self._bands = (np.digitize(frequencies, _EDGES)[:, None] == np.arange(1, len(_EDGES))).astype(np.float32)
        self._hops_a_moment = round(0.25 / hop_seconds)
        self._moment = self._hops_a_moment * hop_seconds
        self._unused = np.empty((0, len(_EDGES) - 1), np.float32)
        self._moments: deque[Array] = deque(maxlen=_MEMORY)  # The power in each band.
        self._contrasts: deque[float] = deque(maxlen=_MEMORY // 2)
        self._count, self._changed_at, self._is_quiet = 0, -math.inf, False

    def among(self, powers: Floats) -> tuple[Passage, ...]:
        """Return the passages that have come to light with some more power spectra, as [hop, frequency]."""
        hops = np.concatenate((self._unused, powers @ self._bands))
        whole = len(hops) // self._hops_a_moment * self._hops_a_moment
        self._unused = hops[whole:]
        moments = hops[:whole].reshape(-1, self._hops_a_moment, hops.shape[1]).mean(axis=1)
        return tuple(filter(None, map(self._add, moments)))

    def _add(self, moment: Array) -> Passage | None:
        self._moments.append(moment)
        self._count += 1
        if len(self._moments) < _AFTER + _BEFORE // 2:
            return None
        powers = np.array(self._moments)
        self._contrasts.append(_contrast(powers[-_BEFORE - _AFTER :]))
        latest = list(self._contrasts)[-2 * _PEAK_WAIT - 1 :]
        time, peak = (self._count - _AFTER - _PEAK_WAIT) * self._moment, latest[len(latest) // 2]
        least = np.clip(_UNUSUAL * sorted(self._contrasts)[len(self._contrasts) * 3 // 10], *_CHANGES)
        is_change = bool(least < peak == max(latest)) and time > self._changed_at + _BETWEEN_CHANGES
        self._changed_at = time if is_change else self._changed_at
        loudness = 10 * np.log10(powers.sum(axis=1) + _FLOOR)
        present = 10 * math.log10(powers[-_AFTER - _PEAK_WAIT :].sum(axis=1).mean() + _FLOOR)
        limit = float(np.quantile(loudness, 0.7)) + (_QUIET_NO_MORE if self._is_quiet else _QUIET)
        was_quiet, self._is_quiet = self._is_quiet, _SILENT < present < limit
        return Passage(time, is_change, self._is_quiet) if is_change or was_quiet != self._is_quiet else None


def _contrast(powers: Array) -> float:
    """Return the decibels by which the last moments differ from those before, in a typical band."""
    powers = powers * _EMPHASIS
    levels = 10 * np.log10(powers + _RANGE * powers.max() + _FLOOR)
    return math.sqrt(np.mean((levels[-_AFTER:].mean(axis=0) - levels[:-_AFTER].mean(axis=0)) ** 2))
