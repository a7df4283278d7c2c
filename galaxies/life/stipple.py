"""The open plane from far off, where one cell of the board stands for a block of many."""

import numpy as np

from galaxies.life.arrays import Array, Mask

_FAINTEST, _THICKEST = 0.04, 0.44  # The shares of blocks that are set, within the thinnest life and the thickest.
_THICK = 0.8  # The quantile of the counts from which life is as thick as any.
_SAMPLES = 5000


def stippled(counts: Array) -> Mask:
    """Outlines and lone specks all show. What they enclose is dotted as thickly as it is peopled, and not left solid.

    Each block has its own fixed luck, so the dots hold still where life does, and only a few twinkle where it stirs.
    """
    shown: Mask = counts > 0
    is_enclosed = np.zeros_like(shown)
    above, below, left, right = shown[:-2, 1:-1], shown[2:, 1:-1], shown[1:-1, :-2], shown[1:-1, 2:]
    is_enclosed[1:-1, 1:-1] = shown[1:-1, 1:-1] & above & below & left & right
    if len(places := np.flatnonzero(is_enclosed)):
        populations = counts.take(places).astype(np.float32)
        thick = np.quantile(populations[:: 1 + len(places) // _SAMPLES], _THICK)
        shares = _FAINTEST + (_THICKEST - _FAINTEST) * np.sqrt(np.minimum(1, populations / thick))
        luck = places.astype(np.uint32) * np.uint32(0x9E3779B1)
        for odd in (0x85EBCA6B, 0xC2B2AE35):
            luck = (luck ^ luck >> 15) * np.uint32(odd)
        shown.put(places, luck < shares * 2**32)
    return shown
