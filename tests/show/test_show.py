from pathlib import Path

import numpy as np
import pytest

from galaxies.clock import ticks
from galaxies.geometry.arrays import cells_of
from galaxies.life.rules.notation import parse_rule
from galaxies.patterns.catalogue import named
from galaxies.show.events import Cue, Landing
from galaxies.ui.key_script import KeyScript, Press
from galaxies.ui.keys import BINDINGS
from tests.support.reference import shape_of
from tests.support.shows import empty_session, events_of, last_note, plan_of, press, set_up, state_of, wait

GALLERY = (Path("a"), Path("b"), Path("c"))


def played(fps, script):
    session = set_up(plan_of(rng=7, gallery=GALLERY), (240, 135))
    key_script = KeyScript(session, [Press(ticks(time), key) for time, key in script])
    for frame in range(1, 20 * fps + 1):
        key_script.advance_to(ticks(frame / fps))
    return state_of(session.show.universe)


def test_one_seed_and_key_list_give_one_universe_at_any_frame_rate():
    script = [(1.01, "P"), (2.3, "h"), (3.33, "+"), (4.9, "space"), (5.2, "m"), (6.1, "space"), (7, "9"), (9.7, "2")]
    assert played(5, script) == played(24, script) == played(60, script) != played(60, script[:-1])


def test_scenery_and_music_cannot_change_the_life():
    assert played(5, [(1, "?"), (2, "right"), (2, "t"), (3, "1")]) == played(5, [(3, "1")])


@pytest.mark.parametrize(("key", "speed"), [("9", 3), ("0", 8), ("-", 15), ("+", 60), ("=", 60)])
def test_speeds(key, speed):
    press(session := empty_session(), key)
    wait(session, 2)
    assert session.show.universe.generation == 2 * speed
    assert str(speed) in last_note(session)


def test_fills_and_thinnings():
    for fill, share in zip("12345", (0.06, 0.12, 0.2, 0.3, 0.45), strict=True):
        press(session := empty_session(), fill)
        assert session.show.universe.alive.mean() == pytest.approx(share, abs=0.01)
    for thinning, share in zip("678", (0.1, 0.35, 0.7), strict=True):
        before = session.show.universe.population
        press(session, thinning)
        assert 1 - session.show.universe.population / before == pytest.approx(share, abs=0.02)


@pytest.mark.parametrize(
    ("key", "populations", "wakes"),
    [
        ("g", [36], True),
        ("v", [36], True),
        ("m", [11], True),
        ("o", [3], False),
        ("r", [5], True),
        ("l", range(5, 41), True),
    ],
)
def test_stamps_land_at_once_in_either_colour(key, populations, wakes):
    for is_purple in (False, True):
        press(session := empty_session(paused=True), key.upper() if is_purple else key)
        universe = session.show.universe
        assert universe.population in populations
        assert universe.purple_population == universe.population * is_purple
        assert universe.purple_living == (is_purple and wakes)
        assert len(events_of(session, Landing)) == 1


def test_the_gun_clears_its_space_and_fires_dormant_gliders_after_shift_z():
    press(session := empty_session(), "5", "G")
    assert shape_of(cells_of(session.show.universe.alive[50:70, 78:122])) == shape_of(named("gosper-gun").cells)
    press(session, "z", "G", "Z")
    wait(session, 10)
    assert session.show.universe.purple_population == session.show.universe.population == 36 + 5 * 5
    assert not session.show.universe.purple_living


@pytest.mark.parametrize("width", [200, 201])
def test_kaleidoscope_lines_keep_one_symmetry(width):
    session = empty_session(width)
    for key in "KkK":
        press(session, key)
        wait(session, 1)
    alive = session.show.universe.alive
    assert alive.any() and not session.show.universe.purple.any()
    np.testing.assert_array_equal(alive, alive[:, ::-1])


def test_pulse_runs_on_the_shows_clock_and_its_key_changes_colour_or_stops_it():
    press(session := empty_session(), "p")
    show = session.show
    wait(session, 4.9)
    press(session, "space")
    wait(session, 60)
    press(session, "space", "P")
    assert [cue.purple for cue in events_of(session, Cue) if cue.kind == "pulse"] == [False]
    wait(session, 0.1)
    assert [cue.purple for cue in events_of(session, Cue) if cue.kind == "pulse"] == [False, True]
    press(session, "P")
    assert not show.modes


@pytest.mark.parametrize(("speed", "seconds"), [("-", 99), ("9", 495)])
def test_a_hundred_gliders_leave_unharmed_and_then_it_stops(speed, seconds):
    press(session := empty_session(800, 800), speed, "h")
    wait(session, seconds - 0.1)
    assert "gliders" in session.show.modes
    wait(session, 0.1)
    assert not session.show.modes
    assert session.show.universe.population == 500


def test_z_clears_and_ends_every_mode():
    press(session := empty_session(), "a", "p", "H", "z")
    wait(session, 200)
    assert (session.show.universe.population, session.show.modes, session.show.autopilot.is_on) == (0, {}, False)


def test_n_steps_and_x_resets_without_changing_the_pause():
    press(session := empty_session(), "R", "n", "n")
    universe = session.show.universe
    assert (universe.generation, session.show.clock.paused) == (2, True)
    press(session, "x")
    assert (universe.generation, universe.average_age, universe.purple_population, session.show.clock.paused) == (
        0,
        0,
        0,
        True,
    )
    assert universe.new.sum() == universe.population > 5000


def test_backgrounds_and_looks():
    session, backgrounds, looks = empty_session(gallery=GALLERY), [None], []
    for _ in range(12):
        press(session, "?", "t")
        assert session.scenery.backgrounds.current not in (None, backgrounds[-1])
        backgrounds.append(session.scenery.backgrounds.current)
        looks.append(session.scenery.look.name)
    assert looks == ["classic", "ghost", "contrast", "nebula"] * 3
    press(session, "/")
    assert session.scenery.backgrounds.current is None


@pytest.mark.parametrize("size", [(1, 1), (3, 200), (38, 21)])
@pytest.mark.parametrize("rule", ["B3/S23", "B02/S1V", "R3,C2,S5-9,B6-7"])
def test_every_key_works_on_any_board_under_any_rule(size, rule):
    session = empty_session(*size, rule=parse_rule(rule), wrap=size[0] != 3)
    for key in BINDINGS:
        press(session, key, "escape")
        wait(session, 0.1)
        assert not (session.show.universe.purple & ~session.show.universe.alive).any()


def test_a_pattern_is_centred_and_fitted_with_the_autopilot_off():
    session = set_up(plan_of(named("pulsar"), edges="wrap"), (1920, 1080))
    universe = session.show.universe
    assert cells_of(universe.alive).mean(axis=0).tolist() == [universe.width // 2, universe.height // 2]
    assert session.show.camera.pose.scale >= 8
    assert not session.show.autopilot.is_on
