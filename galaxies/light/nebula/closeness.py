"""The one number that hands a picture over from the long exposure to the cells."""

import math

import numpy as np

from galaxies.director.pose import Pose
from galaxies.director.view import fineness

# Closeness at some pixels a cell. A scene is a galaxy until one is well inside it, while the viewer's own
# patterns are cells for as long as cells can be seen.
_STAGED = (2.4, 3.4, 6.0, 24.0), (0.0, 0.25, 0.7, 1.0)
_PLAIN = (0.3, 1.0, 2.0, 8.0), (0.0, 0.6, 0.8, 1.0)


def closeness(pose: Pose, staged: bool, size: tuple[int, int]) -> float:
    """0 where the picture is a long exposure, and 1 where it is cells."""
    scales, shares = _STAGED if staged else _PLAIN
    scale = pose.scale / fineness(size) if staged else pose.scale
    if scale <= scales[0]:
        return 0.0
    return float(np.interp(math.log(scale), [math.log(known) for known in scales], shares))
