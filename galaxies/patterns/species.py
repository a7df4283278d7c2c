"""The common objects of Conway's Life, in every phase and orientation."""

from collections import ChainMap
from dataclasses import dataclass
from functools import cache

import numpy as np

from galaxies.geometry.arrays import Cells
from galaxies.geometry.boxes import Box
from galaxies.life.analysis.behaviour import Kind, periodic_behaviour
from galaxies.life.pattern import Pattern
from galaxies.life.plane.tiles import Plane
from galaxies.life.rules.rule import LIFE
from galaxies.patterns.catalogue import named
from galaxies.patterns.reading import parse_text

# Each is RLE, or a name in the catalogue.
SPECIES = {
    "Block": "block",
    "Beehive": "beehive",
    "Loaf": "loaf",
    "Boat": "boat",
    "Ship": "ship",
    "Tub": "tub",
    "Pond": "pond",
    "Long boat": "2o$obo$bobo$2bo!",
    "Long ship": "2o$obo$bobo$2b2o!",
    "Barge": "bo$obo$bobo$2bo!",
    "Long barge": "bo$obo$bobo$2bobo$3bo!",
    "Mango": "b2o$o2bo$bo2bo$2b2o!",
    "Eater": "eater",
    "Snake": "snake",
    "Aircraft carrier": "2o$o2bo$2b2o!",
    "Ship-tie": "2o$obo$b2o$3b2o$3bobo$4b2o!",
    "Boat-tie": "bo$obo$b2o$3b2o$3bobo$4bo!",
    "Half-bakery": "4b2o$3bo2bo$3bobo$b2obo$o2bo$obo$bo!",
    "Integral sign": "3b2o$2bobo$2bo$obo$2o!",
    "Honey farm": "honey-farm",
    "Blinker": "blinker",
    "Toad": "toad",
    "Beacon": "2o$2o$2b2o$2b2o!",
    "Clock": "clock",
    "Traffic light": "traffic-light",
    "Pulsar": "pulsar",
    "Octagon": "octagon",
    "Figure eight": "figure-eight",
    "Kok's galaxy": "koks-galaxy",
    "Tumbler": "tumbler",
    "Pentadecathlon": "pentadecathlon",
    "Glider": "glider",
    "Lightweight spaceship": "lightweight-spaceship",
    "Middleweight spaceship": "middleweight-spaceship",
    "Heavyweight spaceship": "heavyweight-spaceship",
}


@dataclass(frozen=True, eq=False)
class Species:
    """A common object in one orientation, with its cells in every phase."""

    name: str
    phases: tuple[Cells, ...]
    stride: tuple[int, int]  # How far it moves in one period.

    @property
    def period(self) -> int:
        return len(self.phases)

    @property
    def kind(self) -> Kind:
        return periodic_behaviour(self.period, *self.stride).kind

    def cells(self, age: int) -> Cells:
        """Return the object's cells `age` generations after its first phase."""
        periods, phase = divmod(age, self.period)
        return self.phases[phase] + np.multiply(self.stride, periods)


def pattern_of(name: str) -> Pattern:
    spelling = SPECIES[name]
    return parse_text(spelling, name) if spelling.endswith("!") else named(spelling)


def identify(cells: Cells) -> tuple[Species, int] | None:
    """Return the species and the phase that have exactly the shape of `cells`, or None."""
    return _all_shapes().get(shape_key(cells))


@cache
def _all_shapes() -> dict[bytes, tuple[Species, int]]:
    return dict(ChainMap(*map(shapes_of, SPECIES)))


@cache
def shapes_of(name: str) -> dict[bytes, tuple[Species, int]]:
    """Return the species and phase for the `shape_key` of each phase and orientation of the object `name`."""
    shapes: dict[bytes, tuple[Species, int]] = {}
    phases, stride = _one_period(pattern_of(name).cells)
    for across, down, is_swapped in np.ndindex(2, 2, 2):
        turn = np.diag((1 - 2 * across, 1 - 2 * down))[:, :: 1 - 2 * is_swapped]
        dx, dy = (stride @ turn).tolist()
        species = Species(name, tuple(phase @ turn for phase in phases), (dx, dy))
        for number, phase in enumerate(species.phases):
            shapes.setdefault(shape_key(phase), (species, number))
    return shapes


def _one_period(first: Cells) -> tuple[list[Cells], Cells]:
    """Return the cells of each phase of an object, and how far it moves in one period."""
    plane, phases = Plane(LIFE, first), [first]
    while True:
        plane.step()
        if shape_key(cells := plane.cells()) == shape_key(first):
            return phases, np.subtract(Box.around(cells)[:2], Box.around(first)[:2])
        phases.append(cells)


def shape_key(cells: Cells) -> bytes:
    """Return a key for the shape of `cells`, which is the same wherever they lie and in whatever order."""
    return np.sort((cells - cells.min(axis=0)) @ (1, 2**20)).tobytes()
