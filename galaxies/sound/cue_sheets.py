"""Cue sheets, which name the tracks within an album that is one long file."""

import re
from dataclasses import dataclass

from galaxies.sound.tags import Tags
from galaxies.text import printable

_COMMAND = re.compile(r'(?im)^[ \t]*(FILE|TRACK|TITLE|PERFORMER|INDEX[ \t]+0?1)[ \t]+(?:"(.*)"|(.*))')
_TIME = re.compile(r"([0-9]{1,4}):([0-9]{1,2})(?:[:.]([0-9]{1,2}))?\s*")
_FRAMES_A_SECOND = 75
_LONGEST_TITLE = 120


@dataclass(frozen=True)
class Cue:
    start: float  # Seconds into its file.
    tags: Tags | None


def read_cue_sheet(text: str) -> list[tuple[str, list[Cue]]]:
    """Return each file that it names, with the tracks that begin in it."""
    files: list[tuple[str, list[Cue]]] = []
    album: dict[str, str] = {}
    facts = album  # Titles and performers are the album's until the first track.
    for line in _COMMAND.finditer(text):
        command, value = line[1].upper(), (line[2] or line[3] or "").strip()
        if command == "FILE":
            files.append((line[2] or re.sub(r"(?i)\s+(WAVE|MP3|AIFF|FLAC|BINARY)$", "", value), []))
        elif command == "TRACK":
            facts = {"PERFORMER": album.get("PERFORMER", "")}
        elif command in ("TITLE", "PERFORMER"):
            facts[command] = printable(value[:_LONGEST_TITLE])
        elif files and (time := _TIME.fullmatch(value)):
            start = 60 * int(time[1]) + int(time[2]) + int(time[3] or 0) / _FRAMES_A_SECOND
            tags = Tags(facts["TITLE"], facts.get("PERFORMER", "")) if facts.get("TITLE") else None
            if not (cues := files[-1][1]) or start > cues[-1].start:
                cues.append(Cue(start, tags))
    return files
