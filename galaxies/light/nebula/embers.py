"""Embers: some of the cells that have died, which sink under the board and cool. A glider leaves a wake of them."""

from collections import deque
from functools import lru_cache

import numpy as np

from galaxies.geometry.arrays import Floats, Mask
from galaxies.geometry.view import Ranges
from galaxies.life.universe import Universe
from galaxies.light.nebula import colours
from galaxies.light.nebula.beads import NONE_LIT, PURPLE_BIT, Beads
from galaxies.light.nebula.colours import SkyColours, mixed
from galaxies.light.nebula.maps import place_hash
from galaxies.light.nebula.sparse import SparseCells

_LIFETIME = 26  # Generations.
# Each ember has its own of these, between the two, so that no grid shows.
_ASIDE = -0.45, 0.45  # Cells.
_SIZES = 0.16, 0.38  # As a share of a bead's.
_FALLS = 0.07, 0.3  # Cells a generation.
_COOLING = 1.2  # The power by which an ember's light falls with the share of its life that is left.


class EmberTracker:
    """Keeps the embers of a universe. They are beads whose shade is twice their age, plus 1 if they were purple."""

    def __init__(self, universe: Universe) -> None:
        self._universe = universe
        self._shed: deque[Beads] = deque(maxlen=_LIFETIME)  # In each generation, newest first.
        # One death in four leaves an ember. The cells take turns, by two random bits each.
        one, other = np.random.default_rng(0).integers(256, size=(2, *universe.bands.inside.shape), dtype=np.uint8)
        self._quarters = [a & b & universe.bands.inside for a in (one, ~one) for b in (other, ~other)]

    def observe(self) -> None:
        """Add the embers of the present generation. Call once after each."""
        universe = self._universe
        alive, purple = universe.trail_layers()
        is_blinking = alive[3] & alive[5] & ~(alive[2] | alive[4])
        found = SparseCells(universe.bands, alive[1] & ~(alive[0] | is_blinking) & self._quarters[universe.turns % 4])
        shade, (x, y) = found.combined({0: found.bytes_of(purple[1])}), found.cells()
        hashes = place_hash(x + universe.turns % 1024 * universe.width, y)
        luck = hashes.astype("<u4").view(np.uint8).reshape(-1, 4).T * np.float32(1 / 255)
        across, down, size, fall = (
            low + (high - low) * share
            for (low, high), share in zip((_ASIDE, _ASIDE, _SIZES, _FALLS), luck, strict=True)
        )
        x, y = (place.astype(np.float32) + 0.5 for place in (x, y))
        self._shed.appendleft(Beads(x + across, y + down, shade, size, fall))

    def erase(self, cells: Mask) -> None:
        kept = (one.only(~cells[one.y.astype(np.intp), one.x.astype(np.intp)]) for one in self._shed)
        self._shed = deque(kept, _LIFETIME)

    def embers(self, ranges: Ranges) -> Beads:
        """Return the embers that lie under some columns and rows."""
        if not self._shed:
            return NONE_LIT
        x, y, shade, size, fall = map(np.concatenate, zip(*(one.arrays for one in self._shed), strict=True))
        ages = np.arange(len(self._shed), dtype=np.uint8).repeat([len(one.x) for one in self._shed])
        columns, rows = ranges
        is_near = (x >= columns.start) & (x < columns.stop) & (y >= rows.start) & (y < rows.stop)
        return Beads(x, y, shade | ages << 1, size, fall).only(is_near)


@lru_cache(maxsize=2)
def ember_ends(sky: SkyColours, heat: float, purple: float) -> Floats:
    """Return the colours of embers as a generation begins and as it ends, as [end, shade, channel]."""
    shades = np.arange(256)
    ages = (shades >> 1) + np.array((0, 1))[:, None]
    left = np.maximum(1 - ages / _LIFETIME, 0)[..., None]
    hot, cool = (
        np.where(shades[:, None] & PURPLE_BIT, mixed(colours.DORMANT, stained, purple), mixed(*ordinary, heat))
        for stained, ordinary in ((colours.LIVING, sky.young), (colours.LIVING_EMBER, sky.cold_ember))
    )
    return ((cool + left**3 * (hot - cool)) * left**_COOLING * np.minimum(ages / 2, 1)[..., None]).astype(np.float32)
