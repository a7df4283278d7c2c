"""A plague of purple in the cosmic web."""

from itertools import count

import numpy as np

from galaxies.director.scenes.fields import clouds, heart, island, threads
from galaxies.director.stage import Script, Stage, bell
from galaxies.life.arrays import Array

_OUTBREAK, _SLEEP, _WAKING, _END = 100, 1000, 1400, 2300  # Generations.
_TAKEN = 0.0, 0.5, 0.2, 0.9  # The share of the web that purple holds at each.
_HUBS = 22, 19, 17, 16  # The sizes, in cells, of the galaxies on the threads.
_HUBS_APART = 0.6


def plague(stage: Stage) -> Script:
    """Purple spreads through a web of life, is put to sleep, loses ground, and is woken."""
    shore, strands = island(stage), threads(stage, stage.between(0.52, 0.62), 0.016)
    yield  # The web takes long enough to work out to be spread over a few generations.
    wisps = threads(stage, 0.3, 0.012)
    yield
    richness = clouds(stage) * np.exp(0.3 * stage.noise(0.5))
    web = (
        shore * richness * (0.7 * strands + 0.03 * strands**0.15 + 0.07 * wisps * np.maximum(stage.noise(0.7) + 0.5, 0))
    )
    yield
    hubs = _distances_from_hubs(stage, strands * shore)
    for distance, size in zip(hubs, _HUBS if stage.short > 700 else _HUBS[:2], strict=False):
        web += heart(stage, distance, size)
    # Purple creeps too slowly to cross the web by itself, so it is sown behind a front that runs along the threads.
    order = hubs[1] * (1 + 0.12 * stage.noise(0.35) - 0.15 * strands)
    fronts = np.sort(order[shore >= shore.max() / 2])
    for generation in count(0, 4):
        share = float(np.interp(generation, (_OUTBREAK, _SLEEP, _WAKING, _END), _TAKEN))
        taken = order < fronts[int(share * len(fronts))]
        if generation == _SLEEP:
            stage.kill_purple()
        if _SLEEP <= generation < _WAKING:
            # Sowing purple would wake it, and ordinary life would win it all back, so its ground lies fallow.
            yield from stage.tend(web, clearance=np.where(taken, 0, np.inf))
        else:
            yield from stage.tend(web, purple=taken)


def _distances_from_hubs(stage: Stage, strands: Array) -> list[Array]:
    """Hubs lie on the threads, well apart, and the first is near the middle."""
    merit = strands * bell(np.hypot(stage.x / stage.reach, stage.y), 1) * stage.rng.uniform(0.9, 1, strands.shape)
    distances = []
    for _ in _HUBS:
        patch = merit.argmax()
        distances.append(np.hypot(stage.x - stage.x.flat[patch], stage.y - stage.y.flat[patch]))
        merit *= distances[-1] > _HUBS_APART * stage.between(0.8, 1.5)
    return distances
