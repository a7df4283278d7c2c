"""Trying to make the screen flash, and counting the flashes."""

from collections.abc import Iterable

import numpy as np

from galaxies.clock import ticks
from galaxies.ui.key_script import Press

_FPS = 30
_FLASHY_KEYS = ("5z", "xz", "58", "t5", "f5", ("z", "ctrl+z"), "?/", "jz", "ju", "ud")


def most_swings_in_a_second(levels: Iterable[float]) -> int:
    """A swing is a rise or fall of a tenth of full scale, against the direction of the one before."""
    swings, low, high, direction = [], 1.0, 0.0, 0
    for frame, level in enumerate(levels):
        low, high = min(low, level), max(high, level)
        turn = 1 if level - low >= 0.1 else -1 if high - level >= 0.1 else 0
        if turn:
            swings += [frame] * (turn != direction)
            direction, low, high = turn, level, level
    return max((sum(start <= frame < start + _FPS for frame in swings) for start in swings), default=0)


def mashing(start: float, length: float, rng: np.random.Generator) -> list[Press]:
    """Someone doing their worst to make the screen flash."""
    presses, end = [], start + length
    while start < end:
        pair = _FLASHY_KEYS[rng.integers(len(_FLASHY_KEYS))]
        gap = rng.uniform(0.05, 0.4)
        presses += [Press(ticks(start + gap * count), pair[count % 2]) for count in range(10)]
        start += 10 * gap
    return presses
