from itertools import pairwise

import numpy as np
import pytest

from benchmarks.evening import watch
from galaxies import Universe
from galaxies.director.scenes import SCENES
from galaxies.director.stage import Stage
from galaxies.views.plan import Plan
from tests.support.shows import empty_bench, press, set_up, state_of, wait


def test_half_an_hour_at_mini_size_stays_lively_and_stages_every_scene():
    evening = watch((480, 270), seed=1, length=1800)
    assert evening.longest_lull <= 20
    assert evening.lively_share >= 0.8
    assert set(evening.scenes) == set(SCENES)
    assert all(one != following for one, following in pairwise(evening.scenes))


@pytest.mark.parametrize("scene", SCENES)
def test_a_scene_varies_with_the_seed_and_stands_upright(scene):
    benches = [set_up(Plan(scenes=(scene,), seed=seed), (200, 390)) for seed in (1, 2)]
    for bench in benches:
        wait(bench, 8)
        assert bench.show.autopilot.scene == scene
        assert bench.show.universe.new.any()
    assert state_of(benches[0].show.universe) != state_of(benches[1].show.universe)


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("size", [(1, 1), (90, 2), (21, 38)])
def test_a_scene_runs_to_its_end_on_a_tiny_board(scene, size):
    universe = Universe(*size)
    for _ in SCENES[scene].script(Stage(universe, np.random.default_rng(1))):
        universe.step()
    assert universe.generation > 500
    assert universe.edits > 0


def test_the_mandala_is_symmetric_to_the_cell():
    wait(bench := set_up(Plan(scenes=("mandala",), seed=1), (301, 301)), 5)
    alive = bench.show.universe.alive
    assert alive.any()
    np.testing.assert_array_equal(alive, alive.T)
    np.testing.assert_array_equal(alive, alive[::-1])


@pytest.mark.parametrize(
    ("keys", "hands_off"), [("o", 120), ("r", 120), ("1", 120), ("6", 120), ("M", 600), ("MZ", 120), ("O", 120)]
)
def test_it_keeps_its_hands_off_the_viewers_work(keys, hands_off):
    press(bench := empty_bench(60, 40), "a", *keys)
    edits = bench.show.universe.edits
    wait(bench, hands_off - 1)
    assert bench.show.universe.edits == edits
    wait(bench, 125)
    assert bench.show.universe.edits > edits


def test_it_waits_while_a_mode_runs_and_stays_off_after_the_editor():
    press(bench := empty_bench(60, 40), "a", "p")
    wait(bench, 300)
    press(bench, "p", "e", "e", "space")
    wait(bench, 300)
    assert bench.show.autopilot.scene is None
    press(bench, "a")
    wait(bench, 140)
    assert bench.show.autopilot.scene in SCENES
