"""The launcher for macOS: an app that only starts the show."""

import plistlib
import shlex
from pathlib import Path

from galaxies import __version__
from galaxies.launchers.description import APP, LauncherFiles, OwnFile, icon_file, installed_command

_ICON_SIDE = 512


def launcher_files() -> LauncherFiles:
    contents = Path.home() / "Applications" / "Galaxies.app" / "Contents"
    facts = {
        "CFBundleName": "Galaxies",
        "CFBundleIdentifier": "local.galaxies.launcher",
        "CFBundleExecutable": "Galaxies",
        "CFBundleIconFile": "Galaxies.icns",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": __version__,
        "LSArchitecturePriority": ["arm64", "x86_64"],  # A script would otherwise be started under Rosetta.
        "NSHighResolutionCapable": True,
    }
    script = f"#!/bin/sh\nexec {shlex.quote(str(installed_command(APP)))}\n"
    files = (
        OwnFile("the app's description", contents / "Info.plist", plistlib.dumps(facts)),
        OwnFile("its program", contents / "MacOS" / "Galaxies", script.encode(), is_executable=True),
        OwnFile("its icon", contents / "Resources" / "Galaxies.icns", icon_file(_ICON_SIDE, "ICNS")),
    )
    return LauncherFiles(files)
