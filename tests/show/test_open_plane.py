"""Patterns with no board, in the show."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from galaxies import Pattern, read_pattern
from galaxies.camera import steering
from galaxies.geometry.arrays import NO_CELLS
from galaxies.geometry.boxes import Board, Box
from galaxies.geometry.patch import Patch
from galaxies.life.open_universe import universe_from
from galaxies.life.rules.notation import parse_rule
from galaxies.patterns.catalogue import named
from galaxies.patterns.reading import read_file
from galaxies.system import folders
from galaxies.ui import pattern_files
from galaxies.ui.overlays.readouts import figures_of
from galaxies.ui.tools.prompts import GenerationPrompt
from tests.support.applications import driving
from tests.support.planes import later, plane_of
from tests.support.reference import cell_set
from tests.support.shows import (
    drag,
    empty_session,
    go_to,
    last_note,
    open_tools,
    picture_of,
    plan_of,
    plane_session,
    press,
    state_of,
    wait,
    warnings_of,
)

WIDE = (960, 540)


def cells_in(session):
    return cell_set(session.show.universe.whole.cells()[0])


def truth(name, generations):
    return cell_set(later(plane_of(named(name)), generations).cells()[0])


def in_picture(session, cells):
    view = session.show.camera.view
    return [(x, y) for x, y in cells if Box(0, 0, *view.size).holds(np.array([view.pixel_of(x, y)]))[0]]


def quick(name, **plan):
    return plane_session(name, WIDE, look="classic", **plan)


def test_a_pattern_opens_centred_and_large_with_the_autopilot_off():
    show = plane_session("pulsar", (1920, 1080)).show
    assert (show.camera.pose.x, show.camera.pose.y, show.camera.pose.scale) == (6.5, 6.5, 16)
    assert show.plane and not show.autopilot.is_on


@pytest.mark.parametrize(
    "choice", [{"edges": "wrap"}, {"edges": "dead"}, {"dimensions": (50, 40)}, {"rule": parse_rule("B03/S23")}]
)
def test_a_board_is_still_there_for_the_asking(choice):
    show = plane_session("glider", **choice).show
    assert (show.plane, show.universe.board.wrap) == (None, choice.get("edges") != "dead")


@pytest.mark.long
def test_the_camera_frames_the_ash_and_lets_the_gliders_go():
    session = quick("r-pentomino", speed=120)
    wait(session, 15)
    assert cells_in(session) == truth("r-pentomino", 1800)
    assert len(in_picture(session, cells_in(session))) == 116 - 6 * 5
    assert session.show.camera.pose.scale >= 5


def test_a_gun_keeps_the_camera_still():
    session = quick("gosper-gun", speed=120)
    pose = session.show.camera.pose
    wait(session, 8)
    assert session.show.camera.pose == pose and cells_in(session) == truth("gosper-gun", 960)


@pytest.mark.long
@pytest.mark.parametrize("name", ["glider", "heavyweight-spaceship", "schick-engine", "loafer", "sir-robin"])
def test_a_spaceship_is_followed_without_a_jerk(name):
    session, places = quick(name, speed=60), []
    for _ in range(300):
        wait(session, 1 / 12)
        places.append((session.show.camera.pose.x, session.show.camera.pose.y))
    assert len(in_picture(session, cells_in(session))) == session.show.universe.population
    assert math.dist(places[0], places[-1]) > 190
    assert np.abs(np.diff(places, n=2, axis=0)).max() < 2


@pytest.mark.long
def test_the_head_of_a_puffer_is_followed():
    session = quick("blinker-puffer", speed=240)
    wait(session, 10)
    assert in_picture(session, [min(cells_in(session))]) and not in_picture(session, [max(cells_in(session))])


@pytest.mark.parametrize(("style", "is_seen"), [("cuts", True), ("still", False)])
def test_the_other_cameras(style, is_seen):
    session, places = quick("glider", speed=60, camera=style), set()
    for _ in range(100):
        wait(session, 0.1)
        places.add(session.show.camera.pose)
    assert (bool(in_picture(session, cells_in(session))), 1 < len(places) < 20) == (is_seen, is_seen)


def test_the_viewers_zoom_rides_with_a_spaceship_and_zooming_out_gives_the_camera_back():
    session = quick("heavyweight-spaceship", speed=60)
    scale = session.show.camera.pose.scale
    session.turn_wheel(2)
    wait(session, 5)
    assert session.show.camera.pose.scale > scale and in_picture(session, cells_in(session))
    session.turn_wheel(-3)
    wait(session, 2)
    assert (session.show.camera.pose.scale, session.show.camera.bookmark().pose) == (scale, None)


@pytest.mark.long
def test_purple_rides_on_a_spaceship_from_patch_to_patch():
    session = quick(Pattern(NO_CELLS), speed=500)
    first = session.show.universe.patch
    press(session, "M")
    wait(session, 5)
    assert session.show.universe.patch != first
    assert session.show.universe.purple_population == session.show.universe.population > 0


def small(name, **plan):
    """A window so small that the wheel can take it far off from any pattern."""
    return plane_session(name, (240, 135), look="classic", **plan)


def zoom(session, notches):
    if notches:
        session.turn_wheel(notches)
    for _ in range(4):
        wait(session, 0.5)
        picture_of(session)


def colours_in(universe):
    """The figures of the report, and the colours of every cell."""
    figures = universe.generation, universe.purple_population, universe.purple_living, universe.average_age
    close = universe_from(universe.copy_layers())
    close.move_to(Patch.covering(Box(-700, -700, 1400, 1400), 0))
    return figures, state_of(close)


@pytest.mark.long
@pytest.mark.parametrize(
    "keys",
    ["", "Z", "R", "R n n ctrl+z", "Z backspace backspace", "ctrl+g + 6 0 0 enter", "k"],
)
def test_purple_and_ages_are_the_same_after_a_time_far_off(keys):
    ends = []
    for notches in (0, -12):
        session = small("r-pentomino", speed=30)
        with session.cursor.at_the_centre():
            press(session, "G")
        zoom(session, notches)
        assert session.show.universe.is_far == bool(notches)
        with session.cursor.at_the_centre():
            press(session, *keys.split())
        while session.tools.work():
            pass
        far_off = colours_in(session.show.universe)
        session.show.clock.paused = False
        zoom(session, 6 if notches else 0)
        assert not session.show.universe.is_far and not warnings_of(session)
        ends.append((far_off, colours_in(session.show.universe)))
    assert ends[0] == ends[1] and session.show.universe.purple_population


def test_purple_that_the_viewer_has_panned_away_from_is_kept():
    session = quick("block", speed=30)
    press(session, "G")
    steering.pan(session.show.camera, 200_000, 200_000)
    zoom(session, 0)
    universe = session.show.universe
    assert not universe.alive.any() and universe.purple_population == universe.population > 36


def test_the_read_outs_give_the_age_from_far_off_unless_there_are_too_many_cells():
    session = small("gosper-gun")
    zoom(session, -12)
    assert session.show.universe.is_far
    assert figures_of(session.show, None)["Average age"] == f"{session.show.universe.average_age:.1f}" != "0.0"
    go_to(session, "1e6")
    zoom(session, -12)
    assert figures_of(session.show, None)["Average age"] == "known only close up"


def test_past_the_limit_a_look_from_far_off_loses_nothing_while_paused_and_running_on_warns_once(monkeypatch):
    for limit in ("MOST_COLOURED", "MOST_ROUND_PURPLE"):
        monkeypatch.setattr(f"galaxies.life.open_universe.{limit}", 10)
    session = small("acorn", paused=True)
    press(session, "G", *"nnnnn")
    before = colours_in(session.show.universe)
    zoom(session, -12)
    assert colours_in(session.show.universe) == before and not warnings_of(session)
    press(session, *"nn")
    assert ["Purple is forgotten" in warning for warning in warnings_of(session)] == [True]
    assert not session.show.universe.purple_population


@pytest.mark.long
def test_the_head_of_a_puffer_is_found_after_a_long_leap():
    session = quick("blinker-puffer")
    go_to(session, "1e6")
    assert in_picture(session, [min(cells_in(session))]) and session.show.camera.pose.scale >= 1


@pytest.mark.long
def test_the_camera_never_changes_a_cell():
    ends = []
    for look, camera, notches in (("nebula", "glide", 0), ("classic", "still", 4), ("classic", "cuts", -9)):
        session = plane_session("acorn", look=look, camera=camera, speed=40)
        for key in "gmpl3k7hvr":
            session.turn_wheel(notches) if notches else None
            steering.pan(session.show.camera, 300 * notches, 0) if notches else None
            wait(session, 0.5)
            picture_of(session)
            with session.cursor.at_the_centre():
                press(session, key)
        ends.append(cells_in(session))
    assert ends[0] == ends[1] == ends[2]


def test_the_editor_and_the_eraser_work_on_the_cell_under_the_pointer_however_far_out():
    session = quick("glider")
    go_to(session, "4e12")
    press(session, "e")
    before, cell = cells_in(session), session.show.camera.view.cell_at(100, 100)
    drag(session, (100, 100))
    assert cells_in(session) - before == {cell} and min(cell) > 10**11
    press(session, "e")
    drag(session, session.show.camera.view.pixel_of(*cell))
    assert cells_in(session) == before


def test_the_eraser_works_from_far_off():
    session = quick("gosper-gun")
    go_to(session, "1e6")
    session.turn_wheel(-12)
    wait(session, 1)
    picture_of(session)
    population, middle = session.show.universe.population, session.show.camera.view.pixel_of(5000, 5000)
    drag(session, middle)
    erased = 16 / session.show.camera.pose.scale / 7.5 * 5
    assert population - session.show.universe.population == pytest.approx(erased, rel=0.2)
    press(session, "ctrl+z")
    assert session.show.universe.population == population


@pytest.mark.parametrize("key", "zxj")
def test_undo_brings_the_plane_back_from_a_board(key):
    session = quick("gosper-gun", speed=10**6)
    wait(session, 1)
    population = session.show.universe.population
    press(session, key)
    assert (session.show.plane, session.show.clock.speed) == (None, 15)
    assert key == "j" or session.show.universe.board == Board(480, 270)
    press(session, "ctrl+z")
    assert (session.show.universe.population, session.show.camera.view.block) == (population, 1)


def test_the_speed_doubles_to_a_billion_on_the_plane_and_to_a_thousand_on_a_board():
    session, board = quick("gosper-gun"), empty_session()
    press(session, *"]" * 30)
    press(board, *"]" * 30)
    wait(session, 2)
    assert (session.show.clock.speed, board.show.clock.speed) == (10**9, 1000)
    assert session.show.universe.generation == pytest.approx(2e9, rel=0.03)
    assert (
        session.show.universe.population
        == later(plane_of(named("gosper-gun")), session.show.universe.generation).population
    )
    assert session.show.population_log.period is None
    press(board, *"[" * 30)
    assert board.show.clock.speed == 0.1


def test_too_high_a_speed_for_a_board_gives_a_note():
    session = empty_session(speed=5000)
    assert session.show.clock.speed == 1000 and "open plane" in warnings_of(session)[0]


@pytest.mark.parametrize(("text", "generation"), [("1,103", 1103), ("2^20", 2**20), ("1.5e3", 1500), ("+7", 10)])
def test_going_to_a_generation(text, generation):
    session = quick("r-pentomino")
    press(session, *"nnn")
    go_to(session, text)
    assert (cells_in(session), session.show.clock.paused, open_tools(session)) == (
        truth("r-pentomino", generation),
        True,
        [],
    )
    assert f"Generation {generation:,}" in last_note(session)


def test_going_to_a_generation_on_a_board_steps():
    session = empty_session()
    press(session, "o")
    go_to(session, "700")
    assert (session.show.universe.generation, session.show.universe.age.max()) == (700, 700)


@pytest.mark.parametrize(
    ("text", "words"), [("soon", "whole"), ("1.5", "whole"), ("-3", "from 0"), ("9^999", "from 0")]
)
def test_a_wrong_generation_is_explained_in_its_field(text, words):
    session = quick("glider")
    press(session, *"nn")
    go_to(session, text)
    assert words in session.tools.find(GenerationPrompt).problem and session.show.universe.generation == 2


def test_a_long_journey_shows_progress_and_escape_stops_it_where_it_is():
    with driving(plan_of(named("rabbits"), rng=1), (320, 180)) as app:
        press(app.session, "ctrl+g", *"1e9", "enter")
        while not app.session.tools.find(GenerationPrompt).progress:
            app.tick()
        press(app.session, "escape")
        assert 0 < app.show.universe.generation < 10**9 and not open_tools(app.session)
        assert cells_in(app.session) == truth("rabbits", app.show.universe.generation)


@pytest.mark.parametrize("rule", ["B2/S2", "B2/S2/3"])
def test_an_explosion_pauses_with_a_note_and_may_then_go_on(small_explosions, rule):
    session = quick("acorn", rule=parse_rule(rule), speed=100)
    wait(session, 60)
    generation = session.show.universe.generation
    assert session.show.clock.paused and generation < 1000 and "exploding" in warnings_of(session)[0]
    press(session, "space")
    wait(session, 0.1)
    assert session.show.universe.generation > generation


def test_at_the_limit_of_memory_it_pauses_and_loses_nothing(monkeypatch):
    monkeypatch.setattr("galaxies.life.plane_cells.MOST_TILES_IN_A_SHOW", 60)
    session = quick("acorn", rule=parse_rule("B2/S2/3"), speed=100)
    wait(session, 20)
    press(session, "5", "n", "ctrl+z", "ctrl+s", "a", "enter")
    picture_of(session)
    assert session.show.clock.paused and "60 tiles" in warnings_of(session)[0] and session.show.universe.population


def test_all_of_the_plane_is_saved_and_copied():
    session = quick("gosper-gun")
    go_to(session, "30000")
    press(session, "ctrl+s", "a", "enter")
    assert cell_set(read_pattern(folders.patterns_folder() / "a.rle").cells) == truth("gosper-gun", 30_000)
    assert "x = 75" in pattern_files.as_rle(session.show.universe.copy_layers())


def test_a_plane_too_large_for_cells_is_saved_as_macrocell_and_shows_in_the_browser():
    session = quick("gosper-gun")
    go_to(session, "2^30")
    press(session, "ctrl+s", *"a.mc", "enter", "b")
    assert read_file(folders.patterns_folder() / "a.mc", keeps_tree=True).population == 178_957_021
    assert session.tools.from_the_top()[0].items[0].preview().thumbnail.sum() > 200


def test_a_pattern_of_any_size_can_be_placed():
    session = quick("block")
    far_apart = replace(named("blinker"), cells=np.array([(0, 0), (90_000, 5)]))
    session.file_actions._pick_up(far_apart)
    press(session, "enter")
    assert session.show.universe.population == 6


@pytest.mark.long
@pytest.mark.parametrize("look", ["nebula", "classic", "plain"])
def test_a_still_of_a_late_generation_is_exact(cli, look):
    words = ("render", "r-pentomino", "--size", "320x180", "--painter", "software", "--look", look, "-o", "a.png")
    for flags in ("--generations 1000000000", "--duration 1 --speed 9000"):
        assert cli(*words, *flags.split(), "--report", "r.json").status == 0
        assert '"population": 116,' in Path("r.json").read_text()


def test_periodic_gives_a_torus_that_fills_the_picture(cli):
    cli("render", "glider", "--periodic", "--generations", 1, "--size", "320x240", "-o", "a.png", "--report", "r.json")
    assert '"rows": 120,\n  "columns": 160' in Path("r.json").read_text()


def test_an_explosion_ends_a_film_in_one_line(cli, small_explosions):
    finished = cli("render", "acorn", "--rule", "B2/S2", "--generations", 10**6, "--size", "64x64", "-o", "a.png")
    finished.assert_refused(1, "exploding")
