"""A track, and what it is called."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

from tinytag import TinyTag

from galaxies.text import decode, printable

_LONGEST = 120  # Characters.
_SEARCHED = 2**18  # Bytes at each end of a file.
_LOST = "\ufffd"


@dataclass(frozen=True)
class Tags:
    title: str
    artist: str = ""

    def __str__(self) -> str:
        return f"{self.title} · {self.artist}" if self.artist else self.title


@dataclass(frozen=True)
class Track:
    """A file, or the part of one that a cue sheet names."""

    path: Path
    start: float = 0.0  # Seconds into the file.
    end: float = math.inf
    tags: Tags | None = None  # In the place of the file's own.


def tags_of(track: Path) -> Tags:
    try:
        found = TinyTag.get(track, duration=False)
        title, artist = (_mended(text or "", track) for text in (found.title, found.artist or found.albumartist))
    except Exception:  # Damaged tags raise almost anything, and the sound may still be good.
        title = artist = ""
    return Tags(title or printable(track.stem), artist)


def _mended(text: str, track: Path) -> str:
    """Tags often lie about their encoding: Latin-1 may be UTF-8 or Windows-1252, and UTF-8 may be either of those."""
    text = text.strip()[:_LONGEST]
    if _LOST in text:
        text = decode(_as_written(text, track))
    elif max(text, default="") <= "\xff":
        text = decode(text.encode("latin-1"))
    return printable(text).strip()


def _as_written(text: str, track: Path) -> bytes:
    """The bytes in the file that were read as this text, or none."""
    if sum(map(str.isalpha, text)) < text.count(_LOST):  # Too little is left to know it by.
        return b""
    with track.open("rb") as file:
        ends = file.read(_SEARCHED)
        file.seek(max(0, track.stat().st_size - _SEARCHED))
        ends += file.read(_SEARCHED)
    parts = (re.escape(part.encode()) for part in text.split(_LOST))
    found = re.search(rb"[\x80-\xff]".join(parts), ends)
    return found[0] if found else b""
