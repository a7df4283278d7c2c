"""Time in whole ticks, so that events fall in the same order at any frame rate."""

import math
from dataclasses import dataclass

TICKS_PER_SECOND = 720_000  # Every usual speed and frame rate divides it.
LONG_AGO = -(10**15)
DEFAULT_SPEED, FAST_SPEED = 15, 60
SLOWEST_SPEED, FASTEST_STEPPING, FASTEST_SPEED = 0.1, 1000, 10**9
_MOST_JUMPS_A_SECOND = 30


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


def seconds(tick_count: int) -> float:
    return tick_count / TICKS_PER_SECOND


def progress(elapsed: int, duration: float) -> float:
    """Return a share that eases from 0 to 1 as the `elapsed` ticks go from 0 to `duration` seconds."""
    return eased(seconds(elapsed) / duration)


def eased(share: float) -> float:
    """Return the smoothstep of `share`, clamped to between 0 and 1."""
    share = min(1.0, max(0.0, share))
    return share * share * (3 - 2 * share)


@dataclass
class Clock:
    """A show's speed, and its time in ticks."""

    speed: float = DEFAULT_SPEED  # Generations a second.
    paused: bool = False
    now: int = 0  # Running time, which never stops.
    played: int = 0  # The show's own time, which stops while paused.
    stepped_at: int = 0  # In the show's own time.
    is_slowed: bool = False  # From the usual speed, for a while, to spare a battery.
    hurried: tuple[float, float] | None = None  # The speeds before and after `hurry`, while that holds.

    def choose_speed(self, speed: float) -> None:
        """Run at a speed that the viewer has asked for."""
        self.speed, self.is_slowed = speed, False

    def hurry(self, times: int, fastest: float = FASTEST_SPEED) -> None:
        """Multiply the speed for a large pattern. `hurry(1)` restores it, unless the viewer has set another since."""
        usual = self.chosen_speed
        if self.hurried and (usual == self.hurried[1] or usual > FAST_SPEED):  # Any other is the viewer's choice.
            usual = self.hurried[0]
        if times > 1 or self.hurried:
            self.speed, self.is_slowed = min(usual * times, fastest), False
            self.hurried = (usual, self.speed) if times > 1 else None

    @property
    def chosen_speed(self) -> float:
        """The speed before any slowing to spare a battery."""
        return DEFAULT_SPEED if self.is_slowed else self.speed

    @property
    def stride(self) -> int:
        """The number of generations that pass at once. HashLife does best with a power of two."""
        return 1 if self.speed <= FASTEST_STEPPING else 1 << math.ceil(math.log2(self.speed / _MOST_JUMPS_A_SECOND))

    @property
    def interval(self) -> int:
        """The ticks from one step or jump to the next."""
        return ticks(self.stride / self.speed)

    @property
    def phase(self) -> float:
        """The share of the present generation's time that has passed, from 0 to 1."""
        return 1.0 if self.paused else min(1.0, (self.played - self.stepped_at) / self.interval)
