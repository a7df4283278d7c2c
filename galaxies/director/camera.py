"""The camera. It shows the whole board until the viewer takes over."""

import math
from dataclasses import dataclass, replace

from galaxies.director.pose import Pose
from galaxies.director.view import Point, View
from galaxies.life.rules import Board

ZOOM_STEPS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)
_SMALLEST_ZOOM = 1.1  # A step nearer than this to the whole board is skipped.
# Whole pixels a cell keep cells even. They are worth a thin margin, and any margin once cells are large.
_LEAST_FILLED, _LARGE_CELL = 0.97, 8


@dataclass(frozen=True)
class Bookmark:
    """A view to come back to. With no pose, it is the camera's own."""

    size: Point
    pose: Pose | None


class Camera:
    def __init__(self, board: Board, size: Point, scale: float | None = None) -> None:
        self._board = board
        self.size = size
        self._chosen: Pose | None = None
        if scale and scale != self.pose.scale:
            self._chosen = replace(self.pose, scale=scale)

    @property
    def pose(self) -> Pose:
        return self._chosen or Pose(self._board.width / 2, self._board.height / 2, self._fitting_scale())

    @property
    def view(self) -> View:
        return View(self._board, self.size, self.pose)

    def bookmark(self) -> Bookmark:
        return Bookmark(self.size, self._chosen)

    def return_to(self, bookmark: Bookmark) -> None:
        size = self.size
        self.size, self._chosen = bookmark.size, bookmark.pose
        self.resize(size)

    def show_all(self, board: Board | None = None) -> None:
        self._board, self._chosen = board or self._board, None

    def resize(self, size: Point) -> None:
        if size != self.size:
            showed_all, self.size = self.pose.scale <= self._fitting_scale(), size
            if showed_all or self.pose.scale < self._fitting_scale():
                self.show_all()

    def zoom(self, steps: int, pixel: Point) -> None:
        """Zoom in or out, keeping what is under `pixel` there."""
        fitting = self._fitting_scale()
        scales = [fitting, *(scale for scale in ZOOM_STEPS if scale > _SMALLEST_ZOOM * fitting)]
        nearest = min(range(len(scales)), key=lambda index: abs(scales[index] - self.pose.scale))
        if (index := min(len(scales) - 1, nearest + steps)) > 0:
            self.zoom_to(scales[index], pixel)
        else:
            self.show_all()

    def zoom_to(self, scale: float, pixel: Point) -> None:
        view = self.view
        x, y = (
            span.first + (at + 0.5 - span.pixel) / view.scale - (at + 0.5 - length / 2) / scale
            for span, at, length in zip((view.across, view.down), pixel, self.size, strict=True)
        )
        self._chosen = replace(self.pose, scale=scale)
        self.look_at(x, y)

    def pan(self, dx: int, dy: int) -> None:
        pose = self.pose
        self.look_at(pose.x - dx / pose.scale, pose.y - dy / pose.scale)

    def look_at(self, x: float, y: float) -> None:
        x, y = self._on_board(x, self._board.width, self.size[0]), self._on_board(y, self._board.height, self.size[1])
        self._chosen = replace(self.pose, x=x, y=y)

    def _on_board(self, centre: float, side: int, length: int) -> float:
        if self._board.wrap:
            return centre % side
        half_seen = min(side, length / self.pose.scale) / 2
        return min(max(centre, half_seen), side - half_seen)

    def _fitting_scale(self) -> float:
        exact = min(self.size[0] / self._board.width, self.size[1] / self._board.height)
        whole = math.floor(exact)
        return whole if exact >= _LARGE_CELL or whole > _LEAST_FILLED * exact else exact
