"""Far off, some of the cells are stars. Which, how bright and what colour is a fixed hash of the place.

Stars are looked for once a round of eight generations, and eased in between. A star's kind is a byte:

    bit   7    6  5            4  3      2  1      0
          now  1  2 rounds ago colour    glitter   purple
"""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from galaxies.geometry.arrays import Bytes, Floats, Mask
from galaxies.life.board.bands import Bands, Layer
from galaxies.life.universe import Universe
from galaxies.light.nebula import colours
from galaxies.light.nebula.colours import SkyColours, mixed
from galaxies.light.nebula.maps import place_hash
from galaxies.light.nebula.sparse import SparseCells

CLEAREST = 3.0  # How much brighter than usual a star is where the haze's clarity is full.
BRIGHTEST = 12.0
STEADY = 0b1110_0000  # The kind of a star that has shone for all three rounds.

_FAINTEST, _TAIL = 0.5, 0.34  # The share of stars brighter than b falls as b ** (-1 / _TAIL).
_MOST_PLACES = 1_300_000  # Where a star may be.
_MOST_STARS, _MOST_AMONG_GAS = 40_000, 11_000
_RISING = np.array((0, 0, 0, 0, 0.45, 0.45, 0.8, 1), np.float32)  # By the three rounds of a kind.
_GLITTER, _GLITTER_ROUNDS = 0.5, (4, 5, 7, 9)
_COLOUR_ODDS = np.array((0, 0, 0, 1, 1, 1, 2, 3), np.uint8) << 3
_GLITTER_BITS, _WARMEST = 0b110, 0b1_1000
_VIEWERS_BRIGHTNESS = (200, 3000), (1.7, 0.7)  # By the number of their cells.


@dataclass(frozen=True, eq=False)
class Stars:
    """Some stars, as parallel arrays. At a brightness of 1 a star just fills a pixel with the colour of its kind."""

    x: Floats
    y: Floats
    kind: Bytes
    brightness: Floats


NO_STARS = Stars(np.empty(0, np.float32), np.empty(0, np.float32), np.empty(0, np.uint8), np.empty(0, np.float32))


@dataclass(frozen=True, eq=False)
class StarHistory:
    """The cells that were stars in each of the last three rounds, newest first, and the purple among them."""

    rounds: tuple[Layer, ...]
    purple: Layer


class StarTracker:
    """Keeps the history of which cells of a universe are stars."""

    def __init__(self, universe: Universe) -> None:
        self._universe = universe
        rng, bands = np.random.default_rng(0), universe.bands
        # Half of all cells are stars once they have settled, and a few of those sparkle even while they stir.
        self._steady = _half(bands.inside, rng)
        if universe.width * universe.height > 2 * _MOST_PLACES:
            self._steady = bands.scatter(rng.integers((universe.width, universe.height), size=(_MOST_PLACES, 2)))
        self._sparkling = _half(_half(_half(self._steady, rng), rng), rng)
        self.restart()

    def restart(self) -> None:
        now = self._star_cells()
        self.history = StarHistory((now,) * 3, now & self._universe.trail_layers()[1][0])

    def observe(self) -> None:
        """Add the present stars to the history. Call once a round."""
        now, last = self._star_cells(), self.history
        purple = (now & self._universe.trail_layers()[1][0]) | (last.purple & last.rounds[0] & ~now)
        self.history = StarHistory((now, *last.rounds[:2]), purple)

    def erase(self, cells: Mask) -> None:
        kept, last = ~self._universe.bands.pack(cells), self.history
        self.history = StarHistory(tuple(layer & kept for layer in last.rounds), last.purple & kept)

    def _star_cells(self) -> Layer:
        alive = self._universe.trail_layers()[0]
        return alive[0] & ((alive[2] & alive[4] & self._steady) | self._sparkling)


def stars(history: StarHistory, bands: Bands, clarity: Bytes, is_among_gas: bool) -> Stars:
    """Return the stars of the last two rounds, dimmed by a map of `clarity`."""
    found = SparseCells(bands, history.rounds[0] | history.rounds[1])
    now, last, earlier, purple = (found.bytes_of(layer) for layer in (*history.rounds, history.purple))
    kind, (x, y) = found.combined({7: now, 6: last, 5: earlier, 0: purple}), found.cells()
    hashes = place_hash(x, y)
    if len(hashes) > (most := _MOST_AMONG_GAS if is_among_gas else _MOST_STARS):  # The faintest are lost in the crowd.
        kept = np.flatnonzero(hashes < 2**32 * most // len(hashes))
        kind, x, y, hashes = kind.take(kept), x.take(kept), y.take(kept), hashes.take(kept)
    kind |= _COLOUR_ODDS.take(hashes >> 8 & 7) | (hashes.astype(np.uint8) & _GLITTER_BITS)
    rows, columns = clarity.shape
    texel = y * rows // bands.board.height * columns + x * columns // bands.board.width
    brightness = _long_tail().take(hashes >> 20) * clarity.take(texel) * (CLEAREST / 255)
    return Stars(x.astype(np.float32) + 0.5, y.astype(np.float32) + 0.5, kind, np.minimum(brightness, BRIGHTEST))


def with_viewers_life(others: Stars, life: Layer, purple: Layer, bands: Bands) -> Stars:
    """Return some stars, with a bright one more for each cell of the viewer's, so that a glider shows from far off."""
    found = SparseCells(bands, life & bands.inside)
    kind, (x, y) = found.combined({0: found.bytes_of(purple)}) | STEADY | _WARMEST, found.cells()
    brightness = np.full(len(x), np.interp(len(x), *_VIEWERS_BRIGHTNESS), np.float32)
    x, y = (np.concatenate((one, other + 0.5), dtype=np.float32) for one, other in ((others.x, x), (others.y, y)))
    return Stars(x, y, np.concatenate((others.kind, kind)), np.concatenate((others.brightness, brightness)))


@lru_cache(maxsize=2)
def star_ends(sky: SkyColours, rounds: int, purple: float) -> Floats:
    """Return the colours of the stars as a round begins and as it ends, as [end, kind, channel]."""
    return np.stack([_star_colours(sky, rounds, blend, purple) for blend in (0, 1)])


@lru_cache(maxsize=3)
def steady_star_ends(sky: SkyColours) -> Floats:
    """Return colours as `star_ends` does, for stars that neither ease nor change from round to round."""
    return np.stack([_star_colours(sky, 0, 0, 1)] * 2)


def _star_colours(sky: SkyColours, rounds: int, blend: float, purple: float) -> Floats:
    """Return [kind, channel] from 0 to 255, at a share `blend` of the way through a round."""
    history = np.arange(8)
    before = _RISING[(history & 3) << 1 | history & 1]
    risen = before + blend * (_RISING - before)
    glitter = 1 + _GLITTER * np.sin(2 * np.pi * (rounds + blend) / np.array(_GLITTER_ROUNDS))
    tints = np.empty((4, 1, 2, 3))
    tints[:, 0, 0], tints[:, 0, 1] = sky.stars, mixed(colours.DORMANT, colours.PURPLE_STAR, purple)
    table = risen[:, None, None, None, None] * (tints * glitter[:, None, None])
    return table.reshape(256, 3).astype(np.float32)


def _half(layer: Layer, rng: np.random.Generator) -> Layer:
    """Return a random half of the cells of a layer."""
    return layer & rng.integers(256, size=layer.shape, dtype=np.uint8)


@cache
def _long_tail() -> Floats:
    return np.minimum(_FAINTEST * ((np.arange(4096, dtype=np.float32) + 0.5) / 4096) ** -_TAIL, BRIGHTEST)
