"""Text fields, changing the rule, and opening a pattern as the universe."""

import pygame
import pytest

from galaxies.geometry.boxes import Board
from galaxies.life.rules.notation import parse_rule
from galaxies.life.rules.rule import LIFE
from galaxies.patterns.catalogue import named
from galaxies.patterns.writing import write_pattern
from galaxies.show import time_travel
from galaxies.show.opening import under_rule
from galaxies.system import folders
from galaxies.ui.tools.dialog import Dialog, TextField
from galaxies.ui.tools.prompts import Offer
from tests.support.applications import driving
from tests.support.planes import later, plane_of
from tests.support.reference import cell_set
from tests.support.shows import empty_plan, empty_session, open_tools, plane_session, press, state_of

REPLICATOR = "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!"


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("left left X", "my big guX|ns"),
        ("home delete right backspace", "| big guns"),
        ("ctrl+left ctrl+left ctrl+delete", "my | guns"),
        ("ctrl+backspace", "my big |"),
        ("home ctrl+right space end right", "my  big guns|"),
        ("ctrl+left ctrl+u left backspace", "|guns"),
    ],
)
def test_a_field_moves_and_deletes_by_the_usual_keys(keys, result):
    field = TextField("my big guns")
    for key in keys.split():
        field.press(key)
    assert f"{field.text[: field.caret]}|{field.text[field.caret :]}" == result


@pytest.mark.parametrize("opener", ["b", "ctrl+s", "ctrl+g", "ctrl+r"])
def test_every_field_takes_the_first_line_of_a_paste_as_text(monkeypatch, opener):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: " 3o!\x1b\nmore")
    with driving(empty_plan(40, 30), (160, 120)) as app:
        press(app.session, "e", opener, "a", "z", "left", "ctrl+v")
        app.tick()
        assert (app.session.tools.find(Dialog).field.text, len(open_tools(app.session))) == ("a3o!?z", 2)


@pytest.mark.parametrize("edges", ["wrap", None])
def test_the_rule_changes_and_the_cells_stay_with_their_ages_and_purple(edges):
    session = plane_session("pulsar", edges=edges)
    press(session, "M", *"nnnn")
    before = state_of(session.show.universe)
    for name in ("highlife", "Star Wars", "B3/S23"):
        press(session, "ctrl+r", *name, "enter")
        assert (session.show.universe.rule, state_of(session.show.universe)) == (parse_rule(name), before)
    press(session, "ctrl+z")
    assert session.show.universe.rule == parse_rule("Star Wars")


def test_hashlife_forgets_the_futures_of_the_old_rule():
    universe, rule = plane_session("r-pentomino").show.universe, parse_rule("B38/S23")
    later(universe.whole, 2048)
    changed, expected = later(under_rule(universe, rule).whole, 2048), later(plane_of(named("r-pentomino"), rule), 2048)
    assert cell_set(changed.cells()[0]) == cell_set(expected.cells()[0])


def test_a_changed_rule_outlasts_a_clearing_but_not_the_next_scene():
    session = empty_session()
    press(session, "ctrl+r", *"Seeds", "enter", "x")
    assert session.show.universe.rule == parse_rule("Seeds")
    press(session, "j")
    assert session.show.universe.rule == LIFE


@pytest.mark.parametrize(("text", "words"), [("B2/S34H", "hexagonal"), ("B03/S23", "B0"), ("Life:T9", "board")])
def test_a_wrong_rule_is_explained_in_its_field_and_changes_nothing(text, words):
    session = plane_session("glider")
    universe = session.show.universe
    press(session, "ctrl+r", *text, "enter")
    assert words in session.tools.find(Dialog).problem
    assert session.show.universe is universe and not time_travel.undo(session.show)


@pytest.mark.parametrize(
    ("text", "reason", "board"),
    [
        (REPLICATOR, "HighLife", None),
        ("300o!", "too big", None),
        ("x=1,y=1,rule=B2/S:P9,7\no!", "Seeds", Board(9, 7, False)),
    ],
)
def test_what_cannot_be_stamped_is_offered_as_the_universe_and_that_can_be_undone(text, reason, board):
    session = empty_session()
    press(session, "r")
    before = state_of(session.show.universe)
    for answer in ("escape", "enter"):
        assert state_of(session.show.universe) == before
        session.file_actions.paste(text)
        session.file_actions.settle()
        assert reason in session.tools.find(Offer).reason
        press(session, answer)
    assert (None if session.show.plane else session.show.universe.board, open_tools(session)) == (board, [])
    assert (session.show.universe.rule == LIFE) == (reason == "too big")
    press(session, "ctrl+z")
    assert (state_of(session.show.universe), session.show.universe.rule) == (before, LIFE)


def test_the_browser_opens_with_shift():
    session = empty_session()
    press(session, "b", *"loafer", "shift+enter")
    assert (bool(session.show.plane), session.show.universe.population, open_tools(session)) == (True, 20, [])


def test_a_vast_macrocell_file_opens_from_the_browser_without_being_expanded(monkeypatch):
    monkeypatch.setattr("galaxies.ui.pattern_files.LARGE_TEXT", 10)  # By way of another process.
    folders.patterns_folder().mkdir(parents=True)
    write_pattern(later(plane_of(named("gosper-gun")), 2**30).pattern(), folders.patterns_folder() / "vast.mc")
    session = empty_session()
    press(session, "b", *"vast", "enter", "enter")
    assert session.show.universe.population == 178_957_021
