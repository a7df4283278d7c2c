"""The OpenGL painter, held to the software one."""

import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from galaxies.camera import steering
from galaxies.camera.shots import COMPOSITIONS
from galaxies.geometry.view import Pose
from galaxies.light.frame import SkyLayer
from galaxies.light.looks import LOOKS
from galaxies.light.music_levels import MusicLevels, Strike
from galaxies.light.nebula.bulges import NO_BULGES
from galaxies.light.nebula.far_stars import NO_FAR_STARS
from galaxies.light.nebula.handover import OFF
from galaxies.paint import gl as gl_package
from galaxies.paint.gl.programs import source_of
from galaxies.system.folders import bundled
from galaxies.ui.overlays.overlays import Overlays
from tests.paint.test_caches import frames_under, scripts
from tests.paint.test_references import lively_session
from tests.support.graphics import gl_painter
from tests.support.programs import needs
from tests.support.shows import (
    empty_session,
    frame_of,
    galaxy_session,
    hold_pose,
    look_from,
    painted,
    picture_of,
    pixels_of,
    press,
    resize,
    screen_of,
    wait,
)

SHADERS = sorted(path for path in Path(gl_package.__file__).with_name("shaders").iterdir() if path.suffix != ".glsl")
GALLERY = tuple(bundled("backgrounds") / name for name in ("rift.jpg", "veil.jpg"))


@pytest.fixture
def gl():
    painter = gl_painter()
    yield painter
    assert painter.context.error == "GL_NO_ERROR"
    painter.context.release()


def assert_alike(ours, theirs):
    """Fine grain differs, so most of the tolerance is for single pixels and little for squares of four by four."""
    rows, columns = (side // 4 * 4 for side in ours.shape[:2])
    error = ours - theirs
    squares = np.abs(error[:rows, :columns].reshape(rows // 4, 4, -1, 4, 3).mean(axis=(1, 3)))
    assert theirs.max() > 100
    assert np.abs(error).mean() < 3 and squares.mean() < 2 and np.quantile(squares, 0.999) < 16


@pytest.mark.long
@pytest.mark.parametrize("look", [name for name, look in LOOKS.items() if not look.glows])
@pytest.mark.parametrize(("size", "wheel"), [((240, 160), 0), ((333, 217), 0), ((100, 70), 0), ((333, 217), 5)])
def test_flat_looks_are_exactly_the_same(gl, look, size, wheel):
    resize(session := lively_session(look, background=GALLERY[0], gallery=GALLERY), size)
    session.turn_wheel(wheel)
    wait(session, 1)
    press(session, "?", "R")
    wait(session, 0.6)
    frame = frame_of(session, brightness=0.7)
    assert len(frame.backdrops.pictures) == len(frame.ripples) * 2 == (0 if look == "plain" else 2)
    np.testing.assert_array_equal(pixels_of(gl.picture(frame)), picture_of(session, brightness=0.7))


@pytest.mark.long
@pytest.mark.parametrize("scale", [0.3, 0.9, 2, 2.9, 3.7, 5.3, 11, 40])
def test_the_galaxy_is_alike_at_every_distance(gl, scale):
    session = galaxy_session(background=GALLERY[0])
    press(session, "G")
    wait(session, 1.03)
    look_from(session, scale)
    assert_alike(pixels_of(gl.picture(frame_of(session))), picture_of(session))


@pytest.mark.long
@pytest.mark.parametrize("coarseness", [1, 1.5])
@pytest.mark.parametrize("kind", COMPOSITIONS)
def test_each_low_shot_is_alike(gl, kind, coarseness):
    wait(session := galaxy_session((640, 360), shot=kind, background=GALLERY[0]), 2)
    gl.coarseness = coarseness
    assert_alike(pixels_of(gl.picture(frame_of(session))), picture_of(session))


@pytest.mark.parametrize(("size", "coarseness"), [((320, 180), 1), ((320, 180), 2), ((2048, 1152), 1)])
def test_light_does_not_pile_up_from_frame_to_frame_on_a_slow_card_or_a_large_screen(gl, size, coarseness):
    frame, gl.coarseness = frame_of(galaxy_session(size)), coarseness
    first, second = (pixels_of(gl.picture(frame)) for _ in range(2))
    assert first.max() > 100 and np.array_equal(first, second)


def soft_light_alone(session, **changes):
    (layer,) = (frame := frame_of(session, has_glow=False)).life
    ramps = layer.picture.handover._replace(**dict.fromkeys(("beads", "embers", "stars", "knots"), OFF))
    picture = layer.picture._replace(handover=ramps, far_stars=NO_FAR_STARS, **changes)
    return frame._replace(life=(layer._replace(picture=picture),))


def test_soft_light_has_the_same_colours_through_the_hand_over(gl):
    wait(session := galaxy_session((640, 360), shot="approach"), 2)
    frame = soft_light_alone(session)
    error = pixels_of(gl.picture(frame)) - pixels_of(painted(frame))
    assert np.abs(error.reshape(18, 20, 32, 20, 3).mean(axis=(1, 3))).max() < 3


def test_fine_detail_that_is_seen_low_blurs_and_does_not_shimmer(gl):
    hold_pose(session := galaxy_session((640, 360)), Pose(400, 760, 2, tilt=76, lens=0.7))
    _, row = session.show.camera.view.pixel_of(400, 330)
    haze = frame_of(session).life[0].picture.haze
    noise = np.random.default_rng(1).integers(40, 160, haze.disc.shape, np.uint8) * np.array((1, 1, 1, 0), np.uint8)
    rough = replace(haze, disc=noise, bulges=NO_BULGES)
    frame = soft_light_alone(session, haze=rough, haze_before=rough)
    for paint in (gl.picture, painted):
        far_ground = pixels_of(paint(frame))[row - 2 : row + 3, 240:400, 2]
        assert far_ground.mean() > 60 and np.abs(np.diff(far_ground, axis=1)).mean() < 20


def test_both_follow_the_music_alike(gl):
    wait(session := galaxy_session(react=100), 3)
    calm, loud = frame_of(session), frame_of(session, heard=MusicLevels(1, 1, (Strike(1, 1, 0.5),), 1.1))
    ours, theirs = (pixels_of(paint(loud)) - pixels_of(paint(calm)) for paint in (gl.picture, painted))
    assert_alike(ours, theirs)
    assert ours.mean() == pytest.approx(theirs.mean(), rel=0.1)


@pytest.mark.parametrize(
    "change", [{"lasting": 0.01}, {"heard": MusicLevels(high=1), "seconds": 4}], ids=["easing", "glitter"]
)
def test_beads_change_alike_within_a_generation(gl, change):
    wait(session := galaxy_session(react=100), 3)
    look_from(session, 11)
    still, changed = frame_of(session), frame_of(session, **change)
    ours, theirs = (pixels_of(paint(changed)) - pixels_of(paint(still)) for paint in (gl.picture, painted))
    assert np.abs(ours - theirs).mean() < 0.3 * np.abs(theirs).mean()


def test_a_dissolve_is_alike(gl):
    wait(session := galaxy_session(), 3)
    whole = frame_of(session)
    look_from(session, 11)
    view_layers = SkyLayer(whole.life[0].picture, 0.6, 0), SkyLayer(frame_of(session).life[0].picture, 0.4, 1)
    frame = whole._replace(life=view_layers)
    assert_alike(pixels_of(gl.picture(frame)), pixels_of(painted(frame)))


@pytest.mark.parametrize("look", ["nebula", "classic", "plain"])
def test_flame_ripples_and_fading_are_alike_across_the_seam(gl, look):
    press(session := lively_session(look, flame=True), "V")
    steering.pan(session.show.camera, 130, 50)
    wait(session, 0.3)
    assert_alike(pixels_of(gl.picture(frame_of(session, brightness=0.8))), picture_of(session, brightness=0.8))


@pytest.mark.long
@pytest.mark.parametrize("look", ["classic", "plain"])
@pytest.mark.parametrize("keys", [["f1"], ["e", "i"], ["b", "enter", "up"]], ids=str)
def test_overlays_are_alike(gl, look, keys):
    pygame.font.init()
    resize(session := lively_session(look), (480, 320))
    press(session, *keys)
    target = gl.context.simple_framebuffer((480, 320))
    gl.paint(target, frame_of(session), Overlays(session, pygame.Surface((1, 1), 0, 32)).sprites())
    ours = np.frombuffer(target.read(), np.uint8).reshape(320, 480, 3)[::-1]
    assert np.abs(ours - screen_of(session)).max() <= 3


@pytest.mark.parametrize("look", ["nebula", "classic"])
def test_a_board_wider_than_any_texture_still_shows(gl, look):
    gl._largest = 512
    session = empty_session(16384, 64, look=look)
    session.show.universe.place(np.ones((20, 9000)), 3000, 20)
    resize(session, (400, 100))
    for wheel in (0, 6):
        session.turn_wheel(wheel)
        wait(session, 0.5)
        ours, theirs = pixels_of(gl.picture(frame_of(session))), picture_of(session)
        assert ours.any() and np.abs(ours - theirs).mean() < 3


@pytest.mark.long
def test_a_long_lived_painter_equals_a_fresh_one_and_keeps_no_more_textures():
    old = gl_painter()

    @settings(max_examples=8)
    @given(scripts, st.sampled_from((1.5, 1)))
    def check(script, coarseness):
        for frame in frames_under(script, wrap=True):
            fresh = type(old)(context)
            old.coarseness = fresh.coarseness = coarseness
            np.testing.assert_array_equal(pixels_of(old.picture(frame)), pixels_of(fresh.picture(frame)))
            assert len(old._images._textures) < 30

    context = old.context
    check()
    context.release()


@pytest.mark.long
@needs("glslangValidator")
@pytest.mark.parametrize("shader", SHADERS, ids=lambda path: path.name)
def test_shaders_are_valid_with_every_switch(shader):
    switches = [line.split()[1] for line in shader.read_text().splitlines() if line.startswith("#ifdef")]
    for chosen in ([], *([switch] for switch in switches), switches):
        source = source_of(shader.name, tuple(chosen)).encode()
        command = ["glslangValidator", "-l", "--stdin", "-S", shader.suffix[1:]]
        done = subprocess.run(command, input=source, capture_output=True)
        assert (done.returncode, done.stdout.strip().removeprefix(b"stdin")) == (0, b"")
