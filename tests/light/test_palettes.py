import colorsys
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from galaxies.errors import GalaxiesError
from galaxies.light.looks import LUMA
from galaxies.light.palettes import ORIGINAL, PALETTES, find_palette
from galaxies.system import folders
from tests.support.shows import empty_session, galaxy_session, last_note, picture_of, press, tiny_galaxy_session, wait

PURPLE_HUES = 255, 310  # Degrees.


def hue_of(colour):
    return 360 * colorsys.rgb_to_hsv(*colour)[0]


def scenery_of_scenes(session, count):
    seen = []
    for _ in range(count):
        seen.append((session.scenery.palette, session.scenery.backgrounds.current))
        session.scenery.scene_begins(is_first=False)
    return seen


def test_there_are_at_least_eight_and_no_two_look_alike():
    session, pictures = galaxy_session(size=(160, 90), paused=True), []
    for palette in PALETTES.values():
        session.scenery.chosen_palette = palette
        wait(session, 3)
        pictures.append(picture_of(session))
    assert len(pictures) >= 8
    assert all((np.abs(one - other).max(axis=2) > 15).mean() > 0.15 for one, other in combinations(pictures, 2))


@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
def test_only_purple_is_purple_and_living_is_brighter_than_dormant(palette):
    def block(*keys, purple):
        session = empty_session(16, 16, cell=12, palette=palette)
        session.show.universe.place(np.ones((2, 2)), 7, 7, purple=purple)
        session.show.universe.place(np.ones((2, 2)), 1, 1, purple=purple)
        if purple:
            session.show.universe.restore_layers(replace(session.show.universe.copy_layers(), purple_living=True))
        press(session, "space", *keys)
        wait(session, 4)
        return picture_of(session)[84:108, 84:108].mean(axis=(0, 1))

    living, dormant, ordinary = block(purple=True), block("Z", purple=True), block(purple=False)
    assert PURPLE_HUES[0] < hue_of(living) < PURPLE_HUES[1] and PURPLE_HUES[0] < hue_of(dormant) < PURPLE_HUES[1]
    assert LUMA @ living > 1.6 * LUMA @ dormant
    for colour in (ordinary, palette.new, palette.hot, palette.settled, palette.arms, palette.knots, palette.disc):
        assert not PURPLE_HUES[0] - 25 < hue_of(colour) < PURPLE_HUES[1] + 25


def test_they_drift_with_backgrounds_to_suit_and_the_original_has_a_third_of_the_scenes():
    gallery = tuple(folders.bundled_backgrounds())
    seen = scenery_of_scenes(tiny_galaxy_session(gallery=gallery, drifting=True), 30)
    palettes = [palette for palette, _ in seen]
    assert palettes[0] is ORIGINAL and set(palettes) == set(PALETTES.values()) and palettes.count(ORIGINAL) > 10
    assert all(background.stem in palette.backgrounds for palette, background in seen)
    assert all(one[0] != following[0] and one[1] != following[1] for one, following in pairwise(seen))


def test_a_chosen_palette_and_background_stay():
    picture = folders.bundled_backgrounds()[0]
    session = tiny_galaxy_session(palette=PALETTES["rose"], background=picture)
    assert set(scenery_of_scenes(session, 6)) == {(PALETTES["rose"], picture)}


def test_a_folder_of_pictures_rotates_and_a_broken_one_is_skipped(tmp_path):
    for name in "abc":
        Image.new("RGB", (8, 8), "red").save(tmp_path / f"{name}.png")
    (tmp_path / "d.png").write_text("no")
    session, seen = (
        tiny_galaxy_session(gallery=tuple(sorted(tmp_path.glob("*.png"))), drifting=True, speed=1),
        [],
    )
    for _ in range(6):
        wait(session, 8)
        picture_of(session)
        seen.append(session.scenery.backgrounds.current.stem)
        press(session, "j")
    assert set(seen) == set("abc") and all(one != following for one, following in pairwise(seen))


def test_the_plain_stage_has_the_original_colours_unless_others_were_chosen():
    press(session := tiny_galaxy_session(), "j")
    assert session.scenery.palette is not ORIGINAL
    press(session, "z")
    assert session.scenery.palette is ORIGINAL
    press(session, "u", "x")
    assert session.scenery.palette.name == "infrared"


def test_u_goes_through_them_all_and_back_to_drifting():
    session, notes = empty_session(), []
    for _ in PALETTES:
        press(session, "u")
        notes.append(last_note(session).removeprefix("Palette: "))
    assert notes == [*list(PALETTES)[1:], "drift (galaxies)"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_viewers_own_sets_what_it_names_and_is_painted(cli, encoding):
    Path("mine.toml").write_text('new = "#00ff00"\r\nsettled = [0, 255, 0]\r\ncore = "Gold"', encoding)
    mine = find_palette("mine.toml")
    assert (mine.name, mine.new, mine.core, mine.arms) == ("mine", (0, 255, 0), (255, 215, 0), ORIGINAL.arms)
    flags = "--look", "classic", "--size", "64x64", "--generations", 1, "--background", "black"
    assert cli("render", "glider", "--palette", "mine.toml", *flags, "-o", "a.png").status == 0
    red, green, blue = np.asarray(Image.open("a.png").convert("RGB")).max(axis=(0, 1))
    assert red == blue == 0 and green > 150


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ('core = "red"\narms = #123456', ["line 2"]),
        ('arm = "red"', ["'arm'", "did you mean arms"]),
        ('arms = "#12345"', ["'arms'", "#ff9632"]),
        ("arms = [1, 2, 300]", ["'arms'"]),
        ('arms = "red"\nbackgrounds = ["moon"]', ["'backgrounds'", "rift"]),
        ("", ["sets no colour"]),
    ],
)
def test_a_mistake_in_a_file_names_the_line_or_key(cli, text, phrases):
    Path("mine.toml").write_text(text)
    cli("--palette", "mine.toml").assert_refused(2, "mine.toml", *phrases)


def test_a_wrong_name_lists_the_right_ones(cli):
    cli("--palette", "arora").assert_refused(2, *PALETTES)
    cli("render", "--scene", "ring,nebula", "-o", "a.png").assert_refused(2, "nebula", "black-hole", "spiral")


@pytest.mark.long
@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(st.sampled_from((0, 1, 255)), min_size=3, max_size=3), min_size=8, max_size=8))
def test_any_colours_at_all_can_be_painted(tmp_path, colours):
    keys = ("core", "disc", "arms", "clusters", "knots", "dust", "new", "settled")
    (file := tmp_path / "odd.toml").write_text("\n".join(map("{} = {}".format, keys, colours)))
    assert picture_of(tiny_galaxy_session(palette=find_palette(str(file)))).mean() < 255 / 4


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text('core=[]"#0123456789abf,. \n{}', max_size=30))
def test_any_text_is_a_palette_or_is_refused_in_one_line(tmp_path, text):
    (file := tmp_path / "odd.toml").write_text(f"core = {text}")
    try:
        assert len(find_palette(str(file)).core) == 3
    except GalaxiesError as error:
        assert "\n" not in str(error)
