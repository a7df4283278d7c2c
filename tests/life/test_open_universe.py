import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from galaxies import Universe
from galaxies.geometry.arrays import cells_of
from galaxies.geometry.boxes import Box
from galaxies.geometry.patch import Patch
from galaxies.life.open_universe import OpenUniverse, stippled, universe_from
from galaxies.life.rules.rule import LIFE
from galaxies.patterns.catalogue import named
from tests.support.planes import plane_of, states_by_cell
from tests.support.strategies import FAMILIES, any_rule, pattern_of, rules_of, seeds, soup, soup_of_states

FIELD = Box(-260, -260, 520, 520)  # Nothing below can reach its edges.
near, sides = st.integers(-50, 30), st.integers(1, 60)
boxes = st.builds(Box, near, near, sides, sides)
patches = st.builds(Patch.covering, boxes, st.sampled_from([0, 0, 0, 1, 3, 5, 6]))
doings = st.one_of(
    st.tuples(st.just("step"), st.integers(1, 3)),
    st.tuples(st.just("jump"), st.integers(2, 5)),
    st.tuples(st.just("move"), patches),
    st.tuples(st.sampled_from(["sow", "kill", "erase"]), boxes),
    st.tuples(st.just("copy"), st.none()),
)
rules = st.just(LIFE) | rules_of(*FAMILIES) | any_rule(orders=(1, 2, 3)).filter(lambda rule: 0 not in rule.birth)


@settings(max_examples=120)
@given(rules, patches, st.lists(doings, min_size=3, max_size=8), seeds)
def test_it_equals_a_board_too_large_to_matter_wherever_its_patch_is(rule, patch, script, seed):
    start = pattern_of(soup_of_states(seed, 50, 50, rule), rule)
    universe, board = OpenUniverse(plane_of(start), patch), Universe(*FIELD[2:], rule, "dead")
    board.sow(start.cells - FIELD[:2], states=start.states)
    for doing, detail in script:
        if doing in ("step", "jump"):
            getattr(universe, doing)(detail)
            board.step(detail)
        elif doing == "move":
            universe.move_to(detail)
        elif doing == "sow":
            stamp = pattern_of(soup_of_states(seed, *detail[2:], rule), rule)
            universe.sow(stamp.cells + detail[:2], states=stamp.states)
            board.sow(stamp.cells + detail[:2] - FIELD[:2], states=stamp.states)
        elif doing == "kill":
            universe.kill(detail.cells())
            board.kill(detail.cells() - FIELD[:2])
        elif doing == "erase":
            blocks, on_board = universe.patch.blocks_of(FIELD.cells()), Box(0, 0, universe.width, universe.height)
            universe.erase(mask := soup(seed, universe.width, universe.height, 0.7))
            is_doomed = on_board.holds(blocks) & mask[blocks[:, 1] % universe.height, blocks[:, 0] % universe.width]
            board.erase(is_doomed.reshape(FIELD[2:]))
        else:
            universe = universe_from(pickle.loads(pickle.dumps(universe.copy_layers())))
        assert (universe.population, universe.dying_population) == (board.population, board.dying_population)
    end = pattern_of(board.state, rule)
    assert states_by_cell(*universe.whole.cells()) == states_by_cell(end.cells + FIELD[:2], end.states)
    assert universe.generation == board.generation


@given(rules_of("totalistic", "generations"), patches, seeds)
def test_blocks_are_counted_exactly(rule, patch, seed):
    pattern = pattern_of(soup_of_states(seed, 70, 70, rule), rule)
    blocks, expected = patch.blocks_of(pattern.cells), np.zeros((patch.height, patch.width))
    np.add.at(expected, tuple(blocks[patch.box.holds(pattern.cells)].T[::-1]), 1)
    np.testing.assert_array_equal(plane_of(pattern).counts(patch), expected)


def test_ages_and_purple_stay_with_their_cells_when_the_patch_moves():
    universe = OpenUniverse(plane_of(named("block")), Patch.covering(Box(-40, -40, 100, 100), 0))
    universe.sow(named("beehive").cells + 20, purple=True)
    universe.step(37)
    universe.move_to(Patch.covering(Box(-200, -10, 250, 60), 0))
    universe.step(3)
    assert set(universe.age[universe.alive]) == {40}
    assert universe.are_purple(named("beehive").cells + 20).all() and universe.purple_population == 6


def test_from_far_off_the_board_is_pictured_only_when_it_is_looked_at():
    universe = OpenUniverse(plane_of(named("glider")), Patch.covering(Box(0, 0, 2000, 2000), 4))
    universe.jump(4096)
    assert universe.look() and not universe.look()
    assert set(map(tuple, universe.patch.blocks_of(named("glider").cells + 1024))) == set(
        map(tuple, cells_of(universe.alive))
    )


@pytest.mark.parametrize("count", [1, 10**12])
def test_stippling_keeps_outlines_and_specks_and_dots_thicker_life_more(count):
    counts = np.zeros((100, 200))
    counts[5:95, 5:100], counts[5:95, 100:190], counts[1, 198] = count, 50 * count, count
    shown = stippled(counts)
    assert shown[5, 5:190].all() and shown[1, 198] and not shown[counts == 0].any()
    assert 0 < 3 * shown[6:94, 6:100].mean() < shown[6:94, 100:189].mean() < 0.5


def test_it_cannot_step_backwards():
    with pytest.raises(ValueError, match="backwards"):
        OpenUniverse(plane_of(named("block")), Patch.covering(Box(-40, -40, 100, 100), 0)).step(-1)
