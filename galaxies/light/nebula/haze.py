"""The haze, which is the slow light of a universe, as a series of keyframes."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from galaxies.caches import Gradual
from galaxies.geometry.arrays import Floats
from galaxies.geometry.filters import blurred, sampled
from galaxies.light.nebula.colours import SkyColours
from galaxies.light.nebula.developing import STEPS, develop
from galaxies.light.nebula.exposure import ExposureSnapshot
from galaxies.light.nebula.maps import doubled
from galaxies.light.nebula.soft_light import HazeMaps

# In generations.
_PERIOD, _STEADY_PERIOD = 48, 96  # Developing is the slowest part of a sky, and a steady galaxy needs less of it.
_DEVELOPING = 24  # The end of a period, in which the next keyframe is developed.
_FIRST_DEVELOPING = 8  # Any longer, and a new scene would be dark for too long.
_HURRIED_PERIOD, _HURRIED_DEVELOPING = 12, 2
_HELD = 8  # Once it has grown, the haze changes so slowly that a painter may keep it that long.
_GROWN = 2 * _PERIOD


class Keyframe:
    """The haze at one moment. Its maps are developed only as far as they are asked for."""

    def __init__(self, exposures: ExposureSnapshot, colours: SkyColours) -> None:
        self._exposures: ExposureSnapshot | None = exposures
        self.has_sketches = any(sheet.image is sheet.sketch for sheet in exposures.sheets)
        self._developing = Gradual(develop(exposures, colours))
        self._light: HazeMaps | None = None

    def recoloured(self, colours: SkyColours) -> "Keyframe":
        return Keyframe(self._exposures, colours) if self._exposures else self

    def freeze(self) -> None:
        """Free the exposures. After this it cannot be recoloured or darkened."""
        self._exposures = None

    def develop_up_to(self, share: float) -> None:
        """Develop the maps until `share` of the work is done."""
        self._developing.advance(math.ceil(share * STEPS) - self._developing.steps_taken)

    def finished(self) -> HazeMaps:
        """Return the maps, after doing any work that is left."""
        self._light = self._light or self._developing.finished()
        return self._light

    def darken(self, kept: Floats) -> None:
        """Multiply the light by `kept`, which has a factor for each texel of the exposures."""
        if not self._exposures:
            return
        light = self.finished()
        # The exposures are darkened too, in case it is recoloured.
        for exposure in (self._exposures.busy, self._exposures.burning, self._exposures.recent, self._exposures.calm):
            exposure *= kept
        self._light = _darkened(light, kept, self._exposures)


class Haze:
    """Fades from one keyframe to the next in each period, and develops the one after those meanwhile."""

    def __init__(self, first: Keyframe, is_grown: bool) -> None:
        self.before = self.now = first
        self._coming: Keyframe | None = None
        self._age = _GROWN if is_grown else 0
        self._began: float = self._age
        self._ends, self._hurried_until = self._age + _PERIOD, 0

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
            period = _HURRIED_PERIOD if self._is_hurried else _STEADY_PERIOD if is_steady() else _PERIOD
            self._began, self._ends = self._age, self._age + period

    def hurry(self, generations: int) -> None:
        """Finish the present fade soon, and make the next brief, with any others within so many generations."""
        blend, left = min(self.blend(1), 0.99), _HURRIED_PERIOD // 2
        self._began, self._ends = self._age + 1 - (left - 1) * blend / (1 - blend), self._age + left
        self._coming, self._hurried_until = None, self._age + generations + _HURRIED_PERIOD

    def blend(self, ease: float) -> float:
        """Return how far the fade from `before` to `now` has come, from 0 to 1."""
        return max(0, (self._age - self._began + ease) / (self._ends - self._began))

    @property
    def steps(self) -> int:
        """The fewest steps in which that fade still looks smooth."""
        period = math.ceil(self._ends - self._began)
        return period // _HELD if self.is_grown and period >= _PERIOD else period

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
        return self._ends - self._age

    @property
    def _developing(self) -> int:
        is_brief = self._is_hurried or self._ends - self._began < _PERIOD
        return _HURRIED_DEVELOPING if is_brief else _DEVELOPING if self._began else _FIRST_DEVELOPING

    @property
    def _is_hurried(self) -> bool:
        return self._age < self._hurried_until


def _darkened(maps: HazeMaps, kept: Floats, exposures: ExposureSnapshot) -> HazeMaps:
    fine, disc, bulges = doubled(kept, exposures.wrap), maps.disc.copy(), maps.bulges
    rows, columns = np.nonzero(fine < 254.5 / 255)
    disc[rows, columns] = disc[rows, columns] * fine[rows, columns, None]
    linear = (kept * kept)[..., None]
    mist = maps.mist * blurred(linear[..., 0], 1, exposures.wrap, maps.mist.shape[:2])[..., None]
    (width, height), (rows_kept, columns_kept) = exposures.size, kept.shape
    at_cores = sampled(linear, bulges.x * columns_kept / width, bulges.y * rows_kept / height)[0]
    lamp = maps.gas.lamp * blurred(linear[..., 0], 1, exposures.wrap, maps.gas.lamp.shape[:2])[..., None]
    return replace(maps, disc=disc, mist=mist, bulges=bulges.dimmed(at_cores), gas=replace(maps.gas, lamp=lamp))
