import gc
import weakref

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from galaxies.camera import steering
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.paint.surfaces import blank_surface
from galaxies.system.folders import bundled
from tests.support.shows import drag, empty_session, frame_of, galaxy_session, painted, pixels_of, press, resize, wait

points = st.tuples(st.integers(0, 119), st.integers(0, 79))
keys = st.sampled_from([*"125zxgGRZtfen9+", "space", "ctrl+z", "enter", "/"])
inputs = st.one_of(
    st.tuples(st.just("key"), keys),
    st.tuples(st.just("pan"), points),
    st.tuples(st.just("zoom"), st.integers(-3, 5)),
    st.tuples(st.just("drag"), points),
    st.tuples(st.just("wait"), st.sampled_from([0.01, 0.1, 1])),
    st.tuples(st.just("resize"), st.sampled_from([(120, 80), (50, 33), (201, 99)])),
    st.tuples(st.just("glow"), st.booleans()),
)
scripts = st.lists(inputs, min_size=5, max_size=15)
BACKGROUND = bundled("backgrounds") / "rift.jpg"
PANNING = [("zoom", 2), ("wait", 1), ("key", "space"), ("pan", (30, 9)), ("wait", 1), ("key", "g"), ("drag", (9, 9))]


def frames_under(script, wrap, is_staged=False):
    if is_staged:
        session = galaxy_session((120, 80), background=BACKGROUND)
    else:
        press(session := empty_session(60, 40, wrap=wrap, background=BACKGROUND), "2")
    glows = True
    for kind, value in script:
        match kind:
            case "key":
                press(session, value)
            case "pan":
                steering.pan(session.show.camera, *value)
            case "zoom":
                session.turn_wheel(value)
            case "drag":
                drag(session, session.cursor.pixel, value)
            case "wait":
                wait(session, value)
            case "resize":
                resize(session, value)
            case "glow":
                glows = value
        yield frame_of(session, has_glow=glows, lasting=1 / 60)


@pytest.mark.long
@settings(max_examples=40)
@given(scripts, st.booleans(), st.booleans())
@example(PANNING, True, False)
@example(PANNING, True, True)
@example([("key", "t"), *PANNING], True, False)
def test_a_long_lived_painter_equals_a_fresh_one(script, wrap, is_staged):
    painter = SoftwarePainter(blank_surface((1, 1)))
    for frame in frames_under(script, wrap, is_staged):
        np.testing.assert_array_equal(pixels_of(painted(frame, painter)), pixels_of(painted(frame)))


def middle_of_light(session):
    return np.argwhere(pixels_of(painted(frame_of(session))).max(axis=2) > 200).mean(axis=0)


@settings(max_examples=10)
@given(st.sampled_from(["nebula", "classic"]), points)
def test_a_pan_while_paused_moves_the_picture_with_it(look, shift):
    press(session := empty_session(60, 40, look=look, paused=True), "o")
    session.turn_wheel(2)
    wait(session, 2)
    before = middle_of_light(session)
    steering.pan(session.show.camera, dx := 1 + shift[0] % 40, dy := shift[1] % 20)
    wait(session, 1)
    np.testing.assert_allclose(middle_of_light(session) - before, (dy, dx), atol=0.4)


def test_a_frame_keeps_its_picture_whatever_the_show_does_next():
    press(session := empty_session(flame=True), "2", "G")
    wait(session, 3)
    before = pixels_of(painted(frame := frame_of(session)))
    wait(session, 3)
    press(session, "t", "z", "5")
    np.testing.assert_array_equal(pixels_of(painted(frame)), before)


@pytest.mark.long
@pytest.mark.parametrize("key", ["", "j"])
def test_a_long_lived_painter_equals_a_fresh_one_through_cuts_and_a_change_of_scene(key):
    session = galaxy_session((120, 80), scenes=("spiral", "ring"), scene_time=14, camera="cuts", background=BACKGROUND)
    wait(session, 12)
    press(session, *key)
    painter, dissolving = SoftwarePainter(blank_surface((1, 1))), 0
    for _ in range(60 if key else 150):
        wait(session, 1 / 30 if key else 1 / 15)
        dissolving += len((frame := frame_of(session)).life) > 1
        np.testing.assert_array_equal(pixels_of(painted(frame, painter)), pixels_of(painted(frame)))
    assert dissolving > 20 and session.show.autopilot.scene == "ring"


@pytest.mark.long
def test_a_dissolve_leaves_its_first_picture_and_reaches_its_second_with_no_jump():
    wait(session := galaxy_session(size=(160, 90), camera="cuts"), 14)
    fading, coming = (frame := frame_of(session)).life
    mixed = [(fading._replace(share=1 - share), coming._replace(share=share)) for share in np.linspace(0, 1, 101)]
    pictures = np.array([pixels_of(painted(frame._replace(life=life))) for life in [(fading,), *mixed, (coming,)]])
    assert np.abs(pictures[0] - pictures[-1]).max() > 100
    assert np.abs(np.diff(pictures, axis=0)).max() <= 4


def test_no_cache_keeps_a_universe_alive_once_the_show_has_left_it():
    session = galaxy_session(look="classic", flame=True)
    frame_of(session)
    former = weakref.ref(session.show.universe)
    session.settings.change(look="nebula", flame=False)
    press(session, "z")
    wait(session, 0.2)
    frame_of(session)
    gc.collect()
    assert former() is None


def test_in_a_window_no_haze_is_left_of_a_sky_that_has_gone():
    wait(session := galaxy_session(camera="still"), 2)
    painter = SoftwarePainter(blank_surface((1, 1)), is_live=True)
    while (galaxy := pixels_of(painter.picture(frame_of(session)))).any() and painter.is_refocusing:
        pass
    press(session, "z")
    assert galaxy.mean() > 20 and pixels_of(painter.picture(frame_of(session))).mean() < 1


def test_in_a_window_the_haze_is_coarser_while_the_camera_moves_and_sharpens_with_no_jump():
    wait(session := galaxy_session((800, 450), camera="still"), 2)
    still, painter = frame_of(session), SoftwarePainter(blank_surface((1, 1)), is_live=True)
    pictures = [pixels_of(painter.picture(still._replace(life=(still.life[0]._replace(is_moving=True),))))]
    while len(pictures) == 1 or painter.is_refocusing:
        pictures.append(pixels_of(painter.picture(still)))
    steps = np.abs(np.diff(pictures, axis=0)).mean(axis=(1, 2, 3))
    assert len(pictures) < 20 and steps.max() < 0.5 * np.abs(pictures[0] - pictures[-1]).mean()
    fresh = SoftwarePainter(blank_surface((1, 1)), is_live=True)
    while fresh.picture(still) and fresh.is_refocusing:
        pass
    np.testing.assert_array_equal(pictures[-1], pixels_of(fresh.picture(still)))
