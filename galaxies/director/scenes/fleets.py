"""Fleets of spaceships."""

import cmath
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from galaxies.director.scenes.fields import clouds, heart, polar
from galaxies.director.stage import Script, Stage, bell
from galaxies.life.arrays import Array
from galaxies.life.pattern import Pattern
from galaxies.patterns.catalogue import named

_SHIPS = ("lightweight-spaceship", "middleweight-spaceship", "heavyweight-spaceship")
_RANK, _FILE = 11, 8  # Cells between ships.
_HARBOUR, _FURTHEST = 0.16, 0.9  # Radii.
_LINGERING = 900  # Generations in which a wake fades.
_LANES = 8


@dataclass
class _Voyage:
    """Along one of eight headings. Ships fly straight, and gliders on the diagonals."""

    stage: Stage
    eighths: int
    launched: float  # The generation at which it left the harbour.
    is_purple: bool

    def __post_init__(self) -> None:
        self._heading = cmath.rect(1, self.eighths * np.pi / 4)
        self._speed = 2**0.5 / 4 if self.eighths % 2 else 0.5  # Cells a generation.
        if self.stage.is_conways and self.reach < _FURTHEST:
            left = (_FURTHEST - self.reach) * self.stage.unit / self._speed
            place, velocity = self.reach * self._heading, self._speed * self._heading
            self.stage.invite(self._wedge(), place, velocity, generations=left, purple=self.is_purple)

    @property
    def reach(self) -> float:
        return _HARBOUR + (self.stage.generation - self.launched) * self._speed / self.stage.unit

    def wake(self, radius: Array, angle: Array, swirl: float) -> Array:
        """The older it is, the wider it has spread, and the further it has been carried round."""
        astern = self.reach - radius
        age = np.maximum(astern, 0) * self.stage.unit / self._speed / _LINGERING
        aside = ((angle - self.eighths * np.pi / 4 - swirl * age**1.6 + np.pi) % (2 * np.pi) - np.pi) * radius
        plume = bell(aside, 0.012 + 0.05 * age) * (1.7 * bell(age, 0.22) + 0.75 * bell(age, 0.9))
        return np.asarray(plume * (astern > 0) * bell(radius**4, _FURTHEST**4))

    def _wedge(self) -> Pattern:
        berths = [(0, 0), (1, -1), (1, 1), (2, -2), (2, 0), (2, 2)][: self.stage.rng.choice((3, 5, 6))]
        is_diagonal = self.eighths % 2
        ship = named("glider" if is_diagonal else str(self.stage.rng.choice(_SHIPS)))
        places = [
            complex(-rank * _RANK, file * _FILE) * cmath.rect(1, is_diagonal * np.pi / 4) for rank, file in berths
        ]
        cells = np.concatenate([ship.centred_on(round(place.real), round(place.imag)) for place in places])
        return Pattern(cells).turned(self.eighths // 2)


def fleets(stage: Stage) -> Script:
    """Wedges of ships set out from a sun in every direction. Its turning winds their wakes into plumes."""
    radius, angle = polar(stage)
    angle += 0.02 * stage.noise(0.25)
    swirl, purple_lane = stage.either_way() * stage.between(0.7, 1.5), int(stage.rng.integers(2 * _LANES))
    thickness = np.sqrt(clouds(stage))
    sun = heart(stage, radius, 30) + 0.7 * clouds(stage) * bell(radius, 0.15)
    # The first are already well on their way, so that the sky is not empty while they set out.
    head_starts = stage.rng.permutation(np.linspace(0.7, 1.7, _LANES)) * stage.unit
    voyages = [_Voyage(stage, lane, -start, lane == purple_lane) for lane, start in enumerate(head_starts.tolist())]
    older = {}
    wakes = np.array([voyage.wake(radius, angle, swirl) for voyage in voyages])
    for lane in cycle(range(_LANES)):  # They take turns to be redrawn.
        if voyages[lane].reach > _FURTHEST:
            older[lane], voyages[lane] = voyages[lane], _Voyage(stage, lane, stage.generation, lane == purple_lane)
        wakes[lane] = sum(voyage.wake(radius, angle, swirl) for voyage in (voyages[lane], older.get(lane)) if voyage)
        purple = (wakes[purple_lane] > 0.1) & (radius > 2 * _HARBOUR) if purple_lane < _LANES else None
        yield from stage.tend(sun + thickness * wakes.sum(axis=0), purple=purple)
