"""Among the cells, what is born on screen rings in the endless music, and glints so that the cause can be seen."""

import numpy as np

from galaxies.geometry.arrays import cells_of
from galaxies.geometry.sizes import close_scale
from galaxies.show.events import Cue
from galaxies.show.show import Show

_BETWEEN_BIRTHS = 1.3, 5.5  # Seconds.
_SMALLEST_CELL = 9  # Pixels a side, at 1080p.
_MARGIN = 0.08  # The share of the picture, along each edge, where nothing rings.


class BirthRinger:
    """The chooser of a new cell, now and then, from those that are near enough to be seen."""

    def __init__(self, show: Show, rng: np.random.Generator) -> None:
        self._show, self._rng, self._due = show, rng, 0.0

    def ring_if_due(self, now: float) -> None:
        """Add a cue and a glint to the show's events, if it is time to and something has been born."""
        if now < self._due:
            return
        self._due, show, view = now + self._rng.uniform(*_BETWEEN_BIRTHS), self._show, self._show.camera.view
        smallest = close_scale(_SMALLEST_CELL, view.size)
        if show.clock.paused or view.block > 1 or view.cell_sides[1] < smallest:
            return
        x, y = cells_of(show.universe.new).T
        across, down, scale = view.project(x + 0.5, y + 0.5)
        across, down = across / view.size[0], down / view.size[1]
        is_inside = np.maximum(np.abs(across - 0.5), np.abs(down - 0.5)) < 0.5 - _MARGIN
        if len(seen := np.flatnonzero(is_inside & (view.cell_side(scale) >= smallest))):
            cell = self._rng.choice(seen, p=scale[seen] ** 2 / (scale[seen] ** 2).sum())  # By how large it looks.
            is_purple = bool(show.universe.purple[y[cell], x[cell]])
            show.mark_landing(*view.to_plane(x[cell] + 0.5, y[cell] + 0.5), 1, is_purple, rings=False)
            show.events.add(Cue(show.clock.now, "birth", float(across[cell]), float(down[cell]), is_purple))
