"""A scene's light fades out before the edge of its universe, along a curve, so that no straight line shows."""

from functools import lru_cache

import numpy as np

from galaxies.life.arrays import Floats
from galaxies.light.nebula.shapes import smoothstep

_SQUARENESS = 3.5  # 2 would be a circle.
_DEPTH = 0.2  # As a share of the way to the middle.


@lru_cache(maxsize=4)
def edge_fade(shape: tuple[int, ...]) -> Floats:
    """From 0 at the edge of a map to 1 further in."""
    down, across = (np.abs((np.arange(side, dtype=np.float32) + 0.5) * 2 / side - 1) ** _SQUARENESS for side in shape)
    return smoothstep((1 - (down[:, None] + across) ** (1 / _SQUARENESS)) / _DEPTH)
