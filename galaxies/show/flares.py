"""Notices where life flares up, against a coarse, slowly fading map of where it has been busy."""

import numpy as np

from galaxies.life.arrays import Floats, pooled
from galaxies.life.universe import Universe

PATCH = 8  # Cells a side.
_EVERY, _TURN = 4, 3  # Between the generations in which scenes do their work, to keep frames even.
_MEMORY = 150  # Generations.
_FLARE_PATCHES = 4
_FLARE_CELLS = 22
_FLARE_EVERY = 12
_USUAL_BURST = 3  # Times the recent level.
_FAINTEST = 1e-6  # Left to decay for ever, the values would turn denormal, which is very slow to compute with.


class Flares:
    def __init__(self, universe: Universe) -> None:
        self.start_afresh(universe)

    def start_afresh(self, universe: Universe) -> None:
        # The recent share of new cells in each patch: ordinary, then purple. It is replaced, never written to.
        self.activity: Floats = np.zeros((2, -(-universe.height // PATCH), -(-universe.width // PATCH)), np.float32)
        # Where life has just flared up in a quiet place, as shares of the board, and whether it is purple.
        self.latest: tuple[float, float, bool] | None = None

    def stepped(self, universe: Universe) -> None:
        self.latest = None
        if universe.generation % _EVERY != _TURN:
            return
        new, purple = universe.new_layer(), universe.trail_layers()[1][0]
        shares = np.zeros_like(self.activity)
        for kind, layer in enumerate((new & ~purple, new & purple) if universe.purple_lingers else (new,)):
            shares[kind] = pooled(universe.bands.unpack(layer).view(np.uint8), PATCH)
        shares /= PATCH**2
        activity = self.activity + (shares - self.activity) * (_EVERY / _MEMORY)
        self.activity = activity * (activity > _FAINTEST)
        if universe.generation % _FLARE_EVERY == _TURN:
            self._look_for_flare(shares)

    def _look_for_flare(self, shares: Floats) -> None:
        surprise = pooled(shares - _USUAL_BURST * self.activity, _FLARE_PATCHES) * PATCH**2
        purple, row, column = np.unravel_index(surprise.argmax(), surprise.shape)
        if surprise[purple, row, column] >= _FLARE_CELLS:
            self.latest = (int(column) + 0.5) / surprise.shape[2], (int(row) + 0.5) / surprise.shape[1], bool(purple)
