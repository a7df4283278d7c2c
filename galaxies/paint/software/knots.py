"""Draws knots. They cover what lies under them, as orange added to blue would look purple."""

from functools import partial

import numpy as np
import pygame

from galaxies.caches import Caches
from galaxies.geometry.arrays import Array, Floats, Mask
from galaxies.geometry.view import Pose
from galaxies.light.nebula import shapes
from galaxies.light.nebula.picture import SkyPicture
from galaxies.paint.software.stamps import Stamp, phases_for

_LEVELS = 24
_TOP_SHARES = np.linspace(0, 255, _LEVELS, dtype=np.float32)


class KnotPainter:
    """Paints the knots of a `SkyPicture` as sprites."""

    def __init__(self) -> None:
        self._cached = Caches()

    def paint(self, picture: SkyPicture, target: pygame.Surface) -> None:
        view, knots, pose = picture.view, picture.knots, picture.view.pose
        if not picture.knot_strength or not len(knots.now):
            return
        stamp = self._cached(
            "stamp", (pose.scale, pose.turn, pose.tilt, knots.spread), lambda: _stamp(pose, knots.spread)
        )
        seen, left, top, phase = self._cached(
            "places", (knots, view), lambda: stamp.placed(*view.pixels(knots.x, knots.y), view.size)
        )
        colours = np.rint(picture.knot_colours * picture.gain)
        sprites = self._cached("sprites", (stamp, colours.tobytes()), lambda: _Sprites(stamp.weights, colours))
        strength = (knots.before + picture.knot_blend * (knots.now - knots.before)).take(seen)
        level = (strength * (picture.knot_strength * (_LEVELS - 1)) + 0.5).astype(np.intp)
        kinds = (phase * 2 + knots.purple.take(seen)) * _LEVELS + level
        lit = level > 0
        across, down = sprites.margins.take(level[lit], axis=1)
        corners = zip((left[lit] + across).tolist(), (top[lit] + down).tolist(), strict=True)
        blits = zip(map(sprites.__getitem__, kinds[lit].tolist()), corners, strict=True)
        target.fblits(blits, pygame.BLEND_PREMULTIPLIED)


def _stamp(pose: Pose, spread: float) -> Stamp:
    form = shapes.knot_form(pose, spread)
    return Stamp(partial(shapes.knot, form), form.reach, min(4, phases_for(4 * spread * pose.scale)))


def _dark_at_both_ends(are_lit: Mask) -> Array:
    """Return, for each row, how many unlit places can be cut from both of its ends."""
    return np.minimum(are_lit.argmax(axis=1), are_lit[:, ::-1].argmax(axis=1))


class _Sprites(dict[int, pygame.Surface]):
    """Sprites of knots, made when first asked for by a number that holds the phase, whether purple, and the level."""

    def __init__(self, weights: Floats, colours: Floats) -> None:
        self._weights = weights
        # Most knots are faint, and light only the middle of the stamp. These are [across or down, level].
        are_lit = weights.max(axis=0) * _TOP_SHARES[:, None, None] >= 1
        self.margins = np.array([_dark_at_both_ends(are_lit.any(axis=axis)) for axis in (1, 2)])
        share = np.linspace(0, 1, 256)[:, None]
        rims, hearts = colours[:, :, None, ::-1]
        opacity = np.minimum(shapes.KNOT_COVER * share, 1)
        self._ramps = np.empty((2, 256, 4), np.uint8)
        self._ramps[..., :3], self._ramps[..., 3:] = (rims + share**2 * (hearts - rims)) * opacity, 255 * opacity

    def __missing__(self, kind: int) -> pygame.Surface:
        rest, level = divmod(kind, _LEVELS)
        phase, purple = divmod(rest, 2)
        (across, down), (height, width) = self.margins[:, level], self._weights[phase].shape
        weights = self._weights[phase, down : height - down, across : width - across]
        shares = (weights * _TOP_SHARES[level]).astype(np.intp)
        pixels = self._ramps[purple].take(shares, axis=0)
        self[kind] = pygame.image.frombytes(pixels.tobytes(), (shares.shape[1], shares.shape[0]), "BGRA")
        return self[kind]
