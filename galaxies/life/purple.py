"""Purple life: a second layer over the live cells, which never changes who lives or dies."""

from collections import deque

import numpy as np

from galaxies.geometry.arrays import Cells
from galaxies.geometry.boxes import Board, Box
from galaxies.life.board.bands import Bands, Layer, is_empty
from galaxies.life.board.grid import Stepper
from galaxies.life.pattern import Pattern
from galaxies.life.plane.tiles import world_for
from galaxies.life.rules.rule import Rule

BARREN_LIMIT = 4  # Steps with no new purple cell, after which purple goes dormant.


def is_fertile(cells: Cells, rule: Rule) -> bool:
    """Return whether these cells, alone in empty space, have a new cell after two steps."""
    pattern, margin = Pattern(cells=cells), 2 * rule.order + 1
    box = pattern.box
    # Under B0 empty space comes alive, which only a torus can imitate.
    board = Board(box.width + 2 * margin, box.height + 2 * margin) if 0 in rule.birth else None
    world = world_for(board, rule, pattern.shape() + margin)
    seen = []
    for _ in range(2):
        seen.append(world.cells())
        world.step()
    earlier, last = np.concatenate(seen), world.cells()
    row_length = Box.around(np.concatenate((earlier, last))).width
    return not np.isin(last @ (1, row_length), earlier @ (1, row_length)).all()


class Purple:
    """The purple cells of the last few generations, newest first, and whether purple is living or dormant."""

    def __init__(self, bands: Bands, stepper: Stepper, trail_length: int) -> None:
        self.trail = deque(bands.blank() for _ in range(trail_length))
        self.living = False
        self.barren_steps = 0
        self._stepper = stepper
        self._inside, self._spare = bands.inside, bands.blank()
        self.steps_without = trail_length  # How long there has been no purple. Most of the time there is none.

    def add(self, cells: Layer) -> None:
        self.trail[0] |= cells
        self.steps_without = 0

    def replace(self, part: Layer, cells: Layer) -> None:
        """Make `cells` the only purple ones in `part` of the board."""
        self.trail[0] &= ~part
        if not is_empty(cells):
            self.add(cells)

    def wake(self) -> None:
        self.living, self.barren_steps = True, 0

    def assign(self, cells: Layer, living: bool, barren_steps: int) -> None:
        for layer in self.trail:
            layer.fill(0)
        self.add(cells)
        self.living, self.barren_steps = living, barren_steps

    def step(self, was_alive: Layer, alive: Layer, vacant: Layer) -> bool:
        """Advance one generation, and return whether living purple has a new cell.

        Living purple takes the live cells it touches; dormant purple yields to others.
        """
        self.trail.rotate()
        purple, was_purple = self.trail[0], self.trail[1]
        has_new = False
        if self.steps_without:
            if self.steps_without <= len(self.trail):
                purple.fill(0)
        elif self.living:
            self._stepper.spread(was_purple, purple)
            purple &= alive
            has_new = not is_empty(np.bitwise_and(purple, vacant, out=self._spare))
        else:
            self._stepper.spread((was_alive ^ was_purple) & self._inside, self._spare)
            self._stepper.spread(was_purple, purple)
            purple &= alive
            purple &= ~self._spare
        is_gone = self.steps_without > 0 or (not has_new and is_empty(purple))
        if is_gone:
            self.steps_without += 1
        return has_new

    def count_step(self, has_new: bool) -> None:
        """Go dormant after too many steps with no new purple cell."""
        if self.living:
            self.barren_steps = 0 if has_new else self.barren_steps + 1
            self.living = self.barren_steps < BARREN_LIMIT
