"""Paints a frame with OpenGL. It keeps nothing but caches, so earlier frames leave no trace."""

from collections.abc import Sequence
from functools import partial

import moderngl
import numpy as np
import pygame

from galaxies.geometry.view import Point
from galaxies.light.backdrops import Backdrops
from galaxies.light.flat import FlatCells
from galaxies.light.frame import Frame, SkyLayer
from galaxies.paint.decals import Decal, coarse_flame, light_decals
from galaxies.paint.gl.images import ImagePainter
from galaxies.paint.gl.nebula import GlSkyPainter
from galaxies.paint.gl.offscreen import Offscreen
from galaxies.paint.software.flat import FlatPainter
from galaxies.paint.surfaces import Scratch, blank_surface, pixels_of

_ROOM_FOR_DRIFT = 1.03


class GlPainter:
    """Paints frames in one OpenGL context."""

    Error = moderngl.Error  # Which its methods raise.

    def __init__(self, context: moderngl.Context) -> None:
        self.context, self._like = context, blank_surface((1, 1))
        self.coarseness = 1.0  # Pixels, at 1080p, from one sample of soft light to the next.
        self._skies = GlSkyPainter(context), GlSkyPainter(context)  # For the two views of a dissolve.
        self._images = ImagePainter(context)
        self._flat, self._scratch = FlatPainter(self._like), Scratch(self._like)
        self._offscreen, self._fading_in = Offscreen(context), Offscreen(context)
        self._largest = min(context.info["GL_MAX_TEXTURE_SIZE"], *context.info["GL_MAX_VIEWPORT_DIMS"])

    def paint(self, target: moderngl.Framebuffer, frame: Frame, decals: Sequence[Decal] = ()) -> None:
        self._check_size(frame.size)
        images, whole = self._images, (0, 0, *frame.size)
        target.viewport = target.scissor = whole
        target.use()
        self.context.enable_only(moderngl.BLEND)
        images.begin_frame(frame.size)
        if isinstance(frame.life, FlatCells):
            red, green, blue = (part / 255 for part in frame.life.paper)
            target.clear(red, green, blue, 1)
            self._draw_flat(frame.life)
            images.draw_backdrops(frame.backdrops, "brighter")
        else:
            first, *others = frame.life
            self._draw_sky(first, frame.backdrops, target)
            for layer in others:
                self._draw_sky(layer, frame.backdrops, self._fading_in.use(frame.size))
                self._fading_in.draw_on(target, light=layer.share, cover=layer.share)
        if flame := frame.flame:
            texture = images.texture(flame, lambda: coarse_flame(flame, self._like).surface)
            images.draw(texture, whole, "subtract" if flame.on_white else "add", "SMOOTH")
        self._draw_decals(light_decals(frame, self._like))
        if frame.brightness < 1:
            black = images.texture("black", lambda: self._like)
            images.draw(black, whole, "over", side=max(frame.size), opacity=1 - frame.brightness)
        self._draw_decals(decals)

    def picture(self, frame: Frame, decals: Sequence[Decal] = ()) -> pygame.Surface:
        """Paint a frame off screen, and return it on a surface that the next call reuses."""
        self._check_size(frame.size)
        target = self._offscreen.use(frame.size)
        self.paint(target, frame, decals)
        upside_down = np.frombuffer(target.read(components=4), np.uint32).reshape(frame.size[::-1])
        surface = self._scratch.get("picture", frame.size)
        # From red first to blue first, in whole pixels, as a blit between the two orders is very slow.
        np.right_shift(upside_down[::-1].byteswap(), 8, out=pixels_of(surface))
        return surface

    def _check_size(self, size: Point) -> None:
        if max(size) * _ROOM_FOR_DRIFT > self._largest:
            raise moderngl.Error(f"the card cannot draw a picture of {size[0]}x{size[1]}")

    def _draw_sky(self, layer: SkyLayer, backdrops: Backdrops, target: moderngl.Framebuffer) -> None:
        if not backdrops.pictures:
            target.clear(0, 0, 0, 1)
        self._images.draw_backdrops(backdrops, "replace")
        self._skies[layer.slot].paint(layer, target, self.coarseness)

    def _draw_flat(self, cells: FlatCells) -> None:
        """Draw flat cells. Only what is in view goes to the card, so a board may be larger than any texture."""
        scale = cells.layout.scale
        if scale == int(scale):
            texture = self._images.texture(cells, partial(self._flat.pixel_a_cell, cells))
            self._images.draw(texture, cells.layout.rect, "replace", side=int(scale), gap=cells.gap)
        else:  # Which pixels get an uneven cell's odd row is pygame's choice.
            texture = self._images.texture(cells, partial(self._flat.enlarged, cells))
            self._images.draw(texture, cells.layout.rect, "replace")

    def _draw_decals(self, decals: Sequence[Decal]) -> None:
        for decal in decals:
            texture = self._images.texture(decal.surface, decal.surface.copy)
            self._images.draw(texture, (*decal.position, *decal.surface.size), decal.blend, opacity=decal.opacity)
