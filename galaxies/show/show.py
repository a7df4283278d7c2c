"""The show: a universe that runs by a clock, with its modes, autopilot and history."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Protocol

import numpy as np

from galaxies.clock import Clock
from galaxies.director.autopilot import Autopilot
from galaxies.director.camera import Bookmark, Camera
from galaxies.director.scenes import SCENES, Scene
from galaxies.director.shots import Shot
from galaxies.director.view import Point, plain_size
from galaxies.life.arrays import Mask
from galaxies.life.rules import Board
from galaxies.life.snapshots import LayerCopy
from galaxies.life.universe import Universe, universe_from
from galaxies.show.census import Census
from galaxies.show.events import Cue, EventLog
from galaxies.show.flares import Flares
from galaxies.show.history import Change, History, UndoStep
from galaxies.show.modes import Mode


class Watcher(Protocol):
    """Follows every generation, however few of them are shown."""

    def stepped(self, universe: Universe) -> None: ...

    def start_afresh(self, universe: Universe) -> None:
        """The universe has been wiped, or is another one."""

    def erased(self, cells: Mask) -> None:
        """The viewer has rubbed out a place."""

    def opened(self) -> None:
        """What has run unseen is about to be shown."""


class Show:
    """Unless its board `is_fixed`, each scene has a universe of its own size."""

    def __init__(
        self,
        universe: Universe,
        clock: Clock,
        camera: Camera,
        rng: np.random.Generator,
        autopilot: bool,
        is_fixed: bool,
    ) -> None:
        self.universe, self.clock, self.camera, self.rng = universe, clock, camera, rng
        self.is_fixed = is_fixed
        self.events = EventLog(clock)
        self.modes: dict[str, Mode] = {}
        self.autopilot = Autopilot(universe, rng, autopilot, self._make_room)
        self.census = Census(universe)
        self.history = History(clock, camera, self.events)
        self._flares = Flares(universe)
        self._watchers: list[Watcher] = []
        self._purple_was_living = universe.purple_living
        self._steps = 0
        # An opened drawing brings its own, which must not outlast it.
        self._own_board, self._own_rule = universe.board, universe.rule

    def add_watcher(self, watcher: Watcher) -> None:
        self._watchers.append(watcher)

    def open_with(self, scene: str) -> None:
        """Run a scene's first moments unseen and unheard, so that the first frame has something to show."""
        script = self.autopilot.open_with(scene)
        for _ in range(SCENES[scene].opening + 1):
            self.universe.step()
            next(script)
            self._flares.observe()
            for watcher in self._watchers:
                watcher.stepped(self.universe)
        self.universe.restore_layers(replace(self.universe.copy_layers(), generation=0, age_digits=()))
        self._purple_was_living = self.universe.purple_living
        for watcher in self._watchers:
            watcher.opened()
        self._take_stock()

    def advance_to(self, now: int, frozen: bool = False) -> None:
        """Let running time pass. Generations and modes fire in order of due time, unless `frozen`."""
        clock = self.clock
        if not (clock.paused or frozen):
            end = clock.played + now - clock.now
            while (due := self._next_due()) <= end:
                clock.now, clock.played = clock.now + due - clock.played, due
                if due >= clock.stepped_at + clock.interval:
                    clock.stepped_at = due
                    self.step()
                self._launch_what_is_due()
            clock.played = end
        clock.now = now

    def step(self) -> None:
        self.history.before_step(self.universe)
        self.universe.step()
        self._steps += 1
        if not self.modes:
            self.autopilot.act(self.clock.played)
        for watcher in self._watchers:
            watcher.stepped(self.universe)
        if flare := self._flares.observe():
            self.events.add(Cue(self.clock.now, "flare", *flare))
        self._take_stock()

    def start(self, mode: Mode) -> None:
        self.modes[mode.name] = mode
        self._launch_what_is_due()

    @contextmanager
    def editing(self, change: Change = Change.EDIT, places_purple: bool = False) -> Iterator[Universe]:
        """Wraps each change that the viewer makes to the universe."""
        self.history.before(change, self.universe)
        try:
            yield self.universe
        finally:
            self._hand_over(places_purple)

    @contextmanager
    def starting_afresh(self) -> Iterator[Universe]:
        """Wraps a change that replaces all the life. It gives the plain stage, unless the board is fixed."""
        with self.editing(Change.FRESH_START):
            self._set_stage(plain_size(self.camera.size))
            yield self.universe
            self._tell_of_fresh_start()

    def grow_to(self, size: Point) -> None:
        """Enlarge the board, unless it is fixed or something lives on it."""
        if not (self.is_fixed or self.universe.population):
            self._set_stage((max(size[0], self.universe.width), max(size[1], self.universe.height)))

    def rub_out(self, cells: Mask) -> None:
        """Erase a place, and its light too. Call inside `editing`."""
        self.universe.erase(cells)
        for watcher in self._watchers:
            watcher.erased(cells)

    def open(self, layers: LayerCopy, view: Bookmark | None) -> None:
        """Put another universe in the place of this one, which undo brings back."""
        with self.editing(Change.FRESH_START, layers.purple_living):
            self._move_to(universe_from(layers), view or Bookmark(self.camera.size, None))
        self.history.count_as_drawn()

    def undo(self) -> UndoStep | None:
        if not (step := self.history.take_back(self.universe)):
            return None
        checkpoint, universe = step.checkpoint, self.universe
        if (checkpoint.board, checkpoint.rule, step.view.shot) == (universe.board, universe.rule, self.camera.shot):
            universe.restore_layers(checkpoint.layers())
            self._tell_of_fresh_start()
        else:
            self._move_to(universe_from(checkpoint.layers()), step.view)
        self.clock.paused |= step.is_drawing  # Or it would die again at once.
        self._hand_over(checkpoint.purple_living)
        return step

    def kill_purple(self) -> None:
        self.universe.kill_purple()
        self._take_stock()

    def _make_room(self, scene: Scene) -> None:
        self._set_stage(scene.size_for(self.camera.size), scene.shot)
        self._tell_of_fresh_start()

    def _set_stage(self, size: Point, shot: Shot | None = None) -> None:
        """Move to an empty universe that carries on from this one, unless this one will do."""
        board = self._own_board if self.is_fixed else Board(*size, self._own_board.wrap)
        shot = None if self.is_fixed else shot
        if shot or self.camera.shot or (board, self._own_rule) != (self.universe.board, self.universe.rule):
            universe = Universe(board.width, board.height, self._own_rule, "wrap" if board.wrap else "dead")
            universe.generation = self.universe.generation
            self._move_to(universe, Bookmark(self.camera.size, None, shot))

    def _move_to(self, universe: Universe, view: Bookmark) -> None:
        self.universe, self.census = universe, Census(universe)
        self.autopilot.move_to(universe)
        self.camera.return_to(universe.board, view)
        self._tell_of_fresh_start()

    def _tell_of_fresh_start(self) -> None:
        self._flares = Flares(self.universe)
        for watcher in self._watchers:
            watcher.start_afresh(self.universe)

    def _hand_over(self, placed_purple: bool) -> None:
        self.autopilot.stand_back(self.clock.played, placed_purple)
        self._take_stock()

    def _take_stock(self) -> None:
        self.census.observe()
        if (living := self.universe.purple_living) != self._purple_was_living:
            self._purple_was_living = living
            if self.universe.purple_population:
                self.events.add(Cue(self.clock.now, "waking" if living else "death", purple=True))

    def _next_due(self) -> int:
        ready = (mode.due for mode in self.modes.values() if mode.is_ready(self._steps))
        return max(self.clock.played, min((self.clock.stepped_at + self.clock.interval, *ready)))

    def _launch_what_is_due(self) -> None:
        for mode in list(self.modes.values()):
            if mode.due <= self.clock.played and mode.is_ready(self._steps):
                self._launch(mode)

    def _launch(self, mode: Mode) -> None:
        launch = mode.launch(self.rng, self._steps)
        mode.due = self.clock.played + mode.interval
        with self.editing(Change.LAUNCH, mode.purple) as universe:
            x, y = universe.width // 2 + launch.dx, universe.height // 2 + launch.dy
            universe.sow(launch.pattern.centred_on(x, y), mode.purple)
        self.events.add(Cue(self.clock.now, mode.cue, purple=mode.purple))
        if mode.finished:
            del self.modes[mode.name]
            self.events.note(f"{mode.title}: all launched")
