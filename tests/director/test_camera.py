from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from galaxies.director import steering
from galaxies.director.pose import Pose
from galaxies.life.arrays import cells_of
from galaxies.life.rules import Board
from galaxies.ui.tools.offer import Offer
from tests.support.shows import (
    drag,
    empty_bench,
    frame_of,
    galaxy_bench,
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
    hold_pose(bench := empty_bench(paused=True), pose)
    bench.filing.paste("o!")
    bench.filing.settle()
    drag(bench, pixel)
    (ripple,) = frame_of(bench).ripples
    assert np.hypot(*np.subtract(ripple.centre, pixel)) <= 0.71 * pose.scale + 1
    wait(bench, 2)
    light = picture_of(bench).sum(axis=2)
    rows, columns = np.nonzero(light > 0.7 * light.max())
    assert np.hypot(columns.mean() - ripple.centre[0], rows.mean() - ripple.centre[1]) < 2


@settings(max_examples=30)
@given(poses, pixels, pixels)
def test_the_eraser_clears_what_it_covers_and_no_more_in_any_pose(pose, start, end):
    hold_pose(bench := empty_bench(paused=True), pose)
    universe, view = bench.show.universe, bench.show.camera.view
    universe.place(np.ones((120, 200)), 0, 0)
    drag(bench, start, end)
    path = np.linspace(start, end, 300)
    for x, y in path[::20].round().astype(int).tolist():
        for dx, dy in ((0, 0), (-6, -6), (5, 5), (-6, 5)):
            column, row = view.cell_at(x + dx, y + dy)
            assert not universe.alive[row % 120, column % 200]
    erased = np.column_stack(view.pixels(*(cells_of(~universe.alive).T + 0.5)))
    assert np.abs(erased[:, None] - path).max(axis=2).min(axis=1).max() < 7 + 0.71 * pose.scale + 1


@pytest.mark.parametrize("make_bench", [empty_bench, galaxy_bench])
def test_the_wheel_eases_and_keeps_its_place_under_the_pointer(make_bench):
    press(bench := make_bench(), "space")
    bench.move_pointer((91, 203))
    camera, scales = bench.show.camera, []
    place, first = camera.view.place_at((91, 203)), camera.pose.scale
    for frame in range(40):
        if frame in (0, 5, 9):
            bench.turn_wheel(1)
        scales.append(camera.pose.scale)
        assert np.hypot(*camera.pose.matrix.times(*np.subtract(camera.view.place_at((91, 203)), place))) < 1.5
        wait(bench, 1 / 60)
    assert scales[0] == first and scales[-1] >= 3 * first
    assert all(1 <= following / one < 1.2 for one, following in pairwise(scales))


def test_a_drag_eases_and_takes_the_picture_with_it():
    press(bench := galaxy_bench(), "space")
    camera = bench.show.camera
    place = camera.view.place_at((100, 100))
    steering.pan(camera, 40, 20)
    wait(bench, 0.03)
    assert 100 < camera.view.pixel_of(*place)[0] < 135
    wait(bench, 0.5)
    assert camera.view.place_at((140, 120)) == pytest.approx(place)


def test_the_editor_and_flat_looks_are_upright_and_the_shot_comes_back():
    bench = galaxy_bench()
    camera, shot_pose = bench.show.camera, bench.show.camera.pose
    bench.move_pointer((300, 100))
    cell = bench.cursor.cell
    press(bench, "e")
    assert (camera.pose.turn, camera.pose.tilt, camera.pose.scale, bench.cursor.cell) == (0, 0, 12, cell)
    press(bench, "e")
    assert camera.pose == shot_pose and shot_pose.tilt > 0
    press(bench, "t")
    assert (camera.pose.turn, camera.pose.tilt, camera.pose.scale) == (0, 0, 1)


def test_a_dissolve_is_a_mixture_of_its_two_stills():
    wait(bench := galaxy_bench(size=(160, 90), camera="cuts"), 14)
    takes = bench.show.camera.takes()
    assert len(takes) == 2
    stills = [picture_of(bench, takes=(type(take)(take.view),)) for take in takes]
    assert (
        np.abs(picture_of(bench) - sum(take.share * still for take, still in zip(takes, stills, strict=True))).max() < 3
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
    wait(bench := galaxy_bench(), 1)
    show, before, pose = bench.show, state_of(bench.show.universe), bench.show.camera.pose
    press(bench, key)
    assert (show.universe.board, show.camera.pose) == (Board(480, 270), Pose(240, 135, 1))
    press(bench, "ctrl+z")
    assert (state_of(show.universe), show.camera.pose) == (before, pose)


def test_the_editor_hands_the_camera_back_after_another_board_has_come_and_gone():
    pose = (bench := galaxy_bench()).show.camera.pose
    press(bench, "e", "z", "ctrl+z", "e")
    assert bench.show.camera.pose == pose


def test_an_empty_stage_grows_to_take_a_pattern_but_one_with_life_does_not():
    press(bench := galaxy_bench(), "z")
    bench.filing.paste("600o!")
    bench.filing.settle()
    press(bench, "enter")
    assert (bench.show.universe.population, bench.show.universe.width) == (600, 664)
    bench.filing.paste("900o!")
    bench.filing.settle()
    assert "too big" in bench.tools.find(Offer).reason


def test_a_gliding_camera_moves_in_every_frame():
    bench, poses = galaxy_bench(), set()
    bench.show.camera.choose_style("glide")
    wait(bench, 2)
    for _ in range(6):
        wait(bench, 1 / 60)
        poses.add(bench.show.camera.pose)
    assert len(poses) == 6
