"""Choosing a painter, and carrying on when OpenGL fails."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from galaxies.light.backdrops import Backdrops
from galaxies.light.nebula.beads import NONE_LIT
from galaxies.light.nebula.knots import NO_KNOTS
from galaxies.light.nebula.stars import NO_STARS
from galaxies.paint.gl.starting import GlFailure, start_painter
from galaxies.system import folders
from galaxies.views.window.budgets import CardBudget
from tests.support.desktop import running, virtual_desktop, wait_for
from tests.support.graphics import gl_painter
from tests.support.programs import GALAXIES, needs
from tests.views.test_window import geometry

SMALL = ("--size", "160x90", "--rng", "1")
# Each is run before the program starts, and makes the driver that is here pass for a card with that fault.
A_REAL_CARD = """
from galaxies.paint.gl import starting
import re
starting._EMULATORS, starting.may_have_graphics_card = re.compile('^$'), lambda: True
"""
FAULTS = {
    "none": "",
    "a shader fails": """
import moderngl
compile = moderngl.Context.program
moderngl.Context.program = lambda self, vertex, fragment: compile(self, vertex, fragment + 'oops')
""",
    "a wrong picture": "from galaxies.paint.gl.nebula import GlSkyPainter; GlSkyPainter.paint = lambda *_: None",
    "an error later on": """
import itertools, moderngl
from galaxies.paint.gl.painter import GlPainter
paint, count = GlPainter.paint, itertools.count()
def failing(*arguments):
    if next(count) > 14:
        raise moderngl.Error('out of memory')
    paint(*arguments)
GlPainter.paint = failing
""",
    "too slow": "from galaxies.views.window import budgets; budgets._BUSY = budgets._TOO_SLOW = 0",
}
ABSENCES = {
    "no moderngl": ("import sys; sys.modules['moderngl'] = None", {}),
    "an old driver": ("", {"MESA_GL_VERSION_OVERRIDE": "2.1"}),
}


@pytest.fixture(scope="module")
def desktop():
    gl_painter().context.release()
    with virtual_desktop(640, 360) as desktop:
        yield desktop


def galaxies_after(preparation, *words, environment):
    program = f"{preparation}\nfrom galaxies.cli.main import main\nraise SystemExit(main())"
    report = Path(os.environ["HOME"], "r.json")
    command = [sys.executable, "-c", program, *map(str, words), "--report", report]
    environment = environment | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    return done, json.loads(report.read_text()) if report.exists() else None


@pytest.fixture(scope="module")
def population(tmp_path_factory):
    """After one second."""
    folder = tmp_path_factory.mktemp("film")
    flags = ("--duration", "1", "--painter", "software", "--report", "r.json")
    subprocess.run([*GALAXIES, "render", *SMALL, *flags, "-o", "a.png"], cwd=folder, check=True)
    return json.loads((folder / "r.json").read_text())["population"]


@pytest.mark.long
@needs("Xvfb", "xdotool", "openbox")
@pytest.mark.parametrize("fault", FAULTS)
def test_when_a_real_card_fails_the_show_says_so_and_loses_no_cell(desktop, population, fault):
    preparation = f"{A_REAL_CARD}\n{FAULTS[fault]}"
    flags = (*SMALL, "--press", "1:space", "--quit-after", 1.5)
    done, report = galaxies_after(preparation, *flags, environment=desktop.environment)
    assert (done.returncode, report["population"]) == (0, population), done.stderr
    assert report["painter"] == ("gl" if fault == "none" else "software")
    assert done.stderr.count("\n") == done.stderr.count("The graphics card failed") == (fault != "none")


A_DISPLAY = """
import atexit, time
from galaxies.views.window import budgets, own_window
syncs, glows, flip, painted = [], [], own_window.OwnWindow._show_screen, budgets.GlowBudget.count_frame
def blocking(self):
    flip(self)
    time.sleep(-time.perf_counter() % {period})
def watching(self, *times):
    painted(self, *times)
    glows.append(self.affords_glow)
own_window.OwnWindow._show_screen, budgets.GlowBudget.count_frame = blocking, watching
own_window.enable_vsync = lambda: syncs.append(True)
budgets._SLOW_FOR = 0.7
atexit.register(lambda: print(len(syncs), all(glows)))
"""


@pytest.mark.long
@needs("Xvfb", "xdotool", "openbox")
@pytest.mark.parametrize("refreshes", [60, 75, 144, 4])  # The last is as a hidden window on Wayland.
def test_waiting_for_the_display_is_not_taken_for_slowness(desktop, population, refreshes):
    preparation = A_REAL_CARD + A_DISPLAY.format(period=1 / refreshes)
    flags = (*SMALL, "--press", "1:space", "--quit-after", 1.5)
    done, report = galaxies_after(preparation, *flags, environment=desktop.environment)
    assert (done.stderr, done.stdout, report["painter"], report["population"]) == ("", "1 True\n", "gl", population)


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "loss"),
    [
        ("knots", lambda frame: with_sky(frame, knots=NO_KNOTS)),
        ("stars", lambda frame: with_sky(frame, stars=NO_STARS)),
        ("beads", lambda frame: with_sky(frame, beads=NONE_LIT)),
        ("flame", lambda frame: frame._replace(flame=None)),
        ("background", lambda frame: frame._replace(backdrops=Backdrops())),
    ],
)
def test_a_driver_that_leaves_out_any_kind_of_light_fails_its_trial(monkeypatch, name, loss):
    gl_painter().context.release()
    from galaxies.paint.gl.painter import GlPainter

    picture = GlPainter.picture
    monkeypatch.setattr(GlPainter, "picture", lambda self, frame: picture(self, loss(frame)))
    with pytest.raises(GlFailure, match=f"picture of {name} came out wrong"):
        start_painter(needs_real_card=False, headless=True)


@pytest.mark.parametrize(("at_full_size", "coarseness"), [(0.005, 1), (0.012, 1.5), (0.03, 2), (0.3, 3)])
def test_soft_light_settles_at_the_finest_that_the_card_can_afford(at_full_size, coarseness):
    budget, seen = CardBudget(), []
    for stall in (1, *[0] * 30):
        budget.count(stall + at_full_size / budget.coarseness**2)
        seen.append(budget.coarseness)
    assert set(seen[10:]) == {coarseness} and not budget.is_hopeless
    for _ in range(8):
        budget.count(0.001)
    assert budget.coarseness == 1


def with_sky(frame, **parts):
    view_layers = tuple(layer._replace(picture=layer.picture._replace(**parts)) for layer in frame.view_layers)
    return frame._replace(life=view_layers or frame.life)


@pytest.mark.long
@needs("Xvfb", "xdotool", "openbox")
@pytest.mark.parametrize("absence", [*ABSENCES, "a software driver"])
def test_with_no_card_the_show_says_nothing_unless_opengl_was_asked_for(desktop, absence):
    preparation, variables = ABSENCES.get(absence, ("", {"LIBGL_ALWAYS_SOFTWARE": "1"}))
    flags, environment = (*SMALL, "--quit-after", 0.1), desktop.environment | variables
    done, report = galaxies_after(preparation, *flags, environment=environment)
    assert (done.returncode, done.stderr, report["painter"]) == (0, "", "software")
    if absence in ABSENCES:
        done, _ = galaxies_after(preparation, *flags, "--painter", "gl", environment=environment)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1) and "cannot paint with OpenGL" in done.stderr


@pytest.mark.long
@pytest.mark.parametrize(
    ("fault", "choice"), [("none", "auto"), ("an error later on", "auto"), ("a shader fails", "gl")]
)
def test_a_film_uses_a_card_with_no_display_and_carries_on_without_it(home, fault, choice):
    gl_painter().context.release()
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    flags = ("render", *SMALL, "--duration", 0.5, "--painter", choice, "-o", home / "%d.png")
    done, report = galaxies_after(f"{A_REAL_CARD}\n{FAULTS[fault]}", *flags, environment=environment)
    assert (done.returncode, done.stderr.count("\n")) == (choice == "gl", fault != "none"), done.stderr
    assert len(list(home.glob("*.png"))) == (0 if choice == "gl" else 15)
    assert choice == "gl" or report["painter"] == ("gl" if fault == "none" else "software")


@pytest.mark.long
@needs("Xvfb", "xdotool", "openbox")
def test_opengl_fills_the_window_in_every_shape_and_takes_screenshots(desktop):
    command = (*GALAXIES, "--painter", "gl", "--rng", "1", "--look", "plain", "--paused", "--press", "0:z")
    with running(*command, "--press", "0:g", env=desktop.environment, stderr=subprocess.PIPE) as process:
        window = desktop.window()
        for key, size in [("s", (640, 360)), ("w", (480, 270)), ("w", (640, 360)), ("F11", (426, 240))]:
            wait_for(lambda: desktop.xdotool("getactivewindow") == window and desktop.pixels().any())
            time.sleep(0.3)
            desktop.xdotool("key", key)
            wait_for(lambda size=size: geometry(desktop, window) == size)
            wait_for(lambda size=size: 0.85 < (desktop.pixels().min(axis=2) == 255).sum() / np.prod(size) < 1.02)
        screenshot = np.asarray(Image.open(wait_for(lambda: next(folders.pictures_folder().glob("*.png"), None))))
        process.terminate()
        assert (process.wait(10), process.stderr.read()) == (0, b"")
    assert (screenshot.shape, (screenshot[..., 0] == 0).sum()) == ((360, 640, 3), 36)
