"""The universes that the viewer drew, stamped or left running, each in a file named for its kind and date."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from pathlib import Path

from galaxies.errors import GalaxiesError
from galaxies.storage.universes import SavedShow, parse_show
from galaxies.storage.versions import problem_of
from galaxies.system import folders
from galaxies.system.files import reading, write_atomically, writing

MOST_STAMPED = 20
_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"(|stamped-|left-)([0-9]{4}-[0-9]{2}-[0-9]{2}-[0-9]{6})(?:-([0-9]+))?")


class Kind(Enum):
    """How a drawing came about. The value starts the file's name. Only stamped ones are ever deleted unasked."""

    DRAWN = ""
    STAMPED = "stamped-"
    LEFT_RUNNING = "left-"


@dataclass(frozen=True)
class Drawing:
    """A file in the drawings folder."""

    path: Path
    kind: Kind
    time: str  # As in its name.
    number: int  # Among those of the same second.

    @property
    def date(self) -> str:
        day, _, clock = self.time.rpartition("-")
        return f"{day} {clock[:2]}:{clock[2:4]}"

    @property
    def title(self) -> str:
        return f"{self.kind.name.replace('_', ' ').capitalize()} {self.date}"

    def load(self) -> SavedShow:
        with reading(self.path):
            data = self.path.read_bytes()
        try:
            return parse_show(data)
        except Exception as error:  # json, zipfile and numpy raise almost anything on a damaged file.
            raise GalaxiesError(f"{folders.abbreviated(self.path)} {problem_of(error)}") from None

    def delete(self) -> None:
        with writing(self.path):
            self.path.unlink(missing_ok=True)


def list_drawings() -> list[Drawing]:
    """Return the saved drawings, newest first."""
    found = []
    for path in folders.files_in(folders.drawings_folder(), (".npz",)):
        if name := _NAME.fullmatch(path.stem):
            found.append(Drawing(path, Kind(name[1]), name[2], int(name[3] or 1)))
    return sorted(found, key=lambda drawing: (drawing.time, drawing.number), reverse=True)


def keep_drawing(data: bytes, date: datetime, kind: Kind = Kind.DRAWN, path: Path | None = None) -> Path:
    """Write a new drawing, or a later state of the one at `path`, and return its path."""
    with writing(folders.drawings_folder()):
        path = path or _new_path(date.strftime(_TIME), kind)
    write_atomically(path, data)
    if kind is Kind.STAMPED:
        others = [drawing for drawing in list_drawings() if drawing.kind is kind and drawing.path != path]
        for old in others[MOST_STAMPED - 1 :]:
            with suppress(GalaxiesError):
                old.delete()
    return path


def _new_path(time: str, kind: Kind) -> Path:
    number = 1 + max((drawing.number for drawing in list_drawings() if drawing.time == time), default=0)
    return folders.drawings_folder() / f"{kind.value}{time}{f'-{number}' if number > 1 else ''}.npz"
