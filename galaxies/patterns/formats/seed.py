"""The .seed format: row first, and row 0 at the bottom. Version 2.0 sets and clears shapes in order."""

import re
from dataclasses import dataclass

import numpy as np

from galaxies.geometry.arrays import Array, Cells, Mask, cells_of
from galaxies.geometry.boxes import Board, Box
from galaxies.life.pattern import Origin, Pattern
from galaxies.patterns.formats.pairs import cell_keys, read_pairs, write_pairs
from galaxies.patterns.formats.source import MAX_CELLS, MAX_COORDINATE, TOO_FAR, TOO_MANY_CELLS, Source

USUAL_BOARD = Board(16, 16, wrap=False)  # It is run on this, unless another is given.

_LINE = re.compile(r"(?m)^[ \t]*+([^#\s].*)")
_SHAPE = re.compile(r"(?i)\(\s*+([ox])\s*+\)\s*+(cell|rectangle|ellipse)\s*+:((?:[\s,]*+[-+]?[0-9]{1,18}+){2,4})\s*+")
_EXPECTED = "'(o) cell: ROW, COLUMN', or a rectangle or ellipse with four numbers"
_MOST_CELLS_DRAWN = 2 * MAX_CELLS


def read_seed(source: Source) -> Pattern:
    mark = re.match(r"(?i)\s*+#version[ \t]*+=?[ \t]*+(?:([12])(?:\.0)?[ \t]*+(?:\n|\Z))?", source.text)
    if not mark or not mark[1]:
        raise source.unexpected(mark.end() if mark else 0, "'#version=1.0' or '#version=2.0'")
    cells = read_pairs(source, "two whole numbers, 'row column'")[:, ::-1] if mark[1] == "1" else _drawn(source)
    return Pattern(cells=cells * np.array((1, -1)), origin=Origin.BOTTOM_LEFT)


def write_seed(pattern: Pattern) -> str:
    board = pattern.board
    x, y = (pattern.on_board(board) if board else pattern.shape()).T
    rows = (board.height if board else pattern.box.height) - 1 - y
    return "#version=2.0\n" + write_pairs(np.column_stack((rows, x))[np.lexsort((x, rows))], "(o) cell: %d, %d\n")


def _drawn(source: Source) -> Cells:
    marks = _Marks()
    for line in _LINE.finditer(source.text):
        match = _SHAPE.fullmatch(line[1])
        numbers = [int(word) for word in re.findall(r"[-+]?[0-9]+", match[3][:200])] if match else []
        if not match or len(numbers) != (2 if match[2].lower() == "cell" else 4):
            raise source.unexpected(line.start(), _EXPECTED)
        if max(map(abs, numbers)) > MAX_COORDINATE:
            raise source.error(line.start(), TOO_FAR)
        is_set = match[1] in "oO"
        if len(numbers) == 2:
            marks.mark_cell(numbers[1], numbers[0], is_set)
            continue
        shape = _Shape(Box.around(np.array(numbers).reshape(2, 2)[:, ::-1]), match[2].lower() == "ellipse")
        area = shape.box.width * shape.box.height * (np.pi / 4 if shape.is_ellipse else 1)
        if is_set and marks.work + area > MAX_CELLS:
            raise source.error(line.start(), TOO_MANY_CELLS)
        if marks.work > _MOST_CELLS_DRAWN:
            raise source.error(line.start(), f"the shapes cover more than {_MOST_CELLS_DRAWN:,} cells, the limit")
        marks.mark_shape(shape, is_set)
    cells = marks.cells()
    if len(cells) > MAX_CELLS:
        raise source.error(0, TOO_MANY_CELLS)
    return cells


@dataclass(frozen=True)
class _Shape:
    box: Box  # Here x is the column and y the row.
    is_ellipse: bool

    def covers(self, column: Array, row: Array) -> Mask:
        """Return which cells the shape covers, given their coordinates relative to its box."""
        width, height = float(self.box.width), float(self.box.height)
        if self.is_ellipse:
            across, up = (2 * column - width + 1) * height, (2 * row - height + 1) * width
            return np.asarray(up**2 <= (width * height) ** 2 - across**2)
        return ((column >= 0) & (column < width)) & ((row >= 0) & (row < height))

    def cells(self) -> Cells:
        mask = self.covers(np.arange(self.box.width), np.arange(self.box.height)[:, None])
        return cells_of(mask) + np.array(self.box[:2])


class _Marks:
    """A list of marks that each set or clear a cell. The last mark on each cell decides."""

    def __init__(self) -> None:
        self.work = 0
        self._marks = [np.empty((0, 3), np.int64)]
        self._singles: list[int] = []
        self._count = 0

    def mark_cell(self, column: int, row: int, is_set: bool) -> None:
        self._singles += (column, row, is_set)
        self._count += 1

    def mark_shape(self, shape: _Shape, is_set: bool) -> None:
        self._flush()
        if is_set or shape.box.width * shape.box.height <= self._count:
            cells = shape.cells()
            self._marks.append(np.column_stack((cells, np.full(len(cells), is_set))))
            self._count += len(cells)
            self.work += len(cells)
        else:  # A clearing may be far larger than all that has been drawn.
            marks = np.concatenate(self._marks)
            self._marks = [marks[~shape.covers(*(marks[:, :2] - shape.box[:2]).T)]]
            self._count = len(self._marks[0])
            self.work += len(marks)

    def cells(self) -> Cells:
        self._flush()
        latest_first = np.concatenate(self._marks)[::-1]
        last = latest_first[np.unique(cell_keys(latest_first), return_index=True)[1]]
        return last[last[:, 2] == 1, :2]

    def _flush(self) -> None:
        self._marks.append(np.array(self._singles, np.int64).reshape(-1, 3))
        self._singles = []
