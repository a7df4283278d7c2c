"""Paints the cells and their light: in numpy at cell size, leaving screen size to pygame."""

from typing import NamedTuple

import numpy as np
import pygame

from galaxies.director.camera import Point, Viewport, default_cell
from galaxies.latest import Latest
from galaxies.life.arrays import Array, Bytes
from galaxies.light.looks import palette
from galaxies.light.shades import cells_per_shade, shades
from galaxies.paint.moment import BIG_CELL, Moment, Quality
from galaxies.paint.software import glow
from galaxies.paint.software.flame import flame_palette, flames
from galaxies.paint.software.surfaces import Scratch, coloured, size_of
from galaxies.show.show import Show

_GLOW_GRAINS = {Quality.FULL: 4, Quality.COARSE_GLOW: 8}
_FLAME_GRAINS = 2
_SMALLEST_BEAD = 3


class _Sizes(NamedTuple):
    """How large one shade is drawn. Soft light is drawn in grains, a grain being the picture's default cell."""

    pixels: float
    grains: float
    whole_grains: int

    @classmethod
    def of(cls, view: Viewport) -> "_Sizes":
        pixels = view.scale * cells_per_shade(view)
        grains = pixels / default_cell(view.size)
        return cls(pixels, grains, max(1, round(grains)))


def bead(side: int) -> Array:
    """The brightness of each pixel of one round cell."""
    offsets = (np.arange(side) + 0.5) / side * 2 - 1
    radius = np.hypot(offsets, offsets[:, None])
    return np.clip((0.94 - radius) / max(0.16, 2 / side) + 0.6, 0, 1) * (1 - 0.22 * radius**2)


class CellPainter:
    def __init__(self, show: Show, scratch: Scratch) -> None:
        self._show, self._scratch = show, scratch
        self._shades = Latest[Bytes]()
        self._glow, self._stencil = Latest[pygame.Surface](), Latest[pygame.Surface]()

    def prepare(self, moment: Moment) -> tuple[Bytes, list[pygame.Surface]]:
        """The shades and their glow, which are kept until the cells or the view change."""
        view, is_nebula = moment.view, moment.look == "nebula"
        key = (moment.life, view, is_nebula)
        visible = self._shades.get(key, lambda: shades(self._show.universe, view, afterglow=is_nebula))
        if not is_nebula or moment.quality is Quality.NO_GLOW:
            return visible, []
        return visible, [self._glow.get((key, moment.mood, moment.quality), lambda: self._glow_of(visible, moment))]

    def paint(self, target: pygame.Surface, moment: Moment) -> None:
        scratch, sizes = self._scratch, _Sizes.of(moment.view)
        visible, lights = self.prepare(moment)
        if moment.flame_seconds is not None:
            lights.append(self._flame_of(visible, moment, moment.flame_seconds))
        mode = pygame.BLEND_RGB_SUB if moment.look == "plain" else pygame.BLEND_RGB_ADD

        cells = target if target.size == size_of(visible) else scratch.get("cells", size_of(visible))
        coloured(visible, palette(moment.look, moment.mood), cells)
        while lights and sizes.whole_grains == 1:  # Small cells take their light before the one costly scaling.
            cells.blit(lights.pop(), special_flags=mode)
        if cells is not target:
            self._scale_up(cells, target, sizes, moment.look)
        for light in lights:
            over_cells = light.subsurface((0, 0), size_of(visible, sizes.whole_grains))
            scratch.enlarge("light", over_cells, enlarged := scratch.get("spare", target.size))
            target.blit(enlarged, special_flags=mode)

    def _scale_up(self, cells: pygame.Surface, target: pygame.Surface, sizes: _Sizes, look: str) -> None:
        is_nebula, side = look == "nebula", int(sizes.pixels)
        if not side or (is_nebula and side != sizes.pixels < _SMALLEST_BEAD):
            pygame.transform.smoothscale(cells, target.size, target)
            return
        self._scratch.enlarge("cells", cells, target)
        is_big = sizes.whole_grains > 1 and side >= (_SMALLEST_BEAD if is_nebula else BIG_CELL)
        if is_big and side == sizes.pixels and look != "plain":
            shape = (target.size, side, is_nebula)
            stencil = self._stencil.get(shape, lambda: self._stencil_of(*shape))
            target.blit(stencil, special_flags=pygame.BLEND_RGB_MULT)

    def _glow_of(self, visible: Bytes, moment: Moment) -> pygame.Surface:
        sizes = _Sizes.of(moment.view)
        texel = min(12, max(1, round(_GLOW_GRAINS[moment.quality] / sizes.grains)))
        light = glow.sources(visible, texel)
        if moment.mood.ease < 1:
            earlier = glow.sources(glow.one_generation_earlier(visible), texel)
            light = earlier + (light - earlier) * np.float32(moment.mood.ease)
        # Seen close up, cells would drown in their own light, and more so for someone editing them.
        strength = min(1, texel / _GLOW_GRAINS[Quality.FULL]) ** 0.6 * (1 if moment.mood.trails else 0.55)
        coarse = self._scratch.from_channels(
            "coarse glow", glow.glow(light, strength, self._show, moment.view, moment.mood)
        )
        return self._scratch.smoothed("glow", coarse, size_of(light, texel * sizes.whole_grains))

    def _flame_of(self, visible: Bytes, moment: Moment, seconds: float) -> pygame.Surface:
        sizes = _Sizes.of(moment.view)
        colours = flame_palette(moment.mood.exposure, moment.mood.purple, on_white=moment.look == "plain")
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
