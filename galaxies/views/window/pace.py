"""Keeps the beat of frames, and decides what to give up when the machine cannot."""

SLOWEST_BEAT = 1 / 15  # Keys and music are tended at least this often, whatever the frame rate.
# Time beyond this is forgotten, so that a stall or a suspend causes no burst of catching up.
_LONGEST_STALL = 0.15
# Glow is given up only when dropping frames has brought them below about 15 a second.
_TOO_SLOW, _FAST_AGAIN = 1 / 15, 1 / 60
_SECONDS_TO_JUDGE, _SECONDS_TO_TRUST = 2, 30


class Pace:
    def __init__(self, now: float) -> None:
        self.affords_glow = True
        self._beat = now
        self._slow_since = self._fast_since = now

    def wait(self, now: float, period: float) -> float:
        """How long until the next beat."""
        return max(0.0, self._beat + period - now)

    def beat(self, now: float, period: float) -> float:
        """The time to give the show: whole beats, so that motion stays even however the sleeps fall."""
        beats = max(1, int((now - self._beat) / period))
        self._beat += beats * period
        return period * min(beats, 1 + int(_LONGEST_STALL / period))

    def painted(self, now: float, work: float) -> None:
        if work < _TOO_SLOW:
            self._slow_since = now
        if work > _FAST_AGAIN:
            self._fast_since = now
        is_slow, is_fast = now - self._slow_since > _SECONDS_TO_JUDGE, now - self._fast_since > _SECONDS_TO_TRUST
        if is_slow or is_fast:
            self.affords_glow = is_fast
            self._slow_since = self._fast_since = now
