"""Draws the haze and the glow."""

import math
from itertools import product

import moderngl
import numpy as np

from galaxies.light.nebula.picture import SWELLING_FROM, Map, SkyPicture
from galaxies.paint.gl.programs import Program

_MAGNIFIED = 14  # Pixels a texel.


class SoftLight:
    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._passes = {}
        for switches in product(((), ("MAGNIFIED",)), ((), ("GLOWING",))):
            program = Program(context, "whole", "soft", switches[0] + switches[1])
            program.set(haze_before=0, haze=1, glow=2)
            self._passes[bool(switches[0]), bool(switches[1])] = program, context.vertex_array(program.compiled, [])
        self._textures: dict[Map, moderngl.Texture] = {}

    def draw(self, picture: SkyPicture, share: float) -> None:
        """The picture's gain already allows for its share."""
        view, pose, haze = picture.view, picture.view.pose, picture.haze
        glow = picture.glow or haze  # Every sampler needs some texture.
        maps = picture.haze_before, haze, glow
        for stale in self._textures.keys() - maps:
            self._textures.pop(stale).release()
        for light in maps:
            if light not in self._textures:
                self._textures[light] = self._texture(light, is_haze=light is not picture.glow, wrap=view.board.wrap)
        texel = haze.width / haze.image.shape[1] * math.sqrt(pose.cell_area)
        for unit, light in enumerate(maps):
            shrinking = moderngl.LINEAR_MIPMAP_LINEAR if texel < 1 and light is not picture.glow else moderngl.LINEAR
            self._textures[light].filter = shrinking, moderngl.LINEAR
            self._textures[light].use(unit)
        left, top = view.corner
        program, array = self._passes[texel > _MAGNIFIED, picture.glow is not None]
        program.set(
            size=view.size,
            to_cells=pose.inverse,
            board_box=(left - pose.x, top - pose.y, haze.width, haze.height),
            glow_box=(glow.left - pose.x, glow.top - pose.y, glow.width, glow.height),
            haze_origin=(pose.x / haze.width, pose.y / haze.height),
            haze_tint=picture.haze_tint,
            haze_highlights=picture.haze_highlights,
            haze_blend=picture.haze_blend,
            glow_strength=picture.glow_strength,
            gain=picture.gain * picture.soft_gain,
            swell=picture.swell,
            swelling_from=share * SWELLING_FROM / 255,
        )
        array.render(moderngl.TRIANGLES, vertices=3)

    def _texture(self, light: Map, is_haze: bool, wrap: bool) -> moderngl.Texture:
        rows, columns, _ = light.image.shape
        texture = self._context.texture((columns, rows), 4, np.ascontiguousarray(light.image))
        texture.repeat_x = texture.repeat_y = is_haze and wrap
        if is_haze:
            texture.build_mipmaps()
        return texture
