"""Notices where life flares up, against a coarse, slowly fading map of where it has been busy."""

import numpy as np

from galaxies.director import patches
from galaxies.life.arrays import Floats, pooled
from galaxies.life.universe import Universe

_PATCH = 32  # Cells a side.
_EVERY, _TURN = 12, 3  # Between the generations in which scenes do their work, to keep frames even.
_MEMORY = 150  # Generations.
_FLARE_CELLS = 22
_USUAL_BURST = 3  # Times the recent level.
_FAINTEST = 1e-3  # Left to decay for ever, the values would turn denormal, which is very slow to compute with.


class Flares:
    def __init__(self, universe: Universe) -> None:
        self._universe = universe
        # The recent number of new cells in each patch: ordinary, then purple.
        self._usual: Floats = np.zeros((2, -(-universe.height // _PATCH), -(-universe.width // _PATCH)), np.float32)

    def observe(self) -> tuple[float, float, bool] | None:
        """Call once a generation. Gives the place of any flare, in shares of the board, and whether it is purple."""
        universe = self._universe
        if universe.generation % _EVERY != _TURN:
            return None
        new, purple = universe.new_layer(), universe.trail_layers()[1][0]
        counts = np.zeros_like(self._usual)
        for kind, layer in enumerate((new & ~purple, new & purple) if universe.purple_lingers else (new,)):
            counts[kind] = pooled(patches.counts(universe.bands, layer).astype(np.float32), _PATCH // patches.PATCH)
        self._usual += (counts - self._usual) * (_EVERY / _MEMORY)
        self._usual *= self._usual > _FAINTEST
        surprise = counts - _USUAL_BURST * self._usual
        kind, row, column = map(int, np.unravel_index(surprise.argmax(), surprise.shape))
        if surprise[kind, row, column] < _FLARE_CELLS:
            return None
        return (column + 0.5) / surprise.shape[2], (row + 0.5) / surprise.shape[1], bool(kind)
