"""What only Windows does. `.ci/wine` runs these."""

import ctypes
import json
import os
import subprocess
import sys
import threading
from functools import partial

import pygame
import pytest
from PIL import ImageGrab

from galaxies import read_pattern
from galaxies.launchers.description import APP, installed_command
from galaxies.system import folders
from galaxies.system.files import write_atomically
from tests.support.applications import driving
from tests.support.desktop import running, wait_for
from tests.support.programs import GALAXIES
from tests.support.shows import empty_plan, press

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")

PATIENCE = 90
CLOSE, KEY_DOWN, NEXT = 0x10, 0x100, 2
# In a console of its own: pipe a pattern in, and type spaces until the run has started and reported.
TYPIST = """
import ctypes, msvcrt, os, struct, subprocess, sys, time
run = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=os.open("CONOUT$", os.O_RDWR))
run.stdin.write(b"3o!"), run.stdin.close()
keyboard = os.open("CONIN$", os.O_RDWR)
space = struct.pack("<H2xiHHHHI", 1, True, 1, 0x20, 0x39, 0x20, 0)
for _ in range(100):
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(keyboard))
    ctypes.windll.kernel32.WriteConsoleInputW(handle, space, 1, ctypes.byref(ctypes.c_ulong()))
    time.sleep(0.5)
    if run.poll() is not None:
        sys.exit(run.returncode)
run.kill()
sys.exit(99)
"""
# Explorer's windows in either arrangement. It prints the one that a wallpaper belongs in, the icons and the picture.
# The wallpaper runs in the same process, as Wine shows no child of another process's window.
SHELL = """
import ctypes, struct, sys
user, is_shared = ctypes.windll.user32, sys.argv[1] == "1"
procedure = ctypes.cast(user.DefWindowProcW, ctypes.c_void_p).value
def window(kind, parent=None, size=(user.GetSystemMetrics(0), user.GetSystemMetrics(1)), more=0):
    name = ctypes.create_unicode_buffer(kind)
    user.RegisterClassW(struct.pack("IPiiPPPPPP", 0, procedure, 0, 0, 0, 0, 0, 0, 0, ctypes.addressof(name)))
    style = ctypes.c_uint(0x16000000 | (0x40000000 if parent else 0x80000000))
    return user.CreateWindowExW(more, kind, "", style, 0, 0, *size, parent, None, None, None)
if is_shared:
    shell = window("Progman", more=0x200000)
    print(shell, window("SHELLDLL_DefView", shell, (64, 64)), window("WorkerW", shell), flush=True)
else:
    shell, picture = window("Progman", size=(1, 1)), window("WorkerW")
    front = window("WorkerW", size=(64, 64), more=8)  # It stays on top.
    print(picture, window("SHELLDLL_DefView", front, (64, 64)), picture, flush=True)
from galaxies.cli.main import main
sys.exit(main(sys.argv[2:]))
"""


def test_nul_is_not_taken_for_a_terminal(tmp_path):
    command = (*GALAXIES, "run", "glider", "-o", tmp_path / "n.rle")
    subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, timeout=PATIENCE, check=True)
    assert read_pattern(tmp_path / "n.rle").population == 5


def test_keys_are_read_after_a_pattern_has_been_piped_in(tmp_path):
    command = (*GALAXIES, "run", "-", "--step", "-o", tmp_path / "n.rle")
    typist = (sys.executable, "-c", TYPIST, *command)
    subprocess.run(typist, creationflags=subprocess.CREATE_NEW_CONSOLE, timeout=PATIENCE, check=True)
    assert read_pattern(tmp_path / "n.rle").population == 3


def test_a_closed_pipe_does_not_cost_the_file(tmp_path):
    command = (*GALAXIES, "run", "pulsar", "--print", "--keep-going", "--generations", "999", "-o", tmp_path / "n.rle")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.read(9)
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, b"")
    assert read_pattern(tmp_path / "n.rle").population == 48


def test_a_save_waits_for_a_file_that_is_open_for_a_moment(tmp_path):
    (path := tmp_path / "busy").write_bytes(b"old")
    threading.Timer(0.4, path.open("rb").close).start()
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new"


def test_any_alphabet_goes_down_a_pipe(tmp_path):
    (path := tmp_path / "a.rle").write_text("#N 銀河 Мигалка\nx = 3, y = 1\n3o!", encoding="utf-8")
    assert "銀河 Мигалка".encode() in subprocess.check_output([*GALAXIES, "info", path])
    assert "銀河".encode() in subprocess.run([*GALAXIES, "info", "銀河.rle"], capture_output=True).stderr


def test_an_input_method_is_on_only_in_a_text_field(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "windows")
    with driving(empty_plan(40, 30, "classic", volume=0), (320, 240)) as app:
        states = []
        for key in ("up", "ctrl+s", "escape"):
            press(app.session, key)
            app.tick()
            states.append(bool(ctypes.windll.imm32.ImmGetContext(app.window.window.handle)))
    assert states == [False, True, False]


@pytest.fixture
def screensaver(cli, home, monkeypatch):
    """Installed, and checked to leave no trace once removed."""
    monkeypatch.setenv("APPDATA", str(home / "Roaming"))
    monkeypatch.setenv("SDL_VIDEODRIVER", "windows")
    assert cli("desktop", "install").out.count("Wrote ") == 5
    yield folders.state_folder() / "Galaxies.scr"
    assert cli("desktop", "remove").out.count("Removed ") == 5
    running_shows = home / "Temp" / "galaxies"  # An empty folder, which a show leaves among the temporary files.
    assert set(home.rglob("*")) <= {running_shows, running_shows.parent}


def window_of(title):
    user = ctypes.windll.user32
    window = user.FindWindowW(None, title)
    return window if user.IsWindowVisible(window) else None


def has_a_bright_middle(window, least=150):
    user, rect = ctypes.windll.user32, (ctypes.c_long * 4)()
    user.GetWindowRect(window, rect)
    return ImageGrab.grab().getpixel(((rect[0] + rect[2]) // 2, (rect[1] + rect[3]) // 2))[0] > least


def test_the_screensaver_shows_previews_and_offers_its_settings(screensaver):
    user = ctypes.windll.user32
    with running(screensaver, "/s") as process:
        window = wait_for(lambda: (found := window_of("Galaxies")) and has_a_bright_middle(found) and found, PATIENCE)
        user.PostMessageW(window, KEY_DOWN, ord("A"), 0x1E0001)
        assert process.wait(PATIENCE) == 0

    pygame.display.init()
    settings = pygame.Window("Settings", (152, 112), always_on_top=True)
    with running(screensaver, "/p", str(settings.handle)) as process:

        def is_previewing():
            pygame.event.pump()
            return has_a_bright_middle(settings.handle)

        wait_for(is_previewing, PATIENCE)
        user.PostMessageW(user.FindWindowExW(settings.handle, None, None, None), CLOSE, 0, 0)
        wait_for(lambda: pygame.event.pump() or process.poll() == 0, PATIENCE)
    settings.destroy()
    pygame.quit()

    with running(screensaver, "/c:0") as process:
        user.PostMessageW(wait_for(lambda: window_of("Galaxies"), PATIENCE), CLOSE, 0, 0)
        assert process.wait(PATIENCE) == 0


def test_the_start_menu_entry_starts_the_show_with_no_console(screensaver, home, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    report = tmp_path / "r.json"
    os.startfile(next(home.rglob("Galaxies.lnk")), arguments=f'--rng 1 --size 64x64 --quit-after 0 --report "{report}"')
    wait_for(report.exists, PATIENCE)
    assert json.loads(report.read_text())["population"] > 0
    program = installed_command(APP).read_bytes()
    subsystem = int.from_bytes(program[0x3C:0x40], "little") + 0x5C
    assert program[subsystem] == 2  # A windowed program, where one with a console has 3.


def test_the_wallpaper_lies_between_the_shells_picture_and_its_icons(cli, monkeypatch):
    """Against stand-ins for Explorer's windows, as they were before Windows 11 24H2 and as they are since."""
    user = ctypes.windll.user32
    if user.FindWindowW("Progman", None):
        pytest.skip("a real desktop is showing")
    monkeypatch.setenv("SDL_VIDEODRIVER", "windows")
    for is_shared in (False, True):
        flags = ("--wallpaper", "--rng", "1", "--painter", "software")
        with running(sys.executable, "-c", SHELL, str(int(is_shared)), *flags, stdout=subprocess.PIPE) as process:
            parent, icons, picture = map(int, process.stdout.readline().split())
            ours = wait_for(partial(user.FindWindowExW, parent, None, None, "Galaxies wallpaper"), PATIENCE)
            wait_for(partial(has_a_bright_middle, ours, 90), 25)
            assert not user.IsWindowEnabled(ours)
            assert not is_shared or (user.GetWindow(icons, NEXT), user.GetWindow(ours, NEXT)) == (ours, picture)
            assert (cli("send", "quit").status, process.wait(PATIENCE)) == (0, 0)
