"""Where things are happening in a universe, for the director to choose from."""

from functools import cached_property

import numpy as np

from galaxies.director import patches
from galaxies.director.view import View
from galaxies.life.arrays import Floats, pooled
from galaxies.life.bands import Layer
from galaxies.life.universe import Universe

Place = tuple[float, float]

_SQUARE = 32  # Cells a side.
_FRONT_CELLS = 60  # Of each kind of life, in nine squares.


class Survey:
    """Of one moment."""

    def __init__(self, universe: Universe) -> None:
        self._universe = universe

    def stir_round(self, place: Place) -> float:
        """The new cells in the nine squares round a place."""
        return float(self._stir[int(place[1]) // _SQUARE, int(place[0]) // _SQUARE])

    def lively_place(self, rng: np.random.Generator) -> Place | None:
        """Any, but the livelier the likelier. A core counts for no more than an arm."""
        odds = np.minimum(self._stir, np.quantile(self._stir, 0.97) or np.inf).astype(float).ravel() ** 3
        return self._place(int(rng.choice(len(odds), p=odds / odds.sum()))) if odds.any() else None

    def front(self) -> Place | None:
        """Where there is most of both purple and ordinary life."""
        (alive, *_), (purple, *_) = self._universe.trail_layers()
        if not self._universe.purple_lingers:
            return None
        contest = np.minimum(*(_with_neighbours(self._squares(layer)) for layer in (purple, alive & ~purple)))
        return self._place(int(contest.argmax())) if contest.max() >= _FRONT_CELLS else None

    def cells_in(self, view: View) -> int:
        """About how many live cells a view shows."""
        counts = patches.counts(self._universe.bands, self._universe.trail_layers()[0][0])
        rows, columns = np.nonzero(counts)
        across, down = view.pixels((columns + 0.5) * patches.PATCH, (rows + 0.5) * patches.PATCH)
        is_seen = (across >= 0) & (across < view.size[0]) & (down >= 0) & (down < view.size[1])
        return int(counts[rows[is_seen], columns[is_seen]].sum())

    @cached_property
    def _stir(self) -> Floats:
        return _with_neighbours(self._squares(self._universe.new_layer()))

    def _squares(self, layer: Layer) -> Floats:
        return pooled(patches.counts(self._universe.bands, layer).astype(np.float32), _SQUARE // patches.PATCH)

    def _place(self, index: int) -> Place:
        universe = self._universe
        row, column = divmod(index, -(-universe.width // _SQUARE))
        return min((column + 0.5) * _SQUARE, universe.width - 1), min((row + 0.5) * _SQUARE, universe.height - 1)


def _with_neighbours(squares: Floats) -> Floats:
    padded = np.pad(squares, 1)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
