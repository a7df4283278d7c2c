"""A board seen from a pose: which cells a picture shows, and where."""

import math
from dataclasses import dataclass
from functools import cached_property

from galaxies.director.pose import Pose
from galaxies.life.rules import Board

Point = tuple[int, int]


@dataclass(frozen=True)
class Span:
    """Along one axis: `count` cells from `first` on are drawn from `pixel` on. They may cross the seam."""

    first: int
    count: int
    pixel: int


@dataclass(frozen=True)
class View:
    board: Board
    size: Point
    pose: Pose
    corner: Point = (0, 0)  # Where `board` lies in the universe, if it is only a part of it.

    @property
    def scale(self) -> float:
        return self.pose.scale

    @cached_property
    def across(self) -> Span:
        return self._span(self.pose.x, self.board.width, self.size[0], self.corner[0])

    @cached_property
    def down(self) -> Span:
        return self._span(self.pose.y, self.board.height, self.size[1], self.corner[1])

    @property
    def rect(self) -> tuple[int, int, int, int]:
        """The pixels that the cells cover, which may reach beyond the window."""
        width, height = (max(1, round(span.count * self.scale)) for span in (self.across, self.down))
        return self.across.pixel, self.down.pixel, width, height

    def cell_at(self, x: float, y: float) -> Point:
        """The nearest drawn cell to a pixel. Past a seam the numbers run on, and do not wrap."""
        return self._nearest(self.across, x), self._nearest(self.down, y)

    def covers(self, pixel: Point, margin: int = 0) -> bool:
        left, top, width, height = self.rect
        return -margin <= pixel[0] - left < width + margin and -margin <= pixel[1] - top < height + margin

    def pixel_of(self, x: float, y: float) -> Point:
        left = self.across.pixel + (x - self.across.first) % self.board.width * self.scale
        top = self.down.pixel + (y - self.down.first) % self.board.height * self.scale
        return round(left), round(top)

    def _nearest(self, span: Span, pixel: float) -> int:
        index = math.floor((pixel - span.pixel) / self.scale)
        return span.first + min(span.count - 1, max(0, index))

    def _span(self, centre: float, side: int, length: int, corner: int) -> Span:
        drawn = round(side * self.scale)
        if drawn <= length:
            first = round(centre - side / 2) if self.board.wrap else 0
            return Span(corner + first, side, (length - drawn) // 2)
        start = round(centre * self.scale - length / 2)
        if not self.board.wrap:
            start = min(max(start, 0), drawn - length)
        first = math.floor(start / self.scale)
        pixel = round(first * self.scale - start)
        return Span(corner + first, math.ceil((length - pixel) / self.scale), pixel)


def default_cell(size: Point) -> int:
    """2 px at 1080p and 4 px at 4K, so that every screen holds much the same universe."""
    return 1 if min(size) < 400 else max(2, round(min(size) / 540))
