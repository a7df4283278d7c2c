"""Finding where things are happening in a universe."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from galaxies.geometry.arrays import Array, Floats, pooled
from galaxies.geometry.view import View
from galaxies.life.board.bands import Layer
from galaxies.life.universe import Universe
from galaxies.scenes import coarse_maps

Place = tuple[float, float]

_SQUARE = 32  # Cells a side.
_FRONT_CELLS = 60  # Of each kind of life, in nine squares.


class Survey:
    """A map of where things are happening in a universe at one moment, for the director to choose from."""

    def __init__(self, universe: Universe) -> None:
        self._universe = universe

    def activity_round(self, place: Place) -> float:
        """Return the number of new cells in the nine squares round a place."""
        return float(self._activity[int(place[1]) // _SQUARE, int(place[0]) // _SQUARE])

    def lively_place(self, rng: np.random.Generator, favour: Callable[[Array, Array], Array]) -> Place | None:
        """Return a random place, the livelier and the more favoured the likelier. A core counts no more than an arm."""
        rows, columns = (np.indices(self._activity.shape) + 0.5) * _SQUARE
        life = np.minimum(self._activity, np.quantile(self._activity, 0.97) or np.inf).astype(float)
        odds = (life**5 * self._new_cells**0.5 * favour(columns, rows)).ravel()
        return self._place(int(rng.choice(len(odds), p=odds / odds.sum()))) if odds.any() else None

    def front(self) -> Place | None:
        """Return the place with most of both purple and ordinary life, or None if they hardly meet."""
        (alive, *_), (purple, *_) = self._universe.trail_layers()
        if not self._universe.purple_lingers:
            return None
        contest = np.minimum(*(_with_neighbours(self._squares(layer)) for layer in (purple, alive & ~purple)))
        return self._place(int(contest.argmax())) if contest.max() >= _FRONT_CELLS else None

    def cells_in(self, view: View, least_scale: float) -> int:
        """Return about how many live cells a view shows, with at least some pixels a cell."""
        counts = coarse_maps.counts(self._universe.bands, self._universe.trail_layers()[0][0])
        rows, columns = np.nonzero(counts)
        across, down, scale = view.project((columns + 0.5) * coarse_maps.SIDE, (rows + 0.5) * coarse_maps.SIDE)
        is_seen = (across >= 0) & (across < view.size[0]) & (down >= 0) & (down < view.size[1]) & (scale >= least_scale)
        return int(counts[rows[is_seen], columns[is_seen]].sum())

    @cached_property
    def _new_cells(self) -> Floats:
        return self._squares(self._universe.new_layer())

    @cached_property
    def _activity(self) -> Floats:
        return _with_neighbours(self._new_cells)

    def _squares(self, layer: Layer) -> Floats:
        return pooled(coarse_maps.counts(self._universe.bands, layer).astype(np.float32), _SQUARE // coarse_maps.SIDE)

    def _place(self, index: int) -> Place:
        universe = self._universe
        row, column = divmod(index, -(-universe.width // _SQUARE))
        return min((column + 0.5) * _SQUARE, universe.width - 1), min((row + 0.5) * _SQUARE, universe.height - 1)


def _with_neighbours(squares: Floats) -> Floats:
    padded = np.pad(squares, 1)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]


def trimmed_span(counts: Array, strays: float) -> tuple[int, int]:
    """Return the first index and the length of the run that holds all but a share `strays` of the total at each end."""
    totals = np.cumsum(counts)
    first, last = np.searchsorted(totals, (strays * totals[-1], (1 - strays) * totals[-1])).tolist()
    return first, last - first + 1
