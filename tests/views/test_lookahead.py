"""Slides that are made ahead of time must be the ones that would have been made on time."""

from dataclasses import astuple
from unittest.mock import Mock

import numpy as np
import pygame
import pytest

from galaxies.clock import ticks
from galaxies.light.glints import Glints
from galaxies.light.heard import SILENCE
from galaxies.light.lighting import Lighting
from galaxies.light.looks import LOOKS
from galaxies.sound.speaker import Speaker
from galaxies.ui.timetable import Press
from galaxies.views.plan import Plan
from galaxies.views.window.application import Application
from galaxies.views.window.lookahead import LEFT_ALONE
from tests.support.applications import driving
from tests.support.shows import empty_plan, press, state_of, warnings_of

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
            assert not [beat(app, 1, since_beat=lambda: 1) for _ in range(8)][-1]
            return max(leads), screens, state_of(app.show.universe)

    (lead, *ahead), (no_lead, *on_time) = run(since_beat=lambda: 0), run(since_beat=lambda: 1)
    assert (lead, no_lead) == (8, 0)
    assert ahead == on_time
    assert len(set(ahead[0])) > 5


@pytest.mark.parametrize("speed", [15, 20, 4])
def test_with_opengl_most_are_in_betweens_and_the_screen_is_nearly_the_same(monkeypatch, speed):
    def run(since_beat):
        with driving(Plan(seed=1, volume=0, speed=speed, names=False, camera="glide"), (160, 90)) as app:
            app.wait(14, beat=0.5)
            beat(app, 1, lambda: 1)  # Out of step with the generations.
            lit.clear()
            screens, moments = [], []
            for _ in range(48):
                beat(app, 1, since_beat)
                picture = app.last_painted.takes[0].picture
                screens.append(app.screen())
                moments.append((*astuple(picture.view.pose), picture.bead_tones.blend))
            return np.array(screens), moments, len(lit)

    lit, light = [], Lighting.frame
    monkeypatch.setattr(Application, "has_opengl", True)
    monkeypatch.setattr(Lighting, "frame", lambda *arguments: lit.append(1) or light(*arguments))
    (eased, moments, few), (exact, exact_moments, many) = run(since_beat=lambda: 0), run(since_beat=lambda: 1)
    assert many == 48 and few < 22
    np.testing.assert_allclose(moments, exact_moments, atol=0.005)
    assert np.abs(eased - exact).mean(axis=(1, 2, 3)).max() < 1  # The gain is judged at other moments.
    assert np.diff(eased, axis=0).any(axis=(1, 2, 3)).all()


def test_each_slide_is_lit_while_there_is_writing_on_the_screen(monkeypatch):
    monkeypatch.setattr(Application, "has_opengl", True)
    with empty() as app:
        app.wait(20)
        app.show.events.note("Hello")
        assert max(beat(app) for _ in range(10)) == 8
        assert all(slide.decals for slide in app.application._lookahead.slides)


@pytest.mark.parametrize("late", [2, 3, 9])
def test_a_late_beat_loses_no_time(late):
    with empty() as app:
        assert beat(left_alone(app)) == 8
        assert beat(app, late) == (8 - late if late < 8 else 8)


def test_a_key_waits_only_for_one_generation_and_while_it_is_held_no_slides_are_made():
    with empty() as app:
        beat(left_alone(app))
        app.post(pygame.KEYDOWN, **KEY_N)
        assert [(beat(app), app.show.clock.paused)[1] for _ in range(4)] == [False, False, False, True]
        assert not app.application.is_ahead
        press(app.bench, "space")
        beat(left_alone(app))
        assert not app.application.is_ahead
        app.post(pygame.KEYUP, **KEY_N)
        beat(app)
        assert not app.application.is_ahead
        beat(left_alone(app))
        assert app.application.is_ahead


@pytest.mark.parametrize(("speed", "slides"), [(2, 8), (15, 8), (30, 4), (60, 0)])
def test_they_span_two_generations_at_most(speed, slides):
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


@pytest.mark.parametrize(("each", "slides"), [(0.25, 2), (0.15, 4), (0.1, 4), (0.05, 8)])
def test_no_more_are_begun_once_the_next_beat_is_near(each, slides):
    """`each` is the share of a beat that a slide takes."""
    with empty() as app:
        made = app.application._lookahead.slides
        assert beat(left_alone(app), since_beat=lambda: (0.11 + each * len(made)) * FRAME) == slides


def test_each_follows_the_music_of_its_own_moment(monkeypatch):
    asked = []
    monkeypatch.setattr(Speaker, "heard", lambda _, ahead: asked.append(ahead / FRAME) or SILENCE)
    with empty() as app:
        beat(left_alone(app), since_beat=lambda: FRAME / 4)
    assert asked[-9:] == pytest.approx([1, *np.arange(1.75, 9)])


def test_an_in_between_follows_the_music_of_the_last_slide_of_its_generation(monkeypatch):
    asked = []
    monkeypatch.setattr(Speaker, "heard", lambda _, ahead: asked.append(ahead / FRAME) or SILENCE)
    monkeypatch.setattr(Application, "has_opengl", True)
    with empty() as app:
        app.wait(20)
        app.beat(3 * FRAME)
        assert beat(app, since_beat=lambda: FRAME / 4) == 8
    assert asked[-3:] == pytest.approx([1, 4.75, 8.75])


def test_each_in_between_has_the_glints_of_its_own_moment(monkeypatch):
    times = []
    monkeypatch.setattr(Application, "has_opengl", True)
    with empty() as app:
        app.wait(20)
        app.beat(3 * FRAME)
        monkeypatch.setattr(Glints, "as_at", lambda _, time, *rest: times.append((time - 20) / FRAME) or ())
        beat(app)
    assert sorted(times) == pytest.approx(range(3, 12))


def test_a_card_that_fails_as_slides_are_prepared_gives_way_to_software_and_loses_none():
    card = Mock(Error=OSError, **{"prepare.side_effect": OSError("no memory"), "context.info": {"GL_RENDERER": "card"}})
    with empty() as app:
        left_alone(app).application._canvas._choice = "auto"
        app.application.frame_seconds, app.application._canvas._gl = FRAME, card
        app.application.work_ahead(app.now, since_beat=lambda: 0)
        assert not app.application.has_opengl and app.application.is_ahead
        for _ in range(4):
            beat(app)
        assert "no memory" in warnings_of(app.bench)[0]
