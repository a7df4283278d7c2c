"""Suiting the picture's detail to the time that the graphics card and the processor take."""

from collections import deque

_SLOW_FRAME, _FAST_FRAME = 1 / 15, 1 / 60  # Seconds of work.
_SLOW_FOR, _FAST_FOR = 2, 30  # Seconds for which frames must be so, before the glow goes or comes back.

_COARSENESSES = 1.0, 1.5, 2.0, 3.0
# Seconds a picture.
_IDLE, _BUSY, _TOO_SLOW = 0.003, 0.008, 0.05
_TIMINGS = 2  # In a row, before anything changes. One alone may be the driver's work on a new shader.


class CardBudget:
    """Chooses how coarse soft light is, from the card's own timings, and tells when the card is hopeless."""

    def __init__(self) -> None:
        self.is_struggling = self.is_hopeless = False
        self._step = 0
        self._timings: deque[float] = deque(maxlen=_TIMINGS)  # At the present coarseness.

    @property
    def coarseness(self) -> float:
        return _COARSENESSES[self._step]

    def count(self, seconds: float) -> None:
        """Note that the card took so long over a picture."""
        self.is_struggling = seconds > _TOO_SLOW
        self._timings.append(seconds)
        if len(self._timings) < _TIMINGS:
            return
        quickest, last = min(self._timings), len(_COARSENESSES) - 1
        self.is_hopeless = self._step == last and quickest > _TOO_SLOW
        way = 2 if quickest > _TOO_SLOW else 1 if quickest > _BUSY else -1 if max(self._timings) < _IDLE else 0
        if way:
            self._step = min(max(self._step + way, 0), last)
            self._timings.clear()


class GlowBudget:
    """A switch that drops the glow round the cells while dropping frames is not enough for a slow machine."""

    def __init__(self) -> None:
        self.affords_glow = True
        self._slow_since = self._fast_since = 0.0

    def count_frame(self, now: float, work: float) -> None:
        """Note that a frame took `work` seconds."""
        if work < _SLOW_FRAME:
            self._slow_since = now
        if work > _FAST_FRAME:
            self._fast_since = now
        is_slow, is_fast = now - self._slow_since > _SLOW_FOR, now - self._fast_since > _FAST_FOR
        if is_slow or is_fast:
            self.affords_glow = is_fast
            self._slow_since = self._fast_since = now
