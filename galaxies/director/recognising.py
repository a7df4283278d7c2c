"""Finds known objects among the cells, and keeps sight of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from galaxies.life.arrays import Cells, Mask, cells_of
from galaxies.life.boxes import Box
from galaxies.life.universe import Universe
from galaxies.patterns.species import Species, identify

_APART = 2  # Cells with more than this between them cannot affect each other in the next generation.
_PARTS_APART = 9  # The furthest that the parts of one object ever are.
_LARGEST = 72  # Cells in any object.
_MOST_CELLS = 1500  # In a box that is searched.


@dataclass(frozen=True)
class Sighting:
    species: Species
    origin: tuple[int, int]
    born: int  # A generation in which it had, or would have had, its first phase.

    def cells(self, generation: int) -> Cells:
        return self.species.cells(generation - self.born) + self.origin

    def circle(self, generation: float) -> tuple[float, float, float]:
        """The middle and the radius of a circle that moves evenly, and holds it in every phase."""
        (x, y, radius), (across, down) = self._first_circle, self.species.stride
        periods = (generation - self.born) / self.species.period
        return x + across * periods, y + down * periods, radius

    @cached_property
    def _first_circle(self) -> tuple[float, float, float]:
        velocity = np.divide(self.species.stride, self.species.period)
        at_rest = np.concatenate([phase + 0.5 - velocity * age for age, phase in enumerate(self.species.phases)])
        middle = (at_rest.min(axis=0) + at_rest.max(axis=0)) / 2
        x, y = (middle + self.origin).tolist()
        return x, y, float(np.hypot(*(at_rest - middle).T).max()) + 0.5

    def holds(self, universe: Universe) -> bool:
        """Whether it is there now, exactly, and with nothing else near enough to touch it."""
        cells = self.cells(universe.generation)
        box, board = Box.around(cells).grown(_APART), universe.board
        has_room = box.width <= board.width and box.height <= board.height
        is_inside = universe.extent.contains(box)
        return has_room and (board.wrap or is_inside) and np.array_equal(_alive_in(universe, box), box.mask(cells))


def sightings(universe: Universe, box: Box) -> Iterator[Sighting]:
    """The objects in a box, under Conway's rule. One that is part of a larger, known one is given as that."""
    cells = cells_of(_alive_in(universe, box)) + box[:2]
    if not 0 < len(cells) <= _MOST_CELLS:
        return
    x, y = cells.T.astype(np.int16)
    distances = np.maximum(np.abs(x - x[:, None]), np.abs(y - y[:, None]))
    islands = _islands(distances <= _APART)
    is_claimed = np.zeros(len(cells), bool)
    for reach in (_PARTS_APART, 2 * _APART, 0):
        for island in np.flatnonzero(np.bincount(islands) <= _LARGEST):
            is_own = islands == island
            if not is_own.any() or is_claimed[is_own].any():
                continue
            is_member = np.isin(islands, islands[(distances[is_own] <= reach).any(axis=0)]) if reach else is_own
            if (sighting := _sighting(cells[is_member], universe.generation)) and sighting.holds(universe):
                is_claimed |= is_member
                yield sighting


def _sighting(cells: Cells, generation: int) -> Sighting | None:
    if len(cells) > _LARGEST or not (found := identify(cells)):
        return None
    species, phase = found
    x, y = (cells.min(axis=0) - species.phases[phase].min(axis=0)).tolist()
    return Sighting(species, (x, y), generation - phase)


def _islands(are_near: Mask) -> Cells:
    """For each cell, the number of the group that it is joined to."""
    cell, neighbour = np.nonzero(are_near)
    starts, labels = np.searchsorted(cell, np.arange(len(are_near))), np.arange(len(are_near))
    while not np.array_equal(lowest := np.minimum.reduceat(labels[neighbour], starts), labels):
        labels = lowest[lowest]
    return np.unique(labels, return_inverse=True)[1]


def _alive_in(universe: Universe, box: Box) -> Mask:
    return universe.are_alive(box.cells()).reshape(box.height, box.width)
