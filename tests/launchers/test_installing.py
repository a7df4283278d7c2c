"""`galaxies desktop`, in a scratch home. The files for Linux and macOS can be made on any POSIX system."""

import json
import plistlib
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from galaxies.launchers import description, linux, macos, windows
from galaxies.launchers.installation import receipt_file
from tests.support.desktop import wait_for
from tests.support.programs import needs

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX paths")

ANOTHER_ENTRY = "[Desktop Entry]\nType=Application\nName=Other\nExec=true %f\nMimeType=text/plain;\n"


def contents(folder):
    return {path: path.read_bytes() if path.is_file() else None for path in folder.rglob("*")}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture
def desktop(cli, monkeypatch):
    monkeypatch.setattr("galaxies.system.FAMILY", "linux")
    monkeypatch.setattr("galaxies.launchers.xscreensaver.is_in_use", lambda: True)

    def run(action):
        finished = cli("desktop", action)
        assert (finished.status, finished.err) == (0, "")
        return finished.out

    return run


@pytest.fixture
def entry(home):
    return home / ".local/share/applications/galaxies.desktop"


@pytest.mark.long
@pytest.mark.parametrize(("family", "is_lived_in"), [("linux", False), ("linux", True), ("macos", True)])
def test_both_can_be_run_twice_and_leave_the_home_as_it_was(desktop, home, entry, monkeypatch, family, is_lived_in):
    monkeypatch.setattr("galaxies.system.FAMILY", family)
    if is_lived_in:
        write(entry.with_name("other.desktop"), ANOTHER_ENTRY)
        write(home / ".xscreensaver", "timeout: 0:10:00")
        (home / "Applications").mkdir()
    before = contents(home)
    first = desktop("install")
    installed = contents(home)
    assert first.count("Wrote ") == {"linux": 5, "macos": 3}[family]
    assert desktop("install") == first.replace("Wrote ", "Kept ")
    assert contents(home) == installed
    assert desktop("remove").count("Removed ") == first.count("Wrote ")
    assert contents(home) == before
    assert desktop("remove") == "Nothing was installed\n"
    assert contents(home) == before


def test_a_file_that_is_not_ours_or_has_been_changed_is_left(desktop, home, entry):
    write(entry, ANOTHER_ENTRY)
    assert "Left out the launcher entry" in desktop("install")
    icon = next(home.rglob("galaxies.png"))
    icon.write_bytes(b"my own")
    assert desktop("remove").count("Left ") == 2
    assert (entry.read_text(), icon.read_bytes()) == (ANOTHER_ENTRY, b"my own")


def test_a_link_is_not_followed_to_another_file(desktop, home, entry):
    entry.parent.mkdir(parents=True)
    entry.symlink_to(home / "elsewhere")
    desktop("install")
    desktop("remove")
    assert entry.is_symlink() and not entry.exists()


def test_an_entry_that_has_been_moved_and_linked_is_left(desktop, home, entry):
    desktop("install")
    entry.symlink_to(entry.rename(home / "dotfile"))
    assert "Left " in desktop("remove")
    assert entry.is_symlink() and entry.exists()


def test_installing_from_another_place_replaces_our_own_files(desktop, home, entry, monkeypatch):
    before = contents(home)
    desktop("install")
    monkeypatch.setattr(linux, "installed_command", lambda name: Path("/moved", name))
    desktop("install")
    assert "/moved/galaxies-app" in entry.read_text()
    assert (home / ".xscreensaver").read_text().count("galaxies-screensaver") == 1
    assert "/moved/" in (home / ".xscreensaver").read_text()
    desktop("remove")
    assert contents(home) == before


@needs("update-desktop-database")
def test_an_index_that_another_program_has_come_to_need_stays(desktop, entry):
    desktop("install")
    write(entry.with_name("other.desktop"), ANOTHER_ENTRY)
    desktop("remove")
    assert entry.with_name("mimeinfo.cache").read_text() == "[MIME Cache]\ntext/plain=other.desktop;\n"


def test_a_failure_half_way_can_still_be_undone(desktop, cli, home):
    write(home / ".local/share/mime", "a file, where a folder should be")
    before = contents(home)
    cli("desktop", "install").assert_refused(1, "cannot write", "mime")
    desktop("remove")
    assert contents(home) == before


@pytest.mark.parametrize(
    ("receipt", "phrase"),
    [
        ("{", "damaged"),
        ("[]", "damaged"),
        ({"version": 1, "files": ["/a"]}, "damaged"),
        ({"version": 1, "folders": ["relative"]}, "damaged"),
        ({"version": 1, "index_made": {"/a": [1]}}, "damaged"),
        ({"version": 2}, "newer"),
    ],
)
def test_a_bad_receipt_is_one_line_and_nothing_is_touched(desktop, cli, home, receipt, phrase):
    desktop("install")
    receipt_file().write_text(receipt if isinstance(receipt, str) else json.dumps(receipt))
    before = contents(home)
    cli("desktop", "remove").assert_refused(1, "desktop.json", phrase)
    assert contents(home) == before


@pytest.mark.long
@needs("desktop-file-validate", "gio", "update-mime-database", "update-desktop-database")
@pytest.mark.parametrize("name", ["my apps", "100% 'a' \"b\" $c `d` \\e; é"])
def test_the_entry_is_valid_and_opens_a_pattern_in_the_show_from_any_path(desktop, entry, tmp_path, monkeypatch, name):
    (folder := tmp_path / name).symlink_to(description.installed_command(description.APP).parent)
    monkeypatch.setattr(linux, "installed_command", lambda command: folder / command)
    desktop("install")
    assert subprocess.check_output(["desktop-file-validate", entry]) == b""

    write(tmp_path / "home/.config/galaxies/config.toml", 'size = "64x64"\nquit-after = 0\nreport = "r.json"')
    write(pattern := tmp_path / "my 50% blinker.rle", "x = 3, y = 1\n3o!")
    assert b"text/x-life-pattern" in subprocess.check_output(["gio", "info", "-a", "standard::content-type", pattern])
    assert b"galaxies.desktop" in subprocess.check_output(["gio", "mime", "text/x-life-pattern"])
    subprocess.run(["gio", "launch", entry, pattern], check=True)
    wait_for((report := tmp_path / "r.json").exists)
    assert json.loads(report.read_text())["population"] == 3


def test_the_mac_app_names_its_own_parts_and_starts_our_command(desktop, home, tmp_path, monkeypatch):
    write(command := tmp_path / "it's here", "#!/bin/sh\necho started\n")
    command.chmod(0o755)
    monkeypatch.setattr("galaxies.system.FAMILY", "macos")
    monkeypatch.setattr(macos, "installed_command", lambda name: command)
    desktop("install")
    app = home / "Applications/Galaxies.app/Contents"
    facts = plistlib.loads((app / "Info.plist").read_bytes())
    assert facts["LSArchitecturePriority"][0] == "arm64"
    with Image.open(app / "Resources" / facts["CFBundleIconFile"]) as icon:
        assert icon.format == "ICNS"
    assert subprocess.check_output([app / "MacOS" / facts["CFBundleExecutable"]]) == b"started\n"


@pytest.mark.parametrize(
    ("prefix", "is_in_app_data"), [("C:/Python", True), ("C:/Program Files/WindowsApps/Py", False)]
)
def test_the_microsoft_stores_python_writes_where_windows_will_look(home, monkeypatch, prefix, is_in_app_data):
    write(command := home / "galaxies.exe", "")
    monkeypatch.setattr(windows, "installed_command", lambda name: command)
    monkeypatch.setattr(windows, "shortcut_bytes", lambda *_: b"")
    monkeypatch.setattr(windows.folders, "state_folder", lambda: home / "AppData/Local/galaxies")
    monkeypatch.delenv("APPDATA", raising=False)
    monkeypatch.setattr("sys.base_prefix", prefix)
    assert ["AppData" in file.path.parts for file in windows.launcher_files().files] == [is_in_app_data] * 5


def test_a_command_that_is_missing_is_named(cli, monkeypatch):
    monkeypatch.setattr(linux, "APP", "galaxies-lost")
    monkeypatch.setattr("galaxies.system.FAMILY", "linux")
    cli("desktop", "install").assert_refused(1, "galaxies-lost", "pipx")
    assert not contents(Path.home())


@needs("desktop-file-validate")
def test_the_wallpaper_starts_at_log_in_only_once_asked_and_until_that_is_undone(desktop, cli, home, entry):
    before, starter = contents(home), home / ".config/autostart/galaxies-wallpaper.desktop"
    desktop("install")
    assert not starter.exists()
    assert '" --wallpaper\n' in entry.read_text() and '" send --wallpaper quit\n' in entry.read_text()
    for flags, starts in ((["--wallpaper"], True), ([], True), (["--no-wallpaper"], False), (["--wallpaper"], True)):
        assert (cli("desktop", "install", *flags).status, starter.exists()) == (0, starts)
    assert subprocess.check_output(["desktop-file-validate", starter]) == b""
    desktop("remove")
    assert contents(home) == before
