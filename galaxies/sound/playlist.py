"""Which tracks there are, and which comes next."""

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

import numpy as np

from galaxies.errors import GalaxiesError, cause
from galaxies.folders import files_in
from galaxies.text import decode

_TRACK_SUFFIXES = (".mp3", ".ogg", ".oga", ".flac", ".opus", ".wav")
_LARGEST_PLAYLIST = 16 * 2**20


def find_tracks(path: Path) -> list[Path]:
    """The tracks of a file, a folder or an .m3u list."""
    if not os.path.exists(path):
        raise GalaxiesError(f"there is no file or folder {path}")
    if path.is_dir():
        tracks = files_in(path, _TRACK_SUFFIXES)
    elif path.suffix.lower() in (".m3u", ".m3u8"):
        try:
            with path.open("rb") as file:
                tracks = parse_m3u(file.read(_LARGEST_PLAYLIST), path.parent)
        except OSError as error:
            raise GalaxiesError(f"cannot read {path}: {cause(error)}") from error
    else:
        tracks = [path]
    if not tracks:
        raise GalaxiesError(f"{path} holds no mp3, ogg, flac, opus or wav files")
    return tracks


def parse_m3u(data: bytes, folder: Path) -> list[Path]:
    lines = (line.strip().strip('"') for line in decode(data).split("\n"))
    return [folder / _local_path(line) for line in lines if line and not line.startswith("#")]


def _local_path(entry: str) -> str:
    if entry.lower().startswith("file://"):
        entry = unquote(entry[len("file://") :]).removeprefix("localhost")
        entry = entry[1:] if entry[2:3] == ":" else entry  # As in /C:/Music.
    return entry.replace("\\", "/").replace("\0", "?")


class Playlist:
    """Goes round for ever from a random start. A track that fails is dropped, so failures cannot loop."""

    def __init__(self, tracks: Sequence[Path], rng: np.random.Generator) -> None:
        self._tracks = list(tracks)
        self._index = int(rng.integers(len(tracks))) if tracks else 0

    @property
    def current(self) -> Path | None:
        return self._tracks[self._index % len(self._tracks)] if self._tracks else None

    def advance(self, count: int = 1) -> None:
        self._index += count

    def drop_current(self) -> None:
        self._index %= len(self._tracks)
        track = self._tracks[self._index]
        self._index -= self._tracks[: self._index].count(track)
        self._tracks = [other for other in self._tracks if other != track]
