"""A big bang."""

import math
from functools import partial

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.geometry.filters import rise
from galaxies.patterns.catalogue import named
from galaxies.scenes.built_in.fields import polar
from galaxies.scenes.built_in.painting import life_for, scattered, star, swirled
from galaxies.scenes.canvas import Canvas
from galaxies.scenes.stage import SLOW_TENDING, Script, Stage, bell

_STIRRING = 16  # Generations.
_FURTHEST, _SLOWING = 2.1, 0.4  # The front's radius grows as this power of time.
_SPARKS, _POINTS_A_TEXEL = 420, 2.4
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))  # It spreads points evenly round a wake.
_STRETCH = 1.35


def big_bang(stage: Stage) -> Script:
    """Let five cells stir, then send a front of life racing outward, which lights a firework of sparks."""
    stage.has_core = stage.has_arms = False
    first_cells = named("r-pentomino").turned(int(stage.rng.integers(4)))
    if stage.generation <= 1:  # Otherwise the scene is being resumed.
        stage.place(first_cells, 0, 0)
    layers = []
    for paint, height in (
        (partial(_sparks, "hot", "new"), -0.2),
        (_fireball, -0.05),
        (partial(_sparks, "arms", "gas"), -0.1),
    ):
        layers.append(stage.add_gas(paint, height))
        yield
    yield from stage.wait(_STIRRING - stage.generation)
    radius = polar(stage)[0] * (1 + 0.06 * stage.noise(0.3))
    while True:
        for gas, growth in zip(layers, (0.3, 0.2, 0.3), strict=True):
            gas.move(size=1.05 + growth * (math.tanh(1.5 * stage.progress) - 0.9))
        behind = _FURTHEST * (stage.progress + 0.004) ** _SLOWING - radius
        field = life_for(*layers) * (behind > 0) * (1 + 6 * bell(behind, 0.12)) + 3 * bell(radius, 0.12)
        yield from stage.tend(field, SLOW_TENDING)


def _fireball(canvas: Canvas) -> dict[str, Array]:
    """Paint a ball of fire, which is white at its heart and cools in plumes."""
    x, y = swirled(canvas, 0.13, 0.008, 0.5)
    radius = np.hypot(x / _STRETCH, y) + 0.01
    # Read at these places, noise is drawn out along the rays.
    plumes = canvas.noise(0.26, 0.7, x * radius**-0.68, y * radius**-0.68)
    heat = (4 * np.exp(-radius / 0.05) + 0.7 * np.exp(-radius / 0.13)) * np.exp(0.85 * rise(radius, 0, 0.3) * plumes)
    heat *= rise(radius, 0.9, 0.4)
    return {
        "core": heat * rise(heat, 0.1, 2) + star(canvas, 0, 0.5),
        "new": heat * rise(heat, 0, 0.5),
        "hot": 0.6 * heat / (1 + 6 * heat),
    }


def _sparks(wake_colour: str, head_colour: str, canvas: Canvas) -> dict[str, Array]:
    """Paint bullets of gas that fly out in bunches. Each has a bright head, and a hollow wake that widens behind it."""
    rng, shape = canvas.rng, (_SPARKS, 1)
    angle = rng.uniform(0, math.tau, shape).astype(np.float32)
    bunching = canvas.noise(0.3, 0.5, np.cos(angle), np.sin(angle))
    distance = (0.25 + 0.72 * rng.random(shape) ** 1.1) * np.exp(0.2 * bunching)
    size = (distance * rng.lognormal(-1.9, 0.6, shape)).clip(0, np.minimum(0.6 * distance, 0.3))
    brightness = rng.lognormal(-0.3, 0.7, shape) * np.exp(0.4 * bunching)
    count = max(3, round(_POINTS_A_TEXEL / canvas.texel))
    back = np.linspace(0, 1, count, dtype=np.float32) ** 1.5  # From the head.
    aside = 0.055 * size * np.sqrt(back) * np.sin(_GOLDEN_ANGLE * np.arange(count))
    places = ((distance - size * back + 1j * aside) * np.exp(1j * angle)).astype(np.complex64)
    x, y = _STRETCH * places.real, places.imag
    x, y = (one + 0.004 * np.sqrt(back) * canvas.noise(0.06, 0.5, x, y) for one in (x, y))
    weights = brightness * size**1.6 / count * np.exp(0.7 * canvas.noise(0.04, 0.7, x, y))
    heads = scattered(canvas, x, y, weights * 0.012 * np.exp(-9 * back))
    wakes = scattered(canvas, x, y, weights * 0.011 * (1 - back) * back**0.3)
    tips = scattered(canvas, x[:, 0], y[:, 0], 1e-5 * brightness[:, 0])
    return {
        wake_colour: canvas.blur(wakes, 0.0012) + 0.35 * canvas.blur(wakes, 0.025),
        head_colour: canvas.blur(heads, 0.0012) + 0.3 * canvas.blur(heads, 0.007),
        "core": canvas.blur(tips, 0.0015),
    }
