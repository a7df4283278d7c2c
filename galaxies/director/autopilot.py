"""Performs one scene after another. The viewer may play inside a scene, or take the universe over."""

import numpy as np

from galaxies.clock import Clock, seconds
from galaxies.director.performance import Ending, Moment, Performance
from galaxies.director.programme import Programme
from galaxies.life.open_universe import OpenUniverse
from galaxies.life.universe import Universe

_SEEDS = 2**32

# In seconds, for a universe that is the viewer's. After the first it may go, and after the second more it must.
_HANDS_OFF, _HANDS_OFF_FOR_PURPLE, _LONGEST_ADOPTION = 120, 600, 120
_STALE = 0.0002  # A share of the universe that is new cells. A stray glider or two stays below it.


class Autopilot:
    def __init__(self, clock: Clock, rng: np.random.Generator, programme: Programme, is_on: bool) -> None:
        self.is_on, self.is_held, self.programme = is_on, False, programme
        self.scene: str | None = None  # The last one begun.
        self.performance: Performance | None = None  # None while the universe is the viewer's.
        self.clock, self.rng = clock, rng
        self._touched_at = clock.played
        self._purple_is_viewers = False
        self._ending: Ending | None = None

    @property
    def is_performing(self) -> bool:
        return self.is_on and self.performance is not None

    @property
    def seconds_left(self) -> float:
        """Of the scene, before its life begins to be put out."""
        return self.performance.seconds_left if self.performance and self.is_on and not self.is_held else np.inf

    @property
    def moment(self) -> Moment | None:
        return self.performance.moment if self.performance and self.is_on else None

    def begin(self, scene: str, universe: Universe) -> Performance:
        return self._perform(Moment(scene, int(self.rng.integers(_SEEDS)), self.programme.length()), universe)

    def take_up(self, moment: Moment, universe: Universe) -> None:
        """Go on with a scene, in a universe that is as it was at that moment."""
        self.is_on = True
        self._perform(moment, universe).touch()

    def _perform(self, moment: Moment, universe: Universe) -> Performance:
        self.scene, self._ending = moment.scene, None
        self.performance = Performance(self.programme.scenes[moment.scene], moment, universe)
        return self.performance

    def stand_back(self, placed_purple: bool = False) -> None:
        """The universe is the viewer's now, and whatever was being staged is over."""
        self.performance = self._ending = None
        self._touched_at = self.clock.played
        self._purple_is_viewers |= placed_purple

    def act(self, universe: Universe) -> bool:
        """Call once a generation. Says whether it is time for the next scene."""
        self._purple_is_viewers &= universe.purple_living
        passed = seconds(self.clock.interval)
        if self.performance:
            self.performance.ground.follow()
        if not self.is_on:
            return False
        if isinstance(universe, OpenUniverse):  # It has no end to put out, and only time says that it is stale.
            return self._may_end(is_stale=False)
        if self.seconds_left > 0 if self.performance else not (self._ending or self._may_end(_is_stale(universe))):
            self._ending = None
            if self.performance:
                self.performance.advance(passed)
            return False
        self._ending = self._ending or Ending(universe, self.rng)
        return self._ending.advance(passed)

    def _may_end(self, is_stale: bool) -> bool:
        """A universe that it did not sow lives out its life first."""
        hands_off = _HANDS_OFF_FOR_PURPLE if self._purple_is_viewers else _HANDS_OFF
        adopted_for = seconds(self.clock.played - self._touched_at) - hands_off
        if adopted_for < 0 or (self.is_held and self.scene):
            return False
        return adopted_for > _LONGEST_ADOPTION or is_stale


def _is_stale(universe: Universe) -> bool:
    return universe.new_population < _STALE * universe.width * universe.height
