"""Putting back on stage what the history has kept: undo, redo, and the way back along the timeline."""

from galaxies.director.performance import Moment
from galaxies.life.open_universe import universe_from
from galaxies.show.history import UndoStep
from galaxies.show.show import Show
from galaxies.show.timeline import Keepsake, Place, Way, replay


def undo(show: Show) -> UndoStep | None:
    return _take_back(show, show.history.undo(show.universe))


def redo(show: Show) -> UndoStep | None:
    return _take_back(show, show.history.redo(show.universe))


def go_back(show: Show, way: Way) -> None:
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
        if not show.autopilot.performance:
            show.theatre.tell_of_fresh_start()
    return step


def _put_back(show: Show, kept: Keepsake, is_another_pattern: bool = False) -> bool:
    """Says whether the stage is the same."""
    if is_same_stage := show.theatre.can_take_on(kept) and not is_another_pattern:
        show.theatre.take_on(kept)
    else:
        show.move_to(universe_from(kept.checkpoint.layers()), kept.view)
    return is_same_stage


def _carry_on_from(show: Show, place: Place | None, moment: Moment | None, is_same_stage: bool) -> None:
    performance = show.autopilot.performance
    show.history.timeline.resume_at(place, show.universe)
    show.theatre.chosen_rule = show.theatre.chosen_rule and show.universe.rule
    if show.plane:
        show.plane.tracker.look_afresh(show.camera.size)
    if is_same_stage and performance and moment and moment.seed == performance.moment.seed:
        performance.touch()
    else:
        show.autopilot.stand_back(show.universe.purple_living)
        if moment:
            show.autopilot.take_up(moment, show.universe)
            show.theatre.tell_of_fresh_start()
    show.director.touched()
    show.take_stock()
