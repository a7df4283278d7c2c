"""The dying cells of a Generations rule. Each counts down to 0, in one layer for each binary digit.

A cell in state s has `rule.states - s` generations left, in which nothing can be born in its place.
"""

from collections.abc import Sequence

import numpy as np

from galaxies.life.arrays import Bytes, Cells
from galaxies.life.bands import Bands, Layer


def digits_for(states: int) -> int:
    return (states - 2).bit_length()


def states_of(bands: Bands, states: int, alive: Layer, digits: Sequence[Layer]) -> Bytes:
    """[row, column]: 0 is dead, 1 alive, and 2 on dying."""
    left = bands.stack(digits)
    by_what_is_left = np.append(0, states - np.arange(1, 256)).astype(np.uint8)
    return by_what_is_left[left] | bands.unpack(alive)


def cell_states(bands: Bands, states: int, alive: Layer, digits: Sequence[Layer]) -> Bytes | None:
    """Of the cells that are not dead, row by row. None under a rule of two states."""
    if not digits:
        return None
    everywhere = states_of(bands, states, alive, digits)
    return everywhere[everywhere > 0]


class Embers:
    """Under a rule with two states there are none, and nothing here costs anything."""

    def __init__(self, bands: Bands, states: int) -> None:
        self._bands, self._states = bands, states
        self.digits = [bands.blank() for _ in range(digits_for(states))]

    def layer(self) -> Layer:
        dying = self._bands.blank()
        for digit in self.digits:
            dying |= digit
        return dying

    def step(self, was_alive: Layer, alive: Layer) -> None:
        """Takes out of `alive` what was born on an ember."""
        if not self.digits:
            return
        borrow = self.layer()
        alive &= ~borrow
        just_died = was_alive & ~alive & self._bands.inside
        for place, digit in enumerate(self.digits):
            digit ^= borrow
            borrow &= digit
            if (self._states - 2) >> place & 1:
                digit |= just_died

    def add(self, cells: Cells, states: Bytes) -> None:
        """Where there are none yet. Cells in state 1 are passed over."""
        left = np.where(states > 1, self._states - states.astype(np.int16), 0)
        for place, digit in enumerate(self.digits):
            digit |= self._bands.scatter(cells[left >> place & 1 == 1])

    def states_at(self, cells: Cells) -> Bytes | None:
        """Of cells that are not dead. None under a rule of two states."""
        if not self.digits:
            return None
        left = sum(self._bands.holds(digit, cells) << place for place, digit in enumerate(self.digits))
        return np.where(left, self._states - left, 1).astype(np.uint8)

    def keep_only(self, kept: Layer) -> None:
        for digit in self.digits:
            digit &= kept

    def assign(self, digits: Sequence[Layer]) -> None:
        for place, digit in enumerate(self.digits):
            digit[:] = digits[place] if digits else 0

    def thirds(self) -> tuple[Layer, Layer, Layer]:
        """The hottest, the middling and the coolest."""
        most = self._states - 2
        hot, warm, lit = (self._with_more_than(left) for left in (2 * most // 3, most // 3, 0))
        return hot, warm & ~hot, lit & ~warm

    def _with_more_than(self, left: int) -> Layer:
        more = self._bands.blank()
        for place, digit in enumerate(self.digits):
            more = more & digit if left >> place & 1 else more | digit
        return more
