"""Rules on the nearest neighbours as tables, and the two notations for those that do not only count.

A table is one number, whose bit n says whether a cell lives when its neighbourhood, read as a binary number, is n:

    256 128  64
     32  16   8
      4   2   1
"""

import base64
import re
from collections.abc import Iterable
from functools import cache

import numpy as np

from galaxies.errors import RuleError
from galaxies.geometry.arrays import Mask

CENTRE = 16
SQUARE, EDGES = 0b111_101_111, 0b010_101_010

_NEIGHBOURHOODS = range(512)
_MOORE_LETTERS, _HEXAGONAL_LETTERS = 86, 22  # Of base64.
# Hensel's letters for one to four neighbours, each with one of its turns and mirror images.
_SHAPES = {
    1: {"c": 0b100_000_000, "e": 0b010_000_000},
    2: {
        "a": 0b110_000_000,
        "c": 0b101_000_000,
        "e": 0b010_100_000,
        "i": 0b000_101_000,
        "k": 0b100_001_000,
        "n": 0b001_000_100,
    },
    3: {
        "a": 0b110_100_000,
        "c": 0b101_000_100,
        "e": 0b010_101_000,
        "i": 0b111_000_000,
        "j": 0b011_100_000,
        "k": 0b010_001_100,
        "n": 0b101_100_000,
        "q": 0b011_000_100,
        "r": 0b100_101_000,
        "y": 0b100_001_100,
    },
    4: {
        "a": 0b111_100_000,
        "c": 0b101_000_101,
        "e": 0b010_101_010,
        "i": 0b101_101_000,
        "j": 0b010_101_100,
        "k": 0b110_001_100,
        "n": 0b111_000_100,
        "q": 0b011_001_100,
        "r": 0b110_101_000,
        "t": 0b100_101_100,
        "w": 0b011_100_100,
        "y": 0b101_001_100,
        "z": 0b001_101_100,
    },
}


def table_of(neighbourhoods: Iterable[int]) -> int:
    """Return the table in which a cell lives in just these neighbourhoods."""
    return sum(1 << neighbourhood for neighbourhood in set(neighbourhoods))


@cache
def counting_table(birth: frozenset[int], survival: frozenset[int], counted: int) -> int:
    """Return the table of a rule that only counts the neighbours whose bits are in `counted`."""
    return table_of(n for n in _NEIGHBOURHOODS if (n & counted).bit_count() in (survival if n & CENTRE else birth))


def counts_in(table: int, counted: int) -> tuple[frozenset[int], frozenset[int]]:
    """Return the numbers of neighbours with which some cell is born, and with which some cell survives."""
    living = [n for n in _NEIGHBOURHOODS if table >> n & 1]
    birth = frozenset((n & counted).bit_count() for n in living if not n & CENTRE)
    return birth, frozenset((n & counted).bit_count() for n in living if n & CENTRE)


@cache
def lookup_of(table: int) -> Mask:
    """Return a table as an array, indexed by neighbourhood."""
    return np.unpackbits(np.frombuffer(table.to_bytes(64, "little"), np.uint8), bitorder="little").view(bool)


def read_hensel(birth: str, survival: str) -> int:
    """Return the table for lists in Hensel notation, such as `2-a` and `12ce`."""
    return _read_list(birth) | _read_list(survival) << CENTRE


def hensel_lists(table: int) -> tuple[str, str] | None:
    """Return the Hensel lists for birth and survival, or None if turning or mirroring a neighbourhood matters."""
    birth, survival = _spelt_list(table), _spelt_list(table >> CENTRE)
    return (birth, survival) if read_hensel(birth, survival) == table else None


def read_map(letters: str) -> int:
    """Return the table for the base64 letters of a MAP rule."""
    if len(letters) == _HEXAGONAL_LETTERS:
        raise RuleError("hexagonal rules are not supported")
    lives = np.unpackbits(np.frombuffer(base64.b64decode(letters + "=="), np.uint8))
    if len(letters) == _MOORE_LETTERS:
        return table_of(np.flatnonzero(lives).tolist())
    return table_of(n for n in _NEIGHBOURHOODS if lives[_diamond_of(n)])


def map_letters(table: int) -> str:
    return base64.b64encode(np.packbits(lookup_of(table)).tobytes()).decode().rstrip("=")


def _diamond_of(neighbourhood: int) -> int:
    """Return a neighbourhood's bits for north, west, the centre, east and south."""
    return (neighbourhood >> 3 & 0b10000) | (neighbourhood >> 2 & 0b01110) | (neighbourhood >> 1 & 1)


def _read_list(text: str) -> int:
    table = 0
    for digit, minus, letters in re.findall(r"([0-9])(-?)([a-z]*)", text):
        if (count := int(digit)) > 8:
            raise RuleError(f"counts in this neighbourhood are 0 to 8, not {count}")
        shapes = _tables_by_letter(count)
        if stray := set(letters) - set(shapes):
            known = f"its letters are {''.join(shapes)}" if "" not in shapes else "it takes no letters"
            raise RuleError(f"there is no neighbourhood {count}{min(stray)}; {known}")
        named = set(letters)
        for letter in named if named and not minus else set(shapes) - named:
            table |= shapes[letter]
    return table


def _spelt_list(table: int) -> str:
    words = []
    for count in range(9):
        shapes = _tables_by_letter(count)
        present = [letter for letter, shape in shapes.items() if table & shape]
        absent = [letter for letter in shapes if letter not in present]
        if not absent:
            words.append(str(count))
        elif present:
            words.append(f"{count}{min(''.join(present), '-' + ''.join(absent), key=len)}")
    return "".join(words)


@cache
def _tables_by_letter(count: int) -> dict[str, int]:
    """Return the table of each Hensel letter, with a dead centre. Above four, a letter places the dead neighbours."""
    shapes = _SHAPES.get(min(count, 8 - count), {"": 0})
    flipped = SQUARE if count > 4 else 0
    return {letter: table_of(_images_of(shape ^ flipped)) for letter, shape in shapes.items()}


def _images_of(neighbourhood: int) -> list[int]:
    weights = 2 ** np.arange(9).reshape(3, 3)
    cells = neighbourhood & weights > 0
    return [int(weights[np.rot90(side, turns)].sum()) for side in (cells, cells.T) for turns in range(4)]
