"""Isotropic, MAP and Generations rules."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from galaxies import Universe
from galaxies.geometry.boxes import Board
from galaxies.life.pattern import Origin
from galaxies.life.plane.tiles import world_for
from galaxies.life.rules.notation import RULE_NAMES, parse_rule
from galaxies.patterns.reading import parse_text
from galaxies.patterns.writing import writer_for
from tests.support.golly import by_bgolly
from tests.support.planes import states_by_cell
from tests.support.programs import needs
from tests.support.reference import neighbours, next_states
from tests.support.strategies import (
    FAMILIES,
    LETTERS,
    TWO_STATES,
    pattern_of,
    rule_of_family,
    rules_of,
    seeds,
    soup_of_states,
)

sides = st.integers(1, 40)


def shape_and_states(cells, states):
    return states_by_cell(cells - cells.min(axis=0), states) if len(cells) else {}


def by_golly(folder, pattern, generations, spelling=None):
    end = by_bgolly(folder, pattern, generations, spelling)
    return shape_and_states(end.cells, end.states)


def by_us(pattern, generations):
    world = world_for(pattern.board, pattern.rule, pattern.cells, pattern.states)
    for _ in range(generations):
        world.step()
    return shape_and_states(world.cells(), world.states())


@given(rules_of(*FAMILIES), st.sampled_from(["wrap", "dead", "none"]), sides, sides, seeds)
def test_every_kind_of_edge_equals_the_reference(rule, edges, width, height, seed):
    states = np.pad(soup_of_states(seed, width, height, rule), 12 if edges == "none" else 0)
    start = pattern_of(states, rule)
    world = world_for(
        None if edges == "none" else Board(width, height, edges == "wrap"), rule, start.cells, start.states
    )
    for _ in range(5):
        world.step()
        end = pattern_of(states := next_states(states, rule, edges == "wrap"), rule)
        assert states_by_cell(world.cells(), world.states()) == states_by_cell(end.cells, end.states)


@given(rules_of(*FAMILIES), sides, sides, seeds)
def test_a_universe_equals_the_reference_and_purple_spreads_to_what_it_touches(rule, width, height, seed):
    states = soup_of_states(seed, width, height, rule)
    universe, start = Universe(width, height, rule), pattern_of(states, rule)
    universe.sow(start.cells, states=start.states)
    universe.place((states == 1)[: height // 2], 0, 0, purple=True)
    for _ in range(3):
        universe.wake_purple()
        purple = universe.purple
        universe.step()
        states = next_states(states, rule, wrap=True)
        np.testing.assert_array_equal(universe.state, states)
        np.testing.assert_array_equal(universe.purple, (states == 1) & (purple | (neighbours(purple, rule, True) > 0)))


@given(rules_of(*FAMILIES), sides, sides, seeds)
def test_rle_keeps_the_rule_and_every_state(rule, width, height, seed):
    pattern = pattern_of(soup_of_states(seed, width, height, rule), rule)
    again = parse_text(writer_for(Path("a.rle"))(pattern), "a.rle")
    assert (again.rule, states_by_cell(again.cells, again.states)) == (
        rule,
        states_by_cell(pattern.cells, pattern.states),
    )


@given(rules_of(*TWO_STATES), st.sampled_from([".mc", ".cells", ".lif"]), st.integers(1, 90), seeds)
def test_the_other_writers_keep_the_rule_and_the_cells(rule, suffix, side, seed):
    pattern = pattern_of(soup_of_states(seed, side, 70, rule), rule)
    again = parse_text(writer_for(Path(f"a{suffix}"))(pattern), "a")
    assert (again.rule, shape_and_states(again.cells, None)) == (rule, shape_and_states(pattern.cells, None))


@pytest.mark.parametrize("name", RULE_NAMES)
def test_a_name_works_as_a_rule(name):
    assert Universe(4, 4, name).rule == parse_rule(RULE_NAMES[name])


@needs("bgolly")
@pytest.mark.parametrize("board", [None, Board(37, 29), Board(37, 29, wrap=False)])
@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("seed", [1, 2])
def test_bgolly_reads_what_we_write_and_agrees(family, board, seed, tmp_path):
    rule = rule_of_family(family, seed)
    pattern = pattern_of(soup_of_states(seed, 37, 29, rule), rule, board=board, origin=Origin.TOP_LEFT)
    assert by_us(pattern, 6) == by_golly(tmp_path, pattern, 6) != {}


@needs("bgolly")
@pytest.mark.parametrize("count", range(1, 8))
def test_each_of_hensels_letters_means_what_it_does_to_bgolly(count, tmp_path):
    for letter in LETTERS[count]:
        rule = parse_rule(spelling := f"B{count}{letter}/S{count}-{letter}")
        pattern = pattern_of(soup_of_states(count, 50, 50, rule, density=count / 8), rule)
        assert by_us(pattern, 1) == by_golly(tmp_path, pattern, 1, spelling)
