"""Paints a picture of the sky with OpenGL, by the formula in `light.nebula.picture`. It keeps only caches."""

from typing import Any

import moderngl

from galaxies.director.view import View, fineness
from galaxies.light.nebula import shapes
from galaxies.light.nebula.picture import SkyPicture
from galaxies.light.nebula.stars import Stars
from galaxies.light.nebula.tones import StarTones
from galaxies.paint.gl.soft import SoftLight
from galaxies.paint.gl.sprites import Sprites

_Placing = dict[str, Any]


class GlSkyPainter:
    def __init__(self, context: moderngl.Context) -> None:
        self._context, self._soft = context, SoftLight(context)
        self._beads = Sprites(context, "bead", "x", "y", "shade")
        self._knots = Sprites(context, "knot", "x", "y", "purple", "before", "now")
        self._knots.program.set(rim=shapes.KNOT_REACH, cover=shapes.KNOT_COVER)
        self._stars, self._far_stars = _star_sprites(context), _star_sprites(context)

    def paint(self, picture: SkyPicture, share: float) -> None:
        """Adds a share of the sky to the bound framebuffer, which is of the view's size."""
        gain, placing = share * picture.gain, _on_board(picture.view)
        self._context.blend_equation = moderngl.FUNC_ADD, moderngl.FUNC_ADD
        self._context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self._soft.draw(picture, share)
        _draw_stars(self._far_stars, picture.far_stars, picture.far_tones, gain, _on_screen(picture.view))
        if len(picture.beads.x):
            self._draw_beads(picture, gain, placing)
        _draw_stars(self._stars, picture.stars, picture.star_tones, gain, placing)
        if len(picture.knots.x):
            self._draw_knots(picture, share, placing)

    def _draw_beads(self, picture: SkyPicture, gain: float, placing: _Placing) -> None:
        pose, tones = picture.view.pose, picture.bead_tones
        form = shapes.bead_form(pose)._asdict()
        self._beads.program.set(
            gain=gain, blend=tones.blend, boosts=tones.boosts, to_cells=pose.inverse, **form, **placing
        )
        self._beads.draw(picture.beads, tones.ends)

    def _draw_knots(self, picture: SkyPicture, share: float, placing: _Placing) -> None:
        """Dimmed, they would still cover what lies under them, so they are made weaker instead."""
        form = shapes.knot_form(picture.view.pose, picture.knots.spread)
        self._knots.program.set(
            gain=picture.gain,
            blend=picture.knot_blend,
            reach=form.reach,
            narrowness=form.narrowness,
            peak=form.peak * share * picture.knot_strength,
            **placing,
        )
        self._knots.draw(picture.knots, picture.knot_colours)


def _star_sprites(context: moderngl.Context) -> Sprites:
    sprites = Sprites(context, "star", "x", "y", "kind", "brightness")
    sprites.program.set(thresholds=(shapes.WINGED, shapes.SPIKED), widenings=(shapes.WING_REACH, shapes.SPIKE_REACH))
    return sprites


def _draw_stars(sprites: Sprites, stars: Stars, tones: StarTones, gain: float, placing: _Placing) -> None:
    if tones.strength and len(stars.x):
        reach = (fineness(placing["size"]),) * 2
        sprites.program.set(
            gain=gain * tones.strength, blend=tones.blend, glitter=tones.glitter, reach=reach, **placing
        )
        sprites.draw(stars, tones.ends)


def _on_board(view: View) -> _Placing:
    board, pose = view.board, view.pose
    period = (board.width, board.height) if board.wrap else (0, 0)
    return {
        "size": view.size,
        "centre": (pose.x, pose.y),
        "to_pixels": pose.matrix,
        "first": view.corner,
        "period": period,
    }


def _on_screen(view: View) -> _Placing:
    width, height = view.size
    return {"size": view.size, "centre": (width / 2, height / 2), "to_pixels": (1, 0, 0, 1), "period": (0, 0)}
