"""The show: a universe that runs by a clock, with its modes, autopilot and history."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from galaxies.camera.camera import Bookmark, Camera
from galaxies.camera.director import Director
from galaxies.clock import Clock
from galaxies.errors import PatternError, SceneError
from galaxies.geometry.arrays import Bytes, Cells, Mask
from galaxies.geometry.boxes import Board, Box
from galaxies.geometry.sizes import plain_size
from galaxies.geometry.view import Point
from galaxies.life.open_universe import MOST_ROUND_PURPLE, OpenUniverse
from galaxies.life.pattern import Pattern
from galaxies.life.plane_cells import PlaneCells
from galaxies.life.rules.rule import Rule
from galaxies.life.universe import Universe
from galaxies.scenes.autopilot import Autopilot
from galaxies.scenes.scene_run import SceneRun
from galaxies.show.active_universe import ActiveUniverse, PopulationLog, Watcher
from galaxies.show.events import Cue, EventLog, Landing, Title
from galaxies.show.history import Change, History
from galaxies.show.modes import Mode
from galaxies.show.open_plane import OpenPlane
from galaxies.show.opening import under_rule
from galaxies.show.timeline import Mark

_DISSOLVE, _QUICK_DISSOLVE = 7.0, 1.2  # Seconds from one scene to the next, and when the viewer has asked for it.
_WIDEST_RING = 24  # Cells of radius, for the ring that marks a stamp.
_MODE_ROOM, _MODE_SEEN = 48, 56  # Cells: the radius that a scene leaves clear for a mode, and the width that is shown.
_SLOWEST_SEEN_FROM_BIRTH = 10  # Generations a second. Any slower, and a scene would be dark for too long.


class Show:
    """A running universe, with its clock, camera, modes, autopilot, history and events."""

    def __init__(
        self, universe: Universe, camera: Camera, autopilot: Autopilot, director: Director, is_fixed: bool
    ) -> None:
        self.camera, self.autopilot, self.director = camera, autopilot, director
        self.clock: Clock = autopilot.clock
        self.rng: np.random.Generator = autopilot.rng
        self.active = ActiveUniverse(universe, camera, director, self.clock, is_fixed)
        self.events = EventLog(self.clock)
        self.modes: dict[str, Mode] = {}
        self.history = History(autopilot, camera, self.events)
        self.limit: PatternError | None = None  # The limit at which it last stopped.
        self.moves_on_at_limits = False  # As a gallery does, so that the viewer need not be told.
        self.scene_failure: SceneError | None = None  # The latest.
        self._purple_was_living = universe.purple_living
        self._steps = 0

    @property
    def universe(self) -> Universe:
        return self.active.universe

    @property
    def plane(self) -> OpenPlane | None:
        return self.active.plane

    @property
    def board(self) -> Board | None:
        """The universe's board, or None on the open plane, whose universe changes boards as the camera moves."""
        return None if self.plane else self.universe.board

    @property
    def population_log(self) -> PopulationLog:
        return self.active.population_log

    def add_watcher(self, watcher: Watcher) -> None:
        self.active.watchers.append(watcher)

    def open_on_the_plane(self, universe: OpenUniverse, view: Bookmark, last_generation: int | None = None) -> None:
        """Begin the show on the open plane. The board that it was made with is then only for `z` and `x`."""
        self.move_to(universe, view, last_generation)
        self._purple_was_living = universe.purple_living

    def begin_first_scene(self) -> None:
        queue = self.autopilot.queue
        self._begin_scene(queue.pick(queue.first), dissolve=0, at_once=True)

    def go_to_scene(self, name: str) -> None:
        """Begin the scene `name` at once. Undo brings back a universe that was the viewer's."""
        if not self.autopilot.scene_run and self.universe.population:
            self.history.before(Change.FRESH_START, self.universe)
        self.autopilot.is_on, self.clock.paused = True, False
        self._begin_scene(name, _QUICK_DISSOLVE, at_once=True)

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
        """Do a slice of the next step's work, which on the open plane may be long, and return whether it is ready."""
        try:
            return not self.plane or self.plane.universe.prepare(generations)
        except PatternError as error:
            self.stop_at(error)
            return False

    def step(self, generations: int = 1) -> None:
        """Advance the universe by `generations`, which may be more than one only on the open plane."""
        self.history.before_step(self.universe)
        turns = self.universe.turns
        try:
            if self.plane:
                self.plane.check_for_explosion()
                self.plane.universe.jump(generations)
            else:
                self.universe.step()
        except PatternError as error:
            self.stop_at(error)
            return
        self._steps += generations
        self.history.timeline.stepped(self.universe, generations)
        self._warn_of_lost_purple()
        if self.autopilot.after_step(self.universe) or self._has_scene_failed():
            self._begin_scene(self.autopilot.queue.next(), _DISSOLVE, self.clock.speed < _SLOWEST_SEEN_FROM_BIRTH)
            return
        if has_stepped := self.universe.turns != turns:  # From far off, the board waits until it is to be seen.
            self.active.notify_stepped()
        if has_stepped and generations == 1 and (flare := self.active.flares.observe()):
            self.events.add(Cue(self.clock.now, "flare", *flare))
            self.director.flared((flare[0] * self.universe.width, flare[1] * self.universe.height))
        self.director.after_step(self.universe, generations)
        self.active.update_patch()
        self.observe_changes()

    def arrive(self, whole: PlaneCells, generations: int) -> None:
        """Replace the open plane's cells with `whole`, which is what it holds `generations` later."""
        if self.plane:
            self.history.before_step(self.universe)
            self.plane.universe.arrive(whole, generations)
            self._steps += generations
            self.history.timeline.stepped(self.universe, generations)
            self._warn_of_lost_purple()
            self.plane.tracker.after_jump(self.camera.size)
            self.active.update_patch()
            self.active.notify_fresh_start()
            self.observe_changes()

    def stop_at(self, limit: PatternError) -> None:
        """Pause, and tell the viewer which limit has been reached."""
        self.limit, self.clock.paused = limit, True
        if not self.moves_on_at_limits:
            self.events.warn(f"Paused, as {limit}")

    def update_board(self) -> None:
        """Bring the shot and the open plane's board up to date. Call it before taking the view for a picture."""
        self.director.keep_to_chosen_kind(self.universe)
        self.active.update_patch()
        if self.plane and self.plane.universe.refresh_board():
            self.active.notify_stepped()

    def start(self, mode: Mode) -> None:
        self.modes[mode.name] = mode
        mode.centre = self.camera.centre
        self.director.viewer_acted()
        self.director.stamp_placed((self.universe.width / 2, self.universe.height / 2), _MODE_SEEN)
        self._launch_what_is_due()

    @contextmanager
    def editing(self, change: Change = Change.EDIT, places_purple: bool = False) -> Iterator[Universe]:
        """Wrap a change by which the viewer takes the universe over."""
        with self._changing(change):
            self.autopilot.hand_to_viewer(places_purple)
            yield self.universe

    def place(
        self,
        cells: Cells,
        purple: bool,
        change: Change = Change.EDIT,
        room: Box | None = None,
        states: Bytes | None = None,
        clearing: int | None = None,
    ) -> None:
        """Set some cells, after clearing some room. A scene goes on round a clearing, whose radius may be given."""
        with self._changing(change):
            if room:
                self.universe.kill(room.cells())
            if self.plane:
                self.plane.tracker.include(Box.around(cells))
            self.universe.sow(cells, purple, states=states)
            if self.autopilot.scene_run:
                if (heart := self.autopilot.scene_run.viewer_placed(cells, purple, clearing)) is not None:
                    self._darken(heart)
            else:
                self.autopilot.hand_to_viewer(purple)

    def mark_landing(self, x: float, y: float, size: int, purple: bool, rings: bool = True) -> None:
        """Have a flare, and perhaps a ring, show where something `size` cells across has been placed."""
        board = None if self.plane else (self.universe.width, self.universe.height)
        self.events.add(Landing(self.clock.now, x, y, min(_WIDEST_RING, size / 2), purple, board, rings))

    def changed_all_over(self) -> None:
        """Tell the watchers that an edit has changed the life everywhere."""
        for watcher in self.active.watchers:
            watcher.changed_all_over()

    def erase(self, cells: Mask, change: Change) -> None:
        """Erase `cells`, and their light too. A scene goes on round them."""
        with self._changing(change):
            self.universe.erase(cells)
            self._darken(cells)
            if self.autopilot.scene_run:
                self.autopilot.scene_run.viewer_erased(cells)
            else:
                self.autopilot.hand_to_viewer()

    @contextmanager
    def starting_afresh(self) -> Iterator[Universe]:
        """Wrap a change that replaces all the life. The board takes the window's size, unless it is fixed."""
        with self.editing(Change.FRESH_START):
            self.clock.hurry(1)
            self._use_plain_board(plain_size(self.camera.size))
            yield self.universe
            self.active.notify_fresh_start()

    def grow_to(self, size: Point) -> None:
        """Enlarge the board, unless it is fixed or something lives on it."""
        if not (self.active.is_fixed or self.plane or self.universe.population):
            self._use_plain_board((max(size[0], self.universe.width), max(size[1], self.universe.height)))

    def open(self, universe: Universe, view: Bookmark | None = None) -> None:
        """Put another universe in the place of this one, which undo brings back."""
        with self.editing(Change.FRESH_START, universe.purple_living):
            self.move_to(universe, view or Bookmark(self.camera.size, None))
        self.modes.clear()
        self.history.is_viewers_own = True
        self.autopilot.is_on = False

    def introduce(self, pattern: Pattern, pace: int) -> None:
        """Give the pattern that has just been opened its title, a pace and a framing."""
        self.clock.hurry(pace, self.active.fastest_speed)
        self.director.frame_at_once(self.universe)
        first_paragraph = "\n".join(map(str.strip, pattern.comments)).strip().partition("\n\n")[0].replace("\n", " ")
        remark = "" if first_paragraph == pattern.name else first_paragraph
        self.events.add(Title(self.clock.now, pattern.name, "pattern", pattern.author, remark))

    def move_to(self, universe: Universe, view: Bookmark, last_generation: int | None = None) -> None:
        """Make `universe` the active one. Unlike `open`, this is not remembered for undo."""
        self.active.cut_to(universe, view, last_generation)
        self.autopilot.hand_to_viewer()
        self.active.notify_fresh_start()
        self.active.update_patch()

    def change_rule(self, rule: Rule) -> None:
        """Run the same cells under `rule`.

        It holds for `z` and `x` too, until the next scene. Raises PatternError or RuleError.
        """
        universe = under_rule(self.universe, rule)
        with self.editing():
            self.move_to(universe, self.camera.bookmark())
        self.active.chosen_rule = rule

    def kill_purple(self) -> None:
        self.history.timeline.mark(Mark.EDIT)
        self.universe.kill_purple()
        if self.autopilot.scene_run and self.universe.purple_population:
            self.autopilot.scene_run.viewer_killed_purple()
        self.observe_changes()

    def observe_changes(self) -> None:
        """Update the population log, and cue any waking or death of purple. Call it after any change to the cells."""
        self.population_log.observe()
        if (living := self.universe.purple_living) != self._purple_was_living:
            self._purple_was_living = living
            if self.universe.purple_population:
                self.events.add(Cue(self.clock.now, "waking" if living else "death", purple=True))

    @contextmanager
    def _changing(self, change: Change) -> Iterator[None]:
        self.history.before(change, self.universe)
        if change is Change.LAUNCH:
            self.director.mode_launched()
        else:
            self.director.viewer_acted()
        try:
            yield
        finally:
            self.observe_changes()

    def _begin_scene(self, name: str, dissolve: float, at_once: bool) -> None:
        """Begin the scene `name`. With no dissolve, it is the show's first."""
        self.history.timeline.mark(Mark.OPENING)
        self.clock.hurry(1)
        self.active.chosen_rule = None
        scene = self.autopilot.queue.scenes[name]
        framing = scene.framing(self.rng if dissolve else None)
        for watcher in self.active.watchers:
            watcher.scene_begins(is_first=not dissolve)
        self.active.activate(self.active.empty_universe(scene.size_for(self.camera.size)))
        if dissolve:
            self.camera.dissolve_to(self.universe.board, None if self.active.is_fixed else framing, dissolve, at_once)
        elif not self.active.is_fixed:
            self.camera.cut_to_bookmark(self.universe.board, Bookmark(self.camera.size, None, framing))
        scene_run = self.autopilot.begin(name, self.universe)
        self.active.notify_fresh_start()
        if at_once:
            self._run_unseen(scene_run, scene.opening)
        self.director.keep_to_chosen_kind(self.universe)
        self._purple_was_living = self.universe.purple_living
        self.observe_changes()
        self.events.add(Title(self.clock.now, scene.title, is_at_once=at_once))
        if self._has_scene_failed():
            self._begin_scene(self.autopilot.queue.next(), dissolve, at_once)

    def _has_scene_failed(self) -> bool:
        """Return whether the scene has failed, and if so warn the viewer and leave it out of the queue."""
        if not ((scene_run := self.autopilot.scene_run) and scene_run.failure):
            return False
        self.scene_failure = scene_run.failure
        self.events.warn(str(scene_run.failure))
        self.autopilot.queue.leave_out(scene_run.state.scene)
        return True

    def _run_unseen(self, scene_run: SceneRun, generations: int) -> None:
        """Run a scene's first moments unseen and unheard, so that its first frame has something to show."""
        universe, first_generation = self.universe, self.universe.generation
        for _ in range(generations + 1):
            universe.step()
            scene_run.advance_unseen()
            self.active.flares.observe()
            for watcher in self.active.watchers:
                watcher.stepped(universe)
        universe.restore_layers(replace(universe.copy_layers(), generation=first_generation, age_digits=()))
        for watcher in self.active.watchers:
            watcher.opened()

    def _use_plain_board(self, size: Point) -> None:
        """Move to an empty board of `size` with no framing, unless the present one will do."""
        if self.active.is_plain_board(size):
            self.camera.show_the_whole()
        else:
            self.move_to(self.active.empty_universe(size), Bookmark(self.camera.size, None))

    def _darken(self, cells: Mask) -> None:
        """Take away the light of the life that has been at some cells."""
        for watcher in self.active.watchers:
            watcher.erased(cells)

    def _warn_of_lost_purple(self) -> None:
        if self.plane and self.plane.universe.has_lost_purple:
            self.events.warn(f"Purple is forgotten far off, as it lies among over {MOST_ROUND_PURPLE:,} cells")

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
        self.place(
            launch.pattern.centred_on(x + launch.dx, y + launch.dy), mode.purple, Change.LAUNCH, clearing=_MODE_ROOM
        )
        self.mark_landing(x + launch.dx, y + launch.dy, launch.pattern.box.longer_side, mode.purple, rings=mode.rings)
        self.events.add(Cue(self.clock.now, mode.cue, purple=mode.purple))
        if mode.finished:
            del self.modes[mode.name]
            self.events.note(f"{mode.title}: all launched")
