import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from galaxies import Universe
from galaxies.life.open_universe import universe_from
from galaxies.show import history
from galaxies.show.checkpoints import CheckpointMaker, size_of
from tests.support.shows import drag, empty_session, last_note, press, state_of, wait, warnings_of
from tests.support.strategies import rules, seeds, soup


@pytest.mark.parametrize("runs", [("space", "space"), ("n n", "n"), ("e space", "space")])
def test_after_a_run_the_finished_drawing_comes_back_first(runs):
    press(session := empty_session(), "e")
    drag(session, (100, 100), (160, 100))
    first_stroke = state_of(session.show.universe)
    drag(session, (100, 112), (130, 112), shift=True)
    drawing = state_of(session.show.universe)
    for keys in runs:
        press(session, *keys.split())
        wait(session, 2)
        press(session, "ctrl+z")
        wait(session, 1)
        assert state_of(session.show.universe) == drawing
        assert "drawing" in last_note(session)
    press(session, "ctrl+z")
    assert state_of(session.show.universe) == first_stroke


def test_in_a_running_show_one_undo_takes_back_a_slip():
    press(session := empty_session(), "g")
    wait(session, 2)
    before = state_of(session.show.universe)
    press(session, "z")
    wait(session, 2)
    press(session, "ctrl+z")
    assert (state_of(session.show.universe), session.show.clock.paused) == (before, False)


@given(st.integers(1, 70), st.integers(1, 70), rules, st.integers(0, 9), seeds)
def test_a_checkpoint_has_the_same_future(width, height, rule, steps, seed):
    universe = Universe(width, height, rule)
    universe.place(soup(seed, width, height), 0, 0)
    universe.place(soup(seed, 5, 5), 0, 0, purple=True)
    universe.step(steps)
    copy = universe_from(CheckpointMaker().checkpoint(universe).layers())
    for _ in range(4):
        assert state_of(copy) == state_of(universe)
        copy.step()
        universe.step()


def test_stamps_on_a_large_board_cost_what_they_changed():
    session = empty_session(4096, 4096, cell=1, paused=True)
    tracemalloc.start()
    try:
        press(session, *"m" * 24)
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 4096**2 / 8 / 2  # Half of one layer of one snapshot.
    press(session, *["ctrl+z"] * 24)
    assert not session.show.universe.population


def test_checkpoints_of_a_full_board_share_what_has_not_changed():
    universe, maker = Universe(4096, 2048), CheckpointMaker()
    universe.place(soup(1, 4096, 2048), 0, 0)
    checkpoints = []
    for row in range(10):
        checkpoints.append(maker.checkpoint(universe))
        universe.place(np.ones((1, 9)), 0, row)
    assert size_of(checkpoints) < 2 * size_of(checkpoints[:1])


def test_running_out_of_the_budget_is_a_note_and_the_latest_changes_can_still_be_undone(monkeypatch):
    monkeypatch.setattr(history, "UNDO_BUDGET", 15_000)
    session, states = empty_session(paused=True), []
    for _ in range(9):
        states.append(state_of(session.show.universe))
        press(session, "1")
    assert warnings_of(session) == ["Undo is out of memory, and reaches back 4 changes"]
    press(session, *["ctrl+z"] * 5)
    assert (state_of(session.show.universe), last_note(session)) == (states[-4], "Nothing to undo")


def test_with_no_memory_for_a_checkpoint_the_edit_still_happens(monkeypatch):
    monkeypatch.setattr(Universe, "copy_layers", lambda _: np.empty(2**60, np.uint8))
    press(session := empty_session(), "o")
    assert session.show.universe.population == 3
    assert "nothing before this can be undone" in last_note(session)
