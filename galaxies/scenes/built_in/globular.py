"""A globular cluster."""

import cmath
from functools import partial

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.scenes.built_in.fields import clouds, hot_core, polar
from galaxies.scenes.built_in.painting import scattered
from galaxies.scenes.canvas import Canvas
from galaxies.scenes.stage import SLOW_TENDING, Script, Stage, sower_for

Member = tuple[complex, float]  # The place and the size of a cluster.

_REKINDLED = 0.8  # The share of a cluster's stars that is sown again each time, as weeding puts them out.
_HEART = 0.21  # The radius within which its stars are thickest.
_FAINT_STARS = {"core": (16_000, 2.4), "new": (1500, 8), "arms": (9000, 6)}  # How many in each layer, and how bright.


def globular(stage: Stage) -> Script:
    """Grow a swarm of still lifes, among fainter stars that slide past each other. It may have a twin."""
    stage.has_arms = False
    has_twin, apart = stage.rng.random() < 0.3, cmath.rect(stage.between(0.9, 1.1), stage.between(-0.4, 0.4))
    members = [(-0.35 * apart, 1.0), (0.65 * apart, 0.5)] if has_twin else [(0j, stage.between(1.1, 1.3))]
    field, crowding = np.zeros((2, *stage.x.shape), np.float32)
    for place, size in members:
        radius, _ = polar(stage, place)
        swarm = (1 + (radius / (_HEART * size)) ** 2) ** -1.3
        field += hot_core(stage, radius, 17 + 11 * size) + 0.3 * swarm
        crowding += 5 * swarm
    stars = sower_for(stage).scattered_stars(0.85 * np.tanh(crowding * np.sqrt(clouds(stage))))
    for height in (-0.016, -0.008, 0):
        yield
        stage.add_gas(partial(_faint_stars, members), height)
    while True:
        for gas, pace in zip(stage.gases, (-0.012, 0, 0.012), strict=True):
            gas.move(x=pace * np.sin(stage.seconds / 50))
        stage.sow(stars[stage.rng.random(len(stars)) < _REKINDLED].reshape(-1, 2))
        yield from stage.tend(field, SLOW_TENDING)


def _faint_stars(members: list[Member], canvas: Canvas) -> dict[str, Array]:
    """Paint stars of three colours, most of them very faint, and the glow of those that are fainter still."""
    light = {colour: np.zeros(canvas.shape, np.float32) for colour in _FAINT_STARS}
    for place, size in members:
        for colour, (most, brightness) in _FAINT_STARS.items():
            within, bearing, luck = canvas.rng.random((3, round(most * size**2)), np.float32)
            radius = _HEART * size * np.sqrt((1 - 0.93 * within) ** -1.6 - 1)
            places = place + radius * np.exp(2j * np.pi * bearing)
            scattered(canvas, places.real, places.imag, 1e-7 * brightness * (luck + 0.002) ** -0.9, light[colour])
        glow = 1 / (1 + (np.hypot(canvas.x - place.real, canvas.y - place.imag) / (_HEART * size)) ** 2)
        light["core"] += 0.02 * glow**3
        light["arms"] += 0.022 * glow**1.4 * (1 - glow)
    return {colour: canvas.blur(stars, 0.001) for colour, stars in light.items()}
