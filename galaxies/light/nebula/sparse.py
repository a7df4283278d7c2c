"""Lists the cells of a layer without unpacking the whole board."""

import numpy as np

from galaxies.life.arrays import Array, Bytes
from galaxies.life.bands import Bands, Layer

# For each byte, a word whose byte k is its bit k.
_SPREAD = np.unpackbits(np.arange(256, dtype=np.uint8), bitorder="little").view(np.uint64)


class Found:
    def __init__(self, bands: Bands, layer: Layer) -> None:
        self._bands = bands
        self.places = np.flatnonzero(layer != 0)
        self._bits = np.flatnonzero(_SPREAD.take(self.bytes_of(layer)).view(bool))

    def bytes_of(self, layer: Layer) -> Bytes:
        """Just those bytes of any layer that hold a found cell. They can be worked on as a layer can."""
        return layer.take(self.places)

    def combined(self, digits: dict[int, Bytes]) -> Bytes:
        """One byte for each cell, with each of the given bits taken from a result of `bytes_of`."""
        words = np.zeros(len(self.places), np.uint64)
        for bit, digit in digits.items():
            words |= (_SPREAD << bit).take(digit)
        return words.view(np.uint8).take(self._bits)

    def cells(self) -> tuple[Array, Array]:
        """Their columns and rows."""
        places = self.places.astype(np.int32).take(self._bits >> 3)
        row = places // self._bands.stride
        column = places - row * self._bands.stride
        row += (self._bits & 7).astype(np.int32) * self._bands.rows
        return column - 1, row - 1  # Less the layer's halo.
