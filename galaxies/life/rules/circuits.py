"""Any table as a short series of bitwise operations, which then works on thousands of cells at once."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from galaxies.life.rules.tables import table_of

ONES = 9  # Wires 0 to 8 carry the neighbourhood, by its bits in a table, and this one is always on.

_ALL = 2**512 - 1
_INPUTS = tuple(table_of(n for n in range(512) if n >> bit & 1) for bit in range(9))
# Orders in which the inputs are taken apart. Which is best depends on the rule.
_ORDERS = (
    (4, 0, 2, 8, 6, 1, 5, 7, 3),
    (4, 1, 5, 7, 3, 0, 2, 8, 6),
    (4, 0, 1, 2, 5, 8, 7, 6, 3),
    (0, 1, 2, 5, 8, 7, 6, 3, 4),
)

Operation = Literal["and", "or", "xor"]


class Gate(NamedTuple):
    """One bitwise operation, with the numbers of the two wires that it reads and of the one that it writes."""

    operation: Operation
    first: int
    second: int
    result: int


@dataclass(frozen=True)
class Circuit:
    """The gates for a table. A wire is reused once nothing more reads it, so that few need stay in the cache."""

    gates: tuple[Gate, ...]  # The last gives the answer.
    wires: int


@cache
def circuit_for(table: int) -> Circuit:
    """Return the shortest circuit for `table` that any of a few orders of its inputs gives."""
    return _with_few_wires(min((_Builder(table, order).gates for order in _ORDERS), key=len))


class _Builder:
    """The gates for a table, found by taking it apart one input at a time.

    Any function f is f0 ^ (x & (f0 ^ f1)), where f0 and f1 are f with one input, x, off and on.
    """

    def __init__(self, table: int, order: tuple[int, ...]) -> None:
        self.gates: list[Gate] = []
        self._order = order
        self._wires = {function: wire for wire, function in enumerate((*_INPUTS, _ALL))}
        answer = self._wire_for(table)
        if answer <= ONES:
            self._gate("and", answer, answer)

    def _wire_for(self, function: int) -> int:
        if function not in self._wires:
            self._wires[function] = self._built(function)
        return self._wires[function]

    def _built(self, function: int) -> int:
        for known, wire in self._wires.items():
            if function ^ known in self._wires:
                return self._gate("xor", self._wires[function ^ known], wire)
        bit, off, on = next(parts for bit in self._order if (parts := _taken_apart(function, bit))[1] != parts[2])
        if not off:
            return self._gate("and", bit, self._wire_for(on))
        if on == _ALL:
            return self._gate("or", bit, self._wire_for(off))
        return self._gate("xor", self._wire_for(off), self._wire_for(_INPUTS[bit] & (off ^ on)))

    def _gate(self, operation: Operation, first: int, second: int) -> int:
        self.gates.append(Gate(operation, first, second, result := ONES + 1 + len(self.gates)))
        return result


def _taken_apart(function: int, bit: int) -> tuple[int, int, int]:
    off, on = function & ~_INPUTS[bit], function & _INPUTS[bit]
    return bit, off | off << (1 << bit), on | on >> (1 << bit)


def _with_few_wires(gates: list[Gate]) -> Circuit:
    last_read = {wire: place for place, gate in enumerate(gates) for wire in (gate.first, gate.second)}
    renamed, free, count = {wire: wire for wire in range(ONES + 1)}, [], ONES + 1
    packed = []
    for place, (operation, first, second, result) in enumerate(gates):
        free += [renamed[wire] for wire in {first, second} if wire > ONES and last_read[wire] == place]
        if not free:
            free.append(count)
            count += 1
        renamed[result] = free.pop()
        packed.append(Gate(operation, renamed[first], renamed[second], renamed[result]))
    return Circuit(tuple(packed), count)
