"""The picture of the open plane from far off, where a dot stands for a block of cells."""

import numpy as np

from galaxies.geometry.arrays import Array, Mask

_FEWEST_DOTS, _MOST_DOTS = 0.04, 0.44  # The shares of blocks that are dotted, in the thinnest life and the thickest.
_THICK_QUANTILE = 0.8  # The quantile of the counts from which life is as thick as any.
_QUANTILE_SAMPLES = 5000


def stippled(counts: Array) -> Mask:
    """Return which blocks to show from far off, given the population of each.

    Outlines and lone specks all show. What they enclose is dotted according to its density, and not left solid. Each
    block has its own fixed noise, so the dots hold still where life does, and only a few twinkle where it stirs.
    """
    shown: Mask = counts > 0
    is_enclosed = np.zeros_like(shown)
    above, below, left, right = shown[:-2, 1:-1], shown[2:, 1:-1], shown[1:-1, :-2], shown[1:-1, 2:]
    is_enclosed[1:-1, 1:-1] = shown[1:-1, 1:-1] & above & below & left & right
    if len(places := np.flatnonzero(is_enclosed)):
        populations = counts.take(places).astype(np.float32)
        thick = np.quantile(populations[:: 1 + len(places) // _QUANTILE_SAMPLES], _THICK_QUANTILE)
        shares = _FEWEST_DOTS + (_MOST_DOTS - _FEWEST_DOTS) * np.sqrt(np.minimum(1, populations / thick))
        noise = places.astype(np.uint32) * np.uint32(0x9E3779B1)
        for odd in (0x85EBCA6B, 0xC2B2AE35):
            noise = (noise ^ noise >> 15) * np.uint32(odd)
        shown.put(places, noise < shares * 2**32)
    return shown
