from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from galaxies.camera import steering
from galaxies.geometry.arrays import cells_of
from galaxies.geometry.boxes import Board
from galaxies.geometry.view import Pose
from galaxies.settings.table import SHOT_KINDS
from galaxies.ui.tools.prompts import Offer
from tests.support.shows import (
    drag,
    empty_session,
    frame_of,
    galaxy_session,
    hold_pose,
    picture_of,
    plan_of,
    press,
    set_up,
    state_of,
    wait,
)

poses = st.builds(Pose, st.floats(80, 120), st.floats(40, 80), st.floats(6, 30), st.floats(0, 360), st.floats(0, 60))
pixels = st.tuples(st.integers(100, 300), st.integers(60, 180))


@settings(max_examples=30)
@given(poses, pixels)
def test_a_stamp_and_its_ring_land_under_the_pointer_in_any_pose(pose, pixel):
    hold_pose(session := empty_session(paused=True), pose)
    session.file_actions.paste("o!")
    session.file_actions.settle()
    drag(session, pixel)
    (ripple,) = frame_of(session).ripples
    assert np.hypot(*np.subtract(ripple.centre, pixel)) <= 0.71 * pose.scale + 1
    wait(session, 2)
    light = picture_of(session).sum(axis=2)
    rows, columns = np.nonzero(light > 0.7 * light.max())
    assert np.hypot(columns.mean() - ripple.centre[0], rows.mean() - ripple.centre[1]) < 2


@settings(max_examples=30)
@given(poses, pixels, pixels)
def test_the_eraser_clears_what_it_covers_and_no_more_in_any_pose(pose, start, end):
    hold_pose(session := empty_session(paused=True), pose)
    universe, view = session.show.universe, session.show.camera.view
    universe.place(np.ones((120, 200)), 0, 0)
    drag(session, start, end)
    path = np.linspace(start, end, 300)
    for x, y in path[::20].round().astype(int).tolist():
        for dx, dy in ((0, 0), (-6, -6), (5, 5), (-6, 5)):
            column, row = view.cell_at(x + dx, y + dy)
            assert not universe.alive[row % 120, column % 200]
    erased = np.column_stack(view.pixels(*(cells_of(~universe.alive).T + 0.5)))
    assert np.abs(erased[:, None] - path).max(axis=2).min(axis=1).max() < 7 + 0.71 * pose.scale + 1


@pytest.mark.parametrize("make_session", [empty_session, galaxy_session])
def test_the_wheel_eases_and_keeps_its_place_under_the_pointer(make_session):
    press(session := make_session(), "space")
    session.move_pointer((91, 203))
    camera, scales = session.show.camera, []
    place, first = camera.view.place_at((91, 203)), camera.pose.scale
    for frame in range(40):
        if frame in (0, 5, 9):
            session.turn_wheel(1)
        scales.append(camera.pose.scale)
        assert np.hypot(*np.subtract(camera.view.pixels(*np.array(place)), (91.5, 203.5))) < 1.5
        wait(session, 1 / 60)
    assert scales[0] == first and scales[-1] >= 3 * first
    assert all(1 <= following / one < 1.2 for one, following in pairwise(scales))


@pytest.mark.long
@pytest.mark.parametrize("kind", SHOT_KINDS)
def test_the_mouse_is_exact_in_every_shot_and_does_nothing_in_the_sky(kind):
    press(session := galaxy_session(shot=kind, camera="still"), "space")
    universe, view = session.show.universe, session.show.camera.view
    sky, before = (3, 3), state_of(universe)
    assert not view.covers(sky)
    drag(session, sky, (40, 3))
    press(session, "o", "v", "b", *"glider", "enter")
    drag(session, sky)
    press(session, "escape")
    assert state_of(universe) == before
    for pixel in ((240, 230), (100, 160), (300, 125)):
        universe.place(np.ones((universe.height, universe.width)), 0, 0)
        drag(session, pixel)
        column, row = view.cell_at(*pixel)
        erased = np.column_stack(view.pixels(*(cells_of(~universe.alive).T + 0.5)))
        assert not universe.alive[row, column] and np.abs(erased - pixel).max() < 8 + view.scale_at(column, row)
        session.file_actions.paste("o!")
        session.file_actions.settle()
        drag(session, pixel)
        assert universe.alive[row, column]


def test_an_orbit_keeps_its_place_and_stays_above_the_board_and_a_plain_stage_has_none():
    press(session := galaxy_session(), "space")
    camera, first = session.show.camera, session.show.camera.pose
    steering.orbit(camera, 45, -500)
    wait(session, 1)
    assert camera.pose == replace(first, turn=(first.turn - 20) % 360, tilt=80) and camera.shot_kind is None
    press(session, "z")
    steering.orbit(camera, 45, -50)
    wait(session, 1)
    assert camera.pose.is_flat


def test_a_drag_eases_and_takes_the_picture_with_it():
    press(session := galaxy_session(), "space")
    camera = session.show.camera
    place = camera.view.place_at((100, 100))
    steering.pan(camera, 40, 20, (100, 100))
    wait(session, 0.03)
    assert 100 < camera.view.pixel_of(*place)[0] < 135
    wait(session, 0.5)
    assert camera.view.place_at((140, 120)) == pytest.approx(place)


def test_the_editor_and_flat_looks_are_upright_and_the_shot_comes_back():
    session = galaxy_session()
    camera, shot_pose = session.show.camera, session.show.camera.pose
    session.move_pointer((300, 100))
    cell = session.cursor.cell
    press(session, "e")
    tilts = []
    for _ in range(45):
        tilts.append(camera.pose.tilt)
        wait(session, 1 / 30)
    assert tilts[0] == shot_pose.tilt and all(0 <= one - following < 2 for one, following in pairwise(tilts))
    assert (camera.pose.turn, camera.pose.tilt, camera.pose.scale, session.cursor.cell) == (0, 0, 12, cell)
    press(session, "e")
    assert camera.pose.tilt == 0
    wait(session, 1.5)
    assert camera.pose == shot_pose and shot_pose.tilt > 0
    press(session, "t")
    assert (camera.pose.turn, camera.pose.tilt, camera.pose.scale) == (0, 0, 1)


def test_a_dissolve_is_a_mixture_of_its_two_stills():
    wait(session := galaxy_session(size=(160, 90), camera="cuts"), 14)
    view_layers = session.show.camera.view_layers()
    assert len(view_layers) == 2
    stills = [picture_of(session, view_layers=(layer._replace(share=1),)) for layer in view_layers]
    assert (
        np.abs(
            picture_of(session) - sum(layer.share * still for layer, still in zip(view_layers, stills, strict=True))
        ).max()
        < 3
    )


def test_scenes_choose_their_size_unless_it_is_fixed():
    def size_of(picture, **plan):
        universe = set_up(plan_of(**plan), picture).show.universe
        return universe.width, universe.height

    assert size_of((1920, 1080)) == (1280, 1280)
    assert size_of((480, 270)) == (768, 768)
    assert size_of((480, 270), cell=3) == (160, 90)
    assert size_of((480, 270), board=(99, 77)) == (99, 77)


@pytest.mark.parametrize("key", "zx")
def test_z_and_x_give_the_plain_stage_and_undo_brings_the_galaxy_back(key):
    wait(session := galaxy_session(), 1)
    show, before, pose = session.show, state_of(session.show.universe), session.show.camera.pose
    press(session, key)
    assert (show.universe.board, show.camera.pose) == (Board(480, 270), Pose(240, 135, 1))
    press(session, "ctrl+z")
    assert (state_of(show.universe), show.camera.pose) == (before, pose)


def test_the_editor_hands_the_camera_back_after_another_board_has_come_and_gone():
    pose = (session := galaxy_session()).show.camera.pose
    press(session, "e", "z", "ctrl+z", "e")
    wait(session, 1.5)
    assert session.show.camera.pose == pose


def test_an_empty_stage_grows_to_take_a_pattern_but_one_with_life_does_not():
    press(session := galaxy_session(), "z")
    session.file_actions.paste("600o!")
    session.file_actions.settle()
    press(session, "enter")
    assert (session.show.universe.population, session.show.universe.width) == (600, 664)
    session.file_actions.paste("900o!")
    session.file_actions.settle()
    assert "too big" in session.tools.find(Offer).reason


def test_a_gliding_camera_moves_in_every_frame():
    session, poses = galaxy_session(), set()
    session.show.camera.choose_style("glide")
    wait(session, 2)
    for _ in range(6):
        wait(session, 1 / 60)
        poses.add(session.show.camera.pose)
    assert len(poses) == 6
