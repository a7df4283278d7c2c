"""Live cells alone on a bounded board, for work that needs no colour or age."""

import xxhash

from galaxies.life.adders import Adders
from galaxies.life.arrays import Cells, cells_of
from galaxies.life.bands import Bands, count, is_empty
from galaxies.life.rules import Board, Rule
from galaxies.life.sums import Sums


def stepper_for(bands: Bands, rule: Rule) -> Adders | Sums:
    nearest_eight = rule.neighbourhood == "moore" and rule.order == 1
    return Adders(bands, rule) if nearest_eight else Sums(bands, rule)


class Grid:
    def __init__(self, board: Board, rule: Rule, cells: Cells) -> None:
        self._bands = Bands(board)
        self._stepper = stepper_for(self._bands, rule)
        self._alive, self._spare = self._bands.scatter(cells), self._bands.blank()

    def step(self) -> None:
        self._stepper.step(self._alive, self._spare)
        self._alive, self._spare = self._spare, self._alive

    def cells(self) -> Cells:
        return cells_of(self._bands.unpack(self._alive))

    def fingerprint(self) -> int:
        return xxhash.xxh3_128_intdigest(self._alive.data)

    @property
    def population(self) -> int:
        return count(self._alive)

    @property
    def extinct(self) -> bool:
        return is_empty(self._alive)

    @property
    def area(self) -> int:
        """How many cells a step works on."""
        return self._bands.board.width * self._bands.board.height
