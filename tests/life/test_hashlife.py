from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from galaxies import Pattern, PatternError, read_pattern
from galaxies.geometry.arrays import cells_of
from galaxies.geometry.boxes import Box
from galaxies.geometry.patch import Patch
from galaxies.life.analysis.runs import Experiment, HashLifeRun
from galaxies.life.plane import hashlife
from galaxies.life.plane.quadtree import Tree, packed, unpacked
from galaxies.life.plane.tiles import Plane
from galaxies.life.rules.notation import parse_rule
from galaxies.life.rules.rule import LIFE
from galaxies.patterns.catalogue import named
from tests.support.planes import later, plane_of
from tests.support.reference import cell_set
from tests.support.strategies import TWO_STATES, pattern_of, rules_of, seeds, soup

places = st.integers(-100, 100) | st.integers(-(10**9), 10**9)
QUIET_RULES = [
    parse_rule(name) for name in ("Life", "HighLife", "Day & Night", "2x2", "tlife", "B3/S2V", "B4/S012345678")
]


def stepped(rule, cells, generations):
    plane = Plane(rule, cells)
    for _ in range(generations):
        plane.step()
    return cell_set(plane.cells())


@pytest.mark.long
@settings(max_examples=60)
@given(st.just(LIFE) | rules_of(*TWO_STATES), st.integers(0, 75), st.integers(1, 50), places, places, seeds)
def test_a_jump_equals_stepping(rule, generations, side, x, y, seed):
    pattern = pattern_of(soup(seed, side, 20), rule)
    cells = later(plane_of(replace(pattern, cells=pattern.cells + np.array((x, y)))), generations)
    expected = stepped(rule, pattern.cells + np.array((x, y)), generations)
    assert (cell_set(cells.cells()[0]), cells.population) == (expected, len(expected))
    assert cells.box == Box.around(cells.cells()[0])


@settings(max_examples=80)
@given(st.sampled_from(QUIET_RULES), st.integers(0, 150), st.integers(1, 16), st.booleans(), st.integers(1, 7), seeds)
def test_it_reports_the_steady_state_that_stepping_does(rule, limit, memory, keep_going, side, seed):
    cells = cells_of(soup(seed, side, 5, 0.5))
    run = Experiment(Plane(rule, cells), limit, memory, keep_going)
    while not run.finished:
        run.step()
    jumped = HashLifeRun(rule, Tree.of(cells), lambda _: None).result(limit, memory, keep_going)
    assert (jumped.generation, jumped.period, jumped.outcome) == (run.generation, run.period, run.outcome)
    assert cell_set(jumped.world.cells()) == cell_set(run.world.cells())


@pytest.fixture
def little_memory(monkeypatch):
    for name, value in {"MOST_IN_A_PATTERN": 400, "_ROOM": 600, "_EASY": 50, "_SLICE": 100}.items():
        monkeypatch.setattr(hashlife, name, value)


def test_with_little_memory_it_forgets_and_is_still_exact(little_memory):
    start, most = plane_of(named("r-pentomino")), 0
    for _, cells in start.run_in_slices(1103):
        most = max(most, len(cells.tree.forest))
    assert cell_set(cells.cells()[0]) == stepped(LIFE, named("r-pentomino").cells, 1103)
    assert start.tree.forest.prunings > 3
    assert most < 1600


def test_life_too_intricate_for_the_memory_is_refused(little_memory):
    with pytest.raises(PatternError, match="400 different squares"):
        later(plane_of(named("r-pentomino"), parse_rule("B2/S2")), 10_000)


@given(st.lists(st.tuples(places, places), max_size=30))
def test_a_tree_packs_and_unpacks(cells):
    tree = Tree.of(np.array(cells, np.int64).reshape(-1, 2))
    assert cell_set(unpacked(*packed(tree)).cells()) == set(cells)


def test_a_gun_runs_to_generation_2_to_the_30(cli):
    assert cli("run", "gosper-gun", "--generations", 2**30, "--json").json["population"] == 178_957_021


def test_a_result_too_large_for_cells_offers_macrocell_which_then_runs_on(cli):
    cli("run", "gosper-gun", "--generations", 2**29, "-o", "a.rle").assert_refused(1, "use .mc")
    assert cli("run", "gosper-gun", "--generations", 2**29, "-o", "a.mc").status == 0
    assert cli("run", "a.mc", "--generations", 2**29, "--json").json["population"] == 178_957_021
    with pytest.raises(PatternError, match="live cells, the limit"):
        read_pattern("a.mc")


@pytest.mark.parametrize("rule", ["B2/S2", "B2/S2/3"])
def test_an_explosion_ends_in_one_line(cli, small_explosions, rule):
    cli("run", "acorn", "--rule", rule, "--generations", 10**9).assert_refused(1, "exploding", "--dimensions")


@pytest.mark.parametrize("generations", [64, 128, 256])
def test_life_that_spreads_at_the_speed_of_light_is_not_cut_off(generations):
    rule, corners = parse_rule("B1/S1"), np.array(((-32, -31), (31, 32)))
    cells = later(plane_of(Pattern(corners), rule), generations)
    assert cell_set(cells.cells()[0]) == stepped(rule, corners, generations)


@given(st.builds(Box, *[st.integers(-200, 100)] * 2, *[st.integers(1, 300)] * 2))
def test_a_tree_whose_squares_all_repeat_is_cut_in_the_right_place(box):
    cells, patch = Box(-8, -8, 16, 16).cells() * 32 + 5, Patch.covering(box, level=0)
    inside, outside = (cell_set(part.cells()[0]) for part in plane_of(Pattern(cells)).split(patch))
    assert (inside, outside) == (cell_set(cells[patch.box.holds(cells)]), cell_set(cells) - inside)
