"""A track, and what it is called."""

import math
from dataclasses import dataclass
from pathlib import Path

from tinytag import TinyTag

from galaxies.text import decode, printable

_LONGEST = 120  # Characters.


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
        title, artist = (_mended(text or "") for text in (found.title, found.artist or found.albumartist))
    except Exception:  # Damaged tags raise almost anything, and the sound may still be good.
        title = artist = ""
    return Tags(title or printable(track.stem), artist)


def _mended(text: str) -> str:
    """Return a tag's text, or nothing if part of it is lost. One that claims to be Latin-1 is often UTF-8."""
    text = text.strip()[:_LONGEST]
    if max(text, default="") <= "\xff":
        text = decode(text.encode("latin-1"))
    return "" if "\N{REPLACEMENT CHARACTER}" in text else printable(text).strip()
