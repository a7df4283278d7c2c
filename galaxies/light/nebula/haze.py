"""The haze, which is the slow light of a universe, as a series of keyframes."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from galaxies.caches import Gradual
from galaxies.geometry.arrays import Bytes, Floats
from galaxies.light.nebula.colours import SkyColours
from galaxies.light.nebula.maps import doubled
from galaxies.light.nebula.picture import Map
from galaxies.light.nebula.starlight import STEPS, ExposureSnapshot, develop

# In generations.
_PERIOD, _STEADY_PERIOD = 48, 96  # Developing is the slowest part of a sky, and a steady galaxy needs less of it.
_DEVELOPING = 24  # The end of a period, in which the next keyframe is developed.
_FIRST_DEVELOPING = 8  # Any longer, and a new scene would be dark for too long.
_HELD = 8  # Once it has grown, the haze changes so slowly that a painter may keep it that long.
_GROWN = 2 * _PERIOD


class Keyframe:
    """The haze at one moment. Its image is developed only as far as it is asked for."""

    def __init__(self, exposures: ExposureSnapshot, colours: SkyColours, width: int, height: int) -> None:
        self._exposures: ExposureSnapshot | None = exposures
        self._size = width, height
        self._developing = Gradual(develop(exposures, colours))
        self._light: Map | None = None

    def recoloured(self, colours: SkyColours) -> "Keyframe":
        return Keyframe(self._exposures, colours, *self._size) if self._exposures else self

    def freeze(self) -> None:
        """Free the exposures. After this it cannot be recoloured or darkened."""
        self._exposures = None

    def develop_up_to(self, share: float) -> None:
        """Develop the image until `share` of the work is done."""
        self._developing.advance(math.ceil(share * STEPS) - self._developing.steps_taken)

    def finished(self) -> Map:
        """Return the image, after doing any work that is left."""
        self._light = self._light or Map(self._developing.finished(), 0, 0, *self._size)
        return self._light

    def darken(self, kept: Floats) -> None:
        """Multiply the light by `kept`, which has a factor for each texel of the exposures."""
        if not self._exposures:
            return
        light = self.finished()
        # The exposures are darkened too, in case it is recoloured.
        for exposure in (self._exposures.busy, self._exposures.burning, self._exposures.calm):
            exposure *= kept
        self._light = replace(light, image=_darkened(light.image, doubled(kept, self._exposures.wrap)))


class Haze:
    """Fades from one keyframe to the next in each period, and develops the one after those meanwhile."""

    def __init__(self, first: Keyframe, is_grown: bool) -> None:
        self.before = self.now = first
        self._coming: Keyframe | None = None
        self._age, self._began = (_GROWN, _GROWN) if is_grown else (0, 0)
        self._period = _PERIOD

    @property
    def is_grown(self) -> bool:
        return self._age >= _GROWN

    def observe(self, expose: Callable[[], Keyframe], is_steady: Callable[[], bool]) -> None:
        """Move on by one generation. `expose` makes a keyframe of the life as it is."""
        self._age += 1
        if self._generations_left == self._developing:
            self._coming = expose()
        elif self._coming and not self._generations_left:
            self.before, self.now, self._coming = self.now, self._coming, None
            self._began, self._period = self._age, _STEADY_PERIOD if is_steady() else _PERIOD

    def blend(self, ease: float) -> float:
        """Return how far the fade from `before` to `now` has come, from 0 to 1."""
        return (self._age - self._began + ease) / self._period

    @property
    def steps(self) -> int:
        """The fewest steps in which that fade still looks smooth."""
        return self._period // _HELD if self.is_grown else self._period

    @property
    def stepped_blend(self) -> float:
        """The blend, rounded down to one of the `steps`."""
        return (self._age - self._began) * self.steps // self._period / self.steps

    def develop(self) -> None:
        """Do this generation's share of the work on the next keyframe."""
        if self._coming:
            self._coming.develop_up_to(1 - (self._generations_left - 1) / self._developing)

    def freeze(self) -> None:
        """Free all but the two images that are showing. After this it must not observe."""
        self._coming = None
        self.before.freeze()
        self.now.freeze()

    def recolour(self, colours: SkyColours) -> None:
        recoloured = {keyframe: keyframe.recoloured(colours) for keyframe in self._keyframes}
        self.before, self.now = recoloured[self.before], recoloured[self.now]
        self._coming = self._coming and recoloured[self._coming]

    def darken(self, kept: Floats) -> None:
        for keyframe in self._keyframes:
            keyframe.darken(kept)

    @property
    def _keyframes(self) -> set[Keyframe]:
        return {self.before, self.now, self._coming or self.now}

    @property
    def _generations_left(self) -> int:
        return self._began + self._period - self._age

    @property
    def _developing(self) -> int:
        return _DEVELOPING if self._began else _FIRST_DEVELOPING


def _darkened(image: Bytes, kept: Floats) -> Bytes:
    image, (rows, columns) = image.copy(), np.nonzero(kept < 254.5 / 255)
    image[rows, columns, :3] = image[rows, columns, :3] * kept[rows, columns, None]
    return image
