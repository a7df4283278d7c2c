"""Passing things that the show puts out for a view to draw or play."""

from collections import deque
from dataclasses import dataclass
from typing import Literal

from galaxies.clock import ticks
from galaxies.text import printable

CueKind = Literal["stamp", "pulse", "flare", "death", "waking"]


@dataclass(frozen=True)
class Cue:
    """Something a chime may ring for. `x` and `y` are shares of the universe's width and height."""

    kind: CueKind
    time: int
    x: float = 0.5
    y: float = 0.5
    purple: bool = False


@dataclass(frozen=True)
class Ring:
    """Marks where a stamp landed. In cells."""

    time: int
    x: float
    y: float
    radius: float
    purple: bool


@dataclass(frozen=True)
class Note:
    text: str
    start: int
    end: int
    is_warning: bool


class Notes:
    """Short messages for the screen. A remark replaces the one before it; warnings stay their time."""

    def __init__(self) -> None:
        self.unreported: deque[str] = deque(maxlen=100)  # Warnings that a view has yet to print.
        self._notes: list[Note] = []

    def add(self, text: str, now: int, is_warning: bool) -> None:
        text = printable(text)
        reading_time = min(10.0, 2 + len(text) / 20 + 2 * is_warning)
        kept = [note for note in self.showing(now) if note.is_warning and note.text != text]
        self._notes = [*kept[-2:], Note(text, now, now + ticks(reading_time), is_warning)]
        if is_warning:
            self.unreported.append(text)

    def clear(self) -> None:
        self._notes = []

    def showing(self, now: int) -> list[Note]:
        return [note for note in self._notes if now < note.end]
