"""Scenes of gas, on the smallest scale and on the largest."""

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.scenes.built_in.fields import clouds, filaments, hot_core, hubs, polar, vignette
from galaxies.scenes.stage import SLOW_TENDING, Script, Stage, bell

_DUSTY = 0.001  # The share of the light that is left inside a pillar.
_HUBS = 24, 20, 19, 17, 17, 16, 16  # The sizes, in cells, of the galaxies on the threads.


def pillars(stage: Stage) -> Script:
    """Stand columns of cold dust dark against a glowing cloud, with a young sun to light their tips."""
    count, lean = int(stage.rng.integers(3, 5)), stage.between(-0.3, 0.3)
    x = stage.x + lean * stage.y + 0.045 * stage.noise(0.4) + 0.022 * stage.noise(0.12)
    y = stage.y + 0.028 * stage.noise(0.15)
    outside = 0.72 + 0.06 * stage.noise(0.6) - y  # How far each patch is from the dust, beginning with their foot.
    for place, height in zip(np.linspace(-0.45, 0.45, count) * stage.reach, _heights(stage, count), strict=True):
        middle, tip = float(place) + stage.between(-0.08, 0.08), 0.7 - height
        width = 0.085 + 0.1 * np.maximum(y - tip, 0) + 0.045 * bell(y - tip, 0.11)
        outside = np.minimum(outside, np.hypot(x - middle, np.minimum(y - tip, 0)) - width)
    yield
    sun = complex(stage.between(-0.3, 0.3) * stage.reach, stage.between(-0.6, -0.54))
    from_sun, round_sun = polar(stage, sun)
    # An edge faces the sun if there is less dust just above it than just below.
    facing = np.maximum(np.roll(outside, 1, axis=0) - outside, 0) * stage.unit / stage.patch
    rim = bell(outside - 0.012, 0.014) * (4 + 9 * np.minimum(facing, 1))
    fire, thickness = hot_core(stage, from_sun, stage.between(33, 40)), vignette(stage) * clouds(stage, 1.8) ** 0.7
    streaming = stage.noise(0.6)
    while True:
        rays = np.exp(0.9 * np.cos(9 * round_sun + streaming + stage.generation / 500))
        glow = rim + 0.1 * bell(outside, 0.09) + rays * (0.25 * bell(from_sun, 0.5) + 0.035)
        yield from stage.tend((fire + thickness * glow) * np.where(outside > 0, 1, _DUSTY), SLOW_TENDING)


def web(stage: Stage) -> Script:
    """Grow the cosmic web: threads of galaxies round great voids, with clusters burning where they meet."""
    shore, strands = vignette(stage), filaments(stage, stage.between(0.42, 0.62), 0.013)
    yield  # It takes long enough to work out to be spread over a few generations.
    wisps = filaments(stage, 0.27, 0.009)
    yield
    richness = clouds(stage) * np.exp(0.3 * stage.noise(0.5))
    yield
    sizes = _HUBS[: stage.rng.integers(4, len(_HUBS) + 1)] if stage.short > 700 else _HUBS[:3]
    distances = hubs(stage, strands * shore, len(sizes))
    clusters: Array = np.sum([hot_core(stage, *hub) for hub in zip(distances, sizes, strict=True)], axis=0)
    nearest, tides = np.min(distances, axis=0), (stage.noise(0.7), stage.noise(0.7))
    while True:
        turned = stage.generation / 700
        tide = np.maximum(float(np.cos(turned)) * tides[0] + float(np.sin(turned)) * tides[1] + 0.4, 0)
        threading = strands * (0.4 + bell(nearest, 0.3)) + 2.2 * tide * strands**4 + 0.1 * wisps * tide
        yield from stage.tend(clusters + shore * richness * threading, SLOW_TENDING)


def _heights(stage: Stage, count: int) -> list[float]:
    heights: list[float] = (stage.rng.permutation(np.linspace(0.42, 0.9, count)) * stage.between(0.9, 1.05)).tolist()
    return heights
