"""Paints a picture of the sky with OpenGL, by the formula in `light.nebula.picture`. It keeps only caches."""

import moderngl

from galaxies.light.nebula import shapes
from galaxies.light.nebula.picture import SkyPicture
from galaxies.paint.gl import sky_block, units
from galaxies.paint.gl.orders import Orders
from galaxies.paint.gl.soft import SoftLight
from galaxies.paint.gl.sprites import Sprites

_PREMULTIPLIED = (moderngl.FUNC_ADD, moderngl.FUNC_ADD), (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)


class GlSkyPainter:
    def __init__(self, orders: Orders) -> None:
        self._orders, self._soft = orders, SoftLight(orders)
        self._numbers = orders.context.buffer(reserve=sky_block.BLOCK.size, dynamic=True)
        self._beads = Sprites(orders, "bead", units.BEADS, ("x", "y", "shade"))
        self._knots = Sprites(orders, "knot", units.KNOTS, ("x", "y", "purple", "before", "now"))
        self._knots.program.set(rim=shapes.KNOT_REACH, cover=shapes.KNOT_COVER)
        self._stars, self._far_stars = _star_sprites(orders, units.STARS), _star_sprites(orders, units.FAR_STARS, "FAR")

    def paint(self, picture: SkyPicture, share: float) -> None:
        """Adds a share of the sky to the bound framebuffer, which is of the view's size."""
        self._orders.add(self._numbers.write, sky_block.packed(picture, share))
        if self._orders.is_news("numbers", self):
            self._orders.add(self._numbers.bind_to_uniform_block)
        self._orders.blend(_PREMULTIPLIED)
        self._soft.draw(picture)
        if picture.far_tones.strength and len(picture.far_stars.x):
            self._far_stars.draw(picture.far_stars, picture.far_tones.ends)
        if len(picture.beads.x):
            self._beads.draw(picture.beads, picture.bead_tones.ends)
        if picture.star_tones.strength and len(picture.stars.x):
            self._stars.draw(picture.stars, picture.star_tones.ends)
        if len(picture.knots.x):
            self._knots.draw(picture.knots, picture.knot_colours)


def _star_sprites(orders: Orders, unit: int, *switches: str) -> Sprites:
    sprites = Sprites(orders, "star", unit, ("x", "y", "kind", "brightness"), switches)
    sprites.program.set(thresholds=(shapes.WINGED, shapes.SPIKED), widenings=(shapes.WING_REACH, shapes.SPIKE_REACH))
    return sprites
