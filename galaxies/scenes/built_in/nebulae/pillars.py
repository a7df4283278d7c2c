"""Pillars of cold dust, standing in a glowing cloud."""

import cmath
import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.geometry.filters import rise
from galaxies.scenes.built_in.fields import random_sign
from galaxies.scenes.built_in.painting import along_and_aside, life_for, opacity, star, swirled, threads
from galaxies.scenes.canvas import Canvas
from galaxies.scenes.stage import SLOW_TENDING, Script, Stage, bell

Pillar = tuple[float, float, float]  # The x of its foot, the y of its tip, and its width.

_FAR = (-1.3, 0.05, 0.08), (0.32, 0.22, 0.05), (1.0, 0.12, 0.07)
_NEAR = (-0.8, -0.5, 0.15), (-0.05, -0.2, 0.1), (0.6, 0.2, 0.08)
_SLOPES = (0.004, 30), (0.016, 24), (0.06, 11)  # Distances over which a slope is measured, and how much each counts.


@dataclass(frozen=True)
class _Row:
    """Some pillars on a bank of dust."""

    pillars: list[Pillar]
    ground: float
    lean: float
    to_sun: complex
    haze: float  # How much the cloud veils it.


def pillars(stage: Stage) -> Script:
    """Stand two rows of pillars before a cloud, and light them all with life."""
    stage.has_core = stage.has_arms = False
    side, lean = random_sign(stage), stage.between(0.1, 0.3)

    def row(usual: tuple[Pillar, ...], ground: float, haze: float) -> _Row:
        varied = [
            (side * x + stage.between(-0.07, 0.07), tip + stage.between(-0.08, 0.08), width * stage.between(0.9, 1.15))
            for x, tip, width in usual
        ]
        return _Row(varied, ground, side * lean, cmath.rect(1, side * (lean + 0.45) - math.pi / 2), haze)

    cloud = stage.add_gas(partial(_cloud, side), -0.24)
    yield
    far = stage.add_gas(partial(_lit_row, row(_FAR, ground=0.52, haze=0.5)), -0.17)
    yield
    near = stage.add_gas(partial(_lit_row, row(_NEAR, ground=0.74, haze=0)), -0.1)
    while True:
        for gas, reach in ((cloud, 0.06), (far, -0.02), (near, 0.015)):
            sway = reach * math.sin(stage.seconds / 60)
            if stage.is_upright:  # The tallest stands up the screen.
                gas.move(y=sway - 0.9 * side, size=stage.reach, turn=-90)
            else:
                gas.move(x=sway)
        rims = np.minimum(2 * (far.field + near.field), 1)
        yield from stage.tend(0.03 + life_for(cloud, thickest=0.1) + rims, 4 * SLOW_TENDING)


def _cloud(side: int, canvas: Canvas) -> dict[str, Array]:
    """Paint the hollow that young stars have cleared, which is blue in its middle and warm at its walls."""
    x, y = swirled(canvas, 0.7, 0.05)
    radius = np.hypot((x - 0.15 * side) / 1.5, y + 0.1)
    wisps = canvas.noise(0.5, 0.7, x, y)
    veils = threads(canvas.noise(0.7, 0.4, x, y), 0.35)
    glow = np.exp(0.38 * wisps) * (0.85 + 0.3 * veils)
    stars = sum(
        star(canvas, complex(side * canvas.between(0, 1.2), canvas.between(-0.65, -0.1)), size)
        for size in (0.2, 0.13, 0.1, 0.08)
    )
    return {
        "gas": 0.125 * glow * bell(radius, 0.45),
        "arms": 0.028 * glow * bell(radius, 0.8),
        "clusters": 0.06 * glow**2 * bell(radius, 0.28) + stars,
    }


def _lit_row(row: _Row, canvas: Canvas) -> dict[str, Array]:
    """Paint a row of pillars. They are lit from the sun's side, where gas boils off them."""
    thickness, dust, facing = _body(row, canvas)
    shade = _smeared(canvas, np.minimum(thickness, 0.12), -0.3 * row.to_sun)
    skin = np.exp(-480 * _smeared(canvas, np.minimum(thickness, 0.05), -0.06 * row.to_sun))
    rim = skin * np.exp(-25 * shade) * rise(dust, 0.15, 0.7) * facing
    face = np.exp(-20 * shade) * rise(dust, 0.1, 0.9) * facing
    del thickness, shade, skin
    steam = _steam(dust, row.to_sun, canvas)
    return {
        "new": (1.25 * rim + 0.025 * face + 0.04 * face**2) * (1 - row.haze) + 0.1 * steam**2,
        "hot": (0.035 * face + 0.005 * dust * facing) * (1 - 0.4 * row.haze),
        "gas": 0.16 * steam + 0.22 * rim * rise(rim, 0, 1) + 0.003 * face**2 + dust * (0.0025 + 0.025 * row.haze),
        "dust": dust,
    }


def _body(row: _Row, canvas: Canvas) -> tuple[Array, Array, Array]:
    """Return how thick the dust is, how much it hides, and a factor for how well its surface faces the sun."""
    depth = _depth(row, canvas)
    # The sun's wind has combed the dust, so its grain runs towards the sun.
    along, aside = along_and_aside(*swirled(canvas, 0.22, 0.009, 0.4), row.to_sun)
    rough, billows = canvas.noise(0.12, 0.8, 0.7 * along, aside), np.abs(canvas.noise(0.32, 0.4, 0.7 * along, aside))
    del along, aside
    depth += 0.018 * (billows - 0.8) + 0.009 * rough
    relief = 0.2 * np.sqrt(depth.clip(0, 0.25) + 0.002) + 0.04 * billows + 0.011 * rough
    # Light soaks some way into a cloud, so slopes are measured over a distance, which makes soft shadows.
    slope = sum(weight * (relief - _shifted(canvas, relief, way * row.to_sun)) for way, weight in _SLOPES)
    thickness = np.logaddexp(0, depth * 150) / 150 * np.exp(0.3 * rough)
    fringe = 0.35 * np.exp(30 * np.minimum(depth, 0) + 0.7 * rough)
    return thickness, opacity(55 * thickness + fringe), np.exp(2.2 * np.tanh(slope / 2.2))


def _depth(row: _Row, canvas: Canvas) -> Array:
    """Return how far each place is inside the dust. Outside, it is less than 0."""
    x, y = swirled(canvas, 0.45, 0.028, 0.2)
    # As a sum of exponentials, the shapes merge smoothly at their feet.
    total = np.exp(22 * (y - row.ground + 0.05 * canvas.noise(0.8, 0.3)).clip(-3, 1))
    for foot, tip, width in row.pillars:
        below = np.maximum(y - tip, 0)
        girth = 0.72 + 0.3 * bell(below - 0.08, 0.09) + 0.9 * below**1.3 + 0.12 * np.sin(13 * below + 9 * foot)
        inside = width * girth - np.hypot(x - foot - row.lean * (row.ground - y), np.minimum(y - tip, 0))
        total += np.exp(22 * np.maximum(inside, -3))
    return np.log(total) / 22


def _steam(dust: Array, to_sun: complex, canvas: Canvas) -> Array:
    along, aside = along_and_aside(canvas.x, canvas.y, to_sun)
    streamers = np.exp(0.28 * canvas.noise(0.16, 0.6, 0.2 * along, aside))
    return _smeared(canvas, canvas.blur(dust, 0.012), 0.22 * to_sun, 0.55) * (1 - dust) * streamers


def _shifted(canvas: Canvas, image: Array, offset: complex) -> Array:
    """Return a map moved by an offset, to the nearest texel. Its edges run on."""
    for axis, distance in enumerate((offset.imag, offset.real)):
        image = image.take(np.arange(image.shape[axis]) - round(distance / canvas.texel), axis, mode="clip")
    return image


def _smeared(canvas: Canvas, image: Array, offset: complex, fading: float = 0.7) -> Array:
    """Return a map drawn out along an offset, as in a long exposure. Each doubling of the way has a share `fading`."""
    for halvings in range(5, 0, -1):
        image = (image + fading * _shifted(canvas, image, offset / 2**halvings)) * (1 / (1 + fading))
    return image
