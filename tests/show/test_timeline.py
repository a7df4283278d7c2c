"""Going back in time."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from galaxies import Pattern
from galaxies.geometry.arrays import NO_CELLS
from galaxies.life.rules.notation import parse_rule
from galaxies.show import edits, time_travel, timeline
from galaxies.show.history import Change
from galaxies.ui.tools.prompts import GenerationPrompt
from tests.support.planes import states_by_cell
from tests.support.shows import (
    empty_session,
    galaxy_session,
    go_to,
    last_note,
    plane_session,
    press,
    state_of,
    tiny_galaxy_session,
    wait,
)
from tests.support.strategies import pattern_of, seeds, soup, soup_of_states

RULES = [parse_rule(name) for name in ("Life", "HighLife", "Star Wars")]
doings = st.one_of(
    st.tuples(st.just("step"), st.integers(1, 9)),
    st.tuples(st.just("back"), st.integers(1, 6)),
    st.tuples(st.sampled_from(["undo", "redo"]), st.none()),
    st.tuples(st.sampled_from(["stamp", "purple", "erase", "calm", "rule"]), seeds),
)


def fresh_show(is_on_the_plane):
    return (plane_session(Pattern(NO_CELLS), (96, 64), "classic") if is_on_the_plane else empty_session(40, 30)).show


def do(show, doing, seed):
    if doing == "step":
        show.step()
    elif doing == "erase":
        show.erase(soup(seed, show.universe.width, show.universe.height), Change.EDIT)
    elif doing == "calm":
        show.kill_purple()
    elif doing == "rule":
        show.change_rule(RULES[seed % len(RULES)])
    else:
        stamp = pattern_of(soup_of_states(seed, 9, 9, show.universe.rule), show.universe.rule)
        edits.stamp(show, stamp.cells + seed % 17, doing == "purple", states=stamp.states)


def all_of(show):
    universe = show.universe
    beyond = show.plane and states_by_cell(*universe.whole.cells())
    return state_of(universe), universe.state.tobytes(), universe.rule, beyond


@pytest.mark.parametrize("is_on_the_plane", [False, True])
@settings(max_examples=30)
@given(script=st.lists(doings, min_size=4, max_size=14))
def test_any_run_of_steps_edits_undos_redos_and_steps_back_equals_replaying_it(is_on_the_plane, script):
    """Each state is known by the plain list of steps and edits that leads to it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(timeline, "_segment_steps_for", lambda _: 4)
        patch.setattr(
            "galaxies.show.open_plane.OpenPlane.update_patch", lambda _: None
        )  # The eraser's mask is the patch's.
        patch.setattr("galaxies.camera.patches._SMALLEST", (64, 64))
        show, past, undoable, undone = fresh_show(is_on_the_plane), [], [], []
        for doing, detail in script:
            if doing == "back":
                for _ in range(detail):
                    steps = [place for place, (done, _) in enumerate(past) if done == "step"]
                    way = show.history.timeline.path_back(show.universe, 1)
                    assert bool(way) == bool(steps)
                    if way:
                        time_travel.go_back(show, way)
                        if steps[-1] < len(past) - 1:
                            undoable, undone = [*undoable, past], []
                        past = past[: steps[-1]]
            elif doing in ("undo", "redo"):
                source, other = (undoable, undone) if doing == "undo" else (undone, undoable)
                assert bool(getattr(time_travel, doing)(show)) == bool(source)
                if source:
                    other.append(past)
                    past = source.pop()
            else:
                if doing not in ("step", "calm"):
                    undoable, undone = [*undoable, past], []
                for _ in range(detail if doing == "step" else 1):
                    do(show, doing, detail)
                    past = [*past, (doing, detail)]
        replayed = fresh_show(is_on_the_plane)
        for done in past:
            do(replayed, *done)
    assert all_of(show) == all_of(replayed)


@pytest.mark.long
def test_a_thousand_generations_of_the_default_show_come_back_through_its_sowing_and_a_change_of_scene(monkeypatch):
    monkeypatch.setattr(timeline, "SPARE_BUDGET", 0)
    session, states = galaxy_session((160, 90), scene_time=50, look="classic"), {}
    for generation in range(1400):
        if generation == 1100:
            press(session, "G")
        states[generation] = state_of(session.show.universe)
        session.show.step()
    for generation in (1399, 1398, 1100, 1099, 801, 400):
        go_to(session, str(generation))
        assert state_of(session.show.universe) == states[generation]
    go_to(session, "20")
    assert "further back than is kept" in session.tools.find(GenerationPrompt).problem
    assert state_of(session.show.universe) == states[400]


def test_a_scene_goes_on_after_a_step_back():
    session = tiny_galaxy_session()
    wait(session, 2)
    press(session, "backspace", "backspace")
    assert (session.show.universe.generation, session.show.clock.paused) == (28, True)
    press(session, "space")
    edited = session.show.universe.edits
    wait(session, 2)
    assert session.show.autopilot.is_running_scene and session.show.universe.edits > edited


def test_going_back_past_what_is_kept_says_so(monkeypatch):
    for name, value in {"BUDGET": 50_000, "SPARE_BUDGET": 0, "_SEGMENT_STEPS": 10}.items():
        monkeypatch.setattr(timeline, name, value)
    session = empty_session(40, 30)
    press(session, "backspace")
    assert last_note(session) == "This is the first generation"
    press(session, "3", *"n" * 200, *["backspace"] * 100)
    assert last_note(session) == "Nothing earlier is kept" and 100 < session.show.universe.generation < 170


def test_a_step_back_across_an_edit_can_be_undone():
    session = empty_session()
    press(session, "n", "r")
    edited = state_of(session.show.universe)
    press(session, "backspace")
    assert not session.show.universe.population and "Ctrl+Z" in last_note(session)
    press(session, "ctrl+z")
    assert state_of(session.show.universe) == edited


@pytest.mark.parametrize("edges", ["wrap", None])
def test_home_is_the_opened_pattern_or_the_last_edit_however_long_ago(monkeypatch, edges):
    for name, value in {"SPARE_BUDGET": 0, "KEPT_STEPS": 10}.items():
        monkeypatch.setattr(timeline, name, value)
    session = plane_session("r-pentomino", look="classic", edges=edges)
    opened = all_of(session.show)
    go_to(session, "450")
    press(session, "home")
    assert all_of(session.show) == opened and session.show.clock.paused
    press(session, *"nnnG")
    edited = all_of(session.show)
    go_to(session, "40")
    fortieth = all_of(session.show)
    go_to(session, "480")
    go_to(session, "40")
    assert all_of(session.show) == fortieth
    press(session, "home")
    assert all_of(session.show) == edited


def test_a_step_back_after_a_leap_is_exact():
    session = plane_session("gosper-gun", look="classic", speed=10**8)
    wait(session, 0.2)
    later, population = session.show.universe.generation, session.show.universe.population
    press(session, "backspace")
    while session.tools.work():
        pass
    assert session.show.universe.generation == later - 1
    press(session, "n")
    assert session.show.universe.population == population


def test_redo_is_forgotten_at_the_next_edit():
    session = empty_session()
    press(session, "o", "ctrl+z", "ctrl+y")
    assert (session.show.universe.population, last_note(session)) == (3, "Redone")
    press(session, "ctrl+z", "r", "ctrl+y")
    assert (session.show.universe.population, last_note(session)) == (5, "Nothing to redo")


def test_the_graph_goes_back_too():
    session = empty_session()
    press(session, "r", *"nnnnn")
    populations = list(session.show.population_log.populations)
    press(session, "backspace", "backspace")
    np.testing.assert_array_equal(session.show.population_log.populations, populations[:-2])
