"""A source of music, read and analysed some way ahead of where it is being heard."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from galaxies.geometry.arrays import Floats
from galaxies.light.music_levels import MusicLevels
from galaxies.sound.analysis import AnalysedBlock, AudioAnalyser, LevelHistory
from galaxies.sound.decoding import silence
from galaxies.sound.playable import Failure
from galaxies.sound.tracks import RATE, MusicalKey, Tags
from galaxies.system.jobs import BackgroundJobs


@dataclass(frozen=True)
class Playing:
    """What some samples are part of."""

    turn: int  # In the playlist.
    tags: Tags
    key: MusicalKey  # For the chimes.


@dataclass(frozen=True, eq=False)
class Piece:
    """About a second of music, as a source yields it."""

    samples: Floats  # [sample, channel].
    playing: Playing | None  # None only when nothing is left that can be played.
    skipped: tuple[Failure, ...] = ()  # The tracks that failed just before it.


PieceStream = Iterator[Piece]


class Feed:
    """The samples of a source from `position` on, with their levels. An output moves `position` as it plays them.

    A film `waits` for the source. In a window it is read in the background.
    """

    def __init__(self, source: PieceStream, lead: float, waits: bool) -> None:
        """Keep `lead` seconds ahead."""
        self.position = self.end = 0  # In samples.
        self.has_ended = False
        self._source, self._lead, self._jobs = source, round(lead * RATE), None if waits else BackgroundJobs()
        self._analyser, self._levels = AudioAnalyser(), LevelHistory()
        self._pieces: deque[tuple[int, Piece]] = deque()  # With their starts.
        self._reached = 0  # How many of those have been handed out.

    def read_ahead(self) -> None:
        """Read more of the source if it is time to, and forget what has been heard."""
        while self._reached > 1 and self._pieces[1][0] <= self.position - RATE:
            self._pieces.popleft()
            self._reached -= 1
        self._levels.forget_before(self.position / RATE)
        if self._jobs is None:
            while self._wants_more:
                self._keep(self._next())
            return
        self._jobs.deliver()
        if self._wants_more and not self._jobs:
            self._jobs.start(self._next, self._keep, lambda _: self._keep(None))

    def newly_reached(self) -> list[Piece]:
        """Return the pieces that have begun to be heard since the last call."""
        pieces = [piece for start, piece in list(self._pieces)[self._reached :] if start <= self.position]
        self._reached += len(pieces)
        return pieces

    def samples(self, start: int, count: int) -> Floats:
        """Return some samples from near `position` on. Any that have not been read are silent."""
        samples = silence(count)
        for first, piece in self._pieces:
            if first < start + count and start < first + len(piece.samples):
                part = piece.samples[max(0, start - first) : start + count - first]
                samples[max(0, first - start) :][: len(part)] = part
        return samples

    def heard(self, ahead: float) -> MusicLevels:
        """Return the levels so many seconds after `position`."""
        return self._levels.at(self.position / RATE + ahead)

    @property
    def _wants_more(self) -> bool:
        return not self.has_ended and self.end < self.position + self._lead

    def _next(self) -> tuple[Piece, AnalysedBlock] | None:
        piece = next(self._source, None)
        return (piece, self._analyser.analyse(piece.samples)) if piece else None

    def _keep(self, read: tuple[Piece, AnalysedBlock] | None) -> None:
        if not read:
            self.has_ended = True
            return
        piece, levels = read
        self._pieces.append((self.end, piece))
        self.end += len(piece.samples)
        self._levels.add(levels)
