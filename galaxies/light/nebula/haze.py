"""The slow light of a universe, as a series of versions. Two are on show while the next is developed."""

import math
from dataclasses import replace

import numpy as np

from galaxies.gradual import Gradual
from galaxies.life.arrays import Bytes, Floats
from galaxies.light.nebula.blur import doubled
from galaxies.light.nebula.colours import SkyColours
from galaxies.light.nebula.picture import Map
from galaxies.light.nebula.starlight import STEPS, Plate, develop

PERIOD = 48  # Generations from one version to the next.


class Version:
    """Developed only as far as it is asked for."""

    def __init__(self, plate: Plate, colours: SkyColours, width: int, height: int) -> None:
        self._plate: Plate | None = plate
        self._size = width, height
        self._developing = Gradual(develop(plate, colours))
        self._light: Map | None = None

    def recoloured(self, colours: SkyColours) -> "Version":
        return Version(self._plate, colours, *self._size) if self._plate else self

    def fix(self) -> None:
        """It will never change again, and so has no more use for its plate."""
        self._plate = None

    def work_up_to(self, share: float) -> None:
        self._developing.advance(math.ceil(share * STEPS) - self._developing.steps_taken)

    def finished(self) -> Map:
        self._light = self._light or Map(self._developing.finished(), 0, 0, *self._size)
        return self._light

    def darken(self, kept: Floats) -> None:
        if not self._plate:
            return
        light = self.finished()
        for exposure in (self._plate.busy, self._plate.burning, self._plate.calm):  # In case it is recoloured.
            exposure *= kept
        self._light = replace(light, image=_darkened(light.image, doubled(kept, self._plate.wrap)))


def _darkened(image: Bytes, kept: Floats) -> Bytes:
    image, (rows, columns) = image.copy(), np.nonzero(kept < 254.5 / 255)
    image[rows, columns, :3] = image[rows, columns, :3] * kept[rows, columns, None]
    return image
