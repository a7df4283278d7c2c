"""The launcher for Windows: a Start menu entry, and a screensaver."""

import os
import sys
from pathlib import Path

import platformdirs

from galaxies.launchers.description import (
    APP,
    SCREENSAVER,
    START_WALLPAPER,
    STOP_WALLPAPER,
    SUMMARY,
    LauncherFiles,
    OwnFile,
    icon_file,
    installed_command,
)
from galaxies.system import folders
from galaxies.system.win32 import shortcut_bytes

_ICON_SIDE = 256


def launcher_files() -> LauncherFiles:
    roaming = Path(os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming")
    menu, folder = roaming / "Microsoft" / "Windows" / "Start Menu" / "Programs", folders.state_folder()
    purpose, startup = "the Start menu entry", menu / "Startup"
    if "windowsapps" in sys.base_prefix.lower():
        # What the Microsoft Store's Python writes under AppData goes to a private copy, which Windows does not see.
        menu, folder, purpose = platformdirs.user_desktop_path(), Path.home() / "Galaxies", "the desktop shortcut"
    icon, screensaver = folder / "Galaxies.ico", folder / "Galaxies.scr"

    def shortcut(purpose: str, path: Path, arguments: str = "") -> OwnFile:
        content = shortcut_bytes(installed_command(APP), icon, SUMMARY, arguments)
        return OwnFile(purpose, path, content, mark=SUMMARY.encode("utf-16-le"))

    files = (
        OwnFile("the icon", icon, icon_file(_ICON_SIDE, "ICO")),
        shortcut(purpose, menu / "Galaxies.lnk"),
        shortcut("Start wallpaper", menu / "Galaxies - Start wallpaper.lnk", START_WALLPAPER),
        shortcut("Stop wallpaper", menu / "Galaxies - Stop wallpaper.lnk", STOP_WALLPAPER),
        # A screensaver is any program with that ending. This one holds the full path of its Python.
        OwnFile("the screensaver", screensaver, installed_command(SCREENSAVER).read_bytes()),
    )
    starter = shortcut("the wallpaper's start at log-in", startup / "Galaxies wallpaper.lnk", START_WALLPAPER)
    advice = f"To make it your screensaver, right-click {screensaver} and choose Install."
    return LauncherFiles(files, advice=(advice,), at_log_in=starter)
