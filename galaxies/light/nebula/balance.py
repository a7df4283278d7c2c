"""The hand-over from the long exposure to the cells: how strong each kind of light is at each distance."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from galaxies.geometry.view import Pose, View, pixel_ratio
from galaxies.light.nebula.colours import Colour, SkyColours, colour_of

# Closeness at some pixels a cell. A scene is a galaxy until one is well inside it, while the viewer's own
# patterns are cells for as long as cells can be seen.
_STAGED = (2.4, 3.4, 6.0, 24.0), (0.0, 0.25, 0.7, 1.0)
_PLAIN = (0.3, 1.0, 2.0, 8.0), (0.0, 0.6, 0.8, 1.0)

# Each is some closenesses, and the strengths there. Settled cells come out first, as the stars that they were.
_HAZE = (0, 0.25, 0.7, 1), (1, 0.7, 0.2, 0.13)
_HIGHLIGHTS = (0, 0.25, 0.7, 1), (0, 0.3, 0.2, 0.12)  # Evenly dimmed, a core would turn grey.
_KNOTS = (0.1, 0.55), (1, 0)
_STARS = (0.3, 0.7), (1, 0)
_CALM_BEADS = (0, 0.3, 0.6), (0, 0.7, 1)
_STIRRING_BEADS = (0, 0.25, 0.55), (0, 0.4, 1)
_GLOW = (0.2, 0.8), (0, 1)
_FAR_STARS = (0, 1), (1, 0.6)

_ROOMY = 1.1  # Pixels a cell, by area, below which stars crowd together and so must dim.
_STEPS = 400


@dataclass(frozen=True, eq=False)
class Balance:
    """The strength of each kind of light."""

    haze: Colour  # For each channel.
    highlights: Colour
    knots: float
    stars: float
    calm_beads: float
    stirring_beads: float
    glow: float
    far_stars: float


def balance(view: View, staged: bool, exact: bool, colours: SkyColours) -> Balance:
    """Return the strengths for a view. An `exact` picture is all cells at any distance."""
    near = 1.0 if exact else closeness(view.pose, staged, view.size)
    room = min(1, view.pose.cell_area / (_ROOMY * pixel_ratio(view.size) ** 2)) ** 0.4
    return _balance(_stepped(near), _stepped(room), staged, exact, colours)


def closeness(pose: Pose, staged: bool, size: tuple[int, int]) -> float:
    """Return how far the hand-over has come: 0 where the picture is a long exposure, and 1 where it is cells."""
    scales, shares = _STAGED if staged else _PLAIN
    scale = pose.scale / pixel_ratio(size) if staged else pose.scale
    if scale <= scales[0]:
        return 0.0
    return float(np.interp(math.log(scale), [math.log(known) for known in scales], shares))


def _stepped(share: float) -> float:
    """Round a share too finely to be seen, and yet so that a gliding camera keeps one balance for many frames."""
    return round(share * _STEPS) / _STEPS


@lru_cache(maxsize=4)
def _balance(near: float, room: float, staged: bool, exact: bool, colours: SkyColours) -> Balance:
    def at(curve: tuple[tuple[float, ...], tuple[float, ...]]) -> float:
        return float(np.interp(near, *curve))

    return Balance(
        haze=colour_of(at(_HAZE) * (1 - near * np.array(colours.deepening))),
        # The viewer's own patterns want a darker sky.
        highlights=colour_of(at(_HIGHLIGHTS) * (1 if staged else 1 - near) * np.array(colours.afterglow)),
        knots=at(_KNOTS),
        stars=at(_STARS) * room,
        calm_beads=at(_CALM_BEADS),
        stirring_beads=at(_STIRRING_BEADS),
        glow=0 if exact else at(_GLOW),
        far_stars=at(_FAR_STARS) if staged and not exact else 0,
    )
