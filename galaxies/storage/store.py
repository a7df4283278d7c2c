"""What comes back next time: the viewer's preferences, and the universe for `--resume`.

A file that is damaged, or was written by a newer Galaxies, is set aside and never overwritten.
"""

import secrets
from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from galaxies.errors import GalaxiesError
from galaxies.storage.drawings import Kind, keep_drawing
from galaxies.storage.preferences import PREFERENCES, parse_preferences
from galaxies.storage.universes import SavedShow, parse_show, show_bytes
from galaxies.storage.versions import problem_of
from galaxies.system import folders
from galaxies.system.files import read_if_there, replace_file, unused_name, write_atomically, writing

Stored = TypeVar("Stored")


class Store:
    """The saved preferences and universe. Loading never raises, but adds to `warnings`. Saving raises GalaxiesError."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self.token = secrets.token_hex(8)  # It tells this run's universes from those of others.
        self._kept: dict[str | None, Path] = {}  # By owner, as a copy that is still running will save again.
        self._preferences_file = folders.state_folder() / "preferences.json"
        self._universe_file = folders.state_folder() / "universe.npz"

    def load_preferences(self) -> dict[str, Any]:
        return self._load(self._preferences_file, parse_preferences) or {}

    def load_show(self) -> SavedShow | None:
        return self._load(self._universe_file, parse_show)

    def save_preferences(self, changes: Mapping[str, Any]) -> None:
        """Save only `changes`, so that two copies at once keep each other's choices. A value of None is forgotten."""
        preferences = (self._read(self._preferences_file, parse_preferences) or {}) | dict(changes)
        kept = {name: value for name, value in preferences.items() if value is not None}
        write_atomically(self._preferences_file, PREFERENCES.write(kept))

    def save_show(self, saved: SavedShow) -> None:
        """Save the universe for `--resume`.

        A pattern that another run left running joins the drawings first, unless this is the same one, resumed.
        """
        earlier = self._read(self._universe_file, parse_show)
        if earlier and earlier.owner not in (None, saved.owner, self.token):
            with writing(self._universe_file):
                date = datetime.fromtimestamp(self._universe_file.stat().st_mtime)
            path = self._kept.get(earlier.owner)
            self._kept[earlier.owner] = keep_drawing(show_bytes(earlier), date, Kind.LEFT_RUNNING, path)
        write_atomically(self._universe_file, show_bytes(saved))

    def _load(self, path: Path, parse: Callable[[bytes], Stored]) -> Stored | None:
        try:
            return self._read(path, parse)
        except GalaxiesError as error:
            self.warnings.append(f"Starting afresh: {error}")
            return None

    def _read(self, path: Path, parse: Callable[[bytes], Stored]) -> Stored | None:
        """Return the parsed file, or None if it is missing or had to be set aside."""
        if (data := read_if_there(path)) is None:
            return None
        try:
            return parse(data)
        except MemoryError:
            raise GalaxiesError(f"cannot read {path}: out of memory") from None
        except Exception as error:  # json, zipfile and numpy raise almost anything on a damaged file.
            problem = problem_of(error)
        aside = unused_name(path.with_stem(f"{path.stem}-set-aside"))
        with writing(aside):
            replace_file(path, aside)
        self.warnings.append(f"{path.name} {problem}, and was set aside as {folders.abbreviated(aside)}")
        return None
