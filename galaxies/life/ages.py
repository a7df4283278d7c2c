"""The age of every cell, kept as its time of birth, one layer for each binary digit.

A step only stamps the time on the dead cells, one operation a digit. All but the lowest three digits of the time stay
the same for eight steps, and so are stamped once for all of those. A digit is added whenever the time needs one, so an
age never overflows.
"""

from collections.abc import Sequence

import numpy as np

from galaxies.life.arrays import Array
from galaxies.life.bands import Bands, Layer, count

_QUICK_DIGITS = 3


class Ages:
    def __init__(self, bands: Bands) -> None:
        self._bands = bands
        self._now = 0
        self._births: list[Layer] = []
        self._unstamped = bands.blank()  # Cells whose slow digits are still to be stamped.

    def advance(self, alive: Layer, dead: Layer) -> None:
        """Move on one generation. Any cell that is dead before it can only be newborn after it."""
        if (self._now + 1) % 2**_QUICK_DIGITS == 0:
            self._stamp_slow_digits(self._births, self._unstamped)
            self._unstamped.fill(0)
        self._now += 1
        if self._now.bit_length() > len(self._births):
            self._births.append(self._bands.blank())
        self.renew(dead, alive)

    def renew(self, cells: Layer, others: Layer) -> None:
        """Give `cells` age 0. `others` is their complement."""
        _stamp(self._births[:_QUICK_DIGITS], self._now, cells, others)
        self._unstamped |= cells

    def digits(self, alive: Layer, places: Array | None = None) -> list[Layer]:
        """The binary digits of each live cell's age, lowest first: now minus birth, by long subtraction.

        With `places`, only those bytes of each layer.
        """
        births, unstamped = self._births, self._unstamped
        if places is not None:
            alive, unstamped = alive.take(places), unstamped.take(places)
            births = [birth.take(places) for birth in births]
        self._stamp_slow_digits(births, unstamped)
        borrow = np.zeros_like(alive)
        digits = []
        for place, birth in enumerate(births):
            digit = birth ^ borrow
            if self._now >> place & 1:
                np.invert(digit, out=digit)
                borrow &= birth
            else:
                borrow |= birth
            digit &= alive
            digits.append(digit)
        return digits

    def total(self, alive: Layer) -> int:
        return sum(count(digit) << place for place, digit in enumerate(self.digits(alive)))

    def array(self, alive: Layer) -> Array:
        digits, board = self.digits(alive), self._bands.board
        octets = np.zeros((board.height, board.width, 4 if len(digits) < 32 else 8), np.uint8)
        for place in range(0, len(digits), 8):
            octets[..., place // 8] = self._bands.stack(digits[place : place + 8])
        return octets.view(f"<i{octets.shape[2]}")[..., 0]

    def assign(self, digits: Sequence[Layer]) -> None:
        """Set the ages from their binary digits. With a time that is all ones, a birth is its age inverted."""
        self._births = [np.invert(digit, out=self._bands.blank()) for digit in digits]
        self._now = 2 ** len(digits) - 1
        self._unstamped.fill(0)

    def _stamp_slow_digits(self, births: list[Layer], cells: Layer) -> None:
        _stamp(births[_QUICK_DIGITS:], self._now >> _QUICK_DIGITS, cells, ~cells)


def _stamp(digits: list[Layer], time: int, cells: Layer, others: Layer) -> None:
    for place, digit in enumerate(digits):
        if time >> place & 1:
            digit |= cells
        else:
            digit &= others
