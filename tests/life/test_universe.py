import copy
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from galaxies import Universe
from galaxies.geometry.arrays import cells_of
from galaxies.life.rules.rule import LIFE
from tests.support.reference import SlowUniverse, drawn
from tests.support.strategies import rules, seeds, soup

GLIDER = drawn(".o. ..o ooo")
BLOCK = drawn("oo oo")
BLINKER = drawn("ooo")
R_PENTOMINO = drawn(".oo oo. .o.")


def assert_same(fast, slow):
    for layer in ("alive", "new", "purple", "age"):
        np.testing.assert_array_equal(getattr(fast, layer), getattr(slow, layer), layer)
    assert fast.purple_living == slow.purple_living
    assert fast.population == slow.alive.sum()
    assert fast.average_age == pytest.approx(slow.age.sum() / max(1, slow.alive.sum()))


@pytest.mark.long
@given(st.integers(1, 70), st.integers(1, 70), rules, st.booleans(), seeds)
def test_every_layer_equals_the_reference(width, height, rule, wrap, seed):
    rng = np.random.default_rng(seed)
    fast = Universe(width, height, rule, "wrap" if wrap else "dead")
    slow = SlowUniverse(width, height, rule, wrap)
    for action in ["place", *rng.choice(["step"] * 9 + ["place", "place", "erase", "kill_purple", "copy"], 25)]:
        arguments = ()
        if action == "place":
            arguments = (soup(rng, *rng.integers(1, 25, 2)), *rng.integers(-9, 60, 2), rng.random() < 0.5)
        elif action == "erase":
            arguments = (soup(rng, width, height, 0.2),)
        if action == "copy":
            snapshot, fast = fast.snapshot(), Universe(width, height, rule, "wrap" if wrap else "dead")
            fast.place(soup(rng, width, height), 0, 0, purple=True)  # Nothing of its own past may show through.
            fast.step(3)
            fast.restore(snapshot)
        else:
            for universe in (fast, slow):
                getattr(universe, action)(*arguments)
        assert_same(fast, slow)


@pytest.mark.parametrize("edges", ["wrap", "dead"])
@pytest.mark.parametrize(("width", "height", "steps"), [(1, 1, 4), (37, 65, 300), (62, 8, 40), (1920, 1080, 3)])
def test_soup_equals_the_reference(width, height, steps, edges):
    fast, slow = Universe(width, height, edges=edges), SlowUniverse(width, height, LIFE, edges == "wrap")
    for universe in (fast, slow):
        universe.place(soup(1, width, height), 0, 0)
        universe.place(soup(2, 20, 20), -5, -5, purple=True)
        for _ in range(steps):
            universe.step()
    assert_same(fast, slow)


def test_r_pentomino_has_116_cells_at_generation_1103():
    universe = Universe(700, 700, edges="dead")
    universe.place(R_PENTOMINO, 350, 350)
    universe.step(1103)
    assert (universe.generation, universe.population) == (1103, 116)


def test_only_movers_are_new_once_settled():
    universe = Universe(40, 40)
    universe.place(BLOCK, 1, 1)
    universe.place(BLINKER, 10, 2)
    assert universe.new.sum() == 7
    universe.place(GLIDER, 20, 20)
    universe.step(3)
    assert not universe.new[:10].any()
    assert universe.new[10:].any()


def crash(living):
    """A blue glider hits a purple block. Far away, a purple glider keeps purple alive, if it is living."""
    universe = Universe(300, 300)
    universe.place(GLIDER, 50, 50)
    universe.place(BLOCK, 58, 55, purple=True)
    universe.place(GLIDER, 200, 200, purple=True)
    if not living:
        universe.kill_purple()
    universe.step(60)
    wreck = universe.alive[:150, :150]
    assert wreck.any()
    return universe.purple[:150, :150][wreck]


def test_living_purple_infects_a_glider():
    assert crash(living=True).all()


def test_a_glider_wins_back_dormant_purple():
    assert not crash(living=False).any()


@pytest.mark.parametrize("egg", [BLINKER, BLOCK])
def test_an_egg_wakes_nothing_until_a_fertile_pattern_comes(egg):
    universe = Universe(40, 40)
    universe.place(egg, 5, 5, purple=True)
    assert not universe.purple_living
    universe.step(9)
    assert not universe.purple_living
    assert universe.purple.sum() == egg.sum()
    universe.place(R_PENTOMINO, 25, 25, purple=True)
    assert universe.purple_living


def test_purple_goes_dormant_after_the_fourth_barren_step():
    universe = Universe(20, 20)
    universe.place(GLIDER, 5, 5, purple=True)
    universe.erase(universe.alive)
    universe.step(3)
    assert universe.purple_living
    universe.step()
    assert not universe.purple_living


@pytest.mark.parametrize("age", [7 * 24 * 3600 * 60, 2**32 - 1])
def test_age_does_not_overflow(age):
    universe = Universe(6, 6)
    universe.place(BLOCK, 1, 1)
    universe.restore(replace(universe.snapshot(), ages=np.full(4, age)))
    universe.step(2)
    assert universe.age.max() == universe.average_age == age + 2


@pytest.mark.parametrize("arguments", [(0, 5), (5, 20_000), (5, 5, "B9/S"), (5, 5, "B3/S23", "none")])
def test_an_impossible_universe_is_refused(arguments):
    with pytest.raises(ValueError, match=r"board|counts|edges"):
        Universe(*arguments)


def test_nothing_that_galaxies_offers_imports_pygame():
    check = "import sys; from galaxies import *; Universe(9, 9).step(); print('pygame' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "False"


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))])
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "R2,C2,S5-9,B6-7"])
def test_a_copy_evolves_as_the_original_does(duplicate, rule):
    original = Universe(50, 30, rule)
    original.place(soup(1, 50, 30), 0, 0)
    original.place(R_PENTOMINO, 9, 9, purple=True)
    original.step(3)
    other = duplicate(original)
    for universe in (original, other):
        universe.step(9)
    assert other.population > 0 and other.generation == 12
    assert_same(other, original)


@pytest.mark.parametrize(
    ("cells", "complaint"),
    [
        (cells_of(GLIDER), "not 2; for x and y pairs, give a Pattern"),
        ([list(".o."), list("ooo")], "not text"),
        ([".o.", "ooo"], "not text"),
        ([["0", "1"]], "not text"),
        ([[0.5, 1]], "not 0.5"),
        ([[np.nan]], "not nan"),
        ([[None, 1]], "not None"),
        ([[-1, 1]], "not -1"),
        ([1, 1], "2-D"),
    ],
)
def test_an_array_that_is_not_zeros_and_ones_is_refused(cells, complaint):
    universe = Universe(9, 9)
    with pytest.raises(ValueError, match=complaint):
        universe.place(cells, 0, 0)
    assert not universe.population


@pytest.mark.parametrize("kind", [bool, np.uint8, int, float, object])
def test_zeros_and_ones_of_any_type_place_and_erase(kind):
    universe = Universe(3, 3)
    universe.place(GLIDER.astype(int).astype(kind), 0, 0)
    np.testing.assert_array_equal(universe.alive, GLIDER)
    with pytest.raises(ValueError, match="0s and 1s"):
        universe.erase(np.full((3, 3), 2, np.uint8))
    universe.erase(GLIDER.astype(int).astype(kind))
    assert not universe.population


@given(st.integers(1, 20), st.integers(1, 3), st.sampled_from((0.05, 0.5, 1)), seeds)
def test_squares_of_four_are_counted_without_unpacking(columns, bands, share, seed):
    alive = np.random.default_rng(seed).random((32 * bands, 4 * columns)) < share
    (universe := Universe(4 * columns, 32 * bands)).place(alive, 0, 0)
    counts = universe.bands.counts_by_fours(universe.trail_layers()[0][0])
    np.testing.assert_array_equal(counts, alive.reshape(-1, 4, columns, 4).sum(axis=(1, 3)))


@given(st.integers(1, 70), st.integers(1, 70), st.integers(1, 9), seeds)
def test_patches_are_packed_as_their_cells_would_be(width, height, side, seed):
    bands = Universe(width, height).bands
    patches = np.random.default_rng(seed).random((-(-width // side), -(-height // side))).T < 0.5
    cells = patches.repeat(side, axis=0).repeat(side, axis=1)[:height, :width]
    np.testing.assert_array_equal(bands.pack_coarse(patches, side), bands.pack(cells))


@pytest.mark.parametrize("far", [0, 127, 128, -128, -129, 32767, 32768, -32769, 2**31])
def test_a_sowing_is_written_down_whole_however_far_off_its_cells_lie(far):
    universe = Universe(10, 10)
    universe.journal = []
    universe.sow(np.array([(far, 1), (2, 3)]))
    assert universe.journal[0].cells.tolist() == [[far, 1], [2, 3]]
