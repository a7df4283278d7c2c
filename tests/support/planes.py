"""Cells on the open plane."""

from galaxies.life.plane_cells import plane_cells_of
from galaxies.life.rules.rule import LIFE


def plane_of(pattern, rule=None):
    return plane_cells_of(pattern, rule or pattern.rule or LIFE)


def later(cells, generations):
    return [cells, *(then for _, then in cells.run_in_slices(generations))][-1]


def states_by_cell(cells, states):
    return dict(zip(map(tuple, cells.tolist()), [1] * len(cells) if states is None else states.tolist(), strict=True))
