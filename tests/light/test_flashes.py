from itertools import cycle

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from galaxies.camera import steering
from galaxies.clock import seconds, ticks
from galaxies.life.rules.notation import parse_rule
from galaxies.light.flashes import FlashLimiter
from galaxies.light.lighting import FrameRequest, fade_in
from galaxies.light.looks import DARK_LOOKS
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.paint.surfaces import blank_surface
from galaxies.settings.table import Settings
from galaxies.ui.key_script import KeyScript
from galaxies.views.assembly import assemble
from galaxies.views.plan import Plan, find_pictures
from tests.support.applications import driving
from tests.support.flashes import mashing, most_swings_in_a_second
from tests.support.shows import empty_plan, empty_session, picture_of, press, wait

LUMA = np.array((0.2126, 0.7152, 0.0722)) / 255


def levels_under(first, repeated, look="classic", **plan):
    """The real window's brightness, while something is done ten times a second."""
    with driving(empty_plan(80, 60, look, volume=0, **plan), (160, 120)) as app:
        press(app.session, *first)
        app.wait(8)
        for frame, action in zip(range(75), cycle(np.repeat(repeated, 3))):
            if frame % 3 == 0:
                press(app.session, action) if isinstance(action, str) else action(app.session)
            app.tick()
            yield app.screen().mean(axis=(0, 1)) @ LUMA


def levels_in_the_opening(presses, length):
    size = 240, 135
    parts = assemble(Plan(Settings(rng=1, names=False), pictures=find_pictures("drift")), size)
    script, painter = KeyScript(parts.session, presses), SoftwarePainter(surface := blank_surface(size))
    for frame in range(30 * length):
        script.advance_to(now := ticks(frame / 30))
        request = FrameRequest(parts.show.camera.view_layers(), seconds(now), 1 / 30, fade_in(now))
        painter.paint(surface, parts.lighting.frame(request))
        yield pygame.transform.average_color(surface)[:3] @ LUMA


@pytest.mark.long
@pytest.mark.parametrize("look", DARK_LOOKS)
@pytest.mark.parametrize("tool", [[], ["e"], ["i", "f"], ["e", "b", "enter"]], ids=str)
def test_filling_and_clearing_cannot_flash_with_any_tool_or_look(look, tool):
    assert most_swings_in_a_second(levels_under(tool, ["5", "z"], look)) <= 3


@pytest.mark.long
@pytest.mark.parametrize("keys", [["t"], ["f"], ["e"], ["f1"], ["b", "escape"], ["z", "ctrl+z"]], ids=str)
def test_changing_the_whole_screen_cannot_flash(keys):
    assert most_swings_in_a_second(levels_under(["space", "5", "5", "5"], keys, "nebula")) <= 3


@pytest.mark.long
@pytest.mark.parametrize("keys", ["j.....z.....", "j..z5..z", "j..zt5.."])
@pytest.mark.parametrize("shot", ["whole", "among"])
def test_leaving_a_scene_as_it_opens_cannot_flash(keys, shot):
    """Each letter is a frame, and a dot is one with no key. Outside a scene, the background is far brighter."""
    levels = []
    with driving(Plan(Settings(rng=1, volume=0, shot=shot), pictures=find_pictures("drift")), (192, 108)) as app:
        app.wait(8)
        for key, _ in zip(cycle(keys), range(90)):
            press(app.session, *key.strip("."))
            app.tick()
            levels.append(app.screen().mean(axis=(0, 1)) @ LUMA)
    assert most_swings_in_a_second(levels) <= 3


def test_panning_between_bright_and_dark_cannot_flash():
    def set_out(session):
        session.show.universe.place(np.ones((60, 40)), 20, 0)
        session.turn_wheel(3)

    def pan(session):
        if not session.show.universe.population:
            set_out(session)
        steering.pan(session.show.camera, 40 * session.show.camera.pose.scale, 0)

    assert most_swings_in_a_second(levels_under(["space"], [pan])) <= 3


@pytest.mark.parametrize("look", DARK_LOOKS)
def test_a_rule_that_strobes_cannot_flash(look):
    assert most_swings_in_a_second(levels_under([], ["up"], look, rule=parse_rule("B0/S"))) <= 3


@pytest.mark.long
def test_no_flurry_of_keys_can_make_the_opening_flash(monkeypatch):
    presses = mashing(2, 18, np.random.default_rng(1))
    assert most_swings_in_a_second(levels_in_the_opening(presses, 20)) <= 3
    monkeypatch.setattr(FlashLimiter, "gain", lambda *_: 1.0)
    assert most_swings_in_a_second(levels_in_the_opening(presses, 20)) > 3


@given(st.lists(st.tuples(st.floats(0, 1), st.integers(1, 50)), max_size=30))
def test_no_levels_at_all_get_past_the_limiter(stretches):
    limiter, wanted = FlashLimiter(), [level for level, frames in stretches for _ in range(frames)]
    shown = [level * limiter.gain(level, "a", frame / 30) for frame, level in enumerate(wanted)]
    assert most_swings_in_a_second(shown) <= 3


def test_one_change_of_look_is_not_dimmed_but_a_run_of_them_is_and_then_recovers():
    press(session := empty_session(look="classic", paused=True), "5")
    exposures = []
    for key, pause in (("up", 9), ("t", 0.2), ("f", 0.2), ("f", 4), ("up", 0)):
        press(session, key)
        exposures.append(picture_of(session).max() / 255)
        wait(session, pause)
    assert exposures[:2] == [1, 1] and exposures[2] < 0.3 and exposures[4] == 1
