"""Patterns with no board, in the show."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from galaxies import Pattern, folders, read_pattern
from galaxies.director import steering
from galaxies.life.arrays import NO_CELLS
from galaxies.life.boxes import Box
from galaxies.life.notation import parse_rule
from galaxies.life.rules import Board
from galaxies.patterns.catalogue import named
from galaxies.patterns.reading import read_file
from galaxies.ui import pattern_files
from galaxies.ui.tools.going import GoPrompt
from tests.support.applications import driving
from tests.support.planes import later, plane_of
from tests.support.reference import cell_set
from tests.support.shows import (
    drag,
    empty_bench,
    go_to,
    last_note,
    open_tools,
    picture_of,
    plan_of,
    plane_bench,
    press,
    wait,
    warnings_of,
)

WIDE = (960, 540)


def cells_in(bench):
    return cell_set(bench.show.universe.whole.cells()[0])


def truth(name, generations):
    return cell_set(later(plane_of(named(name)), generations).cells()[0])


def in_picture(bench, cells):
    view = bench.show.camera.view
    return [(x, y) for x, y in cells if Box(0, 0, *view.size).holds(np.array([view.pixel_of(x, y)]))[0]]


def quick(name, **plan):
    return plane_bench(name, WIDE, look="classic", **plan)


def test_a_pattern_opens_centred_and_large_with_the_autopilot_off():
    show = plane_bench("pulsar", (1920, 1080)).show
    assert (show.camera.pose.x, show.camera.pose.y, show.camera.pose.scale) == (6.5, 6.5, 16)
    assert show.plane and not show.autopilot.is_on


@pytest.mark.parametrize(
    "choice", [{"edges": "wrap"}, {"edges": "dead"}, {"dimensions": (50, 40)}, {"rule": parse_rule("B03/S23")}]
)
def test_a_board_is_still_there_for_the_asking(choice):
    show = plane_bench("glider", **choice).show
    assert (show.plane, show.universe.board.wrap) == (None, choice.get("edges") != "dead")


def test_the_camera_frames_the_ash_and_lets_the_gliders_go():
    bench = quick("r-pentomino", speed=120)
    wait(bench, 15)
    assert cells_in(bench) == truth("r-pentomino", 1800)
    assert len(in_picture(bench, cells_in(bench))) == 116 - 6 * 5
    assert bench.show.camera.pose.scale >= 5


def test_a_gun_keeps_the_camera_still():
    bench = quick("gosper-gun", speed=120)
    pose = bench.show.camera.pose
    wait(bench, 8)
    assert bench.show.camera.pose == pose and cells_in(bench) == truth("gosper-gun", 960)


@pytest.mark.parametrize("name", ["glider", "heavyweight-spaceship", "schick-engine", "loafer", "sir-robin"])
def test_a_spaceship_is_followed_without_a_jerk(name):
    bench, places = quick(name, speed=60), []
    for _ in range(300):
        wait(bench, 1 / 12)
        places.append((bench.show.camera.pose.x, bench.show.camera.pose.y))
    assert len(in_picture(bench, cells_in(bench))) == bench.show.universe.population
    assert math.dist(places[0], places[-1]) > 190
    assert np.abs(np.diff(places, n=2, axis=0)).max() < 2


def test_the_head_of_a_puffer_is_followed():
    bench = quick("blinker-puffer", speed=240)
    wait(bench, 10)
    assert in_picture(bench, [min(cells_in(bench))]) and not in_picture(bench, [max(cells_in(bench))])


@pytest.mark.parametrize(("style", "is_seen"), [("cuts", True), ("still", False)])
def test_the_other_cameras(style, is_seen):
    bench, places = quick("glider", speed=60, camera=style), set()
    for _ in range(100):
        wait(bench, 0.1)
        places.add(bench.show.camera.pose)
    assert (bool(in_picture(bench, cells_in(bench))), 1 < len(places) < 20) == (is_seen, is_seen)


def test_the_viewers_zoom_rides_with_a_spaceship_and_zooming_out_gives_the_camera_back():
    bench = quick("heavyweight-spaceship", speed=60)
    scale = bench.show.camera.pose.scale
    bench.turn_wheel(2)
    wait(bench, 5)
    assert bench.show.camera.pose.scale > scale and in_picture(bench, cells_in(bench))
    bench.turn_wheel(-3)
    wait(bench, 2)
    assert (bench.show.camera.pose.scale, bench.show.camera.bookmark().pose) == (scale, None)


def test_purple_rides_on_a_spaceship_from_patch_to_patch():
    bench = quick(Pattern(NO_CELLS), speed=500)
    first = bench.show.universe.patch
    press(bench, "M")
    wait(bench, 5)
    assert bench.show.universe.patch != first
    assert bench.show.universe.purple_population == bench.show.universe.population > 0


def test_a_look_from_far_off_keeps_purple_and_ages_while_paused_and_warns_of_running_on():
    bench = quick("acorn")
    go_to(bench, "30000")
    press(bench, "G")
    before = bench.show.universe.purple_population, bench.show.universe.average_age
    for notches in (-3, -3, -3, 9):
        bench.turn_wheel(notches)
        wait(bench, 2)
        picture_of(bench)
    assert (bench.show.universe.purple_population, bench.show.universe.average_age) == before
    assert "purple is forgotten" in warnings_of(bench)[0]


def test_the_head_of_a_puffer_is_found_after_a_long_leap():
    bench = quick("blinker-puffer")
    go_to(bench, "1e6")
    assert in_picture(bench, [min(cells_in(bench))]) and bench.show.camera.pose.scale >= 1


def test_the_camera_never_changes_a_cell():
    ends = []
    for look, camera, notches in (("nebula", "glide", 0), ("classic", "still", 4), ("classic", "cuts", -9)):
        bench = plane_bench("acorn", look=look, camera=camera, speed=40)
        for key in "gmpl3k7hvr":
            bench.turn_wheel(notches) if notches else None
            steering.pan(bench.show.camera, 300 * notches, 0) if notches else None
            wait(bench, 0.5)
            picture_of(bench)
            with bench.cursor.in_the_middle():
                press(bench, key)
        ends.append(cells_in(bench))
    assert ends[0] == ends[1] == ends[2]


def test_the_editor_and_the_eraser_work_on_the_cell_under_the_pointer_however_far_out():
    bench = quick("glider")
    go_to(bench, "4e12")
    press(bench, "e")
    before, cell = cells_in(bench), bench.show.camera.view.cell_at(100, 100)
    drag(bench, (100, 100))
    assert cells_in(bench) - before == {cell} and min(cell) > 10**11
    press(bench, "e")
    drag(bench, bench.show.camera.view.pixel_of(*cell))
    assert cells_in(bench) == before


def test_the_eraser_works_from_far_off():
    bench = quick("gosper-gun")
    go_to(bench, "1e6")
    bench.turn_wheel(-12)
    wait(bench, 1)
    picture_of(bench)
    population, middle = bench.show.universe.population, bench.show.camera.view.pixel_of(5000, 5000)
    drag(bench, middle)
    erased = 16 / bench.show.camera.pose.scale / 7.5 * 5
    assert population - bench.show.universe.population == pytest.approx(erased, rel=0.2)
    press(bench, "ctrl+z")
    assert bench.show.universe.population == population


@pytest.mark.parametrize("key", "zxj")
def test_undo_brings_the_plane_back_from_a_board(key):
    bench = quick("gosper-gun", speed=10**6)
    wait(bench, 1)
    population = bench.show.universe.population
    press(bench, key)
    assert (bench.show.plane, bench.show.clock.speed) == (None, 15)
    assert key == "j" or bench.show.universe.board == Board(480, 270)
    press(bench, "ctrl+z")
    assert (bench.show.universe.population, bench.show.camera.view.block) == (population, 1)


def test_the_speed_doubles_to_a_billion_on_the_plane_and_to_a_thousand_on_a_board():
    bench, board = quick("gosper-gun"), empty_bench()
    press(bench, *"]" * 30)
    press(board, *"]" * 30)
    wait(bench, 2)
    assert (bench.show.clock.speed, board.show.clock.speed) == (10**9, 1000)
    assert bench.show.universe.generation == pytest.approx(2e9, rel=0.03)
    assert (
        bench.show.universe.population
        == later(plane_of(named("gosper-gun")), bench.show.universe.generation).population
    )
    assert bench.show.census.period is None
    press(board, *"[" * 30)
    assert board.show.clock.speed == 0.1


def test_too_high_a_speed_for_a_board_gives_a_note():
    bench = empty_bench(speed=5000)
    assert bench.show.clock.speed == 1000 and "open plane" in warnings_of(bench)[0]


@pytest.mark.parametrize(("text", "generation"), [("1,103", 1103), ("2^20", 2**20), ("1.5e3", 1500), ("+7", 10)])
def test_going_to_a_generation(text, generation):
    bench = quick("r-pentomino")
    press(bench, *"nnn")
    go_to(bench, text)
    assert (cells_in(bench), bench.show.clock.paused, open_tools(bench)) == (truth("r-pentomino", generation), True, [])
    assert f"Generation {generation:,}" in last_note(bench)


def test_going_to_a_generation_on_a_board_steps():
    bench = empty_bench()
    press(bench, "o")
    go_to(bench, "700")
    assert (bench.show.universe.generation, bench.show.universe.age.max()) == (700, 700)


@pytest.mark.parametrize(
    ("text", "words"), [("soon", "whole"), ("1.5", "whole"), ("-3", "from 0"), ("9^999", "from 0")]
)
def test_a_wrong_generation_is_explained_in_its_field(text, words):
    bench = quick("glider")
    press(bench, *"nn")
    go_to(bench, text)
    assert words in bench.tools.find(GoPrompt).problem and bench.show.universe.generation == 2


def test_a_long_journey_shows_progress_and_escape_stops_it_where_it_is():
    with driving(plan_of(named("rabbits"), rng=1), (320, 180)) as app:
        press(app.bench, "ctrl+g", *"1e9", "enter")
        while not app.bench.tools.find(GoPrompt).share:
            app.beat()
        press(app.bench, "escape")
        assert 0 < app.show.universe.generation < 10**9 and not open_tools(app.bench)
        assert cells_in(app.bench) == truth("rabbits", app.show.universe.generation)


@pytest.mark.parametrize("rule", ["B2/S2", "B2/S2/3"])
def test_an_explosion_pauses_with_a_note_and_may_then_go_on(small_explosions, rule):
    bench = quick("acorn", rule=parse_rule(rule), speed=100)
    wait(bench, 60)
    generation = bench.show.universe.generation
    assert bench.show.clock.paused and generation < 1000 and "exploding" in warnings_of(bench)[0]
    press(bench, "space")
    wait(bench, 0.1)
    assert bench.show.universe.generation > generation


def test_at_the_limit_of_memory_it_pauses_and_loses_nothing(monkeypatch):
    monkeypatch.setattr("galaxies.life.expanse.MOST_TILES", 60)
    bench = quick("acorn", rule=parse_rule("B2/S2/3"), speed=100)
    wait(bench, 20)
    press(bench, "5", "n", "ctrl+z", "ctrl+s", "a", "enter")
    picture_of(bench)
    assert bench.show.clock.paused and "60 tiles" in warnings_of(bench)[0] and bench.show.universe.population


def test_all_of_the_plane_is_saved_and_copied():
    bench = quick("gosper-gun")
    go_to(bench, "30000")
    press(bench, "ctrl+s", "a", "enter")
    assert cell_set(read_pattern(folders.patterns_folder() / "a.rle").cells) == truth("gosper-gun", 30_000)
    assert "x = 75" in pattern_files.as_rle(bench.show.universe.copy_layers())


def test_a_plane_too_large_for_cells_is_saved_as_macrocell_and_shows_in_the_browser():
    bench = quick("gosper-gun")
    go_to(bench, "2^30")
    press(bench, "ctrl+s", *"a.mc", "enter", "b")
    assert read_file(folders.patterns_folder() / "a.mc", keeps_tree=True).population == 178_957_021
    assert bench.tools.from_the_top()[0].items[0].preview().thumbnail.sum() > 200


def test_a_pattern_of_any_size_can_be_placed():
    bench = quick("block")
    far_apart = replace(named("blinker"), cells=np.array([(0, 0), (90_000, 5)]))
    bench.filing._pick_up(far_apart)
    press(bench, "enter")
    assert bench.show.universe.population == 6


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
