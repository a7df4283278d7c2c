"""Random arrangements of cells for keys, modes and scenes, and the soup that a scene sows under each rule."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from galaxies.geometry.arrays import Cells, Mask, cells_of
from galaxies.geometry.boxes import Box
from galaxies.life.pattern import Pattern
from galaxies.life.rules.rule import Rule
from galaxies.life.universe import Universe

_CLUMP_SIZES = (2.5, 3.5, 5, 7)  # Of the clumps that are tried, in reaches of the neighbourhood.
_CLUMP_THICKNESSES = (0.3, 0.5, 0.8, 1.4)  # Cells thrown, for each that there is room for. Some land on the same one.
_SAMPLES, _SPACING, _GROWING_TIME = 3, 3, 20  # Clumps each way, their distance in their own widths, and generations.
_DISC_DENSITY = 0.42
_RAMPANT = 3.0  # Times as many cells as were sown.


def speckle(rng: np.random.Generator, box: Box, share: float) -> Mask:
    """Return a mask of a random `share` of a box's cells."""
    return rng.integers(2**16, size=(box.height, box.width), dtype=np.uint16) < round(share * 2**16)


def disc(rng: np.random.Generator, diameter: int) -> Pattern:
    """Return a round soup."""
    across = np.arange(diameter) - (diameter - 1) / 2
    inside = np.hypot(across, across[:, None]) <= diameter / 2
    return Pattern(cells=cells_of(inside & (rng.random(inside.shape) < _DISC_DENSITY)))


def line(length: int) -> Pattern:
    return Pattern(cells=cells_of(np.ones((1, length), bool)))


def kaleidoscope_line(rng: np.random.Generator, box: Box, shares: tuple[float, float]) -> Cells:
    """Return a centred row, between two shares of the width, and as odd or even, so that all such share one mirror."""
    gap = round(box.width * (1 - rng.uniform(*shares)) / 2)
    return line(max(1, box.width - 2 * gap)).cells + np.array((box.left + gap, box.centre[1]))


@dataclass(frozen=True)
class Soup:
    """The recipe for a clump of soup: so many cells thrown at a square."""

    side: int
    cells: int
    weeding: float  # The share of barren patches that one weeding clears.
    is_conways: bool = False  # Then still lifes, ships and guns hold too.

    def clumps(self, places: Cells, rng: np.random.Generator) -> Cells:
        """Return a clump round each place. `places` is [place, 1, x and y], and the result [place, cell, x and y]."""
        return places + rng.integers(self.side, size=(len(places), self.cells, 2)) - self.side // 2

    @property
    def share(self) -> float:
        """The number of clumps that are sown where Conway's rule has one."""
        return float((_CONWAYS.side / self.side) ** 2)


_CONWAYS = Soup(5, 11, weeding=0.15, is_conways=True)


@cache
def soup_for(rule: Rule) -> Soup:
    """Return the soup that grows well under `rule`. For any but Conway's, it is found by experiment."""
    if rule.is_life:
        return _CONWAYS
    sides = sorted({max(_CONWAYS.side, round(size * rule.order)) for size in _CLUMP_SIZES})
    tried = [
        Soup(side, round(thickness * side**2), _CONWAYS.weeding) for side in sides for thickness in _CLUMP_THICKNESSES
    ]
    growths = [_growth(soup, rule) for soup in tried]
    # The smallest that does nearly as well as any, as small clumps draw finer shapes.
    soup, growth = next(pair for pair in zip(tried, growths, strict=True) if pair[1] >= 0.7 * max(growths))
    is_rampant = growth * rule.order > _RAMPANT
    return Soup(soup.side, soup.cells, weeding=1 if is_rampant else soup.weeding)


def _growth(soup: Soup, rule: Rule) -> float:
    """Return how many live cells come of each cell of a clump."""
    pitch = _SPACING * soup.side
    universe = Universe(_SAMPLES * pitch, _SAMPLES * pitch, rule)
    places = pitch * np.indices((_SAMPLES, _SAMPLES)).reshape(2, -1, 1).transpose(1, 2, 0)
    universe.sow(soup.clumps(places, np.random.default_rng(0)).reshape(-1, 2))
    sown = universe.population
    universe.step(_GROWING_TIME)
    return universe.population / sown
