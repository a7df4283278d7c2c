import pytest

from galaxies import folders, other_process, read_pattern
from galaxies.life.boxes import Box
from galaxies.life.notation import parse_rule
from galaxies.patterns.catalogue import named
from galaxies.ui.pattern_files import as_rle
from galaxies.ui.tools.selection import Selection
from tests.support.reference import cell_set, shape_of
from tests.support.shows import NOTHING, drag, empty_bench, last_note, open_tools, plane_bench, press

GLIDER, BLOCK = named("glider").cells + 5, named("block").cells + 12


@pytest.fixture(params=["torus", "dead edges", "plane"])
def bench(request):
    is_plane, wraps = request.param == "plane", request.param == "torus"
    bench = plane_bench(NOTHING, (720, 720)) if is_plane else empty_bench(40, 30, cell=16, wrap=wraps)
    press(bench, "e")
    bench.show.place(GLIDER, purple=True)
    bench.show.place(BLOCK, purple=False)
    return bench


def pixel(bench, x, y):
    return bench.show.camera.view.pixel_of(x + 0.5, y + 0.5)


def select(bench, start=(8, 7), end=(5, 5)):
    drag(bench, pixel(bench, *start), pixel(bench, *end), ctrl=True)
    return bench.tools.find(Selection)


def cells_in(bench):
    return cell_set(bench.show.universe.pattern_in(Box(0, 0, 40, 30)).cells)


def facts_of(bench):
    bench.tools.find(Selection).facts()
    bench.filing.previewing.settle()
    return bench.tools.find(Selection).facts()


def test_a_drag_with_ctrl_selects_and_draws_nothing_and_the_readouts_say_what_it_is(bench):
    assert select(bench).box == Box(5, 5, 4, 3)
    assert cells_in(bench) == cell_set(GLIDER) | cell_set(BLOCK)
    assert list(facts_of(bench).values())[1:] == ["Glider", "spaceship, period 4", "c/4 diagonal"]


def test_a_drag_moves_it_with_its_purple_over_other_life_and_is_one_step_to_undo(bench):
    select(bench)
    drag(bench, *(pixel(bench, n, n) for n in range(6, 20)))
    assert cells_in(bench) == cell_set(GLIDER + 13) | cell_set(BLOCK)
    assert bench.show.universe.are_purple(GLIDER + 13).all() and bench.show.universe.purple_population == 5
    press(bench, "ctrl+z")
    assert cells_in(bench) == cell_set(GLIDER) | cell_set(BLOCK)


def test_turning_and_flipping(bench):
    select(bench)
    press(bench, "r")
    assert shape_of(bench.tools.find(Selection).pattern.cells) == shape_of(named("glider").turned().cells)
    press(bench, *"rrr", "f")
    assert cells_in(bench) == {(13 - x, y) for x, y in GLIDER.tolist()} | cell_set(BLOCK)


@pytest.mark.parametrize(("key", "left", "is_copied"), [("delete", 4, False), ("ctrl+x", 4, True), ("ctrl+c", 9, True)])
def test_clearing_cutting_and_copying(bench, key, left, is_copied):
    select(bench)
    press(bench, key)
    assert bench.show.universe.population == left
    assert (bench.copied and as_rle(bench.copied)) == (
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n" if is_copied else None
    )


def test_only_the_selection_is_saved(bench):
    select(bench)
    press(bench, "ctrl+s", "a", "enter")
    assert shape_of(read_pattern(folders.patterns_folder() / "a.rle").cells) == shape_of(GLIDER)


def test_the_keys_alone_can_select_and_move(bench):
    bench.move_pointer(pixel(bench, 12, 12))
    press(bench, "ctrl+right", "ctrl+down", "left", "left", "escape")
    assert cells_in(bench) == cell_set(GLIDER) | {(x - 2, y) for x, y in BLOCK.tolist()}
    press(bench, "ctrl+a", "delete")
    assert not bench.show.universe.population


def test_a_click_outside_lets_go_and_so_does_leaving_the_editor(bench):
    select(bench)
    drag(bench, pixel(bench, 15, 3))
    assert (open_tools(bench), bench.show.universe.population) == (["Editor"], 9)
    select(bench)
    press(bench, "e")
    assert not open_tools(bench)


@pytest.mark.parametrize("wraps", [True, False])
def test_it_crosses_the_seam_of_a_torus_and_stops_at_a_dead_edge(wraps):
    bench = empty_bench(10, 10, cell=16, wrap=wraps)
    press(bench, "o", "e", "ctrl+a", *["left"] * 5)
    assert bench.show.universe.alive[5].nonzero()[0].tolist() == ([0, 1, 9] if wraps else [0, 1, 2])
    assert wraps or "no room" in last_note(bench)


def test_dying_cells_move_too():
    bench = empty_bench(20, 20, cell=16, rule=parse_rule("Star Wars"))
    press(bench, "r", "n", "n", "e")
    before = bench.show.universe.state
    press(bench, "ctrl+a", "down")
    assert (bench.show.universe.state[1:] == before[:-1]).all() and before.max() == 3


@pytest.mark.parametrize(
    ("name", "kind"), [("gosper-gun", "propagator, period 30"), ("copperhead", "spaceship, period 10")]
)
def test_a_catalogued_pattern_is_named_in_any_phase_and_orientation(name, kind):
    bench = plane_bench(named(name).turned())
    press(bench, *"nnn" * (name == "copperhead"), "e", "ctrl+a")
    assert (facts_of(bench)["Name"], facts_of(bench)["Kind"]) == (name, kind)


@pytest.mark.parametrize(("name", "is_elsewhere"), [("glider", False), ("pulsar", False), ("acorn", True)])
def test_only_another_process_looks_into_the_far_future(name, is_elsewhere, monkeypatch):
    """In the show's own process, HashLife's squares would leave it tens of megabytes larger for good."""
    started, start = [], other_process.start_module
    monkeypatch.setattr(other_process, "start_module", lambda module: started.append(module) or start(module))
    press(bench := plane_bench(named(name)), "e", "ctrl+a")
    assert facts_of(bench)["Name"].lower() == name and bool(started) == is_elsewhere
