import threading
from itertools import groupby
from unittest.mock import Mock

import numpy as np
import pygame
import pytest

from galaxies import read_pattern
from galaxies.life.universe import Universe
from galaxies.storage.autosaver import SAVE_EVERY
from galaxies.storage.drawings import list_drawings
from galaxies.storage.store import Store
from galaxies.system import folders
from galaxies.ui import keys, library, pattern_files
from galaxies.ui.tools.browser import Browser
from galaxies.views.window import loop
from galaxies.views.window.budgets import GlowBudget
from tests.support.applications import driving
from tests.support.desktop import wait_for
from tests.support.shows import empty_plan, last_note, open_tools, press

SIZE = (320, 240)


def opened(look="nebula", remembers=False, paused=False, **options):
    return driving(empty_plan(40, 30, look, volume=0, paused=paused), SIZE, remembers, **options)


@pytest.mark.parametrize("look", ["nebula", "classic"])
def test_an_edit_is_painted_while_paused_and_nothing_else_is(look):
    with opened(look, paused=True) as app:
        app.wait(20)
        assert not app.tick()
        app.show.universe.place([[1]], 2, 3)
        assert app.tick()
        assert app.screen()[3 * 8 + 2, 2 * 8 + 2].any()
        assert not app.tick()


def test_the_window_draws_the_overlays():
    with opened("classic", paused=True) as app:
        app.wait(20)
        assert not app.screen().any()
        press(app.session, "f1")
        app.tick()
        assert app.screen().max() > 200


def test_a_hidden_window_holds_still_and_paints_nothing():
    with opened() as app:
        press(app.session, "r")
        app.wait(1)
        app.post(pygame.WINDOWMINIMIZED)
        assert not any(app.tick(1) for _ in range(3))
        assert app.show.universe.generation == 15
        app.post(pygame.WINDOWRESTORED)
        assert app.tick(1)
        assert app.show.universe.generation == 30


def test_the_universe_is_saved_every_few_minutes():
    with opened(remembers=True, paused=True) as app:
        app.show.universe.generation = 7
        app.wait(SAVE_EVERY - 10, tick=10)
        assert Store().load_show() is None
        app.wait(10)
        assert wait_for(Store().load_show).snapshot.generation == 7


def test_a_drawing_is_on_disk_within_ten_seconds_even_while_more_is_drawn():
    with opened(remembers=True) as app:
        press(app.session, "e")
        for _ in range(8):
            press(app.session, "enter", "right")
            app.wait(1)
        assert len(wait_for(Store().load_show).snapshot.ages) >= 5
        assert len(list_drawings()[0].load().snapshot.ages) >= 5


@pytest.mark.parametrize("limit", ["sleep", "quit_after"])
def test_a_show_that_falls_behind_still_ends_in_real_time(limit):
    with opened(**{limit: 3}) as app:
        press(app.session, "g")
        levels = []
        while app.application.is_running:
            app.now += 0.1
            app.application.draw()
            app.application.advance(0.01, app.now)
            levels.append(app.screen()[:150].max())
    assert 3 <= app.now <= 3.6
    assert (levels[-1] < 0.2 * max(levels)) == (limit == "sleep")


def test_a_click_takes_shift_from_its_own_moment():
    with opened(paused=True) as app:
        press(app.session, "e")
        shift = {"key": pygame.K_LSHIFT, "scancode": pygame.KSCAN_LSHIFT, "unicode": ""}
        app.wait(2)
        app.post(pygame.KEYDOWN, mod=pygame.KMOD_LSHIFT, **shift)
        app.post(pygame.MOUSEBUTTONDOWN, pos=(50, 50), button=1)
        app.post(pygame.MOUSEBUTTONUP, pos=(50, 50), button=1)
        app.post(pygame.KEYUP, mod=0, **shift)
        app.tick()
        assert app.show.universe.purple_population == 1


@pytest.fixture
def gate(monkeypatch):
    """Makes functions wait, as they would on a huge file, until it is set."""
    is_open = threading.Event()

    def hold(module, name):
        original = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given, **named: is_open.wait(20) and original(*given, **named))

    is_open.hold = hold
    yield is_open
    is_open.set()


def assert_goes_on(app):
    generation = app.show.universe.generation
    app.wait(1)
    assert app.show.universe.generation == generation + 15


def test_the_show_goes_on_during_a_slow_save_and_waits_for_it_at_the_end(gate):
    gate.hold(pattern_files, "write_pattern")
    with opened() as app:
        for key in ("o", "ctrl+s", "a", "enter", "z"):
            keys.press(app.session, key)
        assert_goes_on(app)
        assert not app.show.universe.population and not folders.patterns_folder().exists()
        threading.Timer(0.1, gate.set).start()
    assert read_pattern(folders.patterns_folder() / "a.rle").population == 3


def test_the_show_goes_on_while_slow_files_are_browsed_dropped_and_copied(gate):
    for module, name in ((library, "read_file"), (pattern_files, "read_file"), (pattern_files, "write_rle")):
        gate.hold(module, name)
    folders.patterns_folder().mkdir(parents=True)
    for name in "abc":
        (folders.patterns_folder() / f"{name}.rle").write_text("3o!")
    with opened() as app:
        press(app.session, "ctrl+c", "b", "down")
        app.post(pygame.DROPFILE, file=str(folders.patterns_folder() / "a.rle"))
        browser = app.session.tools.find(Browser)
        assert_goes_on(app)
        assert browser.preview(browser.items[1]).kind == "…"
        gate.set()
        wait_for(lambda: app.tick() is not None and open_tools(app.session) == ["HeldPattern"])
        press(app.session, "b")
        browser = app.session.tools.find(Browser)
        kinds = ["oscillator"] * 3
        wait_for(lambda: app.tick() is not None and [browser.preview(item).kind for item in browser.items[:3]] == kinds)


def test_a_key_that_runs_out_of_memory_is_a_note(monkeypatch):
    with opened() as app:
        monkeypatch.setattr(Universe, "sow", lambda *_: np.empty(2**60, np.uint8))
        app.post(pygame.KEYDOWN, key=pygame.K_5, mod=0, unicode="5", scancode=pygame.KSCAN_5)
        assert_goes_on(app)
        assert "not enough memory" in last_note(app.session)


def test_time_is_given_in_whole_periods_and_a_stall_causes_no_burst(monkeypatch):
    clock = Mock()
    monkeypatch.setattr(loop, "time", clock)
    clock.perf_counter.return_value = 0
    timer, given = loop.FrameTimer(), []
    for clock.perf_counter.return_value in (0.034, 0.101, 3600, 3600.001):
        timer.wait(1 / 30, is_idle=False)
        given.append(round(30 * timer.elapsed, 6))
    assert given == [1, 2, 5, 1] and 0 < clock.sleep.call_args[0][0] <= 1 / 30


def test_a_slow_machine_gives_up_the_glow_until_it_is_fast_again():
    budget, glows = GlowBudget(), []
    for frame in range(1, 1000):
        budget.count_frame(frame / 10, work=0.1 if frame < 60 else 0.005)
        glows.append(budget.affords_glow)
    assert [is_on for is_on, _ in groupby(glows)] == [True, False, True]


def test_a_key_shows_in_the_next_frame_however_long_the_show_was_left_alone():
    with driving(empty_plan(40, 30, "plain", volume=0), (80, 60)) as app:
        app.wait(10, tick=0.1)
        assert app.screen().min() > 0
        app.post(pygame.KEYDOWN, key=pygame.K_o, scancode=pygame.KSCAN_O, mod=0, unicode="o")
        app.tick()
        assert (app.screen().max(axis=2) == 0).any()


@pytest.mark.parametrize("kind", [{}, {"screensaver": True}, {"wallpaper": True}])
def test_the_clock_is_small_and_wanders_round_a_corner_so_that_no_pixel_stays_lit(kind, monkeypatch):
    with driving(empty_plan(64, 36, look="classic"), (640, 360), clock=True, **kind) as app:
        app.wait(20)
        pictures = []
        for minute in range(0, 60, 4):
            monkeypatch.setattr("time.time", lambda minute=minute: 60.0 * minute)
            app.tick()
            pictures.append(app.screen().max(axis=2) > 120)
    assert all(0 < lit[180:, 320:].sum() == lit.sum() < 600 for lit in pictures)
    assert np.mean(pictures, axis=0).max() < 0.6
