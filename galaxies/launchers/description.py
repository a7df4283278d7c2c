"""A description of the files that a system needs to launch Galaxies, and what goes into them."""

import io
import sysconfig
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from galaxies.errors import GalaxiesError
from galaxies.paint.icon import icon
from galaxies.text import printable

APP, SCREENSAVER = "galaxies-app", "galaxies-screensaver"  # Commands that need no terminal.
START_WALLPAPER, STOP_WALLPAPER = "--wallpaper", "send --wallpaper quit"
SUMMARY = "A glowing Game of Life universe, with a soundtrack"


@dataclass(frozen=True)
class OwnFile:
    """A file to install, with the `purpose` that messages call it by."""

    purpose: str
    path: Path
    content: bytes
    is_executable: bool = False
    mark: bytes | None = None  # By which it is still known for ours if the system rewrites it.


@dataclass(frozen=True)
class Index:
    """A desktop database. The system finds the files in `sources` only through `cache`, which `tool` makes."""

    tool: str
    cache: Path
    sources: Path

    @property
    def folder(self) -> Path:
        return self.cache.parent


@dataclass(frozen=True)
class LauncherFiles:
    """Everything to install on one system, and the advice to print afterwards."""

    files: tuple[OwnFile, ...] = ()
    indexes: tuple[Index, ...] = ()
    xscreensaver_program: Path | None = None
    advice: tuple[str, ...] = ()
    at_log_in: OwnFile | None = None  # It starts the wallpaper, and is installed only if that is asked for.


def installed_command(name: str) -> Path:
    """Return the path of the command `name` for this copy of Galaxies, wherever pip, pipx or uv has put it."""
    places = [Path(sysconfig.get_path("scripts"), name + (sysconfig.get_config_var("EXE") or ""))]
    for distribution in metadata.distributions(name="galaxies"):
        places += [Path(file.locate()).resolve() for file in distribution.files or () if file.stem == name]
    if not (command := next(filter(Path.is_file, places), None)):
        raise GalaxiesError(f"the command {name} is missing; install Galaxies again with pip, pipx or uv")
    if not str(command).isprintable():
        raise GalaxiesError(f"a launcher cannot name {printable(str(command))}; install Galaxies in a plainer path")
    return command


def icon_file(side: int, kind: str) -> bytes:
    """Return the icon, `side` pixels square, encoded in Pillow's format `kind`."""
    icon(side).save(file := io.BytesIO(), kind)
    return file.getvalue()
