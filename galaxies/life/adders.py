"""The fast path: rules on the eight nearest neighbours, counted with bitwise adders."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy import bitwise_and as both
from numpy import bitwise_or as either
from numpy import bitwise_xor as differ

from galaxies.life.arrays import Bytes
from galaxies.life.bands import CACHE_LINE, Bands, Layer, aligned_zeros
from galaxies.life.rules import LIFE, Rule

# Working in strips keeps all the buffers in the processor's cache.
_STRIP_BYTES = 96_000


class _Strip:
    """Some whole rows of a layer, with views of the shared buffers cut to their length."""

    def __init__(self, start: int, stop: int, stride: int, buffers: list[Bytes]) -> None:
        self.above, self.here, self.below = (slice(start + step, stop + step) for step in (-stride, 0, stride))
        left, middle, right = (slice(CACHE_LINE + step, CACHE_LINE + step + stop - start) for step in (-1, 0, 1))
        self.ones, self.twos = ((buffer[left], buffer[middle], buffer[right]) for buffer in buffers[:2])
        self.spare = [buffer[middle] for buffer in buffers[2:]]


class Adders:
    def __init__(self, bands: Bands, rule: Rule) -> None:
        self._bands = bands
        self._rule = replace(rule.without_centre(), states=2)
        self._is_life = self._rule == LIFE
        self._inside = bands.inside.reshape(-1)
        stride, end = bands.stride, (bands.rows + 1) * bands.stride
        length = max(1, _STRIP_BYTES // stride) * stride
        buffers = [aligned_zeros(length + 2 * CACHE_LINE) for _ in range(6)]
        self._strips = [_Strip(at, min(at + length, end), stride, buffers) for at in range(stride, end, length)]

    def __getstate__(self) -> dict[str, Any]:
        """The strips are overlapping views of shared buffers, which a copy would part. It makes its own."""
        return {"_bands": self._bands, "_rule": self._rule}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Adders.__init__(self, state["_bands"], state["_rule"])

    def step(self, alive: Layer, out: Layer) -> None:
        """Write the next generation to `out`. Fills the halo of `alive`."""
        self._bands.fill_halo(alive)
        source, target = alive.reshape(-1), out.reshape(-1)
        for strip in self._strips:
            both(self._next(source, strip), self._inside[strip.here], target[strip.here])
        out[0] = out[-1] = 0

    def spread(self, layer: Layer, out: Layer) -> None:
        """Mark in `out` each cell that has one of `layer` in its neighbourhood. Fills both halos."""
        self._bands.fill_halo(layer)
        source, target = layer.reshape(-1), out.reshape(-1)
        for strip in self._strips:
            left, column, right = strip.ones
            either(source[strip.above], source[strip.below], column)
            either(column, source[strip.here], column)
            either(left, right, strip.spare[0])
            either(strip.spare[0], column, target[strip.here])

    def _next(self, source: Bytes, strip: _Strip) -> Bytes:
        above, here, below = source[strip.above], source[strip.here], source[strip.below]
        left_one, column_one, right_one = strip.ones
        left_two, column_two, right_two = strip.twos
        middle_one, middle_two, ones, carry = strip.spare

        # Sum each column of three once, as a two-bit number. The cell's own column leaves the cell out.
        differ(above, below, middle_one)
        both(above, below, middle_two)
        differ(middle_one, here, column_one)
        both(middle_one, here, column_two)
        either(column_two, middle_two, column_two)

        # Add the low bits of three columns. The count is then `ones` plus two for each of four other bits.
        differ(left_one, right_one, ones)
        both(left_one, right_one, carry)
        spare = both(ones, middle_one, column_one)
        either(carry, spare, carry)
        differ(ones, middle_one, ones)
        if not self._is_life:
            return self._apply_rule(here, ones, (left_two, right_two, middle_two, carry))

        # Two or three neighbours: an odd number of those four bits is set, and only one pair has any.
        lives: Bytes = either(ones, here, ones)
        differ(left_two, right_two, spare)
        differ(spare, middle_two, spare)
        differ(spare, carry, spare)
        both(lives, spare, lives)
        either(left_two, right_two, spare)
        either(middle_two, carry, carry)
        differ(spare, carry, spare)
        both(lives, spare, lives)
        return lives

    def _apply_rule(self, alive: Bytes, ones: Bytes, twos: tuple[Bytes, Bytes, Bytes, Bytes]) -> Bytes:
        a, b, c, d = twos
        digits = (ones, a ^ b ^ c ^ d, (a & b) ^ (c & d) ^ ((a ^ b) & (c ^ d)), a & b & c & d)
        choices = [(~digit, digit) for digit in digits]
        lives = np.zeros_like(alive)
        for neighbours in self._rule.birth | self._rule.survival:
            match = choices[0][neighbours & 1].copy()
            for place in (1, 2, 3):
                match &= choices[place][neighbours >> place & 1]
            if neighbours not in self._rule.birth:
                match &= alive
            elif neighbours not in self._rule.survival:
                match &= ~alive
            lives |= match
        return lives
