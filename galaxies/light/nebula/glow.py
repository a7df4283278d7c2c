"""The glow round the cells, close up. It is worked out afresh from the lit cells in view."""

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.geometry.boxes import Board
from galaxies.geometry.filters import blurred
from galaxies.geometry.view import Ranges, unwrapped
from galaxies.light.nebula import colours
from galaxies.light.nebula.beads import PURPLE_BIT, SETTLED_BITS, Beads
from galaxies.light.nebula.colours import SkyColours, mixed
from galaxies.light.nebula.picture import Glow

REACH = 16  # Cells.

_NEAR, _WIDE = 1.9, 5.5  # Spreads, in cells.
_MOST_TEXELS = 260  # A side.
_FINEST_BELOW = 130  # Cells in view, a side. Any more, and a texel for each would be wasted.
_BLOCK = 16  # The map's sides are whole blocks of texels, so that a moving camera meets few shapes.
_WARM, _COOL, _PURPLE = range(3)
_STRENGTHS = np.array((1.15, 1.9, 1.5), np.float32)[:, None, None]
# The glow covers the haze, as warm light added to blue would look purple. It gives back this share in its own colour.
_WARM_SHARE, _COOL_SHARE = 0.44, 0.6
_BRIGHTEST, _HALF_LIT = 0.98, 0.26  # The most cover, and the light that gives half of that.
_CROWDING = 1.3  # How much the light all round a place dims its glow.
_WARM_WINS = 0.22  # Warm light at which half of the cool is put out.


def _kinds_and_weights() -> tuple[Array, Array]:
    """Return each shade's kind of glow and its weight. These go by four generations, so the glow changes little."""
    shades = np.arange(256)
    calm = (shades >= SETTLED_BITS) | np.isin(shades >> 3, (0b10101, 0b01010))
    kinds = np.where(shades & PURPLE_BIT, _PURPLE, np.where(calm, _COOL, _WARM))
    return kinds.astype(np.int32), np.bitwise_count(shades >> 4) / 4


_KINDS, _WEIGHTS = _kinds_and_weights()


def glow(cells: Beads, board: Board, ranges: Ranges, sky: SkyColours, heat: float, purple: float) -> Glow:
    """Return a map of the glow of `cells` over the columns and rows in `ranges`."""
    longest = max(map(len, ranges))
    texel = 1 if longest < _FINEST_BELOW else 2
    while longest > texel * _MOST_TEXELS:
        texel *= 2
    left, top = (span.start // texel * texel for span in ranges)
    columns, rows = ((len(span) // texel + 2) // _BLOCK * _BLOCK + _BLOCK for span in ranges)

    def texels_of(places: Array, span: range, side: int, first: int, count: int) -> Array:
        """Cells beyond the map land on a border round it, which is then cut off."""
        from_first = unwrapped(places, span.start * board.wrap, side) - first
        return (from_first * (1 / texel) + 1).clip(0, count + 1).astype(np.int32)

    column = texels_of(cells.x, ranges[0], board.width, left, columns)
    row = texels_of(cells.y, ranges[1], board.height, top, rows)
    places = (_KINDS.take(cells.shade) * (rows + 2) + row) * (columns + 2) + column
    counts = np.bincount(places, _WEIGHTS.take(cells.shade), 3 * (rows + 2) * (columns + 2))
    sources = counts.reshape(3, rows + 2, columns + 2)[:, 1:-1, 1:-1].astype(np.float32)
    sources *= _STRENGTHS / texel**2
    wide = blurred(sources, max(_WIDE / texel, 1.3), False, (rows // 2, columns // 2))
    wide = blurred(wide, 0.6, False, (rows, columns))
    light = blurred(sources, max(_NEAR / texel, 0.6), False)
    light += wide
    light[_COOL] /= 1 + (light[_WARM] / _WARM_WINS) ** 2
    # A lone glider glows well, and a sky full of life stays dark between the cells.
    light *= _BRIGHTEST / (_HALF_LIT + light.sum(axis=0) + _CROWDING * wide.sum(axis=0))
    tints = np.full((3, 4), 255, np.float32)
    tints[_WARM, :3] = _WARM_SHARE * mixed(*sky.ember, heat)
    tints[_COOL, :3] = _COOL_SHARE * np.array(sky.settled_glow)
    tints[_PURPLE, :3] = _COOL_SHARE * mixed(colours.DORMANT_GLOW, colours.PURPLE_GLOW, purple)
    image = light.reshape(3, -1).T @ tints
    image += 0.5
    return Glow(image.astype(np.uint8).reshape(rows, columns, 4), left, top, columns * texel, rows * texel)
