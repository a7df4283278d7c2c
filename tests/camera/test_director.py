import json
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
import pytest

from galaxies.camera.shots import COMPOSITIONS
from galaxies.camera.survey import Survey
from galaxies.clock import ticks
from galaxies.geometry.arrays import cells_of
from galaxies.geometry.view import LONG_LENS
from galaxies.light.palettes import PALETTES
from galaxies.settings.table import SHOT_KINDS
from galaxies.ui.key_script import KeyScript, Press
from tests.support.shows import (
    NOTHING,
    frame_of,
    galaxy_session,
    last_note,
    picture_of,
    plan_of,
    press,
    resize,
    set_up,
    state_of,
    tiny_galaxy_session,
    wait,
)


def watched(session, length, what, every=0.5):
    seen = []
    for _ in range(round(length / every)):
        wait(session, every)
        seen.append(what(session.show.camera))
    return seen


def shows(camera, cells):
    across, down = camera.view.pixels(*(np.transpose(cells) + 0.5))
    return (across >= 0) & (across < camera.size[0]) & (down >= 0) & (down < camera.size[1])


@pytest.mark.long
@pytest.mark.parametrize("scene", ["spiral", "fleets"])
def test_a_glide_never_hurries_and_comes_close_within_half_a_minute(scene):
    session = galaxy_session(size=(320, 180), scenes=(scene,), camera="glide")
    views = watched(session, 120, lambda camera: camera.view)
    poses = [view.pose for view in views]
    for one, following in pairwise(poses):
        assert one != following
        assert abs((following.turn - one.turn + 180) % 360 - 180) <= 1
        assert abs(following.tilt - one.tilt) <= 1 and abs(following.roll - one.roll) <= 1 and abs(one.roll) <= 10
        assert abs(np.log2(following.scale / one.scale)) < 1 / 6
    assert max(view.cell_sides[1] for view in views[:62]) > 4 and min(pose.scale for pose in poses[62:]) < 1


@pytest.mark.long
def test_cuts_hold_each_still_and_dissolve_between_them():
    view_layers = watched(tiny_galaxy_session(camera="cuts"), 100, lambda camera: camera.view_layers())
    lengths = [len(list(run)) / 2 for _, run in groupby(seen[-1].view.pose for seen in view_layers)]
    assert len(lengths) >= 4 and all(12 <= length <= 40 for length in lengths[:-1])
    dissolving = [[layer.share for layer in seen] for seen in view_layers if len(seen) > 1]
    assert 3 <= len(dissolving) / (len(lengths) - 1) <= 4 and all(sum(shares) == 1 for shares in dissolving)


@pytest.mark.long
@pytest.mark.parametrize(("style", "length"), [("cuts", 22), ("cuts", 40), ("glide", 50), ("glide", 60)])
def test_a_brief_scene_still_comes_close_and_ends_seen_whole(style, length):
    session = tiny_galaxy_session(camera=style, scene_time=length)
    scales = watched(session, length - 3, lambda camera: camera.pose.scale)
    assert max(scales) > 5 * scales[0] and scales[-1] < 1.6 * scales[0]


def test_a_still_camera_never_moves_and_d_goes_round_the_three():
    session = tiny_galaxy_session(camera="still")
    press(session, "o")
    assert len(set(watched(session, 40, lambda camera: camera.pose))) == 1
    for style in ("glide", "cuts", "still"):
        press(session, "d")
        assert (session.show.camera.style, last_note(session)) == (style, f"Camera: {style}")


@pytest.mark.parametrize(
    ("plan", "can_glide", "style"),
    [
        ({}, True, "glide"),
        ({}, False, "cuts"),
        ({"cell": 2}, True, "still"),
        ({"dimensions": (70, 70)}, True, "still"),
        ({"paused": True}, True, "still"),
        ({"cell": 2, "camera": "cuts"}, True, "cuts"),
    ],
)
def test_the_usual_camera(plan, can_glide, style):
    assert set_up(plan_of(**plan), (96, 64), can_glide).show.camera.style == style


@pytest.mark.long
@pytest.mark.parametrize("style", ["glide", "cuts"])
def test_it_holds_still_while_the_viewer_points_and_resumes_gently(style):
    wait(session := tiny_galaxy_session(camera=style), 10)
    poses = set()
    for step in range(20):
        session.move_pointer((20 + step, 30))
        poses.update(watched(session, 1, lambda camera: camera.pose))
    assert len(poses) == 1
    scales = watched(session, 20, lambda camera: camera.pose.scale, every=0.1)
    assert scales[-1] != scales[0]
    assert style == "cuts" or np.abs(np.diff(np.log2(scales))).max() < 1 / 30


@pytest.mark.long
@pytest.mark.parametrize("style", ["glide", "cuts"])
def test_it_goes_to_see_where_a_stamp_landed(style):
    session = galaxy_session(camera=style)
    session.move_pointer((350, 100))
    cell = session.cursor.cell
    press(session, "o")
    assert all(watched(session, 20, lambda camera: shows(camera, [cell])[0]))
    assert session.show.camera.pose.scale > 4


@pytest.mark.long
def test_it_follows_a_traveller_and_keeps_it_in_one_place():
    session = galaxy_session(camera="glide", shot="among", hold=True)
    camera, scene_board = session.show.camera, session.show.autopilot.scene_run.scene_board
    while not (camera.move.shot.subject == "a traveller" and camera.seconds > camera.move.arrives):
        wait(session, 1)
        assert camera.seconds < 300
    first = camera.pose
    wait(session, 10)
    assert np.hypot(camera.pose.x - first.x, camera.pose.y - first.y) > 30
    pixels = [camera.view.pixel_of(*one.place(scene_board.generation)) for one in scene_board.protected_patterns]
    assert min(np.hypot(x - 240, y - 178) for x, y in pixels) < 15


@pytest.mark.long
@pytest.mark.parametrize("size", [(320, 180), (180, 320)])
@pytest.mark.parametrize("can_glide", [True, False])
def test_the_show_opens_with_one_dive_and_in_software_then_holds_stills(size, can_glide):
    session = set_up(plan_of(), size, can_glide)
    view_layers = watched(session, 30, lambda camera: camera.view_layers())
    scales = [layer.view.scale for (layer,) in view_layers]
    assert all(following > 0.999 * one for one, following in pairwise(scales)) and len(set(scales)) > 20
    camera = session.show.camera
    assert camera.shot_kind == "among" and camera.seconds > camera.move.arrives and camera.view.cell_sides[1] > 6
    later = watched(session, 70, lambda camera: (camera.pose, camera.is_moving))
    assert {is_moving for _, is_moving in later} == {can_glide} and (len(set(later)) < 7) != can_glide


@pytest.mark.long
@pytest.mark.parametrize("style", ["glide", "cuts", "still"])
@pytest.mark.parametrize("kind", SHOT_KINDS)
def test_a_chosen_kind_of_shot_holds_from_the_first_frame_through_a_resize_and_a_new_scene(kind, style):
    session = galaxy_session((160, 90), shot=kind, camera=style, scene_time=25)
    camera, lens = session.show.camera, COMPOSITIONS[kind].lens if kind != "whole" else LONG_LENS
    assert (camera.shot_kind, camera.pose.lens) == (kind, lens)
    resize(session, (200, 90))
    assert frame_of(session).life[0].picture.view.pose.lens == lens
    assert set(watched(session, 40, lambda camera: (camera.shot_kind, camera.pose.lens))) == {(kind, lens)}


@pytest.mark.parametrize("size", [(960, 540), (540, 960)])
@pytest.mark.parametrize("kind", COMPOSITIONS)
def test_a_low_shot_has_the_core_above_the_middle_and_cells_below(kind, size):
    wait(session := galaxy_session(size, shot=kind), 1)
    view = session.show.camera.view
    x, y = np.divide(view.pixel_of(view.board.width / 2, view.board.height / 2), size)
    assert 0.2 < x < 0.8 and 0.08 < y < 0.55 and Survey(session.show.universe).cells_in(view, least_scale=2.5) > 100
    assert view.covers((size[0] // 2, size[1] * 2 // 5))


@pytest.mark.long
@pytest.mark.parametrize("style", ["glide", "cuts"])
@pytest.mark.parametrize(("scene", "kinds"), [("spiral", SHOT_KINDS), ("pillars", ("whole", "approach", "among"))])
def test_a_scene_gets_the_shots_that_suit_it(scene, kinds, style):
    session = tiny_galaxy_session(scenes=(scene,), camera=style, hold=True, speed=3)
    assert set(watched(session, 500, lambda camera: camera.shot_kind, every=5)) == set(kinds)


def test_words_stay_whole_whatever_is_chosen_and_the_plain_stage_and_flat_looks_stay_flat(cli):
    flags = ("render", "--size", "160x90", "--duration", 1, "--shot", "among", "--report", "r.json", "-o", "a.png")
    seen = []
    for more in ((), ("--words", "Hi"), ("--press", "0:z"), ("--look", "classic")):
        cli(*flags, *more)
        report = json.loads(Path("r.json").read_text())
        seen.append((report["shot"], report["camera"]["tilt"] > 0))
    assert seen == [("among", True), ("whole", False), (None, False), (None, False)]
    assert list(report["camera"]) == ["x", "y", "scale", "turn", "tilt"]


def test_the_menu_eases_to_another_kind_of_shot():
    press(session := galaxy_session(), "enter", "down", "down", "down", "left")
    scales = watched(session, 3, lambda camera: camera.pose.scale, every=0.1)
    assert session.show.camera.shot_kind == "among" and scales[-1] > 5 * scales[0]
    assert np.diff(np.log2(scales)).max() < 0.3


@pytest.mark.long
def test_it_goes_to_purples_front():
    press(session := galaxy_session(camera="cuts"), "G")
    assert "purple's front" in watched(session, 70, lambda camera: camera.move.shot.subject)


@pytest.mark.parametrize("style", ["glide", "cuts"])
@pytest.mark.parametrize("key", "ph")
def test_left_alone_it_frames_the_viewers_own_life(style, key):
    press(session := galaxy_session(size=(1920, 1080), camera=style, pattern=NOTHING), "z", key)
    whole = session.show.camera.pose
    assert set(watched(session, 19, lambda camera: camera.pose)) == {whole}
    wait(session, 9)
    assert session.show.camera.pose.scale >= 1.5 * whole.scale
    assert shows(session.show.camera, cells_of(session.show.universe.alive)).mean() > 0.7


def test_it_leaves_the_viewers_own_zoom_alone_until_they_zoom_out():
    session = tiny_galaxy_session(camera="cuts")
    session.turn_wheel(3)
    wait(session, 1)
    assert len(set(watched(session, 40, lambda camera: camera.pose))) == 1
    session.turn_wheel(-20)
    assert "among" in watched(session, 20, lambda camera: camera.move.shot.kind)


@pytest.mark.long
def test_camera_palette_captions_and_painting_never_change_a_cell():
    states = []
    for style, palette in (("glide", None), ("cuts", PALETTES["aurora"]), ("still", PALETTES["silver"])):
        session = tiny_galaxy_session(camera=style, palette=palette, names=style != "still", scene_time=20)
        keys = ((30, "oM"), (40, "lp"), (50, "pj"), (60, "V"), (25, "ud" * (style == "cuts")))
        key_script = KeyScript(session, [Press(ticks(time), key) for time, group in keys for key in group])
        for time in range(11, 70, 11):
            key_script.advance_to(ticks(time))
            if style != "still":
                picture_of(session)
        states.append(state_of(session.show.universe))
    assert states[0] == states[1] == states[2]
