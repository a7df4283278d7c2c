"""Rectangles of cells: a box anywhere, and a board with its edges."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from galaxies.errors import RuleError
from galaxies.geometry.arrays import Cells, Mask, cells_of

MAX_SIDE = 16_384  # Of a board.


class Box(NamedTuple):
    """A rectangle of cells, with y downward."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(cls, cells: Cells) -> "Box":
        if not len(cells):
            return cls(0, 0, 0, 0)
        x, y = cells.T
        left, top = int(x.min()), int(y.min())
        return cls(left, top, int(x.max()) - left + 1, int(y.max()) - top + 1)

    @classmethod
    def centred(cls, x: int, y: int, width: int, height: int) -> "Box":
        return cls(x - width // 2, y - height // 2, width, height)

    @property
    def right(self) -> int:
        """The first column past it."""
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.left + self.width // 2, self.top + self.height // 2

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def longer_side(self) -> int:
        return max(self.width, self.height)

    def cells(self) -> Cells:
        """Return every cell in the box, row by row."""
        return cells_of(np.ones((self.height, self.width), bool)) + self[:2]

    def grown(self, margin: int) -> "Box":
        return Box(self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin)

    def overlap(self, other: "Box") -> "Box":
        """Return the box that both share, which has no area if they do not meet."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Box(left, top, max(0, min(self.right, other.right) - left), max(0, min(self.bottom, other.bottom) - top))

    def contains(self, other: "Box") -> bool:
        return self.overlap(other) == other

    def slices_of(self, part: "Box") -> tuple[slice, slice]:
        """Return the rows and columns of `part`, in an array that covers this box."""
        left, top = part.left - self.left, part.top - self.top
        return slice(top, top + part.height), slice(left, left + part.width)

    def joined(self, other: "Box") -> "Box":
        """Return the smallest box that holds both."""
        if not self.width or not other.width:
            return self if self.width else other
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Box(left, top, max(self.right, other.right) - left, max(self.bottom, other.bottom) - top)

    def holds(self, cells: Cells) -> Mask:
        """Return which of `cells` are inside the box."""
        x, y = cells[:, 0] - self.left, cells[:, 1] - self.top
        return (x >= 0) & (x < self.width) & (y >= 0) & (y < self.height)

    def mask(self, cells: Cells) -> Mask:
        """Return a mask of this box, with those of `cells` set that fall in it."""
        x, y = (cells[self.holds(cells)] - (self.left, self.top)).T
        mask = np.zeros((self.height, self.width), bool)
        mask[y, x] = True
        return mask


@dataclass(frozen=True)
class Board:
    """A bounded grid: a torus if it wraps, else one with dead edges."""

    width: int
    height: int
    wrap: bool = True

    def __post_init__(self) -> None:
        if not (1 <= self.width <= MAX_SIDE and 1 <= self.height <= MAX_SIDE):
            raise RuleError(f"a board is 1 to {MAX_SIDE:,} cells a side, not {self.width}x{self.height}")

    @property
    def edges(self) -> str:
        """The edges, as `Universe` and `--edges` name them."""
        return "wrap" if self.wrap else "dead"

    def __str__(self) -> str:
        return f"{'T' if self.wrap else 'P'}{self.width},{self.height}"
