"""What has happened in a show, for whoever draws, plays or prints it."""

from collections import deque
from dataclasses import dataclass
from itertools import islice
from typing import Generic, Literal, TypeVar

from galaxies.clock import Clock
from galaxies.text import printable

CueKind = Literal["stamp", "pulse", "flare", "birth", "death", "waking"]

_KEPT = 256


@dataclass(frozen=True)
class Cue:
    """Something a chime may ring for. `x` and `y` are shares of the width and height of the universe or picture."""

    time: int
    kind: CueKind
    x: float = 0.5
    y: float = 0.5
    purple: bool = False


@dataclass(frozen=True)
class Landing:
    """The place where a stamp landed, in cells."""

    time: int
    x: float
    y: float
    radius: float
    purple: bool
    board: tuple[int, int] | None  # Its width and height, unless it is the open plane.
    rings: bool = True  # Otherwise it only flares.


@dataclass(frozen=True)
class Note:
    """A line for the viewer."""

    time: int
    text: str
    is_warning: bool


@dataclass(frozen=True)
class Title:
    """The title of a scene or a pattern that has just begun, or of a film's song."""

    time: int
    text: str
    kind: Literal["scene", "pattern", "song"] = "scene"
    author: str = ""
    remark: str = ""
    is_at_once: bool = True  # Otherwise the scene has still to dissolve in from the last one.
    timelapse: float = 1  # It lasts so many times as long in the show's time.


Event = Cue | Landing | Note | Title
Kind = TypeVar("Kind", bound=Event)


class EventLog:
    """The latest events, stamped with running time. Reading takes nothing away, so any number can read."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._events: deque[Event] = deque(maxlen=_KEPT)
        self.count = 0

    def add(self, event: Event) -> None:
        self._events.append(event)
        self.count += 1

    def note(self, text: str) -> None:
        self.add(Note(self._clock.now, printable(text), is_warning=False))

    def warn(self, text: str) -> None:
        self.add(Note(self._clock.now, printable(text), is_warning=True))

    def since(self, count: int) -> list[Event]:
        """Return the events after the first `count`, as far as they are still kept."""
        return list(islice(reversed(self._events), self.count - count))[::-1]


class EventReader(Generic[Kind]):
    """One reader's position in a log, which starts at the log's beginning."""

    def __init__(self, log: EventLog, kind: type[Kind]) -> None:
        self._log, self._kind = log, kind
        self._count = 0

    def unread(self) -> list[Kind]:
        """Return the events of this reader's kind that have come since the last call."""
        if self._count == self._log.count:
            return []
        events, self._count = self._log.since(self._count), self._log.count
        return [event for event in events if isinstance(event, self._kind)]
