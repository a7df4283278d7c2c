"""When the sleep timer and `--quit-after` end a show."""

from galaxies.clock import progress, ticks
from galaxies.ui.sleep import SleepTimer

_LONGEST_SLEEP_FADE = 30
# A show that is less late than this ends on its exact tick. A later one ends by the real clock.
_MOST_LATENESS = 0.5


class Ending:
    def __init__(self, quit_after: float | None, sleep: SleepTimer) -> None:
        self._quit_at, self._sleep = None if quit_after is None else ticks(quit_after), sleep
        self._time = 0

    @property
    def _end(self) -> int | None:
        return min((end for end in (self._quit_at, self._sleep.end) if end is not None), default=None)

    def limit(self, time: int) -> int:
        return time if self._end is None else min(time, self._end)

    def follow(self, running_time: int, real_seconds: float) -> None:
        self._time = max(running_time, ticks(real_seconds - _MOST_LATENESS))

    @property
    def has_come(self) -> bool:
        return self._end is not None and self._time >= self._end

    @property
    def wakefulness(self) -> float:
        """Falls from 1 to 0 as the sleep timer runs out."""
        if not self._sleep.length or self._sleep.end is None:
            return 1.0
        return progress(self._sleep.end - self._time, min(_LONGEST_SLEEP_FADE, self._sleep.length / 3))
