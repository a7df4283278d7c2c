"""Coarse maps of a universe, with one value for each square patch of cells."""

import numpy as np

from galaxies.geometry.arrays import Array, Bytes, Cells, Mask, pooled
from galaxies.life.board.bands import Bands, Layer

PATCH = 8  # Cells a side. A larger patch's count would overflow a byte.


def counts(bands: Bands, layer: Layer) -> Bytes:
    """Return the number of `layer`'s cells in each patch."""
    if bands.has_whole_fours:
        return pooled(bands.counts_by_fours(layer), PATCH // 4).astype(np.uint8)
    return pooled(bands.unpack(layer).view(np.uint8), PATCH).astype(np.uint8)


def widened(patches: Mask, reach: int = 1) -> Mask:
    """Return `patches` dilated by `reach` patches each way."""
    for _ in range(reach):
        tall = patches.copy()
        tall[1:] |= patches[:-1]
        tall[:-1] |= patches[1:]
        patches = tall.copy()
        patches[:, 1:] |= tall[:, :-1]
        patches[:, :-1] |= tall[:, 1:]
    return patches


def at_cells(patches: Array, cells: Cells) -> Array:
    """Return the map's value at each of `cells`, which must be on the board."""
    return patches[cells[:, 1] // PATCH, cells[:, 0] // PATCH]
