"""A big bang."""

import numpy as np

from galaxies.director.scenes.fields import clouds, heart, threads
from galaxies.director.stage import SLOW_TENDING, Script, Stage, bell, wait
from galaxies.patterns.catalogue import named

_STIRRING = 16  # Generations.
_FURTHEST, _SLOWING = 0.8, 0.31  # The shell's radius grows as this power of time.


def big_bang(stage: Stage) -> Script:
    """Five cells stir, then a shell of fire races outward, slows, and leaves rays and filaments behind it."""
    stage.place(named("r-pentomino").turned(int(stage.rng.integers(4))), 0, 0)
    yield from wait(_STIRRING)
    radius, angle = np.hypot(stage.x, stage.y), np.arctan2(stage.y, stage.x) + 0.025 * stage.noise(0.3)
    ripples = (
        sum(np.cos(int(n) * angle + stage.between(0, 7)) for n in stage.rng.integers(8, stage.rng.integers(20, 50), 8))
        / 2
    )
    rays = np.clip(ripples - 0.5, 0, 1)
    ragged = radius * (1 + 0.045 * stage.noise(0.5) + 0.02 * stage.noise(0.14) - 0.02 * ripples)
    yield
    filaments, thickness = threads(stage, 0.36, 0.009), clouds(stage)
    core, raying, echo = (
        heart(stage, radius, stage.between(25, 34)),
        stage.between(0.5, 2.6),
        max(0, stage.between(-1, 1)),
    )
    while True:
        age = min(1, stage.progress + 0.011)
        front = _FURTHEST * age**_SLOWING
        behind, outward = front - ragged, np.minimum(ragged / front, 1)
        shell = bell(behind, 0.018) * (1.9 - front) + echo * bell(outward - 0.62, 0.022)
        spray = 0.5 * rays * bell(behind, 0.16 * front)
        remains = (behind > 0) * (0.3 * filaments * outward**3 + raying * rays * outward * (1 - outward))
        yield from stage.tend(core + thickness * (shell + spray + remains), SLOW_TENDING // 2)
