"""A coarse, slowly fading map of where life has been busy. It lights the haze and rings for flare-ups."""

import numpy as np

from galaxies.life.arrays import Floats, pooled
from galaxies.life.universe import Universe

PATCH = 8  # Cells a side.
_EVERY, _TURN = 4, 3  # Between the generations in which scenes do their work, to keep frames even.
_MEMORY = 150  # Generations.
_FLARE_PATCHES = 4
_FLARE_CELLS = 22
_FLARE_EVERY = 12


class Activity:
    def __init__(self, universe: Universe) -> None:
        self._universe = universe
        # The recent share of new cells in each patch: ordinary, then purple.
        self.haze: Floats = np.zeros((2, -(-universe.height // PATCH), -(-universe.width // PATCH)), np.float32)
        self._latest = np.zeros_like(self.haze)

    def observe(self) -> None:
        universe = self._universe
        if universe.generation % _EVERY != _TURN:
            return
        new, purple = universe.new_layer(), universe.trail_layers()[1][0]
        self._latest[:] = 0
        for kind, layer in enumerate((new & ~purple, new & purple) if universe.purple_lingers else (new,)):
            self._latest[kind] = pooled(universe.bands.unpack(layer).view(np.uint8), PATCH)
        self._latest /= PATCH**2
        self.haze += (self._latest - self.haze) * (_EVERY / _MEMORY)
        # Left to decay for ever, the values would turn denormal, which is very slow to compute with.
        self.haze *= self.haze > 1e-6

    def flare(self) -> tuple[float, float, bool] | None:
        """Where life has just flared up in a place that was quiet, and whether it is purple."""
        if self._universe.generation % _FLARE_EVERY != _TURN:
            return None
        surprise = pooled(self._latest - 3 * self.haze, _FLARE_PATCHES) * PATCH**2
        purple, row, column = np.unravel_index(surprise.argmax(), surprise.shape)
        if surprise[purple, row, column] < _FLARE_CELLS:
            return None
        return (int(column) + 0.5) / surprise.shape[2], (int(row) + 0.5) / surprise.shape[1], bool(purple)

    def forget(self) -> None:
        self.haze[:] = 0
