"""Projection and picking agree with each other, in any pose."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from galaxies.geometry.boxes import Board
from galaxies.geometry.view import Pose, View

BOARD, SIZE = Board(800, 600, wrap=False), (640, 360)
angles = st.floats(0, 360), st.floats(0, 80), st.floats(-10, 10)
poses = st.builds(Pose, st.floats(0, 800), st.floats(0, 600), st.floats(0.3, 40), *angles, st.floats(0.6, 2.2))
views = st.builds(View, st.just(BOARD), poses, st.just(SIZE))
pixels = st.tuples(st.integers(0, SIZE[0] - 1), st.integers(0, SIZE[1] - 1))


@given(views, pixels)
def test_a_pixel_its_ray_and_the_homography_all_lead_to_the_place_that_falls_on_it(view, pixel):
    assume(view.covers(pixel))
    middle, place = np.add(pixel, 0.5), view.place_at(pixel)
    across, down, scale = view.project(*np.array(place))
    assert (across, down) == pytest.approx(tuple(middle), abs=1e-6)
    assert view.eye + np.array(view.rays(*middle)) * view.focal_length / scale == pytest.approx((*place, 0), abs=1e-6)
    *scaled, divisor = view.homography() @ (*middle, 1)
    assert np.divide(scaled, divisor) == pytest.approx(place, abs=1e-6)


@given(views, pixels)
def test_the_sky_covers_no_cell(view, pixel):
    assert not (view.rays(*np.add(pixel, 0.5))[2] >= 0 and view.covers(pixel))


@given(views, st.floats(0, 8))
def test_the_ranges_hold_every_cell_in_the_picture_that_is_large_enough(view, smallest):
    y, x = np.mgrid[0.5:600:7, 0.5:800:7]
    across, down, scale = view.project(x, y)
    is_seen = (abs(across - 320) < 320) & (abs(down - 180) < 180) & (view.cell_side(scale) > smallest)
    columns, rows = view.ranges(0, smallest) or ((), ())
    assert set(x[is_seen].astype(int)) <= set(columns) and set(y[is_seen].astype(int)) <= set(rows)


def test_what_is_nearer_is_larger_and_what_is_behind_the_eye_is_out_of_the_picture():
    view = View(BOARD, Pose(400, 300, 8, tilt=70, lens=0.7), SIZE)
    assert view.scale_at(400, 200) < view.scale_at(400, 300) == 8 < view.scale_at(400, 320)
    assert view.pixel_of(400, view.eye[1] + 30)[1] > 100 * SIZE[1]
