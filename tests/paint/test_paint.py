from itertools import combinations

import numpy as np
import pygame
import pytest
from PIL import Image

from galaxies.light.backdrops import Backdrops
from galaxies.light.looks import LOOKS, ORIGINAL
from galaxies.paint.surfaces import blank_surface
from galaxies.patterns.catalogue import named
from galaxies.system.folders import bundled
from galaxies.ui.overlays.overlays import Overlays
from tests.support.shows import (
    empty_session,
    frame_of,
    last_note,
    painted,
    picture_of,
    pixels_of,
    press,
    state_of,
    wait,
)

LUMA = (0.2126, 0.7152, 0.0722)


def block_colour(look, seconds, purple=None):
    session = empty_session(look=look)
    session.show.universe.place(named("block"), 10, 10, purple=purple is not None)
    if purple:
        session.show.universe.place(named("glider"), 100, 10, purple=True)
    wait(session, seconds)
    return picture_of(session)[20, 20]


def test_classic_is_exactly_the_state():
    press(session := empty_session(look="classic"), "2", "G")
    wait(session, 4)
    universe = session.show.universe
    for purple in (ORIGINAL.living_purple, ORIGINAL.dormant_purple):
        layers = [layer[..., None] for layer in (universe.purple, universe.new, universe.alive)]
        expected = np.select(layers, [purple, ORIGINAL.new, ORIGINAL.settled]).repeat(2, axis=0).repeat(2, axis=1)
        np.testing.assert_array_equal(picture_of(session), expected)
        press(session, "Z")


def test_in_the_nebula_new_is_orange_and_blue_deepens_with_age():
    new, *settled = (block_colour("nebula", seconds) for seconds in (0, 0.4, 3, 20, 100))
    assert new[0] > new[1] > new[2]
    assert all(blue > green > red for red, green, blue in settled)
    assert np.all(np.diff(np.array(settled) @ LUMA) < 0)


@pytest.mark.parametrize("look", ["nebula", "classic", "contrast"])
def test_blue_and_both_purples_differ_in_brightness(look):
    living, blue, dormant = (block_colour(look, 30, purple) @ LUMA for purple in (True, None, False))
    assert living > blue + 15 > dormant + 30


def test_a_blinker_shimmers_in_the_nebula_and_ghosts_fade_in_three_steps():
    press(session := empty_session(), "o")
    wait(session, 2)
    one, other = picture_of(session)[(118, 120), (200, 198)] @ LUMA
    assert 0.6 < min(one, other) / max(one, other) < 1
    session = empty_session(look="ghost", paused=True)
    session.show.universe.place([[1]], 5, 5)
    levels = [picture_of(session)[10, 10].sum() for _ in range(5) if not press(session, "n")]
    assert levels[0] > levels[1] > levels[2] > levels[3] == 0


@pytest.mark.parametrize("look", LOOKS)
def test_flame_rises_over_any_look_and_no_look_changes_the_life(look):
    session = empty_session(look=look)
    session.show.universe.place(named("pulsar"), 100, 80)
    plain, before = picture_of(session), state_of(session.show.universe)
    press(session, "f")
    change = np.abs(picture_of(session) - plain).sum(axis=(1, 2))
    assert change[120:158].min() > 0 == change[195:].max()
    assert state_of(session.show.universe) == before


def test_a_cleared_universe_on_black_is_true_black_even_while_paused():
    press(session := empty_session(), "5")
    wait(session, 3)
    press(session, "space", "z")
    assert not picture_of(session).any()


@pytest.mark.parametrize("size", [(100, 60), (57, 33), (333, 777), (1, 1), (1280, 720)])
@pytest.mark.parametrize("look", ["nebula", "classic"])
def test_resizing_changes_only_the_view(size, look):
    press(session := empty_session(look=look, flame=True), "3", "n")
    wait(session, 5)
    before = state_of(session.show.universe)
    session.show.camera.resize(size)
    assert picture_of(session).any()
    assert state_of(session.show.universe) == before


@pytest.mark.parametrize("size", [(400, 100), (100, 400)])
def test_a_background_covers_any_shape_without_stretching(size, tmp_path):
    x, y = np.mgrid[-150:150, -150:150]
    Image.fromarray(np.where(np.hypot(x, y) < 20, 200, 10).astype(np.uint8)).save(tmp_path / "disc.png")
    picture = picture_of(empty_session(*size, cell=1, background=tmp_path / "disc.png"))[..., 0]
    assert picture.min() == pytest.approx(10, abs=2)
    assert (picture > 100).any(axis=0).sum() == pytest.approx((picture > 100).any(axis=1).sum(), abs=2)


def test_a_corrupt_picture_is_skipped_with_a_note_and_backgrounds_cross_fade(tmp_path):
    bad, good = tmp_path / "bad.jpg", tmp_path / "good.png"
    bad.write_text("not a picture")
    Image.new("RGB", (9, 9), (20, 20, 20)).save(good)
    session = empty_session(background=bad, gallery=(bad, good))
    assert picture_of(session).mean() == pytest.approx(20, abs=2)
    assert "bad.jpg" in last_note(session)
    press(session, "/")
    wait(session, 0.75)
    assert picture_of(session).mean() == pytest.approx(10, abs=2)


def test_the_backgrounds_are_large_dark_and_light_to_download():
    paths = list(bundled("backgrounds").glob("*.jpg"))
    assert len(paths) >= 5
    assert sum(path.stat().st_size for path in paths) <= 6e6
    for path in paths:
        with Image.open(path) as image:
            assert image.width >= 2560 and image.height >= 1440
            assert np.asarray(image).mean() < 25


@pytest.mark.parametrize("size", [(480, 270), (1920, 1080), (3840, 2160), (1080, 1920)])
@pytest.mark.parametrize(
    "keys", [["f1"], ["f1", "enter"], ["i", "c"], ["i", "e"], ["b"], ["i", "b", "enter"], ["ctrl+s"]]
)
def test_overlays_stay_in_the_window_and_off_each_other(size, keys):
    pygame.font.init()
    (session := empty_session()).show.camera.resize(size)
    press(session, *keys)
    sprites = Overlays(session, blank_surface((1, 1))).sprites()
    rects = [sprite.rect for sprite in sprites if sprite.buttons is not None or sprite.rect.top > 0.7 * size[1]]
    assert rects
    assert all(pygame.Rect((0, 0), size).contains(rect) for rect in rects)
    assert not any(one.colliderect(other) for one, other in combinations(rects, 2))


@pytest.mark.parametrize("cell", [1, 2, 3, 8])
def test_in_a_flat_look_the_brighter_of_cells_and_background_shows(cell):
    session = empty_session(40, 24, cell, look="classic", background=bundled("backgrounds") / "embers.jpg")
    press(session, "5")
    frame = frame_of(session)  # The first, which the flash limit does not dim.
    press(session, "z")
    behind = picture_of(session)
    alone = pixels_of(painted(frame._replace(backdrops=Backdrops())))
    assert (behind > alone).any() and (alone > behind).any()
    np.testing.assert_array_equal(pixels_of(painted(frame)), np.maximum(alone, behind))


@pytest.mark.parametrize(("is_classroom", "is_paused", "count"), [(False, False, 0), (True, False, 1), (True, True, 2)])
def test_left_alone_a_show_has_no_overlays_but_the_classrooms_grid_and_hint(is_classroom, is_paused, count):
    pygame.font.init()
    session = empty_session(20, 12, cell=16, paused=is_paused)
    session.classroom_board = session.show.universe.board if is_classroom else None
    wait(session, 20)
    assert len(Overlays(session, blank_surface((1, 1))).sprites()) == count
