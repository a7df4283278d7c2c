"""Small things that a scene keeps from harm for a while, so that there is something to find in a close shot."""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from galaxies.geometry.arrays import Cells, cells_of
from galaxies.geometry.boxes import Box
from galaxies.life.analysis.kinds import classify
from galaxies.life.pattern import Pattern
from galaxies.patterns.catalogue import named

STAY = 1100  # Generations.
TRAVELLERS = ("glider",) * 4 + ("lightweight-spaceship", "middleweight-spaceship", "heavyweight-spaceship")
RESIDENTS = ("pulsar", "pulsar", "pentadecathlon", "koks-galaxy", "octagon", "tumbler", "figure-eight")

_SWELLING, _MOAT = 4, 7  # Cells: how far any of them reaches beyond its first shape, and the bare ring round that.


@dataclass(frozen=True, eq=False)
class ProtectedPattern:
    pattern: Pattern
    start: tuple[int, int]
    velocity: tuple[float, float]  # Cells a generation.
    arrived: int  # Generations of the scene.
    until: float

    def place(self, generation: float) -> tuple[float, float]:
        (x, y), (dx, dy) = self.start, self.velocity
        return x + dx * (generation - self.arrived), y + dy * (generation - self.arrived)

    @property
    def reach(self) -> int:
        """Of its moat."""
        return self._radius + _MOAT

    def room(self, generation: int) -> Cells:
        return _disc(self._radius) + np.array(self.place(generation), np.int64)

    def room_and_moat(self, generation: int) -> Cells:
        return _disc(self.reach) + np.array(self.place(generation), np.int64)

    @cached_property
    def _radius(self) -> int:
        return math.ceil(np.hypot(*self.pattern.centred_on(0, 0).T).max()) + _SWELLING


def guest_pattern(name: str, quarters: int) -> tuple[Pattern, tuple[float, float]]:
    """With its velocity."""
    dx, dy = _velocity(name)
    for _ in range(quarters):
        dx, dy = -dy, dx
    return named(name).turned(quarters), (dx, dy)


def is_on_board(guest: ProtectedPattern, generation: float, board: Box) -> bool:
    inner = Box(guest.reach, guest.reach, board.width - 2 * guest.reach, board.height - 2 * guest.reach)
    return bool(inner.holds(np.array([guest.place(generation)], np.int64))[0])


@cache
def _velocity(name: str) -> tuple[float, float]:
    behaviour = classify(named(name))
    return (behaviour.dx or 0) / behaviour.generations, (behaviour.dy or 0) / behaviour.generations


@cache
def _disc(radius: int) -> Cells:
    offsets = np.arange(-radius, radius + 1)
    return cells_of(np.hypot(offsets, offsets[:, None]) <= radius + 0.5) - radius
