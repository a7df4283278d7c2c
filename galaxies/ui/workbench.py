"""What keys and the mouse work on: a show, its settings, the cursor and whichever tools are open."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from galaxies.director import steering
from galaxies.director.view import Point
from galaxies.errors import PatternError
from galaxies.life.boxes import Box
from galaxies.life.pattern import Pattern
from galaxies.life.rules import Board
from galaxies.life.snapshots import LayerCopy
from galaxies.light.scenery import Scenery
from galaxies.settings.table import LiveSettings
from galaxies.show.show import Show
from galaxies.sound.state import PlayerState
from galaxies.ui.captions import Captions
from galaxies.ui.cursor import Cursor
from galaxies.ui.drops import Drops
from galaxies.ui.filing import Filing
from galaxies.ui.notes import Notes
from galaxies.ui.sleep import SleepTimer
from galaxies.ui.tools.editor import Editor
from galaxies.ui.tools.eraser import Eraser
from galaxies.ui.tools.selection import Selection
from galaxies.ui.tools.stack import ToolStack

# What only a window can do. A film ignores these.
Request = Literal["quit", "full screen", "mini", "screenshot", "copy", "paste"]


class Workbench:
    def __init__(
        self, show: Show, settings: LiveSettings, scenery: Scenery, sound: PlayerState, lists_drawings: bool
    ) -> None:
        self.show, self.settings, self.scenery, self.sound = show, settings, scenery, sound
        self.cursor = Cursor(show.camera, show.clock)
        self.tools = ToolStack(Eraser(show, self.cursor))
        self.filing = Filing(show, self.cursor, self.tools, lists_drawings)
        self.drops = Drops(scenery, sound, show.events)
        self.notes = Notes(show.events)
        self.captions, self.sleep = Captions(show, settings), SleepTimer()
        self.chosen_in_menu: dict[str, object] = {}  # Of those things that a key or a flag sets only for one evening.
        self.copied: LayerCopy | Pattern | None = None  # For the clipboard, when it is next asked to "copy".
        self.classroom_board: Board | None = None  # A small one, whose grid always shows.
        self.is_full_screen = False  # The window fills this in.
        self.requests: deque[Request] = deque(maxlen=16)
        show.camera.is_look_flat = lambda: not scenery.look.glows
        show.camera.is_editing = lambda: bool(self.tools.find(Editor))

    @contextmanager
    def taking_input(self) -> Iterator[None]:
        """On a huge board one key can ask for more memory than there is, which must not end the show."""
        try:
            yield
        except MemoryError:
            self.show.events.warn("There is not enough memory for that on a board of this size")
        except PatternError as limit:
            self.show.events.warn(f"Not done, as {limit}")

    def move_pointer(self, pixel: Point) -> None:
        if (start := self.cursor.pixel) != pixel:
            self.cursor.move_to(pixel)
            self.tools.drag(start, pixel)

    def select(self, box: Box) -> Selection:
        self.tools.open(selection := Selection(self.show, self.cursor, box, self.filing.previewing))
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
