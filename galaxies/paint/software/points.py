"""Draws beads, embers and knots, each at its own size, as sprites."""

from functools import lru_cache, partial

import numpy as np
import pygame

from galaxies.caches import Caches
from galaxies.geometry.arrays import Bytes, Floats
from galaxies.geometry.view import View, unwrapped
from galaxies.light.flat import FlatCells
from galaxies.light.nebula import shapes
from galaxies.light.nebula.beads import Beads
from galaxies.light.nebula.picture import SkyPicture
from galaxies.light.nebula.points import placed_beads, placed_knots
from galaxies.paint.software.flat import FlatPainter
from galaxies.paint.software.kernels import Kernel, phases_for
from galaxies.paint.software.sprites import LEVELS, SpritePainter

_SIZES_AN_OCTAVE = 8, 3, 4  # Of beads, embers and knots, in a window. A film has time for twice as many.


class PointPainter:
    """Paints the beads, embers and knots of a `SkyPicture`."""

    def __init__(self, is_live: bool) -> None:
        self._cached = Caches()
        self._beads, self._embers, self._knots = (
            SpritePainter(sizes if is_live else 2 * sizes) for sizes in _SIZES_AN_OCTAVE
        )

    def paint_embers(self, picture: SkyPicture, target: pygame.Surface) -> None:
        if len((embers := picture.embers).shade):
            placed = placed_beads(embers, picture.view, picture.handover.embers, picture.ember_tones.blend)
            colours = picture.ember_tones.colours() * picture.gain
            self._embers.place(placed, embers.shade, _ember_kernel, 1, target)
            self._embers.colour(*shapes.bead_colours(colours[self._embers.kinds], LEVELS, tiles=False), target)
            self._embers.draw(target)

    def paint_beads(self, picture: SkyPicture, under: pygame.Surface, target: pygame.Surface) -> None:
        """Fill the target with the beads, on what lies under them."""
        view, beads, ramp, tiles = picture.view, picture.beads, picture.handover.beads, picture.beads_tile
        colours = picture.bead_tones.colours() * picture.gain
        if len(beads.shade) and _are_squares(picture):
            self._paint_squares(picture, colours, target)
            target.blit(under, special_flags=pygame.BLEND_RGB_ADD)
            return
        target.blit(under)

        def place() -> None:
            shades, kernel_of = picture.canonical_shades.take(beads.shade), partial(_bead_kernel, tiles=tiles)
            self._beads.place(placed_beads(beads, view, ramp), shades, kernel_of, view.scale if tiles else 1, target)

        if len(beads.shade):
            self._cached("placed", (beads, view, ramp, picture.canonical_shades.tobytes(), target.get_masks()), place)
            self._beads.colour(*shapes.bead_colours(colours[self._beads.kinds], LEVELS, tiles), target)
            self._beads.draw(target)

    def paint_knots(self, picture: SkyPicture, target: pygame.Surface) -> None:
        """Lay the knots over the target. They cover what lies under them, as orange added to blue would look purple."""
        if not len((knots := picture.knots).now):
            return
        view, ramp, colours = picture.view, picture.handover.knots, picture.gain * picture.knot_colours

        def prepare() -> None:
            placed = placed_knots(knots, view, ramp)
            flaring = knots.before + picture.knot_blend * (knots.now - knots.before)
            self._knots.place(
                placed._replace(strength=placed.strength * flaring), knots.purple, _knot_kernel, 1, target
            )
            (rims, hearts), weights = colours[:, self._knots.kinds, None], np.minimum(LEVELS, 1)[:, None]
            cover = np.minimum(shapes.KNOT_COVER * weights, 1)
            self._knots.colour((rims + weights**2 * (hearts - rims)) * cover, cover[:, 0], target)

        self._cached("knots", (knots, view, ramp, picture.knot_blend, colours.tobytes(), target.get_masks()), prepare)
        self._knots.draw(target)

    def _paint_squares(self, picture: SkyPicture, colours: Floats, target: pygame.Surface) -> None:
        """Paint the beads as flat cells, which is quickest for the viewer's own universe, where there may be many."""
        view, beads = picture.view, picture.beads
        shades = self._cached("shades", (beads, view), lambda: _laid_out(beads, view))
        dimmed = (colours * picture.handover.beads.at(np.array(view.scale))).astype(np.uint8)
        painter = self._cached("squares", target.get_masks(), lambda: FlatPainter(target))
        painter.paint(FlatCells(shades, dimmed, view.layout, gap=0, paper=(0, 0, 0)), target)


@lru_cache(maxsize=160)
def _bead_kernel(side: float, tiles: bool) -> Kernel:
    return Kernel(partial(shapes.bead, side, tiles), shapes.bead_reach(side, tiles), phases_for(side))


@lru_cache(maxsize=32)
def _ember_kernel(side: float) -> Kernel:
    return Kernel(partial(shapes.bead, side, False), shapes.bead_reach(side, tiles=False), 2)


@lru_cache(maxsize=64)
def _knot_kernel(spread: float) -> Kernel:
    return Kernel(partial(shapes.knot, spread), shapes.knot_reach(spread), min(4, phases_for(4 * spread)))


def _are_squares(picture: SkyPicture) -> bool:
    view = picture.view
    is_small = view.scale % 1 == 0 and view.scale <= shapes.ROUNDING[0]
    return picture.beads_tile and is_small and view.pose == view.in_whole_pixels()


def _laid_out(beads: Beads, view: View) -> Bytes:
    """Return the shades of the beads in view, as [row, column]."""
    across, down = view.layout.across, view.layout.down
    column = (unwrapped(beads.x, across.first, view.board.width) - across.first).astype(np.int32)
    row = (unwrapped(beads.y, down.first, view.board.height) - down.first).astype(np.int32)
    # Those out of view all land on one spare byte at the end.
    is_seen = (column < across.count) & (row < down.count)
    shades = np.zeros(across.count * down.count + 1, np.uint8)
    shades[np.where(is_seen, row * across.count + column, -1)] = beads.shade
    return shades[:-1].reshape(down.count, across.count)
