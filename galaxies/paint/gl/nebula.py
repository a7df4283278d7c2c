"""Paints a layer of the sky with OpenGL, by the formula in `light.nebula.picture`."""

import struct
from itertools import chain

import moderngl
import numpy as np

from galaxies.geometry.arrays import Floats
from galaxies.geometry.sizes import pixel_ratio
from galaxies.geometry.view import Pose
from galaxies.light.frame import SkyLayer
from galaxies.light.nebula.picture import SWELLING_FROM, Glow, SkyPicture
from galaxies.light.nebula.points import far_strength
from galaxies.paint.gl.programs import compile_program, set_blend
from galaxies.paint.gl.soft_light import SoftLightPainter

_SKY_BLOCK = struct.Struct("95f4x")  # The uniform block of shaders/sky.glsl, made up to whole groups of four.
_SHADER_NAMES = {"size": "bead_size"}  # The uniform block has a `size` of its own.


class GlSkyPainter:
    """Paints a `SkyLayer`: its soft light in passes over the picture, and all else as instanced sprites."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context, self._soft_light = context, SoftLightPainter(context)
        self._block = context.buffer(reserve=_SKY_BLOCK.size, dynamic=True)
        self._beads = _Sprites(context, "bead", ("x", "y", "shade", "size"))
        self._embers = _Sprites(context, "bead", ("x", "y", "shade", "size", "fall"), "EMBER")
        self._knots = _Sprites(context, "knot", ("x", "y", "purple", "before", "now"))
        self._stars = _Sprites(context, "star", ("x", "y", "kind", "brightness"))
        self._far_stars = _Sprites(context, "star", ("x", "y", "kind", "brightness", "height"), "FAR")

    def paint(self, layer: SkyLayer, target: moderngl.Framebuffer, coarseness: float) -> None:
        """Add a layer, whatever its share, to `target`, with soft light at every `coarseness` pixels."""
        picture = layer.picture
        self._block.write(_packed(picture))
        self._block.bind_to_uniform_block()
        self._soft_light.paint(layer, target, coarseness)
        set_blend(self._context, "premultiplied")
        self._far_stars.draw(picture.far_stars, picture.far_tones.ends)
        self._embers.draw(picture.embers, picture.ember_tones.ends)
        self._beads.draw(picture.beads, picture.bead_tones.ends)
        self._stars.draw(picture.stars, picture.star_tones.ends)
        self._knots.draw(picture.knots, picture.knot_colours)


class _Sprites:
    """Draws many beads, stars or knots in one call. `attributes` name the arrays of a source, in the shader too."""

    def __init__(self, context: moderngl.Context, shape: str, attributes: tuple[str, ...], *switches: str) -> None:
        program = compile_program(context, "sprite", shape, shape.upper(), *switches)
        self._buffers = {name: context.buffer(reserve=4, dynamic=True) for name in attributes}
        layout = [(buffer, "f/i", _SHADER_NAMES.get(name, name)) for name, buffer in self._buffers.items()]
        self._quads = context.vertex_array(program, layout)
        self._tables = context.texture((256, 2), 3, dtype="f4")
        self._tables.filter = moderngl.NEAREST, moderngl.NEAREST
        self._source: object = None
        self._ends: Floats | None = None
        self._count = 0

    def draw(self, source: object, tables: Floats) -> None:
        """Draw a sprite for each place in `source`. `tables` is two tables of colours, as [kind, channel]."""
        if source is not self._source:
            self._source = source
            for name, buffer in self._buffers.items():
                if count := len(values := getattr(source, name)):
                    buffer.orphan(4 * count)
                    buffer.write(np.ascontiguousarray(values, np.float32))
                self._count = count
        if not self._count:
            return
        if tables is not self._ends:
            self._ends = tables
            self._tables.write(np.ascontiguousarray(tables, np.float32), (0, 0, tables.shape[1], 2))
        self._tables.use(0)
        self._quads.render(moderngl.TRIANGLE_STRIP, 4, instances=self._count)


def _packed(picture: SkyPicture) -> bytes:
    """Return the numbers of a picture, in the order of the uniform block."""
    view, ramps, beads = picture.view, picture.handover, picture.bead_tones
    pose, board, (left, top), (right, down, ahead) = view.pose, view.board, view.corner, view.pose.axes
    return _SKY_BLOCK.pack(
        *picture.star_tones.glitter,
        *chain(ramps.haze, ramps.mist, ramps.gas, ramps.knots, ramps.stars, ramps.beads, ramps.embers, ramps.glow),
        *(*right, view.focal_length, *down, view.focal_length / view.scale, *ahead, pixel_ratio(view.size)),
        *(left - pose.x, top - pose.y, board.width, board.height),
        *(*_box(picture.glow_before, pose), *_box(picture.glow, pose)),
        *(*view.size, pose.x, pose.y),
        *(left, top, board.wrap * board.width, board.wrap * board.height),
        *(picture.gain, picture.gain * picture.soft_gain, picture.swell, SWELLING_FROM / 255),
        *(picture.haze_blend, picture.star_tones.blend, picture.knot_blend, beads.blend),
        *(*beads.boosts, picture.beads_tile, far_strength(view)),
        *(picture.knots.spread, picture.glow_blend, picture.ember_tones.blend),
    )


def _box(glow: Glow | None, pose: Pose) -> tuple[float, float, float, float]:
    return (glow.left - pose.x, glow.top - pose.y, glow.width, glow.height) if glow else (0, 0, 1, 1)
