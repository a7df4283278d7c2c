"""The last few universes that the viewer drew or edited, each in a file named for its date."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from galaxies import folders
from galaxies.errors import GalaxiesError, cause
from galaxies.files import unused_name, write_atomically, writing
from galaxies.store.universes import SavedShow, parse_show
from galaxies.store.versions import problem_of

KEPT_DRAWINGS = 20
_MOST_STAMPED = 5  # When room is short. They are quickly made, and must not crowd out what was drawn with care.
_STAMPED = "stamped-"
_NAME = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2})-([0-9]{2})([0-9]{2})[0-9]{2}(?:-([0-9]+))?")


@dataclass(frozen=True)
class Drawing:
    path: Path
    date: str

    def load(self) -> SavedShow:
        try:
            data = self.path.read_bytes()
        except OSError as error:
            raise GalaxiesError(f"cannot read {self.path}: {cause(error)}") from error
        try:
            return parse_show(data)
        except Exception as error:  # json, zipfile and numpy raise almost anything on a damaged file.
            raise GalaxiesError(f"{folders.abbreviated(self.path)} {problem_of(error)}") from None


def list_drawings() -> list[Drawing]:
    """Newest first."""
    found = {}
    for path in folders.files_in(folders.drawings_folder(), (".npz",)):
        if name := _NAME.fullmatch(path.stem.removeprefix(_STAMPED)):
            day, hour, minute, repeat = name.groups()
            found[name.string[: name.end(3) + 2], int(repeat or 1), path] = Drawing(path, f"{day} {hour}:{minute}")
    return [found[order] for order in sorted(found, reverse=True)]


def keep_drawing(data: bytes, date: datetime, path: Path | None = None, is_stamped: bool = False) -> Path:
    """Write a new drawing, or a later state of the one at `path`, and let the oldest go.

    One that `is_stamped` was edited in a running show.
    """
    name = f"{_STAMPED if is_stamped else ''}{date:%Y-%m-%d-%H%M%S}.npz"
    with writing(folders.drawings_folder()):
        path = path or unused_name(folders.drawings_folder() / name)
    write_atomically(path, data)
    others = [drawing.path for drawing in list_drawings() if drawing.path != path]
    spare = [other for other in others if other.name.startswith(_STAMPED)][_MOST_STAMPED - 1 :]
    for old in sorted(others, key=lambda other: other in spare)[KEPT_DRAWINGS - 1 :]:
        with suppress(OSError):
            old.unlink()
    return path
