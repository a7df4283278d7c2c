"""The last few universes that the viewer drew or edited, each in a file named for its date."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from galaxies import folders
from galaxies.errors import GalaxiesError
from galaxies.files import reading, write_atomically, writing
from galaxies.store.universes import SavedShow, parse_show
from galaxies.store.versions import problem_of

KEPT_DRAWINGS = 20
_MOST_STAMPED = 5  # When room is short. They are quickly made, and must not crowd out what was drawn with care.
_STAMPED = "stamped-"
_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2}-[0-9]{6})(?:-([0-9]+))?")


@dataclass(frozen=True)
class Drawing:
    path: Path
    time: str  # As in its name.
    number: int  # Among those of the same second.

    @property
    def date(self) -> str:
        day, _, clock = self.time.rpartition("-")
        return f"{day} {clock[:2]}:{clock[2:4]}"

    def load(self) -> SavedShow:
        with reading(self.path):
            data = self.path.read_bytes()
        try:
            return parse_show(data)
        except Exception as error:  # json, zipfile and numpy raise almost anything on a damaged file.
            raise GalaxiesError(f"{folders.abbreviated(self.path)} {problem_of(error)}") from None


def list_drawings() -> list[Drawing]:
    """Newest first."""
    found = []
    for path in folders.files_in(folders.drawings_folder(), (".npz",)):
        if name := _NAME.fullmatch(path.stem.removeprefix(_STAMPED)):
            found.append(Drawing(path, name[1], int(name[2] or 1)))
    return sorted(found, key=lambda drawing: (drawing.time, drawing.number), reverse=True)


def keep_drawing(data: bytes, date: datetime, path: Path | None = None, is_stamped: bool = False) -> Path:
    """Write a new drawing, or a later state of the one at `path`, and let the oldest go.

    One that `is_stamped` was edited in a running show.
    """
    with writing(folders.drawings_folder()):
        path = path or _new_path(date.strftime(_TIME), _STAMPED if is_stamped else "")
    write_atomically(path, data)
    others = [drawing.path for drawing in list_drawings() if drawing.path != path]
    spare = [other for other in others if other.name.startswith(_STAMPED)][_MOST_STAMPED - 1 :]
    for old in sorted(others, key=lambda other: other in spare)[KEPT_DRAWINGS - 1 :]:
        with suppress(OSError):
            old.unlink()
    return path


def _new_path(time: str, prefix: str) -> Path:
    number = 1 + max((drawing.number for drawing in list_drawings() if drawing.time == time), default=0)
    return folders.drawings_folder() / f"{prefix}{time}{f'-{number}' if number > 1 else ''}.npz"
