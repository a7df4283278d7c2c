from pathlib import Path

import numpy as np
import pytest

from galaxies.clock import ticks
from galaxies.life.arrays import cells_of
from galaxies.life.notation import parse_rule
from galaxies.patterns.catalogue import named
from galaxies.show.events import Cue, Landing
from galaxies.ui.keys import BINDINGS
from galaxies.ui.timetable import Press, Timetable
from tests.support.reference import shape_of
from tests.support.shows import empty_bench, events_of, last_note, plan_of, press, set_up, state_of, wait

GALLERY = (Path("a"), Path("b"), Path("c"))


def played(fps, script):
    bench = set_up(plan_of(rng=7, gallery=GALLERY), (240, 135))
    timetable = Timetable(bench, [Press(ticks(time), key) for time, key in script])
    for frame in range(1, 20 * fps + 1):
        timetable.advance_to(ticks(frame / fps))
    return state_of(bench.show.universe)


def test_one_seed_and_key_list_give_one_universe_at_any_frame_rate():
    script = [(1.01, "P"), (2.3, "h"), (3.33, "+"), (4.9, "space"), (5.2, "m"), (6.1, "space"), (7, "9"), (9.7, "2")]
    assert played(5, script) == played(24, script) == played(60, script) != played(60, script[:-1])


def test_scenery_and_music_cannot_change_the_life():
    assert played(5, [(1, "?"), (2, "right"), (2, "t"), (3, "1")]) == played(5, [(3, "1")])


@pytest.mark.parametrize(("key", "speed"), [("9", 3), ("0", 8), ("-", 15), ("+", 60), ("=", 60)])
def test_speeds(key, speed):
    press(bench := empty_bench(), key)
    wait(bench, 2)
    assert bench.show.universe.generation == 2 * speed
    assert str(speed) in last_note(bench)


def test_fills_and_thinnings():
    for fill, share in zip("12345", (0.06, 0.12, 0.2, 0.3, 0.45), strict=True):
        press(bench := empty_bench(), fill)
        assert bench.show.universe.alive.mean() == pytest.approx(share, abs=0.01)
    for thinning, share in zip("678", (0.1, 0.35, 0.7), strict=True):
        before = bench.show.universe.population
        press(bench, thinning)
        assert 1 - bench.show.universe.population / before == pytest.approx(share, abs=0.02)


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
        press(bench := empty_bench(paused=True), key.upper() if is_purple else key)
        universe = bench.show.universe
        assert universe.population in populations
        assert universe.purple_population == universe.population * is_purple
        assert universe.purple_living == (is_purple and wakes)
        assert len(events_of(bench, Landing)) == 1


def test_the_gun_clears_its_space_and_fires_dormant_gliders_after_shift_z():
    press(bench := empty_bench(), "5", "G")
    assert shape_of(cells_of(bench.show.universe.alive[50:70, 78:122])) == shape_of(named("gosper-gun").cells)
    press(bench, "z", "G", "Z")
    wait(bench, 10)
    assert bench.show.universe.purple_population == bench.show.universe.population == 36 + 5 * 5
    assert not bench.show.universe.purple_living


@pytest.mark.parametrize("width", [200, 201])
def test_kaleidoscope_lines_keep_one_symmetry(width):
    bench = empty_bench(width)
    for key in "KkK":
        press(bench, key)
        wait(bench, 1)
    alive = bench.show.universe.alive
    assert alive.any() and not bench.show.universe.purple.any()
    np.testing.assert_array_equal(alive, alive[:, ::-1])


def test_pulse_runs_on_the_shows_clock_and_its_key_changes_colour_or_stops_it():
    press(bench := empty_bench(), "p")
    show = bench.show
    wait(bench, 4.9)
    press(bench, "space")
    wait(bench, 60)
    press(bench, "space", "P")
    assert [cue.purple for cue in events_of(bench, Cue) if cue.kind == "pulse"] == [False]
    wait(bench, 0.1)
    assert [cue.purple for cue in events_of(bench, Cue) if cue.kind == "pulse"] == [False, True]
    press(bench, "P")
    assert not show.modes


@pytest.mark.parametrize(("speed", "seconds"), [("-", 99), ("9", 495)])
def test_a_hundred_gliders_leave_unharmed_and_then_it_stops(speed, seconds):
    press(bench := empty_bench(800, 800), speed, "h")
    wait(bench, seconds - 0.1)
    assert "gliders" in bench.show.modes
    wait(bench, 0.1)
    assert not bench.show.modes
    assert bench.show.universe.population == 500


def test_z_clears_and_ends_every_mode():
    press(bench := empty_bench(), "a", "p", "H", "z")
    wait(bench, 200)
    assert (bench.show.universe.population, bench.show.modes, bench.show.autopilot.is_on) == (0, {}, False)


def test_n_steps_and_x_resets_without_changing_the_pause():
    press(bench := empty_bench(), "R", "n", "n")
    universe = bench.show.universe
    assert (universe.generation, bench.show.clock.paused) == (2, True)
    press(bench, "x")
    assert (universe.generation, universe.average_age, universe.purple_population, bench.show.clock.paused) == (
        0,
        0,
        0,
        True,
    )
    assert universe.new.sum() == universe.population > 5000


def test_backgrounds_and_looks():
    bench, backgrounds, looks = empty_bench(gallery=GALLERY), [None], []
    for _ in range(12):
        press(bench, "?", "t")
        assert bench.scenery.backgrounds.current not in (None, backgrounds[-1])
        backgrounds.append(bench.scenery.backgrounds.current)
        looks.append(bench.scenery.look.name)
    assert looks == ["classic", "ghost", "contrast", "nebula"] * 3
    press(bench, "/")
    assert bench.scenery.backgrounds.current is None


@pytest.mark.parametrize("size", [(1, 1), (3, 200), (38, 21)])
@pytest.mark.parametrize("rule", ["B3/S23", "B02/S1V", "R3,C2,S5-9,B6-7"])
def test_every_key_works_on_any_board_under_any_rule(size, rule):
    bench = empty_bench(*size, rule=parse_rule(rule), wrap=size[0] != 3)
    for key in BINDINGS:
        press(bench, key, "escape")
        wait(bench, 0.1)
        assert not (bench.show.universe.purple & ~bench.show.universe.alive).any()


def test_a_pattern_is_centred_and_fitted_with_the_autopilot_off():
    bench = set_up(plan_of(named("pulsar"), edges="wrap"), (1920, 1080))
    universe = bench.show.universe
    assert cells_of(universe.alive).mean(axis=0).tolist() == [universe.width // 2, universe.height // 2]
    assert bench.show.camera.pose.scale >= 8
    assert not bench.show.autopilot.is_on
