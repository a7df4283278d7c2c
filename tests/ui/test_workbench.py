from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from galaxies import read_pattern
from galaxies.camera import steering
from galaxies.geometry.arrays import cells_of
from galaxies.life.rules.notation import parse_rule
from galaxies.patterns.catalogue import named
from galaxies.show.history import UNDO_DEPTH
from galaxies.system import folders
from galaxies.ui.tools.browser import Browser
from galaxies.ui.tools.prompts import SavePrompt
from tests.support.reference import cell_set, shape_of
from tests.support.shows import (
    drag,
    empty_session,
    last_note,
    open_tools,
    picture_of,
    plan_of,
    press,
    set_up,
    state_of,
    wait,
    warnings_of,
)


def live(session):
    return cell_set(cells_of(session.show.universe.alive))


points = st.tuples(st.integers(0, 299), st.integers(0, 199))


@given(st.booleans(), st.integers(0, 12), points, points, points)
def test_a_cell_lands_under_the_pointer_at_any_zoom_and_across_the_seam(wrap, steps, zoomed_at, pan, pointer):
    session = empty_session(97, 61, wrap=wrap, look="plain")
    session.show.camera.resize((300, 200))
    steering.zoom(session.show.camera, steps, zoomed_at)
    steering.pan(session.show.camera, 9 * pan[0], -9 * pan[1])
    wait(session, 1)
    session.file_actions.paste("x = 1, y = 1, rule = B3/S23\r\no!")
    session.file_actions.settle()
    drag(session, pointer)
    assert session.show.universe.population == session.show.camera.view.covers(pointer)
    x, y = pointer
    is_dark = picture_of(session)[max(0, y - 1) : y + 2, max(0, x - 1) : x + 2] == 0
    assert is_dark.any() == session.show.camera.view.covers(pointer)


def test_zoom_keeps_the_cell_under_the_pointer():
    (session := empty_session()).move_pointer((91, 203))
    for _ in range(8):
        session.turn_wheel(1)
        wait(session, 1)
        assert session.cursor.cell == (45, 101)
    assert session.show.camera.pose.scale == 32


def test_the_eraser_clears_a_square_and_the_whole_of_a_drag():
    session = empty_session(960, 540)
    session.show.universe.place(np.ones((540, 960)), 0, 0)
    drag(session, (100, 100))
    assert cell_set(cells_of(~session.show.universe.alive)) == {(x, y) for x in range(42, 58) for y in range(42, 58)}
    drag(session, (300, 300), (900, 300))
    assert not session.show.universe.alive[142:158, 142:458].any()


def test_the_editor_pauses_zooms_toggles_and_paints():
    press(session := empty_session(autopilot=True), "e")
    assert (session.show.clock.paused, session.show.autopilot.is_on, session.show.camera.pose.scale) == (
        True,
        False,
        12,
    )
    drag(session, (200, 120), (296, 120))
    assert live(session) == {(x, 60) for x in range(100, 109)}
    drag(session, (200, 120))
    drag(session, (212, 120), shift=True)
    assert len(live(session)) == 8
    assert cell_set(cells_of(session.show.universe.purple)) == {(101, 60)}
    session.press_right()
    assert (open_tools(session), session.show.camera.pose.scale, session.cursor.is_hidden) == ([], 2, False)


def test_the_editor_works_from_the_keyboard_and_follows_its_cursor():
    press(session := empty_session(), "e", "enter", "right", "down", "shift+enter", *["up"] * 70, "enter")
    assert live(session) == {(100, 60), (101, 61), (101, 111)}
    assert session.settings.now.volume == empty_session().settings.now.volume
    assert 0 <= session.show.camera.view.pixel_of(101, 111)[1] < 240


def test_leaving_the_editor_refits_a_window_that_has_changed_size():
    press(session := empty_session(), "e")
    session.show.camera.resize((800, 480))
    press(session, "e")
    assert session.show.camera.view.layout.rect == (0, 0, 800, 480)


def test_a_small_paused_board_starts_blank_for_the_classroom():
    session = set_up(plan_of(board=(38, 21), paused=True), (1920, 1080))
    assert (session.show.universe.population, session.show.autopilot.is_on, session.show.camera.pose.scale) == (
        0,
        False,
        50,
    )


def test_the_browser_searches_and_its_pattern_can_be_turned_flipped_and_placed():
    press(session := empty_session(), "b", *"acor")
    assert [item.name for item in session.tools.find(Browser).items] == ["acorn"]
    press(session, "enter", "r", "f")
    assert not live(session)
    drag(session, (50, 50), shift=True)
    assert shape_of(cells_of(session.show.universe.purple)) == shape_of(named("acorn").cells[:, ::-1])
    assert open_tools(session) == []


def test_saving_asks_before_overwriting_and_the_browser_finds_it():
    press(session := empty_session(), "o", "ctrl+s", *"mine", "enter")
    path = folders.patterns_folder() / "mine.rle"
    press(session, "z", "r", "ctrl+s", *"mine", "enter", "enter", "n")
    assert read_pattern(path).population == 3
    press(session, "enter", "y")
    assert (read_pattern(path).population, open_tools(session)) == (5, [])
    press(session, "z", "o", "ctrl+s", *"b.cells", "enter", "b")
    assert [(item.name, item.preview().kind) for item in session.tools.find(Browser).items[:2]] == [
        ("b.cells", "oscillator"),
        ("mine.rle", "random"),
    ]


@pytest.mark.parametrize(
    ("name", "cause"), [("a.bmp", "cannot write .bmp"), ("a.grid", "38x21"), ("é" * 190, "cannot write")]
)
def test_a_failed_save_names_the_cause_and_keeps_the_prompt(name, cause):
    press(session := empty_session(), "1", "ctrl+s", *name, "enter")
    assert cause in last_note(session)
    assert session.tools.find(SavePrompt).name == name


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Hello", "line 1"),
        ("", "no pattern"),
        ("b!", "no live cells"),
    ],
)
def test_a_bad_paste_or_drop_names_the_cause_and_changes_nothing(text, cause, tmp_path):
    press(session := empty_session(), "1")
    before = state_of(session.show.universe)
    Path(tmp_path, "dropped").write_text(text)
    for offer, argument in ((session.file_actions.paste, text), (session.file_actions.drop, str(tmp_path / "dropped"))):
        offer(argument)
        session.file_actions.settle()
        assert cause in last_note(session)
        session.notes.clear()
    assert (open_tools(session), state_of(session.show.universe)) == ([], before)


def test_undo_brings_back_purple_and_ages_and_is_bounded():
    session, states = empty_session(80, 60), []
    for key in "3Gr5xRkz7M" * 3:
        wait(session, 0.7)
        states.append(state_of(session.show.universe))
        press(session, key)
    assert UNDO_DEPTH >= 20
    for expected in reversed(states[-UNDO_DEPTH:]):
        press(session, "ctrl+z")
        assert state_of(session.show.universe) == expected
    press(session, "ctrl+z")
    assert last_note(session) == "Nothing to undo"


def test_a_whole_stroke_is_one_undo():
    press(session := empty_session(), "e", "enter")
    drag(session, (10, 10), (50, 50), (90, 10))
    press(session, "ctrl+z")
    assert len(live(session)) == 1


def test_the_period_is_found_and_forgotten_after_an_edit():
    press(session := empty_session(8, 8), "o", "n", "n")
    assert session.show.population_log.period == 2
    press(session, "r")
    assert session.show.population_log.period is None


def test_escape_closes_one_thing_at_a_time_and_then_quits():
    press(session := empty_session(), "i", "e", "b", *["escape"] * 3)
    assert not (open_tools(session) or session.requests)
    press(session, "escape")
    assert list(session.requests) == ["quit"]


@pytest.mark.parametrize("rule", ["B3/S23", "B1/S"])
@pytest.mark.parametrize(("length", "wakes_life"), [(2, False), (8, True), (99, True)])
def test_a_stroke_is_the_same_however_its_movement_is_divided(rule, length, wakes_life):
    states = set()
    for events in (1, 2, 8):
        press(session := empty_session(20, 12, cell=20, rule=parse_rule(rule)), "e")
        drag(session, *((110 + 20 * length * event // events, 110) for event in range(events + 1)), shift=True)
        states.add(state_of(session.show.universe))
    assert len(states) == 1
    assert session.show.universe.purple_population == min(15, length + 1)
    assert session.show.universe.purple_living == (wakes_life or rule != "B3/S23")


@pytest.mark.parametrize(("name", "warns"), [("a.seed", True), ("a.txt", True), ("a.grid", True), ("a.cells", False)])
def test_saving_says_when_the_rule_is_lost(name, warns):
    press(session := empty_session(30, 20, rule=parse_rule("B36/S23")), "o", "ctrl+s", *name, "enter")
    assert any(f"{name} has no place for the rule B36/S23" in warning for warning in warnings_of(session)) == warns
    assert any("the 30x20 torus" in warning for warning in warnings_of(session)) == (name[2:] not in ("rle", "txt"))
    assert read_pattern(folders.patterns_folder() / name).population == 3
