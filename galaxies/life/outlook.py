"""Why each cell in a box will live or die."""

from typing import NamedTuple

import numpy as np

from galaxies.life.arrays import Array, Mask, cells_of
from galaxies.life.boxes import Box
from galaxies.life.grid import Grid
from galaxies.life.rules import Board
from galaxies.life.universe import Universe


class Outlook(NamedTuple):
    """Each is [row, column]."""

    neighbours: Array
    is_alive: Mask
    will_live: Mask


def outlook_of(universe: Universe, box: Box) -> Outlook:
    rule, reach = universe.rule, universe.rule.order
    around, inner = Box(0, 0, *box.grown(reach)[2:]), Box(reach, reach, box.width, box.height)
    states = universe.states_in(box.grown(reach))
    neighbours = np.zeros((box.height, box.width), np.int16)
    for x, y in Box(0, 0, 1, 1).grown(reach).cells().tolist():
        if (x or y) and (rule.neighbourhood == "moore" or abs(x) + abs(y) <= reach):
            neighbours += states[around.slices_of(inner._replace(left=reach + x, top=reach + y))] == 1
    grid = Grid(Board(around.width, around.height, wrap=False), rule, cells_of(states), states[states > 0])
    grid.step()
    cells, later = grid.cells(), grid.states()
    return Outlook(
        neighbours, states[around.slices_of(inner)] == 1, inner.mask(cells if later is None else cells[later == 1])
    )
