"""A pattern is a value: some cells, and what their file said about them."""

import importlib
import io
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from galaxies.errors import ArgumentError, KeywordError, PatternError
from galaxies.geometry.arrays import Bytes, Cells, Mask, as_mask, cells_of, turned
from galaxies.geometry.boxes import Board, Box
from galaxies.life.plane.quadtree import Tree
from galaxies.life.rules.notation import parse_rule
from galaxies.life.rules.rule import Rule
from galaxies.text import counted

_LARGEST_ARRAY = 2**30  # Cells.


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
    tree: Tree | None = None  # It holds a very large pattern, whose `cells` are then empty.
    left_out: tuple[str, ...] = ()  # What else its file holds, such as "its second pattern".

    def __new__(cls, *unnamed: Any, **_: Any) -> "Pattern":
        """Refuse what may be a mask, or repeats a cell. Our own code, which knows better, names its `cells`."""
        if unnamed and len(cells := _as_cells(unnamed[0])):
            if np.isin(cells, (0, 1)).all():
                raise ArgumentError("these 0s and 1s may be a mask or coordinates; use Pattern.from_array")
            if len(np.unique(cells, axis=0)) < len(cells):
                raise ArgumentError("a cell is given twice")
        return super().__new__(cls)

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", _as_cells(self.cells))
        if not isinstance(self.rule, Rule | None):
            object.__setattr__(self, "rule", parse_rule(str(self.rule)))

    @classmethod
    def from_array(cls, mask: ArrayLike) -> "Pattern":
        """Return the pattern in a 2-D array of 0s and 1s, with row 0 on top."""
        return cls(cells=cells_of(as_mask(mask)))

    @classmethod
    def from_text(cls, text: str) -> "Pattern":
        """Return the pattern in some text, in any format that `read_pattern` reads. Raises PatternError."""
        if not isinstance(text, str):
            raise KeywordError(f"expected text, not {type(text).__name__}")
        return _from_above("patterns.reading").parse_bytes(text.encode(errors="replace"), "the text")

    def to_array(self) -> Mask:
        """Return the live cells in the pattern's bounding box, with row 0 on top."""
        if self.box.area > _LARGEST_ARRAY:
            raise PatternError(f"{self.box.width:,}x{self.box.height:,} cells are too many for an array")
        cells = self.tree.shape() if self.tree else self.shape()
        mask = np.zeros((self.box.height, self.box.width), bool)
        mask[cells[:, 1], cells[:, 0]] = True if self.states is None else self.states == 1
        return mask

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

    def require_cells(self) -> "Pattern":
        """Return the pattern, or raise PatternError if it is a tree, whose `cells` are not listed."""
        if self.tree:
            raise PatternError("that pattern is too large to be placed or turned")
        return self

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
        return replace(self, cells=turned(self.require_cells().cells, quarters), origin=Origin.ANYWHERE)

    def flipped(self) -> "Pattern":
        """Return the pattern, mirrored left to right."""
        return replace(self, cells=self.require_cells().cells * np.array((-1, 1)), origin=Origin.ANYWHERE)


PatternLike = Pattern | str | os.PathLike[str]  # A pattern, a name in the catalogue, or a file.


def as_pattern(subject: object, keeps_tree: bool = False) -> Pattern:
    """Return the pattern that is meant by any `PatternLike`. Raises GalaxiesError."""
    if isinstance(subject, str | os.PathLike):
        return _from_above("patterns.catalogue").find_pattern(os.fsdecode(subject), keeps_tree)
    if not isinstance(subject, Pattern):
        raise KeywordError(f"expected a Pattern, a name or a file, not {type(subject).__name__}")
    return subject


def notebook_png(subject: object) -> bytes:
    """Return the PNG by which a notebook shows a pattern or a universe."""
    _from_above("api.shows").picture(subject, size=(640, 360)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _from_above(module: str) -> Any:
    """Import a module on first use. The readers and painters lie above the engine, but users find them from here."""
    return importlib.import_module(f"galaxies.{module}")


def _as_cells(pairs: Any) -> Cells:
    with suppress(ValueError):  # Its rows are of different lengths.
        cells = np.asarray(pairs)
        if cells.shape == (0,) or (cells.shape[1:] == (2,) and cells.dtype.kind in "iu"):
            return cells.astype(np.int64, copy=False).reshape(-1, 2)
    raise ArgumentError("cells must be pairs of whole numbers, x and y; for a mask, use Pattern.from_array")
