"""Shapes of field that many scenes are made of, from a blob to a whole galaxy."""

import cmath
from dataclasses import dataclass

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.scenes.built_in.painting import along_and_aside
from galaxies.scenes.stage import Stage, bell

ROTATION = 16000  # Generations in which a galaxy's arms go round once.

_LENS_CORE = 18  # Cells.
_CORE_CELLS, _CORE_FIELD = 44, 1.7  # About the least that makes a core: a width, and the mean field over it.


def hot_core(stage: Stage, radius: Array, cells: float) -> Array:
    """Return a core's field, so much thicker than Life can bear that it never settles, and burns golden.

    Its size is in cells, as one of under about 15 does not catch fire on any stage.
    """
    size = cells / stage.unit
    return 55 * bell(radius, 0.55 * size) + 4 * bell(radius, 1.3 * size)


def clouds(stage: Stage, size: float = 1.0) -> Array:
    """Return a field of about 1 that is uneven at every scale. `size` is that of the thing that is to be clouded."""
    return np.asarray(np.exp(0.55 * stage.noise(0.09 * size) + 0.25 * stage.noise(0.4 * size)))


def coreless(stage: Stage, field: Array) -> Array:
    """Return `field` thinned where it is so thick, so widely, that it would burn as a core. Narrow ridges stay."""
    side, mean = 2 * round(_CORE_CELLS / stage.patch / 2) + 1, field
    for _ in range(2):
        totals = np.cumsum(np.pad(mean, ((side // 2 + 1, side // 2), (0, 0))), axis=0)
        mean = (totals[side:] - totals[:-side]).T / side
    return np.asarray(field / np.maximum(1, mean / _CORE_FIELD) ** 2)


def polar(stage: Stage, middle: complex = 0) -> tuple[Array, Array]:
    """Return each patch's distance and angle from `middle`."""
    x, y = stage.x - middle.real, stage.y - middle.imag
    return np.hypot(x, y), np.arctan2(y, x)


def random_sign(stage: Stage) -> int:
    return int(stage.rng.choice((-1, 1)))


def clockwise(stage: Stage) -> int:
    """Return the sign of a clockwise turn, which is -1 on an upright stage, as that is mirrored."""
    return -1 if stage.is_upright else 1


@dataclass
class Galaxy:
    """A disc with a bright core and logarithmic arms, or, with no arms, a lens seen nearly edge on.

    As in a real galaxy, the arms are waves of star birth among the older stars.
    """

    stage: Stage
    place: complex
    size: float
    arms: int = 2
    roundness: float = 1.0  # Less for one that lies at a slant to the others.
    way: int = 1  # Clockwise, as the camera turns it, so that its arms trail; or -1.
    tightness: float = 1.0  # Of its winding.
    core: float = 1.0  # Times the usual size.

    def __post_init__(self) -> None:
        stage, cells = self.stage, self.size * self.stage.unit
        # Life's embers have a size of their own, so a small galaxy has room for fewer turns and needs more core.
        self._winding = self.tightness * float(np.interp(cells, (80, 600), (2.1, 4.1))) * stage.between(0.9, 1.1)
        self._winding *= (2 / max(2, self.arms)) ** 0.4
        self._core = self.core * cells * float(np.interp(cells, (50, 130, 250, 600), (0.3, 0.16, 0.1, 0.056)))
        self._spin, self._start = self.way * clockwise(stage), stage.between(0, 7)
        # Clouds of every size along the arms, and a slow wobble in their course.
        self._clouds = clouds(stage, self.size)
        self._warp = 0.085 * stage.noise(0.45 * self.size)
        self._axis = cmath.rect(1, stage.between(0, 7))
        self._spurs = int(stage.rng.integers(5, 8))

    def field(self, turns: float, reach: float = 1.0) -> Array:
        """Return where stars are born after so many turns, out to a share `reach` of the size."""
        stage, field = self.stage, np.zeros_like(self.stage.x)
        x, y = (stage.x - self.place.real) / self.size, (stage.y - self.place.imag) / self.size
        x, y = along_and_aside(x, y, self._axis)
        y /= self.roundness
        near = x * x + y * y < max(0, min(1, reach)) ** 2
        x, y, warp, thickness = x[near], y[near], self._warp[near], self._clouds[near]
        radius = np.hypot(x, y)
        if not self.arms:
            bulge = hot_core(stage, self.size * np.hypot(x, y * self.roundness**0.7), _LENS_CORE)
            field[near] = bulge + 1.5 * thickness * bell(radius, 0.62)
            return field
        angle = self._spin * np.arctan2(y, x) + self._start + warp - 2 * np.pi * turns
        log_radius = np.log(radius + 0.07)
        # Arms keep about one width as they wind outward, so they take an ever smaller share of the circle.
        off_arm = np.cos(self.arms * (angle + self._winding * log_radius)) - 1
        arms = np.exp((5 + 11 * radius) * off_arm * (2 / self.arms))
        # Spurs are a looser, fainter spiral that branches from the arms.
        spurs = np.exp(
            7 * (np.cos(self._spurs * (angle + warp + 0.55 * self._winding * log_radius)) - 1) + 0.5 * off_arm
        )
        fading = bell(radius**2, 0.78) * (1.04 - radius)
        core = hot_core(stage, self.size * radius, self._core)
        field[near] = core + fading * (thickness * (arms + 0.75 * spurs * radius) + 0.016)
        return field
