"""Draws many beads, stars or knots in one call."""

import moderngl
import numpy as np

from galaxies.life.arrays import Floats
from galaxies.paint.gl.orders import Orders
from galaxies.paint.gl.programs import Program

_SPARE, _MOST_SPARE = 1.3, 2  # Times the room that is needed, so that the card's buffers seldom change size.


class Sprites:
    """`attributes` name the arrays that it takes from a source, in the shader too."""

    def __init__(
        self, orders: Orders, shape: str, unit: int, attributes: tuple[str, ...], switches: tuple[str, ...] = ()
    ) -> None:
        self._orders, self._unit, context = orders, unit, orders.context
        self.program = Program(orders, "sprite", shape, (shape.upper(), *switches))
        self.program.set(tables=unit)
        self._buffers = {name: context.buffer(reserve=4, dynamic=True) for name in attributes}
        layouts = [(buffer, "f/i", name) for name, buffer in self._buffers.items()]
        self._array = context.vertex_array(self.program.compiled, layouts)
        self._texture = context.texture((256, 2), 3, dtype="f4")
        self._texture.filter = moderngl.NEAREST, moderngl.NEAREST
        self._source: object = None
        self._tables: Floats | None = None
        self._count = self._room = 0

    def draw(self, source: object, tables: Floats) -> None:
        """`tables` is two of [kind, channel]. Nothing goes to the card that is the same object as last time."""
        if source is not self._source:
            self._load(source)
        if tables is not self._tables:
            self._orders.add(self._texture.write, np.ascontiguousarray(tables, np.float32), (0, 0, tables.shape[1], 2))
            self._tables = tables
        self._orders.bind(self._texture, self._unit)
        self._orders.draw(self._array.render, moderngl.TRIANGLE_STRIP, 4, 0, self._count)

    def _load(self, source: object) -> None:
        arrays = {buffer: getattr(source, name) for name, buffer in self._buffers.items()}
        self._source, self._count = source, max(map(len, arrays.values()))
        if not self._room // _MOST_SPARE < self._count <= self._room:
            self._room = round(_SPARE * self._count)
            for buffer in arrays:
                self._orders.add(buffer.orphan, 4 * self._room)
        for buffer, values in arrays.items():
            whole = np.zeros(self._room, np.float32)  # Writing only a part of a buffer crashes Mesa's timing driver.
            whole[: self._count] = values
            self._orders.add(buffer.write, whole)
