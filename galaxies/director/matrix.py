"""A 2x2 matrix in plain numbers, as numpy is slow with one this small."""

from typing import NamedTuple, TypeVar

from galaxies.life.arrays import Array

Offset = TypeVar("Offset", float, Array)


class Matrix(NamedTuple):
    """Row by row."""

    a: float
    b: float
    c: float
    d: float

    def times(self, x: Offset, y: Offset) -> tuple[Offset, Offset]:
        a, b, c, d = self
        return a * x + b * y, c * x + d * y

    def box_round(self, width: float, height: float) -> tuple[float, float]:
        """The sides of the upright box that just holds what it makes of another."""
        a, b, c, d = self
        return abs(a) * width + abs(b) * height, abs(c) * width + abs(d) * height

    @property
    def determinant(self) -> float:
        a, b, c, d = self
        return a * d - b * c

    def inverted(self) -> "Matrix":
        (a, b, c, d), determinant = self, self.determinant
        return Matrix(d / determinant, -b / determinant, -c / determinant, a / determinant)
