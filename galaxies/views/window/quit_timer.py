"""Ending a show by itself, at a set time."""

from galaxies.clock import progress, ticks
from galaxies.ui.session import SleepTimer

_LONGEST_SLEEP_FADE = 30  # Seconds.
# A show that is less late than this ends on its exact tick. A later one ends by the real clock.
_MOST_LATENESS = 0.5  # Seconds.


class QuitTimer:
    """The timer that ends a show, for `--quit-after` or the sleep timer. Times are in ticks unless named otherwise."""

    def __init__(self, quit_after: float | None, sleep: SleepTimer) -> None:
        self._quit_at, self._sleep = None if quit_after is None else ticks(quit_after), sleep
        self._time = 0

    @property
    def _end(self) -> int | None:
        return min((end for end in (self._quit_at, self._sleep.end) if end is not None), default=None)

    def limit(self, time: int) -> int:
        """Return `time`, or the end if that is sooner."""
        return time if self._end is None else min(time, self._end)

    def update(self, running_time: int, real_seconds: float) -> None:
        self._time = max(running_time, ticks(real_seconds - _MOST_LATENESS))

    @property
    def has_expired(self) -> bool:
        return self._end is not None and self._time >= self._end

    @property
    def sleep_fade(self) -> float:
        """The level of light and sound, which falls from 1 to 0 as the sleep timer runs out."""
        if not self._sleep.length or self._sleep.end is None:
            return 1.0
        return progress(self._sleep.end - self._time, min(_LONGEST_SLEEP_FADE, self._sleep.length / 3))
