"""Going to another generation: undo and redo, back through the timeline, or forward as fast as may be."""

from galaxies.errors import PatternError
from galaxies.life.open_universe import OpenUniverse, universe_from
from galaxies.life.plane.hashlife import can_use_hashlife
from galaxies.life.plane.tiles import ExplosionWatch
from galaxies.life.plane_cells import JumpInProgress
from galaxies.scenes.scene_run import SceneState
from galaxies.show.history import UndoStep
from galaxies.show.show import Show
from galaxies.show.timeline import Place, RestorePoint, TimelinePath, replay

# Ages and purple need every generation, and are worth so many, or so many cells in all of them together.
_MOST_STEPPED, _MOST_WORK = 20_000, 8_000_000
_MOST_STEPPED_FOR_LOOKS = 500
_STEPPED_AT_THE_END, _FEWEST_STEPPED = 160, 2  # Which give the cells their colours, and the sky its glow.
_LARGEST_STEPPED = 200_000  # Cells.


# MERGED: Putting back on stage what the history has kept: undo, redo, and the way back along the timeline.


def undo(show: Show) -> UndoStep | None:
    return _take_back(show, show.history.undo(show.universe))


def redo(show: Show) -> UndoStep | None:
    return _take_back(show, show.history.redo(show.universe))


def go_back(show: Show, way: TimelinePath) -> None:
    """To its place on the timeline."""
    if start := way.place.stretch.start:
        show.history.before_going_back(show.universe, way.crosses_an_edit)
        is_same_stage = _put_back(show, start)
        replay(show.universe, way.place)
        _carry_on_from(show, way.place, start.moment, is_same_stage)


def _take_back(show: Show, step: UndoStep | None) -> UndoStep | None:
    if step:
        is_same_stage = _put_back(show, step.kept, is_another_pattern=step.is_fresh_start and bool(show.plane))
        _carry_on_from(show, step.place, step.kept.moment, is_same_stage)
        show.clock.paused |= step.is_drawing  # Or it would die again at once.
        if not show.autopilot.scene_run:
            show.active.tell_of_fresh_start()
    return step


def _put_back(show: Show, kept: RestorePoint, is_another_pattern: bool = False) -> bool:
    """Says whether the stage is the same."""
    if is_same_stage := show.active.can_take_on(kept) and not is_another_pattern:
        show.active.take_on(kept)
    else:
        show.move_to(universe_from(kept.checkpoint.layers()), kept.view)
    return is_same_stage


def _carry_on_from(show: Show, place: Place | None, moment: SceneState | None, is_same_stage: bool) -> None:
    scene_run = show.autopilot.scene_run
    show.history.timeline.resume_at(place, show.universe)
    show.active.chosen_rule = show.active.chosen_rule and show.universe.rule
    if show.plane:
        show.plane.tracker.look_afresh(show.camera.size)
    if is_same_stage and scene_run and moment and moment.seed == scene_run.moment.seed:
        scene_run.touch()
    else:
        show.autopilot.stand_back(show.universe.purple_living)
        if moment:
            show.autopilot.take_up(moment, show.universe)
            show.active.tell_of_fresh_start()
    show.director.touched()
    show.note_changes()


# MERGED: Going on to a later generation as fast as may be, a slice of the work at a time.


class FastForward:
    def __init__(self, show: Show, goal: int, keeps_ages: bool = False) -> None:
        self._show, self.start, self.goal = show, show.universe.generation, goal
        self._keeps_ages, self._work = keeps_ages, 0
        self._flight: tuple[JumpInProgress, ExplosionWatch] | None = None
        show.limit = None

    @property
    def reached(self) -> int:
        return self._show.universe.generation + (self._flight[0].passed if self._flight else 0)

    def advance(self) -> bool:
        """Says whether it is over. A limit ends it, and the show tells which."""
        show = self._show
        try:
            if self._flight:
                self._fly(*self._flight)
            elif show.plane and (jump := self._leap_for(show.plane.universe)):
                whole = show.plane.universe.whole
                self._flight = JumpInProgress(whole, jump), ExplosionWatch(jump, whole.most_area)
            elif self.reached < self.goal and show.prepare(1):
                self._work += show.population_log.populations[-1]
                show.step()
        except PatternError as error:
            self.stop()
            show.stop_at(error)
        return self.reached >= self.goal or show.limit is not None

    def stop(self) -> None:
        """Wherever it has got to."""
        under_way, self._flight = self._flight, None
        if under_way and (flight := under_way[0]).passed:
            self._show.arrive(flight.cells, flight.passed)

    def _leap_for(self, universe: OpenUniverse) -> int:
        """0 if it is better to step."""
        left = self.goal - universe.generation
        if not can_use_hashlife(universe.rule) or left <= _STEPPED_AT_THE_END:
            return 0
        if universe.is_far or universe.population > _LARGEST_STEPPED:
            return left - _FEWEST_STEPPED
        if universe.has_purple:
            steps = left <= _MOST_STEPPED
        else:
            steps = left <= (_MOST_STEPPED if self._keeps_ages and self._work < _MOST_WORK else _MOST_STEPPED_FOR_LOOKS)
        return 0 if steps else left - _STEPPED_AT_THE_END

    def _fly(self, flight: JumpInProgress, watch: ExplosionWatch) -> None:
        if flight.advance():
            self.stop()
        elif watch.is_due(flight.passed):
            watch.check(flight.passed, flight.cells.area)
