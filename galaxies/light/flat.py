"""The flat looks, in which each cell is a square of one colour. One byte a cell, its shade, holds all that they need.

bit   7     6  5  4         3     2  1   0
      now   1  2  3 ago     new   ember  purple

An ember, which only a Generations rule has, is 3 when it is hottest.
"""

from dataclasses import dataclass
from functools import lru_cache, reduce

import numpy as np

from galaxies.caches import Caches
from galaxies.geometry.arrays import Array, Bytes, pooled
from galaxies.geometry.sizes import default_cell
from galaxies.geometry.view import Layout, Point, Span
from galaxies.life.board.bands import Layer
from galaxies.life.universe import Universe, version_of
from galaxies.light.looks import LUMA, Look
from galaxies.light.palettes import ORIGINAL, Colour, deepened

BIG_CELL = 6  # Pixels, from which the eye takes cells one by one.

_ALIVE_BIT, _NEW_BIT, _PURPLE_BIT = 0b1000_0000, 0b0000_1000, 0b0000_0001
_GENERATIONS_KEPT = 4
_EMBERS, _EMBER_DEPTH = (0, 0.2, 0.36, 0.58), 1.95
_SAMPLES = 12_000


@dataclass(frozen=True, eq=False)
class FlatCells:
    """The cells in view in a flat look, ready to paint."""

    shades: Bytes  # [row, column], of the cells in view. Where several share a pixel, the liveliest stands for all.
    colours: Bytes  # [shade, red green blue].
    layout: Layout
    gap: int  # Pixels of black at the right and bottom of each cell.
    paper: Colour  # What lies beyond the board.


class FlatLight:
    """Works out the shades and colours of the flat looks."""

    def __init__(self) -> None:
        self._cached = Caches()

    def level(self, universe: Universe, layout: Layout, size: Point, look: Look, is_hot: bool) -> float:
        """Return the mean brightness that the cells would give the picture, as a share of full scale."""
        shades = self._visible_shades(universe, layout)
        tone = look, is_hot, universe.purple_living
        key = version_of(universe), layout, tone
        mean = self._cached("level", key, lambda: float(_shares_of(shades) @ _colours(*tone) @ LUMA))
        _, _, width, height = layout.rect
        return mean * min(1, width / size[0]) * min(1, height / size[1])

    def cells(
        self, universe: Universe, layout: Layout, size: Point, look: Look, is_hot: bool, gain: float
    ) -> FlatCells:
        """Return the cells in view, with their colours multiplied by `gain`."""
        shades, colours = self._visible_shades(universe, layout), _colours(look, is_hot, universe.purple_living)
        side = int(layout.scale)
        is_big = side >= BIG_CELL and round(side / default_cell(size)) > 1
        gap = 1 + side // 24 if is_big and side == layout.scale and not look.is_print else 0
        paper = (255, 255, 255) if look.is_print else (0, 0, 0)
        key = (version_of(universe), layout, look, is_hot, universe.purple_living, gain, gap)
        return self._cached(
            "cells", key, lambda: FlatCells(shades, (colours * gain).astype(np.uint8), layout, gap, paper)
        )

    def _visible_shades(self, universe: Universe, layout: Layout) -> Bytes:
        life = version_of(universe)
        whole = self._cached("whole", life, lambda: _shades_of(universe))
        return self._cached("seen", (life, layout), lambda: _in_view(whole, layout))


def _shades_of(universe: Universe) -> Bytes:
    alive, purple = (layers[:_GENERATIONS_KEPT] for layers in universe.trail_layers())
    stained = purple[0] | (reduce(np.bitwise_or, purple[1:]) & ~alive[0]) if universe.purple_lingers else purple[0]
    embers: tuple[Layer | None, ...] = (None, None)
    if thirds := universe.ember_layers():
        hot, warm, cool = thirds
        embers = hot | cool, hot | warm
    return universe.bands.stack([stained, *embers, universe.new_layer(), *reversed(alive)])


def _in_view(shades: Bytes, layout: Layout) -> Bytes:
    visible = _cut(_cut(shades, layout.down, axis=0), layout.across, axis=1)
    return np.ascontiguousarray(pooled(visible, max(1, int(1 / layout.scale)), np.maximum))


def _cut(image: Array, span: Span, axis: int) -> Array:
    if span.first >= 0 and span.first + span.count <= image.shape[axis]:
        part = slice(span.first, span.first + span.count)
        return image[:, part] if axis else image[part]
    return image.take(np.arange(span.first, span.first + span.count) % image.shape[axis], axis)


def _shares_of(shades: Bytes) -> Array:
    """Return the share of the cells that has each of the 256 shades, judged from a sample."""
    # Lattices of a prime pitch do not fall in step with stripes or checks.
    pitch = next((prime for prime in (17, 11, 7, 5, 3) if shades.size >= _SAMPLES * prime**2), 1)
    sample = shades[::pitch, ::pitch]
    return np.bincount(sample.ravel(), minlength=256) / sample.size


@lru_cache(maxsize=8)
def _colours(look: Look, is_hot: bool, purple_is_living: bool) -> Array:
    return np.array([_colour(look, shade, is_hot, purple_is_living) for shade in range(256)])


def _colour(look: Look, shade: int, is_hot: bool, purple_is_living: bool) -> Array:
    ember = _EMBERS[shade >> 1 & 3]
    if look.is_print:
        return np.full(3, 0.0 if shade & _ALIVE_BIT else 255 * (1 - ember))
    palette, dead_for = look.palette or ORIGINAL, 8 - shade.bit_length()
    if ember:
        purple = palette.living_purple if purple_is_living else palette.dormant_purple
        return ember * np.array(purple if shade & _PURPLE_BIT else deepened(palette.new, _EMBER_DEPTH))
    if dead_for > len(look.ghosts):
        return np.zeros(3)
    if shade & _PURPLE_BIT:
        colour = palette.living_purple if purple_is_living else palette.dormant_purple
    elif dead_for:
        colour = palette.ghost
    elif shade & _NEW_BIT:
        colour = palette.hot if is_hot else palette.new
    else:
        colour = palette.settled
    return np.array(colour) * (look.ghosts[dead_for - 1] if dead_for else 1.0)
