"""The show under sway, on a dense wide monitor and a tall one."""

import json
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil
import pytest

from tests.support.desktop import is_showing, running, virtual_desktop, wait_for
from tests.support.programs import GALAXIES, needs
from tests.support.sway import running_sway

pytestmark = [needs("sway", "swaymsg", "grim"), pytest.mark.long]

WIDE, TALL = "HEADLESS-1", "HEADLESS-2"
MONITORS = {WIDE: "resolution 1280x720 scale 2", TALL: "resolution 360x640"}
PATIENCE = 40


@pytest.fixture
def sway():
    with running_sway(MONITORS) as sway:
        yield sway


@contextmanager
def showing(sway, *flags, driver=None):
    """Gives its process, once it and all that it has started are showing."""
    command = (*GALAXIES, "--rng", "1", *map(str, flags))
    environment = sway.environment | ({"SDL_VIDEODRIVER": driver} if driver else {})
    with running(*command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        wait_for(lambda: is_showing(process), PATIENCE)
        process.followers = psutil.Process(process.pid).children()
        wait_for(lambda: all(map(is_showing, process.followers)), PATIENCE)
        yield process


def has_a_core_in_the_middle(pixels):
    """And a dark sky all along its edges."""
    height, width, _ = pixels.shape
    row, column = height // 2, width // 2
    reach = min(height, width) // 24  # Past the very middle, which burns white when the music swells.
    core = pixels[row - reach : row + reach, column - reach : column + reach].mean(axis=(0, 1))
    edges = np.concatenate((pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]))
    return core[0] > 200 and core[0] > core[2] + 20 and edges.mean() < 40


def is_sharp(pixels):
    """A picture that the compositor had doubled would have no detail between the pixels of a pair."""
    steps = np.abs(np.diff(pixels[..., 1].astype(int), axis=1))
    return steps[:, ::2].mean() > 0.8 * steps[:, 1::2].mean() and steps[:, ::2].max() > 100


def has_ended(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize("painter", ["software", "gl"])
def test_each_monitor_is_filled_with_a_sky_of_its_own_shape_and_only_the_first_has_sound(sway, tmp_path, painter):
    flags = ("--display", "all", "--camera", "still", "--painter", painter)  # A dive would leave the core behind.
    with showing(sway, *flags, "--report", tmp_path / "r.json") as process:
        for monitor, shape in ((WIDE, (720, 1280, 3)), (TALL, (640, 360, 3))):
            wait_for(lambda monitor=monitor: has_a_core_in_the_middle(sway.pixels(monitor)), PATIENCE)
            assert sway.pixels(monitor).shape == shape
            assert sway.windows()[monitor]["fullscreen_mode"] == 1
        assert is_sharp(sway.pixels(WIDE))
        (follower,) = process.followers
        playing = [any("SDLAudio" in name for name in thread_names(one.pid)) for one in (process, follower)]
        assert playing == [True, False]
        process.terminate()
        assert (process.wait(PATIENCE), process.stderr.read(), has_ended(follower)) == (0, "", True)
    assert json.loads((tmp_path / "r.json").read_text())["painter"] == painter


def thread_names(process):
    return [name.read_text() for name in Path(f"/proc/{process}/task").glob("*/comm")]


@pytest.mark.parametrize("event", ["close the second", "crash the second", "crash the first"])
def test_whatever_ends_one_sky_leaves_nothing_behind(sway, event):
    with showing(sway, "--screensaver", "--look", "classic", "--fps", 5) as process:
        (follower,) = process.followers
        wait_for(lambda: len(sway.windows()) == 2)
        if event == "close the second":
            sway.ask(f"[pid={follower.pid}] kill")
        else:
            (process if event == "crash the first" else follower).send_signal(signal.SIGKILL)
        status, complaint = process.wait(PATIENCE), process.stderr.read()
        wait_for(lambda: has_ended(follower) and not sway.windows())
    assert status == {"crash the second": 1, "crash the first": -signal.SIGKILL}.get(event, 0)
    assert complaint.count("\n") == complaint.count("monitor 1") == (event == "crash the second")


@pytest.mark.parametrize("painter", ["software", "gl"])
def test_at_scale_2_mini_and_its_text_are_twice_as_large_and_sharp(sway, painter):
    def width_of_panel(monitor, display):
        is_ready = is_sharp if monitor == WIDE else np.any  # Nothing can be doubled at scale 1.
        sway.ask(f"focus output {monitor}")
        flags = ("--look", "plain", "--paused", "--press", "0:z", "--press", "0:i")
        with showing(sway, "--mini", "--painter", painter, "--display", display, *flags):
            window = wait_for(lambda: sway.windows().get(monitor))
            assert (window["window_rect"]["width"], window["window_rect"]["height"]) == (480, 270)
            pixels = wait_for(lambda: (seen := sway.pixels(monitor)).max() == 255 and is_ready(seen) and [seen])[0]
            # Only the panel is so dark. The desktop is grey, and the paper white.
            is_panel = (pixels.max(axis=2) < 50) & (pixels[..., 2] > pixels[..., 0])
            widths = is_panel.sum(axis=1)
            return widths[widths > 0][:20].max()  # Notes lie lower.

    sway.ask(f"output {TALL} resolution 640x640")
    assert width_of_panel(WIDE, 0) == pytest.approx(2 * width_of_panel(TALL, 1), rel=0.03)


@needs("Xvfb", "xdotool", "openbox")
@pytest.mark.parametrize(
    ("xwayland", "driver", "shell"), [(False, None, "xdg_shell"), (True, None, "xdg_shell"), (True, "x11", "xwayland")]
)
def test_the_screensaver_stays_while_the_pointer_is_still_and_ends_when_it_moves(xwayland, driver, shell):
    with virtual_desktop(1100, 850) as desktop, running_sway({"X11-1": "scale 2"}, desktop.display, xwayland) as sway:
        desktop.xdotool("mousemove", 400, 300, "sleep", 0.2, "mousemove", 500, 400)
        with showing(sway, "--screensaver", driver=driver) as process:
            wait_for(lambda: process.poll() is not None or has_a_core_in_the_middle(sway.pixels("X11-1")), PATIENCE)
            desktop.xdotool("mousemove", 502, 401)
            time.sleep(0.5)
            assert process.poll() is None
            assert sway.windows()["X11-1"]["shell"] == shell
            desktop.xdotool("mousemove", 600, 300)
            assert process.wait(PATIENCE) == 0


@needs("Xvfb", "xdotool", "openbox")
@pytest.mark.parametrize("monitor", ["X11-1", "X11-2", "X11-3"])
def test_when_a_monitor_is_unplugged_each_of_the_others_has_one_sky(monitor):
    monitors = {"X11-1": "resolution 400x300", "X11-2": "resolution 300x400", "X11-3": "resolution 320x320"}
    with (
        virtual_desktop(1100, 850) as desktop,
        running_sway(monitors, inside=desktop.display) as sway,
        showing(sway, "--display", "all", "--look", "classic", "--fps", 5) as process,
    ):
        wait_for(lambda: len(sway.windows()) == 3)
        listed = desktop.call("xprop", "-root", "_NET_CLIENT_LIST").partition("#")[2].split(",")
        (window,) = (one.strip() for one in listed if monitor in desktop.xdotool("getwindowname", one.strip()))

        def unplug():
            """The window manager may miss a key, so this is tried again if the output is still there."""
            desktop.xdotool("windowactivate", "--sync", window, "key", "alt+F4")
            with suppress(TimeoutError):
                return wait_for(lambda: monitor not in (one["name"] for one in sway.ask("-t", "get_outputs")), 5)

        wait_for(unplug, PATIENCE)
        wait_for(lambda: all(map(has_ended, process.followers)), PATIENCE)
        wait_for(lambda: sway.windows().keys() == monitors.keys() - {monitor}, PATIENCE)
        # One that has ended is still a child until it has been waited for.
        (follower,) = wait_for(lambda: set(psutil.Process(process.pid).children()) - set(process.followers))
        wait_for(lambda: {window["pid"] for window in sway.windows().values()} == {process.pid, follower.pid}, PATIENCE)
        assert all(window["visible"] for window in sway.windows().values())
        process.terminate()
        assert (process.wait(PATIENCE), process.stderr.read(), has_ended(follower)) == (0, "", True)
