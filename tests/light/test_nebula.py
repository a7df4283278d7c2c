"""What must be true of the sky, however it is tuned."""

import gc
import weakref
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from galaxies import Universe
from galaxies.caches import Caches, Gradual
from galaxies.geometry.boxes import Board
from galaxies.geometry.view import Pose, View
from galaxies.life.rules.notation import parse_rule
from galaxies.light.looks import LUMA
from galaxies.light.nebula.beads import NONE_LIT, bead_ends, canonical_shades
from galaxies.light.nebula.brightness import gains
from galaxies.light.nebula.bulges import round_cores
from galaxies.light.nebula.colours import Mood, sky_colours
from galaxies.light.nebula.developing import develop
from galaxies.light.nebula.exposure import Exposure
from galaxies.light.nebula.far_stars import far_stars
from galaxies.light.nebula.points import placed_beads, placed_far_stars
from galaxies.light.nebula.sky import Sky
from galaxies.light.palettes import PALETTES
from galaxies.light.sky_background import background_light
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.paint.surfaces import blank_surface
from galaxies.patterns.catalogue import named
from galaxies.system.folders import bundled
from tests.support.shows import (
    drag,
    empty_session,
    frame_of,
    galaxy_session,
    hold_pose,
    look_from,
    painted,
    picture_of,
    pixels_of,
    press,
    wait,
)


def blocks(picture, side):
    rows, columns = (length // side * side for length in picture.shape[:2])
    return picture[:rows, :columns].reshape(rows // side, side, -1, side, 3).mean(axis=(1, 3))


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_after_two_seconds_it_has_a_golden_core_blue_arms_and_a_dark_sky(seed):
    wait(session := galaxy_session(rng=seed), 2)
    picture = blocks(picture_of(session), 6)
    red, green, blue = picture[22, 40]
    assert red > green > blue > 100
    assert (picture[..., 2] > picture[..., 0] + 30).mean() > 0.08
    assert max(picture[0, 0].max(), picture[-1, -1].max()) < 12


def test_under_a_still_camera_far_off_it_is_plainly_alive():
    wait(session := galaxy_session(), 8)
    look_from(session, 0.7)
    before = picture_of(session)
    wait(session, 1)
    assert (np.abs(picture_of(session) - before).max(axis=2) > 24).sum() > 0.01 * (before.max(axis=2) > 24).sum()


@pytest.mark.long
@pytest.mark.parametrize("scale", [0.7, 12])
@pytest.mark.parametrize("speed", [3, 15, 60])
def test_no_two_frames_in_a_row_are_the_same_even_under_a_still_camera(scale, speed):
    look_from(session := galaxy_session(speed=speed), scale)
    pictures = []
    for _ in range(9):
        wait(session, 1 / 60)
        pictures.append(picture_of(session, lasting=1 / 60))
    assert all((one != following).any() for one, following in pairwise(pictures))


@pytest.mark.long
def test_the_hand_over_from_far_to_close_has_no_jump():
    wait(session := galaxy_session(size=(320, 180)), 3)
    for scale in np.geomspace(0.5, 30, 40):
        pictures = []
        for nearer in (1, 1.001):
            look_from(session, scale * nearer)
            pictures.append(blocks(picture_of(session), 10))
        assert np.abs(pictures[0] - pictures[1]).mean() < 1, scale
    levels = []
    for scale in np.geomspace(1.5, 12, 60):
        look_from(session, scale)
        levels.append(picture_of(session).mean())
    assert max(abs(following / one - 1) for one, following in pairwise(levels)) < 0.1


@pytest.mark.long
@pytest.mark.parametrize(("camera", "start"), [("glide", 10), ("glide", 11.9), ("still", 6.2)])
def test_no_frame_is_suddenly_brighter_or_darker(camera, start):
    wait(session := galaxy_session((640, 360), rng=8151, camera=camera), start)
    painter, levels = SoftwarePainter(blank_surface((1, 1))), []
    for _ in range(30):
        wait(session, 1 / 60)
        levels.append(pixels_of(painter.picture(frame_of(session, lasting=1 / 60))).mean())
    assert np.abs(np.diff(np.log(levels))).max() < 0.005


@pytest.mark.parametrize("aside", [0, 0.2])
def test_near_ground_is_dark_between_the_cells_even_in_the_core_and_far_ground_is_haze(aside):
    wait(session := galaxy_session(), 4)
    universe = session.show.universe
    hold_pose(session, Pose(universe.width / 2, universe.height * (0.5 + aside), 7, tilt=72, lens=0.64))
    (layer,) = (frame := frame_of(session, has_glow=False)).life
    soft = layer.picture._replace(beads=NONE_LIT, embers=NONE_LIT)
    rows = np.median(pixels_of(painted(frame._replace(life=(layer._replace(picture=soft),)))).max(axis=2), axis=1)
    assert rows[170:].max() < 16 and rows[60:100].max() > 60


@pytest.mark.parametrize(
    ("cores", "ring", "count"), [([(30.3, 41.6)], 0, 1), ([(20, 20), (55, 30), (35, 60)], 0, 3), ([], 2, 0)]
)
def test_each_round_core_has_a_bulge_of_its_own_size_and_a_ring_has_none(cores, ring, count):
    y, x = np.indices((80, 80), np.float32) + 0.5
    light = ring * np.exp(-(((np.hypot(x - 40, y - 40) - 20) / 2) ** 2))
    for index, (across, down) in enumerate(cores):
        light += (3 - index / 2) * 0.5 ** ((np.hypot(x - across, y - down) / (4 - index)) ** 2)
    found = round_cores(light)
    assert len(found) == count
    for index, (core, place) in enumerate(zip(found, cores, strict=True)):
        assert core[:3] == pytest.approx((*place, 4 - index), abs=0.3)


def test_a_glider_leaves_a_wake_of_embers_that_sink_and_a_blinker_leaves_none():
    universe = Universe(96, 96)
    universe.place(named("glider"), 10, 10)
    universe.place(named("blinker"), 70, 20)
    universe.step(8)
    sky = Sky(universe, staged=True, palette=PALETTES["galaxies"])
    for _ in range(80):
        universe.step()
        sky.observe()
    picture = sky.picture(view := View(universe.board, Pose(48, 48, 9, tilt=30), (1000, 1000)), Mood())
    embers = picture.embers
    assert len(embers.x) > 5 and 22 < embers.x.min() < embers.x.max() - 3 < 33
    assert (placed_beads(embers, view, picture.handover.embers).down > view.pixels(embers.x, embers.y)[1]).all()


def test_the_halo_slides_past_as_the_camera_moves_and_the_far_sky_only_as_it_turns():
    board, size, pose = Board(400, 400, wrap=False), (480, 270), Pose(200, 200, 1, tilt=50)
    stars, backdrops = far_stars(board, size), galaxy_session(background=bundled("backgrounds") / "rift.jpg")
    pictures = frame_of(backdrops).life[0].background
    views = [View(board, one, size) for one in (pose, replace(pose, x=230), replace(pose, turn=5))]
    first, moved, turned = (placed_far_stars(stars, view).across for view in views)
    is_seen, is_far = (
        (abs(first - 240) < 240) & (abs(placed_far_stars(stars, views[0]).down - 135) < 135),
        abs(stars.height) > 1e4,
    )
    assert abs(moved - first)[is_seen & is_far].max() < 0.1 < 10 < abs(moved - first)[is_seen & ~is_far].min()
    assert abs(turned - first)[is_seen & is_far].min() > 10
    first, moved, turned = (background_light(pictures, view, np.arange(480.0), np.array(99.0)) for view in views)
    assert (first == moved).all() and np.abs(first - turned).max() > 1


def test_light_fades_out_before_the_edge_of_a_scene_even_if_life_reaches_it():
    press(session := galaxy_session(size=(300, 300)), "4")
    wait(session, 8)
    look_from(session, 300 / session.show.universe.width, turn=0, tilt=0, aside=0)
    picture = blocks(picture_of(session), 6).mean(axis=2)
    assert max(picture[[0, -1]].mean(), picture[:, [0, -1]].mean()) < 0.1 * picture[15:35, 15:35].mean()


@pytest.mark.long
@pytest.mark.parametrize("rule", ["B2/S", "B3/S12345", "B0/S8", "B1/S012345678", "B3/S23"])
@pytest.mark.parametrize("keys", ["5", "5GZ", "5Gf"])
def test_mean_brightness_stays_under_a_quarter_for_any_rule_and_zoom(rule, keys):
    session = empty_session(160, 90, rule=parse_rule(rule), background=bundled("backgrounds") / "veil.jpg")
    press(session, *keys)
    wait(session, 6)
    for scale in (1, 2, 3.3, 8, 40):
        look_from(session, scale, turn=0, tilt=0)
        for _ in range(2):
            mean = picture_of(session, seconds=1e9 * session.show.clock.now).mean(axis=(0, 1))
            assert max(mean @ LUMA, mean.mean() / 255) < 0.25, scale
            wait(session, 1 / 15)


def test_the_level_that_the_flash_limit_goes_by_is_what_is_on_screen():
    wait(session := galaxy_session(), 4)
    for scale in (0.6, 2, 4, 12):
        look_from(session, scale)
        wait(session, 0.1)
        told, frame = (
            frame_of(session, seconds=1e3 * scale).life[0].picture.level,
            frame_of(session, seconds=1e3 * scale + 9),
        )
        assert -0.01 < told - pixels_of(painted(frame)).mean() / 255 < 0.03  # It may err on the bright side.


def test_the_picture_does_not_depend_on_how_many_came_before():
    watched, unwatched = galaxy_session(size=(160, 90)), galaxy_session(size=(160, 90))
    for _ in range(90):
        wait(watched, 1 / 15)
        frame_of(watched)
    wait(unwatched, 6)
    np.testing.assert_array_equal(picture_of(watched), picture_of(unwatched))


def test_the_strips_in_which_the_haze_is_made_leave_no_seam(monkeypatch):
    pictures = []
    for texels, samples in ((10**9, 10**9), (1, 2000)):
        monkeypatch.setattr("galaxies.light.nebula.developing._STRIP_TEXELS", texels)
        monkeypatch.setattr("galaxies.paint.software.soft_light._SAMPLES_A_STRIP", samples)
        look_from(session := galaxy_session(), 0.7, tilt=0)
        pictures.append(picture_of(session))
    assert np.abs(pictures[0] - pictures[1]).max() <= 1


def test_the_haze_is_developed_a_little_in_each_frame(monkeypatch):
    steps = []

    def counted(*arguments):
        work = Gradual(develop(*arguments))
        while not work.is_finished:
            steps[-1] += 1
            work.advance(1)
            yield
        return work.finished()

    frame_of(session := galaxy_session())
    monkeypatch.setattr("galaxies.light.nebula.haze.develop", counted)
    for _ in range(150):
        steps.append(0)
        wait(session, 1 / 15)
        frame_of(session)
    assert sum(steps) > 15 and max(steps) == 1


def test_a_round_of_the_other_looks_keeps_the_exposure():
    toured, stayed = galaxy_session(), galaxy_session()
    for session in (toured, stayed):
        press(session, "a")
        wait(session, 8)
    for _ in range(4):
        press(toured, "t")
        wait(toured, 0.2)
    wait(stayed, 0.8)
    np.testing.assert_array_equal(picture_of(toured, seconds=1e3), picture_of(stayed, seconds=1e3))


def test_erasing_in_a_flat_look_is_forgotten_with_its_board():
    session = galaxy_session()
    for key in "tz":
        press(session, key)
        drag(session, (190, 135), (290, 135))
    press(session, "t", "t", "t")
    assert picture_of(session)[:200].max() < 12


def test_the_eraser_takes_the_light_too_even_while_paused():
    press(session := galaxy_session(), "space")
    before = picture_of(session)[132:138, 200:280].mean()
    drag(session, (190, 135), (290, 135))
    wait(session, 0.5)
    assert picture_of(session)[132:138, 200:280].mean() < 0.15 * before


def test_a_lone_glider_is_bright_against_a_black_plain_stage():
    session = empty_session()
    session.show.universe.place(named("glider"), 50, 50)
    wait(session, 8)
    picture = picture_of(session).max(axis=2)
    rows, columns = np.nonzero(session.show.universe.alive)
    assert picture[2 * rows, 2 * columns].min() > 170
    picture[2 * rows.min() - 8 : 2 * rows.max() + 8, 2 * columns.min() - 8 : 2 * columns.max() + 8] = 0
    assert picture.max() < 60


@pytest.mark.long
@pytest.mark.parametrize("key", ["", "j"])
def test_one_scene_flows_into_the_next_with_no_darkness_and_no_jump(key):
    wait(session := galaxy_session(size=(160, 90), scenes=("spiral", "ring"), scene_time=12), 7)
    pictures = [blocks(picture_of(session), 10)]
    press(session, *key)
    for _ in range(45 if key else 240):
        wait(session, 1 / 15)
        pictures.append(blocks(picture_of(session), 10))
    assert session.show.autopilot.scene == "ring"
    assert min(picture.mean() for picture in pictures) > 0.25 * pictures[0].mean()
    assert np.abs(np.diff(pictures, axis=0)).mean(axis=(1, 2, 3)).max() < 0.12 * pictures[0].mean()


def test_a_narrow_fire_glows_warm_and_a_shadow_beside_a_core_stays_dark():
    wait(session := galaxy_session(scenes=("black-hole",), camera="still"), 20)
    picture = picture_of(session)
    column = picture[60:135, 225:255].mean(axis=1)
    red, _, blue = column[column[:, 0].argmax()]
    assert red > 1.4 * blue and column[-25:-10].mean() < 0.3 * red


@pytest.mark.parametrize("mood", [Mood(0.3, 1, 0), Mood(0, 0, 1.4, has_embers=True), Mood(exact=True)])
def test_a_shade_always_has_the_colour_of_its_twin(mood):
    sky = sky_colours(PALETTES["silver"])
    ends, twins = bead_ends(sky, mood, staged=True), canonical_shades(sky, mood.exact)
    assert (ends[:, twins] == ends).all() and len(set(twins)) < 80


@pytest.mark.long
@pytest.mark.parametrize("scale", [0.7, 3.6, 12])
def test_what_the_light_meter_keeps_does_not_change_its_reading(scale):
    look_from(session := galaxy_session(), scale)
    kept = Caches()
    for _ in range(20):
        wait(session, 0.2)
        picture = frame_of(session).life[0].picture
        old, fresh = (gains(picture, 0, cached) for cached in (kept, Caches()))
        assert (old.level, old.responsive_level) == (fresh.level, fresh.responsive_level)


def test_a_scenes_stars_fade_out_before_the_edge_of_its_universe():
    universe = Universe(240, 240)
    universe.place(np.tile(np.pad(np.ones((2, 2)), 3), (30, 30)), 0, 0)
    universe.step(8)
    (sky := Sky(universe, staged=True, palette=PALETTES["galaxies"])).prime()
    stars = sky.picture(View(universe.board, Pose(120, 120, 1), (240, 240)), Mood()).stars
    aside = np.maximum(abs(stars.x - 120), abs(stars.y - 120))
    assert stars.brightness[aside > 114].mean() < 0.1 * stars.brightness[aside < 60].mean()


@pytest.mark.parametrize("scale", [1, 1.5, 2, 3, 4, 6, 12])
def test_the_viewers_own_cells_are_bright_at_any_size_even_between_pixels(scale):
    session = empty_session(paused=True)
    session.show.universe.place(named("block"), 99, 59)
    hold_pose(session, Pose(100.3, 60.2, scale, turn=1e-9))
    assert picture_of(session).max() > 200


def test_an_edit_glows_at_once():
    session = empty_session(40, 30, cell=8)
    frame_of(session)
    session.show.universe.place(named("block"), 25, 5)
    glow = frame_of(session).life[0].picture.glow
    assert glow.image[6 - int(glow.top), 26 - int(glow.left)].any()


def test_a_picture_owes_nothing_to_the_last_view():
    levels = []
    for scales in ((6.6, 6), (6,)):
        wait(session := galaxy_session(), 2)
        for scale in scales:
            look_from(session, scale)
            level = frame_of(session).life[0].picture.level
        levels.append(level)
    assert levels[0] == levels[1]


def test_exposures_fade_to_a_floor_far_above_the_denormals():
    universe = Universe(32, 32)
    universe.place(named("glider"), 9, 9, purple=True)
    exposure = Exposure(universe)
    for generation in range(3000):
        if generation == 40:
            assert exposure.purple.max() > 0.01
            universe.erase(np.ones((32, 32)))
        universe.step()
        exposure.observe()
    for faded in (exposure.busy, exposure.burning, exposure.recent, exposure.calm, exposure.purple):
        assert 1e-10 < faded.min() <= faded.max() < 1e-5


def test_a_sky_frees_its_universe_without_waiting_for_the_collector():
    universe = Universe(64, 64)
    sky, is_kept = Sky(universe, False, PALETTES["galaxies"]), weakref.ref(universe)
    sky.picture(View(universe.board, Pose(32, 32, 8), (160, 90)), Mood())
    gc.disable()
    try:
        del universe, sky
        assert is_kept() is None
    finally:
        gc.enable()
