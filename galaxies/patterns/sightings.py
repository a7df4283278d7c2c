"""Finding known objects among a universe's cells, and tracking them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from galaxies.geometry.arrays import Array, Cells, Mask, cells_of
from galaxies.geometry.boxes import Box
from galaxies.life.universe import Universe
from galaxies.patterns.species import Species, identify

_APART = 2  # Cells with more than this between them cannot affect each other in the next generation.
_PARTS_APART = 9  # The furthest that the parts of one object ever are.
_LARGEST = 72  # Cells in any object.
_MOST_CELLS = 1500  # In a box that is searched.


@dataclass(frozen=True)
class Sighting:
    """A known object that was found in a universe, and whose cells can be predicted for any generation."""

    species: Species
    origin: tuple[int, int]
    born: int  # A generation in which it had, or would have had, its first phase.

    def cells(self, generation: int) -> Cells:
        return self.species.cells(generation - self.born) + self.origin

    def circle(self, generation: float) -> tuple[float, float, float]:
        """Return the x, y and radius of a circle that moves evenly and holds the object in every phase."""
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
        """Return whether the object is in `universe` exactly as predicted, with nothing near enough to touch it."""
        cells = self.cells(universe.generation)
        box, board = Box.around(cells).grown(_APART), universe.board
        has_room = box.width <= board.width and box.height <= board.height
        is_inside = universe.extent.contains(box)
        return has_room and (board.wrap or is_inside) and np.array_equal(_alive_in(universe, box), box.mask(cells))


def sightings(universe: Universe, box: Box) -> Iterator[Sighting]:
    """Yield the known objects in `box`, under Conway's rule. A larger known object is given whole, not in parts."""
    cells = cells_of(_alive_in(universe, box)) + box[:2]
    if not 0 < len(cells) <= _MOST_CELLS:
        return
    distances = _distances(cells)
    islands = _islands(distances)
    sizes = np.bincount(islands)
    is_claimed = np.zeros(len(sizes), bool)
    for reach in (_PARTS_APART, 2 * _APART, 0):
        cell, neighbour = _pairs_within(reach, distances)
        are_near = np.zeros((len(sizes), len(sizes)), bool)
        are_near[islands[cell], islands[neighbour]] = True
        for island in np.flatnonzero(are_near @ sizes <= _LARGEST):
            if is_claimed[island]:
                continue
            sighting = _sighting(cells[are_near[island].take(islands)], universe.generation)
            if sighting and sighting.holds(universe):
                is_claimed |= are_near[island]
                yield sighting


def _sighting(cells: Cells, generation: int) -> Sighting | None:
    if not (found := identify(cells)):
        return None
    species, phase = found
    x, y = (cells.min(axis=0) - species.phases[phase].min(axis=0)).tolist()
    return Sighting(species, (x, y), generation - phase)


def _distances(cells: Cells) -> Array:
    """Return the Chebyshev distance between each pair of cells."""
    across, down = (places - places[:, None] for places in cells.T.astype(np.int16, order="C"))
    distances: Array = np.maximum(np.abs(across, out=across), np.abs(down, out=down), out=across)
    return distances


def _pairs_within(reach: int, distances: Array) -> tuple[Array, Array]:
    return np.divmod(np.flatnonzero(distances <= reach), len(distances))  # Several times as fast as `nonzero`.


def _islands(distances: Array) -> Array:
    """Return, for each cell, the number of its connected component."""
    cell, neighbour = _pairs_within(_APART, distances)
    starts, labels = np.searchsorted(cell, np.arange(len(distances))), np.arange(len(distances))
    while not np.array_equal(lowest := np.minimum.reduceat(labels[neighbour], starts), labels):
        labels = lowest[lowest]
    return np.unique(labels, return_inverse=True)[1]


def _alive_in(universe: Universe, box: Box) -> Mask:
    return universe.are_alive(box.cells()).reshape(box.height, box.width)
