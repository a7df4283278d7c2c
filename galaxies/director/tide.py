"""Purple creeps too slowly to cross a galaxy by itself, so what a scene sows near the viewer's purple catches it."""

import numpy as np

from galaxies.director import patches
from galaxies.life.arrays import Cells, Mask
from galaxies.life.universe import Universe

_REACH = 2  # Patches, from purple to what catches it.
_RECOVERY = 0.012  # The share of dormant purple's own ground on which ordinary life is sown all the same.


class Tide:
    """It rises while purple lives. Once that is dormant, it ebbs from wherever there is ordinary life."""

    def __init__(self, universe: Universe, rng: np.random.Generator) -> None:
        self._universe, self._rng = universe, rng
        self.survey()

    def survey(self) -> None:
        universe = self._universe
        (alive, *_), (purple, *_) = universe.trail_layers()
        self._ground = patches.widened(patches.counts(universe.bands, purple) > 0, _REACH)
        if not universe.purple_living:
            self._ground &= ~patches.widened(patches.counts(universe.bands, alive & ~purple) > 0)
            self._ground &= self._rng.random(self._ground.shape) > _RECOVERY

    def catches(self, cells: Cells) -> Mask:
        return patches.at_cells(self._ground, cells)
