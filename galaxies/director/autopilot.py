"""Stages one scene after another, and keeps its hands off the viewer's own work."""

from collections.abc import Callable

import numpy as np

from galaxies.clock import LONG_AGO, ticks
from galaxies.director.scenes import SCENES, Scene
from galaxies.director.stage import Script, Stage, wait
from galaxies.life.universe import Universe

_HANDS_OFF = ticks(120)
_HANDS_OFF_FOR_PURPLE = ticks(600)

# Shares of the universe that are new cells. A stray glider or two stays below both.
_STALE = 0.0002
_WANING = 0.001

# In generations.
_PATIENCE = 150
_LONGEST_WANING = 240
_LONGEST_ADOPTION = 1800
_DYING, _PUT_OUT_EVERY = 150, 2
_DIMMING, _REST = 60, 20  # The light of the sky goes out with the last of the stars.


class Autopilot:
    def __init__(
        self, universe: Universe, rng: np.random.Generator, is_on: bool, make_room: Callable[[Scene], None]
    ) -> None:
        """`make_room` is called as each scene begins, and may move the autopilot to a universe that suits it."""
        self._make_room = make_room
        self.presence = 1.0  # How much of the sky's light is left, as a scene ends.
        self.is_on = is_on
        self.scene: str | None = None
        self.scenes_begun = 0
        self._universe = universe
        self._stage = Stage(universe, rng)
        self._to_come: list[str] = []
        self._script = self._adopt()
        self._touched_at = LONG_AGO
        self._purple_is_viewers = False

    def move_to(self, universe: Universe) -> None:
        self._universe, self._stage = universe, Stage(universe, self._stage.rng)

    def open_with(self, scene: str) -> Script:
        self._script = self._perform(scene)
        return self._script

    def switch(self, is_on: bool) -> None:
        self.is_on = is_on
        self._script, self.presence = self._adopt(), 1.0
        self._touched_at = LONG_AGO

    def stand_back(self, clock: int, placed_purple: bool = False) -> None:
        """The viewer has changed the universe, so whatever was being staged is over."""
        self._touched_at = clock
        self._purple_is_viewers |= placed_purple
        self._script, self.presence = self._adopt(), 1.0

    def act(self, clock: int) -> None:
        """Call once a generation."""
        self._purple_is_viewers &= self._universe.purple_living
        hands_off = _HANDS_OFF_FOR_PURPLE if self._purple_is_viewers else _HANDS_OFF
        if self.is_on and clock - self._touched_at >= hands_off:
            next(self._script)

    def _adopt(self) -> Script:
        """Let a universe that it did not sow live out its life, then carry on with scenes."""
        if self._universe.population:
            yield from self._wane(_LONGEST_ADOPTION, _STALE)
            yield from self._die()
        yield from self._perform(self._next_scene())

    def _perform(self, scene: str) -> Script:
        while True:
            self.scene, stale_for = scene, 0
            self.scenes_begun += 1
            self._make_room(SCENES[scene])
            self.presence = 1.0
            for _ in SCENES[scene].script(self._stage):
                yield
                stale_for = stale_for + 1 if self._stage.new_share < _STALE else 0
                if stale_for > _PATIENCE:
                    break
            yield from self._wane(_LONGEST_WANING, _WANING)
            yield from self._die()
            scene = self._next_scene()

    def _wane(self, longest: int, threshold: float) -> Script:
        for _ in range(longest):
            if self._stage.new_share < threshold:
                return
            yield

    def _die(self) -> Script:
        """Put the stars out, patch by patch, along a ragged front."""
        stage = self._stage
        slant = stage.between(0, 7)
        fronts = (-np.hypot(stage.x, stage.y), stage.x * np.cos(slant) + stage.y * np.sin(slant))
        order = fronts[stage.rng.integers(2)] + 0.2 * stage.noise(0.4) + stage.rng.normal(0, 0.2, stage.x.shape)
        deadlines = np.quantile(order, np.linspace(0, 1, _DYING))
        for left, deadline in zip(range(_DYING - 1, -1, -1), deadlines, strict=True):
            if left % _PUT_OUT_EVERY == 0:
                stage.erase(order <= deadline)
            self.presence = min(1.0, left / _DIMMING)
            yield
        stage.kill_purple()
        yield from wait(_REST)

    def _next_scene(self) -> str:
        """Every other scene has its turn before one comes again."""
        if not self._to_come:
            self._to_come = [str(name) for name in self._stage.rng.permutation(list(SCENES)) if name != self.scene]
        return self._to_come.pop()
