"""The real window on a virtual screen, driven from outside."""

import json
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from galaxies import read_pattern
from galaxies.storage.drawings import list_drawings
from galaxies.storage.store import Store
from galaxies.system import folders
from tests.support.desktop import is_showing, running, virtual_desktop, wait_for
from tests.support.programs import GALAXIES, needs

pytestmark = [needs("Xvfb", "xdotool", "openbox", "xprop"), pytest.mark.long]


@pytest.fixture(scope="module")
def desktop():
    with virtual_desktop(960, 540) as desktop:
        yield desktop


@pytest.fixture
def show(desktop, tmp_path):
    """Opens the show. Once the block ends, the dict that it gave holds the report."""

    @contextmanager
    def opened(*flags):
        report = {}
        command = (*GALAXIES, "--report", str(tmp_path / "r.json"), *map(str, flags))
        with running(*command, env=desktop.environment, stderr=subprocess.PIPE, text=True) as process:
            wait_for(lambda: is_showing(process))
            report["window"] = desktop.window()
            wait_for(lambda: desktop.xdotool("getactivewindow") == report["window"] and desktop.pixels().any())
            time.sleep(0.5)
            yield report, process
            time.sleep(0.3)
            process.terminate()
            assert (process.wait(10), process.stderr.read()) == (0, "")
        report |= json.loads((tmp_path / "r.json").read_text())

    return opened


def vividness(pixels):
    """Of a copy: on the live screen, white that turned black between two readings would count as a colour."""
    return np.ptp(pixels.copy(), axis=2).max()


def geometry(desktop, window):
    lines = desktop.xdotool("getwindowgeometry", "--shell", window).split()
    return tuple(int(line.partition("=")[2]) for line in lines[3:5])


def test_it_opens_full_screen_and_moving_and_changes_shape_without_losing_a_cell(desktop, show, cli):
    with show("--rng", 1, "--press", "1:space") as (report, _):
        window, first = report["window"], desktop.pixels().copy()
        assert "Galaxies" in desktop.call("xprop", "-id", window, "_NET_WM_NAME")
        assert "64 x 64" in desktop.call("xprop", "-id", window, "_NET_WM_ICON")
        wait_for(lambda: (desktop.pixels() != first).any())
        for key, size in [
            ("w", (480, 270)),
            ("w", (960, 540)),
            ("F11", (640, 360)),
            ("w", (480, 270)),
            ("w", (640, 360)),
        ]:
            desktop.xdotool("key", key)
            wait_for(lambda size=size: geometry(desktop, window) == size)
            time.sleep(0.2)
            assert ("ABOVE" in desktop.call("xprop", "-id", window, "_NET_WM_STATE")) == (size == (480, 270))
        desktop.xdotool("windowsize", window, 333, 444)
    cli("render", "--rng", 1, "--size", "960x540", "--duration", 1, "-o", "a.png", "--report", "film.json")
    assert report["population"] == json.loads(Path("film.json").read_text())["population"] > 0
    assert (report["rows"], report["columns"], report["generation"]) == (1088, 1088, 15)


def test_the_windows_frame_equals_renders_and_a_screenshot_has_no_overlays(desktop, show, cli):
    flags = ("--rng", 3, "--cell", 2, "--painter", "software", "--flame", "--press", "0.1:G", "--press", "2.7:space")
    cli("render", *flags, "--size", "960x540", "--duration", 9, "-o", "film.png")
    rendered = np.asarray(Image.open("film.png"))
    with show(*flags, "--press", "3:i", "--press", "3.1:s", "--press", "3.5:i"):
        wait_for(lambda: list(folders.pictures_folder().glob("*.png")))
        wait_for(lambda: (desktop.pixels() == rendered).all())
    np.testing.assert_array_equal(Image.open(next(folders.pictures_folder().glob("*.png"))), rendered)


def test_draw_a_glider_step_save_clear_undo_and_run_it(desktop, show, cli):
    with show("--dimensions", 21, 38, "--paused") as (report, _):
        desktop.xdotool("key", "e")
        for column, row in [(11, 5), (12, 6), (10, 7), (11, 7), (12, 7)]:
            desktop.xdotool("mousemove", 17 + 25 * column, 20 + 25 * row, "click", 1)
        desktop.xdotool("key", "n", "n", "n", "n", "ctrl+s")
        desktop.xdotool("type", "--delay", 40, "my glider")
        desktop.xdotool("key", "Return")
        wait_for((saved := folders.patterns_folder() / "my glider.rle").exists)
        desktop.xdotool("key", "z", "ctrl+z")
    assert (report["generation"], report["population"]) == (4, 5)
    rows = cli("run", saved, "--generations", 0, "--print").out.splitlines()[1:22]
    assert [row[11:14] for row in rows[6:9]] == [".o.", "..o", "ooo"]


@needs("xclip")
def test_clipboard_mouse_buttons_and_held_keys(desktop, show, tmp_path):
    (tmp_path / "in.rle").write_text("#C From a page\nx = 2, y = 2\n2o$2o!")
    xclip = ("xclip", "-selection", "clipboard")
    with (
        running(*xclip, "-quiet", str(tmp_path / "in.rle"), env=desktop.environment, stderr=subprocess.DEVNULL),
        show("--rng", 1, "--paused", "--press", "0:z") as (report, _),
    ):
        desktop.xdotool("mousemove", 600, 300, "click", 4, "click", 4, "key", "o", "sleep", 0.2, "click", 1)
        desktop.xdotool("mousedown", 2, "mousemove", 700, 400, "mouseup", 2, "key", "ctrl+v", "sleep", 0.4)
        desktop.xdotool("keydown", "shift", "sleep", 0.1, "click", 1, "sleep", 0.2, "keyup", "shift", "key", "ctrl+c")
        (tmp_path / "out.rle").write_text(
            wait_for(lambda: (text := desktop.call(*xclip, "-o")).startswith("#CX") and text)
        )
        desktop.xdotool(
            "keydown", "n", "sleep", 1, "keyup", "n", "key", "i", "sleep", 0.3, "mousemove", 240, 242, "click", 1
        )
    assert read_pattern(tmp_path / "out.rle").population == report["population"] == report["purple_population"] == 4
    assert report["generation"] > 4 and not report["paused"]


@needs("setxkbmap")
@pytest.mark.parametrize(("layout", "z", "m"), [("us", 52, 58), ("fr", 25, 47), ("de", 29, 58), ("ru", 52, 58)])
def test_stamps_with_caps_lock_on_other_layouts(desktop, show, layout, z, m):
    caps_lock, shift, g = 66, 50, 42
    desktop.call("setxkbmap", layout)
    try:
        with show("--rng", 2, "--paused") as (report, _):
            # The first key changes the server's keymap, on which SDL looks at what is held down by then.
            desktop.xdotool("key", caps_lock, "sleep", 0.4)
            desktop.xdotool("key", z, m, "keydown", shift, "key", g, "keyup", shift, "key", caps_lock)
    finally:
        desktop.call("setxkbmap", "us")
    assert (report["population"], report["purple_population"]) == (11 + 36, 36)


def test_mini_comes_back_where_it_was_left(desktop, show):
    def place():
        return desktop.xdotool("getwindowgeometry", "--shell", report["window"]).split()[1:3]

    with show("--mini") as (report, _):
        desktop.xdotool("windowmove", "--sync", report["window"], 70, 90)
        left_at = place()
    with show("--mini") as (report, _):
        wait_for(lambda: place() == left_at)  # The window manager first shifts it by its frame.
    assert Store().load_preferences()["mini_position"][0] in range(65, 80)


@pytest.mark.parametrize("ending", [["key", "Escape"], signal.SIGINT])
def test_escape_and_ctrl_c_end_it_cleanly(desktop, show, ending):
    with show("--rng", 1) as (_, process):
        desktop.xdotool(*ending) if isinstance(ending, list) else process.send_signal(ending)
        assert process.wait(10) == 0


@pytest.mark.parametrize("sign_of_life", [["key", "shift"], ["click", 1], ["mousemove", 300, 300]])
def test_the_screensaver_ignores_a_tremor_and_ends_for_a_person(desktop, show, sign_of_life):
    desktop.xdotool("mousemove", 100, 100)
    with show("--screensaver") as (_, process):
        desktop.xdotool("mousemove", 101, 101, "sleep", 0.1, "mousemove", 102, 100, "sleep", 0.3)
        assert process.poll() is None
        desktop.xdotool(*sign_of_life)
        assert process.wait(10) == 0


@needs("xev")
def test_it_draws_in_xscreensavers_window_and_ends_on_sigterm(desktop):
    with running("xev", "-geometry", "400x300+50+50", env=desktop.environment, stdout=subprocess.DEVNULL):
        host = wait_for(lambda: desktop.xdotool("search", "--onlyvisible", "--name", "Event Tester"))
        environment = desktop.environment | {"XSCREENSAVER_WINDOW": hex(int(host))}
        with running(*GALAXIES, "--screensaver", "-root", "--rng", "1", env=environment) as process:
            wait_for(lambda: vividness(desktop.pixels()[150:300, 150:350]) > 150)
            assert not desktop.pixels()[:, 470:].any()
            process.terminate()
            assert process.wait(1) == 0


def test_sleep_fades_the_picture_and_quits(desktop, show):
    with show("--rng", 1, "--sleep", "3s") as (_, process):
        levels = []
        while process.poll() is None:
            levels.append(desktop.pixels()[::4, ::4].mean())
            time.sleep(0.02)
    assert any(0 < level < 0.2 * max(levels) for level in levels[len(levels) // 2 :])


def test_no_display_and_a_wrong_monitor_are_one_line(desktop):
    unset = {
        key: value for key, value in desktop.environment.items() if "DISPLAY" not in key and key != "SDL_VIDEODRIVER"
    }
    for environment, status, phrase in ((unset, 1, "no display"), (desktop.environment, 2, "--display")):
        done = subprocess.run(
            [*GALAXIES, "--display", "3"], env=environment, capture_output=True, text=True, timeout=20
        )
        assert (done.returncode, done.stderr.count("\n"), phrase in done.stderr) == (status, 1, True)


@pytest.mark.parametrize("ending", ["hang up", "lose the display"])
def test_a_drawing_is_saved_however_the_show_is_cut_off(ending, tmp_path):
    presses = [f"--press=0:{key}" for key in ("z", "e", "enter", "right", "enter")]
    with virtual_desktop(320, 240) as desktop:
        command = (*GALAXIES, *presses, "--report", str(tmp_path / "r.json"))
        with running(*command, env=desktop.environment, stderr=subprocess.PIPE, text=True) as process:
            wait_for(lambda: is_showing(process) and vividness(desktop.pixels()) > 100)
            process.send_signal(signal.SIGHUP) if ending == "hang up" else desktop.server.terminate()
            expected = (0, "") if ending == "hang up" else (1, "galaxies: the display has gone\n")
            assert (process.wait(10), process.stderr.read()) == expected
    assert len(Store().load_show().snapshot.ages) == json.loads((tmp_path / "r.json").read_text())["population"] == 2
    assert len(list_drawings()) == 1


def test_the_keypad_with_num_lock_off_and_on(desktop, show):
    num_lock, keypad_8, keypad_2 = 77, 80, 88
    with show("--rng", 1, "--paused", "--press", "0:z", "--volume", 50) as (report, _):
        desktop.xdotool("key", keypad_2, keypad_8, keypad_8, num_lock, keypad_2, num_lock)
    assert report["volume"] == 55
    assert report["population"] == pytest.approx(0.12 * report["rows"] * report["columns"], rel=0.05)
