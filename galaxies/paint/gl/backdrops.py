"""Draws the background pictures."""

from galaxies.director.view import Point
from galaxies.light.backdrops import Backdrops
from galaxies.paint.gl import units
from galaxies.paint.gl.image_pass import ImagePass, Textures
from galaxies.paint.gl.orders import Orders


class BackdropPainter:
    def __init__(self, orders: Orders) -> None:
        self._orders, self._textures = orders, Textures(orders)
        self._single, self._mixed = (ImagePass(orders, switch, units.BACKDROP) for switch in ("SHARP", "MIXED"))

    def draw(self, backdrops: Backdrops, size: Point, blend: str) -> None:
        image_pass = self._mixed if len(backdrops.pictures) > 1 else self._single
        if self._orders.is_news("backdrops", (backdrops, size)):
            self._load(backdrops, size, image_pass)
        if backdrops.pictures:
            image_pass.draw(blend)

    def _load(self, backdrops: Backdrops, size: Point, image_pass: ImagePass) -> None:
        pictures = [picture for picture, _ in backdrops.pictures]
        self._textures.keep_only(pictures)
        for picture, unit in zip(pictures, (units.BACKDROP, units.OTHER_BACKDROP), strict=False):
            if picture not in self._textures:
                self._textures.upload(picture, picture.size, picture.pixels, "BGR1")
            self._orders.bind(self._textures[picture], unit)
        if levels := [round(255 * share) for _, share in backdrops.pictures]:
            image_pass.program.set(
                size=size, rect=(0, 0, *size), skipped=backdrops.drift, levels=(levels[0], levels[-1])
            )
