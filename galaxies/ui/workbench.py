"""The viewer's side of a show: the camera, the pointer, and whichever tools are open."""

from collections import deque
from collections.abc import Callable
from typing import Literal

from galaxies.clock import LONG_AGO
from galaxies.director.camera import Camera, Point
from galaxies.errors import GalaxiesError, PatternError
from galaxies.life.pattern import Box, Pattern
from galaxies.patterns.reading import parse_bytes, read_pattern
from galaxies.show import edits
from galaxies.show.show import Show
from galaxies.ui.tools.browser import Browser, Item
from galaxies.ui.tools.editor import Editor, path_between
from galaxies.ui.tools.saving import SavePrompt

# What only a window can do. A film ignores these.
Request = Literal["quit", "full screen", "mini", "screenshot", "copy", "paste"]

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Workbench:
    def __init__(self, show: Show, camera: Camera) -> None:
        self.show, self.camera = show, camera
        self.requests: deque[Request] = deque(maxlen=16)
        self.pointer: Point = (camera.size[0] // 2, camera.size[1] // 2)
        self.pointer_moved_at = LONG_AGO
        self.cursor_is_hidden = False
        self.readouts_are_open = False
        self.help_page: int | None = None
        self.dialog: Browser | SavePrompt | None = None
        self.editor: Editor | None = None
        self.held: Pattern | None = None
        self._keyboard_cell: Point | None = None  # Where the arrows have taken the cursor.
        self._is_stroking = False

    @property
    def cursor_cell(self) -> Point:
        return self._keyboard_cell or self.camera.viewport().cell_at(*self.pointer)

    @property
    def eraser_side(self) -> int:
        return max(14, round(32 * min(self.camera.size) / 1080))

    def tool_takes(self, key: str) -> bool:
        """Offer a key to the open tools, which come before the key table."""
        if key == "escape":
            return self._close_topmost()
        if self.dialog:
            self._press_in_dialog(self.dialog, key)
        elif self.help_page is not None and key in ("enter", "pagedown", "pageup"):
            self.help_page += -1 if key == "pageup" else 1
        elif self.held and key in ("r", "R", "f", "F"):
            self.held = self.held.turned() if key in "rR" else self.held.flipped()
        elif (self.held or self.editor) and key in _ARROWS:
            self._move_cursor(*_ARROWS[key])
        elif (self.held or self.editor) and key in ("enter", "shift+enter"):
            self._apply_tool(purple=key != "enter")
        else:
            return False
        return True

    def move_pointer(self, pixel: Point) -> None:
        if pixel == self.pointer:
            return
        start, self.pointer = self.pointer, pixel
        self.pointer_moved_at, self._keyboard_cell = self.show.now, None
        view = self.camera.viewport()
        if self._is_stroking and self.editor:
            if view.covers(pixel):
                self.editor.drag(view.cell_at(*start), view.cell_at(*pixel))
        elif self._is_stroking:
            self._erase_along(start, pixel, undoable=False)

    def press_left(self, shift: bool) -> None:
        self.pointer_moved_at, self._keyboard_cell = self.show.now, None
        if self.dialog or not self.camera.viewport().covers(self.pointer):
            return
        self._is_stroking = not self.held
        if self.held or self.editor:
            self._apply_tool(purple=shift)
        else:
            self._erase_along(self.pointer, self.pointer, undoable=True)

    def release_left(self) -> None:
        self._is_stroking = False

    def press_right(self) -> None:
        if self.dialog or self.held or self.editor:
            self._close_topmost()
        else:
            self.cursor_is_hidden = not self.cursor_is_hidden
            self.pointer_moved_at = self.show.now

    def turn_wheel(self, steps: int) -> None:
        if isinstance(self.dialog, Browser):
            self.dialog.press("up" if steps > 0 else "down")
        else:
            self.camera.zoom(steps, self.pointer)

    def toggle_editor(self) -> None:
        self._is_stroking, self._keyboard_cell = False, None
        if self.editor:
            self.editor.close()
            self.editor = None
            if self.show.paused:
                self.show.note("Paused. Space resumes")
        else:
            self.editor = Editor(self.show, self.camera, self.pointer)

    def open_dialog(self, dialog: Callable[[], Browser | SavePrompt]) -> None:
        self.help_page, self._is_stroking = None, False
        self.show.notes.clear()
        try:
            self.dialog = dialog()
        except GalaxiesError as error:
            self.show.warn(str(error))

    def choose(self, item: Item) -> None:
        if pattern := item.details.pattern:
            self._pick_up(lambda: pattern)
        else:
            self.show.warn(item.details.description)

    def drop(self, path: str) -> None:
        self._pick_up(lambda: read_pattern(path))

    def paste(self, text: str) -> None:
        self._pick_up(lambda: parse_bytes(text.encode(errors="replace"), "The pasted text"))

    def _pick_up(self, load: Callable[[], Pattern]) -> None:
        universe = self.show.universe
        try:
            pattern = load()
            box, rule = pattern.box, pattern.rule or universe.rule
            if not pattern.population:
                raise PatternError("That pattern has no live cells")
            if rule.without_centre() != universe.rule.without_centre():
                raise PatternError(f"That pattern is made for rule {rule}, and this universe runs {universe.rule}")
            if not (self._fits(box) or self._fits(pattern.turned().box)):
                raise PatternError(self._too_big(box))
        except GalaxiesError as error:
            self.show.warn(str(error))
            return
        for warning in pattern.warnings:
            self.show.warn(warning)
        self.held = pattern if self._fits(box) else pattern.turned()
        self.dialog, self.help_page, self._is_stroking = None, None, False

    def _fits(self, box: Box) -> bool:
        return box.width <= self.show.universe.width and box.height <= self.show.universe.height

    def _too_big(self, box: Box) -> str:
        room = f"{self.show.universe.width}x{self.show.universe.height}"
        return f"That pattern is {box.width}x{box.height} cells, too big for this {room} universe"

    def _apply_tool(self, purple: bool) -> None:
        if self.held and not self._fits(self.held.box):
            self.show.warn(self._too_big(self.held.box))
        elif self.held:
            edits.stamp_at(self.show, self.held, self.cursor_cell, purple)
            self.held = None
            self._keyboard_cell = self._keyboard_cell if self.editor else None
        elif self.editor:
            self.editor.toggle(self.cursor_cell, purple)

    def _press_in_dialog(self, dialog: Browser | SavePrompt, key: str) -> None:
        if isinstance(dialog, Browser) and key == "enter" and dialog.items:
            self.choose(dialog.items[dialog.selected])
            return
        dialog.press(key)
        if isinstance(dialog, SavePrompt) and dialog.is_done:
            self.dialog = None

    def _close_topmost(self) -> bool:
        if self.help_page is not None:
            self.help_page = None
        elif self.dialog:
            self.dialog = None
        elif self.held:
            self.held, self._keyboard_cell = None, None
        elif self.editor:
            self.toggle_editor()
        elif self.readouts_are_open:
            self.readouts_are_open = False
        else:
            return False
        return True

    def _move_cursor(self, dx: int, dy: int) -> None:
        board, (x, y) = self.show.universe.board, self.cursor_cell
        x, y = (
            cell % side if board.wrap else min(max(cell, 0), side - 1)
            for cell, side in ((x + dx, board.width), (y + dy, board.height))
        )
        self._keyboard_cell = x, y
        view = self.camera.viewport()
        left, top = view.pixel_of(x, y, board)
        if not (0 <= left <= view.size[0] - view.scale and 0 <= top <= view.size[1] - view.scale):
            self.camera.look_at(x + 0.5, y + 0.5)

    def _erase_along(self, start: Point, end: Point, undoable: bool) -> None:
        view, side = self.camera.viewport(), self.eraser_side
        boxes = set()
        for x, y in path_between(start, end).tolist():
            if view.covers((x, y), margin=side // 2):
                left, top = view.cell_at(x - side // 2, y - side // 2)
                right, bottom = view.cell_at(x - side // 2 + side - 1, y - side // 2 + side - 1)
                boxes.add(Box(left, top, right - left + 1, bottom - top + 1))
        with self.show.editing(undoable=undoable):
            edits.erase_box(self.show, *boxes)
