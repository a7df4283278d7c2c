"""The camera's pose, a board seen from it, and sizes that suit a picture. All projection and picking is done here."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from galaxies.geometry.arrays import Array, Floats
from galaxies.geometry.boxes import Board
from galaxies.geometry.patch import Patch

Offset = TypeVar("Offset", float, Array)
Point = tuple[int, int]
Ranges = tuple[range, range]  # Of columns and of rows.

_LEAN = -0.25  # A tilted disc also leans, by this share of its tilt, so that it never lies level.
_SCALES_AN_OCTAVE, _STEPS_A_PICTURE = 64, 90  # How finely `View.rounded` rounds the scale and the place.
_RANGE_STEP = 16  # Cells. `View.ranges` end on multiples of it.


class Matrix(NamedTuple):
    """A 2x2 matrix, row by row. It is in plain numbers, as numpy is slow with one this small."""

    a: float
    b: float
    c: float
    d: float

    def times(self, x: Offset, y: Offset) -> tuple[Offset, Offset]:
        a, b, c, d = self
        return a * x + b * y, c * x + d * y

    def bounding_size(self, width: float, height: float) -> tuple[float, float]:
        """Return the sides of the upright box that just holds a box of this size, once that is transformed."""
        a, b, c, d = self
        return abs(a) * width + abs(b) * height, abs(c) * width + abs(d) * height

    @property
    def determinant(self) -> float:
        a, b, c, d = self
        return a * d - b * c

    def inverted(self) -> "Matrix":
        (a, b, c, d), determinant = self, self.determinant
        return Matrix(d / determinant, -b / determinant, -c / determinant, a / determinant)


@dataclass(frozen=True)
class Pose:
    """Where the camera is: the place at the picture's centre, pixels a cell, and two angles in degrees.

    Cell (i, j) spans i to i + 1.
    """

    x: float
    y: float
    scale: float
    turn: float = 0.0
    tilt: float = 0.0

    @cached_property
    def matrix(self) -> Matrix:
        """The matrix from an offset from (x, y) in cells to an offset from the picture's centre in pixels."""
        lean, turn = math.radians(_LEAN * self.tilt), math.radians(self.turn)
        across, down = self.scale, self.scale * math.cos(math.radians(self.tilt))
        # Turn, squash, then lean.
        a, b, c, d = across * math.cos(turn), -across * math.sin(turn), down * math.sin(turn), down * math.cos(turn)
        cos, sin = math.cos(lean), math.sin(lean)
        return Matrix(cos * a - sin * c, cos * b - sin * d, sin * a + cos * c, sin * b + cos * d)

    @cached_property
    def inverse(self) -> Matrix:
        return self.matrix.inverted()

    def in_whole_pixels(self, size: tuple[int, int]) -> "Pose":
        """Return this pose made flat, and moved by less than a pixel so that the edges of cells fall between pixels."""
        x, y = (
            (round(place * self.scale - side / 2) + side / 2) / self.scale
            for place, side in zip((self.x, self.y), size, strict=True)
        )
        return Pose(x, y, self.scale)

    @cached_property
    def cell_area(self) -> float:
        """The area of a cell, in pixels."""
        return self.scale**2 * math.cos(math.radians(self.tilt))

    @property
    def cell_side(self) -> float:
        """The side of a square that has the area of a cell, in pixels."""
        return math.sqrt(self.cell_area)

    @property
    def is_flat(self) -> bool:
        return not (self.turn or self.tilt)

    def holding(self, place: tuple[float, float], pixel: tuple[int, int], size: tuple[int, int]) -> "Pose":
        """Return this pose, moved so that a place lies under a pixel of a picture of some size."""
        return replace(self, x=place[0], y=place[1]).dragged(pixel[0] + 0.5 - size[0] / 2, pixel[1] + 0.5 - size[1] / 2)

    def dragged(self, across: float, down: float) -> "Pose":
        """Return this pose, moved so that the picture slides by some pixels."""
        x, y = self.inverse.times(across, down)
        return replace(self, x=self.x - x, y=self.y - y)

    def footprint(self, width: float, height: float) -> tuple[float, float]:
        """Return the pixels across and down that a box of cells covers."""
        return self.matrix.bounding_size(width, height)

    def disc_footprint(self) -> tuple[float, float]:
        """Return how far a disc with a radius of one cell reaches, in pixels across and down."""
        a, b, c, d = self.matrix
        return math.hypot(a, b), math.hypot(c, d)

    def cell_widths(self) -> tuple[float, float]:
        """Return the pixels between a cell's left and right sides, and between its top and bottom."""
        a, b, c, d = self.inverse
        return 1 / math.hypot(a, b), 1 / math.hypot(c, d)

    def covariance(self, spread: float) -> Matrix:
        """Return the covariance in the picture of a round blob that spreads by some cells."""
        a, b, c, d = (spread * part for part in self.matrix)
        return Matrix(a * a + b * b, a * c + b * d, a * c + b * d, c * c + d * d)

    def cell_offset(self, across: Array, down: Array) -> tuple[Array, Array]:
        """Return the offset in cells that an offset in pixels stands for."""
        return self.inverse.times(across, down)

    @property
    def keeps_whole_pixels(self) -> bool:
        """Whether cells that are whole numbers apart are whole pixels apart too."""
        return self.scale >= 1 and all(abs(part - round(part)) <= 1e-9 for part in self.matrix)


@dataclass(frozen=True)
class Span:
    """A run of cells along one axis: `count` from `first` on are drawn from `pixel` on. They may cross the seam."""

    first: int
    count: int
    pixel: int


@dataclass(frozen=True)
class Layout:
    """Cells laid out in whole pixels."""

    across: Span
    down: Span
    scale: float

    @property
    def rect(self) -> tuple[int, int, int, int]:
        """The pixels that the cells cover, which may reach beyond the picture."""
        width, height = (max(1, round(span.count * self.scale)) for span in (self.across, self.down))
        return self.across.pixel, self.down.pixel, width, height


@dataclass(frozen=True)
class View:
    """A board seen from a pose: which cells a picture shows, and where.

    A torus is seen once, cut at the seam opposite the pose. Past its edges the numbers of cells run on.

    On the open plane the board is a `patch`. The pose and the places are then the board's, as painters need them, while
    `cell_at` and `pixel_of` speak of the plane.
    """

    board: Board
    pose: Pose
    size: Point
    patch: Patch | None = None

    @classmethod
    def of_plane(cls, patch: Patch, pose: Pose, size: Point) -> "View":
        """Return the view of a patch from a pose that is in the plane's coordinates."""
        return cls(patch.board, Pose(*patch.to_board(pose.x, pose.y), pose.scale * patch.block), size, patch)

    @property
    def scale(self) -> float:
        return self.pose.scale

    @property
    def block(self) -> int:
        """The cells a side that each cell of the board stands for."""
        return self.patch.block if self.patch else 1

    @cached_property
    def corner(self) -> Point:
        """The first column and row of the board as it is seen."""
        if not self.board.wrap:
            return 0, 0
        left, top = self.pose.x - self.board.width / 2, self.pose.y - self.board.height / 2
        return math.floor(left + 0.5), math.floor(top + 0.5)

    def places(self, across: Array, down: Array) -> tuple[Array, Array]:
        """Return the places on the board, in cells, at some points of the picture. Pixel (i, j) spans i to i + 1."""
        x, y = self.pose.inverse.times(across - self.size[0] / 2, down - self.size[1] / 2)
        return x + self.pose.x, y + self.pose.y

    def pixels(self, x: Array, y: Array) -> tuple[Array, Array]:
        """Return the points of the picture at which some places on the board fall."""
        x = unwrapped(x, self.corner[0], self.board.width) - float(self.pose.x)
        y = unwrapped(y, self.corner[1], self.board.height) - float(self.pose.y)
        across, down = self.pose.matrix.times(x, y)
        return across + self.size[0] / 2, down + self.size[1] / 2

    def affine_to_board(self, steps: Array) -> Array:
        """Return the 2x3 matrix from a grid of samples, `steps` pixels apart, to places on the board."""
        linear = np.reshape(self.pose.inverse, (2, 2)) * steps
        return np.column_stack((linear, np.array(self.places(*(0.5 - steps / 2)))))

    @property
    def shader_matrices(self) -> tuple[float, ...]:
        """The matrix from cells to pixels and its inverse, row by row, for offsets from the middle of the picture."""
        return *self.pose.matrix, *self.pose.inverse

    def place_at(self, pixel: Point) -> tuple[float, float]:
        """Return the place on the board at the middle of a pixel."""
        x, y = self.places(*(np.array(pixel) + 0.5))
        return float(x), float(y)

    def cell_at(self, x: int, y: int) -> Point:
        """Return the cell that is nearest to a pixel."""
        if self.patch:
            across, down = self.to_plane(*self.place_at((x, y)))
            return math.floor(across), math.floor(down)
        column, row = (
            min(max(math.floor(place), first), first + side - 1)
            for place, first, side in zip(self.place_at((x, y)), self.corner, self._sides, strict=True)
        )
        return column, row

    def to_plane(self, x: float, y: float) -> tuple[float, float]:
        """Return a place on the board in the coordinates that `pixel_of` takes: the plane's, if there is a patch."""
        return self.patch.to_plane(x, y) if self.patch else (x, y)

    def covers(self, pixel: Point) -> bool:
        """Return whether the board lies under a pixel."""
        places = zip(self.place_at(pixel), self.corner, self._sides, strict=True)
        return all(first <= place < first + side for place, first, side in places)

    def pixel_of(self, x: float, y: float) -> Point:
        """Return the pixel at which one place falls. It is quicker for that than `pixels`."""
        x, y = self.patch.to_board(x, y) if self.patch else (x, y)
        if self.board.wrap:
            left, top = self.corner
            x, y = left + (x - left) % self.board.width, top + (y - top) % self.board.height
        across, down = self.pose.matrix.times(float(x - self.pose.x), float(y - self.pose.y))
        return round(across + self.size[0] / 2), round(down + self.size[1] / 2)

    def ranges(self, margin: float) -> Ranges:
        """Return ranges that hold at least the columns and rows within `margin` cells of the picture.

        They end on multiples of a few cells, so that they seldom change as the camera glides.
        """
        (width, height), (left, top) = self.pose.inverse.bounding_size(*self.size), self.corner
        columns = _range_around(self.pose.x, width / 2 + margin, left, self.board.width)
        rows = _range_around(self.pose.y, height / 2 + margin, top, self.board.height)
        return columns, rows

    def rounded(self) -> "View":
        """Return nearly the same view, which stays the same for some frames as the camera glides."""
        scale = 2 ** (round(math.log2(self.pose.scale) * _SCALES_AN_OCTAVE) / _SCALES_AN_OCTAVE)
        step = min(self.size) / _STEPS_A_PICTURE / scale
        x, y = round(self.pose.x / step) * step, round(self.pose.y / step) * step
        return View(self.board, Pose(x, y, scale, round(self.pose.turn), round(self.pose.tilt)), self.size, self.patch)

    @cached_property
    def layout(self) -> Layout:
        """The cells in whole pixels, for a flat and upright pose."""
        across, down = map(self._span, (self.pose.x, self.pose.y), self._sides, self.size)
        return Layout(across, down, self.scale)

    def in_whole_pixels(self) -> Pose:
        """Return the flat pose nearest to this one that puts the edges of cells where `layout` does."""
        layout = self.layout
        x, y = (
            span.first + (length / 2 - span.pixel) / self.scale
            for span, length in zip((layout.across, layout.down), self.size, strict=True)
        )
        return Pose(x, y, self.scale)

    @property
    def _sides(self) -> Point:
        return self.board.width, self.board.height

    def _span(self, centre: float, side: int, length: int) -> Span:
        drawn = round(side * self.scale)
        if drawn <= length:
            first = round(centre - side / 2) if self.board.wrap else 0
            return Span(first, side, (length - drawn) // 2)
        start = round(centre * self.scale - length / 2)
        if not self.board.wrap:
            start = min(max(start, 0), drawn - length)
        first = math.floor(start / self.scale)
        pixel = round(first * self.scale - start)
        return Span(first, math.ceil((length - pixel) / self.scale), pixel)


def unwrapped(places: Floats, first: int, side: int) -> Floats:
    """Return places along one side of a torus, moved by whole laps to lie from `first` on."""
    laps, seam = divmod(first, side)
    return places + ((places < seam).astype(np.float32) + laps) * side if first else places


def relative_size(size: Point) -> float:
    """Return the size of a picture relative to 1080p, by its shorter side."""
    return min(size) / 1080


def pixel_ratio(size: Point) -> float:
    """Return how many pixels of a picture stand for one of a 1080p picture, each way, and at least 1."""
    return max(1.0, relative_size(size))


def close_scale(at_1080p: float, size: Point) -> float:
    """Return a close shot's pixels a cell at this size. A small picture shows fewer cells, so they are still beads."""
    share = relative_size(size)
    return at_1080p * (share if share > 1 else math.sqrt(share))


def default_cell(size: Point) -> int:
    """Return the side of a cell: 2 px at 1080p and 4 px at 4K, so that every screen holds much the same universe."""
    return 1 if min(size) < 400 else max(2, round(min(size) / 540))


def plain_size(size: Point) -> Point:
    """Return the columns and rows of the board that just fills a picture, at the default size of cell."""
    return max(1, size[0] // default_cell(size)), max(1, size[1] // default_cell(size))


def _range_around(centre: float, reach: float, first: int, side: int) -> range:
    start, stop = math.floor((centre - reach) / _RANGE_STEP), math.ceil((centre + reach) / _RANGE_STEP)
    return range(max(first, start * _RANGE_STEP), min(first + side, stop * _RANGE_STEP))
