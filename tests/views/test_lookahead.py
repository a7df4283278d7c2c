"""Slides that are made ahead of time must be the ones that would have been made on time."""

from itertools import count

import pygame
import pytest

from galaxies.clock import ticks
from galaxies.light.heard import SILENCE
from galaxies.light.looks import LOOKS
from galaxies.sound.speaker import Speaker
from galaxies.ui.timetable import Press
from galaxies.views.plan import Plan
from galaxies.views.window.lookahead import LEFT_ALONE
from tests.support.applications import driving
from tests.support.shows import empty_plan, press, state_of

FRAME = 1 / 60
KEY_N = {"key": pygame.K_n, "scancode": pygame.KSCAN_N, "unicode": "n", "mod": 0}


def beat(app, beats=1, since_beat=lambda: 0):
    """As the loop does. Gives how many frames the show is then ahead of the screen."""
    app.application.frame_seconds = FRAME
    app.beat(beats * FRAME)
    app.application.work_ahead(app.now, since_beat)
    return round(app.show.clock.now / ticks(FRAME) - app.now / FRAME)


def left_alone(app):
    app.wait(LEFT_ALONE + 1)
    return app


def empty(**plan):
    return driving(empty_plan(40, 30, volume=0, **plan), (80, 60))


@pytest.mark.parametrize(("look", "flame"), [("nebula", False), ("nebula", True), ("ghost", False)])
def test_the_screen_is_the_same_beat_for_beat(look, flame):
    def run(since_beat):
        with driving(Plan(seed=1, volume=0, look=LOOKS[look], flame=flame, camera="glide"), (160, 90)) as app:
            left_alone(app)
            leads, screens = zip(*((beat(app, 1, since_beat), app.screen().tobytes()) for _ in range(24)), strict=True)
            app.post(pygame.USEREVENT)
            assert not [beat(app) for _ in range(5)][-1]
            return max(leads), screens, state_of(app.show.universe)

    (lead, *ahead), (no_lead, *on_time) = run(since_beat=lambda: 0), run(since_beat=lambda: 1)
    assert (lead, no_lead) == (4, 0)
    assert ahead == on_time
    assert len(set(ahead[0])) > 5


@pytest.mark.parametrize("late", [2, 3, 9])
def test_a_late_beat_loses_no_time(late):
    with empty() as app:
        assert beat(left_alone(app)) == 4
        assert beat(app, late) == (4 - late if late < 4 else 4)
        app.post(pygame.USEREVENT)
        assert [beat(app) for _ in range(5)][-2:] == [0, 0]


def test_a_key_waits_only_for_the_slides_that_are_left_and_while_it_is_held_none_are_made():
    with empty() as app:
        beat(left_alone(app))
        app.post(pygame.KEYDOWN, **KEY_N)
        assert [beat(app) for _ in range(4)] == [3, 2, 1, 0]
        assert app.show.clock.paused
        press(app.bench, "space")
        assert not beat(left_alone(app))
        app.post(pygame.KEYUP, **KEY_N)
        assert not beat(app)
        assert beat(left_alone(app))


@pytest.mark.parametrize(("speed", "slides"), [(2, 4), (15, 4), (30, 2), (60, 0)])
def test_they_span_one_generation_at_most(speed, slides):
    with empty(speed=speed) as app:
        assert beat(left_alone(app)) == slides


def test_none_are_made_with_a_tool_open_or_a_key_to_come_or_no_window_to_see():
    with empty() as app:
        press(app.bench, "e")
        assert not beat(left_alone(app))
    with empty(presses=(Press(ticks(60), "r"),)) as app:
        assert not beat(left_alone(app))
    with empty() as app:
        app.post(pygame.WINDOWMINIMIZED)
        assert not beat(left_alone(app))


def test_no_more_are_begun_once_the_next_beat_is_near():
    with empty() as app:
        assert beat(left_alone(app), since_beat=count(0, 0.4 * FRAME).__next__) == 2


def test_each_follows_the_music_of_its_own_moment(monkeypatch):
    asked = []
    monkeypatch.setattr(Speaker, "heard", lambda _, ahead: asked.append(ahead / FRAME) or SILENCE)
    with empty() as app:
        beat(left_alone(app), since_beat=lambda: FRAME / 4)
    assert asked[-5:] == pytest.approx([1, 1.75, 2.75, 3.75, 4.75])
