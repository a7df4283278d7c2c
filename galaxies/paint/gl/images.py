"""Draws surfaces. Each stays on the card for as long as it is drawn in every frame."""

from collections.abc import Callable

import moderngl
import numpy as np
import pygame

from galaxies.director.view import Point
from galaxies.paint.gl import units
from galaxies.paint.gl.image_pass import ImagePass, Textures
from galaxies.paint.gl.orders import Orders
from galaxies.paint.surfaces import pixels_of

Rect = tuple[int, int, int, int]


class Images:
    def __init__(self, orders: Orders) -> None:
        self._orders = orders
        self._passes = {switch: ImagePass(orders, switch, units.IMAGE) for switch in ("SHARP", "SMOOTH")}
        self._textures = Textures(orders)
        self._used: set[object] = set()
        self._size = (1, 1)

    def begin_frame(self, size: Point) -> None:
        if len(self._used) < len(self._textures):
            self._textures.keep_only(self._used)
        self._used, self._size = set(), size

    def texture(self, key: object, make: Callable[[], pygame.Surface]) -> moderngl.Texture:
        """`make` is called only if `key` is not on the card."""
        if key not in self._textures:
            surface = make()
            order = "BGR" if surface.get_shifts()[0] else "RGB"
            swizzle = order + ("A" if surface.get_masks()[3] else "1")
            self._textures.upload(key, surface.size, np.ascontiguousarray(pixels_of(surface)).data, swizzle)
        self._used.add(key)
        return self._textures[key]

    def draw(
        self,
        texture: moderngl.Texture,
        rect: Rect,
        blend: str,
        kind: str = "SHARP",
        *,
        side: int = 1,
        gap: int = 0,
        opacity: float = 1.0,
    ) -> None:
        """The shader explains the options."""
        self._orders.bind(texture, units.IMAGE)
        self._passes[kind].program.set(size=self._size, rect=rect, side=side, gap=gap, opacity=opacity)
        self._passes[kind].draw(blend)
