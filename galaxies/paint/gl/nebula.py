"""Paints a picture of the sky with OpenGL, by the formula in `light.nebula.picture`. It keeps only caches."""

from dataclasses import replace
from typing import Any

import moderngl

from galaxies.director.view import View, fineness
from galaxies.life.arrays import Floats
from galaxies.light.nebula import shapes
from galaxies.light.nebula.picture import SkyPicture
from galaxies.light.nebula.stars import Stars
from galaxies.paint.gl.soft import SoftLight
from galaxies.paint.gl.sprites import Sprites


class GlSkyPainter:
    def __init__(self, context: moderngl.Context) -> None:
        self._context, self._soft = context, SoftLight(context)
        self._beads, self._knots = Sprites(context, "bead"), Sprites(context, "knot")
        self._stars, self._far_stars = Sprites(context, "star"), Sprites(context, "star")

    def paint(self, picture: SkyPicture, share: float) -> None:
        """Adds a share of the sky to the bound framebuffer, which is of the view's size."""
        view, whole = picture.view, picture
        if share < 1:
            picture = replace(picture, gain=share * picture.gain)
        self._context.blend_equation = moderngl.FUNC_ADD, moderngl.FUNC_ADD
        self._context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self._soft.draw(picture, share)
        if picture.far_strength:
            colours = picture.far_colours * (picture.far_strength * picture.gain)
            _draw_stars(self._far_stars, picture.far_stars, colours, _on_screen(view))
        placing = _on_board(view)
        if len(picture.beads.shade):
            self._draw_beads(picture, placing)
        _draw_stars(self._stars, picture.stars, picture.star_colours * picture.gain, placing)
        if picture.knot_strength:
            self._draw_knots(whole, share, placing)

    def _draw_beads(self, picture: SkyPicture, placing: dict[str, Any]) -> None:
        beads, pose, colours = picture.beads, picture.view.pose, picture.bead_colours * picture.gain
        self._beads.load(beads, beads.x, beads.y, beads.shade, 1, 1)
        form = vars(shapes.bead_form(pose)) | {"reach": shapes.bead_reach(pose), "to_cells": pose.inverse}
        self._beads.draw(colours, shapes.bead_hearts(colours), widenings=(1, 1), **form, **placing)

    def _draw_knots(self, picture: SkyPicture, share: float, placing: dict[str, Any]) -> None:
        """Dimmed, they would still cover what lies under them, so they are made weaker instead."""
        knots, pose, colours = picture.knots, picture.view.pose, picture.knot_colours * picture.gain
        form = shapes.knot_form(pose, knots.spread)
        self._knots.load(knots, knots.x, knots.y, knots.purple, knots.before, knots.now)
        self._knots.draw(
            colours[:, 0],
            colours[:, 1],
            blend=picture.knot_blend,
            reach=form.reach,
            widenings=(1, 1),
            narrowness=form.narrowness,
            peak=form.peak * share * picture.knot_strength,
            rim=shapes.KNOT_REACH,
            cover=shapes.KNOT_COVER,
            **placing,
        )


def _draw_stars(sprites: Sprites, stars: Stars, colours: Floats, placing: dict[str, Any]) -> None:
    sprites.load(stars, stars.x, stars.y, stars.kind, stars.brightness, stars.brightness)
    sprites.draw(
        colours,
        colours,
        reach=(fineness(placing["size"]),) * 2,
        thresholds=(shapes.WINGED, shapes.SPIKED),
        widenings=(shapes.WING_REACH, shapes.SPIKE_REACH),
        **placing,
    )


def _on_board(view: View) -> dict[str, Any]:
    board, pose = view.board, view.pose
    period = (board.width, board.height) if board.wrap else (0, 0)
    return {
        "size": view.size,
        "centre": (pose.x, pose.y),
        "to_pixels": pose.matrix,
        "first": view.corner,
        "period": period,
    }


def _on_screen(view: View) -> dict[str, Any]:
    width, height = view.size
    return {"size": view.size, "centre": (width / 2, height / 2), "to_pixels": (1, 0, 0, 1), "period": (0, 0)}
