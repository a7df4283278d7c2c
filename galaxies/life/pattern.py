"""A pattern is a value: some cells, and what their file said about them."""

import importlib
import io
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

import numpy as np

from galaxies.geometry.arrays import Bytes, Cells, Mask
from galaxies.geometry.boxes import Board, Box
from galaxies.life.plane.quadtree import Tree
from galaxies.life.rules.rule import Rule
from galaxies.text import counted


class Origin(Enum):
    """Where on a board a pattern's cell 0,0 belongs."""

    ANYWHERE = auto()
    TOP_LEFT = auto()
    BOTTOM_LEFT = auto()
    MIDDLE = auto()


@dataclass(frozen=True, eq=False)
class Pattern:
    """Some cells, with their name, rule and board if those are known.

    Under a Generations rule the dying are among its `cells`, and only the living have a state of 1.
    """

    cells: Cells
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()
    rule: Rule | None = None
    board: Board | None = None
    origin: Origin = Origin.ANYWHERE
    steps: int | None = None
    warnings: tuple[str, ...] = ()
    states: Bytes | None = None
    tree: Tree | None = None  # In the place of `cells`, on the open plane. `read_pattern` never gives one.
    left_out: tuple[str, ...] = ()  # What else its file holds, such as "its second pattern".

    @cached_property
    def box(self) -> Box:
        return self.tree.box() if self.tree else Box.around(self.cells)

    @property
    def population(self) -> int:
        return self.tree.population if self.tree else len(self.cells)

    def _repr_png_(self) -> bytes:
        return notebook_png(self)

    def only(self, kept: Mask) -> "Pattern":
        """Return the pattern with only the cells for which `kept` is true."""
        return replace(self, cells=self.cells[kept], states=None if self.states is None else self.states[kept])

    def under(self, rule: Rule) -> "Pattern":
        """Return the pattern without the dying cells that `rule` has no state for, and with a warning if it had any."""
        if self.states is None:
            return self
        kept = self.only(self.states < rule.states)
        lost = f"Left out {counted(self.population - kept.population, 'dying cell')}, as {rule} has no such state"
        warnings = self.warnings if kept.population == self.population else (*self.warnings, lost)
        return replace(kept, states=kept.states if rule.states > 2 else None, warnings=warnings)

    def shape(self) -> Cells:
        """Return the cells, moved so that the top left of their box is 0,0."""
        return self.cells - np.array(self.box[:2])

    def centred_on(self, x: int, y: int) -> Cells:
        return self.shape() + np.array((x - self.box.width // 2, y - self.box.height // 2))

    def on_board(self, board: Board) -> Cells:
        """Return the cells in a board's own coordinates. Some may fall outside it."""
        middle = (board.width // 2, board.height // 2)
        if self.origin is Origin.ANYWHERE:
            return self.centred_on(*middle)
        shifts = {Origin.TOP_LEFT: (0, 0), Origin.BOTTOM_LEFT: (0, board.height - 1), Origin.MIDDLE: middle}
        return self.cells + np.array(shifts[self.origin])

    def size_to_fit(self) -> tuple[int, int] | None:
        """Return the width and height of a board that would hold it all, or None if no board would."""
        left, top, width, height = self.box
        if self.origin is Origin.ANYWHERE:
            return width, height
        if self.origin is Origin.MIDDLE:
            return 2 * max(-left, left + width), 2 * max(-top, top + height)
        first_row = top if self.origin is Origin.TOP_LEFT else 1 - top - height
        return (left + width, first_row + height) if min(left, first_row) >= 0 else None

    def turned(self, quarters: int = 1) -> "Pattern":
        """Return the pattern, turned clockwise by some quarter turns."""
        cells = self.cells
        for _ in range(quarters % 4):
            cells = cells[:, ::-1] * np.array((-1, 1))
        return replace(self, cells=cells)

    def flipped(self) -> "Pattern":
        """Return the pattern, mirrored left to right."""
        return replace(self, cells=self.cells * np.array((-1, 1)))


def notebook_png(subject: object) -> bytes:
    """Return the PNG by which a notebook shows a pattern or a universe.

    The painters lie far above the engine, so they are imported by name, and only once a notebook asks.
    """
    importlib.import_module("galaxies").picture(subject, size=(640, 360)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()
