"""Where things live: what ships with Galaxies, and the platform's folders for the user's own."""

import os
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

from galaxies.errors import GalaxiesError, cause
from galaxies.system.files import is_hidden
from galaxies.text import natural_order

_APP = "galaxies"


@cache
def bundled(name: str) -> Path:
    """Return the folder `name`, music or backgrounds. A wheel holds it inside the package, and a checkout beside it."""
    package = Path(__file__).resolve().parents[1]
    return package / name if (package / name).is_dir() else package.parent / name


def config_file() -> Path:
    return platformdirs.user_config_path(_APP, appauthor=False) / "config.toml"


def state_folder() -> Path:
    return platformdirs.user_state_path(_APP, appauthor=False)


def drawings_folder() -> Path:
    return state_folder() / "drawings"


def patterns_folder() -> Path:
    return platformdirs.user_data_path(_APP, appauthor=False) / "patterns"


def pictures_folder() -> Path:
    return platformdirs.user_pictures_path()


def bundled_backgrounds() -> list[Path]:
    return files_in(bundled("backgrounds"), (".jpg",))


def files_in(folder: Path, suffixes: Collection[str]) -> list[Path]:
    """Return the visible files with these `suffixes` in and below `folder`, in the natural order of their names.

    Links are followed, but not upwards, and no folder is read twice. One inside that cannot be read is left out.
    """
    try:
        to_visit = _entries_of(folder)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise GalaxiesError(f"cannot read {folder}: {cause(error)}") from error
    real = Path(os.path.realpath(folder))
    files, visited = [], {real, *real.parents}
    while to_visit:
        entry = to_visit.pop()
        with suppress(OSError):
            if is_hidden(entry):
                continue
            if entry.is_file() and (path := Path(entry)).suffix.lower() in suffixes:
                files.append(path)
            elif entry.is_dir() and (real := Path(os.path.realpath(entry))) not in visited:
                visited.add(real)
                to_visit += _entries_of(entry)
    return files


def _entries_of(folder: os.PathLike[str]) -> list[os.DirEntry[str]]:
    """Return the entries of `folder` in reverse order, so that a stack pops the first one first."""
    with os.scandir(folder) as entries:
        return sorted(entries, key=lambda entry: natural_order(entry.name), reverse=True)


def abbreviated(path: Path) -> str:
    """Return `path` for display, with ~ for the home folder."""
    home = Path.home()
    return str("~" / path.relative_to(home)) if path.is_relative_to(home) else str(path)
