"""What comes back next time: the viewer's preferences, and the universe for `--resume`.

A file that is damaged, or was written by a newer Galaxies, is set aside and never overwritten.
"""

import io
import json
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from galaxies import folders
from galaxies.errors import GalaxiesError, cause
from galaxies.files import unused_name, write_atomically, writing
from galaxies.life.notation import parse_rule
from galaxies.life.purple import BARREN_LIMIT
from galaxies.life.rules import Board, Rule
from galaxies.life.universe import Snapshot, Universe
from galaxies.show.settings import DARK_LOOKS

VERSION = 1
_MASKS = ("alive", "purple", "was_dead", "vacant")
_LONGEST_LIFE = 2**53

_PREFERENCES: dict[str, Callable[[Any], bool]] = {
    "volume": lambda value: type(value) is int and 0 <= value <= 100,
    "look": lambda value: value in DARK_LOOKS,
    "background": lambda value: isinstance(value, str),
    "chimes": lambda value: isinstance(value, bool),
    "mini_position": lambda value: [type(part) is int and abs(part) < 2**20 for part in value] == [True, True],
    "config": lambda value: isinstance(value, dict),
}

Stored = TypeVar("Stored")


@dataclass(frozen=True)
class SavedShow:
    board: Board
    rule: Rule
    snapshot: Snapshot
    autopilot: bool

    def universe(self) -> Universe:
        universe = Universe(self.board.width, self.board.height, self.rule, "wrap" if self.board.wrap else "dead")
        universe.restore(self.snapshot)
        return universe


class _NewerVersion(Exception):
    pass


class Store:
    """Loading never raises: trouble goes to `warnings`. Saving raises GalaxiesError."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self._preferences_file = folders.state_folder() / "preferences.json"
        self._universe_file = folders.state_folder() / "universe.npz"

    def load_preferences(self) -> dict[str, Any]:
        return self._load(self._preferences_file, parse_preferences) or {}

    def load_show(self) -> SavedShow | None:
        return self._load(self._universe_file, parse_show)

    def save_preferences(self, changes: Mapping[str, Any]) -> None:
        """Only what has changed is replaced, so that two copies at once keep each other's choices."""
        preferences = (self._read(self._preferences_file, parse_preferences) or {}) | dict(changes)
        write_atomically(self._preferences_file, json.dumps({"version": VERSION, **preferences}, indent=2).encode())

    def save_show(self, saved: SavedShow) -> None:
        self._read(self._universe_file, parse_show)
        write_atomically(self._universe_file, show_bytes(saved))

    def _load(self, path: Path, parse: Callable[[bytes], Stored]) -> Stored | None:
        try:
            return self._read(path, parse)
        except GalaxiesError as error:
            self.warnings.append(f"Starting afresh: {error}")
            return None

    def _read(self, path: Path, parse: Callable[[bytes], Stored]) -> Stored | None:
        try:
            data = path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise GalaxiesError(f"cannot read {path}: {cause(error)}") from error
        try:
            return parse(data)
        except Exception as error:  # json, zipfile and numpy raise almost anything on a damaged file.
            problem = "is from a newer Galaxies" if isinstance(error, _NewerVersion) else "is damaged"
        aside = unused_name(path.with_stem(f"{path.stem}-set-aside"))
        with writing(aside):
            path.rename(aside)
        self.warnings.append(f"{path.name} {problem}, and was set aside as {folders.abbreviated(aside)}")
        return None


def parse_preferences(data: bytes) -> dict[str, Any]:
    stored = _versioned(data)
    _require(all(_PREFERENCES[key](value) for key, value in stored.items()))
    return stored


def show_bytes(saved: SavedShow) -> bytes:
    snapshot = saved.snapshot
    facts = {
        "version": VERSION,
        "width": saved.board.width,
        "height": saved.board.height,
        "wrap": saved.board.wrap,
        "rule": str(saved.rule),
        "generation": snapshot.generation,
        "purple_living": snapshot.purple_living,
        "barren_steps": snapshot.barren_steps,
        "autopilot": saved.autopilot,
    }
    arrays = {name: getattr(snapshot, name) for name in (*_MASKS, "ages")}
    np.savez_compressed(file := io.BytesIO(), **arrays)
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("universe.json", json.dumps(facts))
    return file.getvalue()


def parse_show(data: bytes) -> SavedShow:
    with np.load(io.BytesIO(data), allow_pickle=False) as archive:
        facts = _versioned(archive["universe.json"])
        _require(all(type(facts[key]) is int for key in ("width", "height", "generation", "barren_steps")))
        _require(all(type(facts[key]) is bool for key in ("wrap", "purple_living", "autopilot")))
        board = Board(facts["width"], facts["height"], facts["wrap"])
        area = board.width * board.height
        _require(all(member.file_size < 8 * area + 2**16 for member in archive.zip.infolist()))
        (alive, purple, was_dead, vacant), ages = (archive[name] for name in _MASKS), archive["ages"]
    _require(
        all(mask.dtype == np.uint8 and mask.shape == (-(-area // 8),) for mask in (alive, purple, was_dead, vacant))
    )
    _require(ages.dtype.kind == "u" and ages.shape == (np.count_nonzero(np.unpackbits(alive, count=area)),))
    _require(ages.max(initial=0) < _LONGEST_LIFE and 0 <= facts["generation"] < _LONGEST_LIFE)
    _require(0 <= facts["barren_steps"] <= BARREN_LIMIT)
    state = (facts["generation"], facts["purple_living"], facts["barren_steps"])
    return SavedShow(
        board, parse_rule(facts["rule"]), Snapshot(alive, purple, was_dead, vacant, ages, *state), facts["autopilot"]
    )


def _versioned(data: bytes) -> dict[str, Any]:
    stored: dict[str, Any] = json.loads(data)
    version = stored.pop("version")
    if version > VERSION:
        raise _NewerVersion
    _require(version == VERSION)
    return stored


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("a stored value is out of range")
