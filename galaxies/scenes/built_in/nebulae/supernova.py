"""A supernova, and the veils of gas that it leaves."""

import cmath
import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.geometry.filters import rise
from galaxies.patterns.catalogue import named
from galaxies.scenes.built_in.fields import polar
from galaxies.scenes.built_in.painting import flattened, life_for, star, swirled, threads
from galaxies.scenes.canvas import Canvas
from galaxies.scenes.stage import SLOW_TENDING, Script, Stage, bell

_BLAST, _LIT_THROUGH = 0.07, 0.17  # Shares of the scene: when the star bursts, and when its light reaches the rim.
_RADIUS = 0.8
# The colour of each shell, with its radius as a share of the whole, its brightness and its patchiness.
_SHELLS = {"gas": (1.0, 0.022, 0.7), "hot": (0.93, 0.025, 0.85), "new": (0.83, 0.009, 0.95)}


@dataclass(frozen=True)
class _Outline:
    """The shape that all the shells share."""

    stretch: float
    lobes: tuple[complex, ...]  # The size and direction of two, three and four bulges round the rim.

    def radius(self, angle: Array) -> Array:
        waves = (abs(lobe) * np.cos(count * angle + cmath.phase(lobe)) for count, lobe in enumerate(self.lobes, 2))
        return np.asarray(_RADIUS * (1 + sum(waves)))


def supernova(stage: Stage) -> Script:
    """Swell a giant until it bursts, and let the life spread out through its remnant, round a pulsar."""
    stage.has_core = stage.has_arms = False
    lobes = tuple(cmath.rect(size * stage.between(0.4, 1), stage.between(0, 7)) for size in (0.05, 0.05, 0.015))
    outline = _Outline(stage.between(1.4, 1.65) * min(1, stage.reach / 1.6), lobes)
    giant = stage.add_gas(_giant)
    remnant = []
    for paint, height in ((_wind, -0.04), (partial(_shells, outline), -0.18), (partial(_shells, outline), -0.08)):
        remnant.append(stage.add_gas(paint, height))
        remnant[-1].move(strength=0)
        yield
    radius, has_pulsar = polar(stage)[0], False
    while True:
        age = stage.progress - _BLAST
        giant.move(size=1 + 2 * min(stage.progress, 0.2), strength=float(np.interp(age, (0.02, 0.08), (1, 0))))
        for gas in remnant:
            gas.move(size=0.86 + 0.16 * math.tanh(1.5 * age), strength=float(age > 0))
        if age > _LIT_THROUGH and not has_pulsar:
            has_pulsar = True
            stage.invite(named("pulsar"), 0, 0)
            stage.point_out("a pulsar", 0, 0)
        front = 1.5 * (max(0, age) / (_LIT_THROUGH - _BLAST)) ** 0.7
        field = life_for(giant) + life_for(*remnant) * (radius < front) * (1 + 8 * bell(radius - front, 0.08))
        yield from stage.tend(field, SLOW_TENDING)


def _giant(canvas: Canvas) -> dict[str, Array]:
    """Paint a swollen star in the ragged shells that it has shed."""
    x, y = swirled(canvas, 0.2, 0.012, 0.5)
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    arcs = canvas.noise(0.3, 0.6, 2.2 * radius + 0.25 * np.cos(angle), 0.25 * np.sin(angle))
    wind = np.exp(0.9 * arcs + 0.5 * canvas.noise(0.12, 0.8, x, y)) * bell(radius, 0.33)
    return {"core": star(canvas, 0, 0.5), "new": 0.25 * wind * bell(radius, 0.26), "hot": 0.08 * wind}


def _wind(canvas: Canvas) -> dict[str, Array]:
    """Paint the pale cloud that the pulsar blows, with ripples round its waist."""
    x, y = swirled(canvas, 0.4, 0.02)
    radius, waist = np.hypot(x / 1.35, y), np.hypot(x + 0.5 * y, 2.3 * (y - 0.25 * x))
    smoke = canvas.noise(0.3, 0.6, x, y)
    cloud = bell(radius, 0.42) * np.exp(0.3 * smoke)
    ripples = threads(canvas.noise(0.25, 0.4, waist + 0.1 * x, 0.15 * y), 0.3) * bell(waist - 0.12, 0.2)
    return {"arms": 0.05 * cloud, "clusters": 0.07 * ripples * cloud + 0.03 * bell(radius, 0.1) + star(canvas, 0, 0.1)}


def _shells(outline: _Outline, canvas: Canvas) -> dict[str, Array]:
    """Paint one side of three wrinkled bubbles, one inside another."""
    light = {}
    for colour, (size, brightness, patchiness) in _SHELLS.items():
        surface = partial(_half_bubble, canvas, outline, size, patchiness)
        gas = flattened(canvas, surface, (6, 1.1)) ** 1.5
        light[colour] = brightness * (gas + 0.07 * canvas.blur(gas, 0.04))
    return light


def _half_bubble(
    canvas: Canvas, outline: _Outline, size: float, patchiness: float, around: Array, up: Array
) -> tuple[Array, Array, Array]:
    angle, latitude = math.tau * around, 1.4 * up - 0.2
    cos, sin = np.cos(angle), np.sin(angle)
    # Noise is read from the bubble as if that were spread out flat, so that it has no seam.
    x, y = (1.6 - latitude) * cos, (1.6 - latitude) * sin
    wrinkles = 0.055 * canvas.noise(1.1, 0.2, x, y) + 0.012 * canvas.noise(0.3, 0.4, x, y)
    radius = size * outline.radius(angle) * np.cos(latitude) * (1 + wrinkles)
    glow = np.exp(patchiness * canvas.noise(0.8, 0.6, x, y) - patchiness**2 / 2)
    lace = threads(canvas.noise(0.35, 0.5, x, y), 0.12)
    glow *= rise(up, 0, 0.15) * rise(up, 1, 0.4) * (0.55 + 2.6 * lace)
    sideways = 0.02 * canvas.noise(0.5, 0.3, x, y)
    return outline.stretch * (radius * cos - sideways * sin), radius * sin + sideways * cos, glow
