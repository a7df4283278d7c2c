"""Lists of coordinates, one pair a line, as in Life 1.06 and .seed 1.0."""

import re

import numpy as np

from galaxies.geometry.arrays import Array, Cells
from galaxies.patterns.formats.source import MAX_CELLS, MAX_COORDINATE, TOO_FAR, TOO_MANY_CELLS, Source, repeated

_NUMBER = r"[-+]?[0-9]++"
_GOOD_LINE = rf"\s*+{_NUMBER}(?:[ \t]*+,[ \t]*+|[ \t]++){_NUMBER}[ \t]*+(?:\n|\Z)"
_GOOD_LINES = re.compile(repeated(_GOOD_LINE) + r"\s*+")
_CHUNK = 2**16


def read_pairs(source: Source, expected: str) -> Cells:
    """Return the distinct pairs of numbers in `source`. `expected` describes a good line, for an error."""
    if source.text.count("\n") > MAX_CELLS + _CHUNK:
        raise source.error(0, TOO_MANY_CELLS)
    source = source.without("#")
    good = _GOOD_LINES.match(source.text)
    if good and good.end() < len(source.text):
        raise source.unexpected(good.end(), expected)
    for long_number in re.finditer(r"[1-9][0-9]{9,}", source.text):
        if len(long_number[0]) > 10 or int(long_number[0]) > MAX_COORDINATE:
            raise source.error(long_number.start(), TOO_FAR)
    pairs = np.fromstring(source.text.replace(",", " ").strip(), np.int64, sep=" ").reshape(-1, 2)
    if len(pairs) > MAX_CELLS:
        raise source.error(0, TOO_MANY_CELLS)
    return distinct(pairs)


def cell_keys(cells: Cells) -> Array:
    """Return a number for each cell, which sorts them into reading order."""
    return cells[:, 1] * 2**32 + cells[:, 0]


def distinct(cells: Cells) -> Cells:
    """Return `cells` without duplicates, in reading order."""
    return cells[np.unique(cell_keys(cells), return_index=True)[1]]


def write_pairs(pairs: Cells, line: str) -> str:
    """Return the text of `line`, which has two %d, filled in once for each pair."""
    chunks = (pairs[start : start + _CHUNK] for start in range(0, len(pairs), _CHUNK))
    return "".join((line * len(chunk)) % tuple(chunk.ravel().tolist()) for chunk in chunks)
