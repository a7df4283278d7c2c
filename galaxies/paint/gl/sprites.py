"""Draws many beads, stars or knots in one call."""

from typing import Any

import moderngl
import numpy as np

from galaxies.life.arrays import Array, Floats
from galaxies.paint.gl.programs import Program

_INSTANCE = np.dtype([("x", "f4"), ("y", "f4"), ("before", "f4"), ("now", "f4"), ("kind", "u4")])


class Sprites:
    def __init__(self, context: moderngl.Context, shape: str) -> None:
        self._program = Program(context, "sprite", shape)
        self._buffer = context.buffer(reserve=_INSTANCE.itemsize, dynamic=True)
        layout = (self._buffer, "f f f f u/i", "x", "y", "before", "now", "kind")
        self._array = context.vertex_array(self._program.compiled, [layout])
        self._colours = context.texture((256, 2), 3, dtype="f4")
        self._colours.filter = moderngl.NEAREST, moderngl.NEAREST
        self._source: object = None
        self._count, self._table = 0, b""

    def load(
        self, source: object, x: Floats, y: Floats, kind: Array, before: Floats | float, now: Floats | float
    ) -> None:
        """Nothing is sent to the card if the source is the same as last time."""
        if source is self._source:
            return
        self._source, self._count = source, len(x)
        if self._count:
            instances = np.empty(self._count, _INSTANCE)
            for name, values in {"x": x, "y": y, "before": before, "now": now, "kind": kind}.items():
                instances[name] = values
            self._buffer.orphan(instances.nbytes)
            self._buffer.write(instances)

    def draw(self, colours: Floats, hearts: Floats, **uniforms: Any) -> None:
        """Both tables are [kind, channel], from 0 to 255."""
        if not self._count:
            return
        if (table := (np.array((colours, hearts), np.float32) / 255).tobytes()) != self._table:
            self._colours.write(table, viewport=(0, 0, len(colours), 2))
            self._table = table
        self._colours.use(0)
        self._program.set(**uniforms)
        self._array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=self._count)
