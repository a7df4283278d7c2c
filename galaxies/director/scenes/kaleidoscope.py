"""A kaleidoscope."""

import numpy as np

from galaxies.director.scenes.fields import clouds, heart
from galaxies.director.scenes.mirrors import Mirrors
from galaxies.director.stage import SLOW_TENDING, Script, Stage, bell, sower_for
from galaxies.life.arrays import NO_CELLS, Array, Cells

_LINES, _LINE_CELLS = 0.12, (12, 40)  # Sown at a time, to a thousand cells; and their shortest and longest.


def kaleidoscope(stage: Stage) -> Script:
    """Straight lines, which Life unfolds into lace, drawn in two mirrors along the veins of slowly changing wings."""
    mirrors = Mirrors(stage, diagonals=False)
    x, y = np.abs(stage.x) / stage.reach, np.abs(stage.y)
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    # Four great wings, and lesser ones on one of the mirrors.
    wings = 0.7 * bell(angle - stage.between(0.45, 0.8), stage.between(0.4, 0.62))
    lesser = stage.between(0.3, 0.68) * bell(angle - np.pi / 2 * stage.rng.integers(2), 0.26)
    span, arcs_across = 0.2 + np.maximum(wings, lesser), stage.between(2.2, 3.1)
    outward = radius / span
    swirls = stage.noise(0.55), stage.noise(0.55)
    shading = clouds(stage) * bell(outward**6, 1.3)
    core, veins = heart(stage, np.hypot(stage.x, stage.y), 25), stage.between(4.5, 6)
    while True:
        turned = stage.generation / 900
        swirl = float(np.cos(turned)) * swirls[0] + float(np.sin(turned)) * swirls[1]
        # Each arc is sharp on its outer side, and trails a veil inward.
        within = (stage.generation / 2000 - arcs_across * outward - 0.13 * swirl) % 1
        arcs = bell(within - 0.07, 0.05) + 0.11 * bell(within - 0.1, 0.25)
        rays = bell(np.sin(veins * angle + 2 * outward - 0.25 * swirl), 0.11)
        lace = shading * (arcs + 0.4 * rays) * np.minimum(1.3 * outward, 1)
        gilding = 7 * bell(outward - 0.95 - 0.05 * swirl, 0.011 / span) * (0.6 + 0.4 * np.tanh(swirl))
        mirrors.sow(_lines(stage, lace * mirrors.slice))
        yield from mirrors.tend(core + 0.85 * lace + gilding, SLOW_TENDING)


def _lines(stage: Stage, field: Array) -> Cells:
    lines = [NO_CELLS]
    for place in sower_for(stage).places(field, _LINES):
        length = int(stage.rng.integers(*_LINE_CELLS))
        lines.append(place + np.outer(np.arange(length) - length // 2, stage.rng.permutation(2)))
    return np.concatenate(lines)
