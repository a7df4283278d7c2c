"""The shapes of a bead, a star and a knot: how much of its colour a pixel gets, at some offset from the middle.

The OpenGL painter's shaders hold the same formulas.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from galaxies.clock import eased
from galaxies.geometry.arrays import Array
from galaxies.geometry.view import Matrix, Pose

# In pixels a cell. Beads turn from squares to balls, and later gain a halo and a pale heart.
_ROUNDING = 2.2, 4.5
_GLOWING = 5.0, 10.0
_FILL = 1, 0.66, 0.72  # The light of a square, a ball and a glowing ball, as a share of a filled cell's.

# A star has a wing only from one brightness on, and spikes only from another.
WINGED, SPIKED = 1.15, 4.5
POINT_REACH, WING_REACH, SPIKE_REACH = 1.0, 3.2, 17.0  # Pixels.

KNOT_COVER = 1.35  # How much faster than its light a knot hides the haze.
KNOT_REACH = 12**0.5  # Spreads.
_PIXEL_VARIANCE = 0.3


class BeadForm(NamedTuple):
    """All about a bead's shape that depends on the pose. Lengths are in cells, unless in pixels."""

    reach: tuple[float, float]  # Pixels, across and down.
    sharpness: tuple[float, float]  # Pixels to a cell, across each pair of its sides.
    roundness: float
    radius: float
    softness: float
    shading: float
    halo: float
    heart: float


@lru_cache(maxsize=2)
def bead_form(pose: Pose) -> BeadForm:
    side = pose.cell_side
    roundness, glowing = _part_way(side, *_ROUNDING), _part_way(side, *_GLOWING)
    across, down = pose.cell_widths()
    reach = pose.disc_footprint() if glowing else pose.footprint(0.55 + 0.5 / across, 0.55 + 0.5 / down)
    return BeadForm(
        reach=reach,
        sharpness=(across, down),
        roundness=roundness,
        radius=0.44 - 0.07 * glowing,
        softness=min(0.52, 0.24 + 1.6 / side),
        shading=1.5 * glowing,
        halo=0.36 * glowing,
        heart=0.42 * glowing,
    )


def bead(pose: Pose, across: Array, down: Array) -> Array:
    """Return a bead's weight at some offsets in pixels.

    Small beads tile the plane, which leaves no pattern for moire. With no halo, their sum never passes 1.
    """
    form, (x, y) = bead_form(pose), pose.cell_offset(across, down)
    square = _overlap(x, form.sharpness[0]) * _overlap(y, form.sharpness[1])
    radius = np.sqrt(x * x + y * y)
    ball = smoothstep((form.radius - radius) / form.softness + 0.5) * (1 - form.shading * np.minimum(radius, 0.5) ** 2)
    ball += form.halo * smoothstep(1 - radius) * (1 - ball)
    return square + form.roundness * (ball - square)


def bead_paleness(pose: Pose, weight: Array) -> Array:
    """Return how far a bead's colour is drawn towards its heart's, where its shape has some weight."""
    return bead_form(pose).heart * weight**8


def bead_hearts(colours: Array) -> Array:
    """Return the pale colours of the middles of beads that have these colours. An ember does not pale."""
    red, green, blue = colours.T
    white = np.maximum(np.maximum(red, green), blue)[:, None]  # Several times as fast as max(axis=1).
    return colours + (white - colours) * (white / 255) ** 2


def bead_fill(pose: Pose) -> float:
    """Return the light of a bead, as a share of a filled cell's."""
    return float(np.interp(pose.cell_side, (*_ROUNDING, _GLOWING[1]), _FILL))


def star_point(across: Array, down: Array) -> Array:
    return np.maximum(1 - np.abs(across), 0) * np.maximum(1 - np.abs(down), 0)


def star_wing(across: Array, down: Array) -> Array:
    """Return the weight of a star's wing, for each unit of its brightness above WINGED."""
    squared = across**2 + down**2
    return 0.6 / (1 + squared / 1.6) ** 1.5 * np.maximum(1 - squared / WING_REACH**2, 0)


def star_spikes(across: Array, down: Array) -> Array:
    """Return the weight of a star's spikes, for each unit of its brightness above SPIKED."""
    radius, off_spike = np.hypot(across, down), np.minimum(np.minimum(across**2, down**2), 10)
    return np.maximum(1 - radius / SPIKE_REACH, 0) ** 2 * (0.065 * np.exp(-off_spike / 0.55) + 0.05 / (1 + radius))


class KnotForm(NamedTuple):
    """All about a knot's shape that depends on the pose. Lengths are in pixels."""

    narrowness: Matrix  # The inverse of its covariance.
    reach: tuple[float, float]
    peak: float


def knot_form(pose: Pose, spread: float) -> KnotForm:
    """Return the form of a knot whose spread is in cells. It is widened to about a pixel, without gaining light."""
    across, both, _, down = pose.covariance(spread)
    widened = Matrix(across + _PIXEL_VARIANCE, both, both, down + _PIXEL_VARIANCE)
    return KnotForm(
        narrowness=widened.inverted(),
        reach=(KNOT_REACH * widened.a**0.5, KNOT_REACH * widened.d**0.5),
        peak=((across * down - both**2) / widened.determinant) ** 0.5,
    )


def knot(form: KnotForm, across: Array, down: Array) -> Array:
    a, b, _, d = form.narrowness
    squared = a * across**2 + 2 * b * across * down + d * down**2
    return form.peak * np.maximum(1 - squared / KNOT_REACH**2, 0) ** 2 / (1 + 0.55 * squared)


def smoothstep(share: Array) -> Array:
    share = np.clip(share, 0, 1)
    return share * share * (3 - 2 * share)


def _part_way(side: float, low: float, high: float) -> float:
    return eased((side - low) / (high - low))


def _overlap(offset: Array, pixels: float) -> Array:
    """Return how much of a pixel a cell covers, along one axis."""
    return ((0.5 - np.abs(offset)) * pixels + 0.5).clip(0, min(1, pixels))
