"""Draws surfaces and backdrops. Each stays on the card for as long as it is drawn in every frame."""

from collections.abc import Callable

import moderngl
import numpy as np
import pygame

from galaxies.director.view import Point
from galaxies.light.backdrops import Backdrop, Backdrops
from galaxies.paint.gl.programs import Program
from galaxies.paint.surfaces import pixels_of

Rect = tuple[int, int, int, int]

_BLENDS = {
    "replace": (moderngl.FUNC_ADD, moderngl.ONE, moderngl.ZERO),
    "over": (moderngl.FUNC_ADD, moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA),
    "add": (moderngl.FUNC_ADD, moderngl.ONE, moderngl.ONE),
    "subtract": (moderngl.FUNC_REVERSE_SUBTRACT, moderngl.ONE, moderngl.ONE),
    "brighter": (moderngl.MAX, moderngl.ONE, moderngl.ONE),
}


class Images:
    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._passes = {}
        for switch in ("SHARP", "SMOOTH", "MIXED"):
            program = Program(context, "image", "image", (switch,))
            program.set(image=0, other=1)
            self._passes[switch] = program, context.vertex_array(program.compiled, [])
        self._textures: dict[object, moderngl.Texture] = {}
        self._used: set[object] = set()
        self._size = (1, 1)

    def begin_frame(self, size: Point) -> None:
        for unused in self._textures.keys() - self._used:
            self._textures.pop(unused).release()
        self._used, self._size = set(), size

    def texture(self, key: object, make: Callable[[], pygame.Surface]) -> moderngl.Texture:
        """`make` is called only if `key` is not on the card."""
        if key not in self._textures:
            surface = make()
            order = "BGR" if surface.get_shifts()[0] else "RGB"
            swizzle = order + ("A" if surface.get_masks()[3] else "1")
            self._upload(key, surface.size, np.ascontiguousarray(pixels_of(surface)).data, swizzle)
        self._used.add(key)
        return self._textures[key]

    def draw(
        self,
        texture: moderngl.Texture,
        rect: Rect,
        blend: str,
        kind: str = "SHARP",
        *,
        skipped: Point = (0, 0),
        side: int = 1,
        gap: int = 0,
        levels: tuple[int, int] = (255, 255),
        opacity: float = 1.0,
    ) -> None:
        """The shader explains the options."""
        equation, source, destination = _BLENDS[blend]
        self._context.blend_equation, self._context.blend_func = (equation, equation), (source, destination)
        texture.use(0)
        program, array = self._passes[kind]
        program.set(size=self._size, rect=rect, skipped=skipped, side=side, gap=gap, levels=levels, opacity=opacity)
        array.render(moderngl.TRIANGLE_STRIP, vertices=4)

    def draw_backdrops(self, backdrops: Backdrops, blend: str) -> None:
        if not backdrops.pictures:
            return
        textures = [self._backdrop(backdrop) for backdrop, _ in backdrops.pictures]
        levels = [round(255 * share) for _, share in backdrops.pictures]
        textures[-1].use(1)
        kind = "MIXED" if len(textures) > 1 else "SHARP"
        self.draw(
            textures[0], (0, 0, *self._size), blend, kind, skipped=backdrops.drift, levels=(levels[0], levels[-1])
        )

    def _backdrop(self, backdrop: Backdrop) -> moderngl.Texture:
        if backdrop not in self._textures:
            self._upload(backdrop, backdrop.size, backdrop.pixels, "BGR1")
        self._used.add(backdrop)
        return self._textures[backdrop]

    def _upload(self, key: object, size: Point, pixels: bytes | memoryview, swizzle: str) -> None:
        texture = self._textures[key] = self._context.texture(size, 4, pixels)
        texture.swizzle, texture.repeat_x, texture.repeat_y = swizzle, False, False
