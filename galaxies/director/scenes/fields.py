"""Shapes of field that many scenes are made of."""

import numpy as np

from galaxies.director.stage import Stage, bell
from galaxies.life.arrays import Array

_CORE_CELLS, _CORE_FIELD = 44, 1.7  # About the least that makes a core: a width, and the mean field over it.
_HUBS_APART = 0.5
_MOST_MESHES = 24  # Along a board, however long and thin it is.


def heart(stage: Stage, radius: Array, cells: float) -> Array:
    """Sown far more thickly than Life can bear, so that it never settles, and burns as a golden core.

    Its size is in cells, as one of under about 15 does not catch fire on any stage.
    """
    size = cells / stage.unit
    return 55 * bell(radius, 0.55 * size) + 4 * bell(radius, 1.3 * size)


def clouds(stage: Stage, size: float = 1.0) -> Array:
    """About 1, but uneven at every scale. `size` is that of the thing that they are clouds in."""
    return np.asarray(np.exp(0.55 * stage.noise(0.09 * size) + 0.25 * stage.noise(0.4 * size)))


def island(stage: Stage) -> Array:
    """1 in the middle, and nothing beyond a ragged shore that keeps clear of the board's edges."""
    outward = np.hypot(stage.x / stage.reach, stage.y) * (1 + 0.05 * stage.noise(0.4))
    return bell(outward**4, 0.55)


def coreless(stage: Stage, field: Array) -> Array:
    """Thinned wherever it is so thick, so widely, that it would burn as a core. Narrow ridges of fire are kept."""
    side, mean = 2 * round(_CORE_CELLS / stage.patch / 2) + 1, field
    for _ in range(2):
        totals = np.cumsum(np.pad(mean, ((side // 2 + 1, side // 2), (0, 0))), axis=0)
        mean = (totals[side:] - totals[:-side]).T / side
    return np.asarray(field / np.maximum(1, mean / _CORE_FIELD) ** 2)


def polar(stage: Stage, middle: complex = 0) -> tuple[Array, Array]:
    """Each patch's distance from a place, and its angle."""
    x, y = stage.x - middle.real, stage.y - middle.imag
    return np.hypot(x, y), np.arctan2(y, x)


def trail(stage: Stage, path: Array, widths: Array, strengths: Array) -> Array:
    """Along some places, given as complex numbers and closer together than it is wide."""
    field = np.zeros_like(stage.x)
    for place, width, strength in zip(path.tolist(), widths.tolist(), strengths.tolist(), strict=True):
        across, down = bell(stage.x[:1] - place.real, width), bell(stage.y[:, :1] - place.imag, width)
        np.maximum(field, strength * down * across, out=field)
    return field


def hubs(stage: Stage, merit: Array, count: int) -> list[Array]:
    """Each patch's distance from each of some places of merit. They are well apart, the first near the middle."""
    merit = merit * bell(np.hypot(stage.x / stage.reach, stage.y), 1) * stage.rng.uniform(0.9, 1, merit.shape)
    distances = []
    for _ in range(count):
        patch = merit.argmax()
        distances.append(polar(stage, complex(stage.x.flat[patch], stage.y.flat[patch]))[0])
        merit *= distances[-1] > _HUBS_APART * stage.between(0.8, 1.5)
    return distances


def threads(stage: Stage, size: float, width: float, waviness: float = 1) -> Array:
    """A net with meshes about `size` across, whose threads are wavy and thicken where they meet."""
    rows, columns = np.mgrid[-1 : 1 + size : size, -stage.reach : stage.reach + size : size][..., :_MOST_MESHES]
    jitter = stage.rng.uniform(-0.45 * size, 0.45 * size, (2, *rows.shape))
    waves = (0.07 * stage.noise(size) + 0.02 * stage.noise(size / 4) for _ in range(2))
    x, y = (along + waviness * size * wave for along, wave in zip((stage.x, stage.y), waves, strict=True))
    # A thread runs wherever the two nearest voids are equally far.
    first = second = np.full_like(x, np.inf)
    for void_x, void_y in zip((columns + jitter[0]).ravel().tolist(), (rows + jitter[1]).ravel().tolist(), strict=True):
        squared = (x - void_x) ** 2 + (y - void_y) ** 2
        first, second = np.minimum(first, squared), np.minimum(second, np.maximum(first, squared))
    return bell(np.sqrt(second) - np.sqrt(first), 2 * width)


def either_way(stage: Stage) -> int:
    return int(stage.rng.choice((-1, 1)))


def clockwise(stage: Stage) -> int:
    """The sign of such a turn: standing upright mirrors a stage."""
    return -1 if stage.is_upright else 1
