"""The show: a universe that runs by a clock, with its modes, autopilot and history."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from galaxies.clock import DEFAULT_SPEED, FASTEST_SPEED, FASTEST_STEPPING, Clock
from galaxies.director.autopilot import Autopilot
from galaxies.director.camera import Bookmark, Camera
from galaxies.director.director import Director
from galaxies.director.performance import Performance
from galaxies.director.scenes import SCENES
from galaxies.director.view import Point, plain_size
from galaxies.errors import PatternError
from galaxies.life.arrays import Bytes, Cells, Mask
from galaxies.life.boxes import Box
from galaxies.life.expanse import Expanse
from galaxies.life.hashlife import can_leap
from galaxies.life.open_universe import OpenUniverse, universe_from
from galaxies.life.patch import Patch
from galaxies.life.rules import Board, Rule
from galaxies.life.universe import Universe
from galaxies.show.census import Census
from galaxies.show.events import Cue, EventLog, Title
from galaxies.show.flares import Flares
from galaxies.show.history import Change, History, UndoStep
from galaxies.show.modes import Mode
from galaxies.show.open_plane import OpenPlane
from galaxies.show.ruling import under_rule
from galaxies.show.timeline import Keepsake, Mark, Place, Way, replay
from galaxies.show.watcher import Watcher

_DISSOLVE, _QUICK_DISSOLVE = 7.0, 1.2  # Seconds from one scene to the next, and when the viewer has asked for it.
_MODE_ROOM = 50  # Cells across, that the camera shows of a mode's first launches.
_SLOWEST_SEEN_FROM_BIRTH = 10  # Generations a second. Any slower, and a scene would be dark for too long.


class Show:
    """Unless its board `is_fixed`, each scene has a universe of its own size."""

    def __init__(
        self, universe: Universe, camera: Camera, autopilot: Autopilot, director: Director, is_fixed: bool
    ) -> None:
        self.plane: OpenPlane | None = None
        self.limit: PatternError | None = None  # That it last stopped at.
        self.universe, self.camera, self.autopilot, self.director = universe, camera, autopilot, director
        self.clock: Clock = autopilot.clock
        self.rng: np.random.Generator = autopilot.rng
        self.is_fixed = is_fixed
        self.events = EventLog(self.clock)
        self.modes: dict[str, Mode] = {}
        self.census = Census(universe)
        self.history = History(autopilot, camera, self.events)
        self._flares = Flares(universe)
        self._watchers: list[Watcher] = []
        self._purple_was_living = universe.purple_living
        self._steps = 0
        # An opened drawing brings its own, which must not outlast it.
        self._own_board, self._own_rule = universe.board, universe.rule
        self._chosen_rule: Rule | None = None

    def add_watcher(self, watcher: Watcher) -> None:
        self._watchers.append(watcher)

    def open_on_the_plane(self, universe: OpenUniverse, view: Bookmark, last_generation: int | None = None) -> None:
        """The board that it began with is then only for `z` and `x`."""
        self._move_to(universe, view, last_generation)
        self._purple_was_living = universe.purple_living

    @property
    def fastest_speed(self) -> int:
        return FASTEST_SPEED if self.plane and can_leap(self.universe.rule) else FASTEST_STEPPING

    def open_with_a_scene(self) -> None:
        programme = self.autopilot.programme
        self._begin(programme.pick(programme.first), dissolve=0, at_once=True)

    def go_to_scene(self, name: str) -> None:
        """At once. Undo brings back a universe that was the viewer's."""
        if not self.autopilot.performance and self.universe.population:
            self.history.before(Change.FRESH_START, self.universe)
        self.autopilot.is_on, self.clock.paused = True, False
        self._begin(name, _QUICK_DISSOLVE, at_once=True)

    def advance_to(self, now: int, frozen: bool = False) -> None:
        """Let running time pass. Generations and modes fire in order of due time, unless `frozen`."""
        clock = self.clock
        if not (clock.paused or frozen):
            end = clock.played + now - clock.now
            while (due := self._next_due()) <= end and not clock.paused:
                clock.now, clock.played = clock.now + due - clock.played, due
                if due >= clock.stepped_at + clock.interval:
                    clock.stepped_at = due
                    self.step(clock.stride)
                self._launch_what_is_due()
            clock.played = end
        clock.now = now

    def prepare(self, generations: int) -> bool:
        """Do a slice of the work for the next step, which on the open plane may be long. Says whether it is ready."""
        try:
            return not self.plane or self.plane.universe.prepare(generations)
        except PatternError as error:
            self.stop_at(error)
            return False

    def step(self, generations: int = 1) -> None:
        """Only on the open plane may it be more than one."""
        self.history.before_step(self.universe)
        turns = self.universe.turns
        try:
            if self.plane:
                self.plane.check_for_explosion()
                self.plane.universe.leap(generations)
            else:
                self.universe.step()
        except PatternError as error:
            self.stop_at(error)
            return
        self._steps += generations
        self.history.timeline.stepped(self.universe, generations)
        if self.autopilot.act(self.universe):
            self._begin(self.autopilot.programme.next(), _DISSOLVE, self.clock.speed < _SLOWEST_SEEN_FROM_BIRTH)
            return
        if self.universe.turns != turns:
            self._tell_of_turn()
        if self.universe.turns != turns and generations == 1 and (flare := self._flares.observe()):
            self.events.add(Cue(self.clock.now, "flare", *flare))
            self.director.flared((flare[0] * self.universe.width, flare[1] * self.universe.height))
        self.director.follow(self.universe, generations)
        self._keep_up()
        self._take_stock()

    def arrive(self, whole: Expanse, generations: int) -> None:
        """At what the open plane holds so many generations later."""
        if self.plane:
            self.history.before_step(self.universe)
            self.plane.universe.arrive(whole, generations)
            self._steps += generations
            self.history.timeline.stepped(self.universe, generations)
            self.plane.tracker.look_afresh(self.camera.size)
            self._keep_up()
            self._tell_of_fresh_start()
            self._take_stock()

    def stop_at(self, limit: PatternError) -> None:
        self.limit, self.clock.paused = limit, True
        self.events.warn(f"Paused, as {limit}")

    def get_ready_to_be_seen(self) -> None:
        """Call before taking the camera's view for a picture."""
        self._keep_up()
        if self.plane and self.plane.universe.look():
            self._tell_of_turn()

    def start(self, mode: Mode) -> None:
        self.modes[mode.name] = mode
        mode.centre = self.camera.centre
        self.director.touched()
        self.director.landed((self.universe.width / 2, self.universe.height / 2), _MODE_ROOM)
        self._launch_what_is_due()

    @contextmanager
    def editing(self, change: Change = Change.EDIT, places_purple: bool = False) -> Iterator[Universe]:
        """Wraps a change by which the viewer takes the universe over."""
        with self._changing(change):
            self.autopilot.stand_back(places_purple)
            yield self.universe

    def place(
        self,
        cells: Cells,
        purple: bool,
        change: Change = Change.EDIT,
        room: Box | None = None,
        states: Bytes | None = None,
    ) -> None:
        """Set some cells, after clearing some room for them. A scene goes on round them."""
        with self._changing(change):
            if room:
                self.universe.kill(room.cells())
            if self.plane:
                self.plane.tracker.include(Box.around(cells))
            self.universe.sow(cells, purple, states=states)
            if self.autopilot.performance:
                self.autopilot.performance.viewer_placed(cells, purple)
            else:
                self.autopilot.stand_back(purple)

    def rub_out(self, cells: Mask, change: Change) -> None:
        """Erase a place, and its light too. A scene goes on round it."""
        with self._changing(change):
            self.universe.erase(cells)
            for watcher in self._watchers:
                watcher.erased(cells)
            if self.autopilot.performance:
                self.autopilot.performance.viewer_erased(cells)
            else:
                self.autopilot.stand_back()

    @contextmanager
    def starting_afresh(self) -> Iterator[Universe]:
        """Wraps a change that replaces all the life. It gives the plain stage, unless the board is fixed."""
        with self.editing(Change.FRESH_START):
            self._set_stage(plain_size(self.camera.size))
            yield self.universe
            self._tell_of_fresh_start()

    def grow_to(self, size: Point) -> None:
        """Enlarge the board, unless it is fixed or something lives on it."""
        if not (self.is_fixed or self.plane or self.universe.population):
            self._set_stage((max(size[0], self.universe.width), max(size[1], self.universe.height)))

    def open(self, universe: Universe, view: Bookmark | None = None) -> None:
        """Put another universe in the place of this one, which undo brings back."""
        with self.editing(Change.FRESH_START, universe.purple_living):
            self._move_to(universe, view or Bookmark(self.camera.size, None))
        self.modes.clear()
        self.autopilot.is_on = False

    def change_rule(self, rule: Rule) -> None:
        """It holds for `z` and `x` too, until the next scene. Raises PatternError or RuleError."""
        universe = under_rule(self.universe, rule)
        with self.editing():
            self._move_to(universe, self.camera.bookmark())
        self._chosen_rule = rule

    def undo(self) -> UndoStep | None:
        return self._take_back(self.history.undo(self.universe))

    def redo(self) -> UndoStep | None:
        return self._take_back(self.history.redo(self.universe))

    def go_back(self, way: Way) -> None:
        """To its place on the timeline."""
        if start := way.place.stretch.start:
            self.history.before_going_back(self.universe, way.crosses_an_edit)
            self._bring_back(start, way.place, replays=True)

    def _take_back(self, step: UndoStep | None) -> UndoStep | None:
        if step:
            self._bring_back(step.kept, step.place, replays=False)
            self.clock.paused |= step.is_drawing  # Or it would die again at once.
            if not self.autopilot.performance:
                self._tell_of_fresh_start()
        return step

    def _bring_back(self, kept: Keepsake, place: Place | None, replays: bool) -> None:
        is_same_stage, performance = self._is_on_stage(kept), self.autopilot.performance
        if is_same_stage:
            was = self.plane.universe.patch if self.plane else None
            self.universe.restore_layers(kept.checkpoint.layers())
            self._tell_of_move(was)
        else:
            self._move_to(universe_from(kept.checkpoint.layers()), kept.view)
        if place and replays:
            replay(self.universe, place)
        self.history.timeline.resume_at(place, self.universe)
        self._chosen_rule = self._chosen_rule and self.universe.rule
        if self.plane:
            self.plane.tracker.look_afresh(self.camera.size)
        if is_same_stage and performance and kept.moment and kept.moment.seed == performance.moment.seed:
            performance.touch()
        else:
            self.autopilot.stand_back(self.universe.purple_living)
            if kept.moment:
                self.autopilot.take_up(kept.moment, self.universe)
                self._tell_of_fresh_start()
        self.director.touched()
        self._take_stock()

    def _is_on_stage(self, kept: Keepsake) -> bool:
        checkpoint, universe = kept.checkpoint, self.universe
        if checkpoint.rule != universe.rule or bool(checkpoint.beyond) != bool(self.plane):
            return False
        return bool(self.plane) or (checkpoint.board, kept.view.framing) == (universe.board, self.camera.framing)

    def kill_purple(self) -> None:
        self.history.timeline.mark(Mark.EDIT)
        self.universe.kill_purple()
        if self.autopilot.performance and self.universe.purple_population:
            self.autopilot.performance.viewer_killed_purple()
        self._take_stock()

    @contextmanager
    def _changing(self, change: Change) -> Iterator[None]:
        self.history.before(change, self.universe)
        if change is not Change.LAUNCH:
            self.director.touched()
        try:
            yield
        finally:
            self._take_stock()

    def _begin(self, name: str, dissolve: float, at_once: bool) -> None:
        """With no dissolve, it is the opening."""
        self.history.timeline.mark(Mark.OPENING)
        scene, self._chosen_rule = SCENES[name], None
        framing = scene.framing(self.rng if dissolve else None)
        for watcher in self._watchers:
            watcher.scene_begins(is_first=not dissolve)
        self._put_on_stage(self._empty_universe(scene.size_for(self.camera.size)), plane=None)
        if dissolve:
            self.camera.dissolve_to(self.universe.board, None if self.is_fixed else framing, dissolve, at_once)
        elif not self.is_fixed:
            self.camera.return_to(self.universe.board, Bookmark(self.camera.size, None, framing))
        performance = self.autopilot.begin(name, self.universe)
        self._tell_of_fresh_start()
        if at_once:
            self._rehearse(performance, scene.opening)
        self._purple_was_living = self.universe.purple_living
        self._take_stock()
        self.events.add(Title(self.clock.now, scene.title, is_at_once=at_once))

    def _rehearse(self, performance: Performance, generations: int) -> None:
        """Run a scene's first moments unseen and unheard, so that its first frame has something to show."""
        universe, first_generation = self.universe, self.universe.generation
        for _ in range(generations + 1):
            universe.step()
            performance.rehearse()
            self._flares.observe()
            for watcher in self._watchers:
                watcher.stepped(universe)
        universe.restore_layers(replace(universe.copy_layers(), generation=first_generation, age_digits=()))
        for watcher in self._watchers:
            watcher.opened()

    def _set_stage(self, size: Point) -> None:
        """Move to an empty plain stage, unless this one will do."""
        is_own = (self._board_for(size), self._chosen_rule or self._own_rule) == (
            self.universe.board,
            self.universe.rule,
        )
        if self.camera.framing or self.plane or not is_own:
            self._move_to(self._empty_universe(size), Bookmark(self.camera.size, None))
        else:
            self.camera.show_the_whole()

    def _board_for(self, size: Point) -> Board:
        return self._own_board if self.is_fixed else Board(*size, self._own_board.wrap)

    def _empty_universe(self, size: Point) -> Universe:
        """It carries on from this one."""
        board, rule = self._board_for(size), self._chosen_rule or self._own_rule
        universe = Universe(board.width, board.height, rule, "wrap" if board.wrap else "dead")
        universe.generation = self.universe.generation
        return universe

    def _move_to(self, universe: Universe, view: Bookmark, last_generation: int | None = None) -> None:
        if isinstance(universe, OpenUniverse):
            tracker = self.camera.track(universe, view)
            self._put_on_stage(universe, OpenPlane(universe, self.camera, tracker, last_generation))
        else:
            self.camera.return_to(universe.board, view)
            self._put_on_stage(universe, plane=None)
        self.autopilot.stand_back()
        self._tell_of_fresh_start()
        self._keep_up()

    def _put_on_stage(self, universe: Universe, plane: OpenPlane | None) -> None:
        self.universe, self.plane, self.census = universe, plane, Census(universe)
        if self.clock.speed > self.fastest_speed:
            self.clock.speed = DEFAULT_SPEED

    def _keep_up(self) -> None:
        if self.plane and (was := self.plane.keep_up()):
            self._tell_of_move(was)
            if self.plane.universe.is_far and not was.level and self.plane.universe.has_purple:
                self.events.warn("From this far off, purple is forgotten once the life moves on")

    def _tell_of_move(self, was: Patch | None) -> None:
        if self.plane and was and was != self.plane.universe.patch:
            self._flares = Flares(self.universe)
            for watcher in self._watchers:
                watcher.moved(was, self.plane.universe.patch)

    def _tell_of_turn(self) -> None:
        for watcher in self._watchers:
            watcher.stepped(self.universe)

    def _tell_of_fresh_start(self) -> None:
        self._flares = Flares(self.universe)
        self.director.start_afresh()
        for watcher in self._watchers:
            watcher.start_afresh(self.universe)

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
        x, y = mode.centre if self.plane else self.camera.centre
        self.place(launch.pattern.centred_on(x + launch.dx, y + launch.dy), mode.purple, Change.LAUNCH)
        self.events.add(Cue(self.clock.now, mode.cue, purple=mode.purple))
        if mode.finished:
            del self.modes[mode.name]
            self.events.note(f"{mode.title}: all launched")
