"""What is asked of the window, and what a screensaver and a further monitor do with input."""

import os
import pickle
from unittest.mock import Mock

import pygame
import pytest

from galaxies.cli import launched
from galaxies.system import folders
from galaxies.ui.menu import ROWS
from galaxies.ui.overlays.style import Style
from galaxies.views.window import other_monitors
from galaxies.views.window.follower import Relay
from galaxies.views.window.open_window import open_window
from galaxies.views.window.window import Placement
from tests.support.applications import driving
from tests.support.shows import empty_plan, plan_of, press


@pytest.fixture
def asked(monkeypatch):
    """The settings and placement of each window that would have been opened."""
    windows = []
    monkeypatch.setattr(
        "galaxies.views.window.loop.run_window", lambda plan, placement, _: windows.append((plan.settings, placement))
    )
    return windows


@pytest.mark.parametrize(
    ("config", "flags", "covers_all"),
    [
        ("", "", False),
        ("", "--display ALL", True),
        ("", "--screensaver", True),
        ("", "--screensaver --display 0", False),
        ("", "--window-id 5", False),
        ("display = 0", "--screensaver", False),
        ('display = "all"', "", True),
        ('display = "all"', "--mini", False),
        ("mini = true", "--display all", True),
    ],
)
def test_when_every_monitor_is_covered(cli, asked, config, flags, covers_all):
    folders.config_file().parent.mkdir(parents=True, exist_ok=True)
    folders.config_file().write_text(config)
    assert cli(*flags.split()).status == 0
    assert (asked[0][1].covers_all_monitors, asked[0][1].display) == (covers_all, 0)


@pytest.mark.parametrize("flags", ["--display both", "--display all --mini", "--display all --size 99x99", "--eco yes"])
def test_a_wrong_request_is_one_line(cli, flags):
    cli(*flags.split()).assert_refused(2, flags.split()[0])


@pytest.mark.parametrize(
    ("words", "outcome"),
    [
        ("/s", None),
        ("-S", None),
        ("/p 1234", 1234),
        ("/P:1234", 1234),
        ("/c:99", "box"),
        ("", "box"),
        ("/a 1", "nothing"),
    ],
)
def test_it_answers_as_a_windows_screensaver_must(cli, asked, monkeypatch, words, outcome):
    boxes = []
    monkeypatch.setattr("galaxies.system.FAMILY", "windows")
    monkeypatch.setattr("sys.argv", ["Galaxies.scr", *words.split()])
    monkeypatch.setattr(pygame.display, "message_box", lambda *given, **_: boxes.append("box"))
    assert launched.screensaver() == 0
    assert ([place.host_window for settings, place in asked if settings.screensaver] + boxes or ["nothing"]) == [
        outcome
    ]


def test_with_no_terminal_a_failure_is_shown_in_a_box(cli, monkeypatch):
    boxes = []
    monkeypatch.setattr("sys.argv", ["galaxies-app", "lost.rle"])
    monkeypatch.setattr(pygame.display, "message_box", lambda title, text, *_, **__: boxes.append(text))
    assert launched.app() == 1
    assert len(boxes) == 1 and "lost.rle" in boxes[0]


def test_keys_for_volume_music_and_brightness_do_not_end_the_screensaver():
    with driving(empty_plan(40, 30, "classic", volume=0), (80, 60), screensaver=True) as app:
        for scancode in (127, 128, 129, 261, 262, 275, pygame.KSCAN_A):
            assert app.application.is_running
            app.post(pygame.KEYDOWN, key=0, scancode=scancode, mod=0, unicode="")
            app.tick()
        assert not app.application.is_running


@pytest.mark.parametrize("kind", [pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL])
def test_a_click_or_the_wheel_ends_the_screensaver(kind):
    with driving(empty_plan(40, 30, "classic", volume=0), (80, 60), screensaver=True) as app:
        app.post(kind, button=1, pos=(9, 9), x=0, y=1)
        app.tick()
        assert not app.application.is_running


def test_further_monitors_are_silent_and_each_has_a_seed_of_its_own(monkeypatch):
    plans = []
    monkeypatch.setattr("galaxies.views.window.other_monitors.monitors", lambda: [None] * 3)
    monkeypatch.setattr("galaxies.views.window.other_monitors.start_module", lambda name: Mock())
    monkeypatch.setattr(other_monitors._Follower, "_listen", lambda self, orders: plans.append(orders[0]))
    plan = plan_of(rng=5, volume=80, chimes=True)
    with other_monitors.OtherMonitors(plan, Placement(covers_all_monitors=True), Mock()):
        pass
    assert sorted((plan.settings.rng, plan.settings.volume, plan.settings.chimes) for plan in plans) == [
        (6, 0, False),
        (7, 0, False),
    ]


def test_a_further_monitor_passes_on_keys_and_not_clicks():
    reader, writer = os.pipe()
    relay = Relay(writer)
    relay.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, button=1), 0)
    relay.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_UP, window=object), 0)
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        assert (pickle.load(pipe), pipe.read()) == ((pygame.KEYDOWN, {"key": pygame.K_UP, "window": None}), b"")


def test_the_scene_after_mini_has_a_universe_for_the_full_screen():
    with driving(plan_of(scenes=("spiral", "spiral"), volume=0), (480, 270)) as app:
        in_mini = app.show.universe.width
        app.window.window.size = (1920, 1080)
        app.tick()
        press(app.session, "j")
        assert in_mini < 1000 <= app.show.universe.width


def test_text_follows_the_density_as_far_as_the_panels_fit():
    pygame.font.init()
    assert Style((960, 540), 2).em == 2 * Style((480, 270)).em
    assert Style((3840, 2160), 2).em == Style((3840, 2160)).em
    assert Style((320, 240), 2).em == Style((320, 240)).em


@pytest.mark.parametrize(
    ("place", "is_kept"),
    [((-700, 200), False), ((100, -260), False), ((2000, 900), False), ((-100, 200), True), ((2000, 100), True)],
)
def test_mini_is_never_put_off_every_monitor(monkeypatch, place, is_kept):
    desk = [pygame.Rect(0, 0, 1920, 1080), pygame.Rect(1920, 0, 800, 600)]
    monkeypatch.setattr("galaxies.views.window.own_window.monitors", lambda: desk)
    with open_window(Placement("mini", mini_position=place)) as window:
        window.appear(with_opengl=False)
        assert (window.window.position == place) == is_kept


@pytest.mark.parametrize(
    ("key", "held"),
    [
        (pygame.K_RETURN, pygame.KMOD_LALT),
        (pygame.K_KP_ENTER, pygame.KMOD_RALT),
        (pygame.K_f, pygame.KMOD_LCTRL | pygame.KMOD_LGUI),
    ],
)
def test_the_usual_keys_and_the_menu_toggle_full_screen(key, held):
    with driving(empty_plan(40, 30, "classic", volume=0), (80, 60)) as app:
        app.post(pygame.KEYDOWN, key=key, scancode=0, mod=held, unicode="")
        app.wait(2)
        assert (app.window.is_full_screen, ROWS[-1].value(app.session)) == (True, "on")
        press(app.session, "enter", "up", "right")
        app.wait(2)
        assert (app.window.is_full_screen, ROWS[-1].value(app.session)) == (False, "off")
