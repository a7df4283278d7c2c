"""The edits of a universe, written down so that they can be made again."""

from typing import NamedTuple

import numpy as np

from galaxies.life.arrays import Array, Bytes, Cells


class Sowing(NamedTuple):
    cells: Array
    purple: bool
    may_wake: bool
    states: Bytes | None


class Erasing(NamedTuple):
    places: Array  # Of the bytes of a layer that are not 0.
    bits: Bytes
    afterglow: bool


class Stirring(NamedTuple):
    """Purple has been woken, or made dormant."""

    wakes: bool


Edit = Sowing | Erasing | Stirring


def compact(cells: Cells) -> Array:
    """A copy in the smallest type that holds them, as a scene sows about a million in the time that is remembered."""
    return cells.astype(np.min_scalar_type(-1 - int(np.abs(cells).max(initial=0))))
