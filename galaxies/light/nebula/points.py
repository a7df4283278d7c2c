"""Where the points of light fall in a picture, and how large and strong each is there.

The shader sprite.vert holds the same formulas.
"""

from typing import NamedTuple

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.geometry.filters import rise
from galaxies.geometry.sizes import pixel_ratio
from galaxies.geometry.view import LONG_LENS, View
from galaxies.light.nebula.beads import Beads
from galaxies.light.nebula.far_stars import FarStars
from galaxies.light.nebula.handover import Ramp
from galaxies.light.nebula.knots import Knots
from galaxies.light.nebula.stars import Stars

NEAR_FADE = 150, 300  # Pixels a cell, at 1080p, between which what is about to pass the eye fades out.
OVERLAP_DIMMING = 2.4  # Seen at a slant under one in this, beads lie on each other, and so dim.
UNCROWDED_SIDE = 1.05  # The side of a cell, at 1080p, below which stars crowd together, and so dim.


class Placed(NamedTuple):
    """Points in a picture. Their sizes are in pixels."""

    across: Array
    down: Array
    size: Array
    strength: Array


def placed_beads(beads: Beads, view: View, ramp: Ramp, blend: float = 1) -> Placed:
    """Place beads or embers. `blend` is how much of the present generation has passed, in which embers sink."""
    across, down, scale = view.project(beads.x, beads.y, -beads.fall * ((beads.shade >> 1) + np.float32(blend)))
    start, end = (pixels * pixel_ratio(view.size) for pixels in NEAR_FADE)
    near_fade = rise(scale, end, start) if view.pose.tilt else 1
    strength = ramp.at(view.cell_side(scale)) * np.minimum(OVERLAP_DIMMING * view.slant(scale), 1) * near_fade
    return Placed(across, down, scale * beads.size, strength)


def placed_stars(stars: Stars, view: View, ramp: Ramp) -> Placed:
    """Place the stars of the board. Their strength is their brightness."""
    across, down, scale = view.project(stars.x, stars.y)
    side = view.cell_side(scale)
    room = np.minimum(side / (UNCROWDED_SIDE * pixel_ratio(view.size)), 1) ** 0.8
    room *= np.minimum(0.3 + OVERLAP_DIMMING * view.slant(scale), 1)
    return Placed(across, down, scale, stars.brightness * room * ramp.at(side))


def placed_far_stars(stars: FarStars, view: View) -> Placed:
    """Place the stars that lie off the board."""
    across, down, scale = view.project(stars.x, stars.y, stars.height)
    return Placed(across, down, scale, stars.brightness * far_strength(view))


def far_strength(view: View) -> float:
    """Return the factor for far stars and the background. A wide lens takes in more of them, and so dims them."""
    return float((view.pose.lens / LONG_LENS) ** 0.25)


def placed_knots(knots: Knots, view: View, ramp: Ramp) -> Placed:
    """Place knots. Their size is their spread, and their strength leaves out their own flaring."""
    across, down, scale = view.project(knots.x, knots.y)
    side = view.cell_side(scale)
    return Placed(
        across, down, knots.spread * side, ramp.at(side) * np.minimum(2 * OVERLAP_DIMMING * view.slant(scale), 1)
    )
