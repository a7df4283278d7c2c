"""Long exposures of a universe: slowly fading maps of where its life has been."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from galaxies.geometry.arrays import Floats, Mask, pooled
from galaxies.geometry.filters import blurred
from galaxies.geometry.patch import Patch
from galaxies.geometry.view import Point
from galaxies.life.board.bands import Layer
from galaxies.life.universe import Universe
from galaxies.light.nebula.gas import Sheet

ROUND = 4  # Generations in which each map is added to once. They take turns, to keep frames even.
HURRIED_FOR = 30  # Generations.

_HURRIED_RATE = 0.85
_SMALLEST_TEXEL = 4  # Cells a side.
_MOST_TEXELS = 400  # A side.
_MEMORIES = _BUSY, _BURNING, _RECENT, _CALM, _PURPLE = 150, 48, 24, 60, 30  # Generations.
_LEAST_FILLED = 0.3
_GUESS_SPREAD = 1.3  # Texels. One moment is far blotchier than an exposure.
_FLOOR = 1e-7  # Left to fade for ever, values would turn denormal, which is very slow to compute with.
_BETWEEN_FLOORS = 32  # Generations.
_STAIN_SPREAD, _LEAST_PURPLE = 3.6, 1e-3  # Texels, and a share of cells.
_REGION = 16  # Texels a side.
_STEADY = 0.14  # By chance alone, a galaxy's recent and busy maps differ by 5% to 13% of their sum.


@dataclass(frozen=True, eq=False)
class ExposureSnapshot:
    """The long exposures at one moment, with all else that developing them needs."""

    busy: Floats
    burning: Floats
    recent: Floats
    calm: Floats
    purple: Floats
    purple_living: bool
    wrap: bool
    staged: bool
    size: Point  # Of the board, in cells.
    # What a scene has said of its light.
    has_core: bool = True
    has_arms: bool = True
    sheets: tuple[Sheet, ...] = ()
    viewers: Floats | None = None  # The share of cells that are the viewer's own life, which lights gas far more.

    @cached_property
    def stain(self) -> Floats | None:
        """How much of the light is purple, from 0 to 1, or None if none is."""
        if self.purple.max() < _LEAST_PURPLE:
            return None
        # Somewhat less than all the life there is, so that a place that is mostly purple looks wholly so.
        purple, life = blurred(np.stack((self.purple, 1.5 * self.busy + 0.8 * self.calm)), _STAIN_SPREAD, self.wrap)
        return np.minimum(purple / (life + _LEAST_PURPLE), 1)


class Exposure:
    """Five fading maps of a universe's life. Each holds a share of the cells of each texel."""

    def __init__(self, universe: Universe) -> None:
        self._universe = universe
        self.texel = _SMALLEST_TEXEL
        while max(universe.width, universe.height) > self.texel * _MOST_TEXELS:
            self.texel *= 2
        self.shape = -(-universe.height // self.texel), -(-universe.width // self.texel)
        self._maps = np.zeros((5, *self.shape), np.float32)
        # New cells with three lengths of memory, then settled cells and purple cells.
        self.busy, self.burning, self.recent, self.calm, self.purple = self._maps
        self._generations = self._hurried_until = 0

    def hurry(self) -> None:
        """Forget quickly for a while, as the life has changed all at once."""
        self._hurried_until = self._generations + HURRIED_FOR

    def observe(self) -> None:
        """Add the present generation to whichever maps have their turn. Call once after each."""
        universe, turn = self._universe, self._universe.turns % ROUND
        if self._generations % _BETWEEN_FLOORS == 0:
            self._maps += _FLOOR
        self._generations += 1
        if turn == 3:
            self._add_new_life()
        elif turn == 2:
            _fade(self.burning, self.recent, self._rate(_BURNING))
        elif turn == 1:
            _fade(self.calm, self.shares(self._settled()), self._rate(_CALM))
        elif universe.purple_lingers:
            _fade(self.purple, self.shares(universe.trail_layers()[1][0]), self._rate(_PURPLE))
        else:
            self.purple *= 1 - self._rate(_PURPLE)

    def is_steady(self) -> bool:
        """Return whether the life is keeping its shape. Purple never counts, as the viewer watches it spread."""
        recent, busy = pooled(self.recent, _REGION), pooled(self.busy, _REGION)
        is_changing = np.abs(recent - busy).sum() > _STEADY * (recent + busy).sum()
        return not (is_changing or self._universe.purple_lingers)

    def brighten_to_full(self) -> None:
        """Brighten a short exposure to the level of a full one. With none at all, go by the present cells."""
        if self._generations < ROUND:
            self.recent[:] = self.shares(self._universe.new_layer())
            self.busy[:] = self.burning[:] = blurred(self.recent, _GUESS_SPREAD, self._universe.board.wrap)
            self.calm[:] = self.shares(self._settled())
            self.purple[:] = self.shares(self._universe.trail_layers()[1][0])
        else:
            self._maps /= self._filled()
        self._generations += 100 * _BUSY

    def copy_from(self, former: "Exposure", was: Patch, now: Patch) -> None:
        """Fill the maps from `former`, the exposure of another patch of the open plane."""
        self._maps[:], self._generations = now.resampled(former._maps, was, self.shape), former._generations

    def long_maps(self) -> tuple[Floats, Floats, Floats, Floats, Floats]:
        """Return copies of the five maps, somewhat brightened while the exposure is short."""
        busy, burning, recent, calm, purple = self._maps / np.maximum(self._filled(), _LEAST_FILLED)
        return busy, burning, recent, calm, purple

    def touched(self, cells: Mask) -> Mask:
        """Return the texels that hold any of `cells`."""
        return pooled(cells, self.texel, np.logical_or)

    def dim(self, kept: Floats) -> None:
        self._maps *= kept

    def _rate(self, memory: int) -> float:
        return _HURRIED_RATE if self._generations < self._hurried_until else ROUND / memory

    def _filled(self) -> Floats:
        """Return how near each map has had time to come to its full level."""
        # The burning map is fed from the recent one, and so starts late.
        times = np.maximum(self._generations - np.array((0, _RECENT, 0, 0, 0), np.float32), self._generations / 2)
        return -np.expm1(-times / np.array(_MEMORIES, np.float32))[:, None, None]

    def _add_new_life(self) -> None:
        """Add the new cells of now and of two generations ago. None can be both, so they are counted in one go."""
        alive = self._universe.trail_layers()[0]
        new = self.shares(self._universe.new_layer() | (alive[2] & ~(alive[3] | alive[4])))
        new /= 2
        _fade(self.busy, new, self._rate(_BUSY))
        _fade(self.recent, new, self._rate(_RECENT))

    def _settled(self) -> Layer:
        alive = self._universe.trail_layers()[0]
        return alive[0] & alive[2] & alive[4] & alive[6]

    def shares(self, layer: Layer) -> Floats:
        """Return the share of each texel's cells that are set. Large texels go by four rows, different each time."""
        universe, (rows, columns) = self._universe, self.shape
        if self.texel == _SMALLEST_TEXEL and universe.bands.has_whole_fours:
            shares = universe.bands.counts_by_fours(layer).astype(np.float32)
            shares *= 1 / 16
            return shares
        skip = self.texel // _SMALLEST_TEXEL
        first = universe.turns // ROUND % skip
        counts = np.zeros((rows, columns * skip), np.uint8)
        cells = np.zeros((rows, columns * self.texel), np.uint8)
        for start in range(first, min(self.texel, universe.height), skip):
            band, row = np.divmod(np.arange(start, universe.height, self.texel), universe.bands.rows)
            bits = (1 << band).astype(np.uint8)[:, None]
            np.bitwise_and(layer[row + 1, 1 : universe.width + 1], bits, out=cells[: len(row), : universe.width])
            counts[: len(row)] += np.bitwise_count(cells[: len(row)].view(np.uint32))  # Four cells at a time.
        totals = counts if skip == 1 else counts.reshape(rows, columns, skip).sum(axis=2)
        return np.multiply(totals, 1 / (_SMALLEST_TEXEL * self.texel), dtype=np.float32)


def _fade(field: Floats, towards: Floats, rate: float) -> None:
    field *= 1 - rate
    field += towards * rate
