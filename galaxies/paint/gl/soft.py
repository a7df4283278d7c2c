"""Draws the haze and the glow."""

import math
from itertools import product

import moderngl
import numpy as np

from galaxies.light.nebula.picture import Map, SkyPicture
from galaxies.paint.gl import units
from galaxies.paint.gl.orders import Orders
from galaxies.paint.gl.programs import Program

_MAGNIFIED = 14  # Pixels a texel.


class SoftLight:
    def __init__(self, orders: Orders) -> None:
        self._orders, context = orders, orders.context
        self._passes = {}
        for switches in product(((), ("MAGNIFIED",)), ((), ("GLOWING",))):
            program = Program(orders, "whole", "soft", switches[0] + switches[1])
            program.set(haze_before=units.HAZE_BEFORE, haze=units.HAZE, glow=units.GLOW)
            self._passes[bool(switches[0]), bool(switches[1])] = context.vertex_array(program.compiled, [])
        self._textures: dict[Map, moderngl.Texture] = {}
        self._loaded: object = None

    def draw(self, picture: SkyPicture) -> None:
        haze = picture.haze
        texel = haze.width / haze.image.shape[1] * math.sqrt(picture.view.pose.cell_area)
        maps, is_shrunk = (picture.haze_before, haze, picture.glow or haze), texel < 1  # Every sampler needs something.
        if (maps, is_shrunk) != self._loaded:
            self._load(picture, is_shrunk)
            self._loaded = maps, is_shrunk
        for unit, light in zip((units.HAZE_BEFORE, units.HAZE, units.GLOW), maps, strict=True):
            self._orders.bind(self._textures[light], unit)
        self._orders.draw(self._passes[texel > _MAGNIFIED, picture.glow is not None].render, moderngl.TRIANGLES, 3)

    def _load(self, picture: SkyPicture, is_shrunk: bool) -> None:
        hazes, glows = {picture.haze_before, picture.haze}, {picture.glow} if picture.glow else set()
        spare = [self._textures.pop(stale) for stale in self._textures.keys() - hazes - glows]
        for light in (hazes | glows) - self._textures.keys():
            texture = self._textures[light] = self._texture_of(light, spare)
            for axis in ("repeat_x", "repeat_y"):
                self._orders.add(setattr, texture, axis, light in hazes and picture.view.board.wrap)
            if light in hazes:
                self._orders.add(texture.build_mipmaps)
        for texture in spare:
            self._orders.add(texture.release)
        for light, texture in self._textures.items():
            shrinking = moderngl.LINEAR_MIPMAP_LINEAR if is_shrunk and light in hazes else moderngl.LINEAR
            self._orders.add(setattr, texture, "filter", (shrinking, moderngl.LINEAR))

    def _texture_of(self, light: Map, spare: list[moderngl.Texture]) -> moderngl.Texture:
        """It takes one of the spare ones, if any is of the right size."""
        (rows, columns, _), pixels = light.image.shape, np.ascontiguousarray(light.image)
        for texture in spare:
            if texture.size == (columns, rows):
                spare.remove(texture)
                self._orders.add(texture.write, pixels)
                return texture
        return self._orders.context.texture((columns, rows), 4, pixels)
