"""Where the camera is."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from galaxies.director.matrix import Matrix
from galaxies.life.arrays import Array

_LEAN = -0.25  # A tilted disc also leans, by this share of its tilt, so that it never lies level.


@dataclass(frozen=True)
class Pose:
    """The place at the picture's centre, pixels a cell, and two angles in degrees. Cell (i, j) spans i to i + 1."""

    x: float
    y: float
    scale: float
    turn: float = 0.0
    tilt: float = 0.0

    @cached_property
    def matrix(self) -> Matrix:
        """Takes an offset from (x, y) in cells to an offset from the picture's centre in pixels."""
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
        """Flat, and moved by less than a pixel, so that the edges of cells fall between pixels."""
        x, y = (
            (round(place * self.scale - side / 2) + side / 2) / self.scale
            for place, side in zip((self.x, self.y), size, strict=True)
        )
        return Pose(x, y, self.scale)

    @cached_property
    def cell_area(self) -> float:
        """In pixels."""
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
        return self.matrix.box_round(width, height)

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
