import json
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

import galaxies
from galaxies.errors import UsageError
from galaxies.life.pattern import Pattern
from galaxies.light.silhouette import read_silhouette
from galaxies.paint.lettering import legible, lettering
from galaxies.scenes import built_in
from galaxies.scenes.own import SceneFile, SceneFunction
from galaxies.scenes.scene_board import SceneBoard
from galaxies.scenes.scene_run import SceneRun, SceneState
from galaxies.settings.table import Settings
from galaxies.system import folders
from galaxies.views.plan import form_scene_of, plan_from
from tests.support.applications import driving
from tests.support.manual import PROGRAMMING, SCENES_SHOWN
from tests.support.shows import plan_of, warnings_of

SMALL = ("--size", "96x54", "--mute", "--rng", 1)
BLOCKS = "def scene(stage):\n    stage.sow([(x + 9 * n, y) for x in (5, 6) for y in (5, 6) for n in range({})])\n"


def run_for(scene_run, generations):
    for _ in range(generations):
        scene_run.scene_board.universe.step()
        scene_run.scene_board.after_step()
        scene_run.advance(1 / 15)
    return scene_run.scene_board.universe


def scene_run_of(scene, size=(320, 192), seconds=100):
    return SceneRun(scene, SceneState("own", 1, seconds), galaxies.Universe(*size))


def test_the_manual_lists_all_of_the_stage_and_our_scenes_use_nothing_more():
    public = {name for name in dir(scene_run_of(built_in.SCENES["ring"]).stage) if name[0] != "_"}
    table = PROGRAMMING.partition("### The stage")[2].partition("### Gas and dust")[0]
    listed = " ".join(line.split("|")[1] for line in table.splitlines() if line.startswith("| `"))
    assert set(re.findall(r"`(?:yield from )?(\w+)", listed)) == public - {"patch"}
    folder = Path(built_in.__file__).parent
    sources = "".join(path.read_text() for path in (*folder.rglob("*.py"), folder.parent / "sower.py"))
    assert set(re.findall(r"(?<!director\.)stage\.(\w+)", sources)) <= public


@pytest.mark.parametrize("number", range(4))
def test_the_manuals_scenes_run(cli, number):
    Path("my scene, 2.py").write_text(SCENES_SHOWN[number])
    report = galaxies.render("a.png", scene="my scene, 2.py", size=(160, 90), duration=1, rng=1, mute=True)
    assert report["scene"] == "my scene, 2.py" and report["population"] > 400


def test_a_true_or_false_field_is_tended_and_a_scene_gets_its_size_and_its_shot():
    def ring(stage):
        stage.point_out("the rim", 0.6, 0)
        while True:
            yield from stage.tend(abs((stage.x**2 + stage.y**2) ** 0.5 - 0.6) < 0.05, generations=1)

    ring.size = (320, 640)
    scene = SceneFunction(ring).load()
    assert scene.size_for((1920, 1080)) == (640, 320)
    y, x = np.nonzero(run_for(scene_run := scene_run_of(scene, (640, 320)), 80).alive)
    assert np.median(np.hypot(x - 320, y - 160)) == pytest.approx(96, abs=4)
    assert scene_run.scene_board.point_of_interest.place == (416, 160)


@pytest.mark.long
@pytest.mark.parametrize(
    ("source", "phrase"),
    [
        ("def scene(stage):\n    yield\n    1 / 0\n", "a.py, line 3: ZeroDivisionError"),
        ("def scene(stage):\n    yield from stage.wait(70)\n    raise SystemExit\n", "a.py, line 3: SystemExit"),
        ("def scene(stage):\n    yield from stage.tend([1, 2])\n", "line 2: ValueError: a field must have the shape"),
        ("def half():\n    1 / 0\ndef scene(stage):\n    half()\n", "a.py, line 2: ZeroDivisionError"),
        ("def scene(stage):\n    yield stage.tend(1)\n", "yield from"),
        ("def scene(stage):\n    pass\n\nscene.size = 9, 99999\n", "size must be from 64"),
        ("\ndef scene(:\n", "a.py, line 2: SyntaxError"),
        ("import nothing_of_the_kind\n", "a.py, line 1: ModuleNotFoundError"),
        ("def scene(stage):\n    stage.place('glidr', 0, 0)\n", "line 2: PatternError: no file or pattern"),
        ("def scene(stage):\n    stage.tend(1)\n", "a.py, line 2: stage.tend does nothing unless 'yield from'"),
        ("def scene(stage):\n    while True:\n        stage.tend(1)\n", "a.py, line 3: stage.tend does nothing"),
        ("def scene(stage):\n    yield\n    stage.wait(9)\n    yield\n", "a.py, line 3: stage.wait does nothing"),
        ("scenery = 1\n", "no function named scene"),
    ],
)
def test_a_failure_names_its_line_and_ends_a_render_but_not_a_show(cli, source, phrase):
    Path("a.py").write_text(source)
    cli("render", "--scene", "a.py", "--duration", 1, *SMALL, "-o", "a.png").assert_refused(1, phrase)
    assert not Path("a.png").exists()
    file = SceneFile(Path("a.py"))
    with driving(plan_of(scenes=(file.name,) * 2, own_scenes=(file,), hold=True, volume=0), (96, 54)) as app:
        app.wait(1, tick=0.1)
        assert phrase in str(app.show.scene_failure) and app.show.autopilot.scene in built_in.SCENES


def test_saving_the_file_shows_it_afresh_even_after_it_has_failed(tmp_path):
    (path := tmp_path / "a.py").write_text(BLOCKS.format(1))
    file = SceneFile(path)
    with driving(plan_of(scenes=(file.name,), own_scenes=(file,), volume=0), (96, 54)) as app:
        seen = [app.show.universe.population]
        for source in (BLOCKS.format("2 "), "oops", BLOCKS.format("3  ")):
            path.write_text(source)
            app.wait(2, tick=0.5)
            seen.append(app.show.autopilot.scene == file.name and app.show.universe.population)
    assert seen == [4, 8, False, 12]


def test_a_file_that_is_empty_for_a_moment_while_it_is_saved_is_not_run(tmp_path):
    (path := tmp_path / "a.py").write_text(BLOCKS.format(1))
    file = SceneFile(path)
    with driving(plan_of(scenes=(file.name,), own_scenes=(file,), volume=0), (96, 54)) as app:
        path.write_text("")
        app.tick(0.5)
        path.write_text(BLOCKS.format("2 "))
        app.wait(2, tick=0.5)
        assert warnings_of(app.session) == [] and app.show.universe.population == 8


def test_a_file_runs_only_when_a_flag_or_the_config_names_it(cli, capsys):
    Path("a.py").write_text("print('ran')\n" + BLOCKS.format(1))
    show = ("--size", "96x54", "--mute", "--quit-after", 0)
    assert cli(*show, "--scene", "a.py").out == "ran\n"
    resumed = cli(*show, "--resume")
    assert resumed.out == cli(*show, "a.py").out == "" and "'a.py', but not that scene" in resumed.err
    folders.config_file().parent.mkdir(parents=True, exist_ok=True)
    folders.config_file().write_text('scene = "a.py"')
    cli(*show).assert_refused(1, "there is no file", str(folders.config_file().parent))
    Path("a.py").rename(folders.config_file().with_name("a.py"))
    assert cli(*show).out == "ran\n"


def test_a_file_can_import_what_lies_beside_it(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "modules", sys.modules.copy())
    (tmp_path / "my_titles.py").write_text("TITLE = 'Beside'")
    (tmp_path / "a.py").write_text(f"import my_titles\n{BLOCKS.format(1)}scene.title = my_titles.TITLE")
    before = sys.path.copy()
    assert SceneFile(tmp_path / "a.py").load().title == "Beside" and sys.path == before


def test_words_grow_whatever_the_config_says_of_the_autopilot(cli):
    folders.config_file().parent.mkdir(parents=True, exist_ok=True)
    folders.config_file().write_text("autopilot = false")
    cli("--words", "Hi", "--size", "96x54", "--mute", "--quit-after", 0, "--report", "r.json")
    report = json.loads(Path("r.json").read_text())
    assert report["scene"] == "words" and "autopilot" in report["modes"]


@pytest.mark.parametrize("flags", [["--cell", 4], ["--dimensions", 100, 900]])
def test_a_board_too_small_for_words_is_warned_of(cli, flags):
    assert "legible" in cli("render", "--words", "Hi", *flags, *SMALL, "--duration", 0, "-o", "a.png").err


@pytest.mark.parametrize("picture", [(160, 90), (90, 160), (100, 101)])
def test_life_grows_into_a_form_the_right_way_round_and_lets_it_go_and_comes_back(picture):
    (form := Image.new("L", (60, 60))).paste(255, (0, 0, 60, 15))  # The top, and the left.
    form.paste(255, (0, 0, 6, 60))
    scene = form_scene_of(form).load()
    width, height = size = scene.size_for(picture)
    assert width != height and (width > height) == (picture[0] > picture[1])
    scene_run = scene_run_of(scene, size, seconds=12)
    y, x = np.nonzero(run_for(scene_run, 75).alive)
    assert np.median(y) < y.min() + 0.25 * np.ptp(y) and x.mean() < width / 2
    assert np.ptp(x) == pytest.approx(np.ptp(y), rel=0.1)
    assert run_for(scene_run, 100).population < 0.3 * len(x)
    assert run_for(scene_run, 80).population > 0.7 * len(x)


def test_an_accent_that_is_typed_apart_is_joined_to_its_letter():
    assert legible("Zoe\N{COMBINING DIAERESIS}") == "Zo\N{LATIN SMALL LETTER E WITH DIAERESIS}"


def test_words_wrap_to_suit_the_screen():
    wide, tall, broken = (
        lettering(*given).size for given in [("a b c", (9, 1)), ("a b c", (1, 9)), ("a\nb c", (9, 1))]
    )
    assert wide[1] < broken[1] < tall[1]


@pytest.mark.long
@pytest.mark.parametrize("look", ["nebula", "classic"])
def test_words_are_held_and_seen_whole(look):
    report = galaxies.render(
        folders.state_folder() / "a.png", words="Hi", size=(96, 54), duration=50, scene_time=20, fps=1, look=look
    )
    assert report["scene"] == "words"
    assert (report["camera"]["turn"], report["camera"]["tilt"]) == (0, 0)
    assert 0.7 < 96 / report["camera"]["scale"] / report["columns"] < (1 if look == "nebula" else 1.1)


@pytest.mark.parametrize(
    ("flags", "phrase"),
    [
        (["--words", "Hello \U0010ffff"], "no font on this computer"),
        (["--words", "a\x1bb"], "U+001B"),
        (["--words", " "], "no words"),
        (["--words", "word " * 13], "too much to read"),
        (["--words", "Donaudampfschifffahrt"], "'Donaudampfschifffahrt' is too long"),
        (["--words", "Hi", "--no-autopilot"], "the autopilot that grows them"),
        (["--words", "Hi", "--unbounded"], "cannot go with --words"),
        (["--words", "Hi", "glider"], "both openings"),
        (["--words", "Hi", "--scene", "ring"], "both openings"),
    ],
)
def test_words_that_could_not_be_read_are_refused_by_name(cli, flags, phrase):
    cli("render", *flags, "-o", "a.png").assert_refused(2, phrase)


@pytest.mark.parametrize(
    ("mode", "paper", "ink"),
    [("L", 0, 255), ("RGB", "white", "navy"), ("RGBA", (0,) * 4, "black"), ("RGBA", (0,) * 4, "white")],
)
def test_a_logo_is_found_on_black_on_white_and_on_nothing(tmp_path, mode, paper, ink):
    ImageDraw.Draw(logo := Image.new(mode, (128, 64), paper)).rectangle((20, 20, 59, 29), ink)
    logo.save(tmp_path / "a.png")
    form = read_silhouette(tmp_path / "a.png")
    assert form.width / form.height == pytest.approx(4, rel=0.08) and np.mean(form) > 220


@pytest.mark.parametrize(
    ("name", "phrase"),
    [("blank.png", "blank"), ("cut.png", "cannot read"), ("huge.pbm", "million"), ("no.png", "No such")],
)
def test_a_picture_that_is_no_use_is_one_line(cli, name, phrase):
    Image.new("RGB", (90, 90), "grey").save("blank.png")
    Path("cut.png").write_bytes(Path("blank.png").read_bytes()[:70])
    Path("huge.pbm").write_bytes(b"P4 40000 40000 ")
    cli("render", "--shape", name, "-o", "a.png").assert_refused(1, "--shape", name, phrase)


@pytest.mark.parametrize(
    ("body", "is_on_a_thread"),
    [
        ("while True:\n        stage.erase(stage.x > 0)", False),
        ("yield\n    while True:\n        pass", True),
        pytest.param("__import__('time').sleep(999)", False, marks=pytest.mark.skipif(os.name == "nt", reason="POSIX")),
    ],
)
def test_a_scene_that_never_yields_is_stopped(tmp_path, body, is_on_a_thread):
    (tmp_path / "a.py").write_text(f"def scene(stage):\n    {body}\n")
    scene_run = SceneRun(
        SceneFile(tmp_path / "a.py").load(patience=0.2), SceneState("a", 1, 60), galaxies.Universe(64, 64)
    )
    with ThreadPoolExecutor(1) as threads:
        list((threads.map if is_on_a_thread else map)(scene_run.advance, (0.1, 0.1)))
    assert re.search(r"a.py, line [234]: it ran for 0.2 s without yielding", str(scene_run.failure))


@pytest.mark.parametrize("size", [(96, 64), (64, 96)])
def test_a_scene_reads_the_cells_where_it_sowed_them_and_may_keep_a_script_for_later(size):
    seen = []

    def scene(stage):
        later = stage.wait(2)
        stage.sow([(80, 9), (81, 9), (82, 9)])
        yield
        seen.append(np.argwhere(stage.alive).tolist())
        yield from later
        stage.erase(stage.alive)
        seen.append(stage.alive.any())

    run_for(scene_run := scene_run_of(SceneFunction(scene).load(), size), 6)
    assert not scene_run.failure and seen == [[[8, 81], [9, 81], [10, 81]], False]


@pytest.mark.parametrize("method", ["place", "invite"])
def test_a_placed_pattern_keeps_its_dying_cells_and_a_tree_is_refused(method):
    universe, rng = galaxies.Universe(64, 96, "/2/3"), np.random.default_rng(1)
    place = getattr(galaxies.Stage(SceneBoard(universe, rng), rng, 100), method)
    place(Pattern.from_text("x = 4, y = 1, rule = /2/3\nAABB!"), 0, 0)
    assert (universe.population, universe.dying_population) == (2, 2)
    with pytest.raises(galaxies.PatternError, match="too large"):
        place(galaxies.evolve("gosper-gun", 10**9), 0, 0)


def test_functions_with_one_name_are_different_scenes():
    def ring(stage):
        yield

    assert plan_from(Settings(scene=(partial(ring), partial(ring), ring))).scenes == ("scene", "scene-2", "ring-2")


def test_words_that_draw_nothing_are_refused():
    with pytest.raises(UsageError, match="no words"):
        legible("\u200d \u200c")


def test_a_resumed_big_bang_does_not_sow_its_first_cells_again():
    resumed = SceneRun(built_in.SCENES["big-bang"], SceneState("big-bang", 1, 100, 900, 60), galaxies.Universe(96, 64))
    assert not run_for(resumed, 1).population
