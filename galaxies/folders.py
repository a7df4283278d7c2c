"""Where things live: what ships with Galaxies, and the platform's folders for the user's own."""

from collections.abc import Collection
from pathlib import Path

import platformdirs

from galaxies.errors import GalaxiesError, cause

_APP = "galaxies"


def bundled(name: str) -> Path:
    """A wheel holds music/ and backgrounds/ inside the package; a checkout holds them beside it."""
    package = Path(__file__).resolve().parent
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
    """The visible files of some types in and below a folder, in order of name."""
    try:
        found = (path for path in folder.rglob("*") if path.suffix.lower() in suffixes)
        return sorted(path for path in found if not path.name.startswith(".") and path.is_file())
    except OSError as error:
        raise GalaxiesError(f"cannot read {folder}: {cause(error)}") from error


def abbreviated(path: Path) -> str:
    """A path as short as it can be shown: the home folder is ~."""
    home = Path.home()
    return str("~" / path.relative_to(home)) if path.is_relative_to(home) else str(path)
