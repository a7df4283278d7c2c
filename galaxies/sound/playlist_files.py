"""Playlists and cue sheets as players write them, and finding the files that their entries mean."""

import html
import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote_to_bytes

from galaxies.sound.tracks import Tags
from galaxies.text import decode, printable

_CUE_COMMAND = re.compile(r'(?im)^[ \t]*(FILE|TRACK|TITLE|PERFORMER|INDEX[ \t]+0?1)[ \t]+(?:"(.*)"|(.*))')
_CUE_TIME = re.compile(r"([0-9]{1,4}):([0-9]{1,2})(?:[:.]([0-9]{1,2}))?\s*")
_FRAMES_A_SECOND = 75  # Of a CD, which is what the times in a cue sheet count.
_LONGEST_TITLE = 120  # Characters.

_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_FILE_ADDRESS = re.compile(r"file:(?://localhost|//(?=/|[a-z]:))?(?:/(?=[a-z]:))?", re.IGNORECASE)
_ROOT = re.compile(r"/|[a-z]:/", re.IGNORECASE)
_MADE_FROM_WAV = (".flac", ".ape", ".wv", ".mp3", ".ogg", ".opus", ".m4a")


def _m3u(text: str) -> list[str]:
    lines = (line.strip().strip('"') for line in text.split("\n"))
    return [line for line in lines if line and not line.startswith("#")]


def _pls(text: str) -> list[str]:
    entries = re.findall(r"^[ \t]*File(\d{1,9})[ \t]*=(.*)$", text, re.IGNORECASE | re.MULTILINE)
    return [entry.strip() for _, entry in sorted(entries, key=lambda numbered: int(numbered[0]))]


def _xspf(text: str) -> list[str]:
    _, _, tracks = text.partition("<trackList")
    return [html.unescape(entry.strip()) for entry in re.findall(r"<location>([^<]*)<", tracks)]


def _windows_media(text: str) -> list[str]:
    """Return the entries of a Windows Media playlist. Many are not well-formed XML, so a parser would refuse them."""
    entries = re.findall(r"""<(?:media\s[^<>]*?src|ref\s[^<>]*?href)\s*=\s*("[^"<]*"|'[^'<]*')""", text, re.IGNORECASE)
    return [html.unescape(entry[1:-1]) for entry in entries]


LIST_FORMATS: dict[str, Callable[[str], list[str]]] = {
    ".m3u": _m3u,
    ".m3u8": _m3u,
    ".pls": _pls,
    ".xspf": _xspf,
    ".wpl": _windows_media,
    ".zpl": _windows_media,
    ".asx": _windows_media,
}


@dataclass
class CueTrack:
    """A track in a cue sheet, which names the tracks within an album that is one long file."""

    title: str = ""
    performer: str = ""
    start: float = 0.0  # Seconds into its file.

    @property
    def tags(self) -> Tags | None:
        return Tags(self.title, self.performer) if self.title else None


def read_cue_sheet(text: str) -> list[tuple[str, list[CueTrack]]]:
    """Return each file that a cue sheet names, with the tracks that begin in it."""
    files: list[tuple[str, list[CueTrack]]] = []
    cue = album = CueTrack()  # Titles and performers are the album's until the first track.
    for line in _CUE_COMMAND.finditer(text):
        command, value = line[1].lower(), (line[2] or line[3] or "").strip()
        if command == "file":
            files.append((line[2] or re.sub(r"(?i)\s+(WAVE|MP3|AIFF|FLAC|BINARY)$", "", value), []))
        elif command == "track":
            cue = CueTrack(performer=album.performer)
        elif command in ("title", "performer"):
            setattr(cue, command, printable(value[:_LONGEST_TITLE]))
        elif files and (time := _CUE_TIME.fullmatch(value)):
            cue.start = 60 * int(time[1]) + int(time[2]) + int(time[3] or 0) / _FRAMES_A_SECOND
            if not (cues := files[-1][1]) or cue.start > cues[-1].start:
                cues.append(cue)
    return files


class Locator:
    """A finder of the files that a playlist's entries mean, on whatever system they were written.

    Each folder is listed once, so that a long list costs little however many spellings must be tried.
    """

    def __init__(self, folder: Path) -> None:
        self._home = os.fspath(folder)
        self._listings: dict[str, dict[str, str]] = {}
        self._folders: dict[str, list[str]] = {}

    def find(self, entry: str) -> Path | None:
        if is_address(entry):
            return None
        for spelling in _spellings(entry):
            folder, slash, name = spelling.rstrip("/").rpartition("/")
            for place in self._places_of(folder + slash):
                if found := self._file_in(place, name) or self._compressed_in(place, name):
                    return Path(found)
        return None

    def _places_of(self, folder: str) -> list[str]:
        """Return the folders that `folder` may mean. If it is absolute, music and list may have moved together."""
        if folder not in self._folders:
            root = _ROOT.match(folder)
            names = folder[root.end() if root else 0 :].split("/")
            ways = [(root[0] if root else self._home, names)]
            if root:
                ways += [(self._home, names[first:]) for first in range(len(names))]
            found = [os.path.expanduser(folder)] if folder.startswith(("~/", "//")) else []
            self._folders[folder] = found + [place for way in ways if (place := self._walked(*way))]
        return self._folders[folder]

    def _walked(self, place: str | None, names: list[str]) -> str | None:
        """Return the path reached by going from `place` through `names`, or None if one is missing."""
        for name in filter(None, names):
            if place:
                place = f"{place}/{name}" if name in (".", "..") else self._file_in(place, name)
        return place

    def _compressed_in(self, folder: str, name: str) -> str | None:
        """Return a compressed file in place of a .wav, which the cue sheet of a rip often still names."""
        stem, suffix = os.path.splitext(name)  # noqa: PTH122
        others = (self._file_in(folder, stem + other) for other in _MADE_FROM_WAV) if suffix.lower() == ".wav" else ()
        return next(filter(None, others), None)

    def _file_in(self, folder: str, name: str) -> str | None:
        if folder not in self._listings:
            self._listings[folder] = _listing(folder)
        listing = self._listings[folder]
        found = listing and (listing.get(name) or listing.get(_folded(name)))
        return f"{folder.rstrip('/')}/{found}" if found else None


def is_address(entry: str) -> bool:
    """Return whether an entry is a URL of anything but a local file."""
    return bool(_ADDRESS.match(entry)) and not _FILE_ADDRESS.match(entry)


def _spellings(entry: str) -> Iterator[str]:
    """Yield the paths that an entry may mean, the likeliest first, as a name may really hold a % or a backslash."""
    entry = entry[prefix.end() :] if (prefix := _FILE_ADDRESS.match(entry)) else entry
    if "\\" in entry and os.sep == "/":
        yield entry
    yield entry.replace("\\", "/")
    if "%" in entry:
        yield decode(unquote_to_bytes(entry)).replace("\\", "/")


def _listing(folder: str) -> dict[str, str]:
    try:
        names = os.listdir(folder)  # noqa: PTH208
    except (OSError, ValueError):
        return {}
    return {_folded(name): name for name in names} | {name: name for name in names}


def _folded(name: str) -> str:
    """Return a name without case or decomposed accents. Windows and macOS ignore case, and macOS decomposes."""
    return unicodedata.normalize("NFC", name).casefold()
