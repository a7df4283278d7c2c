"""Cells as beads: one byte of shade for each lit cell, and the colour of each shade.

    bit   7     6  5  4          3  2  1    0
          now   1  2  3 ago      detail     purple

The detail is an age class for a cell that was alive in all four, and otherwise three more generations. The colours of
the 256 shades are kept in tables, and a mood is only a blend of those.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce

import numpy as np

from galaxies.geometry.arrays import Array, Bytes, Floats
from galaxies.geometry.view import Ranges
from galaxies.life.board.bands import Bands, Layer
from galaxies.life.universe import Universe
from galaxies.light.nebula import colours
from galaxies.light.nebula.colours import Colour, Mood, SkyColours
from galaxies.light.nebula.maps import place_hash
from galaxies.light.nebula.sparse import SparseCells

ALIVE_BIT = 0b1000_0000
SETTLED_BITS = 0b1111_0000
PURPLE_BIT = 0b0000_0001

_AGE_CLASS_POWERS = (3, 4, 5, 6, 8, 10, 12)  # Age classes 1 to 7 begin at these powers of two.
_SIZES = np.geomspace(0.8, 1.15, 16, dtype=np.float32)
_SHOWN_FOR = 5  # Generations, counting this one: no older ember can be seen.

# From a cell's history, as ones and zeros with the newest first, and whether it is hot, to a colour and a strength.
_Colouring = Callable[[SkyColours, str, bool], tuple[Colour, float]]

_EMBER_FADE = (0.34, 0.17, 0.07, 0, 0, 0)
_GLOWING_EMBERS = 1.9
_SHIMMER = 0.85, 0.55  # A blinker's two phases nearly match.
# The shades whose cells are dead now, and those whose cells were a generation ago. A blinker's never quite are.
_SHADES = np.arange(256)
_DEAD_NOW = (_SHADES < ALIVE_BIT) & (_SHADES >> 3 != 0b01010)
_DEAD_BEFORE = (_SHADES & 0b0100_0000 == 0) & (_SHADES >> 2 & 0b11111 != 0b01010)
_MIDDLE_AGED = "1111010"  # The history assumed for a settled cell that has just died, whose age is lost.


@dataclass(frozen=True, eq=False)
class Beads:
    """Some beads, as parallel arrays."""

    x: Floats
    y: Floats
    shade: Bytes
    size: Floats  # In cells.
    fall: Floats  # Cells a generation. Only embers fall.

    @property
    def arrays(self) -> tuple[Floats, Floats, Bytes, Floats, Floats]:
        return self.x, self.y, self.shade, self.size, self.fall

    def only(self, chosen: Array) -> "Beads":
        """Return the beads that a mask or some indices choose."""
        return Beads(self.x[chosen], self.y[chosen], self.shade[chosen], self.size[chosen], self.fall[chosen])


_NONE = np.empty(0, np.float32)
NONE_LIT = Beads(_NONE, _NONE, np.empty(0, np.uint8), _NONE, _NONE)


def lit_cells(universe: Universe, ranges: Ranges, vary: bool) -> Beads:
    """Return the cells in some columns and rows that are alive, or lately were. Their sizes may `vary` by place."""
    trail = _trail_of(universe)
    lit = reduce(np.bitwise_or, trail[:_SHOWN_FOR])
    found = SparseCells(universe.bands, lit & _layer_of_box(universe.bands, *ranges))
    columns, rows = found.cells()
    size = _SIZES.take(place_hash(columns, rows) >> 28) if vary else np.ones(len(rows), np.float32)
    x, y = (index.astype(np.float32) + 0.5 for index in (columns, rows))
    return Beads(x, y, found.combined(_shade_bits(universe, trail, found)), size, np.zeros_like(size))


def visible(beads: Beads, ends: Floats) -> Beads:
    """Return those beads that have any colour, at either of the `ends` of their easing."""
    return beads.only(np.flatnonzero(ends.any(axis=(0, 2)).take(beads.shade)))


@lru_cache(maxsize=4)
def bead_ends(sky: SkyColours, mood: Mood, staged: bool) -> Floats:
    """Return the colours that beads ease between, as [is it now, shade, channel] from 0 to 255.

    In a `staged` picture the dead are dark at once, as their embers take over.
    """
    ends = _in_mood(sky, _exact_bead if mood.exact else _bead, mood.heat, mood.purple)[[int(mood.exact), 1]]
    if mood.has_embers:
        ends[:, :ALIVE_BIT] = np.minimum(_GLOWING_EMBERS * ends[:, :ALIVE_BIT], 255)
    elif mood.exact:
        ends[:, :ALIVE_BIT] = 0
    elif staged:
        ends[1, _DEAD_NOW] = ends[0, _DEAD_BEFORE] = 0
    return ends


@lru_cache(maxsize=3)
def canonical_shades(sky: SkyColours, exact: bool) -> Bytes:
    """Return, for each shade, the first that has the same colour in every mood and responds alike to music."""
    tables = np.moveaxis(_table(sky, _exact_bead if exact else _bead), -2, 0)
    firsts: dict[object, int] = {}
    canonical = np.empty(256, np.uint8)
    for shade, table in enumerate(tables):
        traits = table.tobytes(), shade >= ALIVE_BIT, shade >= SETTLED_BITS
        canonical[shade] = firsts.setdefault(traits, shade)
    return canonical


def _trail_of(universe: Universe) -> list[Layer]:
    """Return the live cells of the last few generations, newest first.

    The dying cells of a Generations rule pass for ones that died one, two or three generations ago.
    """
    alive, *earlier = universe.trail_layers()[0]
    if embers := universe.ember_layers():
        earlier = [layer & alive for layer in earlier]
        for layer, dying in zip(earlier, embers, strict=False):
            layer |= dying
    return [alive, *earlier]


def _layer_of_box(bands: Bands, columns: range, rows: range) -> Layer:
    """Return a layer in which just these columns and rows are set."""
    across, down = np.zeros(bands.stride, np.uint8), np.zeros((8, bands.rows + 2), bool)
    across[np.arange(columns.start, columns.stop) % bands.board.width + 1] = 255
    band, row = np.divmod(np.arange(rows.start, rows.stop) % bands.board.height, bands.rows)
    down[band, row + 1] = True
    return np.packbits(down, axis=0, bitorder="little").T & across


def _shade_bits(universe: Universe, alive_layers: list[Layer], found: SparseCells) -> dict[int, Bytes]:
    """Return the bits of the cells' shades, for `SparseCells.combined`."""
    purple_layers = universe.trail_layers()[1]
    alive = [found.bytes_of(layer) for layer in alive_layers]
    settled = alive[0] & alive[1] & alive[2] & alive[3]
    classes = _age_classes(universe.age_layers(found.places), np.zeros_like(settled))
    detail = [older ^ (settled & (older ^ bit)) for older, bit in zip(alive[4:], classes, strict=True)]
    digits = dict(zip(range(7, 0, -1), alive[:4] + detail, strict=True))
    if universe.purple_lingers:
        digits[0] = found.bytes_of(purple_layers[0] | (reduce(np.bitwise_or, purple_layers[1:]) & ~alive_layers[0]))
    return digits


def _age_classes(digits: list[Bytes], nothing: Bytes) -> tuple[Bytes, Bytes, Bytes]:
    """Return the three binary digits of each cell's age class, highest first."""
    reached, upper, older = [], len(digits), nothing
    for power in reversed(_AGE_CLASS_POWERS):
        older = reduce(np.bitwise_or, digits[power:upper], older)
        reached.append(older)
        upper = power
    seventh, sixth, fifth, fourth, third, second, first = reached
    even = second ^ fourth ^ sixth
    return fourth, even, even ^ first ^ third ^ fifth ^ seventh


@lru_cache(maxsize=2)
def _in_mood(sky: SkyColours, colouring: _Colouring, heat: float, purple: float) -> Floats:
    """Return the colours at some heat and purple, as [is it now, shade, channel]."""
    table = _table(sky, colouring)
    for share in (heat, purple):
        table = table[:, 0] + float(share) * (table[:, 1] - table[:, 0])
    return table.clip(0, 255)


@lru_cache(maxsize=4)
def _table(sky: SkyColours, colouring: _Colouring) -> Floats:
    """Return the colours as [is it now, is it hot, is purple living, shade, channel]."""
    table = np.zeros((2, 2, 2, 256, 3), np.float32)
    strengths = np.zeros((2, 1, 1, 256, 1), np.float32)
    for is_now, life, history in _histories():
        for hot in (0, 1):
            colour, strength = colouring(sky, history, bool(hot))
            table[is_now, hot, :, life << 1] = colour
        table[is_now, :, :, life << 1 | PURPLE_BIT] = colours.DORMANT, _living_purple(history)
        strengths[is_now, 0, 0, 2 * life : 2 * life + 2] = strength
    return table * strengths


def _histories() -> Iterator[tuple[int, int, str]]:
    """Yield (is it now, shade less its purple bit, history) for each lit shade, a generation ago and now."""
    for is_now, life in np.ndindex(2, 128):
        history = f"{life:07b}" if is_now else _one_earlier(f"{life:07b}")
        if "1" in history:
            yield is_now, life, history


def _one_earlier(history: str) -> str:
    if history.startswith("1111"):
        return history
    return _MIDDLE_AGED if history.startswith("01111") else history[1:] + "0"


def _living_purple(history: str) -> Colour:
    if history.startswith("100"):
        return colours.LIVING_NEW
    return colours.LIVING if history[0] == "1" else colours.LIVING_EMBER


def _bead(sky: SkyColours, history: str, hot: bool) -> tuple[Colour, float]:
    if history.startswith("1111"):
        return sky.settled_by_age[int(history[4:], 2)], 1
    if history.startswith(("10101", "01010")):
        return sky.settled_by_age[3], _SHIMMER[history[0] == "0"]
    if history.startswith("100"):
        return sky.new[hot], 1
    if history.startswith("1110"):
        return sky.settled_by_age[1], 0.82
    if history[0] == "1":
        return sky.young[hot], 0.9
    ember = sky.settled_by_age[4] if "1111" in history else sky.ember[hot]
    return ember, _EMBER_FADE[history.index("1") - 1]


def _exact_bead(sky: SkyColours, history: str, hot: bool) -> tuple[Colour, float]:
    return _bead(sky, history, hot) if history.startswith(("1111", "100", "0")) else (sky.settled_by_age[0], 1)
