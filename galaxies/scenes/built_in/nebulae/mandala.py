"""A mandala: a planetary nebula, lit by life that has eight-fold symmetry."""

import math
from functools import partial

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.geometry.filters import rise
from galaxies.scenes.built_in.nebulae.mirrors import Mirrors
from galaxies.scenes.built_in.painting import life_for, star, threads
from galaxies.scenes.canvas import Canvas
from galaxies.scenes.stage import SLOW_TENDING, Script, Stage, bell


def mandala(stage: Stage) -> Script:
    """Light rings of petals round a dying star. They turn against each other, and brighten in turn."""
    stage.has_core = stage.has_arms = False
    mirrors, petals = Mirrors(stage, diagonals=True), int(stage.rng.choice((8, 8, 12)))
    layers = []
    for paint, height in ((_halo, -0.05), (_petals, 0), (_eye, 0.04)):
        layers.append(stage.add_gas(partial(paint, petals), height))
        yield
    field, radius = life_for(*layers), np.hypot(stage.x, stage.y)
    while True:
        for gas, pace in zip(layers, (0.04, -0.06, 0.12), strict=True):
            gas.move(turn=pace * stage.seconds)
        swell = np.exp(np.sin(stage.generation / 110 - 8 * radius))  # It passes outward, from ring to ring.
        yield from mirrors.tend(field * swell, SLOW_TENDING)


def _folded(canvas: Canvas, count: int) -> tuple[Array, Array]:
    """Return each place's radius, and its angle from the nearest of `count` mirrors."""
    angle = np.arctan2(canvas.y, canvas.x) * (count / math.tau)
    return np.hypot(canvas.x, canvas.y), np.abs(angle - np.rint(angle)) * (math.tau / count)


def _bubbles(canvas: Canvas, count: int, middle: float, sides: tuple[float, float], turned: float = 0) -> Array:
    """Return a ring of oval bubbles that overlap. Each is brightest at its rim, where its skin is seen edge on."""
    radius, angle = _folded(canvas, count)
    light, near = np.zeros(canvas.shape, np.float32), np.abs(radius - middle) < 1.4 * max(sides)
    radius, angle = radius[near], angle[near]
    x, y = radius * np.cos(angle), radius * np.sin(angle)
    wrinkles, patches = canvas.noise(0.13, 0.6, x, y), canvas.noise(0.1, 0.8, 0.5 * x, y)
    for neighbour in (-1, 0, 1):
        aside = angle + (neighbour - turned) * (math.tau / count)
        along, across = radius * np.cos(aside) - middle, radius * np.sin(aside)
        within = 1 + 0.1 * wrinkles - (along / sides[0]) ** 2 - (across / sides[1]) ** 2
        skin = np.exp(-4.5 * np.maximum(within, 0)) * (0.55 + threads(within, 0.05))
        light[near] += rise(within, -0.18, 0.08) * skin
    light[near] *= np.exp(0.6 * patches)
    return 0.8 * light + 0.25 * canvas.blur(light, 0.025)


def _eye(petals: int, canvas: Canvas) -> dict[str, Array]:
    """Paint the star, and the hot bubbles nearest to it."""
    inner = _bubbles(canvas, petals // 2, 0.09, (canvas.between(0.15, 0.19), canvas.between(0.08, 0.1)))
    outer = _bubbles(canvas, petals, 0.2, (canvas.between(0.15, 0.19), canvas.between(0.07, 0.1)), turned=0.5)
    radius = np.hypot(canvas.x, canvas.y)
    return {
        "arms": 0.16 * bell(radius, 0.2),
        "gas": 0.22 * outer * rise(radius, 0.05, 0.3) + 0.12 * inner,
        "clusters": 0.3 * inner**1.5 * rise(radius, 0.02, 0.2) + star(canvas, 0, 0.16),
    }


def _petals(petals: int, canvas: Canvas) -> dict[str, Array]:
    """Paint two rings of cooler bubbles, with dense knots whose tails point away from the star."""
    inner = _bubbles(canvas, petals, 0.36, (canvas.between(0.16, 0.2), canvas.between(0.12, 0.17)))
    outer = _bubbles(canvas, petals, 0.47, (canvas.between(0.22, 0.27), canvas.between(0.13, 0.19)), turned=0.5)
    radius, angle = _folded(canvas, petals)
    knots = rise(canvas.noise(0.035, 0.5, 0.2 * radius, 0.5 * angle), 0.3, 2.5) * bell(radius - 0.47, 0.09)
    inner *= rise(radius, 0.22, 0.48)
    outer *= rise(radius, 0.35, 0.62)
    return {"disc": 0.22 * inner**2 + 0.1 * knots, "new": 0.25 * inner + 0.12 * outer**2, "hot": 0.25 * outer}


def _halo(petals: int, canvas: Canvas) -> dict[str, Array]:
    """Paint the faint rings that the star shed long ago, and the rays that reach them."""
    fringe = _bubbles(canvas, 2 * petals, 0.72, (0.13, 0.15))
    radius, angle = _folded(canvas, petals)
    fringe *= rise(radius, 0.66, 0.85)
    rings = threads(np.sin(52 * radius + 0.35 * canvas.noise(0.3, 0.3, radius, radius * angle)), 0.4)
    rays = np.exp(0.6 * canvas.noise(0.2, 0.7, 0.12 * radius, 0.8 * angle))
    halo = rays * (0.4 + rings) * rise(radius, 0.45, 0.65) * rise(radius, 0.95, 0.6)
    return {"arms": 0.035 * halo + 0.07 * fringe, "gas": 0.05 * fringe**2}
