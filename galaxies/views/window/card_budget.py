"""Suiting the resolution of soft light to the time that the graphics card takes."""

from collections import deque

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
        way = (quickest > _BUSY) + (quickest > _TOO_SLOW) - (max(self._timings) < _IDLE)
        if way:
            self._step = min(max(self._step + way, 0), last)
            self._timings.clear()
