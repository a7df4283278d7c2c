"""Turns the gas that a scene has painted into sheets, on another thread, as that takes too long for a frame."""

import math
from functools import partial

import numpy as np

from galaxies.geometry.arrays import Bytes
from galaxies.light.nebula.gas import Sheet
from galaxies.scenes.gas import BRIGHTEST, COLOURS, MOST_COLOURS, Gas, GasMaps
from galaxies.scenes.stage import Stage
from galaxies.system.jobs import BackgroundJobs

_SWAPPED = np.array(((0, 1, 0), (1, 0, 0), (0, 0, 1)))  # An upright board has the stage's x down it.
_ROWS_A_STRIP = 64
_EDGE = 0.04  # As a share of its height.


class SheetMaker:
    """Makes a sheet of each layer of gas on a stage, one at a time. Until one is finished, its sketch stands in."""

    def __init__(self, waits: bool) -> None:
        self.stage: Stage | None = None
        self._waits, self._jobs = waits, BackgroundJobs()
        # By seed, as a scene that is resumed has new layers that look the same.
        self._images: dict[int, Bytes] = {}
        self._sketches: dict[int, Bytes] = {}

    @property
    def is_finished(self) -> bool:
        return not self.stage or all(gas.seed in self._images for gas in self.stage.gases)

    def work(self) -> None:
        """Start on the next layer, or for a film finish them all."""
        gases = {gas.seed: gas for gas in self.stage.gases} if self.stage else {}
        self._jobs.deliver()
        for images in (self._images, self._sketches):
            for seed in images.keys() - gases.keys():
                del images[seed]
        for seed, gas in gases.items():
            if seed not in self._images and not self._jobs:
                self._jobs.start(
                    partial(_finished, gas), partial(self._images.__setitem__, seed), partial(self._fail, gas)
                )
            if self._waits:
                self._jobs.settle()

    def sheets(self) -> tuple[Sheet, ...]:
        """Return the sheets as they now lie."""
        return tuple(self._sheet(gas, self.stage.is_upright) for gas in self.stage.gases) if self.stage else ()

    def _sheet(self, gas: Gas, is_upright: bool) -> Sheet:
        if gas.seed not in self._sketches:
            self._sketches[gas.seed] = _encoded(gas.sketch)
        sketch, colours = self._sketches[gas.seed], (*gas.sketch.light, *COLOURS)[:MOST_COLOURS]
        to_image = gas.to_canvas @ _SWAPPED if is_upright else gas.to_canvas
        return Sheet(self._images.get(gas.seed, sketch), sketch, colours, gas.height, to_image, gas.strength)

    def _fail(self, gas: Gas, reason: str) -> None:
        self._images[gas.seed], gas.failure = _encoded(gas.sketch), MemoryError(reason)


def _finished(gas: Gas) -> Bytes:
    return _encoded(gas.finished())


def _encoded(maps: GasMaps) -> Bytes:
    """Return the image of a sheet. It is rounded at random, which hides the steps, and fades out at its edges."""
    image, rng = np.zeros((*maps.dust.shape, 4), np.uint8), np.random.default_rng(0)
    for top in range(0, len(image), _ROWS_A_STRIP):
        strip = slice(top, top + _ROWS_A_STRIP)
        dither = 0.99 * rng.random(maps.dust[strip].shape, np.float32)
        for channel, light in enumerate(maps.light.values()):
            image[strip, :, channel] = np.cbrt(light[strip] * (255**3 / BRIGHTEST)) + dither
        image[strip, :, 3] = 255 * maps.dust[strip] + dither
    for side in image, image[::-1], image.swapaxes(0, 1), image.swapaxes(0, 1)[::-1]:
        edge = side[: math.ceil(_EDGE * len(image))]
        edge[:] = edge * np.linspace(0, 1, len(edge), endpoint=False)[:, None, None]
    return image
