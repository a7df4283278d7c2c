"""`--wallpaper` on a virtual X11 desktop."""

import json
import subprocess
import time
from contextlib import closing, contextmanager

import numpy as np
import pytest
from PIL import Image

from galaxies.settings.precedence import resolve
from galaxies.settings.table import Settings
from galaxies.system import folders, remote
from galaxies.system.wallpaper.host import is_covered
from tests.support.desktop import is_showing, running, virtual_desktop, wait_for
from tests.support.programs import GALAXIES, needs

on_x11 = needs("Xvfb", "xdotool", "openbox", "xprop", "xrandr", "xset")
GREEN, WHITE = 0x008000, 0xFFFFFF


@pytest.fixture
def desktop():
    with virtual_desktop(640, 360) as desktop:
        yield desktop


@pytest.fixture
def server(desktop):
    with closing(pytest.importorskip("Xlib.display").Display(desktop.display)) as server:
        yield server


@pytest.fixture
def wallpaper(desktop, tmp_path):
    """Starts a wallpaper with a red background, which is easily told from all else."""
    Image.new("RGB", (32, 18), (90, 0, 0)).save(tmp_path / "red.png")

    @contextmanager
    def started(*flags):
        command = (*GALAXIES, "--wallpaper", "--background", tmp_path / "red.png", "--look", "classic", *flags)
        with running(*command, env=desktop.environment, stderr=subprocess.PIPE, text=True) as process:
            wait_for(lambda: process.poll() is not None or is_showing(process))
            yield process

    return started


def is_red(pixels):
    pixels = np.array(pixels)
    return ((pixels[..., 0] > 10) & (pixels[..., 1:] < 5).all(axis=-1)).mean() > 0.5


def moves(desktop, seconds=1.5):
    before = desktop.pixels().copy()
    time.sleep(seconds)
    return (desktop.pixels() != before).any()


def other_window(server, place, kind="NORMAL", colour=GREEN):
    window = server.screen().root.create_window(*place, 0, 0, background_pixel=colour)
    atom = server.get_atom
    window.change_property(atom("_NET_WM_WINDOW_TYPE"), atom("ATOM"), 32, [atom(f"_NET_WM_WINDOW_TYPE_{kind}")])
    window.map()
    wait_for(lambda: window.get_attributes().map_state == 2)
    return window


def icon_on(server, window, left, top):
    window.create_window(left, top, 20, 20, 0, 0, background_pixel=WHITE).map()
    server.sync()


@pytest.mark.long
@on_x11
@pytest.mark.parametrize("painter", ["software", pytest.param("gl", marks=needs("glslangValidator"))])
def test_it_lives_behind_windows_on_every_workspace_takes_no_input_and_leaves_nothing(
    desktop, server, wallpaper, cli, painter
):
    desktop.xdotool("set_num_desktops", 2)
    terminal = other_window(server, (250, 130, 100, 100))
    wait_for(lambda: desktop.xdotool("getwindowfocus", "-f") == str(terminal.id))
    before, pointed_at = desktop.pixels().copy(), desktop.xdotool("mousemove", 20, 20, "getmouselocation")
    with wallpaper("--painter", painter) as process:
        wait_for(lambda: is_red(desktop.pixels()) and moves(desktop, 0.2))
        assert desktop.words("<u4")[180, 310] & WHITE == GREEN
        assert desktop.xdotool("getwindowfocus", "-f") == str(terminal.id)
        assert desktop.xdotool("getmouselocation") == pointed_at
        assert "SKIP_TASKBAR" in desktop.call("xprop", "-id", desktop.window(), "_NET_WM_STATE")
        desktop.xdotool("set_desktop", 1)
        wait_for(lambda: is_red(desktop.pixels()[150:200, 290:330]))
        desktop.xdotool("set_desktop", 0)
        assert cli("send", "quit").status == 0
        assert (process.wait(10), process.stderr.read()) == (0, "")
    wait_for(lambda: (desktop.pixels() == before).all())
    assert not list(folders.state_folder().glob("*.npz")) and not remote.running_shows()


@pytest.mark.long
@on_x11
@pytest.mark.parametrize("hider", ["a maximised window", "the screensaver"])
def test_it_stops_while_nobody_can_see_it(desktop, server, wallpaper, tmp_path, hider):
    if hider == "the screensaver":
        desktop.call("xset", "s", "activate")
    else:
        other_window(server, (0, 0, 640, 360))
    with wallpaper("--quit-after", "2", "--report", tmp_path / "r.json") as process:
        assert process.wait(20) == 0
    report = json.loads((tmp_path / "r.json").read_text())
    assert (report["frames"], report["generation"]) == (0, 0)


@pytest.mark.long
@on_x11
def test_it_goes_on_when_it_is_uncovered(desktop, server, wallpaper):
    cover = other_window(server, (0, 0, 640, 360))
    with wallpaper():
        cover.destroy()
        server.sync()
        wait_for(lambda: is_red(desktop.pixels()) and moves(desktop, 0.2))


@pytest.mark.long
@on_x11
def test_a_desktops_own_icons_show_through_as_they_come_and_keep_their_clicks(desktop, server, wallpaper):
    theirs = other_window(server, (0, 0, 640, 360), "DESKTOP")
    icon_on(server, theirs, 10, 10)
    pointed_at, screen = desktop.xdotool("mousemove", 300, 20, "getmouselocation"), desktop.words("<u4")
    with wallpaper():
        wait_for(lambda: is_red(desktop.pixels()))
        assert (screen[10:30, 10:30] & WHITE == WHITE).all()
        icon_on(server, theirs, 10, 60)
        wait_for(lambda: (screen[60:80, 10:30] & WHITE == WHITE).all())
        assert desktop.xdotool("getmouselocation") == pointed_at
        desktop.xdotool("click", 1, "sleep", 0.1)  # This raises the desktop over us.
        wait_for(lambda: is_red(desktop.pixels()) and not (screen & WHITE == GREEN).any())


@pytest.mark.long
@on_x11
def test_it_refuses_to_hide_icons_that_it_cannot_make_out(desktop, server, wallpaper):
    theirs = other_window(server, (0, 0, 640, 360), "DESKTOP")
    for third, colour in enumerate((0x000080, WHITE)):
        theirs.create_window(0, 120 * third, 640, 120, 0, 0, background_pixel=colour).map()
    server.sync()
    with wallpaper() as process:
        assert process.wait(20) == 1 and "icons cannot be told" in process.stderr.read()


@pytest.mark.long
@on_x11
def test_it_follows_monitors_as_they_come_and_go(desktop, wallpaper, cli):
    def widths():
        windows = desktop.xdotool("search", "--onlyvisible", "--class", "^galaxies$").split()
        return sorted(desktop.xdotool("getwindowgeometry", window).rpartition(" ")[2] for window in windows)

    with wallpaper() as process:
        wait_for(lambda: widths() == ["640x360"])
        desktop.call("xrandr", "--setmonitor", "left", "400/1x360/1+0+0", "screen")
        desktop.call("xrandr", "--setmonitor", "right", "240/1x360/1+400+0", "none")
        wait_for(lambda: widths() == ["240x360", "400x360"] and is_red(desktop.pixels()[:, 400:]))
        assert cli("send", "space").status == 0
        wait_for(lambda: not moves(desktop))
        for name in ("right", "left"):
            desktop.call("xrandr", "--delmonitor", name)
        wait_for(lambda: widths() == ["640x360"])
        assert process.poll() is None


@pytest.mark.long
@on_x11
def test_a_second_replaces_the_first(wallpaper):
    with wallpaper() as first, wallpaper() as second:
        assert (first.wait(10), second.poll()) == (0, None)


@pytest.mark.parametrize("words", [("--wallpaper",), ("desktop", "install", "--wallpaper")])
@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_where_it_cannot_work_one_line_points_to_a_film(cli, monkeypatch, home, words, platform):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-9")
    monkeypatch.setattr("galaxies.system.wallpaper.starting.sys", type("sys", (), {"platform": platform}))
    cli(*words).assert_refused(1, "Wayland" if platform == "linux" else "macOS", "render --loop")
    assert not list(home.rglob("*.desktop"))


def test_it_is_silent_wordless_and_everywhere_whatever_the_show_is_configured_to_be():
    config = {"volume": 80, "names": True, "mini": True, "display": 1, "shot": "among", "sleep": 60}
    settings = resolve(Settings.of({"wallpaper": True}), config)
    assert (settings.mute, settings.names, settings.mini) == (True, False, False)
    assert (settings.display, settings.shot, settings.sleep) == ("all", "whole", None)


def test_windows_hide_a_monitor_between_them_but_not_from_another():
    monitor, left, right = (1000, 0, 800, 600), (1000, 20, 400, 580), (1400, 20, 400, 580)
    assert is_covered(monitor, [left, right])
    assert not is_covered(monitor, [left, (0, 0, 1000, 600)])
