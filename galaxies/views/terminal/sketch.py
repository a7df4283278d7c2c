"""Cells as lines of text, as large as the terminal has room for."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass

import numpy as np

from galaxies.geometry.arrays import Array, Cells
from galaxies.geometry.boxes import Box

GENERATIONS_SHOWN = 4  # The present one and its ghosts.
# What each cell adds to the number of the character that it shares.
_HALF_WEIGHTS = np.array(((1,), (2,)))
_BRAILLE_WEIGHTS = np.array(((1, 8), (2, 16), (4, 32), (64, 128)))


@dataclass(frozen=True)
class Glyphs:
    """A set of characters for drawing cells and their border."""

    fading: str  # A live cell, and then its ghosts.
    halves: str  # For two cells, one above the other: neither, the upper, the lower and both.
    corners: str  # Of the border, in reading order.
    across: str
    down: str
    braille: str = ""

    def can_be_encoded(self, encoding: str) -> bool:
        text = "".join(astuple(self))
        return text.encode(encoding, errors="replace").decode(encoding) == text


UNICODE = Glyphs("█▓▒░", " ▀▄█", "╭╮╰╯", "─", "│", braille=" " + "".join(map(chr, range(0x2801, 0x2900))))
BLOCKS = Glyphs("█▓▒░", " ▀▄█", "┌┐└┘", "─", "│")
ASCII = Glyphs("#+:.", " '.:", "++++", "-", "|")


@dataclass(frozen=True)
class Sketch:
    """Cells drawn as lines of text."""

    lines: list[str]
    cells_per_mark: int  # Along each side.


def sketch_of(generations: Sequence[Cells], frame: Box, columns: int, rows: int, ghost: bool, glyphs: Glyphs) -> Sketch:
    """Draw the cells inside `frame` in at most `columns` by `rows` characters.

    `generations` is newest first. Older ones show only as ghosts, which need whole characters.
    """
    if ghost or (2 * frame.width <= columns and frame.height <= rows):
        shrink = _shrink(frame, columns, rows)
        marks: Array = np.full(_reduced(generations[0], frame, shrink).shape, " ")
        for age in reversed(range(len(generations) if ghost else 1)):
            marks[_reduced(generations[age], frame, shrink)] = glyphs.fading[age]
        marks = marks.repeat(2 if 2 * marks.shape[1] <= columns else 1, axis=1)
    else:
        fits_in_halves = frame.width <= columns and frame.height <= 2 * rows
        if fits_in_halves or not glyphs.braille:
            characters, weights = glyphs.halves, _HALF_WEIGHTS
        else:
            characters, weights = glyphs.braille, _BRAILLE_WEIGHTS
        tall, wide = weights.shape
        shrink = _shrink(frame, wide * columns, tall * rows)
        marks = np.array(list(characters))[_packed(_reduced(generations[0], frame, shrink), weights)]
    return Sketch(["".join(row) for row in marks.tolist()], shrink)


def _shrink(frame: Box, across: int, down: int) -> int:
    """Return how many cells must share each side of a mark for `frame` to fit."""
    return max(1, math.ceil(frame.width / across), math.ceil(frame.height / down))


def _reduced(cells: Cells, frame: Box, shrink: int) -> Array:
    reduced = Box(0, 0, math.ceil(frame.width / shrink), math.ceil(frame.height / shrink))
    return reduced.mask((cells - (frame.left, frame.top)) // shrink)


def _packed(mask: Array, weights: Array) -> Array:
    """Return one number for each group of cells that shares a character."""
    tall, wide = weights.shape
    mask = np.pad(mask, ((0, -mask.shape[0] % tall), (0, -mask.shape[1] % wide)))
    return np.asarray((mask.reshape(-1, tall, mask.shape[1] // wide, wide) * weights[:, None]).sum(axis=(1, 3)))
