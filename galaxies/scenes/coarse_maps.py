"""Coarse maps of a universe, with one value for each square patch of cells."""

import numpy as np

from galaxies.geometry.arrays import Array, Bytes, Cells, Mask, pooled
from galaxies.life.board.bands import Bands, Layer

SIDE = 8  # Cells a side. A larger patch's count would overflow a byte.


def counts(bands: Bands, layer: Layer) -> Bytes:
    """Return the number of `layer`'s cells in each patch."""
    if bands.has_whole_fours:
        return pooled(bands.counts_by_fours(layer), SIDE // 4).astype(np.uint8)
    return pooled(bands.unpack(layer).view(np.uint8), SIDE).astype(np.uint8)


def widened(patches: Mask) -> Mask:
    """Return `patches` dilated by one patch each way."""
    tall = patches.copy()
    tall[1:] |= patches[:-1]
    tall[:-1] |= patches[1:]
    wide = tall.copy()
    wide[:, 1:] |= tall[:, :-1]
    wide[:, :-1] |= tall[:, 1:]
    return wide


def at_cells(patches: Array, cells: Cells) -> Array:
    """Return the map's value at each of `cells`, which must be on the board."""
    return patches[cells[:, 1] // SIDE, cells[:, 0] // SIDE]
