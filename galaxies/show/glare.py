"""Keeps the screen from flashing: like an eye, the picture takes time to admit a sudden crowd of cells."""

from galaxies.show.clock import seconds

# Both are shares of the universe that is alive.
_ADMITTED_AT_ONCE = 0.03
_ADMITTED_PER_SECOND = 0.1


class Glare:
    def __init__(self, density: float) -> None:
        self._density = self._admitted = density
        self._since = 0

    def observe(self, density: float, now: int) -> None:
        self._admitted = min(density, self._admitted_by(now))
        self._density, self._since = density, now

    def start_over(self, now: int) -> None:
        """For a change that may brighten every cell, such as another look."""
        self._admitted, self._since = 0.0, now

    def exposure(self, now: int) -> float:
        """How brightly to draw the cells, from 0 to 1."""
        allowed = self._admitted_by(now) + _ADMITTED_AT_ONCE
        return 1.0 if allowed >= self._density else allowed / self._density

    def _admitted_by(self, now: int) -> float:
        return min(self._density, self._admitted + _ADMITTED_PER_SECOND * seconds(now - self._since))
