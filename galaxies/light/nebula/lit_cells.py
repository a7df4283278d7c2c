"""One byte for each lit cell, holding all that is needed to colour it.

    bit   7     6  5  4          3  2  1    0
          now   1  2  3 ago      detail     purple

The detail is an age class for a cell that was alive in all four, and otherwise three more generations.
"""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from galaxies.director.view import Ranges
from galaxies.life.arrays import Bytes, Floats
from galaxies.life.bands import Bands, Layer
from galaxies.life.universe import Universe
from galaxies.light.nebula.sparse import Found

ALIVE_BIT = 0b1000_0000
SETTLED_BITS = 0b1111_0000
PURPLE_BIT = 0b0000_0001

_AGE_CLASS_POWERS = (3, 4, 5, 6, 8, 10, 12)  # Age classes 1 to 7 begin at these powers of two.
_SHOWN_FOR = 5  # Generations, counting this one: no older ember can be seen.


@dataclass(frozen=True, eq=False)
class LitCells:
    """The middles of some cells, and their shades."""

    x: Floats
    y: Floats
    shade: Bytes


NONE_LIT = LitCells(np.empty(0, np.float32), np.empty(0, np.float32), np.empty(0, np.uint8))


def lit_cells(universe: Universe, ranges: Ranges) -> LitCells:
    """The cells in some columns and rows that are alive, or lately were."""
    trail = _trail_of(universe)
    lit = reduce(np.bitwise_or, trail[:_SHOWN_FOR])
    found = Found(universe.bands, lit & _window(universe.bands, *ranges))
    x, y = (index.astype(np.float32) + 0.5 for index in found.cells())
    return LitCells(x, y, found.combined(_digits(universe, trail, found)))


def _trail_of(universe: Universe) -> list[Layer]:
    """The dying cells of a Generations rule pass for ones that died one, two or three generations ago."""
    alive, *earlier = universe.trail_layers()[0]
    if embers := universe.ember_layers():
        earlier = [layer & alive for layer in earlier]
        for layer, dying in zip(earlier, embers, strict=False):
            layer |= dying
    return [alive, *earlier]


def _window(bands: Bands, columns: range, rows: range) -> Layer:
    across, down = np.zeros(bands.stride, np.uint8), np.zeros((8, bands.rows + 2), bool)
    across[np.arange(columns.start, columns.stop) % bands.board.width + 1] = 255
    band, row = np.divmod(np.arange(rows.start, rows.stop) % bands.board.height, bands.rows)
    down[band, row + 1] = True
    return np.packbits(down, axis=0, bitorder="little").T & across


def _digits(universe: Universe, alive_layers: list[Layer], found: Found) -> dict[int, Bytes]:
    purple_layers = universe.trail_layers()[1]
    alive = [found.bytes_of(layer) for layer in alive_layers]
    settled = alive[0] & alive[1] & alive[2] & alive[3]
    classes = _age_classes(universe.age_layers(found.places), np.zeros_like(settled))
    detail = [older ^ (settled & (older ^ bit)) for older, bit in zip(alive[4:], classes, strict=True)]
    digits = dict(zip(range(7, 0, -1), alive[:4] + detail, strict=True))
    if universe.purple_lingers:
        digits[0] = found.bytes_of(purple_layers[0] | (reduce(np.bitwise_or, purple_layers[1:]) & ~alive_layers[0]))
    return digits


def _age_classes(digits: list[Bytes], nothing: Bytes) -> tuple[Bytes, Bytes, Bytes]:
    """The three binary digits of each cell's age class, highest first."""
    reached, upper, older = [], len(digits), nothing
    for power in reversed(_AGE_CLASS_POWERS):
        older = reduce(np.bitwise_or, digits[power:upper], older)
        reached.append(older)
        upper = power
    seventh, sixth, fifth, fourth, third, second, first = reached
    even = second ^ fourth ^ sixth
    return fourth, even, even ^ first ^ third ^ fifth ^ seventh
