"""A folder of patterns, and the title, pace and framing that any pattern is given."""

import json
from pathlib import Path

import numpy as np
import pytest

from galaxies import Pattern, named_pattern, write_pattern
from galaxies.clock import DEFAULT_SPEED
from galaxies.geometry.boxes import Board
from galaxies.settings.table import Settings
from galaxies.views.plan import plan_from
from tests.support.applications import driving
from tests.support.shows import empty_session, press, screen_of, set_up, wait, warnings_of

TINY = ("--size", "64x36", "--look", "classic", "--rng", 1)


@pytest.fixture
def folder(tmp_path):
    """Of 4, 6 and 7 cells, in that order, among files that cannot be run."""
    (folder := tmp_path / "still").mkdir()
    (folder / "more").mkdir()
    for name, pattern in (("2.rle", "block"), ("10.cells", "beehive"), ("more/a.rle", "loaf")):
        write_pattern(pattern, folder / name)
    (folder / "1.rle").write_text("x = 1, y = 1, rule = WireWorld\nA!")
    (folder / "3.rle").write_text("x = 0, y = 0\n!")
    (folder / "README.txt").write_text("Some patterns.")
    return folder


def session_of(pattern, size=(320, 180), **settings):
    return set_up(plan_from(Settings.of({"rng": 1, "mute": True, **settings}, pattern)), size)


def population_after(session, seconds=0, *keys):
    press(session, *keys)
    session.file_actions.settle()
    wait(session, seconds)
    session.update_gallery(seconds)
    session.file_actions.settle()
    return session.show.universe.population


def test_they_come_in_order_round_and_round_with_one_note_for_all_that_cannot_run(folder):
    session = session_of(str(folder), scene_time=5, look="classic")
    assert [population_after(session, seconds) for seconds in (4, 1.1, 5.1, 5.1)] == [4, 6, 7, 4]
    (note,) = warnings_of(session)
    assert note.startswith("Passing over files that cannot be run, such as 1.rle")


def test_j_skips_y_holds_and_an_edit_puts_off_the_next(folder):
    session = session_of(str(folder), scene_time=5, look="classic")
    assert [population_after(session, 0, key) for key in ("j", "J", "J")] == [6, 4, 7]
    assert (population_after(session, 9, "y"), population_after(session, 0, "y")) == (7, 4)
    first = session.show.universe
    for seconds, keys in ((4, []), (0.1, ["g"]), (4, [])):
        population_after(session, seconds, *keys)
    assert session.show.universe is first and population_after(session, 2) == 6


def test_it_waits_for_a_dialog_and_ends_when_the_universe_is_cleared(folder):
    session = session_of(str(folder), scene_time=5, look="classic")
    assert (population_after(session, 9, "ctrl+s"), population_after(session, 4, "escape")) == (4, 4)
    assert (population_after(session, 9, "z"), population_after(session, 9)) == (0, 0)


def test_quick_presses_count_only_files_that_run(folder):
    press(session := session_of(str(folder), look="classic"), "j", "j")
    assert [population_after(session) for _ in range(2)][-1] == 7


def test_a_window_that_cannot_keep_the_pace_still_moves_on_in_real_time(folder):
    plan = plan_from(Settings.of({"rng": 1, "mute": True, "look": "classic", "scene_time": 5}, str(folder)))
    with driving(plan, (64, 36)) as app:
        for second in range(1, 7):
            app.application.advance(0.01, second)
        assert population_after(app.session) == 6


def test_shuffled_each_still_has_its_turn(folder):
    sessions = (session_of(str(folder), shuffle=True, rng=seed, look="classic") for seed in range(6))
    orders = {tuple(population_after(session, 0, "j") for _ in range(3)) for session in sessions}
    assert len(orders) > 2 and all(sorted(order) == [4, 6, 7] for order in orders)


def test_a_pattern_that_meets_a_limit_gives_way_to_the_next(folder, small_explosions):
    (folder / "0.rle").write_text("x = 2, y = 2, rule = B2/S\n2o$o!")
    session = session_of(str(folder), scene_time=999, speed=1000, look="classic")
    assert population_after(session, 3) == 4 and not session.show.clock.paused
    assert not any("Paused" in warning for warning in warnings_of(session))


def test_a_dropped_folder_plays_unless_it_is_more_of_an_album(folder):
    session = empty_session()
    session.drops.take([folder])
    session.drops.jobs.settle()
    assert population_after(session) == 4 and population_after(session, 0, "j") == 6


def test_render_films_a_folder_and_refuses_one_with_nothing_to_run(cli, folder):
    done = cli(
        "render", folder, *TINY, "--scene-time", 5, "--duration", 12, "--fps", 2, "-o", "a.gif", "--report", "r.json"
    )
    assert (done.status, json.loads(Path("r.json").read_text())["population"]) == (0, 7)
    cli("render", folder, *TINY, "--generations", 3, "-o", "a.gif").assert_refused(2, "one pattern")
    for path in (folder / "2.rle", folder / "10.cells", folder / "more" / "a.rle"):
        path.unlink()
    cli("render", folder, *TINY, "-o", "a.gif").assert_refused(1, "no pattern can be run", "1.rle")
    cli("render", folder / "more", *TINY, "-o", "a.gif").assert_refused(1, "holds no pattern files")


def test_a_name_in_the_catalogue_is_not_taken_for_a_folder(folder, monkeypatch):
    monkeypatch.chdir(folder.rename(folder.with_name("glider")).parent)
    assert [session_of(name).show.universe.population for name in ("glider", "./glider")] == [5, 4]


def test_a_pattern_opens_with_its_name_author_and_first_comment_as_plain_text():
    text = f"#N Pair\x07\n#O A model\n#C\n#C Two blocks,\n#C apart.{' Far.' * 9999}\n#C\n#C More.\n2o2b2o$2o2b2o!"
    wait(session := session_of(Pattern.from_text(text), look="classic", names=True), 2)
    title, _ = session.captions.title()
    assert title.author == "A model" and title.remark.startswith("Two blocks, apart.") and "More" not in title.remark
    titled = screen_of(session)
    wait(session, 9)
    assert not session.captions.title() and (screen_of(session) != titled).any()


def far_apart(cells):
    block = named_pattern("block").cells
    return Pattern(np.concatenate((block, block + cells)))


def test_a_large_pattern_runs_faster_unless_told_otherwise_and_only_while_it_shows():
    speeds = [session_of(far_apart(cells), look="classic").show.clock.speed for cells in (300, 2000, 30_000)]
    assert speeds == [DEFAULT_SPEED, 120, 7680]
    assert session_of(far_apart(2000), speed=DEFAULT_SPEED).show.clock.speed == DEFAULT_SPEED
    for key in "jz":
        press(session := session_of(far_apart(2000), size=(64, 36)), key)
        assert session.show.clock.speed == DEFAULT_SPEED


def test_a_fast_pace_and_a_title_go_with_their_pattern_but_a_chosen_speed_stays(folder):
    write_pattern(far_apart(2000), folder / "4.rle")
    session = session_of(str(folder), look="classic")
    assert (population_after(session, 1, "j"), session.show.clock.speed) == (8, 120)
    assert (population_after(session, 1, "ctrl+z"), session.show.clock.speed) == (4, DEFAULT_SPEED)
    assert not session.captions.title()
    population_after(session := session_of(str(folder), look="classic"), 0, "j")
    assert (population_after(session, 0, "9", "j"), session.show.clock.speed) == (6, 3)


def test_a_small_pattern_on_its_own_board_is_framed_but_a_board_that_was_asked_for_is_shown_whole():
    pulsar = Pattern(cells=named_pattern("pulsar").cells, board=Board(900, 900))
    framed, whole = session_of(pulsar), session_of(pulsar, dimensions=(900, 900))
    assert framed.show.camera.pose.scale > 2 and whole.show.camera.pose.scale < 0.5


@pytest.mark.long
def test_the_camera_keeps_ahead_of_a_side_that_grows_fast():
    session = session_of("max", speed=400, look="classic")
    for _ in range(30):
        wait(session, 0.05)
        pose, box = session.show.camera.pose, session.show.universe.whole.box
        assert max(box.bottom - pose.y, pose.y - box.top) * pose.scale < 90


def test_a_folder_that_is_dropped_while_another_loads_begins_at_its_first_file(folder):
    gallery = (session := empty_session(look="classic")).file_actions.gallery
    gallery.play([folder / "more/a.rle"])
    gallery.play([folder / "2.rle", folder / "10.cells", folder / "more/a.rle"])
    assert population_after(session) == 4
