"""Reads a little ahead in a track, so that what the music is doing is known by the time that it is heard."""

from collections import deque
from pathlib import Path

from galaxies.jobs import BackgroundJobs
from galaxies.light.heard import STRIKE_SECONDS, Heard
from galaxies.sound.decoding import Decoder
from galaxies.sound.ear import HOP, HOP_SECONDS, Ear, Passage

_PASSAGE = 96 * HOP
_AHEAD = 8  # Seconds.
_LONGEST_HUSH = 0.5  # Seconds of silence that are kept at each end of a track.
_UNSEEN = 0.01  # A response.


class Listener:
    """A film waits for it. In a window it works in the background, and what it has not reached is taken for silence."""

    def __init__(self, track: Path, waits: bool, origin: float = 0) -> None:
        """It listens from `origin` seconds into the file, and all its times count from there."""
        self.track, self.origin, self.has_read_all = track, origin, False
        self._decoder, self._ear = Decoder(track, origin), Ear()
        self._jobs = None if waits else BackgroundJobs()
        self._passages: deque[Passage] = deque()
        self._read_to = 0.0
        self._audible: tuple[float, float] | None = None

    @property
    def start(self) -> float:
        """Where to begin after another track, as far as is known yet."""
        return max(0.0, self._audible[0] - _LONGEST_HUSH) if self._audible else 0.0

    def has_only_silence_after(self, position: float) -> bool:
        """Not of a track that ends with its sound, where the output knows best."""
        if not (self.has_read_all and self._audible):
            return False
        end = self._audible[1] + _LONGEST_HUSH
        return end < position and end + _LONGEST_HUSH < self._read_to

    def follow(self, position: float) -> None:
        if self._jobs is None:
            while self._wants_more(position):
                self._keep(self._next_passage())
        else:
            self._jobs.deliver()
            if self._wants_more(position) and not self._jobs:
                self._jobs.start(self._next_passage, self._keep, lambda _: self._keep(None))
        while self._passages and self._passages[0].end < position - STRIKE_SECONDS:
            self._passages.popleft()

    def heard(self, position: float) -> Heard:
        low = high = 0.0
        for passage in self._passages:
            if 0 <= (moment := round((position - passage.start) / HOP_SECONDS)) < len(passage.low):
                low, high = float(passage.low[moment]), float(passage.high[moment])
        strikes = (strike for passage in self._passages if passage.start <= position for strike in passage.strikes)
        return Heard(low, high, tuple(s for s in strikes if 0 <= position - s.time < STRIKE_SECONDS), position)

    def _wants_more(self, position: float) -> bool:
        """A silence is read to its end, to learn whether anything follows it."""
        is_in_silence = not self._audible or self._audible[1] < self._read_to - _LONGEST_HUSH
        return not self.has_read_all and (is_in_silence or self._read_to < position + _AHEAD)

    def _next_passage(self) -> Passage | None:
        samples = self._decoder.take(_PASSAGE)
        return self._ear.hear(samples) if len(samples) else None

    def _keep(self, passage: Passage | None) -> None:
        if not passage:
            self.has_read_all = True
            return
        self._read_to = passage.end
        if passage.audible:
            self._audible = (self._audible or passage.audible)[0], passage.audible[1]
        if passage.audible or max(passage.low[0], passage.high[0]) > _UNSEEN:
            self._passages.append(passage)
