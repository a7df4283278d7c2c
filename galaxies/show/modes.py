"""The two modes that keep adding life at the centre: Pulse of Life and 100 Gliders."""

from dataclasses import dataclass

import numpy as np

from galaxies.clock import ticks
from galaxies.life.pattern import Pattern
from galaxies.patterns.catalogue import named
from galaxies.scenes.soups import disc
from galaxies.show.events import CueKind

_DIAGONALS = ((1, 1), (-1, 1), (-1, -1), (1, -1))  # Each a quarter turn from the last.
_GLIDER_GENERATIONS_APART = 15
_GLIDER_HEAD_START = 6


@dataclass(frozen=True)
class Launch:
    """A pattern that a mode places near the centre."""

    pattern: Pattern
    dx: int = 0  # From the centre.
    dy: int = 0


class Pulse:
    """The mode that sows a disc of random cells every five seconds."""

    name = "pulse"
    title = "Pulse of Life"
    cue: CueKind = "pulse"
    interval, rings = ticks(5), True
    finished = False
    centre = 0, 0  # On the open plane, the centre when the mode began, since the centre moves with the life.

    def __init__(self, purple: bool, due: int) -> None:
        self.purple, self.due = purple, due

    def is_ready(self, steps: int) -> bool:
        return True

    def launch(self, rng: np.random.Generator, steps: int) -> Launch:
        return Launch(disc(rng, 24))


class Gliders:
    """The mode that sends off a hundred gliders, one a second."""

    name = "gliders"
    title = "100 Gliders"
    cue: CueKind = "stamp"
    interval, rings = ticks(1), False
    centre = 0, 0

    def __init__(self, purple: bool, due: int) -> None:
        self.purple, self.due = purple, due
        self._left = 100
        self._heading: int | None = None
        self._clear_at_step = 0

    @property
    def finished(self) -> bool:
        return not self._left

    def is_ready(self, steps: int) -> bool:
        return steps >= self._clear_at_step

    def launch(self, rng: np.random.Generator, steps: int) -> Launch:
        # Without the head start, or with one heading twice running, gliders wreck each other at the centre.
        heading = self._heading = int(rng.choice([turn for turn in range(4) if turn != self._heading]))
        self._left -= 1
        self._clear_at_step = steps + _GLIDER_GENERATIONS_APART
        dx, dy = _GLIDER_HEAD_START * np.array(_DIAGONALS[heading]) + rng.integers(-1, 2, 2)
        return Launch(named("glider").turned(heading), dx, dy)


Mode = Pulse | Gliders
