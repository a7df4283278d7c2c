"""Gas that a scene brings, and how the life lights it."""

import threading
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from galaxies.geometry.view import Pose
from galaxies.light.palettes import PALETTES, read_palette
from galaxies.paint.software import sky as software_sky
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.paint.surfaces import blank_surface
from galaxies.scenes.built_in import SCENES
from galaxies.scenes.own import SceneFunction
from galaxies.show.history import Change
from galaxies.views.assembly import assemble
from tests.paint.test_gl import assert_alike
from tests.scenes.test_scenes import NEBULAE
from tests.support.desktop import wait_for
from tests.support.graphics import gl_painter
from tests.support.shows import (
    frame_of,
    galaxy_session,
    hold_pose,
    painted,
    picture_of,
    pixels_of,
    plan_of,
    press,
    set_up,
    state_of,
    wait,
    warnings_of,
)

SIZE = (384, 256)  # A pixel for each cell.
LEFT, RIGHT = np.s_[100:156, 72:128], np.s_[100:156, 256:312]


def even(canvas):
    return {"new": 0.2}


def plan_with(*layers, field=lambda stage: 0.3, purple=False, move=None, size=SIZE, **plan):
    """A scene with no core or arms. Each layer is a painting, or that and a height."""

    def scene(stage):
        stage.has_core = stage.has_arms = False
        for layer in layers:
            stage.add_gas(*layer) if isinstance(layer, tuple) else stage.add_gas(layer)
        while True:
            if move:
                stage.gases[0].move(**move(stage))
            yield from stage.tend(field(stage), purple=np.full(stage.x.shape, purple))

    scene.size = size
    return plan_of(scenes=("scene",), own_scenes=(SceneFunction(scene),), camera="still", hold=True, **plan)


def lit_session(*layers, picture=SIZE, seconds=6, **more):
    wait(session := set_up(plan_with(*layers, **more), picture), seconds)
    return session


def level(picture, where=np.s_[:]):
    """The median, which leaves out the stars."""
    return np.median(picture[where].reshape(-1, 3), axis=0)


def test_gas_shines_only_where_there_is_life_and_in_the_palettes_colour():
    picture = picture_of(lit_session(even, field=lambda stage: 0.3 * (stage.x < -0.2)))
    red, green, blue = level(picture, LEFT)
    assert red > 100 > green > 2 * blue and not level(picture, RIGHT).any()
    red, green, blue = level(picture_of(lit_session(even, palette=PALETTES["sulphur"])))
    assert blue > green > 1.3 * red


def test_with_no_core_and_no_arms_even_a_fire_is_only_stars():
    fire = {"field": lambda stage: 50 * np.exp(-(stage.x**2 + stage.y**2) / 0.03)}
    session, middle = lit_session(**fire), np.s_[118:138, 182:202]
    assert level(picture_of(session), middle).max() < 30
    session.show.autopilot.scene_run.stage.has_core = True
    wait(session, 8)
    assert level(picture_of(session), middle).min() > 100


def test_it_flares_and_fades():
    session, levels = lit_session(even, field=lambda stage: 0.15, seconds=20), []
    for _ in range(8):
        wait(session, 3.2)
        levels.append(np.median(picture_of(session)[64:192, 64:320, 0].reshape(8, 16, 16, 16), axis=(1, 3)))
    assert np.median(np.max(levels, axis=0) / np.min(levels, axis=0)) > 1.3


def test_a_stamp_lights_it():
    session = lit_session(even, field=lambda stage: 0)
    session.show.place(np.array([(100, 128), (101, 128), (100, 129), (101, 129)]), purple=False)
    wait(session, 7)
    hold_pose(session, Pose(192, 128, 1))
    assert level(picture := picture_of(session), LEFT)[0] > 60 and not level(picture, RIGHT).any()


def test_the_eraser_puts_it_out_at_once_and_it_stays_out():
    session, erased = lit_session(even), np.zeros(SIZE[::-1], bool)
    erased[68:188, 40:160] = True
    session.show.erase(erased, Change.EDIT)
    for seconds in (0.1, 10):
        wait(session, seconds)
        assert level(picture := picture_of(session), LEFT)[0] < 30 and level(picture, RIGHT)[0] > 90


def test_purple_stains_it_vividly_while_it_lives_and_dully_once_dormant():
    session = lit_session(lambda canvas: {"new": 0.1}, purple=True, seconds=10)
    living = level(picture_of(session), LEFT)
    press(session, "Z")
    wait(session, 7)
    dormant = level(picture_of(session), LEFT)
    assert living[2] > living[0] > 2 * living[1] and dormant[2] > dormant[1] and dormant[2] < 0.7 * living[2]


@pytest.mark.parametrize("red", [0.03, 0.1, 0.3])
def test_red_gas_over_blue_is_never_purple(red):
    colour = level(picture_of(lit_session(lambda canvas: {"arms": 0.1}, (lambda canvas: {"hot": red}, 0.01))))
    assert colour[1] > 0.83 * min(colour[0], colour[2])


def test_dust_hides_lower_layers_and_the_stars_but_not_higher_layers():
    def screen(canvas):
        return {"dust": canvas.x < 0}

    picture = picture_of(lit_session((even, -0.02), screen))
    assert not level(picture, LEFT).any() and level(picture, RIGHT)[0] > 100
    assert level(picture_of(lit_session((even, 0.02), screen)), LEFT)[0] > 100
    far_stars = picture_of(lit_session(screen, field=lambda stage: 0))[20:-20]
    assert far_stars[:, 30:170].max() < 10 and far_stars[:, 214:].max() > 60


def spot(canvas):
    return {"core": 2 * np.exp(-((canvas.x - 0.5) ** 2 + canvas.y**2) / 0.01)}


def middle_of_light(picture):
    rows, columns = np.nonzero(picture.reshape(-1, 4, picture.shape[1] // 4, 4, 3).min(axis=(1, 3))[..., 0] > 130)
    return pytest.approx((4 * columns.mean() + 2, 4 * rows.mean() + 2), abs=5)


@pytest.mark.parametrize(
    ("move", "place"),
    [({}, (256, 128)), ({"x": -1, "y": 0.25}, (128, 160)), ({"size": 1.5}, (288, 128)), ({"turn": 90}, (192, 192))],
)
def test_it_lies_where_it_was_moved_to_on_a_wide_screen_and_a_tall_one_and_so_does_its_field(move, place):
    session = lit_session(spot, move=lambda stage: move)
    assert middle_of_light(picture_of(session)) == place
    assert middle_of_light(picture_of(lit_session(spot, move=lambda stage: move, picture=SIZE[::-1]))) == place[::-1]
    stage = session.show.autopilot.scene_run.stage
    patch = stage.gases[0].field.argmax()
    assert stage.cell_at(stage.x.flat[patch], stage.y.flat[patch]) == pytest.approx(place, abs=4)


@pytest.mark.parametrize("height", [-0.4, 0.4])
def test_a_layer_is_seen_at_its_height(height):
    hold_pose(session := lit_session((spot, height)), Pose(192, 128, 1, tilt=45))
    across, down, _ = session.show.camera.view.project(np.array(256.0), np.array(128.0), 128 * height)
    assert middle_of_light(picture_of(session)) == (across, down) and abs(down - 128) > 25


def test_close_up_there_are_only_cells():
    with_gas, without = lit_session((even, -0.1)), lit_session((lambda canvas: {}, -0.1))
    for session in (with_gas, without):
        hold_pose(session, Pose(192, 128, 24, tilt=30))
    assert np.array_equal(picture_of(with_gas), picture_of(without)) and picture_of(without).max() > 200


def test_a_window_goes_on_with_a_sketch_while_it_is_painted_and_has_the_same_cells():
    may_finish = threading.Event()

    def slow(canvas):
        if threading.current_thread() is not threading.main_thread():
            may_finish.wait(60)
        return {"new": 0.2}

    parts = assemble(plan_with(slow), SIZE, waits=False)
    (session := parts.session).parts = parts
    wait(session, 4)
    assert level(picture_of(session))[0] > 100
    assert len(frame_of(session).life[0].picture.haze.gas.sheets[0].image) < 100
    may_finish.set()
    parts.lighting._sky_watcher._sheet_maker._jobs.settle()
    wait(session, 8)
    assert len(frame_of(session).life[0].picture.haze.gas.sheets[0].image) == 256
    assert state_of(session.show.universe) == state_of(lit_session(even, seconds=12).show.universe)


def test_gas_that_is_finished_in_a_pause_is_shown_and_skipped_scenes_leave_no_work_behind():
    parts = assemble(plan_of(scenes=("web", "comets")), (96, 64), waits=False)
    (session := parts.session).parts, maker = parts, parts.lighting._sky_watcher._sheet_maker
    for _ in range(5):
        press(session, "j")
        assert len(maker._jobs) <= 1
    press(session, "space")

    def is_sharp():
        return all(sheet.image is not sheet.sketch for sheet in frame_of(session).life[-1].picture.haze.gas.sheets)

    wait_for(is_sharp)
    assert len(maker._images) == 2


@pytest.mark.parametrize("keys", ["space 6", "3", "space 6 ctrl+z", "x ctrl+z"])
def test_it_outlasts_the_viewers_taking_over_but_not_the_board(keys):
    press(session := lit_session(even, seconds=1), *keys.split())
    assert len(frame_of(session).life[0].picture.haze.gas.sheets) == 1
    press(session, "x")
    assert not frame_of(session).life[0].picture.haze.gas.sheets


def test_a_resumed_scene_has_its_gas_as_it_was_even_in_a_pause():
    wait(first := galaxy_session((96, 64), scenes=("supernova",), scene_time=20), 10)
    show = first.show
    saved = {
        "resumed": show.universe.copy_layers(),
        "scene_state": show.autopilot.state,
        "view": show.camera.bookmark(),
    }
    haze = frame_of(galaxy_session((96, 64), paused=True, autopilot=True, **saved)).life[0].picture.haze
    assert [sheet.strength for sheet in haze.gas.sheets] == [0, 1, 1, 1] and not haze.disc.any()


def test_a_live_painter_never_works_out_a_whole_keyframe_of_gas_in_one_frame(monkeypatch):
    samples = []

    def counted(haze, handover, grid):
        steps = software_sky.Gradual(haze_pixels(haze, handover, grid))
        while True:
            steps.advance(1)
            samples[-1] += grid.step == 2
            if steps.is_finished:
                return steps.finished()
            yield

    haze_pixels = software_sky.haze_pixels
    monkeypatch.setattr(software_sky, "haze_pixels", counted)
    session = lit_session(even, picture=(1280, 720), seconds=0, size=(1280, 720))
    painter = SoftwarePainter(blank_surface((1, 1)), is_live=True)
    for _ in range(100):
        samples.append(0)
        wait(session, 1 / 15)
        painter.picture(frame_of(session))
    assert sum(samples) > 30 and max(samples) <= 5
    frame = frame_of(session)
    while painter.is_refocusing:
        painter.picture(frame)
    assert np.abs(pixels_of(painter.picture(frame)) - pixels_of(painted(frame))).mean() < 1.5


def with_stages_numbers(stage):
    stage.add_gas(lambda canvas: {"new": stage.rng.random()})


def in_a_loop(stage):
    for place in (-1, 1):
        stage.add_gas(lambda canvas: {"new": canvas.x * place})  # noqa: B023


@pytest.mark.long
@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (lambda stage: stage.add_gas(lambda canvas: canvas.x), "as a dict of maps"),
        (lambda stage: stage.add_gas(lambda canvas: {"red": 1}), "no colour 'red'; the keys are core"),
        (lambda stage: stage.add_gas(lambda canvas: dict.fromkeys(("new", "hot", "gas", "core"), 1)), "at most 3"),
        (lambda stage: stage.add_gas(lambda canvas: {"new": np.ones(5)}), "the shape of canvas.x"),
        (lambda stage: stage.add_gas(even, height=np.nan), "height of gas must be from"),
        (lambda stage: stage.add_gas(even).move(size=0), "size of gas must be from"),
        (lambda stage: stage.add_gas(np.ones((4, 4))), "a function that paints"),
        (lambda stage: [stage.add_gas(even) for _ in range(7)], "at most 6 layers"),
        (with_stages_numbers, "from the canvas, not from the stage"),
        (lambda stage: stage.add_gas(lambda canvas: {"new": stage.x}), "stage.x has another"),
        (lambda stage: stage.add_gas(lambda canvas: {"new": 1 / (len(canvas.x) < 99)}) and None, "ZeroDivision"),
        (in_a_loop, "came out differently"),
    ],
)
def test_a_mistake_gets_one_line(scene, words):
    scene.size = SIZE
    session = set_up(plan_of(scenes=(scene.__name__,), own_scenes=(SceneFunction(scene),)), SIZE)
    wait(session, 0.5)
    assert words in str(session.show.scene_failure) and __file__ in warnings_of(session)[0]


def test_values_out_of_range_are_brought_into_it():
    def wild(canvas):
        return {"new": np.where(canvas.x < 0, np.nan, np.inf), "hot": -1, "dust": 7}

    picture = picture_of(lit_session(wild))
    assert not level(picture, LEFT).any() and level(picture, RIGHT)[0] > 100 and picture.mean() < 0.25 * 255


def test_a_palette_that_has_no_gas_colour_takes_that_of_its_arms(tmp_path):
    (file := tmp_path / "old.toml").write_text('arms = "#102030"')
    assert read_palette(file, PALETTES["galaxies"]).gas == (16, 32, 48)


@cache
def nebula_session(scene):
    wait(session := galaxy_session((320, 180), scenes=(scene,), camera="still"), 30 if scene == "supernova" else 8)
    return session


@pytest.mark.long
@pytest.mark.parametrize("scene", ["pillars", "plague", "guns", "supernova"])
@pytest.mark.parametrize(("nearer", "tilt"), [(1, 20), (5, 70)])
def test_both_painters_show_it_alike(scene, nearer, tilt):
    session, gl = nebula_session(scene), gl_painter()
    whole = session.show.camera.camera_path.at_rest
    hold_pose(session, replace(whole, scale=nearer * whole.scale, tilt=tilt, lens=whole.lens / nearer**0.7))
    frame = frame_of(session)
    assert_alike(pixels_of(gl.picture(frame)), pixels_of(painted(frame)))
    gl.context.release()


@pytest.mark.long
@pytest.mark.parametrize("scene", NEBULAE)
def test_no_nebula_has_a_galaxys_light_or_fails_to_finish_its_gas(scene):
    session = galaxy_session((200, 120), scenes=(scene,))
    haze = frame_of(session).life[0].picture.haze
    assert not (haze.disc.any() or len(haze.bulges.x)) and picture_of(session).mean() > 1
    assert not any(gas.failure for gas in session.show.autopilot.scene_run.stage.gases)
    assert all(len(sheet.image) == SCENES[scene].size_for((200, 120))[1] for sheet in haze.gas.sheets)
