"""Paints a picture of the sky with OpenGL, by the formula in `light.nebula.picture`."""

import struct
from itertools import product

import moderngl
import numpy as np

from galaxies.geometry.arrays import Floats
from galaxies.geometry.view import pixel_ratio
from galaxies.light.nebula import shapes
from galaxies.light.nebula.picture import SWELLING_FROM, Map, SkyPicture
from galaxies.paint.gl.programs import compile_program, set_blend, set_uniforms

_SKY_BLOCK = struct.Struct("78f8x")  # The uniform block of shaders/sky.glsl, made up to whole groups of four.
_NO_KNOTS, _NO_BEADS = (0,) * 8, (0,) * 14
_MAGNIFIED = 14  # Pixels a texel, from which the haze is interpolated more smoothly.


class GlSkyPainter:
    """Paints a `SkyPicture`: its haze and glow in one pass, and all else as instanced sprites."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context, self._soft_light = context, _SoftLight(context)
        self._block = context.buffer(reserve=_SKY_BLOCK.size, dynamic=True)
        self._beads = _Sprites(context, "bead", ("x", "y", "shade"))
        self._knots = _Sprites(context, "knot", ("x", "y", "purple", "before", "now"))
        set_uniforms(self._knots.program, rim=shapes.KNOT_REACH, cover=shapes.KNOT_COVER)
        self._stars, self._far_stars = _star_sprites(context), _star_sprites(context, "FAR")

    def paint(self, picture: SkyPicture, share: float) -> None:
        """Add a share of the sky to the bound framebuffer, which is of the view's size."""
        self._block.write(_packed(picture, share))
        self._block.bind_to_uniform_block()
        set_blend(self._context, "premultiplied")
        self._soft_light.draw(picture)
        if picture.far_tones.strength and len(picture.far_stars.x):
            self._far_stars.draw(picture.far_stars, picture.far_tones.ends)
        if len(picture.beads.x):
            self._beads.draw(picture.beads, picture.bead_tones.ends)
        if picture.star_tones.strength and len(picture.stars.x):
            self._stars.draw(picture.stars, picture.star_tones.ends)
        if len(picture.knots.x):
            self._knots.draw(picture.knots, picture.knot_colours)


class _SoftLight:
    """Draws the haze and the glow, in one pass over the picture."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context, self._passes = context, {}
        for is_magnified, is_glowing in product((False, True), repeat=2):
            program = compile_program(
                context, "whole", "soft", *["MAGNIFIED"] * is_magnified, *["GLOWING"] * is_glowing
            )
            set_uniforms(program, haze_before=0, haze=1, glow=2)
            self._passes[is_magnified, is_glowing] = context.vertex_array(program, [])
        self._textures: dict[Map, moderngl.Texture] = {}

    def draw(self, picture: SkyPicture) -> None:
        haze = picture.haze
        pixels_a_texel = haze.width / haze.image.shape[1] * picture.view.pose.cell_side
        maps = picture.haze_before, haze, picture.glow or haze  # Every sampler needs something.
        for stale in self._textures.keys() - maps:
            self._textures.pop(stale).release()
        for unit, light in enumerate(maps):
            is_haze = light is not picture.glow
            if light not in self._textures:
                self._textures[light] = self._uploaded(light, is_haze, picture.view.board.wrap)
            shrinking = moderngl.LINEAR_MIPMAP_LINEAR if is_haze and pixels_a_texel < 1 else moderngl.LINEAR
            self._textures[light].filter = shrinking, moderngl.LINEAR
            self._textures[light].use(unit)
        self._passes[pixels_a_texel > _MAGNIFIED, picture.glow is not None].render(moderngl.TRIANGLES, 3)

    def _uploaded(self, light: Map, is_haze: bool, is_torus: bool) -> moderngl.Texture:
        texture = self._context.texture(light.image.shape[1::-1], 4, np.ascontiguousarray(light.image))
        texture.repeat_x = texture.repeat_y = is_haze and is_torus
        if is_haze:
            texture.build_mipmaps()
        return texture


class _Sprites:
    """Draws many beads, stars or knots in one call. `attributes` name the arrays of a source, in the shader too."""

    def __init__(self, context: moderngl.Context, shape: str, attributes: tuple[str, ...], *switches: str) -> None:
        self.program = compile_program(context, "sprite", shape, shape.upper(), *switches)
        self._buffers = {name: context.buffer(reserve=4, dynamic=True) for name in attributes}
        self._quads = context.vertex_array(self.program, [(self._buffers[name], "f/i", name) for name in attributes])
        self._tables = context.texture((256, 2), 3, dtype="f4")
        self._tables.filter = moderngl.NEAREST, moderngl.NEAREST
        self._source: object = None
        self._count = 0

    def draw(self, source: object, tables: Floats) -> None:
        """Draw a sprite for each place in `source`. `tables` is two tables of colours, as [kind, channel]."""
        if source is not self._source:
            arrays = {buffer: getattr(source, name) for name, buffer in self._buffers.items()}
            self._source, self._count = source, max(map(len, arrays.values()))
            for buffer, values in arrays.items():
                buffer.orphan(4 * self._count)
                buffer.write(np.broadcast_to(values, self._count).astype(np.float32, order="C"))
        self._tables.write(np.ascontiguousarray(tables, np.float32), (0, 0, tables.shape[1], 2))
        self._tables.use(0)
        self._quads.render(moderngl.TRIANGLE_STRIP, 4, instances=self._count)


def _star_sprites(context: moderngl.Context, *switches: str) -> _Sprites:
    sprites = _Sprites(context, "star", ("x", "y", "kind", "brightness"), *switches)
    reaches = shapes.WING_REACH, shapes.SPIKE_REACH
    set_uniforms(sprites.program, thresholds=(shapes.WINGED, shapes.SPIKED), widenings=reaches)
    return sprites


def _packed(picture: SkyPicture, share: float) -> bytes:
    """Return the numbers of a picture, in the order of the uniform block."""
    view, haze, stars = picture.view, picture.haze, picture.star_tones
    pose, board, glow, (left, top) = view.pose, view.board, picture.glow or haze, view.corner
    gain = share * picture.gain
    return _SKY_BLOCK.pack(
        *stars.glitter,
        *view.shader_matrices,
        *(left - pose.x, top - pose.y, haze.width, haze.height),
        *(glow.left - pose.x, glow.top - pose.y, glow.width, glow.height),
        *(*picture.haze_tint, picture.haze_blend),
        *(*picture.haze_highlights, picture.glow_strength),
        *(*view.size, pose.x, pose.y),
        *(left, top, board.wrap * board.width, board.wrap * board.height),
        *(gain * picture.soft_gain, picture.swell, share * SWELLING_FROM / 255, pixel_ratio(view.size)),
        *(gain * picture.far_tones.strength, gain * stars.strength, stars.blend, picture.knot_blend),
        *(_knot_uniforms(picture, share) if len(picture.knots.x) else _NO_KNOTS),
        *(_bead_uniforms(picture, gain) if len(picture.beads.x) else _NO_BEADS),
    )


def _knot_uniforms(picture: SkyPicture, share: float) -> tuple[float, ...]:
    """Return the knots' uniforms. Dimmed, knots would still cover what is under them, so `share` weakens them."""
    narrowness, reach, peak = shapes.knot_form(picture.view.pose, picture.knots.spread)
    return *narrowness, *reach, peak * share * picture.knot_strength, picture.gain


def _bead_uniforms(picture: SkyPicture, gain: float) -> tuple[float, ...]:
    tones, (reach, sharpness, *shape) = picture.bead_tones, shapes.bead_form(picture.view.pose)
    return *tones.boosts, gain, tones.blend, *reach, *sharpness, *shape
