import subprocess

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from galaxies import Pattern, read_pattern
from galaxies.errors import RuleError
from galaxies.geometry.arrays import cells_of
from galaxies.geometry.boxes import Board
from galaxies.life.pattern import Origin
from galaxies.life.plane.tiles import Plane, world_for
from galaxies.life.rules.notation import parse_rule, parse_rule_and_board
from galaxies.life.rules.rule import LIFE, Rule
from galaxies.patterns.catalogue import named
from galaxies.patterns.writing import write_pattern
from tests.support.programs import needs
from tests.support.reference import cell_set, next_generation, shape_of
from tests.support.strategies import any_rule, rules, seeds, soup

STAR_WARS = Rule(frozenset({2}), frozenset({3, 4, 5}), states=4)
BOSCO = Rule(frozenset(range(34, 46)), frozenset(range(33, 58)), order=5)


@pytest.mark.parametrize(
    ("spelling", "rule"),
    [
        *[(life, LIFE) for life in ("B3/S23", "b3s23", "s23/b3", "23/3", "Life", "LifeHistory", " B3 / S32 ")],
        ("B2/S", Rule(frozenset({2}), frozenset())),
        ("/2", Rule(frozenset({2}), frozenset())),
        ("B/S1", Rule(frozenset(), frozenset({1}))),
        ("B1/S0V", Rule(frozenset({1}), frozenset({0}), "vonNeumann")),
        ("R1,C2,S0,B1,NN", Rule(frozenset({1}), frozenset({0}), "vonNeumann")),
        ("R5,C0,M1,S34..58,B34..45,NM", BOSCO),
        ("R5,C2,S33-57,B34-45", BOSCO),
        *[(spelling, STAR_WARS) for spelling in ("345/2/4", "B2/S345/C4", "b2/s345/4", "g4b2s345", "star-wars")],
        *[(name, parse_rule("B3678/S34678")) for name in ("Day & Night", "DayAndNight", "day-and-night")],
        ("Brian\u2019s Brain", Rule(frozenset({2}), frozenset(), states=3)),
        ("B3aceijknqry/S2aceikn3", LIFE),
        ("LifeSuper", LIFE),
        ("R2,C3,S2,B3", Rule(frozenset({3}), frozenset({2}), order=2, states=3)),
        ("R2,C2,S,B3,7-8", Rule(frozenset({3, 7, 8}), frozenset(), order=2)),
    ],
)
def test_spellings(spelling, rule):
    assert parse_rule(spelling).without_centre() == rule


def test_boards():
    boards = [parse_rule_and_board(f"Life{suffix}")[1] for suffix in ("", ":T40,30", ":P40,30", ":T8")]
    assert boards == [None, Board(40, 30), Board(40, 30, wrap=False), Board(8, 8)]


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("345/2/257", "2 to 256 states"),
        ("B2z/S12", "2z"),
        ("B2/S34H", "hexagonal"),
        ("WireWorld", "table"),
        ("R3,C2,S2,B3,N+", "neighbourhood"),
        ("R11,C2,S2,B3", "1 to 10"),
        ("B5/S2V", "0 to 4"),
        ("Life:K10*,10", "Klein"),
        ("Life:C10,10", "cross-surface"),
        ("Life:S10", "sphere"),
        ("Life:T10+1,10", "shifted"),
        ("Life:T0,10", "half-open"),
        ("Life:T16385,10", "16,384"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(spelling, name):
    with pytest.raises(RuleError, match=name):
        parse_rule_and_board(spelling)


@given(any_rule())
def test_a_rule_reads_back_as_it_is_written(rule):
    assert parse_rule(str(rule)).without_centre() == rule.without_centre()


@given(rules, st.sampled_from(["wrap", "dead", "none"]), st.integers(1, 40), st.integers(1, 40), seeds)
def test_every_kind_of_edge_equals_the_reference(rule, edges, width, height, seed):
    assume(edges != "none" or 0 not in rule.birth)
    margin = 4 * rule.order if edges == "none" else 0
    alive = np.pad(soup(seed, width, height), margin)
    board = None if edges == "none" else Board(width, height, edges == "wrap")
    world = world_for(board, rule, cells_of(alive) - 2 * margin)
    for _ in range(4):
        world.step()
        alive = next_generation(alive, rule, edges == "wrap")
        assert cell_set(world.cells() + 2 * margin) == cell_set(cells_of(alive))
        assert world.population == alive.sum()


def test_the_plane_costs_its_tiles_and_not_its_bounding_box():
    glider = named("glider").cells
    plane = Plane(LIFE, np.concatenate((glider - 10**9, glider + 10**9)))
    for _ in range(400):
        plane.step()
    assert cell_set(plane.cells()) == cell_set(glider - 10**9 + 100) | cell_set(glider + 10**9 + 100)
    assert plane.area <= 8 * 16 * 16


@needs("bgolly")
@pytest.mark.parametrize("board", [None, Board(67, 45), Board(67, 45, wrap=False)])
@pytest.mark.parametrize(
    "spelling",
    ["B3/S23", "B36/S125", "B3678/S34678", "B13/S012V", "R5,C0,M1,S34..58,B34..45,NM", "R3,C0,M0,S5..11,B7..9,NN"],
)
def test_bgolly_agrees(spelling, board, tmp_path):
    rule, cells = parse_rule(spelling), cells_of(soup(5, 67, 45, 0.45))
    write_pattern(Pattern(cells, rule=rule, board=board, origin=Origin.TOP_LEFT), tmp_path / "in.rle")
    algorithm = "Larger than Life" if rule.order > 1 else "QuickLife"
    command = ["bgolly", "-q", "-q", "-a", algorithm, "-m", "60", "-o", "out.rle", "in.rle"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    world = world_for(board, rule, cells)
    for _ in range(60):
        world.step()
    assert world.population
    assert shape_of(world.cells()) == shape_of(read_pattern(tmp_path / "out.rle").cells)
