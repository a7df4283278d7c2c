"""When `--sleep` and `--quit-after` end a show."""

from galaxies.clock import progress, ticks
from galaxies.views.window.options import WindowOptions

_LONGEST_SLEEP_FADE = 30
# A show that is less late than this ends on its exact tick. A later one ends by the real clock.
_MOST_LATENESS = 0.5


class Ending:
    def __init__(self, options: WindowOptions) -> None:
        limits = [limit for limit in (options.quit_after, options.sleep) if limit is not None]
        self._sleep = options.sleep
        self._end = ticks(min(limits)) if limits else None
        self._time = 0

    def limit(self, time: int) -> int:
        return time if self._end is None else min(time, self._end)

    def follow(self, running_time: int, real_seconds: float) -> None:
        self._time = max(running_time, ticks(real_seconds - _MOST_LATENESS))

    @property
    def has_come(self) -> bool:
        return self._end is not None and self._time >= self._end

    @property
    def wakefulness(self) -> float:
        """Falls from 1 to 0 as `--sleep` runs out."""
        if not self._sleep:
            return 1.0
        return progress(ticks(self._sleep) - self._time, min(_LONGEST_SLEEP_FADE, self._sleep / 3))
