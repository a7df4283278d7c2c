"""A number for every cell, kept as one layer for each binary digit: its age, or how long it has been dying."""

from collections.abc import Sequence

import numpy as np

from galaxies.geometry.arrays import Array, Bytes, Cells
from galaxies.life.board.bands import Bands, Layer, count

_QUICK_DIGITS = 3
_SPARSE = 0.001  # The share of a layer's bytes that hold any life.


class Ages:
    """The age of every cell, kept as its time of birth.

    A step only stamps the time on the dead cells, one operation a digit. All but the lowest three digits of the time
    stay the same for eight steps, and so are stamped once for all of those. A digit is added whenever the time needs
    one, so an age never overflows.
    """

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
        """Return the binary digits of each live cell's age, lowest first: now minus birth, by long subtraction.

        With `places`, return only those bytes of each layer.
        """
        if places is None and np.count_nonzero(alive) < _SPARSE * alive.size:
            return self._sparse_digits(alive)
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
        """Set the ages from their binary digits. The time becomes all ones, so that time less age is the age's NOT."""
        self._births = [np.invert(digit, out=self._bands.blank()) for digit in digits]
        self._now = 2 ** len(digits) - 1
        self._unstamped.fill(0)

    def _sparse_digits(self, alive: Layer) -> list[Layer]:
        """Return the same as `digits`, in layers whose empty parts are never touched, and so take no memory."""
        places, layers = np.flatnonzero(alive != 0), [self._bands.blank() for _ in self._births]
        for layer, digit in zip(layers, self.digits(alive, places), strict=True):
            layer.put(places, digit)
        return layers

    def _stamp_slow_digits(self, births: list[Layer], cells: Layer) -> None:
        _stamp(births[_QUICK_DIGITS:], self._now >> _QUICK_DIGITS, cells, ~cells)


class Embers:
    """The dying cells of a Generations rule, each with a countdown to 0.

    A cell in state s has `rule.states - s` generations left, in which nothing can be born in its place. Under a rule
    with two states there are none, and nothing here costs anything.
    """

    def __init__(self, bands: Bands, states: int) -> None:
        self._bands, self._states = bands, states
        self.digits = [bands.blank() for _ in range(digits_for(states))]

    def layer(self) -> Layer:
        dying = self._bands.blank()
        for digit in self.digits:
            dying |= digit
        return dying

    def step(self, was_alive: Layer, alive: Layer) -> None:
        """Count down, add the cells that have just died, and take out of `alive` any that were born on a dying cell."""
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
        """Add dying cells, where there are none yet. Cells in state 1 are passed over."""
        left = np.where(states > 1, self._states - states.astype(np.int16), 0)
        for place, digit in enumerate(self.digits):
            digit |= self._bands.scatter(cells[left >> place & 1 == 1])

    def states_at(self, cells: Cells) -> Bytes | None:
        """Return the states of some cells that are not dead, or None under a rule of two states."""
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
        """Return the dying cells in three layers by the time that they have left, most first."""
        most = self._states - 2
        hot, warm, lit = (self._with_more_than(left) for left in (2 * most // 3, most // 3, 0))
        return hot, warm & ~hot, lit & ~warm

    def _with_more_than(self, left: int) -> Layer:
        more = self._bands.blank()
        for place, digit in enumerate(self.digits):
            more = more & digit if left >> place & 1 else more | digit
        return more


def digits_for(states: int) -> int:
    """Return how many layers the dying cells need, under a rule with so many states."""
    return (states - 2).bit_length()


def states_of(bands: Bands, states: int, alive: Layer, digits: Sequence[Layer]) -> Bytes:
    """Return the state of every cell, as [row, column]: 0 is dead, 1 alive, and 2 on dying."""
    left = bands.stack(digits)
    by_what_is_left = np.append(0, states - np.arange(1, 256)).astype(np.uint8)
    return by_what_is_left[left] | bands.unpack(alive)


def cell_states(bands: Bands, states: int, alive: Layer, digits: Sequence[Layer]) -> Bytes | None:
    """Return the states of the cells that are not dead, row by row, or None under a rule of two states."""
    if not digits:
        return None
    everywhere = states_of(bands, states, alive, digits)
    return everywhere[everywhere > 0]


def _stamp(digits: list[Layer], time: int, cells: Layer, others: Layer) -> None:
    for place, digit in enumerate(digits):
        if time >> place & 1:
            digit |= cells
        else:
            digit &= others
