"""Lists the cells of a layer without unpacking the whole board."""

import numpy as np

from galaxies.geometry.arrays import Array, Bytes
from galaxies.life.board.bands import BAND_BITS, Bands, Layer, transpose_bits


class SparseCells:
    """The set cells of a layer, which must hold nothing outside the board."""

    def __init__(self, bands: Bands, layer: Layer) -> None:
        self._bands = bands
        places = np.flatnonzero(layer != 0)
        # The places are padded to whole words with the corner of the halo, where no cell is found.
        self.places = np.concatenate((places, np.zeros(8 - len(places) % 8, np.intp)))
        self._bits = np.flatnonzero(self.bytes_of(layer) & BAND_BITS != 0)  # In a table of [band, place].

    def bytes_of(self, layer: Layer) -> Bytes:
        """Return just those bytes of any layer that hold one of these cells. They can be worked on as a layer can."""
        return layer.take(self.places)

    def combined(self, digits: dict[int, Bytes]) -> Bytes:
        """Return one byte for each cell. `digits` maps each of its bits to a result of `bytes_of`."""
        table = np.zeros((8, len(self.places)), np.uint8)
        for bit, digit in digits.items():
            table[bit] = digit
        transpose_bits(table)
        return table.take(self._bits)

    def cells(self) -> tuple[Array, Array]:
        """Return the columns and the rows of the cells."""
        bits, count, stride = self._bits.astype(np.int32), len(self.places), self._bands.stride
        band = bits // count
        places = self.places.astype(np.int32).take(bits - band * count)
        row = places // stride
        column = places - row * stride
        row += band * self._bands.rows
        return column - 1, row - 1  # Less the layer's halo.
