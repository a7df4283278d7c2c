"""Each look at a few zooms, and what is drawn over it, against pictures that have been looked at."""

import numpy as np
import pytest
from PIL import Image

from galaxies.camera.camera import Bookmark
from galaxies.geometry.arrays import cells_of
from galaxies.light.looks import LOOKS
from galaxies.patterns.catalogue import named
from galaxies.scenes.scene import Framing
from tests.support.pictures import check_picture
from tests.support.shows import empty_session, look_from, picture_of, press, resize, screen_of, wait
from tests.support.strategies import soup

SIZE = (240, 160)


def lively_session(look="nebula", **plan):
    """A long-burning fire, a purple gun and a few small things, with no scene and no random draw of the show's."""
    session = empty_session(*SIZE, cell=1, look=look, **plan)
    universe = session.show.universe
    universe.place(named("gosper-gun"), 122, 62, purple=True)
    for name, x, y in (("pulsar", 104, 84), ("block", 124, 80), ("blinker", 113, 77), ("beehive", 122, 85)):
        universe.place(named(name), x, y)
    for seed in range(12):
        universe.place(soup(seed, 44, 44), 26, 50)
        wait(session, 1)
    return session


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize(("distance", "wheel"), [("far", 0), ("near", 2), ("close", 6)])
def test_each_look_at_each_zoom(matches_reference, look, distance, wheel):
    session = lively_session(look)
    session.turn_wheel(wheel)
    wait(session, 8)
    matches_reference(f"{look}-{distance}", picture_of(session))


@pytest.fixture(scope="module")
def galaxy():
    """Sown here, by whole-number odds, so that neither a change to a scene nor a processor's rounding changes it."""
    session, rng = empty_session(512, 512, cell=1), np.random.default_rng(1)
    universe, camera = session.show.universe, session.show.camera
    y, x = np.mgrid[-1:1:512j, -1:1:512j]
    radius = np.hypot(x, y)
    arms = np.exp(7 * (np.cos(2 * np.arctan2(y, x) + 6 * np.log(radius + 0.07)) - 1)) * (radius < 0.8)
    odds = np.rint(600 * np.exp(-((radius / 0.08) ** 2)) + 9 * arms)
    camera.cut_to_bookmark(universe.board, Bookmark(camera.size, None, Framing()))
    for _ in range(45):
        places = cells_of(rng.integers(20_000, size=odds.shape) < odds)[:, None]
        universe.sow((places + rng.integers(-2, 3, (len(places), 11, 2))).reshape(-1, 2))
        wait(session, 4 / 15)
    resize(session, SIZE)
    return session


@pytest.mark.parametrize(("distance", "scale"), [("far", 0.5), ("nearer", 1.5), ("between", 3.6), ("close", 12)])
def test_a_galaxy_at_each_distance(matches_reference, galaxy, distance, scale):
    look_from(galaxy, scale, aside=0.17 if scale > 1 else 0)
    for waited in (0, 99):  # For the eye to adjust to the cut.
        picture = picture_of(galaxy, seconds=1000 * scale + waited)
    matches_reference(f"galaxy-{distance}", picture)


def test_a_board_larger_than_the_window(matches_reference):
    resize(session := lively_session(), (100, 70))
    matches_reference("nebula-shrunk", picture_of(session))


def test_white_paper_stays_white_when_it_is_shrunk():
    press(session := empty_session(200, 120, look="plain"), "g")
    resize(session, (150, 90))
    picture = picture_of(session)
    assert picture[:30].min() == 255 and picture.min() < 100


def test_half_way_between_two_generations(matches_reference):
    session = lively_session()
    session.turn_wheel(4)
    press(session, "9")
    wait(session, 8.1)
    matches_reference("nebula-easing", picture_of(session, lasting=1 / 30))


@pytest.mark.parametrize(
    ("name", "keys", "seconds"),
    [("flame", ["f"], 8), ("ripple", ["V"], 0.3), ("dormant", ["Z"], 3), ("top-speed", ["+"], 1)],
)
def test_effects(matches_reference, name, keys, seconds):
    press(session := lively_session(), *keys)
    wait(session, seconds)
    matches_reference(f"nebula-{name}", picture_of(session))


def test_a_bright_background_is_dimmed(matches_reference, tmp_path):
    Image.linear_gradient("L").save(tmp_path / "bright.png")
    matches_reference("nebula-background", picture_of(lively_session(background=tmp_path / "bright.png")))


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("help", ["f1"]),
        ("more-help", ["f1", "enter"]),
        ("readouts", ["i"]),
        ("menu", ["enter", "down"]),
        ("editor", ["e"]),
        ("browser", ["b", *"gl"]),
        ("held", ["e", "b", *"acorn", "enter"]),
        ("saving", ["ctrl+s", *"~/mine"]),
        ("note", ["up"]),
        ("workbench-help", ["f1", "pageup"]),
        ("lesson", ["e", "q"]),
        ("selection", ["e", *["ctrl+right", "ctrl+down"] * 4]),
        ("rule", ["ctrl+r", *"B2/S34H", "left", "enter"]),
    ],
)
def test_overlays(matches_reference, name, keys):
    resize(session := lively_session("classic"), (480, 320))
    wait(session, 8)
    press(session, *keys)
    matches_reference(f"overlay-{name}", screen_of(session))


def test_a_caption(matches_reference):
    session = empty_session(48, 24, cell=10, names=True)
    session.show.universe.place(named("pulsar"), 8, 5)
    wait(session, 7)
    matches_reference("overlay-caption", screen_of(session))


def test_a_mismatch_leaves_actual_expected_and_difference(tmp_path):
    folders = {"references": tmp_path / "references", "failures": tmp_path / "failures"}
    check_picture("a", np.zeros((9, 9, 3)), renew=True, **folders)
    with pytest.raises(AssertionError, match=r"mean error is 1\.00"):
        check_picture("a", np.ones((9, 9, 3)), **folders)
    levels = {path.name: np.asarray(Image.open(path)).max() for path in folders["failures"].iterdir()}
    assert levels == {"a-actual.png": 1, "a-expected.png": 0, "a-difference.png": 4}
