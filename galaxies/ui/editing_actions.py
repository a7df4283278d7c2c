"""What the workbench's keys do: going back and forward in time, undoing, selecting and changing the rule."""

from galaxies.geometry.boxes import Box
from galaxies.show import time_travel
from galaxies.ui.actions import make_way_for_dialog
from galaxies.ui.session import Session
from galaxies.ui.tools.editor import Editor
from galaxies.ui.tools.prompts import GenerationPrompt, RulePrompt
from galaxies.ui.tools.selection import Selection


def step_back(session: Session) -> None:
    show = session.show
    session.tools.release()
    show.clock.paused = True
    if not (path := show.history.timeline.path_back(show.universe, 1)):
        show.events.note("Nothing earlier is kept" if show.universe.generation else "This is the first generation")
        return
    time_travel.go_back(show, path)
    if path.onward:  # The last step was a jump.
        session.tools.open(prompt := GenerationPrompt(show))
        prompt.go_to(show.universe.generation + path.onward)
    elif path.crosses_an_edit:
        show.events.note("This is before an edit. Ctrl+Z brings it back")


def rewind(session: Session) -> None:
    """Go back to where this run began, and pause."""
    show = session.show
    session.tools.release()
    show.clock.paused = True
    if path := show.history.timeline.path_to_run_start(show.universe):
        time_travel.go_back(show, path)
        show.events.note(f"Back at generation {show.universe.generation:,}, where this run began. Space runs it")
    else:
        show.events.note("The beginning of this run is not kept")


def go_to_generation(session: Session) -> None:
    make_way_for_dialog(session)
    session.tools.open(GenerationPrompt(session.show))


def change_rule(session: Session) -> None:
    make_way_for_dialog(session)
    session.tools.open(RulePrompt(session.show))


def undo(session: Session) -> None:
    session.tools.release()
    if step := time_travel.undo(session.show):
        session.show.events.note("Back to your drawing, paused" if step.is_drawing else "Undone")
    else:
        session.show.events.note("Nothing to undo")


def redo(session: Session) -> None:
    session.tools.release()
    session.show.events.note("Redone" if time_travel.redo(session.show) else "Nothing to redo")


def explain(session: Session) -> None:
    """Say how to see why cells live and die. Once the editor is open, it takes this key itself."""
    session.show.events.note("Press e for the editor, and then q to see why cells live and die")


def start_selecting(session: Session, key: str) -> None:
    if session.tools.find(Editor):
        session.select(Box(*session.cursor.cell, 1, 1)).press(key)


def select_all(session: Session) -> None:
    show = session.show
    if not session.tools.find(Editor):
        show.events.note("Press e for the editor, and then select")
        return
    box = show.plane.universe.whole.box if show.plane else show.universe.pattern_in(show.universe.extent).box
    if box.area:
        session.select(box)


def copy(session: Session) -> None:
    session.copied = session.file_actions.chosen_cells()
    session.requests.append("copy")


def cut(session: Session) -> None:
    if selection := session.tools.find(Selection):
        copy(session)
        selection.clear()
    else:
        session.show.events.note("Nothing is selected. In the editor, drag with Ctrl held")
