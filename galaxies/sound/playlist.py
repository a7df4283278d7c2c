"""What is playing, how loudly, and the order in which tracks play."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from galaxies.settings.table import LiveSettings
from galaxies.sound.tracks import Tags, Track, is_bundled

QUIETEST = 1 / 128  # The mixer has no step between this and silence.
_ROOM_FOR_CHIMES = 0.8


@dataclass
class PlayerState:
    """What is playing, and how loudly. Keys change these values, and the transport acts on them."""

    settings: LiveSettings
    tracks: tuple[Track, ...] = ()
    paused: bool = False
    skips: int = 0  # How often the next track has been asked for, less the one before.
    playing: Tags | None = None  # The transport fills this in.

    @property
    def loudness(self) -> float:
        """The master gain, curved so that each step of the volume sounds about as big as the last."""
        volume = self.settings.now.volume
        return 0.0 if self.paused or not volume else max(QUIETEST, float((volume / 100) ** 1.5))

    @property
    def music_gain(self) -> float:
        """The music's gain, low enough that even a track at full scale cannot clip when chimes ring over it."""
        return self.loudness * (_ROOM_FOR_CHIMES if self.settings.now.chimes else 1)


class Playlist:
    """The endless order in which tracks play: ours from a random start, and an album from its first track.

    A track that fails is dropped, so failures cannot loop.
    """

    def __init__(self, tracks: Sequence[Track], is_shuffled: bool, rng: np.random.Generator) -> None:
        self.tracks, self.is_shuffled, self._rng = tracks, is_shuffled, rng
        self._dropped: set[Track] = set()
        self._order = deque(range(len(tracks)))  # From the current track on.
        self._last_round: deque[int] = deque()  # For going back.
        self._played_in_round = 0
        if is_shuffled:
            self._order = self._shuffled()
        elif tracks and is_bundled(tracks[0].path):
            self._order.rotate(int(rng.integers(len(tracks))))

    @property
    def current(self) -> Track | None:
        return self.tracks[self._order[0]] if self._order else None

    @property
    def upcoming(self) -> Track | None:
        return self.tracks[self._order[1]] if len(self._order) > 1 else self.current

    def advance(self, count: int = 1) -> None:
        """Move on by `count` tracks, or back if it is negative."""
        self._order.rotate(-count)
        self._played_in_round += count
        if self.is_shuffled and self._played_in_round >= len(self._order):
            self._begin_round()
        elif self._played_in_round < 0 and self._last_round:
            self._order, self._last_round = self._last_round, deque()
            self._order.rotate(-self._played_in_round)
            self._played_in_round += len(self._order)
        self._skip_dropped()

    def drop_current(self, backwards: bool) -> None:
        """Remove the current track for good, and move to the next, or with `backwards` to the one before."""
        self._dropped.add(self.tracks[self._order.popleft()])
        self._order.rotate(backwards)
        self._skip_dropped()

    def set_shuffled(self, is_shuffled: bool) -> None:
        """Turn shuffling on or off, keeping the current track."""
        if is_shuffled == self.is_shuffled or not self._order:
            return
        self.is_shuffled, present = is_shuffled, self._order[0]
        self._order = self._shuffled() if is_shuffled else deque(sorted(self._order))
        self._order.rotate(-self._order.index(present))
        self._played_in_round, self._last_round = 0, deque()

    def _begin_round(self) -> None:
        self._last_round, self._order, self._played_in_round = self._order, self._shuffled(), 0
        if self._order and self._order[0] == self._last_round[-1]:  # It would come twice running.
            self._order.rotate(-1)

    def _shuffled(self) -> deque[int]:
        return deque(self._rng.permutation(self._order).tolist())

    def _skip_dropped(self) -> None:
        """Skip tracks that have been dropped, as a list may name one many times."""
        while self.current in self._dropped:
            self._order.popleft()
