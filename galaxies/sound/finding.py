"""Which tracks a file, a folder or a playlist stands for."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from galaxies.errors import GalaxiesError
from galaxies.files import read_at_most
from galaxies.folders import files_in
from galaxies.sound.lists import LIST_FORMATS
from galaxies.sound.locating import Locator, is_address
from galaxies.sound.playable import FFMPEG_SUFFIXES, can_be_decoded, some_tracks, why_not
from galaxies.text import decode, is_unicode, printable

TRACK_SUFFIXES = (".mp3", ".ogg", ".oga", ".flac", ".opus", ".wav", ".aif", ".aiff", ".wv", *FFMPEG_SUFFIXES)

_LARGEST_PLAYLIST = 32 * 2**20
_DEEPEST_PLAYLIST = 8  # Lists within lists.
_LONGEST_SHOWN = 80


@dataclass(frozen=True)
class Music:
    tracks: tuple[Path, ...] = ()
    loss: str | None = None  # What a playlist names that is not there.

    def check_playable(self) -> None:
        """Raises GalaxiesError, with the first track and its fault, if none of it can be played."""
        if not self.tracks:
            raise GalaxiesError(self.loss)
        if not any(map(can_be_decoded, self.tracks)):
            first = self.tracks[0]
            raise GalaxiesError(some_tracks(len(self.tracks), first.name, why_not(first)))


NO_MUSIC = Music()


def find_music(path: Path) -> Music:
    if not os.path.exists(path):
        raise GalaxiesError(f"there is no file or folder {path}")
    music = music_in([path])
    if not (music.tracks or music.loss):
        raise GalaxiesError(f"{path} holds no mp3, ogg, flac, opus, wav or m4a files")
    return music


def music_in(paths: Sequence[Path]) -> Music:
    missing: list[str] = []
    tracks = tuple(track for path in paths for track in _tracks_of(path, missing, set(), _DEEPEST_PLAYLIST))
    if not missing:
        return Music(tracks)
    reason = "only files are played" if is_address(missing[0]) else "there is no such file"
    return Music(tracks, some_tracks(len(missing), printable(missing[0][-_LONGEST_SHOWN:]), reason))


def _tracks_of(path: Path, missing: list[str], lists_read: set[str], depth: int) -> Iterator[Path]:
    """Adds to `missing` and to `lists_read`."""
    suffix = path.suffix.lower()
    if os.path.isdir(path):
        yield from files_in(path, TRACK_SUFFIXES)
    elif suffix not in LIST_FORMATS:
        yield path
    elif depth and (real := os.path.realpath(path)) not in lists_read:
        lists_read.add(real)
        data = _contents_of(path)
        locator = Locator(path.parent, is_unicode(data))
        for entry in LIST_FORMATS[suffix](decode(data)):
            if found := locator.find(entry):
                yield from _tracks_of(found, missing, lists_read, depth - 1)
            else:
                missing.append(entry)


def _contents_of(playlist: Path) -> bytes:
    if (data := read_at_most(playlist, _LARGEST_PLAYLIST)) is None:
        raise GalaxiesError(f"{playlist} is too long for a playlist; the most is {_LARGEST_PLAYLIST // 2**20} MB")
    return data
