"""The plain path: any rule, one byte a cell, counted with running sums."""

import numpy as np

from galaxies.life.arrays import Array, Bytes, Mask
from galaxies.life.bands import Bands, Layer
from galaxies.life.rules import Rule, ranges
from galaxies.life.tables import lookup_of


def totals(padded: Bytes, rule: Rule) -> Array:
    """Live cells in each neighbourhood, centre included. Right only `rule.order` cells in from the edges."""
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
    """The sum of every run of `length` values, `step` apart. Runs double, as in multiplying by shift and add."""
    sums, covered = values, 1
    for digit in f"{length:b}"[1:]:
        sums = sums[: -covered * step] + sums[covered * step :]
        covered *= 2
        if digit == "1":
            sums = sums[:-step]
            sums += values[covered * step :]
            covered += 1
    return sums


def next_cells(padded: Bytes, rule: Rule) -> Mask:
    """The next generation of some live cells. Right only `rule.order` cells in from the edges."""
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
    """The same, for cells that may be dying too."""
    if rule.states == 2:
        return next_cells(padded, rule).view(np.uint8)
    lives = next_cells((padded == 1).view(np.uint8), rule) & (padded <= 1)
    cooler = (padded + 1) * (padded - 1 < rule.states - 2)  # Bytes wrap round, so the dead stay so.
    return np.where(lives, np.uint8(1), cooler)


def _neighbourhoods(padded: Bytes) -> Array:
    cells, stride = padded.reshape(-1), padded.shape[-1]
    rows = (4 * cells[:-2] + 2 * cells[1:-1] + cells[2:]).astype(np.uint16)
    numbers = np.zeros(len(cells), np.uint16)
    numbers[stride + 1 : -stride - 1] = 64 * rows[: -2 * stride] + 8 * rows[stride:-stride] + rows[2 * stride :]
    return numbers.reshape(padded.shape)


class Sums:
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
