import os
import shutil
from datetime import datetime
from pathlib import Path

import pytest

from galaxies import folders
from galaxies.store.drawings import KEPT_DRAWINGS, keep_drawing, list_drawings
from galaxies.store.store import Store
from galaxies.ui.tools.browser import Browser
from tests.support.shows import empty_bench, last_note, open_tools, press, state_of, wait

STORED = Path(__file__).with_name("stored")
DRAW_THREE = "e enter right enter right shift+enter"


def populations():
    return [len(drawing.load().snapshot.ages) for drawing in list_drawings()]


def test_a_drawing_comes_back_paused_at_its_speed_and_view(show):
    show(keys=f"z 9 {DRAW_THREE}")
    left = Store().load_show()
    report = show("--resume", "--quit-after", 0.4)
    assert [report[key] for key in ("paused", "generation", "population", "purple_population")] == [True, 0, 3, 1]
    assert (Store().load_show().view, left.view.pose.scale) == (left.view, 12)
    assert show("--resume", "--quit-after", 0.4, keys="space")["generation"] == 1


def test_a_drawing_outlives_the_next_show_and_the_browser_opens_it(show):
    show("--dimensions", 21, 38, "--rule", "B36/S23", "--paused", keys=f"{DRAW_THREE} + space")
    assert show()["scene"] == "spiral"
    assert populations() == [3]
    report = show(keys="b d r a w n enter")
    fields = ("rows", "columns", "generation", "population", "purple_population", "paused", "modes", "warnings")
    assert [report[key] for key in fields] == [21, 38, 0, 3, 1, True, [], ""]
    assert (str(Store().load_show().rule), populations()) == ("B36/S23", [3])


def test_opening_a_drawing_can_be_undone_and_its_date_is_in_its_name(show):
    show("--dimensions", 21, 38, "--paused", keys=DRAW_THREE)
    press(bench := empty_bench(lists_drawings=True), "g")
    wait(bench, 1)
    before = state_of(bench.show.universe)
    press(bench, "b")
    item = bench.tools.find(Browser).items[0]
    assert item.name.startswith(f"Drawn {datetime.now():%Y}-") and item.preview().size.endswith("3 cells")
    press(bench, "enter")
    assert (bench.show.universe.width, bench.show.camera.view.board.width, open_tools(bench)) == (38, 38, [])
    press(bench, "ctrl+z")
    assert (state_of(bench.show.universe), bench.show.camera.view.layout.rect) == (before, (0, 0, 400, 240))


def test_clearing_the_board_starts_another_drawing_but_stamps_in_a_running_show_share_one(show):
    show(keys=f"z {DRAW_THREE} z enter z")
    assert populations() == [1, 3]
    show(keys="z o z g z r 0.08:z")
    assert populations() == [5, 1, 3]


@pytest.mark.parametrize(
    ("then", "kept"),
    [
        ("e space 0.3:o", [3, 4]),
        ("down down down space 0.3:space 0.4:enter 0.4:right 0.4:enter", [3, 5]),
        ("space" + " 0.3:ctrl+z" * 5, [3]),
        ("down down down space 0.3:ctrl+z 0.4:enter", [4]),
        ("ctrl+z space 0.3:space", [2]),
    ],
)
def test_only_more_drawing_takes_a_drawings_place(show, then, kept):
    show("--quit-after", 0.6, keys=f"z {DRAW_THREE} {then}")
    assert sorted(populations()) == kept


@pytest.mark.parametrize(("flags", "keys"), [(["--resume"], ""), ([], "b enter")])
def test_undo_brings_back_a_kept_drawing_that_has_run(show, flags, keys):
    show(keys="z e enter")
    report = show(*flags, "--quit-after", 0.6, keys=f"{keys} space 0.4:ctrl+z")
    assert (report["population"], report["paused"], populations()) == (1, True, [1])


@pytest.mark.parametrize(("flags", "rows"), [([], 64), (["--dimensions", 100, 100], 100)])
def test_a_drawings_rule_and_board_go_with_it(show, flags, rows):
    show("--dimensions", 21, 38, "--rule", "B2/S", "--paused", keys=DRAW_THREE)
    assert show(*flags, keys="b enter z")["rows"] == rows
    assert str(Store().load_show().rule) == "B3/S23"


def test_a_screensaver_never_resumes_paused(show):
    show(keys="space")
    assert not show("--resume", "--screensaver")["paused"]


def test_dimensions_in_the_config_do_not_fix_a_resumed_scene(show):
    show()
    folders.config_file().parent.mkdir(parents=True, exist_ok=True)
    folders.config_file().write_text("dimensions = [100, 200]")
    show("--resume")
    assert not Store().load_show().is_fixed


def test_stamping_in_many_shows_pushes_no_drawing_out():
    drawn = keep_drawing(b"", datetime(2026, 1, 1))
    stamped = [keep_drawing(b"", datetime(2026, 2, day), is_stamped=True) for day in range(1, 26)]
    assert [drawing.path for drawing in list_drawings()] == [*stamped[::-1][: KEPT_DRAWINGS - 1], drawn]


def test_only_the_viewers_edits_are_kept(show):
    for flags, keys in (([], ""), ([], "z p h"), ([], "x"), (["glider"], ""), (["--rng", 1], "o")):
        show(*flags, keys=keys)
    assert populations() == []


def test_only_the_latest_drawings_are_kept_and_nothing_else_is_touched():
    folders.drawings_folder().mkdir(parents=True)
    (folders.drawings_folder() / "mine.npz").touch()
    for number in range(KEPT_DRAWINGS + 5):
        keep_drawing(bytes([number]), datetime(2026, 1, 1 + number // 12), is_stamped=number > 22)
    assert [drawing.path.read_bytes()[0] for drawing in list_drawings()] == list(range(24, 4, -1))
    assert (folders.drawings_folder() / "mine.npz").exists()


def test_a_damaged_drawing_is_a_note():
    keep_drawing(b"junk", datetime(2026, 1, 1))
    press(bench := empty_bench(lists_drawings=True), "b", "enter")
    assert last_note(bench).endswith("is damaged")


def test_what_may_be_a_drawing_from_version_1_is_kept_before_it_is_replaced(show):
    folders.state_folder().mkdir(parents=True)
    path = shutil.copy(STORED / "drawing-1.npz", folders.state_folder() / "universe.npz")
    os.utime(path, (datetime(2026, 3, 4, 5, 6).timestamp(),) * 2)
    show()
    show()
    assert ([drawing.date for drawing in list_drawings()], populations()) == (["2026-03-04 05:06"], [3])
