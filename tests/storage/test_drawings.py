import os
import shutil
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from galaxies.storage.drawings import MOST_STAMPED, Kind, keep_drawing, list_drawings
from galaxies.storage.store import Store
from galaxies.system import folders
from galaxies.ui.tools.browser import Browser
from tests.support.shows import empty_session, last_note, open_tools, press, state_of, wait

STORED = Path(__file__).with_name("stored")
DRAW_THREE = "e enter right enter right shift+enter"


def populations(*kinds):
    drawings = [one for one in list_drawings() if one.kind in (kinds or (Kind.DRAWN, Kind.STAMPED))]
    return [len(drawing.load().snapshot.ages) for drawing in drawings]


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
    press(session := empty_session(lists_drawings=True), "g")
    wait(session, 1)
    before = state_of(session.show.universe)
    press(session, "b")
    item = session.tools.find(Browser).items[0]
    assert item.name.startswith(f"Drawn {datetime.now():%Y}-") and item.preview().size.endswith("3 cells")
    press(session, "enter")
    assert (session.show.universe.width, session.show.camera.view.board.width, open_tools(session)) == (38, 38, [])
    press(session, "ctrl+z")
    assert (state_of(session.show.universe), session.show.camera.view.layout.rect) == (before, (0, 0, 400, 240))


def test_clearing_the_board_starts_another_drawing_but_stamps_in_a_running_show_share_one(show):
    show(keys=f"z {DRAW_THREE} z enter z")
    assert populations() == [1, 3]
    show(keys="z o z g z r 0.08:z")
    assert populations() == [5, 1, 3]


@pytest.mark.long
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
    stamped = [keep_drawing(b"", datetime(2026, 2, day), Kind.STAMPED) for day in range(1, 26)]
    assert [drawing.path for drawing in list_drawings()] == [*stamped[::-1][:MOST_STAMPED], drawn]


def test_only_the_viewers_edits_are_kept(show):
    for flags, keys in (([], ""), ([], "z p h"), ([], "x"), (["glider"], ""), (["--rng", 1], "o")):
        show(*flags, keys=keys)
    assert populations() == []


def test_no_number_of_drawings_pushes_one_out():
    for number in range(50):
        keep_drawing(bytes([number]), datetime(2026, 1, 1 + number // 12), (Kind.DRAWN, Kind.LEFT_RUNNING)[number % 2])
    assert [drawing.path.read_bytes()[0] for drawing in list_drawings()] == list(range(49, -1, -1))


@pytest.mark.long
@pytest.mark.parametrize("flags", [[], ["--rng", 1]])
@pytest.mark.parametrize(
    ("then", "kept"),
    [
        ("ctrl+a delete escape down down enter", [1, 3]),
        ("n down down down down enter", [3, 4]),
        ("enter left enter left enter down enter", [1, 3]),
        ("enter", [2]),
    ],
)
def test_a_drawing_is_kept_when_it_is_cleared_stepped_or_rubbed_out(show, monkeypatch, flags, then, kept):
    monkeypatch.setattr("galaxies.storage.autosaver.SAVE_AFTER_EDIT", 0)
    later = " ".join(f"0.2:{key}" for key in then.split())
    show(
        "--dimensions", 21, 38, "--paused", "--quit-after", 0.4, *flags, keys=f"e enter right enter right enter {later}"
    )
    assert sorted(populations()) == kept


def test_a_drawing_that_is_mostly_deleted_is_kept_whole():
    session = empty_session()
    show = session.show
    show.clock.paused = True
    show.place(np.array([(x, 5) for x in range(20)]), purple=False)
    for x in range(12):
        with show.editing() as universe:
            universe.kill(np.array([(x, 5)]))
    assert show.history.claim_work(show.universe)[0].checkpoint.layers().population == 20


def test_the_browser_deletes_a_drawing_only_once_that_is_confirmed(show):
    show(keys=f"z {DRAW_THREE} z enter")
    show(keys="b delete n")
    assert populations() == [1, 3]
    show(keys="b delete y")
    assert populations() == [3]


def test_a_pattern_left_running_outlives_any_later_run(show):
    left = show("acorn", "--quit-after", 0.4)["generation"]
    assert list_drawings() == []
    resumed = show("--resume", "--quit-after", 0.4)["generation"]
    assert list_drawings() == []
    show("--quit-after", 0)
    show()
    (kept,) = list_drawings()
    assert (kept.title.startswith("Left running"), resumed > left > 0) == (True, True)
    assert show(keys="b enter")["generation"] == resumed


def test_a_resumed_pattern_is_kept_when_another_is_opened_over_it(show):
    show("block")
    show("--resume", keys="b b o a t shift+enter")
    show()
    assert populations(Kind.LEFT_RUNNING) == [5, 4]


@pytest.mark.parametrize("flags", [("--words", "Hi"), ("--shape", "disc.png")])
def test_words_and_shapes_are_resumed(show, flags):
    Image.radial_gradient("L").save("disc.png")
    show(*flags)
    Path("disc.png").unlink()
    for _ in range(2):
        report = show("--resume")
        assert (report["scene"], report["warnings"]) == (flags[0].strip("-"), "")


def test_a_scene_file_is_resumed_only_if_it_is_named_again(show, cli):
    Path("mine.py").write_text("def scene(stage):\n    while True:\n        yield from stage.tend(stage.x * 0 + 1)\n")
    first = show("--scene", "mine.py", "--quit-after", 0.4)
    cli("--resume", "--scene", "spiral").assert_refused(2, "--scene must name")
    report = show("--resume", "--scene", Path("mine.py").absolute())
    assert (report["scene"], report["warnings"], report["generation"] > first["generation"]) == ("mine.py", "", True)
    assert "give its file with --scene" in show("--resume")["warnings"]
    assert show("--resume", "--scene", "mine.py")["scene"] == "mine.py"


def test_a_muted_run_leaves_the_remembered_volume_alone(show):
    show("--volume", 35)
    assert show("--mute", keys="up")["volume"] == 5
    assert show()["volume"] == 35


def test_a_damaged_drawing_is_a_note():
    keep_drawing(b"junk", datetime(2026, 1, 1))
    press(session := empty_session(lists_drawings=True), "b", "enter")
    assert last_note(session).endswith("is damaged")


def test_what_may_be_a_drawing_from_version_1_is_kept_before_it_is_replaced(show):
    folders.state_folder().mkdir(parents=True)
    path = shutil.copy(STORED / "drawing-1.npz", folders.state_folder() / "universe.npz")
    os.utime(path, (datetime(2026, 3, 4, 5, 6).timestamp(),) * 2)
    show()
    show()
    assert ([drawing.date for drawing in list_drawings()], populations(Kind.LEFT_RUNNING)) == (
        ["2026-03-04 05:06"],
        [3],
    )


def test_what_is_drawn_in_a_running_editor_is_one_drawing_until_it_is_cleared(show):
    block = "0.1:enter 0.1:right 0.1:enter 0.1:down 0.1:enter 0.1:left 0.1:enter"
    show("--quit-after", 0.8, keys=f"z e space {block} 0.4:down 0.4:down 0.4:down 0.4:enter 0.6:z 0.6:enter")
    assert populations(Kind.DRAWN) == [1, 5]


def test_the_browser_lists_a_drawing_at_once(show):
    assert show(keys=f"z {DRAW_THREE} ctrl+a delete b d r a w n enter")["population"] == 3
