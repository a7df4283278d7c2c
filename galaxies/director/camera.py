"""Which cells the window shows, and where: zoom and pan."""

import math
from dataclasses import dataclass

from galaxies.life.rules import Board

Point = tuple[int, int]

_ZOOM_STEPS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)


@dataclass(frozen=True)
class Span:
    """Along one axis: `count` cells from `first` on are drawn from `pixel` on. They may cross the seam."""

    first: int
    count: int
    pixel: int


@dataclass(frozen=True)
class Viewport:
    size: Point
    scale: float  # Pixels a cell.
    across: Span
    down: Span

    @property
    def rect(self) -> tuple[int, int, int, int]:
        """The pixels that the cells cover, which may reach beyond the window."""
        width, height = (max(1, round(span.count * self.scale)) for span in (self.across, self.down))
        return self.across.pixel, self.down.pixel, width, height

    def cell_at(self, x: float, y: float) -> Point:
        """The nearest drawn cell to a pixel. Past a seam the numbers run on, and do not wrap."""
        column, row = (
            span.first + min(span.count - 1, max(0, math.floor((pixel - span.pixel) / self.scale)))
            for span, pixel in ((self.across, x), (self.down, y))
        )
        return column, row

    def covers(self, pixel: Point, margin: int = 0) -> bool:
        left, top, width, height = self.rect
        return -margin <= pixel[0] - left < width + margin and -margin <= pixel[1] - top < height + margin

    def pixel_of(self, x: float, y: float, board: Board) -> Point:
        left, top = (
            round(span.pixel + (cell - span.first) % side * self.scale)
            for span, cell, side in ((self.across, x, board.width), (self.down, y, board.height))
        )
        return left, top


def default_cell(size: Point) -> int:
    """2 px at 1080p and 4 px at 4K, so that every screen holds much the same universe."""
    return 1 if min(size) < 400 else max(2, round(min(size) / 540))


class Camera:
    def __init__(self, board: Board, size: Point, scale: float | None = None) -> None:
        self._board = board
        self.size = size
        self.show_all()
        self.scale: float = scale or self.scale

    def show_all(self) -> None:
        self.scale = self._fitting_scale()
        self.centre = (self._board.width / 2, self._board.height / 2)

    def resize(self, size: Point) -> None:
        if size != self.size:
            showed_all, self.size = self.scale <= self._fitting_scale(), size
            if showed_all or self.scale < self._fitting_scale():
                self.show_all()

    def zoom(self, steps: int, pixel: Point) -> None:
        """Zoom in or out, keeping what is under `pixel` there."""
        fitting = self._fitting_scale()
        scales = [fitting, *(scale for scale in _ZOOM_STEPS if scale > 1.1 * fitting)]
        nearest = min(range(len(scales)), key=lambda index: abs(scales[index] - self.scale))
        self.zoom_to(scales[min(len(scales) - 1, max(0, nearest + steps))], pixel)
        if self.scale == fitting:
            self.show_all()

    def zoom_to(self, scale: float, pixel: Point) -> None:
        view = self.viewport()
        x, y = (
            span.first + (at + 0.5 - span.pixel) / self.scale - (at + 0.5 - length / 2) / scale
            for span, at, length in zip((view.across, view.down), pixel, self.size, strict=True)
        )
        self.scale = scale
        self.look_at(x, y)

    def pan(self, dx: int, dy: int) -> None:
        self.look_at(self.centre[0] - dx / self.scale, self.centre[1] - dy / self.scale)

    def look_at(self, x: float, y: float) -> None:
        x, y = (
            cell % side if self._board.wrap else min(max(cell, half), side - half)
            for cell, side, length in ((x, self._board.width, self.size[0]), (y, self._board.height, self.size[1]))
            for half in [min(side, length / self.scale) / 2]
        )
        self.centre = (x, y)

    def viewport(self) -> Viewport:
        across, down = map(self._span, self.centre, (self._board.width, self._board.height), self.size)
        return Viewport(self.size, self.scale, across, down)

    def _span(self, centre: float, side: int, length: int) -> Span:
        drawn = round(side * self.scale)
        if drawn <= length:
            return Span(round(centre - side / 2) if self._board.wrap else 0, side, (length - drawn) // 2)
        start = round(centre * self.scale - length / 2)
        if not self._board.wrap:
            start = min(max(start, 0), drawn - length)
        first = math.floor(start / self.scale)
        pixel = round(first * self.scale - start)
        return Span(first, math.ceil((length - pixel) / self.scale), pixel)

    def _fitting_scale(self) -> float:
        """Whole pixels a cell keep cells even, and are worth a thin margin."""
        exact = min(self.size[0] / self._board.width, self.size[1] / self._board.height)
        return math.floor(exact) if exact >= 8 or math.floor(exact) > 0.97 * exact else exact
