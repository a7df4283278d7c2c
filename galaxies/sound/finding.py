"""Finding the tracks that a file, a folder or a playlist stands for."""

import math
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, pairwise, zip_longest
from pathlib import Path

from galaxies.errors import GalaxiesError
from galaxies.sound.playable import FFMPEG_SUFFIXES, MISSING, can_be_decoded, describe_failure, why_unplayable
from galaxies.sound.playlist_files import LIST_FORMATS, Locator, is_address, read_cue_sheet
from galaxies.sound.tracks import Track
from galaxies.system.files import read_at_most
from galaxies.system.folders import files_in
from galaxies.text import decode, printable

TRACK_SUFFIXES = (
    *(".mp3", ".mp2", ".ogg", ".oga", ".flac", ".opus", ".wav", ".w64", ".rf64", ".aif", ".aiff", ".aifc", ".wv"),
    *(".au", ".caf", ".mod", ".s3m", ".xm", ".it", *FFMPEG_SUFFIXES),
)
LIST_SUFFIXES = (*LIST_FORMATS, ".cue")

_LARGEST_PLAYLIST = 32 * 2**20  # Bytes.
_DEEPEST_PLAYLIST = 8  # Lists within lists.
_LONGEST_SHOWN = 80  # Characters of a missing entry.


@dataclass(frozen=True)
class Music:
    """The tracks that were found, and a message about any that were not."""

    tracks: tuple[Track, ...] = ()
    loss: str | None = None  # Describes the entries of a playlist that are missing.

    def check_playable(self) -> None:
        """Raise GalaxiesError, with the first track and its fault, if no track can be played."""
        if not self.tracks:
            raise GalaxiesError(self.loss)
        if not any(can_be_decoded(track.path) for track in self.tracks):
            first = self.tracks[0].path
            raise GalaxiesError(describe_failure(len(self.tracks), first.name, why_unplayable(first)))


NO_MUSIC = Music()


def find_music(path: Path) -> Music:
    """Return the music in a file, a folder or a playlist. Raises GalaxiesError if it is missing or names no tracks."""
    if not os.path.exists(path):
        raise GalaxiesError(f"there is no file or folder {path}")
    music = music_in([path])
    if not (music.tracks or music.loss):
        raise GalaxiesError(f"{path} holds no mp3, ogg, flac, opus, wav or m4a files")
    return music


def music_in(paths: Sequence[Path]) -> Music:
    """Return the music in all of `paths`, which may be none."""
    missing: list[str] = []
    tracks = tuple(track for path in paths for track in _tracks_of(path, missing, set(), _DEEPEST_PLAYLIST))
    if not missing:
        return Music(tracks)
    reason = "only files are played" if is_address(missing[0]) else MISSING
    return Music(tracks, describe_failure(len(missing), printable(missing[0][-_LONGEST_SHOWN:]), reason))


def _tracks_of(path: Path, missing: list[str], lists_read: set[str], depth: int) -> Iterator[Track]:
    """Yield the tracks that `path` stands for, adding to `missing` and `lists_read` on the way."""
    suffix = path.suffix.lower()
    if os.path.isdir(path):
        yield from _tracks_in(path)
    elif suffix == ".cue":
        yield from _tracks_of_cue_sheet(path, missing)
    elif suffix not in LIST_FORMATS:
        yield Track(path)
    elif depth and (real := os.path.realpath(path)) not in lists_read:
        lists_read.add(real)
        locator = Locator(path.parent)
        for entry in LIST_FORMATS[suffix](_text_of(path)):
            if found := locator.find(entry):
                yield from _tracks_of(found, missing, lists_read, depth - 1)
            else:
                missing.append(entry)


def _tracks_in(folder: Path) -> Iterator[Track]:
    """Yield a folder's tracks. A file that a cue sheet in the folder describes is divided as the sheet says."""
    files = files_in(folder, (*TRACK_SUFFIXES, ".cue"))
    described: dict[Path, list[Track]] = {}
    for sheet in (file for file in files if file.suffix.lower() == ".cue"):
        with suppress(GalaxiesError):  # The music still plays without it.
            described |= {path: list(parts) for path, parts in groupby(_tracks_of_cue_sheet(sheet, []), _path_of)}
    for file in files:
        if file.suffix.lower() != ".cue":
            yield from described.get(file) or [Track(file)]


def _path_of(track: Track) -> Path:
    return track.path


def _tracks_of_cue_sheet(sheet: Path, missing: list[str]) -> Iterator[Track]:
    locator = Locator(sheet.parent)
    files = read_cue_sheet(_text_of(sheet))
    for entry, cues in files:
        # An album and its sheet are often renamed together, and the sheet then names a file that has gone.
        if not (path := locator.find(entry) or (locator.find(f"{sheet.stem}.wav") if len(files) == 1 else None)):
            missing.append(entry)
            continue
        cuts = [0.0, *(cue.start for cue in cues[1:]), math.inf]
        for (start, end), cue in zip_longest(pairwise(cuts), cues):
            yield Track(path, start, end, cue.tags if cue else None)


def _text_of(playlist: Path) -> str:
    if (data := read_at_most(playlist, _LARGEST_PLAYLIST)) is None:
        raise GalaxiesError(f"{playlist} is too long for a playlist; the most is {_LARGEST_PLAYLIST // 2**20} MB")
    return decode(data)
