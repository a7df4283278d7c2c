"""The session that keys and the mouse work on, with its sleep timer and its notes on the screen."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from galaxies.camera import steering
from galaxies.clock import ticks
from galaxies.errors import PatternError
from galaxies.geometry.boxes import Board, Box
from galaxies.geometry.view import Point
from galaxies.life.pattern import Pattern
from galaxies.life.snapshots import LayerCopy
from galaxies.light.scenery import Scenery
from galaxies.settings.table import LiveSettings
from galaxies.show.events import EventLog, EventReader, Note
from galaxies.show.show import Show
from galaxies.sound.player import PlayerState
from galaxies.ui.captions import Captions
from galaxies.ui.cursor import Cursor
from galaxies.ui.drops import Drops
from galaxies.ui.file_actions import FileActions
from galaxies.ui.introduction import Introduction
from galaxies.ui.tools.editor import Editor
from galaxies.ui.tools.eraser import Eraser
from galaxies.ui.tools.selection import Selection
from galaxies.ui.tools.stack import ToolStack

_SHORTEST_NOTE, _LONGEST_NOTE, _MORE_FOR_WARNINGS = 2, 10, 2  # Seconds on the screen.
_CHARACTERS_A_SECOND = 20
_EARLIER_WARNINGS = 2  # That stay beside a new note.

# What only a window can do. A film ignores these.
Request = Literal["quit", "full screen", "mini", "screenshot", "copy", "paste"]


@dataclass
class SleepTimer:
    """The sleep timer, which `--sleep` and the menu set."""

    length: float | None = None  # Seconds.
    set_at: int = 0  # In running time.

    @property
    def end(self) -> int | None:
        return None if self.length is None else self.set_at + ticks(self.length)


def expiry_of(note: Note) -> int:
    """Return the running time at which `note` leaves the screen."""
    reading = _SHORTEST_NOTE + len(note.text) / _CHARACTERS_A_SECOND + _MORE_FOR_WARNINGS * note.is_warning
    return note.time + ticks(min(_LONGEST_NOTE, reading))


class Notes:
    """The show's notes that are on the screen. A remark replaces the one before it; warnings stay their time."""

    def __init__(self, events: EventLog) -> None:
        self._reader = EventReader(events, Note)
        self._notes: list[Note] = []

    def clear(self) -> None:
        self._reader.unread()
        self._notes = []

    def showing(self, now: int) -> list[Note]:
        """Return the notes that are on the screen at `now`, oldest first."""
        for latest in self._reader.unread():
            kept = [note for note in self._notes if note.is_warning and note.text != latest.text]
            self._notes = [*kept[-_EARLIER_WARNINGS:], latest]
        self._notes = [note for note in self._notes if now < expiry_of(note)]
        return self._notes


class Session:
    """What keys and the mouse work on: a show, its settings, the cursor and whichever tools are open."""

    def __init__(
        self, show: Show, settings: LiveSettings, scenery: Scenery, sound: PlayerState, lists_drawings: bool
    ) -> None:
        self.show, self.settings, self.scenery, self.sound = show, settings, scenery, sound
        self.cursor = Cursor(show.camera, show.clock)
        self.tools = ToolStack(Eraser(show, self.cursor))
        self.file_actions = FileActions(show, settings, self.cursor, self.tools, lists_drawings)
        self.drops = Drops(scenery, sound, self.file_actions.gallery, show.events)
        self.notes = Notes(show.events)
        self.captions, self.sleep = Captions(show, settings), SleepTimer()
        self.introduction = Introduction(show, settings, self.tools)
        # The speed and the print look, which are remembered only when chosen in the menu. None forgets one.
        self.chosen_in_menu: dict[str, object] = {}
        self.copied: LayerCopy | Pattern | None = None  # For the clipboard, when it is next asked to "copy".
        self.classroom_board: Board | None = None  # A small one, whose grid always shows.
        self.is_full_screen = False  # The window fills this in.
        self.requests: deque[Request] = deque(maxlen=16)
        show.camera.is_look_flat = lambda: not scenery.look.glows
        show.camera.is_editing = lambda: bool(self.tools.find(Editor))

    @contextmanager
    def taking_input(self) -> Iterator[None]:
        """Wrap the handling of input, and turn a lack of memory or a pattern's limit into a warning.

        On a huge board one key can ask for more memory than there is, which must not end the show.
        """
        try:
            yield
        except MemoryError:
            self.show.events.warn("There is not enough memory for that on a board of this size")
        except PatternError as limit:
            self.show.events.warn(f"Not done, as {limit}")

    @property
    def shows_exact_cells(self) -> bool:
        """Whether the picture should be just the state of the cells, as in the editor once it is face on."""
        return bool(self.tools.find(Editor)) and self.show.camera.pose.is_flat

    def update_gallery(self, elapsed: float) -> None:
        """Give any gallery the seconds for which it has been seen."""
        self.file_actions.gallery.update(elapsed, is_in_use=not self.tools.is_bare)

    def move_pointer(self, pixel: Point) -> None:
        if (start := self.cursor.pixel) != pixel:
            self.cursor.move_to(pixel)
            self.tools.drag(start, pixel)

    def select(self, box: Box) -> Selection:
        self.tools.open(selection := Selection(self.show, self.cursor, box, self.file_actions.previewing))
        return selection

    def press_left(self, shift: bool, ctrl: bool = False) -> None:
        self.cursor.move_to(self.cursor.pixel)
        if not (self.tools.is_modal or self.show.camera.view.covers(self.cursor.pixel)):
            return
        if ctrl and isinstance(self.tools.from_the_top()[0], Editor | Selection):
            self.select(Box(*self.cursor.cell, 1, 1)).is_being_drawn = True
        self.tools.click(shift)

    def release_left(self) -> None:
        self.tools.release()

    def press_right(self) -> None:
        if self.tools.is_modal or self.tools.aims_at_cells:
            self.tools.close_topmost()
        else:
            self.cursor.is_hidden = not self.cursor.is_hidden
            self.cursor.move_to(self.cursor.pixel)

    def turn_wheel(self, steps: int) -> None:
        if not self.tools.turn_wheel(steps):
            steering.zoom(self.show.camera, steps, self.cursor.pixel)
