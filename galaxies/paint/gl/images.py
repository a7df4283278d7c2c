"""Draws background pictures and pygame surfaces. Each stays on the card for as long as every frame draws it."""

from collections.abc import Callable

import moderngl
import numpy as np
import pygame

from galaxies.geometry.view import Point
from galaxies.light.backdrops import Backdrops
from galaxies.paint.gl.programs import Blend, compile_program, set_blend, set_uniforms
from galaxies.paint.surfaces import pixels_of

Rect = tuple[int, int, int, int]

_USUAL_UNIFORMS: dict[str, float | Point] = {"side": 1, "gap": 0, "opacity": 1, "skipped": (0, 0), "levels": (255, 255)}


class ImagePainter:
    """Draws textures as rectangles, and keeps those that are in use on the card."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._quads = {
            kind: context.vertex_array(compile_program(context, "image", "image", kind), [])
            for kind in ("SHARP", "SMOOTH", "MIXED")
        }
        self._textures: dict[object, moderngl.Texture] = {}
        self._used: set[object] = set()
        self._size = (1, 1)

    def begin_frame(self, size: Point) -> None:
        """Release the textures that the last frame did not use."""
        for unused in self._textures.keys() - self._used:
            self._textures.pop(unused).release()
        self._used, self._size = set(), size

    def texture(self, key: object, make: Callable[[], pygame.Surface]) -> moderngl.Texture:
        """Return the texture for `key`, and call `make` for its pixels only if it is not yet on the card."""
        if key not in self._textures:
            surface = make()
            order = "BGR" if surface.get_shifts()[0] else "RGB"
            swizzle = order + ("A" if surface.get_masks()[3] else "1")
            self._upload(key, surface.size, np.ascontiguousarray(pixels_of(surface)).data, swizzle)
        self._used.add(key)
        return self._textures[key]

    def draw(
        self, texture: moderngl.Texture, rect: Rect, blend: Blend, kind: str = "SHARP", **uniforms: float | Point
    ) -> None:
        """Draw a texture in `rect`. shaders/image.frag explains the kinds and the uniforms."""
        quad = self._quads[kind]
        texture.use(0)
        set_uniforms(quad.program, image=0, other=1, size=self._size, rect=rect, **(_USUAL_UNIFORMS | uniforms))
        set_blend(self._context, blend)
        quad.render(moderngl.TRIANGLE_STRIP, 4)

    def draw_backdrops(self, backdrops: Backdrops, blend: Blend) -> None:
        """Draw the background picture, or the mix of two while one dissolves into the other."""
        if not backdrops.pictures:
            return
        for picture, _ in backdrops.pictures:
            if picture not in self._textures:
                self._upload(picture, picture.size, picture.pixels, "BGR1")
            self._used.add(picture)
        (first, first_share), (last, last_share) = backdrops.pictures[0], backdrops.pictures[-1]
        self._textures[last].use(1)
        kind = "MIXED" if len(backdrops.pictures) > 1 else "SHARP"
        levels = round(255 * first_share), round(255 * last_share)
        self.draw(self._textures[first], (0, 0, *self._size), blend, kind, skipped=backdrops.drift, levels=levels)

    def _upload(self, key: object, size: Point, pixels: bytes | memoryview, swizzle: str) -> None:
        texture = self._textures[key] = self._context.texture(size, 4, pixels)
        texture.swizzle, texture.repeat_x, texture.repeat_y = swizzle, False, False
