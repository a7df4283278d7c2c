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
_EDGE = 0.03  # As a share of its height.


class SheetMaker:
    """Makes a sheet of each layer of gas on a stage. Until one is finished, its sketch stands in for it."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self._jobs = stage, BackgroundJobs()
        self._images: dict[Gas, Bytes] = {}
        self._sketches: dict[Gas, Bytes] = {}

    def work(self, waits: bool) -> bool:
        """Start on the next layer, or if it `waits` finish them all. Return whether the last has just been finished."""
        finished = len(self._images)
        self._jobs.deliver()
        for gas in self.stage.gases:
            if gas not in self._images and not self._jobs:
                keep = partial(self._images.__setitem__, gas)
                self._jobs.start(partial(_finished, gas), keep, partial(self._keep_sketch, gas))
            if waits:
                self._jobs.settle()
        return finished < len(self._images) == len(self.stage.gases)

    def sheets(self) -> tuple[Sheet, ...]:
        """Return the sheets as they now lie."""
        return tuple(map(self._sheet, self.stage.gases))

    def _sheet(self, gas: Gas) -> Sheet:
        if gas not in self._sketches:
            self._sketches[gas] = _encoded(gas.sketch)
        sketch, colours = self._sketches[gas], (*gas.sketch.light, *COLOURS)[:MOST_COLOURS]
        to_image = gas.to_canvas @ _SWAPPED if self.stage.is_upright else gas.to_canvas
        return Sheet(self._images.get(gas, sketch), sketch, colours, gas.height, to_image, gas.strength)

    def _keep_sketch(self, gas: Gas, reason: str) -> None:
        self._images[gas], gas.failure = _encoded(gas.sketch), MemoryError(reason)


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
