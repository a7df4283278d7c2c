"""The flash limit, which keeps the screen safe to watch."""

import math
from collections.abc import Hashable

# The rise that the flash limiter admits, in shares of full brightness over the whole screen.
_ADMITTED_AT_ONCE = 0.07
_ADMITTED_PER_SECOND, _ADMITTED_PER_SECOND_LATER = 0.025, 0.2
_CALM_SECONDS = 1.1


class FlashLimiter:
    """Keeps the screen from flashing, by letting a sudden brightness in only slowly.

    A flash is a swing of a tenth of full brightness. After any fall that large, the next rise that large takes longer
    than a second, so no second holds more than three swings.
    """

    def __init__(self) -> None:
        self._low, self._low_at = math.inf, 0.0  # The first frame has nothing to flash against.
        self._setting: Hashable = None
        self._setting_changed_at = -math.inf

    def gain(self, level: float, setting: Hashable, now: float) -> float:
        """Return the gain, from 0 to 1, for a frame whose mean brightness would otherwise be `level`.

        `setting` is all that changes the whole screen in ways that `level` cannot tell exactly.
        """
        if setting != self._setting:
            self._change_setting(setting, now)
        if level <= self._floor(now):
            self._low, self._low_at = level, now
        allowed = self._floor(now) + _ADMITTED_AT_ONCE
        return min(1.0, allowed / level) if level else 1.0

    def _change_setting(self, setting: Hashable, now: float) -> None:
        """Note a change of setting. One such change is no flash, but during a run of them the picture stays dim."""
        if now - self._setting_changed_at < _CALM_SECONDS:
            self._low, self._low_at = 0.0, now
        if self._setting is not None:
            self._setting_changed_at = now
        self._setting = setting

    def _floor(self, now: float) -> float:
        waited = now - self._low_at
        return self._low + _ADMITTED_PER_SECOND * waited + _ADMITTED_PER_SECOND_LATER * max(0.0, waited - _CALM_SECONDS)
