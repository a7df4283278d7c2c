"""A great comet, and its companions."""

import cmath
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.scenes.built_in.fields import clouds, hot_core, random_sign, vignette
from galaxies.scenes.stage import Script, Stage, bell

# Where each is half way through, as shares of the stage along and across their course, and its size.
_FORMATION = (0.4, 0.0, 1.1), (0.16, -0.5, 0.42), (-0.08, 0.52, 0.36), (0.5, 0.38, 0.24)
_FLIGHT = 0.32  # In the same shares. They are slow, as the light of a head follows it a few seconds late.


@dataclass
class _Comet:
    stage: Stage
    place: complex  # Half way through.
    heading: complex
    size: float
    curl: float  # Of the tail of dust.

    def __post_init__(self) -> None:
        self._flight = _FLIGHT * self.stage.reach * self.stage.between(0.75, 1.1)
        self._streaking = self.stage.between(0, 7)

    def field(self, done: float) -> Array:
        """Return the field of a head, a broad curved tail with streaks in it, and a thin straight one."""
        stage, heading, field = self.stage, self.heading, np.zeros_like(self.stage.x)
        head = self.place + heading * self._flight * (done - 0.5)
        x, y = head.real - stage.x, head.imag - stage.y
        behind, aside = x * heading.real + y * heading.imag, y * heading.real - x * heading.imag
        near = (behind > -0.22) & (np.abs(aside) < 0.22 + 0.6 * np.minimum(behind, self.size))
        behind, aside = behind[near], aside[near]
        along = np.maximum(behind, 0) / self.size
        fan = (aside / self.size - self.curl * along**2) / (0.025 + 0.1 * along)
        streaks = 0.55 + 0.45 * np.cos(5 * fan + self._streaking + 5 * done)
        dust = bell(fan, 1) * streaks * (1.6 * np.exp(-2.3 * along) + 7 * np.exp(-11 * along))
        gas = bell(aside + 0.6 * self.curl * behind, 0.008 + 0.006 * along) * (0.3 + 9 * np.exp(-3 * along))
        coma = 0.07 * bell(np.hypot(np.where(behind > 0, behind / 4, behind), aside), 0.05 + 0.07 * self.size)
        field[near] = (
            hot_core(stage, np.hypot(behind, aside), 14.5 + 7 * self.size) + coma + (behind > 0) * (dust + gas)
        )
        return field


def comets(stage: Stage) -> Script:
    """Fly burning heads across the sky together, each with tails that cool from gold to blue."""
    way, side, curl = random_sign(stage), random_sign(stage), stage.between(0.1, 0.34) * random_sign(stage)
    course = way * cmath.rect(1, stage.between(0.05, 0.18) * random_sign(stage))
    flock = []
    for along, across, size in _FORMATION[: stage.rng.integers(2, 5 if stage.short > 700 else 4)]:
        place = complex((along + stage.between(-0.07, 0.07)) * stage.reach, side * across + stage.between(-0.05, 0.05))
        heading = course * cmath.rect(1, -0.12 * side * across)
        flock.append(_Comet(stage, place * course, heading, size * stage.between(0.9, 1.15), curl))
    shading = vignette(stage) * np.sqrt(clouds(stage))
    fields = np.array([comet.field(0) for comet in flock])
    for index in cycle(range(len(flock))):  # They take turns to be redrawn.
        fields[index] = flock[index].field(min(1, stage.progress))
        yield from stage.tend(fields.sum(axis=0) * shading)
