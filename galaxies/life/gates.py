"""Steps a board under a rule that is a table, by running its circuit on strips of a layer."""

from typing import Any

import numpy as np

from galaxies.life.adders import Adders
from galaxies.life.bands import CACHE_LINE, Bands, Layer, aligned_zeros
from galaxies.life.circuits import ONES, circuit_for
from galaxies.life.rules import LIFE

_OPERATIONS = {"and": np.bitwise_and, "or": np.bitwise_or, "xor": np.bitwise_xor}
_CACHE_BYTES = 900_000  # For all the wires together.


class Gates:
    def __init__(self, bands: Bands, table: int) -> None:
        self._bands, self._table, self._adders = bands, table, Adders(bands, LIFE)
        circuit, stride = circuit_for(table), bands.stride
        strips = -(-bands.rows * stride * circuit.wires // _CACHE_BYTES)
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
        """A copy would part the views from what they show."""
        return Gates, (self._bands, self._table)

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
