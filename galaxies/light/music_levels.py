"""The measurements of the music to which the picture responds."""

import math
from typing import NamedTuple

STRIKE_SECONDS = 1.8  # For which a struck note lights its place.
CHANGE_NOTICE = 0.6  # Seconds before a passage begins, from which it counts.


class Strike(NamedTuple):
    """A struck note."""

    time: float  # In the track.
    force: float  # This and the pitch run from 0 to 1.
    pitch: float


class MusicLevels(NamedTuple):
    """The levels of the music's low and high ends, from 0 to 1, with the notes that were lately struck."""

    low: float = 0.0
    high: float = 0.0
    strikes: tuple[Strike, ...] = ()
    time: float = 0.0  # In the track.
    change_in: float = math.inf  # Seconds until the song changes, or below 0 just after it has.
    is_quiet: bool = False  # Beside the last minute or so.

    def scaled(self, share: float) -> "MusicLevels":
        """Return these levels, and the force of each note, multiplied by `share`."""
        if share == 1:
            return self
        strikes = tuple(Strike(strike.time, share * strike.force, strike.pitch) for strike in self.strikes)
        return self._replace(low=share * self.low, high=share * self.high, strikes=strikes)


SILENCE = MusicLevels()
