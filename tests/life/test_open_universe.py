import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from galaxies import Pattern, Universe
from galaxies.geometry.arrays import cells_of
from galaxies.geometry.boxes import Box
from galaxies.geometry.patch import Patch
from galaxies.life.open_universe import OpenUniverse, universe_from
from galaxies.life.rules.notation import parse_rule
from galaxies.life.rules.rule import LIFE
from galaxies.life.stippling import stippled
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


@pytest.mark.long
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


EVERYWHERE = Patch.covering(Box(-150, -150, 300, 300), 0)
FAR = Patch.covering(Box(-2000, -2000, 4000, 4000), 3)
colour_doings = st.one_of(
    st.tuples(st.just("step"), st.integers(1, 6)),
    st.tuples(st.just("move"), patches),
    st.tuples(st.sampled_from(["sow", "purple", "egg", "kill", "erase"]), boxes),
    st.tuples(st.sampled_from(["calm", "copy", "look"]), st.none()),
)


def colours_of(universe, box=EVERYWHERE.box):
    """The cells, purple, newness and ages in a box, which is brought near if it is on the open plane."""
    is_open = isinstance(universe, OpenUniverse)
    if is_open:
        universe.move_to(Patch.covering(box, 0))
    part = (universe.extent if is_open else FIELD).slices_of(box)
    return np.stack([layer[part] for layer in (universe.alive, universe.purple, universe.new, universe.age)])


def figures_of(universe):
    return universe.purple_population, universe.purple_living, universe.average_age


@pytest.mark.long
@settings(max_examples=150)
@given(rules, patches, boxes, st.lists(colour_doings, min_size=4, max_size=9), seeds)
def test_its_purple_and_ages_equal_a_boards_wherever_its_patch_goes(rule, patch, first_purple, script, seed):
    start = pattern_of(soup_of_states(seed, 50, 50, rule), rule)
    universe, board = OpenUniverse(plane_of(start), patch), Universe(*FIELD[2:], rule, "dead")
    board.sow(start.cells - FIELD[:2], states=start.states)
    for doing, detail in [("purple", first_purple), *script, ("step", 2)]:
        if doing == "step":
            universe.step(detail)
            board.step(detail)
        elif doing == "move":
            universe.move_to(detail)
        elif doing in ("sow", "purple", "egg"):
            stamp = pattern_of(soup_of_states(seed, *detail[2:], rule), rule)
            for each, cells in ((universe, stamp.cells), (board, stamp.cells - FIELD[:2])):
                each.sow(cells + detail[:2], doing != "sow", doing != "egg", stamp.states)
        elif doing == "kill":
            universe.kill(detail.cells())
            board.kill(detail.cells() - FIELD[:2])
        elif doing == "erase":
            blocks = universe.patch.blocks_under(detail).overlap(Box(0, 0, universe.width, universe.height))
            universe.erase(Box(0, 0, universe.width, universe.height).mask(blocks.cells()))
            board.kill(universe.patch.cells_under(blocks).cells() - FIELD[:2])
        elif doing == "calm":
            universe.kill_purple()
            board.kill_purple()
        elif doing == "look":
            universe.refresh_board()
        else:
            universe = universe_from(pickle.loads(pickle.dumps(universe.copy_layers())))
        assert figures_of(universe) == figures_of(board)
    alive = cells_of(board.alive)
    np.testing.assert_array_equal(universe.are_purple(alive + FIELD[:2]), board.are_purple(alive))
    np.testing.assert_array_equal(colours_of(universe), colours_of(board))


@pytest.mark.long
@given(st.sampled_from([LIFE, parse_rule("345/2/4")]), st.lists(st.tuples(patches, st.integers(1, 9))), seeds)
def test_leaps_leave_the_same_colours_wherever_the_patch_is(rule, script, seed):
    start = plane_of(pattern_of(soup_of_states(seed, 50, 50, rule), rule))
    watched, roaming = OpenUniverse(start, EVERYWHERE), OpenUniverse(start, FAR)
    for universe in (watched, roaming):
        universe.sow(named("r-pentomino").cells + 30, purple=True)
    for patch, generations in script[:8]:
        roaming.move_to(patch)
        for universe in (watched, roaming):
            universe.jump(generations)
        assert figures_of(roaming) == figures_of(watched)
    np.testing.assert_array_equal(colours_of(roaming), colours_of(watched))


@pytest.mark.long
@pytest.mark.parametrize("patch", [FAR, Patch.covering(Box(0, 1, 32, 32), 0)])
@pytest.mark.parametrize("place", [0, 10**15 - 99])
def test_a_purple_glider_stays_living_across_the_edge_while_a_block_grows_old(patch, place):
    patch = Patch.covering(patch.box._replace(left=patch.left + place, top=patch.top + place), patch.level)
    universe = OpenUniverse(plane_of(named("block")), patch)
    universe.sow(named("glider").cells + place + 20, purple=True)
    universe.step(300)
    assert (universe.purple_population, universe.purple_living) == (5, True)
    universe.kill(Box(place + 90, place + 90, 12, 12).cells())
    universe.step(4)
    assert figures_of(universe) == (0, False, 304)


def test_from_far_off_the_blocks_that_hold_purple_are_purple():
    universe = OpenUniverse(plane_of(named("block")), FAR)
    universe.sow(named("glider").cells + 200, purple=True)
    for _ in range(3):
        universe.jump(1)
        universe.refresh_board()
        cells = universe.whole.cells()[0]
        expected = set(map(tuple, FAR.blocks_of(cells[cells[:, 0] > 100])))
        assert set(map(tuple, cells_of(universe.purple))) == expected and universe.purple_lingers


def test_erasing_from_far_off_takes_the_purple_of_those_blocks_alone():
    universe = OpenUniverse(plane_of(named("block")), FAR)
    for place in (100, 200):
        universe.sow(named("beehive").cells + place, purple=True)
    universe.erase(Box(0, 0, FAR.width, FAR.height).mask(FAR.blocks_of(named("beehive").cells + 100)))
    assert universe.purple_population == universe.are_purple(named("beehive").cells + 200).sum() == 6


def test_in_too_large_a_pattern_the_colours_round_the_purple_are_kept(monkeypatch):
    monkeypatch.setattr("galaxies.life.open_universe.MOST_COLOURED", 100)
    cells, patch = cells_of(soup(1, 120, 120)), Patch.covering(Box(0, 1, 32, 32), 0)
    universe, board = OpenUniverse(plane_of(Pattern(cells)), patch), Universe(*FIELD[2:], LIFE, "dead")
    board.sow(cells - FIELD[:2])
    for each, corner in ((universe, (0, 0)), (board, FIELD[:2])):
        each.sow(named("r-pentomino").cells + 20 - corner, purple=True)
        each.step(30)
    universe.move_to(FAR)
    for each in (universe, board):
        each.step(10)
        each.kill_purple()
        each.step(3)
    assert not universe.knows_all_ages and universe.purple_population == board.purple_population > 20
    np.testing.assert_array_equal(colours_of(universe)[:2], colours_of(board)[:2])


def test_from_far_off_the_board_is_pictured_only_when_it_is_looked_at():
    universe = OpenUniverse(plane_of(named("glider")), Patch.covering(Box(0, 0, 2000, 2000), 4))
    universe.jump(4096)
    assert universe.refresh_board() and not universe.refresh_board()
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
