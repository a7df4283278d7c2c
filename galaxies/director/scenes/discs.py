"""Scenes of galaxies, sown face on. As in real ones, the arms are waves of star birth among the older stars."""

import cmath
from dataclasses import dataclass
from itertools import count

import numpy as np

from galaxies.director.scenes.fields import clouds, heart
from galaxies.director.shapes import disc
from galaxies.director.stage import Script, Stage, bell
from galaxies.life.arrays import Array

# Galaxies turn so slowly that their shape need be worked out only this often, in generations.
_REDRAWN_EVERY = 16
_TURN = 16000  # Generations in which the arms go round once.
_LENS_CORE = 18  # Cells.
_COMPANIONS = (0.36, False), (0.28, False), (0.27, True), (0.21, True)  # Their sizes, and which are lenses.


@dataclass
class _Galaxy:
    """A disc with a bright core and logarithmic arms. With no arms it is a lens, seen nearly edge on."""

    stage: Stage
    place: complex
    size: float
    arms: int = 2
    roundness: float = 1.0  # Less for one that lies at a slant to the others.
    way: int = 1  # Clockwise, as the camera turns it, so that its arms trail; or -1.

    def __post_init__(self) -> None:
        stage, cells = self.stage, self.size * self.stage.unit
        # Life's embers have a size of their own, so a small galaxy has room for fewer turns and needs more core.
        self._winding = float(np.interp(cells, (80, 600), (2.1, 4.1))) * stage.between(0.9, 1.1)
        self._winding *= (2 / max(2, self.arms)) ** 0.6
        self._core = cells * float(np.interp(cells, (50, 130, 250, 600), (0.3, 0.16, 0.1, 0.056)))
        self._spin, self._start = self.way * stage.clockwise, stage.between(0, 7)
        # Clouds of every size along the arms, and a slow wobble in their course.
        self._clouds = clouds(stage, self.size)
        self._warp = 0.085 * stage.noise(0.45 * self.size)
        self._axis = cmath.rect(1, stage.between(0, 7))
        self._spurs = int(stage.rng.integers(5, 8))

    def field(self, turns: float, reach: float = 1.0) -> Array:
        """Where stars are born, after so many turns, out to a share `reach` of the size."""
        stage, field = self.stage, np.zeros_like(self.stage.x)
        x, y = (stage.x - self.place.real) / self.size, (stage.y - self.place.imag) / self.size
        x, y = x * self._axis.real + y * self._axis.imag, (y * self._axis.real - x * self._axis.imag) / self.roundness
        near = x * x + y * y < max(0, min(1, reach)) ** 2
        x, y, warp, thickness = x[near], y[near], self._warp[near], self._clouds[near]
        radius = np.hypot(x, y)
        if not self.arms:
            bulge = heart(stage, self.size * np.hypot(x, y * self.roundness**0.7), _LENS_CORE)
            field[near] = bulge + 1.5 * thickness * bell(radius, 0.62)
            return field
        angle = self._spin * np.arctan2(y, x) + self._start + warp - 2 * np.pi * turns
        outward = np.log(radius + 0.07)
        # Arms keep about one width as they wind outward, so they take an ever smaller share of the circle.
        off_arm = np.cos(self.arms * (angle + self._winding * outward)) - 1
        arms = np.exp((5 + 11 * radius) * off_arm * (2 / self.arms))
        # Spurs are a looser, fainter spiral that branches from the arms.
        spurs = np.exp(7 * (np.cos(self._spurs * (angle + warp + 0.55 * self._winding * outward)) - 1) + 0.5 * off_arm)
        fading = bell(radius**2, 0.78) * (1.04 - radius)
        core = heart(stage, self.size * radius, self._core)
        field[near] = core + fading * (thickness * (arms + 0.75 * spurs * radius) + 0.016)
        return field


def spiral(stage: Stage) -> Script:
    arms = int(stage.rng.choice((2, 2, 2, 3))) if stage.short > 600 else 2
    galaxy = _Galaxy(stage, 0, stage.between(0.93, 0.98), arms)
    for generation in count(0, 4):
        if generation % _REDRAWN_EVERY == 0:
            field = galaxy.field(generation / _TURN)
        yield from stage.tend(field)


def collision(stage: Stage) -> Script:
    """Two spirals circle each other, tangle their arms and merge. Sometimes the smaller carries purple."""
    way = stage.either_way()
    large, small = _Galaxy(stage, 0, 0.6), _Galaxy(stage, 0, 0.44, way=stage.either_way())
    start = np.pi / 4 - 0.25 * way + np.pi * stage.rng.integers(2)  # Along a diagonal, where there is most room.
    carries_purple = stage.rng.random() < 0.4
    for generation in count(0, 4):
        if generation % _REDRAWN_EVERY == 0:
            done = min(1, stage.progress)
            apart = cmath.rect(0.98 * max(0, 1 - 1.1 * done) ** 0.75, start + way * (0.6 * done + 1.6 * done**4))
            large.place, small.place = -0.42 * apart, 0.58 * apart
            large.size = 0.6 + 0.3 * done**3
            field = large.field(0.2 * done) + small.field(0.3 * done, reach=3.2 - 3 * done)
        if carries_purple and 200 <= generation < 500:
            _infect(stage, small)
        yield from stage.tend(field)


def _infect(stage: Stage, galaxy: _Galaxy) -> None:
    """Purple creeps too slowly to cross a galaxy by itself, so it is sown in many places."""
    place = galaxy.place + cmath.rect(galaxy.size * stage.between(0.1, 0.6), stage.between(0, 7))
    stage.place(disc(stage.rng, 5), place.real, place.imag, purple=True)


def cluster(stage: Stage) -> Script:
    """One great spiral, with smaller ones round it, some of them edge on."""
    galaxies = [_Galaxy(stage, cmath.rect(0.33, stage.between(0, 7)), 0.5)]
    for size, is_lens in _COMPANIONS:
        places = (cmath.rect((0.97 - size) * stage.between(0.1, 1) ** 0.5, stage.between(0, 7)) for _ in range(60))
        place = max(places, key=lambda place: min(abs(place - other.place) - other.size for other in galaxies))
        arms = 0 if is_lens or size * stage.unit < 80 else 2
        roundness = stage.between(0.7, 0.95) if arms else stage.between(0.13, 0.2)
        galaxies.append(_Galaxy(stage, place, size, arms, roundness, stage.either_way()))
    fields = np.array([galaxy.field(0) for galaxy in galaxies])
    for turn, generation in enumerate(count(0, 4)):
        index = turn % len(galaxies)  # They take turns to be redrawn.
        fields[index] = galaxies[index].field(1.5 * generation / _TURN)
        yield from stage.tend(fields.sum(axis=0))
