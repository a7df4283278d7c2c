"""A big bang."""

import numpy as np

from galaxies.patterns.catalogue import named
from galaxies.scenes.built_in.fields import clouds, hot_core, polar
from galaxies.scenes.stage import SLOW_TENDING, Script, Stage, bell

_STIRRING = 16  # Generations.
_FURTHEST, _SLOWING = 0.92, 0.27  # The front's radius grows as this power of time.
_RAY_ROOM = 13, 21  # Cells of the stage's radius for each ray: the least and the most.


def big_bang(stage: Stage) -> Script:
    """Let five cells stir, then send sparks racing outward and slowing, with trails like a firework's."""
    stage.place(named("r-pentomino").turned(int(stage.rng.integers(4))), 0, 0)
    yield from stage.wait(_STIRRING - stage.generation)
    radius, angle = polar(stage)
    count, curl = max(5, round(stage.unit / stage.between(*_RAY_ROOM))), stage.between(-0.5, 0.5)
    rays = ((angle + curl * radius**2 + 0.012 * stage.noise(0.3)) / (2 * np.pi) % 1) * count
    ray = rays.astype(np.intp) % count
    aside = (rays % 1 - stage.rng.uniform(0.3, 0.7, count)[ray]) * 2 * np.pi / count * radius
    # Long and short ones take turns, so that there is room for them all near the middle.
    speeds = np.where(np.arange(count) % 2, stage.rng.uniform(0.45, 0.75, count), stage.rng.uniform(0.8, 1, count))
    arrival = (radius / speeds[ray]).astype(np.float32)  # The front's radius when a spark gets here.
    yield
    thread, veil = (bell(aside, width).astype(np.float32) for width in (0.009, 0.005 + 0.02 * radius))
    core, thickness = hot_core(stage, radius, stage.between(30, 38)), np.sqrt(clouds(stage))
    echo, ragged = max(0, stage.between(-0.2, 0.25)), radius * (1 + 0.03 * stage.noise(0.4))
    while True:
        front = _FURTHEST * min(1, stage.progress + 0.004) ** _SLOWING
        behind = front - arrival
        sparks = 12 * thread * bell(behind - 0.05, 0.08)
        trails = (behind > 0) * veil * (0.08 + 0.9 * bell(behind, 0.3))
        shell = echo * bell(ragged - 0.8 * front, 0.02) + 0.03 * bell(radius, 0.6 * front)
        yield from stage.tend(core + thickness * (sparks + trails + shell), SLOW_TENDING // 2)
