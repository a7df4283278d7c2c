"""The cosmic web: threads of matter round great voids, with clusters burning where they meet."""

import math
from functools import partial

import numpy as np

from galaxies.geometry.arrays import Array, Floats
from galaxies.geometry.filters import rise, sampled
from galaxies.scenes.built_in.painting import life_for, scattered
from galaxies.scenes.canvas import Canvas
from galaxies.scenes.stage import SLOW_TENDING, Script, Stage

# The size of the wells, how far matter falls into them, and in how many steps.
_FALLS = (0.06, 0.011, 2), (0.17, 0.036, 3), (0.6, 0.1, 4)
_WELLS = 200, 320  # Rows and columns of their maps.
_PARTICLES_A_TEXEL, _PARTICLES_AT_ONCE = 0.55, 50_000


def web(stage: Stage) -> Script:
    """Light a near web and a far one, with slow tides of life that pass through them."""
    stage.has_core = stage.has_arms = False
    far = stage.add_gas(partial(_web, 0.55, 0.2), -0.34)
    yield
    near = stage.add_gas(partial(_web, 1, 1), -0.12)
    tides = stage.noise(0.7), stage.noise(0.7)
    while True:
        near.move(size=1 + 0.1 * math.tanh(stage.progress))
        far.move(size=1 + 0.04 * math.tanh(stage.progress))
        turned = stage.generation / 500
        tide = np.exp(0.6 * (math.cos(turned) * tides[0] + math.sin(turned) * tides[1]))
        yield from stage.tend(tide * (0.04 + life_for(near, far)), 2 * SLOW_TENDING)


def _web(scale: float, brightness: float, canvas: Canvas) -> dict[str, Array]:
    """Paint matter that was spread evenly, and has fallen into small wells of gravity and then into larger ones."""
    pulls = [(_pull(canvas, scale * size, scale * fall / steps), steps) for size, fall, steps in _FALLS]
    count, matter = round(_PARTICLES_A_TEXEL * canvas.x.size) + 1, np.zeros(canvas.shape, np.float32)
    for start in range(0, count, _PARTICLES_AT_ONCE):
        x, y = canvas.rng.uniform(-1.1, 1.1, (2, min(_PARTICLES_AT_ONCE, count - start))).astype(np.float32)
        x *= canvas.reach
        for pull, steps in pulls:
            for _ in range(steps):
                across, down = sampled(pull, (x / canvas.reach + 1) * (pull.shape[1] / 2), (y + 1) * (len(pull) / 2))
                x, y = x + across, y + down
        # Matter gathers into galaxies of every size, and a few are far greater than the rest.
        masses = 0.55 + 0.2 * (canvas.rng.random(len(x), np.float32) + 0.0015) ** -0.62
        stray = 0.0009 * canvas.rng.standard_t(2, (2, len(x))).astype(np.float32)
        scattered(canvas, x + stray[0], y + stray[1], masses * (4.8 * canvas.reach / count), matter)
    matter = canvas.blur(matter, 0.001)
    crowding, halos = canvas.blur(matter, 0.006), canvas.blur(matter, 0.035)
    heat = brightness * rise(crowding * halos, 5, 45)
    return {
        "arms": brightness * (0.017 * matter**1.25 * (1 - heat) + 0.006 * halos),
        "new": 0.035 * matter * heat + brightness * 0.003 * np.maximum(halos - 2, 0) ** 2,
        "core": 0.0012 * matter**2 * heat,
    }


def _pull(canvas: Canvas, size: float, step: float) -> Floats:
    """Return the slopes of random wells over the canvas, as [row, column, x and y], with a spread of `step`."""
    y, x = np.meshgrid(
        np.linspace(-1, 1, _WELLS[0]), np.linspace(-canvas.reach, canvas.reach, _WELLS[1]), indexing="ij"
    )
    down, across = np.gradient(canvas.noise(size, -0.1, x, y), y[:, 0], x[0])
    slopes = np.stack((across, down))
    return (slopes * (step / slopes.std())).astype(np.float32).transpose(1, 2, 0)
