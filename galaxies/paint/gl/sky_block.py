"""The numbers of a picture, packed for the block in shaders/sky.glsl. One write costs far less than forty uniforms."""

import struct

from galaxies.director.view import fineness
from galaxies.light.nebula import shapes
from galaxies.light.nebula.picture import SWELLING_FROM, SkyPicture

BLOCK = struct.Struct("78f8x")  # Made up to whole groups of four.
_NO_KNOTS, _NO_BEADS = (0,) * 8, (0,) * 14


def packed(picture: SkyPicture, share: float) -> bytes:
    view, haze, stars = picture.view, picture.haze, picture.star_tones
    pose, board, glow, (left, top) = view.pose, view.board, picture.glow or haze, view.corner
    gain = share * picture.gain
    return BLOCK.pack(
        *stars.glitter,
        *(*pose.matrix, *pose.inverse),
        *(left - pose.x, top - pose.y, haze.width, haze.height),
        *(glow.left - pose.x, glow.top - pose.y, glow.width, glow.height),
        *(*picture.haze_tint, picture.haze_blend),
        *(*picture.haze_highlights, picture.glow_strength),
        *(*view.size, pose.x, pose.y),
        *(left, top, board.wrap * board.width, board.wrap * board.height),
        *(gain * picture.soft_gain, picture.swell, share * SWELLING_FROM / 255, fineness(view.size)),
        *(gain * picture.far_tones.strength, gain * stars.strength, stars.blend, picture.knot_blend),
        *(_of_knots(picture, share) if len(picture.knots.x) else _NO_KNOTS),
        *(_of_beads(picture, gain) if len(picture.beads.x) else _NO_BEADS),
    )


def _of_knots(picture: SkyPicture, share: float) -> tuple[float, ...]:
    """Dimmed, they would still cover what lies under them, so they are made weaker instead."""
    narrowness, reach, peak = shapes.knot_form(picture.view.pose, picture.knots.spread)
    return *narrowness, *reach, peak * share * picture.knot_strength, picture.gain


def _of_beads(picture: SkyPicture, gain: float) -> tuple[float, ...]:
    tones, (reach, sharpness, *shape) = picture.bead_tones, shapes.bead_form(picture.view.pose)
    return *tones.boosts, gain, tones.blend, *reach, *sharpness, *shape
