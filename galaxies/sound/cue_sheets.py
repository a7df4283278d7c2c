"""Cue sheets, which name the tracks within an album that is one long file."""

import re
from dataclasses import dataclass

from galaxies.sound.tags import Tags
from galaxies.text import printable

_COMMAND = re.compile(r'(?im)^[ \t]*(FILE|TRACK|TITLE|PERFORMER|INDEX[ \t]+0?1)[ \t]+(?:"(.*)"|(.*))')
_TIME = re.compile(r"([0-9]{1,4}):([0-9]{1,2})(?:[:.]([0-9]{1,2}))?\s*")
_FRAMES_A_SECOND = 75
_LONGEST_TITLE = 120


@dataclass
class Cue:
    title: str = ""
    performer: str = ""
    start: float = 0.0  # Seconds into its file.

    @property
    def tags(self) -> Tags | None:
        return Tags(self.title, self.performer) if self.title else None


def read_cue_sheet(text: str) -> list[tuple[str, list[Cue]]]:
    """Return each file that it names, with the tracks that begin in it."""
    files: list[tuple[str, list[Cue]]] = []
    cue = album = Cue()  # Titles and performers are the album's until the first track.
    for line in _COMMAND.finditer(text):
        command, value = line[1].lower(), (line[2] or line[3] or "").strip()
        if command == "file":
            files.append((line[2] or re.sub(r"(?i)\s+(WAVE|MP3|AIFF|FLAC|BINARY)$", "", value), []))
        elif command == "track":
            cue = Cue(performer=album.performer)
        elif command in ("title", "performer"):
            setattr(cue, command, printable(value[:_LONGEST_TITLE]))
        elif files and (time := _TIME.fullmatch(value)):
            cue.start = 60 * int(time[1]) + int(time[2]) + int(time[3] or 0) / _FRAMES_A_SECOND
            if not (cues := files[-1][1]) or cue.start > cues[-1].start:
                cues.append(cue)
    return files
