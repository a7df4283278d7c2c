import gc
import inspect
import io
import os
import signal
import subprocess
import sys
import typing
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import galaxies
from galaxies.cli import render, show
from galaxies.errors import UsageError
from tests.support.manual import EXAMPLES

SMALL = {"size": (96, 54), "mute": True}


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cells(pattern):
    return set(map(tuple, pattern.cells.tolist()))


def soup(seed=1):
    universe = galaxies.Universe(40, 24)
    universe.place(np.random.default_rng(seed).random((24, 40)) < 0.3, 0, 0)
    return universe


def test_dir_is_true_and_everything_is_typed_and_explained():
    assert set(dir(galaxies)) == {*galaxies.__all__, "__version__"}
    for thing in (getattr(galaxies, name) for name in galaxies.__all__):
        assert thing.__doc__
        if inspect.isfunction(thing):
            assert typing.get_type_hints(thing).keys() == {*inspect.signature(thing).parameters, "return"}


def test_only_pictures_and_shows_load_pygame():
    code = "import galaxies as g, sys; light = 'numpy' in sys.modules; g.Stage, g.picture, g.play"
    code += "; g.write_pattern(g.evolve(g.named_pattern('glider'), 4), 'a.rle'); print(light, 'pygame' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "False"]


@pytest.mark.parametrize(("command", "call"), [(render, partial(galaxies.render, "a.png")), (show, galaxies.play)])
def test_every_flag_is_a_keyword(command, call):
    actions = command.build_parser()._actions
    flags = {flag[2:].replace("-", "_") for action in actions for flag in action.option_strings if flag[1] == "-"}
    with pytest.raises(TypeError) as caught:
        call(qqq=1)
    keywords = set(str(caught.value).partition("the keywords are ")[2].split(", "))
    assert {flag for flag in flags if flag[:3] != "no_"} - {
        "help",
        "version",
        "output",
        "root",
        "window_id",
    } == keywords


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"scene_time": 1}, "scene_time: must be at least 5s"),
        ({"generations": 3, "timelapse": 2}, "timelapse and start go with duration, not with generations"),
        ({"words": "Hi", "autopilot": False}, "autopilot=False cannot go with words or shape"),
        ({"music": "nowhere"}, "music: there is no file or folder"),
        ({"unbounded": True}, "unbounded=True needs a pattern"),
    ],
)
def test_errors_name_keywords_and_not_flags(keywords, message):
    with pytest.raises(galaxies.GalaxiesError, match=f"^{message}"):
        galaxies.render("a.png", **keywords)


@given(st.integers(0, 99), st.sampled_from([0, 1, 7, 150]), st.sampled_from(["B3/S23", "B36/S23", "B3/S23/C3"]))
def test_evolve_equals_a_board_too_large_to_matter(seed, generations, rule):
    start = np.random.default_rng(seed).random((6, 6)) < 0.5
    universe = galaxies.Universe(200, 200, rule, "dead")
    universe.place(start, 100, 100)
    later = galaxies.evolve(galaxies.Pattern(np.argwhere(start)[:, ::-1] + 100), generations, rule)
    universe.step(generations)
    assert cells(later) == set(map(tuple, np.argwhere(universe.state)[:, ::-1].tolist()))


def test_a_glider_a_billion_generations_on_is_where_it_should_be_and_can_go_further():
    glider = galaxies.named_pattern("glider")
    later = galaxies.evolve(glider, 10**9)
    assert cells(later) == {(x + 250_000_000, y + 250_000_000) for x, y in cells(glider)}
    assert galaxies.evolve(galaxies.evolve(later, 10**15), 4).box.left == later.box.left + 10**15 // 4 + 1


def test_what_is_written_reads_back_and_the_catalogue_cannot_be_spoiled():
    galaxies.named_pattern("glider").cells[:] = 0
    galaxies.write_pattern(galaxies.named_pattern("Glider"), "a.cells")
    galaxies.write_pattern(universe := soup(), "b.rle")
    assert len(cells(galaxies.read_pattern("a.cells"))) == 5
    again = galaxies.read_pattern("b.rle")
    assert (again.board, again.population) == (universe.board, universe.population)


@given(st.integers(0, 99))
def test_arrays_and_text_make_the_same_pattern(seed):
    mask = np.random.default_rng(seed).random((seed % 5 + 1, 2 + seed % 3)) < 0.5
    mask[0, 0] = mask[-1, -1] = True
    text = "\n".join("".join(".O"[cell] for cell in row) for row in mask.tolist())
    assert np.array_equal(galaxies.Pattern.from_array(mask.astype(int).tolist()).to_array(), mask)
    assert np.array_equal(galaxies.Pattern.from_text(f"!\r\n{text}").to_array(), mask)


def test_a_name_or_a_path_will_do_wherever_a_pattern_does(cli, tmp_path):
    galaxies.write_pattern("glider", "g.rle")
    answers = []
    for glider in (galaxies.named_pattern("glider"), "glider", "g.rle", tmp_path / "g.rle"):
        (universe := galaxies.Universe(9, 9)).place(glider, 2, 3)
        picture = galaxies.picture(glider, size=(32, 32), look="classic")
        later, facts = galaxies.evolve(glider, 6).to_array(), galaxies.info(glider)
        answers.append((universe.alive.tobytes(), picture.tobytes(), later.tobytes(), facts))
    assert answers[1:] == answers[:-1] and answers[0][-1] == cli("info", "glider", "--json").json


def test_a_call_prints_neither_warnings_nor_progress_into_a_log(capfd, monkeypatch):
    monkeypatch.setattr("galaxies.views.console._LOG_DELAYS", (0, 0))
    with pytest.warns(UserWarning, match="beyond the 9x9 board") as caught:
        galaxies.render("a.gif", "pulsar", dimensions=(9, 9), generations=5, **SMALL)
    assert capfd.readouterr() == ("", "") and caught[0].filename == __file__


def test_what_a_format_loses_is_a_warning():
    with pytest.warns(UserWarning, match="B36/S23"):
        galaxies.write_pattern(galaxies.evolve(soup(), 1, "HighLife"), "a.seed")


@pytest.mark.parametrize("autopilot", [True, False])
def test_a_switch_can_be_turned_on_and_off(autopilot):
    report = galaxies.render("a.png", duration=0, autopilot=autopilot, rng=1, **SMALL)
    assert ("autopilot" in report["modes"]) == autopilot


def test_a_picture_has_each_cell_in_its_place_and_changes_nothing():
    universe = soup()
    image = galaxies.picture(universe, size=(40, 24), look="plain")
    np.testing.assert_array_equal(np.asarray(image)[..., 0] < 128, universe.alive)
    assert (universe.generation, universe.edits) == (0, soup().edits)


@pytest.mark.parametrize("subject", [soup, lambda: galaxies.named_pattern("glider")])
def test_a_notebook_is_given_a_picture_that_the_life_fills(subject):
    pixels = np.asarray(Image.open(io.BytesIO(subject()._repr_png_())))
    assert (pixels.max(axis=2) > 150).mean() > 0.004


def test_render_does_what_the_command_does_and_prints_nothing(cli, capsys):
    cli("render", "--rng", 3, "--size", "96x54", "--mute", "--duration", 1, "--press", "0.5:G", "-o", "a.png")
    report = galaxies.render("b.png", rng=3, duration="1s", press=["0.5:G"], flame=None, **SMALL)
    assert (report["rng"], report["generation"], capsys.readouterr().out) == (3, 15, "")
    np.testing.assert_array_equal(Image.open("a.png"), Image.open("b.png"))


@pytest.mark.long
def test_a_universe_or_a_pattern_can_be_filmed_and_played():
    (later := soup()).step(6)
    assert galaxies.render("a.gif", soup(), generations=6, **SMALL)["population"] == later.population
    assert galaxies.play(soup(), paused=True, quit_after=0, rng=1, **SMALL)["population"] == soup().population
    pattern = galaxies.named_pattern("r-pentomino")
    assert galaxies.render("-a.png", pattern, generations=1103, **SMALL)["population"] == 116


def test_calls_can_be_repeated_and_leave_the_process_as_it_was(monkeypatch):
    def state():
        handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
        return dict(os.environ), handlers, sys.stderr, gc.get_freeze_count()

    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "7")
    monkeypatch.delenv("SDL_VIDEO_ALLOW_SCREENSAVER", raising=False)
    before = state()
    for _ in range(2):
        assert galaxies.play("glider", quit_after=0, **SMALL)["population"] == 5
        assert galaxies.render("a.png", "glider", generations=1, **SMALL)["population"] == 5
        with pytest.raises(galaxies.GalaxiesError):
            galaxies.play(display=9, **SMALL)
        assert state() == before


@pytest.mark.parametrize(
    ("call", "kind", "phrase"),
    [
        (lambda: galaxies.render("a.png", durration=1), TypeError, "did you mean duration"),
        (lambda: galaxies.play(help=True), TypeError, "no keyword 'help'"),
        (lambda: galaxies.play(mini="no"), TypeError, "True or False"),
        (lambda: galaxies.picture(soup(), pallete="aurora"), TypeError, "did you mean palette"),
        (lambda: galaxies.picture(5), TypeError, "not int"),
        (lambda: galaxies.Pattern(np.eye(3, dtype=int)), ValueError, "use Pattern.from_array"),
        (lambda: galaxies.Pattern(np.eye(2, dtype=bool)), ValueError, "use Pattern.from_array"),
        (lambda: galaxies.Pattern([[0, 1], [1, 1]]), ValueError, "a mask or coordinates"),
        (lambda: galaxies.Pattern([[3, 4], [3, 4]]), ValueError, "twice"),
        (lambda: galaxies.Pattern([[3, 4]], rule="B9"), ValueError, "B9"),
        (lambda: galaxies.Pattern([[0.5, 2]]), ValueError, "whole numbers"),
        (lambda: galaxies.Pattern.from_array([[0, 2]]), ValueError, "0s and 1s, not 2"),
        (lambda: galaxies.Pattern.from_array([[0, 1], [1]]), ValueError, "one length"),
        (lambda: galaxies.Pattern.from_text("hello"), ValueError, "the text"),
        (lambda: galaxies.evolve("gosper-gun", 10**9).to_array(), ValueError, "too many"),
        (lambda: galaxies.Universe(9, 9, edges="round"), ValueError, "wrap"),
        (lambda: galaxies.Universe(9.5, 9), TypeError, "width must be a whole number"),
        (lambda: soup().step(-1), ValueError, "backwards"),
        (lambda: soup().place([1, 0], 0, 0), ValueError, "2-D"),
        (lambda: soup().place("glider", 0.5, 0), TypeError, "x must be"),
        (lambda: galaxies.read_pattern(None), TypeError, "expected a path"),
        (lambda: galaxies.render("a.png", size=(0, 5)), UsageError, "size"),
        (lambda: galaxies.render("a.png", "--help"), galaxies.PatternError, "--help"),
        (lambda: galaxies.render("a.png", scene="spirl"), UsageError, "spiral"),
        (lambda: galaxies.render("a.png", soup(), rule="B2/S"), UsageError, "its own"),
        (lambda: galaxies.named_pattern("glidr"), galaxies.PatternError, "did you mean glider"),
        (lambda: galaxies.named_pattern(None), TypeError, "not NoneType"),
        (lambda: galaxies.evolve(soup(), 1e3), TypeError, "whole number"),
        (lambda: galaxies.evolve(soup(), 1, 23), TypeError, "expected a rule"),
        (lambda: galaxies.write_pattern(soup(), 1), TypeError, "expected a path"),
        (lambda: galaxies.picture(soup(), size=np.array([0, 5])), UsageError, "'0x5'"),
        (lambda: galaxies.evolve(soup(), -1), galaxies.PatternError, "backwards"),
        (lambda: galaxies.evolve(soup(), 1, "B0/S"), ValueError, "B0.*step a Universe"),
        (lambda: galaxies.write_pattern(soup(), "a.doc"), galaxies.PatternError, ".rle"),
    ],
)
def test_a_mistake_raises_one_of_our_errors(call, kind, phrase):
    with pytest.raises(galaxies.GalaxiesError, match=phrase) as caught:
        call()
    assert isinstance(caught.value, kind)


def test_the_manuals_other_examples_run():
    for example in EXAMPLES:
        exec(example, {})
    assert Image.open("gun.png").size == (640, 360) and os.path.exists("ring.jpg")


@pytest.mark.long
def test_a_real_notebook_shows_a_universe_and_a_picture():
    from nbclient import NotebookClient
    from nbformat.v4 import new_code_cell, new_notebook

    sources = (
        "import galaxies\nuniverse = galaxies.Universe(30, 20)\nuniverse.place([[1, 1, 1]], 9, 9)\nuniverse",
        "galaxies.picture(universe, size=(90, 60))",
        "from PIL import Image\ngalaxies.render('a.png', duration=1, size=(96, 54))\nImage.open('a.png')",
    )
    notebook = NotebookClient(new_notebook(cells=list(map(new_code_cell, sources))), timeout=120).execute()
    assert all("image/png" in cell.outputs[-1]["data"] for cell in notebook.cells)


def test_a_film_by_generations_has_them_all_at_any_speed(tmp_path):
    assert galaxies.render(tmp_path / "%d.png", "glider", generations=3, speed=5000, size=(32, 32))["generation"] == 3


def test_a_refusal_to_replace_a_file_names_the_keyword(tmp_path):
    (tmp_path / "notes.txt").write_text("Some notes.")
    with pytest.raises(galaxies.GalaxiesError, match="or force=True to"):
        galaxies.write_pattern("glider", tmp_path / "notes.txt")


def test_a_flipped_pattern_stays_on_its_board(tmp_path):
    galaxies.write_pattern(galaxies.Pattern.from_text("4 3\n1\n.o..\n..o.\nooo.\n").flipped(), tmp_path / "a.txt")
    assert galaxies.read_pattern(tmp_path / "a.txt").population == 5
