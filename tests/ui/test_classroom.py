import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from galaxies import Universe
from galaxies.geometry.boxes import Box
from galaxies.life.rules.notation import parse_rule, sentence_for
from galaxies.paint.surfaces import blank_surface
from galaxies.ui.overlays.lessons import fates_of
from galaxies.ui.overlays.overlays import Overlays
from galaxies.ui.overlays.readouts import figures_of
from tests.support.reference import neighbours, next_states
from tests.support.shows import empty_session, picture_of, plan_of, plane_session, press, screen_of, set_up
from tests.support.strategies import FAMILIES, pattern_of, rules, rules_of, seeds, soup_of_states


@given(rules | rules_of(*FAMILIES), st.booleans(), st.integers(0, 11), seeds)
def test_the_counts_and_fates_are_those_of_the_reference(rule, wraps, left, seed):
    states, universe = soup_of_states(seed, 12, 9, rule), Universe(12, 9, rule, "wrap" if wraps else "dead")
    universe.sow(pattern_of(states, rule).cells, states=pattern_of(states, rule).states)
    fates = fates_of(universe, Box(left, 0, 12 - left, 9))
    np.testing.assert_array_equal(fates.neighbours, neighbours(states == 1, rule, wraps)[:, left:])
    np.testing.assert_array_equal(fates.will_live, next_states(states, rule, wraps)[:, left:] == 1)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("Life", "An empty cell with 3 of its 8 neighbours alive is born; a live cell with 2 or 3 lives on, and any"),
        ("Day & Night", "with 3 or 6 to 8 of its 8 neighbours alive is born; a live cell with 3, 4 or 6 to 8 lives"),
        ("Brian's Brain", "every live cell dies. Where a cell has died, none is born for 1 generation."),
        ("tlife", "must also lie in the right places"),
    ],
)
def test_the_rule_in_a_sentence(rule, words):
    assert words in sentence_for(parse_rule(rule))


def test_a_small_blank_board_opens_with_its_grid_and_a_hint_that_goes_once_something_is_drawn():
    session = set_up(plan_of(board=(38, 21), paused=True, look="plain", rng=1), (760, 420))
    session.show.advance_to(10**7)
    blank = screen_of(session)
    assert picture_of(session).min() == 255
    assert (blank[10, 19::20].max(axis=1) < 215).all() and blank[380:].min() < 60
    press(session, "o")
    assert screen_of(session)[380:].min() > 60


@pytest.mark.parametrize("edges", ["wrap", None])
def test_the_marks_lie_on_their_cells_and_differ_without_colour(edges):
    session = plane_session("blinker", (960, 720), "plain", edges=edges, cell=40)
    press(session, "e", "q")
    screen, (x, y) = screen_of(session).mean(axis=2), session.show.camera.centre

    def cell(dx, dy):
        left, top = session.show.camera.view.pixel_of(x + dx, y + dy)
        return screen[top + 3 : top + 37, left + 3 : left + 37]

    stays, dies, is_born, is_empty = cell(0, 0), cell(1, 0), cell(0, -1), cell(0, -2)
    assert stays[:5, :5].max() < 40 < 120 < dies[:5, :5].max()
    assert is_born[:3, 15:19].min() < 120 and is_empty.min() == 255 and stays.max() > 200


def test_the_readouts_have_the_rule_and_speed_and_buttons_that_go_back():
    pygame.font.init()
    session = empty_session(480, 270, rule=parse_rule("B36/S23"))
    press(session, "r", "i", "]", *"nnn")
    assert [figures_of(session.show, None)[name] for name in ("Rule", "Speed")] == ["HighLife, B36/S23", "30 a second"]
    (_, rewind), (_, back), *_ = next(
        s for s in Overlays(session, blank_surface((1, 1))).sprites() if s.buttons
    ).buttons
    for button, generation in ((back, 2), (rewind, 0)):
        button(session)
        assert session.show.universe.generation == generation
