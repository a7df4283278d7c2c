"""The part of the open plane that a board stands for."""

from dataclasses import dataclass

import numpy as np

from galaxies.geometry.arrays import Array, Cells
from galaxies.geometry.boxes import Board, Box

# Patches are aligned with the squares of HashLife's tree.
LEAF_LEVEL = 5  # A leaf is 2 to this power cells a side.
ROOT_ROW = 1  # As in Golly's files, the middle of the root is at 0,1.


@dataclass(frozen=True)
class Patch:
    """A rectangle of the plane, in blocks of 2**level cells a side. Each block is one cell of the board.

    Blocks lie as the squares of a tree do.
    """

    left: int  # These two are in cells of the plane,
    top: int
    width: int  # and these in blocks.
    height: int
    level: int = 0

    @classmethod
    def covering(cls, box: Box, level: int, grain: int = LEAF_LEVEL) -> "Patch":
        """Return the smallest patch that covers `box` and has its edges on whole squares of 2**grain blocks."""
        shift = level + grain
        left, top = box.left >> shift, box.top - ROOT_ROW >> shift
        right, bottom = -(-box.right >> shift), -(ROOT_ROW - box.bottom >> shift)
        width, height = max(1, right - left) << grain, max(1, bottom - top) << grain
        return cls(left << shift, (top << shift) + ROOT_ROW, width, height, level)

    @classmethod
    def overview(cls, box: Box, most_blocks: int, least_level: int = 0) -> "Patch":
        """Return a patch that covers `box` with about `most_blocks` blocks a side, or fewer."""
        return cls.covering(box, max(least_level, (box.longer_side // most_blocks).bit_length()), grain=0)

    @property
    def block(self) -> int:
        """The side of a block, in cells."""
        return 1 << self.level

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, self.width << self.level, self.height << self.level)

    @property
    def board(self) -> Board:
        return Board(self.width, self.height, wrap=False)

    def blocks_of(self, cells: Cells) -> Cells:
        return (cells - (self.left, self.top)) >> self.level

    def blocks_under(self, box: Box) -> Box:
        """Return the box of the blocks that hold any cell of `box`. Some may be off the board."""
        left, top = box.left - self.left >> self.level, box.top - self.top >> self.level
        right, bottom = -(self.left - box.right >> self.level), -(self.top - box.bottom >> self.level)
        return Box(left, top, right - left, bottom - top)

    def cells_under(self, blocks: Box) -> Box:
        left, top, width, height = (number << self.level for number in blocks)
        return Box(self.left + left, self.top + top, width, height)

    def to_board(self, x: float, y: float) -> tuple[float, float]:
        """Return the place on the board for a place on the plane."""
        return (x - self.left) / self.block, (y - self.top) / self.block

    def to_plane(self, x: float, y: float) -> tuple[float, float]:
        """Return the place on the plane for a place on the board."""
        return self.left + x * self.block, self.top + y * self.block

    def resampled(self, maps: Array, source: "Patch", shape: tuple[int, int]) -> Array:
        """Return maps of `source`, in their last two axes, as maps of this patch. They are 0 where it had nothing."""
        new, old = self.box, source.box
        rows = _picks(new.top - old.top, new.height, shape[0], old.height, maps.shape[-2])
        columns = _picks(new.left - old.left, new.width, shape[1], old.width, maps.shape[-1])
        resampled: Array = maps[..., rows[:, None], columns] * ((rows >= 0)[:, None] & (columns >= 0))
        return resampled


def _picks(offset: int, length: int, count: int, old_length: int, old_count: int) -> Array:
    """Return the index of the old point under each new one along an axis, or -1 where there is none."""
    picks = np.floor((offset + (np.arange(count) + 0.5) * length / count) * old_count / old_length)
    return np.where((picks >= 0) & (picks < old_count), picks, -1).astype(np.intp)
