"""A show's warnings, for the command line."""

from galaxies.show.events import EventLog, EventReader, Note
from galaxies.views import console


class WarningPrinter:
    def __init__(self, events: EventLog) -> None:
        self._notes = EventReader(events, Note)

    def print_new(self) -> None:
        for note in self._notes.unread():
            if note.is_warning:
                console.warn(note.text)
