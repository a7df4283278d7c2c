"""Paints a picture of the sky with OpenGL, by the formula in `light.nebula.picture`. It keeps only caches."""

import moderngl

from galaxies.light.nebula import shapes
from galaxies.light.nebula.picture import SkyPicture
from galaxies.paint.gl import sky_block
from galaxies.paint.gl.soft import SoftLight
from galaxies.paint.gl.sprites import Sprites


class GlSkyPainter:
    def __init__(self, context: moderngl.Context) -> None:
        self._context, self._soft = context, SoftLight(context)
        self._numbers = context.buffer(reserve=sky_block.BLOCK.size, dynamic=True)
        self._beads = Sprites(context, "bead", ("x", "y", "shade"))
        self._knots = Sprites(context, "knot", ("x", "y", "purple", "before", "now"))
        self._knots.program.set(rim=shapes.KNOT_REACH, cover=shapes.KNOT_COVER)
        self._stars, self._far_stars = _star_sprites(context), _star_sprites(context, "FAR")

    def paint(self, picture: SkyPicture, share: float) -> None:
        """Adds a share of the sky to the bound framebuffer, which is of the view's size."""
        self._numbers.write(sky_block.packed(picture, share))
        self._numbers.bind_to_uniform_block()
        self._context.blend_equation = moderngl.FUNC_ADD, moderngl.FUNC_ADD
        self._context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self._soft.draw(picture)
        if picture.far_tones.strength and len(picture.far_stars.x):
            self._far_stars.draw(picture.far_stars, picture.far_tones.ends)
        if len(picture.beads.x):
            self._beads.draw(picture.beads, picture.bead_tones.ends)
        if picture.star_tones.strength and len(picture.stars.x):
            self._stars.draw(picture.stars, picture.star_tones.ends)
        if len(picture.knots.x):
            self._knots.draw(picture.knots, picture.knot_colours)


def _star_sprites(context: moderngl.Context, *switches: str) -> Sprites:
    sprites = Sprites(context, "star", ("x", "y", "kind", "brightness"), switches)
    sprites.program.set(thresholds=(shapes.WINGED, shapes.SPIKED), widenings=(shapes.WING_REACH, shapes.SPIKE_REACH))
    return sprites
