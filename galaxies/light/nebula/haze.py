"""The slow light of a universe, as a series of versions. In each period one fades into the next."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from galaxies.caches import Gradual
from galaxies.geometry.arrays import Bytes, Floats
from galaxies.light.nebula.colours import SkyColours
from galaxies.light.nebula.maps import doubled
from galaxies.light.nebula.picture import Map
from galaxies.light.nebula.starlight import STEPS, Exposures, develop

# In generations.
_PERIOD, _STEADY_PERIOD = 48, 96  # Developing is the dearest part of a sky, and a steady galaxy needs less of it.
_DEVELOPING = 24  # The end of a period, in which the next version is developed.
_IN_HASTE = 8  # For the first, or a new scene would be dark for too long.
_HELD = 8  # Once it has grown, the haze changes so slowly that a painter may keep it that long.
_GROWN = 2 * _PERIOD


class Version:
    """Developed only as far as it is asked for."""

    def __init__(self, plate: Exposures, colours: SkyColours, width: int, height: int) -> None:
        self._plate: Exposures | None = plate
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


class Haze:
    def __init__(self, first: Version, is_grown: bool) -> None:
        self.before = self.now = first
        self._coming: Version | None = None
        self._age, self._began = (_GROWN, _GROWN) if is_grown else (0, 0)
        self._period = _PERIOD

    @property
    def is_grown(self) -> bool:
        return self._age >= _GROWN

    def observe(self, expose: Callable[[], Version], is_steady: Callable[[], bool]) -> None:
        """Call once after each generation. `expose` makes a version of the life as it is."""
        self._age += 1
        if self._left == self._developing:
            self._coming = expose()
        elif self._coming and not self._left:
            self.before, self.now, self._coming = self.now, self._coming, None
            self._began, self._period = self._age, _STEADY_PERIOD if is_steady() else _PERIOD

    def blend(self, ease: float) -> float:
        return (self._age - self._began + ease) / self._period

    @property
    def steps(self) -> int:
        return self._period // _HELD if self.is_grown else self._period

    @property
    def stepped_blend(self) -> float:
        return (self._age - self._began) * self.steps // self._period / self.steps

    def develop(self) -> None:
        """This generation's share of the next version."""
        if self._coming:
            self._coming.work_up_to(1 - (self._left - 1) / self._developing)

    def fix(self) -> None:
        """It will observe no more."""
        self._coming = None
        self.before.fix()
        self.now.fix()

    def recolour(self, colours: SkyColours) -> None:
        recoloured = {version: version.recoloured(colours) for version in self._versions}
        self.before, self.now = recoloured[self.before], recoloured[self.now]
        self._coming = self._coming and recoloured[self._coming]

    def darken(self, kept: Floats) -> None:
        for version in self._versions:
            version.darken(kept)

    @property
    def _versions(self) -> set[Version]:
        return {self.before, self.now, self._coming or self.now}

    @property
    def _left(self) -> int:
        return self._began + self._period - self._age

    @property
    def _developing(self) -> int:
        return _DEVELOPING if self._began else _IN_HASTE


def _darkened(image: Bytes, kept: Floats) -> Bytes:
    image, (rows, columns) = image.copy(), np.nonzero(kept < 254.5 / 255)
    image[rows, columns, :3] = image[rows, columns, :3] * kept[rows, columns, None]
    return image
