"""Keeps the screen from flashing: like an eye, the picture takes time to admit a sudden brightness.

A flash is a swing of a tenth of full brightness. After any fall that large, the next rise that large takes longer
than a second, so no second holds more than three swings.
"""

import math
from collections.abc import Hashable

# Shares of full brightness, over the whole screen.
_ADMITTED_AT_ONCE = 0.07
_ADMITTED_PER_SECOND, _ADMITTED_PER_SECOND_LATER = 0.025, 0.2
_CALM = 1.1  # Seconds.


class FlashLimiter:
    def __init__(self) -> None:
        self._low, self._low_at = math.inf, 0.0  # The first frame has nothing to flash against.
        self._setting: Hashable = None
        self._jolted_at = -math.inf

    def exposure(self, level: float, setting: Hashable, now: float) -> float:
        """How brightly to draw a frame, from 0 to 1, that would be as bright as `level` on average.

        `setting` is all that changes the whole screen in ways that `level` cannot tell exactly.
        """
        if setting != self._setting:
            self._jolt(setting, now)
        if level <= self._floor(now):
            self._low, self._low_at = level, now
        allowed = self._floor(now) + _ADMITTED_AT_ONCE
        return min(1.0, allowed / level) if level else 1.0

    def _jolt(self, setting: Hashable, now: float) -> None:
        """One such change is no flash, but a run of them stays dim."""
        if now - self._jolted_at < _CALM:
            self._low, self._low_at = 0.0, now
        if self._setting is not None:
            self._jolted_at = now
        self._setting = setting

    def _floor(self, now: float) -> float:
        waited = now - self._low_at
        return self._low + _ADMITTED_PER_SECOND * waited + _ADMITTED_PER_SECOND_LATER * max(0.0, waited - _CALM)
