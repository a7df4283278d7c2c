"""Draws the cells: small ones pixel by pixel, and large ones as sprites."""

from functools import partial

import numpy as np
import pygame

from galaxies.caches import Caches
from galaxies.geometry.arrays import Array, Bytes
from galaxies.geometry.view import Pose, View, unwrapped
from galaxies.light.flat import FlatCells
from galaxies.light.nebula import shapes
from galaxies.light.nebula.beads import LitCells
from galaxies.light.nebula.picture import SkyPicture
from galaxies.paint.software.flat import FlatPainter
from galaxies.paint.software.stamps import Stamp, flat_pixels, phases_for, pitch_of, ramps

_HEADROOM = 0.92
_DOT_LEVELS = np.linspace(0, 1, 64, dtype=np.float32)
_SPRITE_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)


class BeadPainter:
    """Paints the beads of a `SkyPicture`, as squares, dots or sprites according to their size."""

    def __init__(self) -> None:
        self._cached = Caches()

    def paint(self, picture: SkyPicture, under: pygame.Surface, target: pygame.Surface) -> None:
        """Fill the target with the beads added to what lies under them."""
        pose = picture.view.pose
        if not len(picture.beads.shade):
            target.blit(under)
            return
        if _are_squares(picture.view):
            self._paint_squares(picture, target)
            target.blit(under, special_flags=pygame.BLEND_RGB_ADD)
            return
        stamp = self._cached("stamp", (pose.scale, pose.turn, pose.tilt), lambda: _stamp(pose))
        if not shapes.bead_form(pose).halo:
            self._paint_dots(picture, stamp, target)
            target.blit(under, special_flags=pygame.BLEND_RGB_ADD)
        else:
            target.blit(under)
            self._paint_sprites(picture, stamp, target)

    def _paint_squares(self, picture: SkyPicture, target: pygame.Surface) -> None:
        """Paint the beads as flat cells, which is quickest for the viewer's own universe, where there may be many."""
        view, beads = picture.view, picture.beads
        shades = self._cached("shades", (beads, view), lambda: _laid_out(beads, view))
        colours = (picture.bead_tones.colours() * picture.gain).astype(np.uint8)
        painter = self._cached("squares", target.get_masks(), lambda: FlatPainter(target))
        painter.paint(FlatCells(shades, colours, view.layout, gap=0, paper=(0, 0, 0)), target)

    def _paint_dots(self, picture: SkyPicture, stamp: Stamp, target: pygame.Surface) -> None:
        """Paint small beads on black. They cannot pass full brightness there, so whole pixels are added as numbers."""
        view, beads, pitch = picture.view, picture.beads, pitch_of(target)
        brightest = float(stamp.weights.max())

        def dots() -> tuple[Array, Array]:
            seen, places, weights = stamp.dots(*view.pixels(beads.x, beads.y), view.size, pitch)
            weights *= (len(_DOT_LEVELS) - 0.999) / brightest
            entries = weights.astype(np.intp)
            entries += beads.shade.take(seen).astype(np.intp) * len(_DOT_LEVELS)
            return places.ravel(), entries.ravel()

        places, entries = self._cached("dots", (beads, view, pitch), dots)
        colours = picture.bead_tones.colours() * picture.gain
        table = ramps(colours, _DOT_LEVELS * (brightest * _headroom(view.pose)), target)
        pixels = flat_pixels(target)
        target.fill(0)
        np.add.at(pixels, places, table.take(entries))

    def _paint_sprites(self, picture: SkyPicture, stamp: Stamp, target: pygame.Surface) -> None:
        view, beads = picture.view, picture.beads
        sprites = self._cached("sprites", (stamp, target.get_masks()), lambda: _Sprites(stamp, target))

        def listed() -> tuple[Array, list[tuple[pygame.Surface, tuple[int, int]]]]:
            seen, left, top, phase = stamp.placed(*view.pixels(beads.x, beads.y), view.size)
            shade = picture.bead_twins.take(beads.shade.take(seen))
            shades = np.flatnonzero(np.bincount(shade))
            corners = zip(left.tolist(), top.tolist(), strict=True)
            return shades, list(zip(sprites.of(shades)[shade, phase].tolist(), corners, strict=True))

        shades, blits = self._cached("blits", (beads, view, sprites, picture.bead_twins.tobytes()), listed)
        colours = picture.bead_tones.colours()[shades] * picture.gain
        paleness = shapes.bead_paleness(view.pose, _SPRITE_LEVELS).astype(np.float32)
        table = ramps(colours, _SPRITE_LEVELS * (1 - paleness), target)
        table += ramps(shapes.bead_hearts(colours), _SPRITE_LEVELS * paleness, target)
        sprites.colour(shades, table)
        target.fblits(blits, pygame.BLEND_RGB_ADD)


class _Sprites:
    """A sheet of all phases for each shade. Easing colours the sheets afresh, and leaves the list of blits alone."""

    def __init__(self, stamp: Stamp, like: pygame.Surface) -> None:
        self._size, self._like = stamp.size, pygame.Surface((1, 1), 0, like)
        self._levels = (stamp.weights.ravel() * (len(_SPRITE_LEVELS) - 1) + 0.5).astype(np.intp)
        self._sprites = np.empty((256, len(stamp.weights)), object)
        self._sheets: dict[int, pygame.Surface] = {}

    def of(self, shades: Array) -> Array:
        """Return the sprites as [shade, phase], filled in for at least these shades."""
        (width, height), phases = self._size, self._sprites.shape[1]
        for shade in set(shades.tolist()) - self._sheets.keys():
            self._sheets[shade] = sheet = pygame.Surface((width, height * phases), 0, self._like)
            for phase in range(phases):
                self._sprites[shade, phase] = sheet.subsurface(0, height * phase, width, height)
        return self._sprites

    def colour(self, shades: Array, table: Array) -> None:
        for shade, ramp in zip(shades.tolist(), table, strict=True):
            ramp.take(self._levels, out=np.asarray(self._sheets[shade].get_view("1")), mode="clip")


def _are_squares(view: View) -> bool:
    pose = view.pose
    return pose.scale % 1 == 0 and not shapes.bead_form(pose).roundness and pose == view.in_whole_pixels()


def _laid_out(beads: LitCells, view: View) -> Bytes:
    """Return the shades of the beads in view, as [row, column]."""
    across, down = view.layout.across, view.layout.down
    column = (unwrapped(beads.x, across.first, view.board.width) - across.first).astype(np.int32)
    row = (unwrapped(beads.y, down.first, view.board.height) - down.first).astype(np.int32)
    # Those out of view all land on one spare byte at the end.
    is_seen = (column < across.count) & (row < down.count)
    shades = np.zeros(across.count * down.count + 1, np.uint8)
    shades[np.where(is_seen, row * across.count + column, -1)] = beads.shade
    return shades[:-1].reshape(down.count, across.count)


def _stamp(pose: Pose) -> Stamp:
    return Stamp(partial(shapes.bead, pose), shapes.bead_form(pose).reach, phases_for(pose.cell_side))


def _headroom(pose: Pose) -> float:
    """Return the factor that keeps square neighbours, whose rounded places may overlap, under full brightness.

    None is needed if all places are rounded alike.
    """
    if pose.keeps_whole_pixels:
        return 1
    return _HEADROOM + (1 - _HEADROOM) * shapes.bead_form(pose).roundness ** 2
