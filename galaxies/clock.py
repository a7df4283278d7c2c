"""Time in whole ticks, so that events fall in the same order at any frame rate."""

TICKS_PER_SECOND = 720_000  # Every usual speed and frame rate divides it.
LONG_AGO = -(10**15)


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


def seconds(tick_count: int) -> float:
    return tick_count / TICKS_PER_SECOND


def progress(elapsed: int, duration: float) -> float:
    """From 0 to 1 over `duration` seconds, starting and ending gently."""
    share = min(1.0, max(0.0, seconds(elapsed) / duration))
    return share * share * (3 - 2 * share)
