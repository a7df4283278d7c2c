"""`galaxies run`, with every shortcut that it takes, is held to the slow reference."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from galaxies import read_pattern
from galaxies.geometry.arrays import cells_of
from galaxies.geometry.boxes import Board
from galaxies.life.pattern import Origin
from galaxies.life.rules.rule import LIFE
from galaxies.patterns.writing import write_pattern
from tests.support.planes import states_by_cell
from tests.support.reference import cell_set, next_generation, next_states
from tests.support.strategies import FAMILIES, TWO_STATES, any_rule, pattern_of, rules_of, seeds, soup, soup_of_states

# Each example writes the same two files afresh.
sharing_a_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def test_an_empty_board_fills_under_b0(cli, tmp_path):
    (tmp_path / "a.rle").write_text("x = 0, y = 0, rule = B0/S:T4,4\n!\n")
    assert cli("run", "a.rle", "--generations", 1, "--json").json["population"] == 16
    assert cli("run", "a.rle", "--json").json["outcome"] == "oscillating"


@pytest.mark.long
@sharing_a_folder
@given(
    rule=st.one_of(st.just(LIFE), any_rule(orders=(1, 1, 2)), rules_of(*FAMILIES)),
    board=st.builds(Board, st.integers(5, 9), st.integers(5, 9), st.booleans()),
    density=st.sampled_from([0, 0.05, 0.4, 1]),
    generations=st.integers(0, 70),
    keep_going=st.booleans(),
    seed=seeds,
)
def test_a_run_on_a_board(cli, rule, board, density, generations, keep_going, seed):
    history = [soup_of_states(seed, board.width, board.height, rule, density) * (density > 0)]
    for _ in range(generations):
        history.append(next_states(history[-1], rule, board.wrap))
    write_pattern(pattern_of(history[0], rule, board=board, origin=Origin.TOP_LEFT), "a.rle")
    flags = ["--keep-going"] * keep_going
    facts = cli("run", "a.rle", "--generations", generations, "-o", "b.rle", "--json", *flags).json

    last, end = facts["generation"], read_pattern("b.rle")
    expected = pattern_of(history[last], rule)
    assert states_by_cell(end.on_board(board), end.states) == states_by_cell(expected.cells, expected.states)
    assert last == generations or (facts["period"] is not None and not keep_going)
    for later in range(last + 1, generations + 1):  # Stopping early has missed nothing.
        assert np.array_equal(history[later], history[later - (facts["period"] or 1)])


@pytest.mark.long
@sharing_a_folder
@given(
    rule=st.one_of(st.just(LIFE), rules_of(*TWO_STATES)),
    generations=st.integers(0, 40),
    suffix=st.sampled_from([".rle", ".mc"]),  # A macrocell file goes by HashLife.
    seed=seeds,
)
def test_a_run_on_the_plane(cli, rule, generations, suffix, seed):
    alive = np.pad(soup(seed, 5, 5), generations + 1)
    write_pattern(replace(pattern_of(alive, rule), states=None), f"a{suffix}")
    for _ in range(generations):
        alive = next_generation(alive, rule, wrap=False)
    facts = cli("run", f"a{suffix}", "--generations", generations, "--keep-going", "-o", "b.rle", "--json").json
    assert (facts["generation"], facts["population"]) == (generations, alive.sum())
    assert cell_set(read_pattern("b.rle").cells) == cell_set(cells_of(alive))
