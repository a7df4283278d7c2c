"""Whether a track can be played, and what to tell the viewer if not."""

import os
from contextlib import suppress
from pathlib import Path

from galaxies.show.events import EventLog
from galaxies.sound.decoding import Decoder, has_ffmpeg
from galaxies.sound.tracks import RATE

SHORTEST_TRACK = 0.25  # Seconds. One that ends sooner has failed.
FILM_SUFFIXES = (".mp4", ".m4v", ".mov", ".mkv", ".webm")
FFMPEG_SUFFIXES = (
    *(".m4a", ".m4b", ".m4r", ".aac", ".wma", ".ape", ".mka", ".weba", ".dsf", ".dff"),
    *(".mpc", ".tta", ".tak", ".shn", ".spx", ".ac3", ".eac3", ".dts", ".amr", *FILM_SUFFIXES),
)

_NEEDS_EXTRA = 'it needs the video extra; install it with: pip install "av>=18"'


class Unplayable(Exception):
    """An output's failure to start a track."""


def first_bytes(track: Path) -> bytes:
    """Return the 8 bytes that tell a file's format, or none if it cannot be read."""
    with suppress(OSError), track.open("rb") as file:
        return file.read(8)
    return b""


def needs_ffmpeg(track: Path) -> bool:
    """Return whether only FFmpeg can read a track.

    Downloads are often MP4 files under another name, in which an mp3 decoder would find noise.
    """
    return first_bytes(track)[4:] == b"ftyp" or track.suffix.lower() in FFMPEG_SUFFIXES


def can_be_decoded(track: Path) -> bool:
    enough = round(SHORTEST_TRACK * RATE)
    return len(Decoder(track).read(enough)) == enough


def why_unplayable(track: Path) -> str:
    """Return the likeliest reason that a track failed to play."""
    if not os.path.isfile(track):
        return "there is no such file"
    if not os.access(track, os.R_OK):
        return "there is no permission to read it"
    return _NEEDS_EXTRA if needs_ffmpeg(track) and not has_ffmpeg() else "it is damaged, or is not sound"


def describe_failure(count: int, example: str, reason: str) -> str:
    """Return a phrase for `count` tracks that failed, with one example and its reason."""
    return f"{'the track' if count == 1 else f'{count:,} tracks, such as'} {example}: {reason}"


class SkippedTracks:
    """The warning about skipped tracks. Those that fail in a row share one, and what to install is said once."""

    def __init__(self, events: EventLog) -> None:
        self._events = events
        self._example, self._count = ("", ""), 0
        self._has_named_extra = False

    def add(self, track: Path) -> None:
        reason = why_unplayable(track)
        if reason == _NEEDS_EXTRA and self._has_named_extra:
            return
        if not self._count or reason == _NEEDS_EXTRA:
            self._example = track.name, reason
        self._count += 1

    def warn(self) -> None:
        """Warn of the tracks that have been added since the last call."""
        if self._count:
            self._events.warn(f"Skipped {describe_failure(self._count, *self._example)}")
            self._has_named_extra |= _NEEDS_EXTRA in self._example
        self._count = 0
