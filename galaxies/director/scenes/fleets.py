"""Fleets of spaceships."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from galaxies.director.scenes.fields import clouds, heart, island
from galaxies.director.stage import TENDING_GENERATIONS, Script, Stage, bell
from galaxies.life.arrays import Array
from galaxies.patterns.catalogue import named

_LENGTH, _BATTLES = 2000, (1300, 1780)  # Generations.
_SPEED = 0.5  # Cells a generation.
_RANK, _FILE = 13, 9  # Cells between ships.
_ROOM = 13  # Cells round a wedge that are left alone.
_WAKE = 60  # Cells.
_LAUNCHED_EVERY = 460  # Generations, in each lane.
_LANE, _BANK = 0.21, 0.58  # How far each lies from the middle.
_BLAZE = 300  # Generations that a battle burns for.


@dataclass(frozen=True)
class _Wedge:
    """A flagship and the ranks behind it. Between two generations it is kept from harm."""

    y: float
    way: int
    ranks: int
    midway: float  # The generation at which it reaches the middle.
    start: int
    end: float

    def launch(self, stage: Stage, purple: bool) -> None:
        ship = named(f"{stage.rng.choice(('light', 'middle', 'heavy'))}weight-spaceship")
        ship = ship if self.way > 0 else ship.flipped()
        x, y = stage.cell_at(self.way * _SPEED * (self.start - self.midway) / stage.unit, self.y).tolist()
        berths = [(rank, file) for rank in range(self.ranks + 1) for file in range(-rank, rank + 1, 2)]
        cells = [ship.centred_on(x - self.way * rank * _RANK, y + file * _FILE) for rank, file in berths]
        stage.sow(np.concatenate(cells), purple)

    def surroundings(self, stage: Stage, generation: int) -> tuple[Array, Array]:
        """How many cells each patch lies outside its room, and the field of its wake."""
        behind = _SPEED * (generation - self.midway) - self.way * stage.x[:1] * stage.unit
        aside, astern = np.abs(stage.y[:, :1] - self.y) * stage.unit, behind - self.ranks * _RANK
        flank = (aside * _RANK - behind * _FILE) / float(np.hypot(_RANK, _FILE))
        outside = np.maximum(np.maximum(flank, aside - self.ranks * _FILE), np.maximum(astern, -behind))
        return outside - _ROOM, (1.2 * (astern > 0) * bell(astern, _WAKE)) * bell(aside, 0.3 * self.ranks * _FILE)


def _wedges(stage: Stage, heading: int) -> list[_Wedge]:
    """At first they keep to their lanes; later they meet between them."""
    voyage = 0.85 * stage.long / 2 / _SPEED  # Generations from either end to the middle.
    most_ranks = int(np.clip(_LANE * stage.unit / _FILE - 1, 2, 5))

    def wedge(y: float, way: int, midway: float, end: float) -> _Wedge:
        # The first are already well on their way, so that the sky is not empty while they sail in.
        start = max(0, int(midway - voyage) // TENDING_GENERATIONS * TENDING_GENERATIONS)
        return _Wedge(y, way, most_ranks - int(stage.rng.integers(2)), midway, start, end)

    wedges = []
    for way in (1, -1):
        first = -stage.between(0.3, 1) * _LAUNCHED_EVERY
        for midway in np.arange(first, _BATTLES[0] - _LAUNCHED_EVERY / 2, _LAUNCHED_EVERY).tolist():
            wedges.append(wedge(_LANE * way * heading, way, midway, midway + voyage))
        wedges += [wedge(stage.between(-4, 4) / stage.unit, way, midway, midway + 40) for midway in _BATTLES]
    return wedges


def fleets(stage: Stage) -> Script:
    """Wedges of ships sail both ways, one way in purple, down a dark strait between two banks of cloud."""
    heading, purple_side = stage.either_way(), stage.either_way()
    wedges = _wedges(stage, heading)
    inland = np.abs(stage.y) - _BANK + 0.05 * stage.noise(0.5) + 0.02 * stage.noise(0.15)
    banks = island(stage) * clouds(stage, 2) * bell(inland, np.where(inland > 0, 0.2, 0.05).astype(np.float32))
    sun = np.hypot(stage.x - stage.between(-0.4, 0.4), stage.y + purple_side * (_BANK - 0.05))
    sky, blaze = (
        np.where(purple_side * stage.y > 0, 0.25, 0.7) * banks + heart(stage, sun, 20),
        heart(stage, np.hypot(stage.x, stage.y), 19),
    )
    for generation in count(0, 4):
        field = sky + blaze * any(0 < generation - battle < _BLAZE for battle in _BATTLES)
        clearance, purple = np.full_like(sky, np.inf), purple_side * stage.y > _LANE / 2
        for wedge in wedges:
            if wedge.start <= generation < wedge.end:
                outside, wake = wedge.surroundings(stage, generation)
                is_purple = wedge.way * heading == purple_side
                if generation == wedge.start:
                    stage.erase(outside < 0)
                    wedge.launch(stage, is_purple)
                field += wake
                clearance = np.minimum(clearance, outside)
                if is_purple:
                    purple |= wake > 0.05
        yield from stage.tend(field, purple=purple, clearance=clearance)
