"""What the workbench's keys do: going through time, undoing, selecting and changing the rule."""

from galaxies.life.boxes import Box
from galaxies.show import going_back
from galaxies.ui.actions import make_way_for_dialog
from galaxies.ui.tools.editor import Editor
from galaxies.ui.tools.going import GoPrompt
from galaxies.ui.tools.ruling import RulePrompt
from galaxies.ui.tools.selection import Selection
from galaxies.ui.workbench import Workbench


def step_back(bench: Workbench) -> None:
    show = bench.show
    bench.tools.release()
    show.clock.paused = True
    if not (way := show.history.timeline.way_back(show.universe, 1)):
        show.events.note("Nothing earlier is kept" if show.universe.generation else "This is the first generation")
        return
    going_back.go_back(show, way)
    if way.onward:  # It was a leap.
        bench.tools.open(going := GoPrompt(show))
        going.set_out(show.universe.generation + way.onward)
    elif way.crosses_an_edit:
        show.events.note("This is before an edit. Ctrl+Z brings it back")


def rewind(bench: Workbench) -> None:
    show = bench.show
    bench.tools.release()
    show.clock.paused = True
    if way := show.history.timeline.way_home(show.universe):
        going_back.go_back(show, way)
        show.events.note(f"Back at generation {show.universe.generation:,}, where this run began. Space runs it")
    else:
        show.events.note("The beginning of this run is not kept")


def go_to_generation(bench: Workbench) -> None:
    make_way_for_dialog(bench)
    bench.tools.open(GoPrompt(bench.show))


def change_rule(bench: Workbench) -> None:
    make_way_for_dialog(bench)
    bench.tools.open(RulePrompt(bench.show))


def undo(bench: Workbench) -> None:
    bench.tools.release()
    if step := going_back.undo(bench.show):
        bench.show.events.note("Back to your drawing, paused" if step.is_drawing else "Undone")
    else:
        bench.show.events.note("Nothing to undo")


def redo(bench: Workbench) -> None:
    bench.tools.release()
    bench.show.events.note("Redone" if going_back.redo(bench.show) else "Nothing to redo")


def explain(bench: Workbench) -> None:
    """The editor takes this key itself, once it is open."""
    bench.show.events.note("Press e for the editor, and then q to see why cells live and die")


def start_selecting(bench: Workbench, key: str) -> None:
    if bench.tools.find(Editor):
        bench.select(Box(*bench.cursor.cell, 1, 1)).press(key)


def select_all(bench: Workbench) -> None:
    show = bench.show
    if not bench.tools.find(Editor):
        show.events.note("Press e for the editor, and then select")
    elif (
        box := show.plane.universe.whole.box if show.plane else show.universe.pattern_in(show.universe.extent).box
    ).area:
        bench.select(box)


def copy(bench: Workbench) -> None:
    bench.copied = bench.filing.chosen_cells()
    bench.requests.append("copy")


def cut(bench: Workbench) -> None:
    if selection := bench.tools.find(Selection):
        copy(bench)
        selection.clear()
    else:
        bench.show.events.note("Nothing is selected. In the editor, drag with Ctrl held")
