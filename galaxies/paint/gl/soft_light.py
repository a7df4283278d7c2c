"""Paints the soft light of the sky with OpenGL: the air on a small image, the gas, and then the disc and the glow."""

import math
from collections.abc import Sequence

import moderngl
import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.geometry.sizes import pixel_ratio
from galaxies.geometry.view import Point
from galaxies.light.frame import SkyLayer
from galaxies.light.nebula.bulges import MOST_BULGES, SHELLS, in_view, mixed_bulges
from galaxies.light.nebula.picture import SkyPicture
from galaxies.light.nebula.soft_light import MIST_LAYERS
from galaxies.paint.gl.offscreen import Offscreen
from galaxies.paint.gl.programs import compile_program, set_blend, set_uniforms

_AIR_STEP = 5  # Pixels of soft light to one of the air, each way.


class SoftLightPainter:
    """Adds the soft light of a `SkyLayer` to a framebuffer. The uniform block must be bound."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._air = self._pass("air", ("mist_before", "mist", "background", "other_background"))
        set_uniforms(self._air.program, mist_layers=list(MIST_LAYERS), shell_radii=SHELLS[:, 0].tolist())
        self._gas = self._pass("gas", ("image", "lamp_before", "lamp"))
        self._gas_image = Offscreen(context, ("f2", "f2"))
        uploaded = "haze_before", "haze", "glow_before", "glow"
        maps = (*uploaded, "light_and_hidden", "background_and_path", "plain_gas", "stained_gas")
        self._soft = self._pass("soft", maps), self._pass("soft", maps, "GLOWING")
        self._air_image, self._soft_image = Offscreen(context, ("f2", "f2")), Offscreen(context)
        self._textures: dict[int, tuple[Array, moderngl.Texture]] = {}  # By the identity of their arrays.

    def paint(self, layer: SkyLayer, target: moderngl.Framebuffer, coarseness: float) -> None:
        picture, (before, now) = layer.picture, (layer.picture.haze_before, layer.picture.haze)
        clouds = [one.clouds for one, _ in layer.background.pictures]
        shares = [share for _, share in layer.background.pictures]
        # Every sampler needs something.
        air_maps = [before.mist, now.mist, *clouds, now.mist, now.mist][:4]
        glows = [glow.image if glow else now.disc for glow in (picture.glow_before, picture.glow)]
        soft_maps = [before.disc, now.disc, *glows]
        gas_maps = [before.gas.lamp, now.gas.lamp, *(sheet.image for sheet in before.gas.sheets + now.gas.sheets)]
        for stale in self._textures.keys() - map(id, air_maps + soft_maps + gas_maps):
            self._textures.pop(stale)[1].release()
        step = coarseness * pixel_ratio(picture.view.size)

        self._air_image.use(_coarser(picture.view.size, _AIR_STEP * step))
        self._bind(air_maps, picture)
        self._set_bulges(picture)
        set_uniforms(self._air.program, background_shares=(*shares, 0, 0)[:2])
        set_blend(self._context, "replace")
        self._air.render(moderngl.TRIANGLES, 3)

        self._paint_gas(picture, step)
        self._bind(soft_maps, picture, *self._air_image.textures, *self._gas_image.textures)
        if step > 1:
            self._soft_image.use(_coarser(picture.view.size, step))
            set_blend(self._context, "replace")
        else:
            target.use()
            set_blend(self._context, "premultiplied")
        self._soft[picture.glow is not None].render(moderngl.TRIANGLES, 3)
        if step > 1:
            self._soft_image.draw_on(target, light=1, cover=0)

    def _paint_gas(self, picture: SkyPicture, step: float) -> None:
        before, now = picture.haze_before.gas, picture.haze.gas
        gas = before.towards(now, picture.haze_blend) if now.sheets or before.sheets else now
        sheets = gas.back_to_front(picture.view) if picture.handover.gas.far else []
        set_uniforms(self._soft[picture.glow is not None].program, purple=_mat3(gas.purple))
        self._gas_image.use(_coarser(picture.view.size, step) if sheets else (1, 1)).clear()
        set_blend(self._context, "premultiplied")
        for sheet in sheets:
            self._bind([sheet.image, before.lamp, now.lamp], picture)
            set_uniforms(self._gas.program, colours=_mat3(gas.colours_of(sheet)), to_image=_mat3(sheet.to_image))
            set_uniforms(self._gas.program, height=sheet.height, strength=sheet.strength)
            self._gas.render(moderngl.TRIANGLES, 3)

    def _pass(self, shader: str, samplers: Sequence[str], *switches: str) -> moderngl.VertexArray:
        program = compile_program(self._context, "whole", shader, *switches)
        set_uniforms(program, **{name: unit for unit, name in enumerate(samplers)})
        return self._context.vertex_array(program, [])

    def _bind(self, maps: Sequence[Array], picture: SkyPicture, *more: moderngl.Texture) -> None:
        for one in maps:
            if id(one) not in self._textures:
                self._textures[id(one)] = one, self._uploaded(one, picture)
        for unit, texture in enumerate((*(self._textures[id(one)][1] for one in maps), *more)):
            texture.use(unit)

    def _uploaded(self, image: Array, picture: SkyPicture) -> moderngl.Texture:
        rows, columns, channels = image.shape
        kind = "f1" if image.dtype == np.uint8 else "f4"
        texture = self._context.texture((columns, rows), channels, np.ascontiguousarray(image), dtype=kind)
        hazes = picture.haze_before, picture.haze
        is_disc = any(image is haze.disc for haze in hazes)
        texture.repeat_x = texture.repeat_y = is_disc and picture.view.board.wrap
        if is_disc or any(image is sheet.image for haze in hazes for sheet in haze.gas.sheets):
            texture.build_mipmaps()
        return texture

    def _set_bulges(self, picture: SkyPicture) -> None:
        view = picture.view
        bulges = mixed_bulges(picture.haze_before.bulges, picture.haze.bulges, picture.haze_blend)
        x, y, radius, light = in_view(bulges, view, picture.handover.bulges)
        places, lights = np.zeros((2 * MOST_BULGES, 3), "f4"), np.zeros((2 * MOST_BULGES, len(SHELLS), 3), "f4")
        places[: len(x)].T[:], lights[: len(x)] = (x - view.pose.x, y - view.pose.y, radius), light
        set_uniforms(self._air.program, bulge_count=len(x), bulges=places, bulge_light=lights)


def _coarser(size: Point, step: float) -> Point:
    return math.ceil(size[0] / step), math.ceil(size[1] / step)


def _mat3(matrix: Array) -> Array:
    return np.array(matrix.T, "f4", order="C")
