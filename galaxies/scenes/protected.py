"""Small patterns that a scene keeps from harm for a while, so that there is something to find in a close shot."""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from galaxies.geometry.arrays import Cells, cells_of
from galaxies.geometry.boxes import Box
from galaxies.life.analysis.kinds import classify
from galaxies.life.pattern import Pattern
from galaxies.patterns.catalogue import named

PROTECTED_FOR = 1100  # Generations for which one is protected.
SPACESHIPS = ("glider",) * 4 + ("lightweight-spaceship", "middleweight-spaceship", "heavyweight-spaceship")
OSCILLATORS = ("pulsar", "pulsar", "pentadecathlon", "koks-galaxy", "octagon", "tumbler", "figure-eight")

_SWELLING, _MOAT = 4, 7  # Cells: how far any of them reaches beyond its first shape, and the bare ring round that.


@dataclass(frozen=True, eq=False)
class ProtectedPattern:
    """A spaceship or an oscillator, with a moat of bare cells round it that moves as it does."""

    pattern: Pattern
    start: tuple[int, int]
    velocity: tuple[float, float]  # Cells a generation.
    arrived: int  # Generations of the scene.
    until: float

    def place(self, generation: float) -> tuple[float, float]:
        """Return where its middle is in a generation of the scene."""
        (x, y), (dx, dy) = self.start, self.velocity
        return x + dx * (generation - self.arrived), y + dy * (generation - self.arrived)

    @property
    def reach(self) -> int:
        """The outer radius of its moat, in cells."""
        return self._radius + _MOAT

    def room(self, generation: int) -> Cells:
        """Return the disc of cells that the pattern itself may fill."""
        return _disc(self._radius) + np.array(self.place(generation), np.int64)

    def room_and_moat(self, generation: int) -> Cells:
        return _disc(self.reach) + np.array(self.place(generation), np.int64)

    @cached_property
    def _radius(self) -> int:
        return math.ceil(np.hypot(*self.pattern.centred_on(0, 0).T).max()) + _SWELLING


def turned_pattern(name: str, quarters: int) -> tuple[Pattern, tuple[float, float]]:
    """Return a named pattern after so many quarter turns, and its velocity in cells a generation."""
    dx, dy = _velocity(name)
    for _ in range(quarters):
        dx, dy = -dy, dx
    return named(name).turned(quarters), (dx, dy)


def is_on_board(protected: ProtectedPattern, generation: float, board: Box) -> bool:
    """Return whether a pattern and its moat lie wholly on the board in a generation."""
    inner = Box(protected.reach, protected.reach, board.width - 2 * protected.reach, board.height - 2 * protected.reach)
    return bool(inner.holds(np.array([protected.place(generation)], np.int64))[0])


@cache
def _velocity(name: str) -> tuple[float, float]:
    behaviour = classify(named(name))
    return (behaviour.dx or 0) / behaviour.generations, (behaviour.dy or 0) / behaviour.generations


@cache
def _disc(radius: int) -> Cells:
    offsets = np.arange(-radius, radius + 1)
    return cells_of(np.hypot(offsets, offsets[:, None]) <= radius + 0.5) - radius
