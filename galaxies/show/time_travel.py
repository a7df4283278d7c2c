"""Going to another generation: undo and redo, back through the timeline, or forward as fast as may be."""

from galaxies.errors import PatternError
from galaxies.life.open_universe import MOST_COLOURED, OpenUniverse, universe_from
from galaxies.life.plane.hashlife import can_use_hashlife
from galaxies.life.plane.tiles import ExplosionWatch
from galaxies.life.plane_cells import JumpInProgress
from galaxies.scenes.scene_run import SceneState
from galaxies.show.history import UndoStep
from galaxies.show.show import Show
from galaxies.show.timeline import RestorePoint, TimelinePath, TimelinePlace, replay

# Ages and purple need every generation. They are worth so many steps, or so many cells in all the steps together.
_MOST_STEPPED, _MOST_WORK = 20_000, 8_000_000
_MOST_STEPPED_FOR_LOOKS = 500  # Generations, when ages need not be kept.
_STEPPED_AT_THE_END, _FEWEST_STEPPED = 160, 2  # Which give the cells their colours, and the sky its glow.
_LARGEST_STEPPED = 200_000  # Cells.


def undo(show: Show) -> UndoStep | None:
    """Undo the last change, and return the step that was restored, if any."""
    return _apply_step(show, show.history.undo(show.universe))


def redo(show: Show) -> UndoStep | None:
    """Redo the last undone change, and return the step that was restored, if any."""
    return _apply_step(show, show.history.redo(show.universe))


def go_back(show: Show, path: TimelinePath) -> None:
    """Restore the universe as it was at `path.place` on the timeline."""
    if start := path.place.segment.start:
        show.history.before_going_back(show.universe, path.crosses_an_edit)
        is_in_place = _restore(show, start)
        replay(show.universe, path.place)
        _resume_from(show, path.place, start.scene_state, is_in_place)


class FastForward:
    """A run to the generation `goal`, as fast as may be, done a slice of the work at a time."""

    def __init__(self, show: Show, goal: int, keeps_ages: bool = False) -> None:
        self._show, self.start, self.goal = show, show.universe.generation, goal
        self._keeps_ages, self._work = keeps_ages, 0
        self._jump: tuple[JumpInProgress, ExplosionWatch] | None = None
        show.limit = None

    @property
    def reached(self) -> int:
        return self._show.universe.generation + (self._jump[0].passed if self._jump else 0)

    def advance(self) -> bool:
        """Do a slice of the work, and return whether the run is over. A limit ends it too, as `Show.limit` tells."""
        show = self._show
        try:
            if self._jump:
                self._advance_jump(*self._jump)
            elif show.plane and (length := self._jump_length(show.plane.universe)):
                whole = show.plane.universe.whole
                self._jump = JumpInProgress(whole, length), ExplosionWatch(length, whole.most_area)
            elif self.reached < self.goal and show.prepare(1):
                self._work += show.population_log.populations[-1]
                show.step()
        except PatternError as error:
            self.stop()
            show.stop_at(error)
        return self.reached >= self.goal or show.limit is not None

    def stop(self) -> None:
        """End any jump in progress, and show the generation that it has reached."""
        under_way, self._jump = self._jump, None
        if under_way and (jump := under_way[0]).passed:
            self._show.arrive(jump.cells, jump.passed)

    def _jump_length(self, universe: OpenUniverse) -> int:
        """Return how many generations to jump, or 0 if it is better to step."""
        left = self.goal - universe.generation
        if not can_use_hashlife(universe.rule) or left <= _STEPPED_AT_THE_END:
            return 0
        has_purple = universe.purple_population > 0
        if universe.population > (MOST_COLOURED if universe.is_far and not has_purple else _LARGEST_STEPPED):
            return left - _FEWEST_STEPPED
        if has_purple:
            steps = left <= _MOST_STEPPED
        else:
            steps = left <= (_MOST_STEPPED if self._keeps_ages and self._work < _MOST_WORK else _MOST_STEPPED_FOR_LOOKS)
        return 0 if steps else left - _STEPPED_AT_THE_END

    def _advance_jump(self, jump: JumpInProgress, watch: ExplosionWatch) -> None:
        if jump.advance():
            self.stop()
        elif watch.is_due(jump.passed):
            watch.check(jump.passed, jump.cells.area)


def _apply_step(show: Show, step: UndoStep | None) -> UndoStep | None:
    if step:
        is_in_place = _restore(show, step.restore_point, is_another_pattern=step.is_fresh_start and bool(show.plane))
        _resume_from(show, step.place, step.restore_point.scene_state, is_in_place)
        show.clock.paused |= step.is_drawing  # Or it would die again at once.
        if not show.autopilot.scene_run:
            show.active.notify_fresh_start()
    return step


def _restore(show: Show, point: RestorePoint, is_another_pattern: bool = False) -> bool:
    """Restore `point`, and return whether that was done in place, in the active universe."""
    if is_in_place := show.active.can_restore(point) and not is_another_pattern:
        show.active.restore(point)
    else:
        show.move_to(universe_from(point.checkpoint.layers()), point.view)
    if is_another_pattern:
        show.clock.hurry(1)
    return is_in_place


def _resume_from(show: Show, place: TimelinePlace | None, state: SceneState | None, is_in_place: bool) -> None:
    """Bring the timeline, the camera and the scene into line with a universe that has just been restored."""
    scene_run = show.autopilot.scene_run
    show.history.timeline.resume_at(place, show.universe)
    show.active.chosen_rule = show.active.chosen_rule and show.universe.rule
    if show.plane:
        show.plane.tracker.after_jump(show.camera.size)
    if is_in_place and scene_run and state and state.seed == scene_run.state.seed:
        scene_run.touch()
    else:
        show.autopilot.hand_to_viewer(show.universe.purple_living)
        if state:
            show.autopilot.resume(state, show.universe)
            show.active.notify_fresh_start()
    show.director.viewer_acted()
    show.observe_changes()
