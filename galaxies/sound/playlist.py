"""The endless order in which some tracks play."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.sound.tracks import Track, is_bundled


@dataclass(frozen=True, eq=False)
class Playlist:
    """A track for every whole number, or *turn*. Shuffled, each round of the tracks has an order of its own."""

    tracks: Sequence[Track]
    is_shuffled: bool
    seed: int
    first_turn: int = 0  # A round begins with this turn,
    first_track: int = 0  # and this track.
    failed: dict[Track, str] = field(default_factory=dict)  # With the reason.

    @classmethod
    def of(cls, tracks: Sequence[Track], is_shuffled: bool, rng: np.random.Generator) -> "Playlist":
        """Return a playlist that begins an album at its first track, and our own music anywhere."""
        begins_anywhere = bool(tracks) and (is_shuffled or is_bundled(tracks[0].path))
        first = int(rng.integers(len(tracks))) if begins_anywhere else 0
        return cls(tracks, is_shuffled, int(rng.integers(2**32)), first_track=first)

    def track_at(self, turn: int) -> Track:
        return self.tracks[self._number_at(turn)]

    def moved(self, turn: int, count: int) -> int:
        """Return the turn that is `count` tracks on, or back, among those that have not failed."""
        way = 1 if count > 0 else -1
        for _ in range(abs(count)):
            turns = range(turn + way, turn + 2 * way * (len(self.tracks) + 1), way)
            turn = next((one for one in turns if self.tracks and self.track_at(one) not in self.failed), turn)
        return turn

    def reordered(self, is_shuffled: bool, turn: int) -> "Playlist":
        """Return the playlist with shuffling on or off, and the same track at `turn`."""
        first = self._number_at(turn) if self.tracks else 0
        return replace(self, is_shuffled=is_shuffled, first_turn=turn, first_track=first)

    def _number_at(self, turn: int) -> int:
        count = len(self.tracks)
        lap, place = divmod(turn - self.first_turn, count)
        if not self.is_shuffled or count < 3:
            return (self.first_track + place) % count
        order, before = (_order(self.seed, one, count, self.first_track) for one in (lap, lap - 1))
        if order[0] == before[-1] and place < 2 and lap:  # It would come twice running.
            place = 1 - place
        return int(order[place])


@lru_cache(maxsize=4)
def _order(seed: int, lap: int, count: int, first_track: int) -> Array:
    lap = 0 if lap == -1 else lap  # Going back from the first track must not play it again.
    order = np.random.default_rng((seed, lap % 2**32)).permutation(count)
    return order if lap else np.roll(order, -int(np.flatnonzero(order == first_track)[0]))
