"""How often the slow light is renewed, and from what."""

from itertools import groupby, pairwise

import numpy as np
import pytest

from galaxies import Universe
from galaxies.geometry.arrays import pooled
from galaxies.light.nebula.exposure import Exposure
from tests.support.shows import drag, frame_of, galaxy_session, press, wait


def pictures_of(session, generations):
    for _ in range(generations):
        wait(session, 1 / 15)
        yield frame_of(session).view_layers[-1].picture


def periods_of(pictures):
    """The whole ones."""
    return [len(list(run)) for _, run in groupby(picture.haze for picture in pictures)][1:-1]


@pytest.mark.long
@pytest.mark.parametrize(("keys", "period"), [("", 96), ("G", 48)])
def test_a_steady_galaxy_is_developed_half_as_often_as_one_with_purple(keys, period):
    wait(session := galaxy_session(camera="still"), 20)
    press(session, *keys)
    wait(session, 7)
    assert set(periods_of(pictures_of(session, 200))) == {period}


def test_a_scene_that_is_growing_is_renewed_soon_and_one_keyframe_always_takes_over_from_the_last():
    wait(session := galaxy_session(scenes=("spiral", "barred"), scene_time=60, camera="still"), 59)
    while session.show.autopilot.scene == "spiral":
        wait(session, 1 / 15)
    pictures = list(pictures_of(session, 500))
    periods = periods_of(pictures)
    assert periods[:2] == [48, 48] and periods[-1] == 96
    for one, following in pairwise(pictures):
        if one.haze is not following.haze:
            assert following.haze_before is one.haze and one.haze_blend == 1 and following.haze_blend < 0.03


def test_the_eraser_also_darkens_the_keyframe_that_is_being_developed():
    wait(session := galaxy_session(camera="still"), 2.5)
    before = frame_of(session).view_layers[0].picture.haze
    drag(session, (190, 135), (290, 135))
    wait(session, 0.3)
    erased = frame_of(session).view_layers[0].picture.haze
    *_, later = pictures_of(session, 10)
    is_erased = erased.disc[..., 0] < before.disc[..., 0] // 8
    assert later.haze_before is erased and is_erased.sum() > 100
    assert later.haze.disc[is_erased, 0].mean() < 0.3 * before.disc[is_erased, 0].mean()


@pytest.mark.parametrize("size", [(64, 64), (68, 52)])
def test_a_round_counts_the_new_cells_of_two_generations(size):
    universe = Universe(*size)
    universe.place(np.random.default_rng(1).random(size[::-1]) < 0.3, 0, 0)
    universe.step(8)
    exposure, counted = Exposure(universe), 0
    for turn in range(1, 4):
        universe.step()
        exposure.observe()
        counted += turn % 2 * pooled(universe.new.astype(int), 4)
    assert counted.mean() > 1
    np.testing.assert_allclose(exposure.recent, counted / 32 * 4 / 24, atol=1e-6)
