"""The plain path: any rule, one byte a cell, counted with running sums."""

import numpy as np

from galaxies.life.arrays import Array, Bytes, Mask
from galaxies.life.bands import Bands, Layer
from galaxies.life.rules import Rule, ranges


def totals(padded: Bytes, rule: Rule) -> Array:
    """Live cells in each neighbourhood, centre included. Right only `rule.order` cells in from the edges."""
    stride, reach = padded.shape[-1], rule.order
    cells: Array = padded.reshape(-1).astype(np.uint8 if rule.size < 255 else np.uint16, copy=False)
    across, total = cells.copy(), np.zeros_like(cells)
    margin = reach * stride

    def add_rows_at(distance: int) -> None:
        for offset in {-distance * stride, distance * stride}:
            total[margin:-margin] += across[margin + offset : len(cells) - margin + offset]

    # A diamond's rows widen towards its middle; a square's are all as wide as the widest.
    for half_width in range(reach + 1):
        if half_width:
            across[half_width:] += cells[:-half_width]
            across[:-half_width] += cells[half_width:]
        if rule.neighbourhood == "vonNeumann":
            add_rows_at(reach - half_width)
    if rule.neighbourhood == "moore":
        for distance in range(reach + 1):
            add_rows_at(distance)
    return total.reshape(padded.shape)


def next_cells(padded: Bytes, rule: Rule) -> Mask:
    """The next generation. Right only `rule.order` cells in from the edges."""
    total, alive = totals(padded, rule), padded.view(np.bool_)
    lives = np.zeros_like(alive)
    own_count = not rule.centre
    for counts, offset, cells in ((rule.birth, 0, ~alive), (rule.survival, own_count, alive)):
        for low, high in ranges(counts):
            # Unsigned subtraction wraps, so one comparison tests both ends of a range.
            lives |= (total - (low + offset) <= high - low) & cells
    return lives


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
        cells = self._bands.unpack(layer).view(np.uint8)
        return np.pad(cells, self._rule.order, "wrap" if self._bands.board.wrap else "constant")
