"""Flat cells as squares of colour."""

from dataclasses import replace

import numpy as np
import pygame

from galaxies.caches import Latest
from galaxies.geometry.arrays import Bytes
from galaxies.geometry.view import Point
from galaxies.light.flat import FlatCells
from galaxies.paint.surfaces import Scratch, coloured, pixels_of, size_of


class FlatPainter:
    """Paints `FlatCells` on pygame surfaces."""

    def __init__(self, like: pygame.Surface) -> None:
        self._scratch, self._stencil = Scratch(like), Latest[pygame.Surface]()

    def paint(self, cells: FlatCells, target: pygame.Surface) -> None:
        rect = pygame.Rect(cells.layout.rect)
        if not rect.contains(target.get_rect()):
            target.fill(cells.paper)
        if target.get_rect().contains(rect):
            self._fill(cells, target.subsurface(rect))
        else:
            target.blit(self.enlarged(cells), rect)

    def paint_with(self, background: pygame.Surface, cells: FlatCells, target: pygame.Surface) -> None:
        """Paint the cells and a background, of which the brighter shows. That usually takes a single pass."""
        side, rows = int(cells.layout.scale), len(cells.shades)
        just_fills = cells.layout.rect == (0, 0, *target.size) and size_of(cells.shades, side) == target.size
        if just_fills and side > 1 and not cells.gap and background.get_masks()[:3] == target.get_masks()[:3]:
            wide = self._scratch.widened("cells", self.pixel_a_cell(cells), target.width)
            np.maximum(_bytes_of(wide, rows), _bytes_of(background, rows), out=_bytes_of(target, rows))
        else:
            self.paint(cells, target)
            target.blit(background, special_flags=pygame.BLEND_RGB_MAX)

    def pixel_a_cell(self, cells: FlatCells) -> pygame.Surface:
        """Return the cells at one pixel each, on a surface that is reused."""
        return coloured(cells.shades, cells.colours.tolist(), self._scratch.get("cells", size_of(cells.shades)))

    def enlarged(self, cells: FlatCells) -> pygame.Surface:
        """Return the cells at the size of the layout's rectangle, on a surface that is reused."""
        self._fill(cells, surface := self._scratch.get("enlarged", cells.layout.rect[2:]))
        return surface

    def _fill(self, cells: FlatCells, target: pygame.Surface) -> None:
        side = int(cells.layout.scale)
        if target.size == size_of(cells.shades):
            coloured(cells.shades, cells.colours.tolist(), target)
        elif side:
            self._scratch.enlarge("cells", self.pixel_a_cell(cells), target)
        else:
            self._shrink(cells, target)
        if cells.gap:
            shape = (target.size, side, cells.gap)
            target.blit(self._stencil.get(shape, lambda: self._tiles(*shape)), special_flags=pygame.BLEND_RGB_MULT)

    def _shrink(self, cells: FlatCells, target: pygame.Surface) -> None:
        """Scale the cells down smoothly. That rounds down and would grey white paper, which is shrunk as a negative."""
        is_on_white = min(cells.paper) == 255
        source = self.pixel_a_cell(replace(cells, colours=255 - cells.colours) if is_on_white else cells)
        pygame.transform.smoothscale(source, target.size, target)
        if is_on_white:
            pixels = pixels_of(target)
            pixels ^= sum(target.get_masks()[:3])

    def _tiles(self, size: Point, side: int, gap: int) -> pygame.Surface:
        tile = np.pad(np.full((side - gap, side - gap), 255), (0, gap))
        row = self._scratch.from_channels("stencil row", np.tile(tile, (3, 1, size[0] // side)))
        stencil = self._scratch.get("stencil", size)
        stencil.blits([(row, (0, top)) for top in range(0, size[1], side)])
        return stencil


def _bytes_of(surface: pygame.Surface, rows: int) -> Bytes:
    """Return a view of a surface, as [row of cells, row of pixels in it, byte]."""
    return pixels_of(surface).view(np.uint8).reshape(rows, -1, 4 * surface.width)
