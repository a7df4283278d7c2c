"""A rectangle of cells."""

from typing import NamedTuple

import numpy as np

from galaxies.life.arrays import Cells, Mask


class Box(NamedTuple):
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

    def joined(self, other: "Box") -> "Box":
        """The smallest box that holds both."""
        if not self.width or not other.width:
            return self if self.width else other
        left, top = min(self.left, other.left), min(self.top, other.top)
        right = max(self.left + self.width, other.left + other.width)
        bottom = max(self.top + self.height, other.top + other.height)
        return Box(left, top, right - left, bottom - top)

    def holds(self, cells: Cells) -> Mask:
        x, y = cells[:, 0] - self.left, cells[:, 1] - self.top
        return (x >= 0) & (x < self.width) & (y >= 0) & (y < self.height)

    def mask(self, cells: Cells) -> Mask:
        """A picture of the cells that fall in this box."""
        x, y = (cells[self.holds(cells)] - (self.left, self.top)).T
        mask = np.zeros((self.height, self.width), bool)
        mask[y, x] = True
        return mask
