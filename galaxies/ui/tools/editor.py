"""Drawing cell by cell."""

from itertools import pairwise

import numpy as np

from galaxies.camera import steering
from galaxies.camera.camera import Bookmark
from galaxies.geometry.arrays import Cells
from galaxies.geometry.view import Point
from galaxies.life.purple import is_fertile
from galaxies.show.history import Change
from galaxies.show.show import Show
from galaxies.ui.cursor import ARROWS, Cursor, path_between
from galaxies.ui.tools.stack import Tool, ToolLevel

_SMALLEST_EASY_CELL, _EASY_CELLS_ACROSS = 12, 64
_EASY_ENOUGH = 0.7
_LEGIBLE_CELL = 20  # Pixels, for a count to be read across a room.


class Editor(Tool):
    """The tool that pauses the show, zooms in, and draws or erases single cells."""

    level = ToolLevel.EDITOR
    aims_at_cells = True

    def __init__(self, show: Show, cursor: Cursor) -> None:
        self._show, self._cursor = show, cursor
        self._is_drawing = self._is_purple = False
        self.explains = False  # It shows why each cell will live or die.
        self._stroke: list[Cells] = []
        show.clock.paused = True
        show.autopilot.is_on = False
        self._board = self._show.board
        self._earlier_views = {self._board: self._close_in()}

    def adapt_to_board(self) -> None:
        if self._board != self._show.board:
            self._board = self._show.board
            self._earlier_views.setdefault(self._board, self._close_in())

    def close(self) -> None:
        self._cursor.return_to_mouse()
        if earlier := self._earlier_views.get(self._show.board):
            self._show.camera.go_to_bookmark(earlier)
        if self._show.clock.paused:
            self._show.events.note("Paused. Space resumes")

    def press(self, key: str) -> bool:
        if key in ARROWS:
            self._cursor.nudge(*ARROWS[key])
        elif key in ("q", "Q"):
            self._toggle_explaining()
        elif key in ("enter", "shift+enter"):
            self.click(shift=key != "enter")
            self.release()
        else:
            return False
        return True

    def click(self, shift: bool) -> bool:
        """Start a stroke. It draws if the cell is dead or of the other colour, and otherwise rubs out."""
        universe, cell = self._show.universe, np.array([self._cursor.cell])
        self._is_drawing = not universe.are_alive(cell)[0] or (shift and not universe.are_purple(cell)[0])
        self._is_purple = shift and self._is_drawing
        self._paint(cell, Change.EDIT)
        return True

    def drag(self, start: Point, end: Point) -> None:
        """Extend the stroke pixel by pixel, so that the cells are the same however the system divides the movement."""
        view = self._show.camera.view
        if view.block > 1:  # From so far off, a line would be millions of cells.
            return
        cells = [view.cell_at(x, y) for x, y in path_between(start, end).tolist() if view.covers((x, y))]
        if cells and not view.covers(start):
            self._paint(np.array(cells[:1]), Change.MORE)
        if steps := [path_between(one, other)[1:] for one, other in pairwise(cells) if one != other]:
            self._paint(np.concatenate(steps), Change.MORE)

    def release(self) -> None:
        """End the stroke. Whether purple wakes depends on the whole stroke, as it does on a whole stamp."""
        stroke, self._stroke = self._stroke, []
        if stroke and self._is_purple and is_fertile(np.concatenate(stroke), self._show.universe.rule):
            with self._show.editing(Change.MORE, places_purple=True) as universe:
                universe.wake_purple()

    def _toggle_explaining(self) -> None:
        self.explains, camera = not self.explains, self._show.camera
        if self.explains and camera.pose.scale < _LEGIBLE_CELL:
            self._earlier_views[self._board] = self._earlier_views.get(self._board) or camera.bookmark()
            self._cursor.return_to_mouse()
            steering.close_in(camera, self._cursor.cell, self._cursor.pixel, max(_LEGIBLE_CELL, min(camera.size) // 32))

    def _close_in(self) -> Bookmark | None:
        """Zoom in until cells are easy to hit, and return the view to come back to, if it had to be left."""
        camera = self._show.camera
        self._cursor.return_to_mouse()
        pose, easy_to_hit = camera.pose, max(_SMALLEST_EASY_CELL, min(camera.size) // _EASY_CELLS_ACROSS)
        is_easy = pose.scale >= _EASY_ENOUGH * easy_to_hit
        if is_easy and pose.is_flat:
            return None
        earlier = camera.bookmark()
        cell = (int(pose.x), int(pose.y)) if self._cursor.is_in_the_sky else self._cursor.cell
        steering.close_in(camera, cell, self._cursor.pixel, round(pose.scale) if is_easy else easy_to_hit)
        self._show.update_board()
        return earlier

    def _paint(self, cells: Cells, change: Change) -> None:
        self._stroke.append(cells)
        with self._show.editing(change, self._is_purple) as universe:
            if self._is_drawing:
                universe.sow(cells, self._is_purple, may_wake=False)
            else:
                universe.kill(cells)
