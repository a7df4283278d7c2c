"""Which of the show's notes are on the screen. A remark replaces the one before it; warnings stay their time."""

from galaxies.clock import ticks
from galaxies.show.events import EventLog, EventReader, Note

_SHORTEST_READ, _LONGEST_READ, _MORE_FOR_WARNINGS = 2, 10, 2  # Seconds.
_CHARACTERS_A_SECOND = 20
_EARLIER_WARNINGS = 2


def end_of(note: Note) -> int:
    reading = _SHORTEST_READ + len(note.text) / _CHARACTERS_A_SECOND + _MORE_FOR_WARNINGS * note.is_warning
    return note.time + ticks(min(_LONGEST_READ, reading))


class Notes:
    def __init__(self, events: EventLog) -> None:
        self._reader = EventReader(events, Note)
        self._notes: list[Note] = []

    def clear(self) -> None:
        self._reader.unread()
        self._notes = []

    def showing(self, now: int) -> list[Note]:
        for latest in self._reader.unread():
            kept = [note for note in self._notes if note.is_warning and note.text != latest.text]
            self._notes = [*kept[-_EARLIER_WARNINGS:], latest]
        self._notes = [note for note in self._notes if now < end_of(note)]
        return self._notes
