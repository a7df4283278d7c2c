"""Paints the cells and their light: in numpy at cell size, leaving screen size to pygame."""

import numpy as np
import pygame

from galaxies.life.arrays import Array, Bytes
from galaxies.paint import glow
from galaxies.paint.flame import flame_palette, flames
from galaxies.paint.latest import Latest
from galaxies.paint.looks import palette
from galaxies.paint.moment import BIG_CELL, Moment, Quality
from galaxies.paint.shades import cells_per_shade, shades
from galaxies.paint.surfaces import Scratch, coloured
from galaxies.show.camera import Point, default_cell
from galaxies.show.show import Show

# Soft light is drawn in grains, a grain being the default cell size for the picture.
_GLOW_GRAINS = {Quality.FULL: 4, Quality.COARSE_GLOW: 8}
_FLAME_GRAINS = 2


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

    def paint(self, target: pygame.Surface, moment: Moment) -> None:
        view, scratch, is_nebula = moment.view, self._scratch, moment.look == "nebula"
        visible = self._shades.get((moment.life, view, is_nebula), lambda: shades(self._show.universe, view, is_nebula))
        size = (visible.shape[1], visible.shape[0])
        cells = coloured(
            visible, palette(moment.look, moment.mood), target if target.size == size else scratch.get("cells", size)
        )
        pixels = view.scale * cells_per_shade(view)
        grains = pixels / default_cell(view.size)
        soft_scale = max(1, round(grains))
        lights = []
        if is_nebula and moment.quality is not Quality.NO_GLOW:
            key = (moment.life, view, moment.mood, moment.quality)
            lights.append(self._glow.get(key, lambda: self._glow_of(visible, grains, soft_scale, moment)))
        if moment.flame_seconds is not None:
            lights.append(self._flame_of(visible, grains, soft_scale, moment, moment.flame_seconds))
        mode = pygame.BLEND_RGB_SUB if moment.look == "plain" else pygame.BLEND_RGB_ADD

        if soft_scale == 1:  # Small cells take their light before the one costly scaling.
            for light in lights:
                cells.blit(light, special_flags=mode)
            lights = []
        if cells is target:
            return
        is_whole = pixels == int(pixels)
        if pixels < 1 or (is_nebula and pixels < 3 and not is_whole):
            pygame.transform.smoothscale(cells, target.size, target)
        else:
            scratch.enlarge("cells", cells, target)
        if is_whole and soft_scale > 1 and moment.look != "plain" and pixels >= (3 if is_nebula else BIG_CELL):
            key_and_shape = (target.size, int(pixels), is_nebula)
            stencil = self._stencil.get(key_and_shape, lambda: self._stencil_of(*key_and_shape))
            target.blit(stencil, special_flags=pygame.BLEND_RGB_MULT)
        for light in lights:
            enlarged = scratch.get("spare", target.size)
            scratch.enlarge(
                "light", light.subsurface(0, 0, cells.width * soft_scale, cells.height * soft_scale), enlarged
            )
            target.blit(enlarged, special_flags=mode)

    def _glow_of(self, visible: Bytes, grains: float, soft_scale: int, moment: Moment) -> pygame.Surface:
        texel = min(12, max(1, round(_GLOW_GRAINS[moment.quality] / grains)))
        light = glow.sources(visible, texel)
        if moment.mood.ease < 1:
            earlier = glow.sources(glow.one_generation_earlier(visible), texel)
            light = earlier + (light - earlier) * np.float32(moment.mood.ease)
        # Seen close up, a single cell fills a whole square of glow, and would drown in its own light.
        light *= np.float32(min(1, texel / _GLOW_GRAINS[Quality.FULL]) ** 0.6)
        _, rows, columns = light.shape
        coarse = self._scratch.from_channels("coarse glow", glow.glow(light, self._show, moment.view, moment.mood))
        return self._scratch.smoothed("glow", coarse, (columns * texel * soft_scale, rows * texel * soft_scale))

    def _flame_of(
        self, visible: Bytes, grains: float, soft_scale: int, moment: Moment, seconds: float
    ) -> pygame.Surface:
        colours = flame_palette(moment.mood.exposure, moment.mood.purple)
        if moment.look == "plain":  # On white, fire is what is left when its opposite is taken away.
            colours = colours.max(axis=1, keepdims=True) - colours
        heat = flames(visible, grains / _FLAME_GRAINS, seconds)
        coarse = coloured(heat, colours.tolist(), self._scratch.get("coarse flame", (heat.shape[1], heat.shape[0])))
        return self._scratch.smoothed("flame", coarse, (visible.shape[1] * soft_scale, visible.shape[0] * soft_scale))

    def _stencil_of(self, size: Point, cell: int, is_round: bool) -> pygame.Surface:
        """Turns squares that touch into beads of light, or into tiles with a gap between them."""
        one = bead(cell) if is_round else np.pad(np.ones((cell - 1 - cell // 24,) * 2), (0, 1 + cell // 24))
        stencil = self._scratch.get("stencil", size)
        row = self._scratch.from_channels("stencil row", np.tile(255 * one, (3, 1, size[0] // cell)))
        stencil.blits([(row, (0, top)) for top in range(0, size[1], cell)])
        return stencil
