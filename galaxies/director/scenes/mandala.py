"""A mandala."""

import numpy as np

from galaxies.director.scenes.fields import clouds, heart
from galaxies.director.scenes.mirrors import Mirrors
from galaxies.director.stage import SLOW_TENDING, Script, Stage, bell
from galaxies.life.arrays import Array

_ROOMY = 1000  # Cells. Life's embers have a size of their own, so a smaller mandala has to be plainer.


def mandala(stage: Stage) -> Script:
    """Rings of petals round a burning heart, in eight-fold symmetry. They brighten in turn."""
    mirrors = Mirrors(stage, diagonals=True)
    radius, angle = np.hypot(stage.x, stage.y), np.arctan2(stage.y, stage.x)
    shading, core = np.sqrt(clouds(stage)), heart(stage, radius, 29)
    is_roomy = stage.short > _ROOMY
    petals = int(stage.rng.choice((4, 8, 8, 12))) if is_roomy else int(stage.rng.choice((4, 8)))
    outer = int(stage.rng.choice((12, 16, 16, 20))) if is_roomy else 8
    rings = [
        (0.42, 0.3, _petals(angle, petals, stage.between(0.3, 0.9))),
        (0.66, stage.between(0.25, 0.36), _petals(angle + np.pi / petals, petals, stage.between(0.3, 0.9))),
        (0.88, stage.between(0.12, 0.24), _petals(angle + np.pi / outer * stage.rng.integers(2), outer, 0.6)),
    ]
    if is_roomy and petals < 12 and stage.rng.random() < 0.7:  # A small fire burns inside each of the middle petals.
        off_petal = np.mod(angle, 2 * np.pi / petals) - np.pi / petals
        core += heart(stage, np.hypot(radius - 0.52, radius * off_petal), 15.5)
    while True:
        field = core.copy()
        for tips, depth, outline in rings:
            swell = float(np.sin(stage.generation / 220 - 8 * tips))  # It passes outward, from ring to ring.
            within = tips - depth * outline - radius
            edge = bell(within, 0.011 + 0.012 * outline) * (1.1 - 0.4 * outline)
            veil = 0.07 * (within > 0) * bell(within, 0.07 * (1.1 - outline))
            gilding = 7 * max(0, swell) ** 2 * bell(within, 0.008)
            field += shading * (edge + veil) + gilding
        yield from mirrors.tend(field, SLOW_TENDING)


def _petals(angle: Array, count: int, fullness: float) -> Array:
    """The outline of a ring of pointed petals: 0 at their tips, and 1 where they meet."""
    aside = np.abs((count * angle / np.pi + 1) % 2 - 1)
    return np.asarray(fullness * aside**3 + (1 - fullness) * aside**0.8)
