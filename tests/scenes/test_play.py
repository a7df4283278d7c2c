"""Playing inside a scene."""

import numpy as np
import pytest

from galaxies.geometry.arrays import cells_of, pooled
from galaxies.life.open_universe import universe_from
from tests.support.shows import drag, galaxy_session, press, state_of, tiny_galaxy_session, wait


def around(universe, cell, reach):
    (x, y), alive = cell, universe.alive
    return alive[y - reach : y + reach + 1, x - reach : x + reach + 1]


def purple_share(session):
    return session.show.universe.purple_population / session.show.universe.population


@pytest.mark.long
def test_after_a_blinker_the_spiral_is_still_a_spiral_and_the_blinker_still_blinks():
    touched, untouched = sessions = galaxy_session(camera="still"), galaxy_session(camera="still")
    touched.move_pointer((290, 120))
    cell = touched.cursor.cell
    press(touched, "o")
    for session in sessions:
        wait(session, 60)
    maps = [pooled(session.show.universe.alive.astype(np.float32), 32).ravel() for session in sessions]
    assert np.corrcoef(*maps)[0, 1] > 0.9
    assert touched.show.universe.new_population > 0.8 * untouched.show.universe.new_population
    assert around(touched.show.universe, cell, 1).sum() == around(touched.show.universe, cell, 8).sum() == 3


def test_a_gun_in_the_core_keeps_firing():
    press(session := galaxy_session(), "g")
    universe, middle = session.show.universe, (384, 384)
    wait(session, 4)
    gun = around(universe, middle, 19).copy()
    wait(session, 20)
    assert gun.sum() > 36
    np.testing.assert_array_equal(around(universe, middle, 19)[10:-10], gun[10:-10])


def test_an_erased_place_stays_bare_for_a_while_and_then_heals():
    session = galaxy_session(camera="still")
    drag(session, *((x, y) for y in range(105, 170, 10) for x in (200, 280)))
    universe, middle = session.show.universe, (384, 384)
    wait(session, 10)
    assert session.show.autopilot.is_running_scene and not around(universe, middle, 12).any()
    wait(session, 20)
    assert around(universe, middle, 12).sum() > 60


@pytest.mark.long
@pytest.mark.parametrize("touch", [*"ogvmlkrG", "pp", "hh", "eraser"])
def test_a_touch_leaves_the_scene_on_for_two_more_minutes(touch):
    session = tiny_galaxy_session(scene_time=10, speed=2)
    scene_run = session.show.autopilot.scene_run
    wait(session, 8)
    drag(session, (40, 30)) if touch == "eraser" else press(session, *touch)
    wait(session, 120)
    assert session.show.autopilot.scene_run is scene_run and session.show.universe.new_population > 100
    wait(session, 70)
    assert session.show.autopilot.scene_run is not scene_run


@pytest.mark.long
def test_purple_creeps_out_until_it_has_the_galaxy_and_ebbs_once_dormant():
    press(session := galaxy_session(), "G")
    shares = []
    for seconds in (2, 18, 80):
        wait(session, seconds)
        shares.append(purple_share(session))
    assert shares[0] < 0.3 and shares == sorted(shares) and shares[-1] > 0.9
    press(session, "Z")
    wait(session, 1)
    assert purple_share(session) > 0.7
    wait(session, 30)
    assert purple_share(session) < 0.1 and not session.show.universe.purple_living


@pytest.mark.long
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_purple_passes_only_by_contact_and_spreads_from_where_the_first_glider_strikes(seed):
    press(session := galaxy_session(rng=seed), "G")
    universe, scene_board = session.show.universe, session.show.autopilot.scene_run.scene_board

    def caught():
        return cells_of(universe.purple & ~universe.bands.unpack(scene_board.viewers_life)) - 384

    wait(session, 6)
    assert not len(caught())
    while len(caught()) < 100:
        wait(session, 0.2)
        assert universe.generation < 900
    assert caught().min() > 0  # The gliders fly down and to the right.


def test_a_clearing_has_a_soft_edge_and_no_wall():
    press(session := galaxy_session(), "g")
    distances = []
    for _ in range(10):
        wait(session, 1)
        distances += np.hypot(*(cells_of(session.show.universe.alive) - 384).T).tolist()
    counts, edges = np.histogram(distances, (30, 40, 48, 60, 90))
    inside, rim, edge, beyond = counts / np.diff(edges**2)
    assert 5 * inside < beyond and 2 * rim < beyond and rim < edge < beyond


def test_a_scene_does_not_wake_purple_that_the_viewer_has_put_to_sleep():
    wait(session := tiny_galaxy_session(scenes=("plague",), scene_time=30), 8)
    assert session.show.universe.purple_living
    press(session, "Z")
    for _ in range(30):
        wait(session, 1)
        assert not session.show.universe.purple_living


def test_every_step_shown_is_conways_apart_from_what_is_sown_and_erased():
    press(session := tiny_galaxy_session(), "G")
    universe, untended = session.show.universe, 0
    for _ in range(80):
        expected, edits = universe.copy_layers(), universe.edits
        session.show.step()
        if universe.edits == edits:
            (copy := universe_from(expected)).step()
            assert state_of(copy) == state_of(universe)
            untended += 1
    assert untended >= 20
