"""Paints the cells and their light: in numpy at cell size, leaving screen size to pygame."""

from typing import NamedTuple

import numpy as np
import pygame

from galaxies.director.view import Point, View, default_cell
from galaxies.latest import Latest
from galaxies.life.arrays import Array, Bytes
from galaxies.light.colouring import shade_colours
from galaxies.light.frame import BIG_CELL, Frame, Quality
from galaxies.light.looks import Look
from galaxies.light.shades import cells_per_shade, one_generation_earlier
from galaxies.paint.software import glow
from galaxies.paint.software.flame import flame_palette, flames
from galaxies.paint.software.surfaces import Scratch, coloured, size_of

_GLOW_GRAINS = {Quality.FULL: 4, Quality.COARSE_GLOW: 8}
_FLAME_GRAINS = 2
_SMALLEST_BEAD = 3


class _Sizes(NamedTuple):
    """How large one shade is drawn. Soft light is drawn in grains, a grain being the picture's default cell."""

    pixels: float
    grains: float
    whole_grains: int

    @classmethod
    def of(cls, view: View) -> "_Sizes":
        pixels = view.scale * cells_per_shade(view)
        grains = pixels / default_cell(view.size)
        return cls(pixels, grains, max(1, round(grains)))


def bead(side: int) -> Array:
    """The brightness of each pixel of one round cell."""
    offsets = (np.arange(side) + 0.5) / side * 2 - 1
    radius = np.hypot(offsets, offsets[:, None])
    return np.clip((0.94 - radius) / max(0.16, 2 / side) + 0.6, 0, 1) * (1 - 0.22 * radius**2)


class CellPainter:
    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch
        self._shades = Latest[Bytes]()
        self._glow, self._stencil = Latest[pygame.Surface](), Latest[pygame.Surface]()

    def prepare(self, frame: Frame) -> tuple[Bytes, list[pygame.Surface]]:
        """The shades in view and their glow, which are kept until the cells or the view change."""
        key = (frame.shades, frame.view)
        visible = self._shades.get(key, lambda: np.ascontiguousarray(frame.shades.seen_in(frame.view)))
        if not frame.look.glows or frame.quality is Quality.NO_GLOW:
            return visible, []
        return visible, [self._glow.get((key, frame.mood, frame.quality), lambda: self._glow_of(visible, frame))]

    def paint(self, target: pygame.Surface, frame: Frame) -> None:
        scratch, sizes = self._scratch, _Sizes.of(frame.view)
        visible, lights = self.prepare(frame)
        if frame.flame_seconds is not None:
            lights.append(self._flame_of(visible, frame, frame.flame_seconds))
        mode = pygame.BLEND_RGB_SUB if frame.look.is_print else pygame.BLEND_RGB_ADD

        cells = target if target.size == size_of(visible) else scratch.get("cells", size_of(visible))
        coloured(visible, shade_colours(frame.look, frame.mood).tolist(), cells)
        while lights and sizes.whole_grains == 1:  # Small cells take their light before the one costly scaling.
            cells.blit(lights.pop(), special_flags=mode)
        if cells is not target:
            self._scale_up(cells, target, sizes, frame.look)
        for light in lights:
            over_cells = light.subsurface((0, 0), size_of(visible, sizes.whole_grains))
            scratch.enlarge("light", over_cells, enlarged := scratch.get("spare", target.size))
            target.blit(enlarged, special_flags=mode)

    def _scale_up(self, cells: pygame.Surface, target: pygame.Surface, sizes: _Sizes, look: Look) -> None:
        side = int(sizes.pixels)
        is_whole = side == sizes.pixels
        is_fine_and_uneven = not is_whole and sizes.pixels < _SMALLEST_BEAD
        if not side or (look.glows and is_fine_and_uneven):
            pygame.transform.smoothscale(cells, target.size, target)
            return
        self._scratch.enlarge("cells", cells, target)
        is_big = sizes.whole_grains > 1 and side >= (_SMALLEST_BEAD if look.glows else BIG_CELL)
        if is_big and is_whole and not look.is_print:
            shape = (target.size, side, look.glows)
            stencil = self._stencil.get(shape, lambda: self._stencil_of(*shape))
            target.blit(stencil, special_flags=pygame.BLEND_RGB_MULT)

    def _glow_of(self, visible: Bytes, frame: Frame) -> pygame.Surface:
        sizes = _Sizes.of(frame.view)
        texel = min(12, max(1, round(_GLOW_GRAINS[frame.quality] / sizes.grains)))
        light = glow.sources(visible, texel)
        if frame.mood.ease < 1:
            earlier = glow.sources(one_generation_earlier(visible), texel)
            light = earlier + (light - earlier) * np.float32(frame.mood.ease)
        # Seen close up, cells would drown in their own light, and more so for someone editing them.
        strength = min(1, texel / _GLOW_GRAINS[Quality.FULL]) ** 0.6 * (1 if frame.mood.trails else 0.55)
        coarse = self._scratch.from_channels("coarse glow", glow.glow(light, strength, frame))
        return self._scratch.smoothed("glow", coarse, size_of(light, texel * sizes.whole_grains))

    def _flame_of(self, visible: Bytes, frame: Frame, seconds: float) -> pygame.Surface:
        sizes = _Sizes.of(frame.view)
        colours = flame_palette(frame.mood.exposure, frame.mood.purple, on_white=frame.look.is_print)
        heat = flames(visible, sizes.grains / _FLAME_GRAINS, seconds)
        coarse = coloured(heat, colours, self._scratch.get("coarse flame", size_of(heat)))
        return self._scratch.smoothed("flame", coarse, size_of(visible, sizes.whole_grains))

    def _stencil_of(self, size: Point, cell: int, is_round: bool) -> pygame.Surface:
        """Turns squares that touch into beads of light, or into tiles with a gap between them."""
        gap = 1 + cell // 24
        one = bead(cell) if is_round else np.pad(np.ones((cell - gap, cell - gap)), (0, gap))
        stencil = self._scratch.get("stencil", size)
        row = self._scratch.from_channels("stencil row", np.tile(255 * one, (3, 1, size[0] // cell)))
        stencil.blits([(row, (0, top)) for top in range(0, size[1], cell)])
        return stencil
