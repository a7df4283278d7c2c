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
        self._loaded: object = None

    def draw(self, picture: SkyPicture, share: float) -> None:
        view, pose, haze = picture.view, picture.view.pose, picture.haze
        glow = picture.glow or haze  # Every sampler needs some texture.
        texel = haze.width / haze.image.shape[1] * math.sqrt(pose.cell_area)
        maps, is_shrunk = (picture.haze_before, haze, glow), texel < 1
        if (maps, is_shrunk) != self._loaded:
            self._load(picture, is_shrunk)
            self._loaded = maps, is_shrunk
        for unit, light in enumerate(maps):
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
            gain=share * picture.gain * picture.soft_gain,
            swell=picture.swell,
            swelling_from=share * SWELLING_FROM / 255,
        )
        array.render(moderngl.TRIANGLES, vertices=3)

    def _load(self, picture: SkyPicture, is_shrunk: bool) -> None:
        hazes, glows = {picture.haze_before, picture.haze}, {picture.glow} if picture.glow else set()
        for stale in self._textures.keys() - hazes - glows:
            self._textures.pop(stale).release()
        for light in (hazes | glows) - self._textures.keys():
            self._textures[light] = self._texture(light, light in hazes, picture.view.board.wrap)
        shrinking = moderngl.LINEAR_MIPMAP_LINEAR if is_shrunk else moderngl.LINEAR
        for light in hazes:
            self._textures[light].filter = shrinking, moderngl.LINEAR

    def _texture(self, light: Map, is_haze: bool, wrap: bool) -> moderngl.Texture:
        rows, columns, _ = light.image.shape
        texture = self._context.texture((columns, rows), 4, np.ascontiguousarray(light.image))
        texture.repeat_x = texture.repeat_y = is_haze and wrap
        if is_haze:
            texture.build_mipmaps()
        return texture
