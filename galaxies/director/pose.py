"""Where the camera is."""

import math
from dataclasses import dataclass
from functools import cached_property

from galaxies.director.matrix import Matrix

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
