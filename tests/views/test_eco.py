from types import SimpleNamespace

import pygame
import pytest

from galaxies.clock import DEFAULT_SPEED, ticks
from galaxies.storage.store import Store
from galaxies.ui.key_script import Press
from galaxies.views.window import eco
from tests.support.applications import driving
from tests.support.shows import empty_plan, plan_of, press


@pytest.fixture
def machine(monkeypatch):
    """Its power, and the processor time that it has spent."""
    state = SimpleNamespace(on_battery=False, spent=0.0)
    monkeypatch.setattr(pygame.system, "get_power_state", lambda: state)
    monkeypatch.setattr(eco, "time", SimpleNamespace(process_time=lambda: state.spent))
    return state


def opened(choice="on", remembers=False, **plan):
    return driving(empty_plan(40, 30, "classic", **{"volume": 0, "rng": None} | plan), (80, 60), remembers, eco=choice)


def pace(app):
    """Generations and pictures a second."""
    return app.show.clock.speed, round(1 / app.application.choose_frame_seconds(), 6)


def type_key(app, letter):
    app.post(pygame.KEYDOWN, key=ord(letter), scancode=0, mod=0, unicode=letter)
    app.tick()


@pytest.mark.parametrize(("choice", "paces"), [("auto", [15, 3, 15]), ("on", [3, 3, 3]), ("off", [15, 15, 15])])
def test_auto_follows_the_plug(machine, choice, paces):
    with opened(choice) as app:
        for is_unplugged, speed in zip((False, True, False), paces, strict=True):
            machine.on_battery = is_unplugged
            for _ in range(20):
                machine.spent += 0.05
                app.wait(1)
            assert pace(app) == {15: (15, 30), 3: (3, 3)}[speed]


def test_a_person_wakes_it_and_keys_find_the_usual_speed(machine):
    with opened() as app:
        app.wait(10)
        type_key(app, "]")
        assert pace(app) == (2 * DEFAULT_SPEED, 30)
        app.wait(10)
        assert pace(app) == (2 * DEFAULT_SPEED, 3)


def test_it_does_not_rest_under_the_menu_or_before_the_last_arranged_key(machine):
    with opened(presses=(Press(ticks(15), "enter"),)) as app:
        for _ in range(3):
            app.wait(10)
            assert pace(app) == (15, 30)


def test_the_slow_speed_is_not_remembered(machine):
    with opened(remembers=True) as app:
        press(app.session, "g")
        app.wait(10)
        assert app.show.clock.speed == 3
    assert Store().load_show().pace["speed"] == DEFAULT_SPEED


@pytest.mark.parametrize(("cost", "speed"), [(0.005, 6), (0.012, 4), (0.02, 2), (0.2, 1.5)])
def test_it_settles_on_the_speed_that_the_machine_can_afford(machine, cost, speed):
    with opened() as app:
        for _ in range(80):
            machine.spent += 2 * cost * app.show.clock.speed
            app.tick(2)
        assert pace(app) == (speed, speed)


def test_it_cuts_where_it_would_glide_and_lingers_until_the_viewer_asks_for_a_glide(machine):
    with driving(plan_of(camera="glide", volume=0), (96, 54), eco="on") as app:
        camera = app.show.camera
        assert (camera.style, camera.chosen_style) == ("cuts", "glide")
        assert app.show.autopilot.queue.length() > 300
        press(app.session, "d", "d")
        assert camera.style == "glide"


@pytest.mark.parametrize(("choice", "speed"), [("auto", 15), ("on", 3)])
def test_a_seed_gives_the_same_run_on_battery_unless_eco_is_asked_for(machine, choice, speed):
    machine.on_battery = True
    with opened(choice, rng=1) as app:
        app.wait(12)
        assert app.show.clock.speed == speed


@pytest.mark.parametrize(("camera", "rate"), [(None, 15), ("glide", 30)])
def test_mini_paints_each_generation_once_and_keeps_its_camera_still_unless_told_to_glide(camera, rate):
    with driving(plan_of(camera=camera, volume=0), (96, 54)) as app:
        app.window.toggle("mini")
        app.wait(9)
        assert pace(app) == (DEFAULT_SPEED, rate) and app.show.camera.is_moving is bool(camera)
        app.window.toggle("mini")
        app.tick()
        assert pace(app) == (DEFAULT_SPEED, 30) and not app.show.camera.saves_power


@pytest.mark.parametrize(("key", "speed"), [("+", 60), ("]", 30)])
def test_a_speed_that_is_sent_to_a_resting_show_holds(machine, key, speed):
    with opened() as app:
        app.wait(10)
        press(app.session, key)
        app.wait(25)
        assert app.show.clock.speed == speed
