"""A pattern is a value: some cells, and what their file said about them."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np

from galaxies.life.arrays import Cells, Mask
from galaxies.life.rules import Board, Rule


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


class Origin(Enum):
    """Where on a board a pattern's cell 0,0 belongs."""

    ANYWHERE = auto()
    TOP_LEFT = auto()
    BOTTOM_LEFT = auto()
    MIDDLE = auto()


@dataclass(frozen=True, eq=False)
class Pattern:
    cells: Cells
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()
    rule: Rule | None = None
    board: Board | None = None
    origin: Origin = Origin.ANYWHERE
    steps: int | None = None
    warnings: tuple[str, ...] = ()

    @cached_property
    def box(self) -> Box:
        return Box.around(self.cells)

    @property
    def population(self) -> int:
        return len(self.cells)

    def shape(self) -> Cells:
        """The cells, moved so that the top left of their box is 0,0."""
        return self.cells - np.array(self.box[:2])

    def centred_on(self, x: int, y: int) -> Cells:
        return self.shape() + np.array((x - self.box.width // 2, y - self.box.height // 2))

    def on_board(self, board: Board) -> Cells:
        """The cells in a board's own coordinates. Some may fall outside it."""
        middle = (board.width // 2, board.height // 2)
        if self.origin is Origin.ANYWHERE:
            return self.centred_on(*middle)
        shifts = {Origin.TOP_LEFT: (0, 0), Origin.BOTTOM_LEFT: (0, board.height - 1), Origin.MIDDLE: middle}
        return self.cells + np.array(shifts[self.origin])

    def size_to_fit(self) -> tuple[int, int] | None:
        """The width and height of a board that would hold it all, if any board would."""
        left, top, width, height = self.box
        if self.origin is Origin.ANYWHERE:
            return width, height
        if self.origin is Origin.MIDDLE:
            return 2 * max(-left, left + width), 2 * max(-top, top + height)
        first_row = top if self.origin is Origin.TOP_LEFT else 1 - top - height
        return (left + width, first_row + height) if min(left, first_row) >= 0 else None

    def turned(self, quarters: int = 1) -> "Pattern":
        """Turned clockwise."""
        cells = self.cells
        for _ in range(quarters % 4):
            cells = cells[:, ::-1] * np.array((-1, 1))
        return replace(self, cells=cells)

    def flipped(self) -> "Pattern":
        """Mirrored left to right."""
        return replace(self, cells=self.cells * np.array((-1, 1)))
