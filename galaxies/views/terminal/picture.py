"""Cells as lines of text, as large as the terminal has room for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from galaxies.life.arrays import Array, Cells
from galaxies.life.pattern import Box

GHOSTS = "█▓▒░"
_HALVES = np.array(list(" ▀▄█"))
_BRAILLE = np.array([" ", *map(chr, range(0x2801, 0x2900))])
_BRAILLE_DOTS = np.array(((1, 8), (2, 16), (4, 32), (64, 128)))


@dataclass(frozen=True)
class Picture:
    lines: list[str]
    cells_per_mark: int  # Along each side.


def picture_of(generations: Sequence[Cells], frame: Box, columns: int, rows: int, ghost: bool) -> Picture:
    """`generations` is newest first. Older ones show only as ghosts, which need whole characters."""
    if ghost or (2 * frame.width <= columns and frame.height <= rows):
        shrink = _shrink(frame, columns, rows)
        marks: Array = np.full(_reduced(generations[0], frame, shrink).shape, " ")
        for mark, cells in reversed(list(zip(GHOSTS if ghost else GHOSTS[0], generations, strict=False))):
            marks[_reduced(cells, frame, shrink)] = mark
        marks = marks.repeat(2 if 2 * marks.shape[1] <= columns else 1, axis=1)
    elif frame.width <= columns and frame.height <= 2 * rows:
        shrink = 1
        marks = _HALVES[_packed(_reduced(generations[0], frame, 1), np.array(((1,), (2,))))]
    else:
        shrink = _shrink(frame, 2 * columns, 4 * rows)
        marks = _BRAILLE[_packed(_reduced(generations[0], frame, shrink), _BRAILLE_DOTS)]
    return Picture(["".join(row) for row in marks.tolist()], shrink)


def _shrink(frame: Box, across: int, down: int) -> int:
    return max(1, -(-frame.width // across), -(-frame.height // down))


def _reduced(cells: Cells, frame: Box, shrink: int) -> Array:
    return Box(0, 0, -(-frame.width // shrink), -(-frame.height // shrink)).mask((cells - frame[:2]) // shrink)


def _packed(mask: Array, weights: Array) -> Array:
    """One number for each group of cells that shares a character."""
    tall, wide = weights.shape
    mask = np.pad(mask, ((0, -mask.shape[0] % tall), (0, -mask.shape[1] % wide)))
    return np.asarray((mask.reshape(-1, tall, mask.shape[1] // wide, wide) * weights[:, None]).sum(axis=(1, 3)))
