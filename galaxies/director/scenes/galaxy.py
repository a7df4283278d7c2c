"""One galaxy, face on. As in real ones, the arms are waves of star birth among the older stars."""

import cmath
from dataclasses import dataclass

import numpy as np

from galaxies.director.scenes.fields import clockwise, clouds, heart
from galaxies.director.stage import Stage, bell
from galaxies.life.arrays import Array

TURN = 16000  # Generations in which the arms go round once.
_LENS_CORE = 18  # Cells.


@dataclass
class Galaxy:
    """A disc with a bright core and logarithmic arms. With no arms it is a lens, seen nearly edge on."""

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
        """Where stars are born, after so many turns, out to a share `reach` of the size."""
        stage, field = self.stage, np.zeros_like(self.stage.x)
        x, y = (stage.x - self.place.real) / self.size, (stage.y - self.place.imag) / self.size
        x, y = x * self._axis.real + y * self._axis.imag, (y * self._axis.real - x * self._axis.imag) / self.roundness
        near = x * x + y * y < max(0, min(1, reach)) ** 2
        x, y, warp, thickness = x[near], y[near], self._warp[near], self._clouds[near]
        radius = np.hypot(x, y)
        if not self.arms:
            bulge = heart(stage, self.size * np.hypot(x, y * self.roundness**0.7), _LENS_CORE)
            field[near] = bulge + 1.5 * thickness * bell(radius, 0.62)
            return field
        angle = self._spin * np.arctan2(y, x) + self._start + warp - 2 * np.pi * turns
        outward = np.log(radius + 0.07)
        # Arms keep about one width as they wind outward, so they take an ever smaller share of the circle.
        off_arm = np.cos(self.arms * (angle + self._winding * outward)) - 1
        arms = np.exp((5 + 11 * radius) * off_arm * (2 / self.arms))
        # Spurs are a looser, fainter spiral that branches from the arms.
        spurs = np.exp(7 * (np.cos(self._spurs * (angle + warp + 0.55 * self._winding * outward)) - 1) + 0.5 * off_arm)
        fading = bell(radius**2, 0.78) * (1.04 - radius)
        core = heart(stage, self.size * radius, self._core)
        field[near] = core + fading * (thickness * (arms + 0.75 * spurs * radius) + 0.016)
        return field
