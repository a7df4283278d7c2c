"""The shader that places an image, and the images that are on the card for it."""

from collections.abc import Iterable

import moderngl

from galaxies.director.view import Point
from galaxies.paint.gl import units
from galaxies.paint.gl.orders import Orders
from galaxies.paint.gl.programs import Program

_SUM, _DIFFERENCE, _MOST = ((each, each) for each in (moderngl.FUNC_ADD, moderngl.FUNC_REVERSE_SUBTRACT, moderngl.MAX))
_BLENDS = {
    "replace": (_SUM, (moderngl.ONE, moderngl.ZERO)),
    "over": (_SUM, (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA)),
    "add": (_SUM, (moderngl.ONE, moderngl.ONE)),
    "subtract": (_DIFFERENCE, (moderngl.ONE, moderngl.ONE)),
    "brighter": (_MOST, (moderngl.ONE, moderngl.ONE)),
}


class ImagePass:
    """Draws the image that is bound to `unit`."""

    def __init__(self, orders: Orders, switch: str, unit: int) -> None:
        self._orders, self.program = orders, Program(orders, "image", "image", (switch,))
        self.program.set(image=unit, other=units.OTHER_BACKDROP, side=1, levels=(255, 255), opacity=1.0)
        self._array = orders.context.vertex_array(self.program.compiled, [])

    def draw(self, blend: str) -> None:
        self._orders.blend(_BLENDS[blend])
        self._orders.draw(self._array.render, moderngl.TRIANGLE_STRIP, 4)


class Textures(dict[object, moderngl.Texture]):
    def __init__(self, orders: Orders) -> None:
        self._orders = orders

    def upload(self, key: object, size: Point, pixels: bytes | memoryview, swizzle: str) -> None:
        texture = self[key] = self._orders.context.texture(size, 4, pixels)
        texture.swizzle, texture.repeat_x, texture.repeat_y = swizzle, False, False

    def keep_only(self, keys: Iterable[object]) -> None:
        for unused in self.keys() - keys:
            self._orders.add(self.pop(unused).release)
