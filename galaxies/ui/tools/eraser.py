"""What the left button does while no other tool is open."""

from galaxies.director.view import Point
from galaxies.life.pattern import Box
from galaxies.show.edits import erase_boxes
from galaxies.show.history import Change
from galaxies.show.show import Show
from galaxies.ui.cursor import Cursor, path_between
from galaxies.ui.tools.stack import Level, Tool

_SMALLEST_SIDE, _SIDE_AT_1080P = 14, 32


def eraser_side(window: Point) -> int:
    return max(_SMALLEST_SIDE, round(_SIDE_AT_1080P * min(window) / 1080))


class Eraser(Tool):
    level = Level.ERASER

    def __init__(self, show: Show, cursor: Cursor) -> None:
        self._show, self._cursor = show, cursor

    def click(self, shift: bool) -> bool:
        self._erase_along(self._cursor.pixel, self._cursor.pixel, Change.EDIT)
        return True

    def drag(self, start: Point, end: Point) -> None:
        self._erase_along(start, end, Change.MORE)

    def _erase_along(self, start: Point, end: Point, change: Change) -> None:
        view = self._show.camera.view
        side, boxes = eraser_side(view.size), set()
        for x, y in path_between(start, end).tolist():
            if view.covers((x, y), margin=side // 2):
                left, top = view.cell_at(x - side // 2, y - side // 2)
                right, bottom = view.cell_at(x - side // 2 + side - 1, y - side // 2 + side - 1)
                boxes.add(Box(left, top, right - left + 1, bottom - top + 1))
        with self._show.editing(change) as universe:
            erase_boxes(universe, *boxes)
