"""The show: a universe with its clock, modes and autopilot."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from galaxies.clock import LONG_AGO, ticks
from galaxies.director.autopilot import Autopilot
from galaxies.director.scenes import SCENES
from galaxies.life.universe import Snapshot, Universe
from galaxies.show.activity import Activity
from galaxies.show.census import Census
from galaxies.show.glare import Glare
from galaxies.show.modes import Mode
from galaxies.show.settings import DEFAULT_SPEED, Picture, Sound
from galaxies.show.signals import Cue, Notes, Ring

UNDO_DEPTH = 24
_JOLTING_SHARE = 0.02


class Show:
    """`now` is running time, which never stops. `clock` is the show's own, which stops while paused."""

    def __init__(self, universe: Universe, seed: int | None = None, autopilot: bool = False) -> None:
        self.universe = universe
        # Scenery and music draw on generators of their own, so that they cannot change the life.
        self.rng, self.scenery_rng, self.music_rng = np.random.default_rng(seed).spawn(3)
        self.picture, self.sound = Picture(), Sound()
        self.now = self.clock = 0
        self.paused = False
        self.speed: float = DEFAULT_SPEED
        self.modes: dict[str, Mode] = {}
        self.autopilot = Autopilot(universe, self.rng, autopilot)
        self.activity = Activity(universe)
        self.census = Census(universe)
        self.glare = Glare()
        self.notes = Notes()
        self.cues: deque[Cue] = deque(maxlen=32)
        self.rings: deque[Ring] = deque(maxlen=12)
        self.purple_changed_at = LONG_AGO
        self._purple_was_living = universe.purple_living
        self._stepped_at = self._steps = 0
        self._undo: deque[Snapshot] = deque(maxlen=UNDO_DEPTH)

    def open_with(self, scene: str) -> None:
        """Run a scene's first moments unseen, so that the first frame has something to show."""
        was_on, self.autopilot.is_on = self.autopilot.is_on, True
        self.autopilot.open_with(scene)
        for _ in range(SCENES[scene].opening + 1):
            self.step()
        snapshot = self.universe.snapshot()
        self.universe.restore(replace(snapshot, generation=0, ages=np.zeros_like(snapshot.ages)))
        self.autopilot.is_on = was_on
        self.cues.clear()

    def advance_to(self, now: int, frozen: bool = False) -> None:
        """Let running time pass. Generations and modes fire in order of due time, unless `frozen`."""
        if not (self.paused or frozen):
            end = self.clock + now - self.now
            while (due := self._next_due()) <= end:
                self.now, self.clock = self.now + due - self.clock, due
                if due >= self._stepped_at + self._interval:
                    self._stepped_at = due
                    self.step()
                self._launch_what_is_due()
            self.clock = end
        self.now = now

    def step(self) -> None:
        self.universe.step()
        self._steps += 1
        if not self.modes:
            self.autopilot.act(self.clock)
        self.activity.observe()
        if flare := self.activity.flare():
            self.cues.append(Cue("flare", self.now, *flare))
        self.observe()

    @property
    def phase(self) -> float:
        """How far the present generation is through its time, from 0 to 1."""
        return 1.0 if self.paused else min(1.0, (self.clock - self._stepped_at) / self._interval)

    def start(self, mode: Mode) -> None:
        self.modes[mode.name] = mode
        self._launch_what_is_due()

    @contextmanager
    def editing(self, placed_purple: bool = False, undoable: bool = True) -> Iterator[Universe]:
        """Wraps each change that the viewer makes to the universe."""
        if undoable:
            self._undo.append(self.universe.snapshot())
        before = self.census.populations[-1]
        yield self.universe
        self.autopilot.stand_back(self.clock, placed_purple)
        self.observe()
        if abs(self.census.populations[-1] - before) > _JOLTING_SHARE * self.universe.width * self.universe.height:
            self.glare.jolt(self.now)

    def undo(self) -> bool:
        if not self._undo:
            return False
        with self.editing(self._undo[-1].purple_living, undoable=False) as universe:
            universe.restore(self._undo.pop())
        return True

    def kill_purple(self) -> None:
        self.universe.kill_purple()
        self.observe()

    def note(self, text: str) -> None:
        self.notes.add(text, self.now, is_warning=False)

    def warn(self, text: str) -> None:
        self.notes.add(text, self.now, is_warning=True)

    @property
    def _interval(self) -> int:
        return ticks(1 / self.speed)

    def _next_due(self) -> int:
        ready = (mode.due for mode in self.modes.values() if mode.is_ready(self._steps))
        return max(self.clock, min((self._stepped_at + self._interval, *ready)))

    def _launch_what_is_due(self) -> None:
        for mode in list(self.modes.values()):
            if mode.due <= self.clock and mode.is_ready(self._steps):
                launch = mode.launch(self.rng, self._steps)
                mode.due = self.clock + mode.interval
                with self.editing(mode.purple, undoable=False) as universe:
                    x, y = universe.width // 2 + launch.dx, universe.height // 2 + launch.dy
                    universe.sow(launch.pattern.centred_on(x, y), mode.purple)
                self.cues.append(Cue("pulse" if mode.name == "pulse" else "stamp", self.now, purple=mode.purple))
                if mode.finished:
                    del self.modes[mode.name]
                    self.note(f"{mode.title}: all launched")

    def observe(self) -> None:
        """Take in a change to the universe or to how it is painted."""
        self.census.observe()
        density = self.census.populations[-1] / (self.universe.width * self.universe.height)
        self.glare.observe(density, self.picture.flame, self.now)
        if (living := self.universe.purple_living) != self._purple_was_living:
            self._purple_was_living, self.purple_changed_at = living, self.now
            if self.universe.purple_population:
                self.cues.append(Cue("waking" if living else "death", self.now, purple=True))
