"""The edits of a universe, written down so that they can be made again."""

from typing import NamedTuple

from galaxies.life.arrays import Array, Bytes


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
