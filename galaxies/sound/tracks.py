"""Tracks, their titles, and the musical key of each bundled one."""

import math
import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tinytag import TinyTag

from galaxies.system.folders import bundled
from galaxies.text import decode, printable

RATE = 44_100  # Samples a second, of all sound.

_LONGEST_TAG = 120  # Characters.
_MAJOR_PENTATONIC = (0, 2, 4, 7, 9)
_MINOR_PENTATONIC = (0, 3, 5, 7, 10)


@dataclass(frozen=True)
class Tags:
    """A track's title and artist."""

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


@dataclass(frozen=True)
class MusicalKey:
    """A root note and a scale. A bundled track is composed in its key, and the chimes ring in it."""

    root: int  # A MIDI note number.
    steps: tuple[int, ...]  # Semitones above the root, within one octave.

    def note(self, degree: int) -> int:
        """Return the MIDI note at a degree of the scale, which may lie in any octave."""
        octave, step = divmod(degree, len(self.steps))
        return self.root + 12 * octave + self.steps[step]


KEYS = {
    "first-light": MusicalKey(50, _MAJOR_PENTATONIC),
    "carrier-wave": MusicalKey(45, _MINOR_PENTATONIC),
    "solar-wind": MusicalKey(53, (0, 2, 5, 7, 10)),
    "far-bells": MusicalKey(52, _MINOR_PENTATONIC),
    "the-long-orbit": MusicalKey(48, _MINOR_PENTATONIC),
    "slow-pulsar": MusicalKey(47, _MINOR_PENTATONIC),
    "ice-rings": MusicalKey(56, _MAJOR_PENTATONIC),
    "redshift": MusicalKey(43, (0, 2, 5, 7, 10)),
}

# With no thirds it is neither major nor minor, so it quarrels least with unknown music.
NEUTRAL = MusicalKey(50, (0, 2, 5, 7))


def tags_of(track: Path) -> Tags:
    """Return a file's tags. If it has no title, its name stands in."""
    try:
        found = TinyTag.get(track, duration=False)
        title, artist = (_mended(text or "") for text in (found.title, found.artist or found.albumartist))
    except Exception:  # Damaged tags raise almost anything, and the sound may still be good.
        title = artist = ""
    return Tags(title or printable(track.stem), artist)


def stated_length(track: Track) -> float:
    """Return the seconds that a track's file says that it lasts, which is quick but may be wrong, or 0."""
    try:
        return max(0.0, min(track.end, TinyTag.get(track.path, tags=False).duration or 0) - track.start)
    except Exception:  # As for tags.
        return 0


@lru_cache(maxsize=4)
def is_bundled(track: Path) -> bool:
    """Return whether a track is bundled with Galaxies."""
    return Path(os.path.realpath(track)).parent == bundled("music")


def key_of(track: Path | None) -> MusicalKey:
    """Return the key of a bundled track, or a neutral one for any other."""
    return KEYS.get(track.stem, NEUTRAL) if track and is_bundled(track) else NEUTRAL


def frequency(note: float) -> float:
    """Return the frequency of a MIDI note, in Hz."""
    return float(440 * 2 ** ((note - 69) / 12))


def _mended(text: str) -> str:
    """Return a tag's text, or nothing if part of it is lost. One that claims to be Latin-1 is often UTF-8."""
    text = text.strip()[:_LONGEST_TAG]
    if max(text, default="") <= "\xff":
        text = decode(text.encode("latin-1"))
    return "" if "\N{REPLACEMENT CHARACTER}" in text else printable(text).strip()
