"""X displays that are out of the ordinary."""

import subprocess

import pytest
from PIL import Image

from galaxies.system import x11
from tests.support.desktop import is_showing, running, virtual_desktop, wait_for
from tests.support.programs import GALAXIES, needs

pytestmark = [needs("Xvfb", "xdotool", "openbox", "xprop"), pytest.mark.long]


@pytest.fixture
def desktop(monkeypatch):
    with virtual_desktop(1280, 720) as desktop:
        monkeypatch.setenv("DISPLAY", desktop.display)
        yield desktop


@pytest.mark.parametrize(("depth", "word", "red"), [(16, "<u2", 0xF800), (30, "<u4", 0x3FF00000)])
def test_a_shallow_or_deep_screen_shows_the_right_colours(depth, word, red, tmp_path):
    Image.new("RGB", (32, 24), (60, 0, 0)).save(tmp_path / "red.png")
    flags = ("--look", "classic", "--paused", "--press", "0:z", "--background", tmp_path / "red.png")
    with (
        virtual_desktop(320, 240, depth) as desktop,
        running(*GALAXIES, *flags, env=desktop.environment, stderr=subprocess.PIPE, text=True) as process,
    ):
        top_rows = desktop.words(word)[:20]
        green_and_blue = (red - 1) & ~red
        wait_for(lambda: process.poll() or ((top_rows & red).all() and not (top_rows & green_and_blue).any()))
        process.terminate()
        assert (process.wait(10), process.stderr.read()) == (0, "")


def test_a_wrong_window_id_is_one_line(desktop):
    command = (*GALAXIES, "--window-id", "0x1234567")
    done = subprocess.run(command, env=desktop.environment, capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stderr) == (2, "galaxies: there is no window 0x1234567 to draw in\n")
    assert all(map(x11.lacks_window, (0, -5, 2**70)))


def test_mini_is_twice_as_large_at_200_percent(desktop):
    desktop.call("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi:\t192")
    with running(*GALAXIES, "--mini", "--look", "classic", env=desktop.environment) as process:
        wait_for(lambda: is_showing(process))
        assert "960x540" in desktop.xdotool("getwindowgeometry", desktop.window())


@needs("xrandr")
def test_monitors_are_counted_as_they_come_and_go(desktop):
    desktop.call("xrandr", "--setmonitor", "second", "100/26x100/26+0+0", "none")
    assert len(x11.monitors()) == 2 and [0, 0, 100, 100] in x11.monitors()
    desktop.call("xrandr", "--delmonitor", "second")
    assert len(x11.monitors()) == 1


@needs("xrandr")
def test_a_screen_that_is_split_in_two_monitors_does_not_end_the_screensaver(desktop):
    desktop.call("xrandr", "--setmonitor", "second", "100/26x100/26+0+0", "none")
    command = (*GALAXIES, "--screensaver", "--look", "classic", "--paused", "--quit-after", "3")
    done = subprocess.run(command, env=desktop.environment, capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stderr) == (0, "")
