"""Whether a track can be played, and what to tell the viewer if not."""

import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from galaxies.sound.decoding import decoded, has_ffmpeg

SHORTEST_TRACK = 0.25  # Seconds. One that ends sooner has failed.
FILM_SUFFIXES = (".mp4", ".m4v", ".mov", ".mkv", ".webm")
FFMPEG_SUFFIXES = (
    *(".m4a", ".m4b", ".m4r", ".aac", ".wma", ".ape", ".mka", ".weba", ".dsf", ".dff"),
    *(".mpc", ".tta", ".tak", ".shn", ".spx", ".ac3", ".eac3", ".dts", ".amr", *FILM_SUFFIXES),
)

NEEDS_EXTRA = 'it needs the video extra; install it with: pip install "av>=18"'
MISSING = "there is no such file"


class Failure(NamedTuple):
    """A track that could not be played, and why."""

    path: Path
    reason: str


def needs_ffmpeg(track: Path) -> bool:
    """Return whether only FFmpeg can read a track. Downloads are often MP4 files under another name."""
    with suppress(OSError), track.open("rb") as file:
        return file.read(8)[4:] == b"ftyp" or track.suffix.lower() in FFMPEG_SUFFIXES
    return False


def can_be_decoded(track: Path) -> bool:
    return any(seconds >= SHORTEST_TRACK for seconds in accumulate(len(block) / rate for block, rate in decoded(track)))


def why_unplayable(track: Path) -> str:
    """Return the likeliest reason that a track failed to play."""
    if not os.path.isfile(track):
        return MISSING
    if not os.access(track, os.R_OK):
        return "there is no permission to read it"
    return NEEDS_EXTRA if needs_ffmpeg(track) and not has_ffmpeg() else "it is damaged, or is not sound"


def describe_failure(count: int, example: str, reason: str) -> str:
    """Return a phrase for `count` tracks that failed, with one example and its reason."""
    return f"{'the track' if count == 1 else f'{count:,} tracks, such as'} {example}: {reason}"


def warning_of(skipped: Sequence[Failure], has_named_extra: bool) -> str | None:
    """Return one warning for some tracks that failed in a row. What to install is said first, but only once."""
    failures = [(path.name, reason) for path, reason in skipped]
    wanting = [failure for failure in failures if failure[1] == NEEDS_EXTRA]
    told = [failure for failure in failures if failure[1] != NEEDS_EXTRA] if has_named_extra else failures
    example = wanting if wanting and not has_named_extra else told
    return f"Skipped {describe_failure(len(told), *example[0])}" if told else None
