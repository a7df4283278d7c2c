"""The shapes of a bead, a star and a knot: how much of its colour a pixel gets, at some offset from the middle.

Offsets and sizes are in pixels. The OpenGL painter's shaders hold the same formulas.
"""

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.geometry.filters import rise

ROUNDING = 2.2, 5.0  # Sides between which a bead that tiles turns from a square to a point of light.
BEAD_PEAK, PALE_FROM = 2.3, 1.35  # Weights. A bead's colour is deeper towards its rim, and paler in its middle.
BEAD_COVER = 0.75
BEAD_RADIUS, SKIRT_REACH = 0.3, 1.05  # In sides.
SKIRT, DEEPENING, PALING = 0.6, 0.75, 1.1
LEAST_RADIUS = 0.75  # Any smaller, and a bead would shimmer as it crossed pixels.
_POINT_FILL = 0.62  # The light of a point, as a share of a filled cell's.

# A star has a wing only from one brightness on, and spikes only from another.
WINGED, SPIKED = 1.15, 4.5
POINT_REACH, WING_REACH, SPIKE_REACH = 1.0, 3.2, 17.0

KNOT_COVER = 1.35  # How much faster than its light a knot hides the haze.
KNOT_REACH = 12**0.5  # Spreads.


def bead(side: float, tiles: bool, across: Array, down: Array) -> Array:
    """Return the weight of a bead for a cell of some side: a hot middle and a long skirt.

    Where beads are all one size and square to the picture, small ones may be `tiles`, which leave no moire.
    """
    true_radius = BEAD_RADIUS * side
    radius, away = np.hypot(true_radius, LEAST_RADIUS), np.hypot(across, down)
    middle = (BEAD_PEAK - SKIRT) * np.exp(-((away / radius) ** 2.4))
    skirt = SKIRT * np.maximum(1 - away / bead_reach(side, tiles=False), 0) ** 2.5
    point = (middle + skirt) * true_radius / radius
    square = _overlap(across, side) * _overlap(down, side)
    return square + _roundness(side, tiles) * (point - square)


def bead_reach(side: float, tiles: bool) -> float:
    return SKIRT_REACH * side + LEAST_RADIUS if _roundness(side, tiles) else side / 2 + 0.5


def bead_colours(colours: Array, weights: Array, tiles: bool) -> tuple[Array, Array]:
    """Return the light of beads of some colours at some weights, as [colour, weight, channel], and their cover.

    A bright bead covers what lies under it, as orange added to blue would look purple.
    """
    brightest, filled = colours.max(axis=1, keepdims=True), np.minimum(weights, 1)
    lacking = brightest - colours
    # A dim bead would only turn grey, and a pale one has no more to lose.
    paling = brightest * lacking.max(axis=1, keepdims=True) * (PALING / 255**2) * np.maximum(weights - PALE_FROM, 0)
    deepening = (0 if tiles else DEEPENING) * np.maximum(1 - weights / PALE_FROM, 0) * filled
    light = colours[:, None] * filled[:, None] + lacking[:, None] * paling[..., None]
    light -= (colours * lacking / (brightest + 1e-3))[:, None] * deepening[:, None]
    return light, (0 if tiles else BEAD_COVER / 255) * brightest * filled


def bead_light(side: Array, tiles: bool) -> Array:
    """Return about how many pixels the light of a bead would fill."""
    return side * side * (1 + (_POINT_FILL - 1) * _roundness(side, tiles))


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


def knot(spread: float, across: Array, down: Array) -> Array:
    """Return the weight of a knot. It is widened to about a pixel, without gaining light."""
    widened = knot_reach(spread) / KNOT_REACH
    squared = (across**2 + down**2) / widened**2
    return (spread / widened) ** 2 * np.maximum(1 - squared / KNOT_REACH**2, 0) ** 2 / (1 + 0.55 * squared)


def knot_reach(spread: float) -> float:
    return float(KNOT_REACH * (spread**2 + 0.3) ** 0.5)


def _roundness(side: Array | float, tiles: bool) -> Array | float:
    return rise(np.asarray(side), *ROUNDING) if tiles else 1.0


def _overlap(offset: Array, side: float) -> Array:
    """Return how much of a pixel a square covers, along one axis."""
    return (side / 2 + 0.5 - np.abs(offset)).clip(0, min(1, side))
