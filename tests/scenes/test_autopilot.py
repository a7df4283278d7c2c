from itertools import pairwise

import numpy as np
import pytest

from galaxies.scenes.autopilot import SceneQueue
from galaxies.scenes.built_in import SCENES
from tests.support.shows import empty_session, last_note, press, state_of, tiny_galaxy_session, wait


def scenes_over(session, length):
    """Each scene that begins, with the second in which it does."""
    autopilot, begun = session.show.autopilot, []
    for second in range(1, length + 1):
        before = autopilot.scene_run
        wait(session, 1)
        if autopilot.scene_run not in (before, None):
            begun.append((second, autopilot.scene))
    return begun


def test_every_scene_has_its_turn_before_any_comes_again_and_none_comes_again_soon():
    queue = SceneQueue((), None, np.random.default_rng(1))
    played = [queue.pick(queue.first), *(queue.next() for _ in range(10 * len(SCENES) - 1))]
    assert played[0] == "spiral"
    assert all(sorted(round_) == sorted(SCENES) for round_ in np.reshape(played, (10, -1)).tolist())
    assert all(len(set(played[start : start + 5])) == 5 for start in range(len(played) - 5))


@pytest.mark.long
@pytest.mark.parametrize("speed", [3, 15, 60])
def test_a_list_plays_in_turn_for_as_long_as_is_asked_at_any_speed(speed):
    begun = scenes_over(tiny_galaxy_session(scenes=("ring", "web", "guns"), scene_time=8, speed=speed), 28)
    assert [scene for _, scene in begun] == ["web", "guns", "ring"]
    assert [second for second, _ in begun] == pytest.approx([8, 16, 24], abs=2)


def test_one_name_is_only_the_first_scene():
    session = tiny_galaxy_session(scenes=("ring",), scene_time=5)
    assert session.show.autopilot.scene == "ring"
    assert len({scene for _, scene in scenes_over(session, 17)} - {"ring"}) == 3


def test_a_held_scene_goes_on_until_it_is_let_go():
    session = tiny_galaxy_session(scene_time=5, hold=True)
    assert not scenes_over(session, 20) and session.show.universe.new_population > 100
    press(session, "y")
    assert len(scenes_over(session, 5)) == 1
    press(session, "y")
    assert not scenes_over(session, 12)


def test_j_goes_on_and_back_at_once():
    session, seen = tiny_galaxy_session(), []
    for key in ("j", "pagedown", "J", "pageup", "j"):
        press(session, key)
        assert session.show.universe.population > 300
        seen.append(session.show.autopilot.scene)
    assert seen[2:] == [seen[0], "spiral", seen[0]] and len(set(seen)) == 3


@pytest.mark.long
@pytest.mark.parametrize("key", [*"12345678xze"])
@pytest.mark.parametrize("path_back", "aj")
def test_taking_over_stops_the_scene_and_says_how_to_get_back(key, path_back):
    press(session := tiny_galaxy_session(), key)
    assert not session.show.autopilot.is_running_scene and "j for the scenes again" in last_note(session)
    if path_back == "a" and session.show.autopilot.is_on:
        press(session, "a")
    press(session, path_back)
    assert (
        session.show.autopilot.is_running_scene
        and session.show.universe.population > 300
        and not session.show.clock.paused
    )


@pytest.mark.long
@pytest.mark.parametrize("keys", ["z", "x", "7", "oj", "o"])
def test_undo_brings_a_scene_back_to_life(keys):
    wait(session := tiny_galaxy_session(), 2)
    moment = session.show.autopilot.state
    press(session, *keys, "ctrl+z")
    assert session.show.autopilot.state == moment
    wait(session, 40)
    assert session.show.universe.new_population > 200


def test_there_is_nothing_to_hold_without_a_scene():
    press(session := tiny_galaxy_session(), "7", "y")
    assert not session.show.autopilot.is_held and "no scene" in last_note(session)


def test_undo_brings_back_what_a_scene_replaced():
    press(session := empty_session(), "3")
    before = state_of(session.show.universe)
    press(session, "j", "ctrl+z")
    assert state_of(session.show.universe) == before and not session.show.autopilot.is_running_scene


@pytest.mark.long
@pytest.mark.parametrize(
    ("keys", "hands_off"), [("o", 120), ("r", 120), ("1", 120), ("6", 120), ("M", 600), ("MZ", 120), ("O", 120)]
)
def test_it_keeps_its_hands_off_the_viewers_own_universe(keys, hands_off):
    press(session := empty_session(60, 40, autopilot=True, speed=3), *keys)
    edits = session.show.universe.edits
    assert not scenes_over(session, hands_off - 1) and session.show.universe.edits == edits
    assert scenes_over(session, 127)


def test_it_waits_while_a_mode_runs_and_stays_off_after_the_editor():
    press(session := empty_session(60, 40, autopilot=True, speed=3), "p")
    wait(session, 300)
    press(session, "p", "e", "e", "space")
    wait(session, 300)
    assert session.show.autopilot.scene is None


def test_the_usual_scene_lasts_two_or_three_minutes():
    begun = scenes_over(tiny_galaxy_session(speed=1), 600)
    assert len(begun) >= 3
    assert all(120 < end - start < 180 for (start, _), (end, _) in pairwise([(0, ""), *begun]))


def test_going_back_passes_over_a_scene_that_has_failed():
    queue = SceneQueue(("spiral", "ring", "web"), None, np.random.default_rng(1))
    assert [queue.next() for _ in range(3)] == ["spiral", "ring", "web"]
    queue.leave_out("ring")
    assert queue.previous() == "spiral"
