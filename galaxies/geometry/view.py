"""The camera's pose, and a board seen from it. All projection and picking is done here."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from galaxies.geometry.arrays import Array, Floats
from galaxies.geometry.boxes import Board
from galaxies.geometry.patch import Patch

Point = tuple[int, int]
Vector = tuple[float, float, float]  # In cells: x, y and height above the board.
Ranges = tuple[range, range]  # Of columns and of rows.

LONG_LENS = 2.2

_SCALES_AN_OCTAVE, _STEPS_A_PICTURE = 24, 30  # How finely `View.rounded` rounds the scale and the place.
_RANGE_STEP = 32  # Cells. `View.ranges` end on multiples of it.
_NEAREST, _FARTHEST = 1e-3, 1e3  # Depths, as multiples of the depth of the place looked at.
_CORNERS = np.array(((0, 1, 0, 1), (0, 0, 1, 1)))


class Axes(NamedTuple):
    """The directions of a picture, as unit vectors in the board's space."""

    right: Vector
    down: Vector
    ahead: Vector


@dataclass(frozen=True)
class Pose:
    """Where the camera is: the place at the picture's centre, pixels a cell there, three angles and a lens.

    Cell (i, j) spans i to i + 1. Angles are in degrees, and with no tilt the board is seen face on.
    """

    x: float
    y: float
    scale: float
    turn: float = 0.0
    tilt: float = 0.0
    roll: float = 0.0
    lens: float = LONG_LENS  # The focal length, in sides of a square that is as large as the picture.

    @cached_property
    def axes(self) -> Axes:
        (cos, sin), (cos_tilt, sin_tilt), (cos_roll, sin_roll) = map(_cos_and_sin, (self.turn, self.tilt, self.roll))
        right, down = np.array(((cos, -sin, 0), (sin * cos_tilt, cos * cos_tilt, -sin_tilt)))  # Before the roll.
        return Axes(
            right=tuple((cos_roll * right - sin_roll * down).tolist()),
            down=tuple((sin_roll * right + cos_roll * down).tolist()),
            ahead=(-sin * sin_tilt, -cos * sin_tilt, -cos_tilt),
        )

    def in_whole_pixels(self, size: Point) -> "Pose":
        """Return this pose made flat, and moved by less than a pixel so that the edges of cells fall between pixels."""
        x, y = (
            (round(place * self.scale - side / 2) + side / 2) / self.scale
            for place, side in zip((self.x, self.y), size, strict=True)
        )
        return Pose(x, y, self.scale)

    @property
    def is_flat(self) -> bool:
        return not (self.turn or self.tilt or self.roll)

    def focal_length(self, size: Point) -> float:
        """Return the focal length in pixels, for a picture of some size."""
        return self.lens * math.sqrt(size[0] * size[1])

    def offset_at(self, across: Array, down: Array, size: Point, farthest: float = _FARTHEST) -> tuple[Array, Array]:
        """Return the offsets from (x, y), in cells, of what lies at some offsets from the picture's centre.

        The sky, and all beyond `farthest` times the depth of (x, y), counts as lying at that depth.
        """
        (cos, sin), (cos_tilt, sin_tilt), (cos_roll, sin_roll) = map(_cos_and_sin, (self.turn, self.tilt, self.roll))
        across, down = cos_roll * across + sin_roll * down, cos_roll * down - sin_roll * across
        nearing = sin_tilt / cos_tilt / self.focal_length(size)  # For each pixel down the picture.
        if nearing:
            down = np.maximum(down, (1 / farthest - 1) / nearing)
        scale = self.scale * (1 + nearing * down)
        aside, towards = across / scale, down / (cos_tilt * scale)
        return cos * aside + sin * towards, cos * towards - sin * aside

    def holding(self, place: tuple[float, float], pixel: tuple[float, float], size: Point) -> "Pose":
        """Return this pose, moved so that a place lies under a pixel of a picture of some size."""
        across, down = np.add(pixel, 0.5) - np.divide(size, 2)
        x, y = self.offset_at(across, down, size)
        return replace(self, x=place[0] - float(x), y=place[1] - float(y))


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

    @cached_property
    def focal_length(self) -> float:
        return self.pose.focal_length(self.size)

    @cached_property
    def eye(self) -> Vector:
        (x, y, height), distance = self.pose.axes.ahead, self.focal_length / self.scale
        return self.pose.x - distance * x, self.pose.y - distance * y, -distance * height

    def rays(self, across: Array, down: Array) -> tuple[Array, Array, Array]:
        """Return the directions from the eye through some points of the picture. Each goes one cell deeper."""
        across, down = ((at - side / 2) / self.focal_length for at, side in zip((across, down), self.size, strict=True))
        x, y, height = (
            ahead + right * across + lower * down for right, lower, ahead in zip(*self.pose.axes, strict=True)
        )
        return x, y, height

    def places(self, across: Array, down: Array) -> tuple[Array, Array]:
        """Return the places on the board, in cells, at some points of the picture. Pixel (i, j) spans i to i + 1.

        A point of the sky gives a place far beyond the board.
        """
        x, y = self.pose.offset_at(across - self.size[0] / 2, down - self.size[1] / 2, self.size)
        return x + self.pose.x, y + self.pose.y

    def project(self, x: Array, y: Array, height: Array | float = 0) -> tuple[Array, Array, Array]:
        """Return the points of the picture at which some places fall, and the pixels a cell there.

        What lies behind the eye falls far outside the picture.
        """
        x = unwrapped(x, self.corner[0], self.board.width) - float(self.pose.x)
        y = unwrapped(y, self.corner[1], self.board.height) - float(self.pose.y)
        across, down, ahead = (a * x + b * y + c * height for a, b, c in self.pose.axes)
        depth = 1 + ahead * (self.scale / self.focal_length)
        scale = self.scale / np.maximum(depth, _NEAREST)
        down = np.where(depth > _NEAREST, down * scale + self.size[1] / 2, _FARTHEST * self.size[1])
        return across * scale + self.size[0] / 2, down, scale

    def pixels(self, x: Array, y: Array) -> tuple[Array, Array]:
        """Return the points of the picture at which some places on the board fall."""
        return self.project(x, y)[:2]

    def slant(self, scale: Array) -> Array:
        """Return the board's foreshortening where it has some pixels a cell: 1 face on, and 0 edge on."""
        return np.minimum(scale * (self.eye[2] / self.focal_length), 1)

    def cell_side(self, scale: Array) -> Array:
        """Return the side of a square that is as large as a cell looks, where the board has some pixels a cell."""
        return scale * np.sqrt(self.slant(scale))

    @cached_property
    def cell_sides(self) -> tuple[float, float]:
        """The least and the most `cell_side` in the picture. The least is 0 if the horizon shows."""
        slants = np.maximum(-self.rays(*(_CORNERS * np.array(self.size)[:, None]))[2], 0)
        sides = self.cell_side(slants * self.focal_length / self.eye[2])
        return float(sides.min()), float(sides.max())

    def crossing(self, level: float, across: Array, down: Array) -> tuple[Array, Array, Array]:
        """Return where the rays through some points cross a `level` above the board, and how steeply: 0 if never."""
        (x, y, height), rays = self.eye, self.rays(across, down)
        slant = np.maximum(rays[2] if level > height else -rays[2], 0)
        depth = abs(height - level) / np.maximum(slant, 1e-4)
        return x + depth * rays[0], y + depth * rays[1], slant

    def homography(self, level: float = 0) -> Array:
        """Return the 3x3 matrix from a point of the picture to a place at a `level`, both with a 1 after them."""
        (width, height), (x, y, above), focal = self.size, self.eye, self.focal_length
        above -= level
        rays = np.transpose(self.pose.axes) @ ((1, 0, -width / 2), (0, 1, -height / 2), (0, 0, focal))
        return np.array(((above, 0, -x), (0, above, -y), (0, 0, -1))) @ rays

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
        """Return the pixel at which one place falls."""
        across, down, _ = self._project_one(x, y)
        return round(across), round(down)

    def scale_at(self, x: float, y: float) -> float:
        """Return the pixels a cell at one place."""
        return self._project_one(x, y)[2]

    def ranges(self, margin: float, smallest: float = 0) -> Ranges | None:
        """Return ranges that hold the columns and rows within `margin` cells of the picture, or None if there are none.

        Cells whose `cell_side` is under `smallest` may be left out. The ranges end on multiples of a few cells, so that
        they seldom change as the camera glides.
        """
        if self.cell_sides[1] < smallest:
            return None
        least_scale = max(smallest, (smallest**2 * self.focal_length / self.eye[2]) ** (1 / 3), self.scale / _FARTHEST)
        across, down = (_CORNERS - 0.5) * np.array(self.size)[:, None]
        offsets = self.pose.offset_at(across, down, self.size, farthest=self.scale / least_scale)
        columns, rows = (
            _range_of(centre + offset.min() - margin, centre + offset.max() + margin, first, side)
            for centre, offset, first, side in zip(
                (self.pose.x, self.pose.y), offsets, self.corner, self._sides, strict=True
            )
        )
        return (columns, rows) if columns and rows else None

    def rounded(self) -> "View":
        """Return nearly the same view, which stays the same for some frames as the camera glides."""
        pose = self.pose
        scale = _rounded_in_octaves(pose.scale)
        step = min(self.size) / _STEPS_A_PICTURE / scale
        turn, tilt, roll = (round(angle) for angle in (pose.turn, pose.tilt, pose.roll))
        x, y = round(pose.x / step) * step, round(pose.y / step) * step
        return replace(self, pose=Pose(x, y, scale, turn, tilt, roll, _rounded_in_octaves(pose.lens)))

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

    def _project_one(self, x: float, y: float) -> Vector:
        x, y = self.patch.to_board(x, y) if self.patch else (x, y)
        if self.board.wrap:
            x, y = x % self.board.width, y % self.board.height
        across, down, scale = self.project(np.array(x, float), np.array(y, float))
        return float(across), float(down), float(scale)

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


def _rounded_in_octaves(value: float) -> float:
    return 2 ** (round(math.log2(value) * _SCALES_AN_OCTAVE) / _SCALES_AN_OCTAVE)


def _range_of(low: float, high: float, first: int, side: int) -> range:
    start, stop = math.floor(low / _RANGE_STEP), math.ceil(high / _RANGE_STEP)
    return range(max(first, start * _RANGE_STEP), min(first + side, stop * _RANGE_STEP))


def _cos_and_sin(degrees: float) -> tuple[float, float]:
    return math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
