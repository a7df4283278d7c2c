"""Scenes of galaxies. As in real ones, the arms are waves of star birth that sweep through the older stars."""

import cmath
from dataclasses import dataclass

import numpy as np

from galaxies.director.shapes import disc
from galaxies.director.stage import Script, Stage, bell, tendings
from galaxies.life.arrays import Array

# Galaxies turn so slowly that their shape need be worked out only this often, in generations.
_REDRAWN_EVERY = 16


@dataclass
class _Galaxy:
    """A tilted disc with a bright core and logarithmic arms. With no arms it is elliptical."""

    stage: Stage
    place: complex
    size: float
    angle: float
    tilt: float
    arms: int = 2

    def __post_init__(self) -> None:
        cells = self.size * self.stage.unit
        # Life's embers have a size of their own, so a small galaxy has room for fewer turns.
        self._winding = float(np.interp(cells, (60, 400), (1.7, 4.4))) * self.stage.between(0.92, 1.08)
        self._spin, self._start = self.stage.either_way(), self.stage.between(0, 7)
        self._texture = np.exp(0.35 * self.stage.noise(0.2 * self.size))

    def field(self, turns: float, grown: float = 1.2) -> Array:
        """Where stars are born, after so many turns, out to a share `grown` of the size."""
        stage, field = self.stage, np.zeros_like(self.stage.x)
        offset = stage.x - self.place.real + 1j * (stage.y - self.place.imag)
        offset *= cmath.rect(1 / self.size, -self.angle)
        face_on = offset.real + 1j / self.tilt * offset.imag
        near = np.abs(face_on) < min(1.2, grown)
        face_on = face_on[near]
        radius = np.abs(face_on)
        if not self.arms:
            field[near] = 9 * bell(radius, 0.22) + 0.5 * bell(radius, 0.5)
            return field
        phase = self._spin * np.angle(face_on) + self._winding * np.log(radius + 0.06) + self._start
        # Arms keep about one width as they wind outward, so they take an ever smaller share of the circle.
        arms = np.exp((4 + 4 * radius) * (np.cos(self.arms * (phase - 2 * np.pi * turns)) - 1))
        fading = 1.3 * bell(radius**2, 0.8) * (1.35 - radius) * self._texture[near]
        field[near] = 22 * bell(radius, 0.07) + 1.2 * bell(radius, 0.15) + fading * arms
        return field


def spiral(stage: Stage) -> Script:
    size = min(1.5, 0.95 * stage.reach) * stage.between(0.92, 1.03)
    place = complex(stage.between(-0.14, 0.14), stage.between(-0.07, 0.07))
    tilt, arms = min(0.95, stage.between(0.78, 0.94) / size), int(stage.rng.choice((2, 2, 2, 3)))
    galaxy = _Galaxy(stage, place, size, stage.between(-0.35, 0.35), tilt, arms if stage.short > 400 else 2)
    for generation in tendings(2200):
        if generation % _REDRAWN_EVERY == 0 or generation < 120:
            field = galaxy.field(generation / 7000, grown=0.05 + generation / 90)
        yield from stage.tend(field, rate=0.3, weeding=0.03)


def collision(stage: Stage) -> Script:
    """Two spirals circle each other, tangle their arms and merge. Sometimes the smaller carries purple."""
    scale, way, length = min(1.0, stage.reach / 1.6), stage.either_way(), 2400
    large, small = (
        _Galaxy(stage, 0, size * scale, stage.between(-0.8, 0.8), stage.between(0.62, 0.85)) for size in (0.95, 0.74)
    )
    start, carries_purple = (
        way * stage.between(-0.75, -0.45) + np.pi * stage.rng.integers(2),
        stage.rng.random() < 0.4,
    )
    for generation in tendings(length):
        if generation % _REDRAWN_EVERY == 0:
            done = generation / length
            apart = cmath.rect(2.3 * scale * max(0, 1 - 1.1 * done) ** 0.75, start + way * (1.4 * done + 2.2 * done**4))
            apart = complex(apart.real, 0.62 * apart.imag)
            large.place, small.place = -0.42 * apart, 0.58 * apart
            large.size = scale * (0.95 + 0.4 * done**3)
            grown = 0.1 + generation / 80
            field = large.field(done / 2, grown) + small.field(0.7 * done, min(grown, 3.2 - 3 * done))
        if carries_purple and generation == 200:
            stage.place(disc(stage.rng, 24), small.place.real, small.place.imag, purple=True)
        yield from stage.tend(field, rate=0.42, weeding=0.09)


def cluster(stage: Stage) -> Script:
    galaxies: list[_Galaxy] = []
    for size in np.geomspace(0.56, 0.12, 150).tolist():
        place = complex(stage.between(-1, 1) * (stage.reach - size - 0.05), stage.between(-1, 1) * (0.95 - size))
        if len(galaxies) < 10 and all(abs(place - other.place) > size + other.size + 0.1 for other in galaxies):
            arms = 2 if size * stage.unit > 58 else 0
            tilt = stage.between(0.6, 1.0) if arms else stage.between(0.3, 0.9)
            galaxies.append(_Galaxy(stage, place, size, stage.between(0, 7), tilt, arms))
    fields = np.zeros((len(galaxies), *stage.x.shape), np.float32)
    for turn, generation in enumerate(tendings(1900)):
        # They light up one after another, and take turns to be redrawn.
        index = turn % len(galaxies)
        fields[index] = galaxies[index].field(generation / 4500, grown=0.4 + (generation - 14 * index) / 60)
        yield from stage.tend(fields.sum(axis=0), weeding=0.12)
