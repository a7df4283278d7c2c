"""Drawing cell by cell."""

import numpy as np

from galaxies.director.camera import Camera, Point
from galaxies.life.arrays import Cells
from galaxies.life.pattern import Box
from galaxies.show.edits import erase_box
from galaxies.show.show import Show


def path_between(start: Point, end: Point) -> Cells:
    """Every step of a straight line, so that a quick drag leaves no gaps."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    return np.linspace(start, end, steps + 1).round().astype(np.int64)


class Editor:
    def __init__(self, show: Show, camera: Camera, pointer: Point) -> None:
        self._show, self._camera = show, camera
        self._drawing = self._purple = False
        self._earlier_view = None
        show.paused = True
        show.autopilot.switch(False)
        easy_to_hit = max(12, min(camera.size) // 64)
        if camera.scale < 0.7 * easy_to_hit:
            self._earlier_view = camera.size, camera.scale, camera.centre
            camera.zoom_to(easy_to_hit, pointer)

    def close(self) -> None:
        if self._earlier_view:
            camera, size = self._camera, self._camera.size
            camera.size, camera.scale, camera.centre = self._earlier_view
            camera.resize(size)

    def toggle(self, cell: Point, purple: bool) -> None:
        """Start a stroke. It draws if the cell is dead or of the other colour, and otherwise rubs out."""
        universe = self._show.universe
        where = cell[1] % universe.height, cell[0] % universe.width
        self._drawing = not universe.alive[where] or (purple and not universe.purple[where])
        self._purple = purple
        self._paint(np.array([cell]), undoable=True)

    def drag(self, start: Point, end: Point) -> None:
        if start != end:
            self._paint(path_between(start, end)[1:], undoable=False)

    def _paint(self, cells: Cells, undoable: bool) -> None:
        with self._show.editing(self._drawing and self._purple, undoable) as universe:
            if self._drawing:
                universe.sow(cells, self._purple)
            else:
                erase_box(self._show, *(Box(x, y, 1, 1) for x, y in cells))
