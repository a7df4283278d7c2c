"""Whatever a key does is plain to see within a second and a half, in the show as it opens."""

import numpy as np
import pytest

from galaxies.geometry.arrays import cells_of
from galaxies.system.folders import bundled_backgrounds
from tests.support.shows import frame_of, galaxy_session, last_note, picture_of, plan_of, press, set_up, wait


def viewers_cells(session):
    return cells_of(session.show.universe.bands.unpack(session.show.autopilot.scene_run.scene_board.viewers_life))


def settled_picture(session):
    """After the flash limit has let all of it in."""
    frame_of(session)
    return picture_of(session, seconds=1e6 + session.show.clock.now)


@pytest.mark.long
@pytest.mark.parametrize("key", "gvmorlphkG")
@pytest.mark.parametrize(
    "plan", [{}, {"camera": "cuts"}, {"shot": "whole"}, {"shot": "horizon"}, {"scenes": ("mandala",)}], ids=str
)
def test_a_stamp_flares_at_once_and_is_soon_large_and_bright_on_a_dark_ground(key, plan):
    wait(session := galaxy_session(**plan), 1)
    session.move_pointer((300, 170))
    press(session, key)
    assert max(glint.strength for glint in frame_of(session).glints) > 0.5
    wait(session, 1.5)
    (layer,) = session.show.camera.view_layers()
    across, down, scale = layer.view.project(*(viewers_cells(session).T + 0.5))
    assert across.min() > 0 and across.max() < 480 and down.min() > 0 and down.max() < 270 and scale.min() >= 2
    picture = settled_picture(session).max(axis=2)
    assert np.median(picture[down.astype(int), across.astype(int)]) > 130
    x, y = int(across.mean()), int(down.mean())
    assert np.quantile(picture[max(0, y - 25) : y + 45, max(0, x - 70) : x + 70], 0.25) < 40


def test_the_kaleidoscope_is_seen_face_on_and_stays_symmetric():
    press(session := galaxy_session(), "k", "k", "k")
    wait(session, 10)
    figure = session.show.universe.alive[384 - 60 : 384 + 61, 384 - 70 : 384 + 70]
    assert session.show.camera.pose.is_flat and figure.sum() > 100
    assert (figure == figure[::-1]).all() and (figure == figure[:, ::-1]).all()


@pytest.mark.long
@pytest.mark.parametrize("key", "ph")
def test_the_camera_stays_with_a_mode_and_leaves_a_while_after_it(key):
    press(session := galaxy_session((160, 90)), key)
    camera = session.show.camera
    wait(session, 70)
    assert camera.move.shot.subject == "a stamp" and camera.move.began == 0
    press(session, key)
    wait(session, 35)
    assert camera.move.shot.subject != "a stamp"


def test_the_viewers_gliders_shine_from_far_off():
    press(session := galaxy_session(camera="still"), "h")
    wait(session, 8.9)
    across, down = session.show.camera.view.pixels(*(viewers_cells(session).T + 0.5))
    assert np.median(settled_picture(session).max(axis=2)[down.astype(int), across.astype(int)]) > 200


@pytest.mark.parametrize("camera", ["glide", "still"])
def test_a_scattering_is_a_flood_of_fire(camera):
    wait(session := galaxy_session(camera=camera), 2)

    def fire():
        red, _, blue = settled_picture(session).transpose(2, 0, 1)
        return (red > blue + 20).mean()

    before = fire()
    press(session, "5")
    wait(session, 1.5)
    assert fire() > max(0.2, 3 * before)


@pytest.mark.parametrize("keys", [["8", "8"], ["space", "8", "8", "8", "8"]], ids=["running", "paused"])
def test_the_light_goes_with_the_life(keys):
    wait(session := galaxy_session(camera="still"), 4)
    before = settled_picture(session).mean()
    press(session, *keys)
    wait(session, 2)
    assert settled_picture(session).mean() < 0.25 * before


@pytest.mark.parametrize("key", "?/")
def test_another_background_is_named_and_plain_to_see(key):
    pictures = []
    for keys in (key, ""):
        session = galaxy_session(gallery=tuple(bundled_backgrounds()), drifting=True, camera="still")
        press(session, *keys)
        wait(session, 1.5)
        pictures.append(picture_of(session))
        chosen = session.scenery.backgrounds.current
        assert not keys or last_note(session) == f"Background: {chosen.stem if chosen else 'black'}"
    assert (np.abs(pictures[0] - pictures[1]).max(axis=2) > 6).mean() > 0.1


@pytest.mark.parametrize(("size", "scale"), [((480, 270), 5), ((1920, 1080), 2)])
def test_a_stamp_on_the_plain_stage_is_large_enough_to_read(size, scale):
    press(session := set_up(plan_of(), size, can_glide=False), "z", "g")
    wait(session, 1.5)
    assert session.show.camera.pose.is_flat and session.show.camera.pose.scale == scale
