"""A kaleidoscope: a nebula with two wings, lit by life that has two mirrors."""

import math
from functools import partial

import numpy as np

from galaxies.geometry.arrays import NO_CELLS, Array, Cells
from galaxies.geometry.filters import rise
from galaxies.scenes.built_in.nebulae.mirrors import Mirrors
from galaxies.scenes.built_in.painting import life_for, opacity, star, threads
from galaxies.scenes.canvas import Canvas
from galaxies.scenes.stage import SLOW_TENDING, Script, Stage, bell, sower_for

_LINES, _LINE_CELLS = 0.12, (12, 40)  # Sown at a time, to a thousand cells; and their shortest and longest.


def kaleidoscope(stage: Stage) -> Script:
    """Draw straight lines, which Life unfolds into lace, in two mirrors over wings that slowly spread."""
    stage.has_core = stage.has_arms = False
    mirrors, opening = Mirrors(stage, diagonals=False), stage.between(0.46, 0.56)
    cool = stage.add_gas(partial(_wings, 1.22 * opening, 0.92, 0.7, ("arms", "gas", "clusters")), -0.04)
    yield
    warm = stage.add_gas(partial(_wings, opening, 1.02, 1.7, ("hot", "new", "core")))
    yield
    waist = stage.add_gas(_waist, 0.02)
    while True:
        for gas, growth in ((cool, 0.08), (warm, 0.14)):
            gas.move(size=1 + growth * (math.tanh(stage.progress) - 0.7))
        field = life_for(cool, warm) + np.minimum(waist.field, 1)
        mirrors.sow(_lines(stage, field * mirrors.slice))
        yield from mirrors.tend(field, SLOW_TENDING)


def _quarter(canvas: Canvas, size: float, strength: float) -> tuple[Array, Array]:
    """Return the places of the canvas's last quarter, pushed about by eddies of some size."""
    x, y = (places[canvas.shape[0] // 2 :, canvas.shape[1] // 2 :] for places in (canvas.x, canvas.y))
    strengths = strength * np.minimum(np.hypot(x, y) + 0.1, 1)
    return x + strengths * canvas.noise(size, 0.4, x, y), y + strengths * canvas.noise(size, 0.4, x, y)


def _mirrored(canvas: Canvas, quarter: Array) -> Array:
    return np.pad(quarter, [(side // 2, 0) for side in canvas.shape], "symmetric")


def _wings(
    opening: float, span: float, brightness: float, colours: tuple[str, str, str], canvas: Canvas
) -> dict[str, Array]:
    """Paint two hollow cones, whose walls the star's wind has combed outward and torn at their ends."""
    x, y = _quarter(canvas, 0.25, 0.016)
    radius, angle = np.hypot(x, y) + 0.005, np.abs(np.arctan2(y, x))
    streaks = canvas.noise(0.22, 0.7, 0.2 * radius, 0.7 * angle)
    ripples = threads(canvas.noise(0.3, 0.6, radius + 0.3 * angle**2, 0.4 * angle), 0.2)
    wall = angle / (opening * (0.85 + 1.3 * np.exp(-radius / 0.45))) + 0.04 * streaks
    end = radius / (span * canvas.reach * (0.74 + 0.24 * bell(wall - 0.7, 0.4)) * np.exp(0.1 * streaks))
    cone = rise(wall, 1.04, 0.95) * (0.1 + 0.8 * bell(wall - 0.93, 0.16) + 0.7 * ripples) * rise(end, 1.05, 0.6)
    mottling = np.exp(0.75 * streaks + 0.3 * canvas.noise(0.1, 0.7, x, y))
    light = _mirrored(canvas, 0.1 * brightness * cone * mottling / (0.1 + radius) ** 1.25)
    cool, warm, hot = colours
    return {cool: 0.7 * light / (1 + 7 * light), warm: light * rise(light, 0, 0.3), hot: light * rise(light, 0.2, 1.5)}


def _waist(canvas: Canvas) -> dict[str, Array]:
    """Paint the glare of the star, and the ring of dust that half hides it."""
    x, y = _quarter(canvas, 0.08, 0.015)
    lumps = np.exp(0.7 * canvas.noise(0.07, 0.6, x, y))
    dust = opacity(5 * lumps * bell(x, 0.006 + 0.1 * np.abs(y)) * bell(y, 0.14))
    glare = np.exp(-np.hypot(x / 1.8, y) / 0.05) * bell(np.arctan2(y, np.abs(x)), 0.9)
    return {
        "clusters": _mirrored(canvas, 2 * glare * (1 - dust)) + star(canvas, 0, 0.1),
        "dust": _mirrored(canvas, dust),
    }


def _lines(stage: Stage, field: Array) -> Cells:
    lines = [NO_CELLS]
    for place in sower_for(stage).places(field, _LINES):
        length = int(stage.rng.integers(*_LINE_CELLS))
        lines.append(place + np.outer(np.arange(length) - length // 2, stage.rng.permutation(2)))
    return np.concatenate(lines)
