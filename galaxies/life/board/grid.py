"""Live cells alone on a bounded board, for work that needs no colour or age."""

from galaxies.geometry.arrays import NO_CELLS, Bytes, Cells, Mask, cells_of, live_cells
from galaxies.geometry.boxes import Board, Box
from galaxies.life.board.bands import Bands, Layer, count, fingerprint_of, is_empty
from galaxies.life.board.counters import Embers, cell_states
from galaxies.life.board.steppers import AdderStepper, CircuitStepper, SumStepper
from galaxies.life.rules.rule import Rule

Stepper = AdderStepper | CircuitStepper | SumStepper


def stepper_for(bands: Bands, rule: Rule) -> Stepper:
    """Return the quickest stepper that can run `rule`."""
    if rule.table is not None:
        return CircuitStepper(bands, rule.table)
    nearest_eight = rule.neighbourhood == "moore" and rule.order == 1
    return AdderStepper(bands, rule) if nearest_eight else SumStepper(bands, rule)


class Grid:
    """Life on a bounded board. Its cells are all that are not dead, and `states` tells the dying from the living."""

    def __init__(self, board: Board, rule: Rule, cells: Cells, states: Bytes | None = None) -> None:
        self._bands, self.rule = Bands(board), rule
        self._stepper, self._embers = stepper_for(self._bands, rule), Embers(self._bands, rule.states)
        self._alive = self._bands.scatter(live_cells(cells, states))
        self._spare = self._bands.blank()
        if states is not None:
            self._embers.add(cells, states)

    @classmethod
    def filled(cls, board: Board, rule: Rule, alive: Mask) -> "Grid":
        """Return a grid made from a mask, which takes an eighth of the memory of a thick soup's list of cells."""
        grid = cls(board, rule, NO_CELLS)
        grid._alive = grid._bands.pack(alive)
        return grid

    def step(self) -> None:
        self._stepper.step(self._alive, self._spare)
        self._embers.step(self._alive, self._spare)
        self._alive, self._spare = self._spare, self._alive

    def cells(self) -> Cells:
        return cells_of(self._bands.unpack(self._occupied()))

    def states(self) -> Bytes | None:
        return cell_states(self._bands, self.rule.states, self._alive, self._embers.digits)

    def box(self) -> Box:
        return self._bands.box_around(self._occupied())

    def fingerprint(self) -> int:
        return fingerprint_of((self._alive, *self._embers.digits))

    @property
    def population(self) -> int:
        return count(self._occupied())

    @property
    def extinct(self) -> bool:
        return is_empty(self._occupied())

    @property
    def area(self) -> int:
        """The number of cells that a step works on."""
        return self._bands.board.width * self._bands.board.height

    def _occupied(self) -> Layer:
        return self._alive | self._embers.layer() if self._embers.digits else self._alive
