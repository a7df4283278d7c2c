"""Keeps the screen from flashing: like an eye, the picture takes time to admit a sudden brightness."""

import math

from galaxies.clock import LONG_AGO, seconds

# Shares of full brightness, over the whole screen.
_ADMITTED_AT_ONCE = 0.04
_ADMITTED_PER_SECOND = 0.11
# A generous guess at how many cells' worth of screen one live cell lights, with its glow or with flame.
_REACH, _REACH_WITH_FLAME = 3, 9
_CALM_BETWEEN_JOLTS = 1.1  # Seconds.
_AFTERGLOW = 0.8  # How much of the light is left after a generation in which its cells died.


class Glare:
    def __init__(self) -> None:
        self._light = self._lingering = self._admitted = 0.0
        self._since, self._jolted_at = 0, LONG_AGO

    def observe(self, density: float, has_flame: bool, now: int) -> None:
        """Call after every change, with the share of the universe that is alive."""
        light = 1 - math.exp(-density * (_REACH_WITH_FLAME if has_flame else _REACH))
        self._admitted = min(light, self._light, self._admitted_by(now))
        self._light, self._lingering, self._since = light, max(light, _AFTERGLOW * self._lingering), now

    def admit_all(self) -> None:
        """For the first frame, which has nothing to flash against."""
        self._admitted = self._lingering = self._light

    def jolt(self, now: int) -> None:
        """The viewer has changed the whole screen. One such change is no flash, but a run of them stays dim."""
        if seconds(now - self._jolted_at) < _CALM_BETWEEN_JOLTS:
            self._admitted, self._since = 0.0, now
        self._jolted_at = now

    def exposure(self, now: int) -> float:
        """How brightly to draw the cells, from 0 to 1."""
        allowed = self._admitted_by(now) + _ADMITTED_AT_ONCE
        return 1.0 if allowed >= self._lingering else allowed / self._lingering

    def _admitted_by(self, now: int) -> float:
        return self._admitted + _ADMITTED_PER_SECOND * seconds(now - self._since)
