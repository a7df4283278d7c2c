"""The launcher for Linux and its relatives: the freedesktop.org files, and XScreenSaver."""

import re
import shlex
from pathlib import Path

import platformdirs

from galaxies.launchers import xscreensaver
from galaxies.launchers.description import (
    APP,
    SCREENSAVER,
    START_WALLPAPER,
    STOP_WALLPAPER,
    SUMMARY,
    Index,
    LauncherFiles,
    OwnFile,
    icon_file,
    installed_command,
)

_ICON_SIDE = 256
_MEDIA_TYPE = "text/x-life-pattern"
_SUFFIXES = ("rle", "mc", "mcl", "cells", "lif", "life", "seed")

_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Galaxies
GenericName=Game of Life
Comment={summary}
Icon=galaxies
TryExec={path}
Exec={command} %f
Terminal=false
StartupWMClass=galaxies
Categories=Game;Simulation;
Keywords=life;conway;ambient;screensaver;
MimeType={media_type};
Actions=mini;full-screen;start-wallpaper;stop-wallpaper;

[Desktop Action mini]
Name=Mini
Exec={command} --mini

[Desktop Action full-screen]
Name=Full screen
Exec={command} --no-mini --no-windowed

[Desktop Action start-wallpaper]
Name=Start wallpaper
Exec={command} {start}

[Desktop Action stop-wallpaper]
Name=Stop wallpaper
Exec={command} {stop}
"""
_AT_LOG_IN = """\
[Desktop Entry]
Type=Application
Name=Galaxies wallpaper
Icon=galaxies
TryExec={path}
Exec={command} {start}
Terminal=false
"""
# Bitmaps end in .rle too. As ours is a kind of text, the content decides between them.
_TYPE = """\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{media_type}">
    <comment>Game of Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <icon name="galaxies"/>
{globs}
  </mime-type>
</mime-info>
"""


def launcher_files() -> LauncherFiles:
    data = platformdirs.user_data_path()
    applications, types = data / "applications", data / "mime" / "packages"
    icons = data / "icons" / "hicolor" / f"{_ICON_SIDE}x{_ICON_SIDE}" / "apps"
    globs = "\n".join(f'    <glob pattern="*.{suffix}"/>' for suffix in _SUFFIXES)
    files = (
        OwnFile("the launcher entry", applications / "galaxies.desktop", entry_for(installed_command(APP)).encode()),
        OwnFile("its icon", icons / "galaxies.png", icon_file(_ICON_SIDE, "PNG")),
        OwnFile(
            '"Open with" for patterns',
            types / "galaxies.xml",
            _TYPE.format(media_type=_MEDIA_TYPE, globs=globs).encode(),
        ),
    )
    indexes = (
        Index("update-mime-database", types.parent / "mime.cache", types),
        Index("update-desktop-database", applications / "mimeinfo.cache", applications),
    )
    starter = OwnFile(
        "the wallpaper's start at log-in",
        platformdirs.user_config_path() / "autostart" / "galaxies-wallpaper.desktop",
        entry_for(installed_command(APP), _AT_LOG_IN).encode(),
    )
    if not xscreensaver.is_in_use():
        return LauncherFiles(
            files, indexes, None, ("XScreenSaver is not installed. If you add it, run this again.",), starter
        )
    page = OwnFile("XScreenSaver's settings page", data / "galaxies" / f"{SCREENSAVER}.xml", xscreensaver.page())
    advice = (
        "XScreenSaver looks for settings pages only in a folder of the system's. To see ours there:",
        f"  sudo ln -sf {shlex.quote(str(page.path))} {xscreensaver.PAGES}",
    )
    return LauncherFiles((*files, page), indexes, installed_command(SCREENSAVER), advice, starter)


def entry_for(command: Path, form: str = _ENTRY) -> str:
    """Return the .desktop file that runs `command`. A launcher undoes the file's escapes first, then the quoting."""
    word = re.sub(r'["`$\\]', r"\\\g<0>", str(command)).replace("%", "%%")
    # GLib looks for the program before it has made %% into %.
    quoted = f'env "{word}"' if "%" in word else f'"{word}"'
    path, line = (text.replace("\\", "\\\\") for text in (str(command), quoted))
    return form.format(
        start=START_WALLPAPER, stop=STOP_WALLPAPER, summary=SUMMARY, path=path, command=line, media_type=_MEDIA_TYPE
    )
