"""Three ways to step a board: adders for the nearest neighbours, a circuit for a table, and sums for any rule."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy import bitwise_and as both
from numpy import bitwise_or as either
from numpy import bitwise_xor as differ

from galaxies.geometry.arrays import Array, Bytes, Mask
from galaxies.life.board.bands import CACHE_LINE, Bands, Layer, aligned_zeros
from galaxies.life.rules.circuits import ONES, circuit_for
from galaxies.life.rules.rule import LIFE, Rule, ranges
from galaxies.life.rules.tables import lookup_of

# Working in strips keeps all the buffers in the processor's cache.
_STRIP_BYTES = 96_000
_CIRCUIT_BYTES = 900_000  # For all the wires of a strip together.

_OPERATIONS = {"and": np.bitwise_and, "or": np.bitwise_or, "xor": np.bitwise_xor}


class _Strip:
    """Some whole rows of a layer, with views of the shared buffers cut to their length."""

    def __init__(self, start: int, stop: int, stride: int, buffers: list[Bytes]) -> None:
        self.above, self.here, self.below = (slice(start + step, stop + step) for step in (-stride, 0, stride))
        left, middle, right = (slice(CACHE_LINE + step, CACHE_LINE + step + stop - start) for step in (-1, 0, 1))
        self.ones, self.twos = ((buffer[left], buffer[middle], buffer[right]) for buffer in buffers[:2])
        self.spare = [buffer[middle] for buffer in buffers[2:]]


class AdderStepper:
    """The fast path: a stepper for rules on the eight nearest neighbours, counted with bitwise adders."""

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
        """Leave out the strips, as they are overlapping views of shared buffers, which a copy would part."""
        return {"_bands": self._bands, "_rule": self._rule}

    def __setstate__(self, state: dict[str, Any]) -> None:
        AdderStepper.__init__(self, state["_bands"], state["_rule"])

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


class CircuitStepper:
    """A stepper for a rule that is a table, which runs the table's circuit on strips of a layer."""

    def __init__(self, bands: Bands, table: int) -> None:
        self._bands, self._table, self._adders = bands, table, AdderStepper(bands, LIFE)
        circuit, stride = circuit_for(table), bands.stride
        strips = -(-bands.rows * stride * circuit.wires // _CIRCUIT_BYTES)
        self._rows = -(-bands.rows // strips)
        length = self._rows * stride
        # Each input is a view of one copy of the strip, which has a row and a cell to spare at each end.
        self._copy = aligned_zeros(length + 2 * stride + 2 * CACHE_LINE)
        starts = [CACHE_LINE + row * stride + column for row in (2, 1, 0) for column in (1, 0, -1)]
        wires = [self._copy[start : start + length] for start in starts]
        wires += [aligned_zeros(length) for _ in range(ONES, circuit.wires)]
        wires[ONES].fill(255)
        self._gates = [(_OPERATIONS[name], wires[a], wires[b], wires[result]) for name, a, b, result in circuit.gates]
        self._answer = self._gates[-1][-1].reshape(self._rows, stride)

    def __reduce__(self) -> tuple[Any, ...]:
        """Have a copy built afresh, as copying would part the views from their buffer."""
        return CircuitStepper, (self._bands, self._table)

    def step(self, alive: Layer, out: Layer) -> None:
        self._bands.fill_halo(alive)
        for top in range(0, self._bands.rows, self._rows):
            source = alive[top : top + self._rows + 2].reshape(-1)
            self._copy[CACHE_LINE : CACHE_LINE + len(source)] = source
            for operation, first, second, result in self._gates:
                operation(first, second, result)
            rows = slice(top + 1, min(top + self._rows, self._bands.rows) + 1)
            np.bitwise_and(self._answer[: rows.stop - rows.start], self._bands.inside[rows], out[rows])
        out[0] = out[-1] = 0

    def spread(self, layer: Layer, out: Layer) -> None:
        self._adders.spread(layer, out)


class SumStepper:
    """The plain path: a stepper for any rule, with one byte a cell, counted with running sums."""

    def __init__(self, bands: Bands, rule: Rule) -> None:
        self._bands = bands
        self._rule = rule
        self._inner = (slice(rule.order, -rule.order),) * 2

    def step(self, alive: Layer, out: Layer) -> None:
        out[:] = self._bands.pack(next_cells(self._padded(alive), self._rule)[self._inner])

    def spread(self, layer: Layer, out: Layer) -> None:
        out[:] = self._bands.pack(totals(self._padded(layer), self._rule)[self._inner] > 0)

    def _padded(self, layer: Layer) -> Bytes:
        cells, reach = self._bands.unpack(layer).view(np.uint8), self._rule.order
        return np.pad(cells, reach, "wrap" if self._bands.board.wrap else "constant")


def next_cells(padded: Bytes, rule: Rule) -> Mask:
    """Return the next generation of some live cells. The outer `rule.order` cells are wrong."""
    if rule.table is not None:
        return lookup_of(rule.table).take(_neighbourhoods(padded))
    total, alive = totals(padded, rule), padded.view(np.bool_)
    lives = np.zeros_like(alive)
    own_count = not rule.centre
    for counts, offset, cells in ((rule.birth, 0, ~alive), (rule.survival, own_count, alive)):
        for low, high in ranges(counts):
            # Unsigned subtraction wraps, so one comparison tests both ends of a range.
            lives |= (total - (low + offset) <= high - low) & cells
    return lives


def next_states(padded: Bytes, rule: Rule) -> Bytes:
    """Return the next generation of cells that may be dying too. The outer `rule.order` cells are wrong."""
    if rule.states == 2:
        return next_cells(padded, rule).view(np.uint8)
    lives = next_cells((padded == 1).view(np.uint8), rule) & (padded <= 1)
    cooler = (padded + 1) * (padded - 1 < rule.states - 2)  # Bytes wrap round, so the dead stay so.
    return np.where(lives, np.uint8(1), cooler)


def totals(padded: Bytes, rule: Rule) -> Array:
    """Return the live cells in each neighbourhood, centre included. The outer `rule.order` cells are wrong."""
    stride, reach = padded.shape[-1], rule.order
    cells: Array = padded.reshape(-1).astype(np.uint8 if rule.size < 255 else np.uint16, copy=False)
    total, corner = np.zeros_like(cells), reach * stride + reach
    inner = total[corner:-corner]
    if rule.neighbourhood == "moore":
        inner[:] = _running_sums(_running_sums(cells, 2 * reach + 1, 1), 2 * reach + 1, stride)
    else:  # A diamond is a stack of rows that widen towards its middle.
        across = cells[reach:-reach].copy()
        for half_width in range(reach + 1):
            for shift in (-half_width, half_width) if half_width else ():
                across += cells[reach + shift :][: len(across)]
            for row in {half_width, 2 * reach - half_width}:
                inner += across[row * stride :][: len(inner)]
    return total.reshape(padded.shape)


def _running_sums(values: Array, length: int, step: int) -> Array:
    """Return the sum of each run of `length` values, `step` apart. Runs double, as in multiplying by shift and add."""
    sums, covered = values, 1
    for digit in f"{length:b}"[1:]:
        sums = sums[: -covered * step] + sums[covered * step :]
        covered *= 2
        if digit == "1":
            sums = sums[:-step]
            sums += values[covered * step :]
            covered += 1
    return sums


def _neighbourhoods(padded: Bytes) -> Array:
    cells, stride = padded.reshape(-1), padded.shape[-1]
    rows = (4 * cells[:-2] + 2 * cells[1:-1] + cells[2:]).astype(np.uint16)
    numbers = np.zeros(len(cells), np.uint16)
    numbers[stride + 1 : -stride - 1] = 64 * rows[: -2 * stride] + 8 * rows[stride:-stride] + rows[2 * stride :]
    return numbers.reshape(padded.shape)
