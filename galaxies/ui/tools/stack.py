"""What a tool can do, the stack of those that are open, and the two tools that are only there to be read."""

from enum import IntEnum, auto
from typing import TypeVar

from galaxies.geometry.view import Point

_PAGE_TURNS = {"enter": 1, "pagedown": 1, "pageup": -1}


class ToolLevel(IntEnum):
    """Where a tool lies in the stack, whenever it was opened. A level holds one tool."""

    ERASER = auto()
    READOUTS = auto()
    EDITOR = auto()
    SELECTION = auto()
    HELD_PATTERN = auto()
    DIALOG = auto()
    HELP = auto()


class Tool:
    """Something that the viewer can open, and that takes keys and the mouse.

    `press`, `turn_wheel` and `click` return whether the tool took the input. If not, the one below is asked.
    """

    level: ToolLevel
    takes_text = False
    is_modal = False  # The pointer is for it alone.
    aims_at_cells = False
    is_finished = False

    def press(self, key: str) -> bool:
        return False

    def turn_wheel(self, steps: int) -> bool:
        return False

    def click(self, shift: bool) -> bool:
        return False

    def drag(self, start: Point, end: Point) -> None:
        """Handle a move of the mouse during a click that this tool took."""

    def release(self) -> None:
        """Handle the end of a click that this tool took."""

    def adapt_to_board(self) -> None:
        """Adapt to the show's board, which may have been replaced."""

    def work(self) -> bool:
        """Do a slice of any long work, for which the show must wait, and return whether there was any."""
        return False

    def close(self) -> None:
        pass


Kind = TypeVar("Kind", bound=Tool)


class ToolStack:
    """The open tools, which are offered input from the top down."""

    def __init__(self, bottom: Tool) -> None:
        self._open = {bottom.level: bottom}
        self._bottom = bottom
        self._dragging: Tool | None = None

    def from_the_top(self) -> list[Tool]:
        return [self._open[level] for level in sorted(self._open, reverse=True)]

    @property
    def is_bare(self) -> bool:
        """Whether only the bottom tool is open, as it is for most of an evening."""
        return len(self._open) == 1

    def find(self, kind: type[Kind]) -> Kind | None:
        tool = self._open.get(kind.level)
        return tool if isinstance(tool, kind) else None

    @property
    def takes_text(self) -> bool:
        return any(tool.takes_text for tool in self._open.values())

    @property
    def is_modal(self) -> bool:
        return any(tool.is_modal for tool in self._open.values())

    @property
    def aims_at_cells(self) -> bool:
        return any(tool.aims_at_cells for tool in self._open.values())

    def open(self, tool: Tool) -> None:
        self.close(tool.level)
        self._open[tool.level] = tool

    def close(self, level: ToolLevel) -> None:
        self.release()
        if level is ToolLevel.EDITOR:
            self.close(ToolLevel.SELECTION)
        if tool := self._open.pop(level, None):
            tool.close()

    def close_topmost(self) -> bool:
        """Close the top tool unless it is the bottom one, and return whether one was closed."""
        if (top := self.from_the_top()[0]) is self._bottom:
            return False
        self.close(top.level)
        return True

    def press(self, key: str) -> bool:
        """Offer `key` to each tool, down to the first that takes text, and return whether one took it."""
        if key == "escape":
            return self.close_topmost()
        tools = self.from_the_top()
        last = next((place for place, tool in enumerate(tools) if tool.takes_text), len(tools))
        was_taken = any(tool.press(key) for tool in tools[: last + 1])
        self._close_finished()
        return was_taken

    def adapt_to_board(self) -> None:
        for tool in self._open.values():
            tool.adapt_to_board()
        self._close_finished()

    def work(self) -> bool:
        has_worked = any(tool.work() for tool in self._open.values())
        if has_worked:
            self._close_finished()
        return has_worked

    def turn_wheel(self, steps: int) -> bool:
        return any(tool.turn_wheel(steps) for tool in self.from_the_top())

    def click(self, shift: bool) -> None:
        self.release()
        self._dragging = next((tool for tool in self.from_the_top() if tool.click(shift)), None)
        self._close_finished()

    def drag(self, start: Point, end: Point) -> None:
        if self._dragging:
            self._dragging.drag(start, end)

    def release(self) -> None:
        tool, self._dragging = self._dragging, None
        if tool:
            tool.release()

    def _close_finished(self) -> None:
        for tool in self.from_the_top():
            if tool.is_finished and self._open.get(tool.level) is tool:
                self.close(tool.level)


class Readouts(Tool):
    """The panel of figures, graph and buttons."""

    level = ToolLevel.READOUTS


class Help(Tool):
    """The pages of keys and colours."""

    level = ToolLevel.HELP

    def __init__(self) -> None:
        self.page = 0

    def press(self, key: str) -> bool:
        self.page += _PAGE_TURNS.get(key, 0)
        self.is_finished = key == "G"  # The help invites it, and would hide where it lands.
        return key in _PAGE_TURNS
