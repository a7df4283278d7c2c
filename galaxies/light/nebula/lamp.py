"""How brightly the life lights a scene's gas at each place, from its long exposures."""

from functools import lru_cache

import numpy as np

from galaxies.geometry.arrays import Floats
from galaxies.geometry.filters import blurred, smoothstep
from galaxies.light.nebula import colours
from galaxies.light.nebula.exposure import ExposureSnapshot
from galaxies.light.nebula.maps import clouds

# Spreads are in texels of the exposures. Each comes with the share of cells, so spread, that gives half of its light.
_STEADY = 6.5, 0.0022
_NEARBY = 3, 0.0009  # With no life this near there is no light at all, so an erased place stays dark.
_VIEWERS = 6, 0.0008
_SETTLED_SHARE = 0.3  # How much a settled cell counts beside a new one.
_FLARES = (2.2, 0.5), (7, 3.4)  # Spreads, and how strongly light follows a change in the life so spread.
_FLARE_FLOOR = 0.003  # A share of new cells, which keeps a lone spark from counting as a great flare.
_MOST_FLARE = 1.2  # The logarithm of a factor.
_MEAN_REMOVED = 0.75  # How much of a change all over is evened out, as when a scene begins.
_VIEWERS_LIGHT, _BRIGHTENING = 1.6, 1.25
_EDGE, _RAGGEDNESS = 0.075, 0.35  # The share of each side of the board over which the light fades out, and its spread.
# Gas keeps its shading in purple's light: what was warm becomes the first colour, and what was cool the second.
_LIVING, _DORMANT = ((0.62, 0.1, 1.0), (0.22, 0.04, 1.0)), (colours.DORMANT_HAZE,) * 2
_WARM_AND_COOL = (0.9, 0.3, 0), (0, 0.3, 0.8)


def lamp_shape(exposures: ExposureSnapshot) -> tuple[int, int]:
    rows, columns = exposures.busy.shape
    return max(2, -(-rows // 2)), max(2, -(-columns // 2))


def lamp(exposures: ExposureSnapshot) -> Floats:
    """Return the light of ordinary life and of purple, as [row, column, kind]. It is about 1 where life is thick."""
    shape = lamp_shape(exposures)

    def spread(field: Floats, texels: float) -> Floats:
        return blurred(field, texels, False, shape)

    life = exposures.busy + _SETTLED_SHARE * exposures.calm
    steady, nearby = spread(life, _STEADY[0]), spread(life, _NEARBY[0]) ** 2
    light = _BRIGHTENING * steady / (steady + _STEADY[1]) * nearby / (nearby + _NEARBY[1] ** 2)
    change, flare = exposures.recent - exposures.busy, np.zeros_like(steady)
    for texels, strength in _FLARES:
        flare += strength * spread(change, texels) / (spread(exposures.busy, max(texels, _STEADY[0])) + _FLARE_FLOOR)
    flare -= _MEAN_REMOVED * (flare * light).sum() / (light.sum() + 1e-6)
    light *= np.exp(_MOST_FLARE * np.tanh(flare / _MOST_FLARE))
    if exposures.viewers is not None:
        viewers = spread(exposures.viewers, _VIEWERS[0])
        light += _VIEWERS_LIGHT * viewers / (viewers + _VIEWERS[1])
    light *= _edge_fade(shape)
    stain = np.zeros_like(light) if exposures.stain is None else np.minimum(spread(exposures.stain, 1), 1)
    return np.stack((light * (1 - stain), light * stain), axis=2)


def purple_matrix(is_living: bool) -> Floats:
    """Return the matrix from the colour of gas to its colour in purple's light."""
    return np.array(_LIVING if is_living else _DORMANT, np.float32).T @ np.array(_WARM_AND_COOL, np.float32)


@lru_cache(maxsize=2)
def _edge_fade(shape: tuple[int, int]) -> Floats:
    """Return factors that fall to 0 at the edges of a map, along a ragged line."""
    down, across = (1 - np.abs(np.linspace(-1, 1, side, dtype=np.float32)) for side in shape)
    depth = 2 * _EDGE * np.exp(_RAGGEDNESS * clouds(shape, seed=7, slope=1.8, largest=40))
    return (smoothstep(down[:, None] / depth) * smoothstep(across / depth)) ** 2
