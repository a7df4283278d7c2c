import pytest

from galaxies import read_pattern
from galaxies.geometry.boxes import Box
from galaxies.life.rules.notation import parse_rule
from galaxies.patterns.catalogue import named
from galaxies.system import folders, other_process
from galaxies.ui.pattern_files import as_rle
from galaxies.ui.tools.selection import Selection
from tests.support.reference import cell_set, shape_of
from tests.support.shows import NOTHING, drag, empty_session, last_note, open_tools, plane_session, press

GLIDER, BLOCK = named("glider").cells + 5, named("block").cells + 12


@pytest.fixture(params=["torus", "dead edges", "plane"])
def session(request):
    is_plane, wraps = request.param == "plane", request.param == "torus"
    session = plane_session(NOTHING, (720, 720)) if is_plane else empty_session(40, 30, cell=16, wrap=wraps)
    press(session, "e")
    session.show.place(GLIDER, purple=True)
    session.show.place(BLOCK, purple=False)
    return session


def pixel(session, x, y):
    return session.show.camera.view.pixel_of(x + 0.5, y + 0.5)


def select(session, start=(8, 7), end=(5, 5)):
    drag(session, pixel(session, *start), pixel(session, *end), ctrl=True)
    return session.tools.find(Selection)


def cells_in(session):
    return cell_set(session.show.universe.pattern_in(Box(0, 0, 40, 30)).cells)


def facts_of(session):
    session.tools.find(Selection).facts()
    session.file_actions.previewing.settle()
    return session.tools.find(Selection).facts()


def test_a_drag_with_ctrl_selects_and_draws_nothing_and_the_readouts_say_what_it_is(session):
    assert select(session).box == Box(5, 5, 4, 3)
    assert cells_in(session) == cell_set(GLIDER) | cell_set(BLOCK)
    assert list(facts_of(session).values())[1:] == ["Glider", "spaceship, period 4", "c/4 diagonal"]


def test_a_drag_moves_it_with_its_purple_over_other_life_and_is_one_step_to_undo(session):
    select(session)
    drag(session, *(pixel(session, n, n) for n in range(6, 20)))
    assert cells_in(session) == cell_set(GLIDER + 13) | cell_set(BLOCK)
    assert session.show.universe.are_purple(GLIDER + 13).all() and session.show.universe.purple_population == 5
    press(session, "ctrl+z")
    assert cells_in(session) == cell_set(GLIDER) | cell_set(BLOCK)


def test_turning_and_flipping(session):
    select(session)
    press(session, "r")
    assert shape_of(session.tools.find(Selection).pattern.cells) == shape_of(named("glider").turned().cells)
    press(session, *"rrr", "f")
    assert cells_in(session) == {(13 - x, y) for x, y in GLIDER.tolist()} | cell_set(BLOCK)


@pytest.mark.parametrize(("key", "left", "is_copied"), [("delete", 4, False), ("ctrl+x", 4, True), ("ctrl+c", 9, True)])
def test_clearing_cutting_and_copying(session, key, left, is_copied):
    select(session)
    press(session, key)
    assert session.show.universe.population == left
    assert (session.copied and as_rle(session.copied)) == (
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n" if is_copied else None
    )


def test_only_the_selection_is_saved(session):
    select(session)
    press(session, "ctrl+s", "a", "enter")
    assert shape_of(read_pattern(folders.patterns_folder() / "a.rle").cells) == shape_of(GLIDER)


def test_the_keys_alone_can_select_and_move(session):
    session.move_pointer(pixel(session, 12, 12))
    press(session, "ctrl+right", "ctrl+down", "left", "left", "escape")
    assert cells_in(session) == cell_set(GLIDER) | {(x - 2, y) for x, y in BLOCK.tolist()}
    press(session, "ctrl+a", "delete")
    assert not session.show.universe.population


def test_a_click_outside_lets_go_and_so_does_leaving_the_editor(session):
    select(session)
    drag(session, pixel(session, 15, 3))
    assert (open_tools(session), session.show.universe.population) == (["Editor"], 9)
    select(session)
    press(session, "e")
    assert not open_tools(session)


@pytest.mark.parametrize("wraps", [True, False])
def test_it_crosses_the_seam_of_a_torus_and_stops_at_a_dead_edge(wraps):
    session = empty_session(10, 10, cell=16, wrap=wraps)
    press(session, "o", "e", "ctrl+a", *["left"] * 5)
    assert session.show.universe.alive[5].nonzero()[0].tolist() == ([0, 1, 9] if wraps else [0, 1, 2])
    assert wraps or "no room" in last_note(session)


def test_dying_cells_move_too():
    session = empty_session(20, 20, cell=16, rule=parse_rule("Star Wars"))
    press(session, "r", "n", "n", "e")
    before = session.show.universe.state
    press(session, "ctrl+a", "down")
    assert (session.show.universe.state[1:] == before[:-1]).all() and before.max() == 3


@pytest.mark.parametrize(
    ("name", "kind"), [("gosper-gun", "propagator, period 30"), ("copperhead", "spaceship, period 10")]
)
def test_a_catalogued_pattern_is_named_in_any_phase_and_orientation(name, kind):
    session = plane_session(named(name).turned())
    press(session, *"nnn" * (name == "copperhead"), "e", "ctrl+a")
    assert (facts_of(session)["Name"], facts_of(session)["Kind"]) == (name, kind)


@pytest.mark.parametrize(("name", "is_elsewhere"), [("glider", False), ("pulsar", False), ("acorn", True)])
def test_only_another_process_looks_into_the_far_future(name, is_elsewhere, monkeypatch):
    """In the show's own process, HashLife's squares would leave it tens of megabytes larger for good."""
    started, start = [], other_process.start_module
    monkeypatch.setattr(other_process, "start_module", lambda module: started.append(module) or start(module))
    press(session := plane_session(named(name)), "e", "ctrl+a")
    assert facts_of(session)["Name"].lower() == name and bool(started) == is_elsewhere
