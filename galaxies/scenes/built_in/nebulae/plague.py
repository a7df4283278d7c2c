"""A plague of purple in a milky way."""

import math
from functools import partial

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.geometry.filters import rise
from galaxies.scenes.built_in.fields import polar, random_sign
from galaxies.scenes.built_in.painting import life_for, opacity, swirled, threads
from galaxies.scenes.canvas import Canvas
from galaxies.scenes.stage import Script, Stage, bell

_OUTBREAK, _SLEEP, _WAKING, _END = 0.05, 0.45, 0.6, 1.0  # Shares of the scene.
_TAKEN = 0.0, 0.5, 0.2, 0.9  # The share of the band that purple holds at each.


def plague(stage: Stage) -> Script:
    """Spread purple along a band of star clouds, make it dormant so that it loses ground, and wake it again."""
    stage.has_core = stage.has_arms = False
    way = random_sign(stage)
    band = -way * stage.between(0.1, 0.4), stage.between(-0.06, 0.06)
    stars = stage.add_gas(partial(_star_clouds, *band), -0.1)
    yield
    rifts = stage.add_gas(partial(_rifts, *band), -0.07)
    field = life_for(stars, thickest=0.4)
    yield
    # Purple creeps too slowly to cross it by itself, so it is sown behind a front.
    order = polar(stage, way * stage.between(0.45, 0.7) * stage.reach)[0] * (1 + 0.16 * stage.noise(0.3))
    fronts, has_slept = np.sort(order[field >= min(0.05, field.max())]), False
    while True:
        rifts.move(x=0.05 * math.sin(stage.seconds / 70))
        share = float(np.interp(stage.progress, (_OUTBREAK, _SLEEP, _WAKING, _END), _TAKEN))
        taken = order < fronts[int(share * len(fronts))]
        if stage.progress >= _SLEEP and not has_slept:
            stage.kill_purple()
            has_slept = True
        if _SLEEP <= stage.progress < _WAKING:
            # Sowing purple would wake it, and ordinary life would win it all back, so its ground lies fallow.
            yield from stage.tend(field, clearance=np.where(taken, 0, np.inf))
        else:
            yield from stage.tend(field, purple=taken)


def _star_clouds(middle: float, arching: float, canvas: Canvas) -> dict[str, Array]:
    """Paint stars too many to tell apart: old and golden in the bulge, and young and blue further out."""
    along, aside = canvas.x[:1] - middle, canvas.y - arching * (canvas.x**2 - 0.5)
    clouds = np.exp(0.4 * canvas.noise(0.3, 0.8))
    grain = canvas.blur(0.6 + 0.2 * canvas.rng.standard_exponential(canvas.shape, np.float32) ** 2, 0.001)
    band = clouds * grain * np.exp(-np.hypot(aside, 0.08) / 0.1)
    bulge = np.sqrt(clouds * grain) * np.exp(-np.hypot(along / 1.9, np.hypot(aside, 0.06)) / 0.092)
    old = 3.2 * bulge + 0.75 * band * bell(along, 0.9)
    young = band * (0.6 - 0.4 * bell(along, 0.8)) + 0.006 * clouds * bell(aside, 0.5)
    return {
        "core": old * rise(old, -0.05, 0.25) + 0.25 * young * rise(young, 0, 0.1),
        "new": bulge * rise(bulge, 0, 0.1),
        "arms": young,
    }


def _rifts(middle: float, arching: float, canvas: Canvas) -> dict[str, Array]:
    """Paint the dark clouds that split the band, and the glowing ones among them."""
    x, y = swirled(canvas, 0.3, 0.018, 0.5)
    aside = y - arching * (x**2 - 0.5) + 0.02 * canvas.noise(0.7, 0.2)
    depth = _dust_depth(x, y, aside, canvas)
    nurseries = 0.8 * canvas.noise(0.1, 0.4, x, y) + 0.6 * canvas.noise(0.04, 0.8)
    glowing = np.exp(2.2 * np.minimum(nurseries - 3.2, 0.3)) * bell(aside, 0.13)
    lit, dust = np.exp(-np.abs(aside) / 0.12) * (0.2 + bell(x - middle, 0.6)), opacity(depth)
    del x, y, aside, nurseries
    return {
        "new": 0.13 * lit * dust * np.exp(-0.5 * depth),
        "hot": 1.3 * glowing + 0.5 * canvas.blur(glowing, 0.02),
        "clusters": 0.7 * glowing**2,
        "dust": 0.985 * dust,
    }


def _dust_depth(x: Array, y: Array, aside: Array, canvas: Canvas) -> Array:
    """Return one great rift along the band, with streamers that slant away from it."""
    depth = 2 * bell(aside, 0.06) + 0.25 * bell(aside, 0.2)
    for size, slant in (0.4, 0.4), (0.2, -0.3):
        depth += 0.6 * threads(canvas.noise(size, 0.6, 0.6 * x + slant * y, y), 0.25) * bell(aside, 0.26)
    return depth * np.exp(0.85 * canvas.noise(0.13, 0.8, 0.6 * x, y))
