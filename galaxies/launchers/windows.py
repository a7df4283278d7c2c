"""The launcher for Windows: a Start menu entry, and a screensaver."""

import os
import sys
from pathlib import Path

import platformdirs

from galaxies.launchers.kit import APP, SCREENSAVER, SUMMARY, LauncherFiles, OwnFile, icon_file, installed_command
from galaxies.system import folders
from galaxies.system.win32 import shortcut_bytes

_ICON_SIDE = 256


def launcher_files() -> LauncherFiles:
    roaming = Path(os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming")
    menu, folder = roaming / "Microsoft" / "Windows" / "Start Menu" / "Programs", folders.state_folder()
    purpose = "the Start menu entry"
    if "windowsapps" in sys.base_prefix.lower():
        # What the Microsoft Store's Python writes under AppData goes to a private copy, which Windows does not see.
        menu, folder, purpose = platformdirs.user_desktop_path(), Path.home() / "Galaxies", "the desktop shortcut"
    entry, icon, screensaver = menu / "Galaxies.lnk", folder / "Galaxies.ico", folder / "Galaxies.scr"
    shortcut = shortcut_bytes(installed_command(APP), icon, SUMMARY)
    files = (
        OwnFile("the icon", icon, icon_file(_ICON_SIDE, "ICO")),
        OwnFile(purpose, entry, shortcut, mark=SUMMARY.encode("utf-16-le")),
        # A screensaver is any program with that ending. This one holds the full path of its Python.
        OwnFile("the screensaver", screensaver, installed_command(SCREENSAVER).read_bytes()),
    )
    return LauncherFiles(files, advice=(f"To make it your screensaver, right-click {screensaver} and choose Install.",))
