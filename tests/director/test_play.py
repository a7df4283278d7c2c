"""Playing inside a scene."""

import numpy as np
import pytest

from galaxies.life.arrays import pooled
from galaxies.life.open_universe import universe_from
from tests.support.shows import drag, galaxy_bench, press, state_of, tiny_galaxy_bench, wait


def around(universe, cell, reach):
    (x, y), alive = cell, universe.alive
    return alive[y - reach : y + reach + 1, x - reach : x + reach + 1]


def purple_share(bench):
    return bench.show.universe.purple_population / bench.show.universe.population


def test_after_a_blinker_the_spiral_is_still_a_spiral_and_the_blinker_still_blinks():
    touched, untouched = benches = galaxy_bench(camera="still"), galaxy_bench(camera="still")
    touched.move_pointer((290, 120))
    cell = touched.cursor.cell
    press(touched, "o")
    for bench in benches:
        wait(bench, 60)
    maps = [pooled(bench.show.universe.alive.astype(np.float32), 32).ravel() for bench in benches]
    assert np.corrcoef(*maps)[0, 1] > 0.9
    assert touched.show.universe.new_population > 0.8 * untouched.show.universe.new_population
    assert around(touched.show.universe, cell, 1).sum() == around(touched.show.universe, cell, 8).sum() == 3


def test_a_gun_in_the_core_keeps_firing():
    press(bench := galaxy_bench(), "g")
    universe, middle = bench.show.universe, (384, 384)
    wait(bench, 4)
    gun = around(universe, middle, 19).copy()
    wait(bench, 20)
    assert gun.sum() > 36
    np.testing.assert_array_equal(around(universe, middle, 19)[10:-10], gun[10:-10])


def test_an_erased_place_stays_bare_for_a_while_and_then_heals():
    bench = galaxy_bench(camera="still")
    drag(bench, *((x, y) for y in range(105, 170, 10) for x in (200, 280)))
    universe, middle = bench.show.universe, (384, 384)
    wait(bench, 10)
    assert bench.show.autopilot.is_performing and not around(universe, middle, 12).any()
    wait(bench, 20)
    assert around(universe, middle, 12).sum() > 60


@pytest.mark.parametrize("touch", [*"ogvmlkrG", "pp", "hh", "eraser"])
def test_a_touch_leaves_the_scene_on_for_two_more_minutes(touch):
    bench = tiny_galaxy_bench(scene_time=10, speed=2)
    performance = bench.show.autopilot.performance
    wait(bench, 8)
    drag(bench, (40, 30)) if touch == "eraser" else press(bench, *touch)
    wait(bench, 120)
    assert bench.show.autopilot.performance is performance and bench.show.universe.new_population > 100
    wait(bench, 70)
    assert bench.show.autopilot.performance is not performance


def test_purple_creeps_out_until_it_has_the_galaxy_and_ebbs_once_dormant():
    press(bench := galaxy_bench(), "G")
    shares = []
    for seconds in (2, 8, 40):
        wait(bench, seconds)
        shares.append(purple_share(bench))
    assert shares[0] < 0.3 and shares == sorted(shares) and shares[-1] > 0.9
    press(bench, "Z")
    wait(bench, 1)
    assert purple_share(bench) > 0.7
    wait(bench, 30)
    assert purple_share(bench) < 0.1 and not bench.show.universe.purple_living


def test_a_scene_does_not_wake_purple_that_the_viewer_has_put_to_sleep():
    wait(bench := tiny_galaxy_bench(scenes=("plague",), scene_time=30), 8)
    assert bench.show.universe.purple_living
    press(bench, "Z")
    for _ in range(30):
        wait(bench, 1)
        assert not bench.show.universe.purple_living


def test_every_step_shown_is_conways_apart_from_what_is_sown_and_erased():
    press(bench := tiny_galaxy_bench(), "G")
    universe, untended = bench.show.universe, 0
    for _ in range(80):
        expected, edits = universe.copy_layers(), universe.edits
        bench.show.step()
        if universe.edits == edits:
            (copy := universe_from(expected)).step()
            assert state_of(copy) == state_of(universe)
            untended += 1
    assert untended >= 20
