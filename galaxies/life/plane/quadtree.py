"""Two-state cells as a tree of squares, in which equal squares are one object. A vast, regular pattern is then small.

A square of level n has 2**n cells a side. The smallest, a leaf, is one Python integer with a row every 64 bits, so that
four of them side by side are still one integer.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from galaxies.geometry.arrays import Array, Cells, Mask
from galaxies.geometry.boxes import Box
from galaxies.geometry.patch import LEAF_LEVEL, ROOT_ROW

LEAF_SIDE, STRIDE = 32, 64
LEAF_BITS = sum((2**LEAF_SIDE - 1) << STRIDE * row for row in range(LEAF_SIDE))

_LEAF_BYTES = LEAF_SIDE * STRIDE // 8
_TO_THE_MIDDLE = (STRIDE + 1) * LEAF_SIDE // 2
_CHUNK = 2**18  # Cells that are sorted into leaves at once.
_LEAVES_AT_ONCE = 1024


class Square:
    """A node of a quadtree: a leaf of cells, or four smaller squares."""

    __slots__ = ("bits", "future", "level", "ne", "nw", "population", "se", "sw")

    level: int
    population: int
    bits: int  # Only a leaf has these, and only the others have quarters.
    nw: "Square"
    ne: "Square"
    sw: "Square"
    se: "Square"
    future: "Square | None"  # Its middle, once a quarter of its side in generations has passed, if that is known.

    @property
    def quarters(self) -> tuple["Square", "Square", "Square", "Square"]:
        return self.nw, self.ne, self.sw, self.se


def side_by_side(nw: int, ne: int, sw: int, se: int, side: int = LEAF_SIDE) -> int:
    """Return the bits of four squares as the bits of one with twice the side."""
    return nw | ne << side | (sw | se << side) << STRIDE * side


class Forest:
    """The hash table that makes squares, and never two that are equal."""

    def __init__(self) -> None:
        self._leaves: dict[int, Square] = {}
        self._branches: dict[tuple[Square, Square, Square, Square], Square] = {}
        self._empty: list[Square] = []  # From the level of a leaf up.
        self.prunings = 0  # A square from before the last one may have a twin.

    def __len__(self) -> int:
        return len(self._leaves) + len(self._branches)

    def leaf(self, bits: int) -> Square:
        if (square := self._leaves.get(bits)) is None:
            square = self._leaves[bits] = Square()
            square.level, square.bits, square.population = LEAF_LEVEL, bits, bits.bit_count()
        return square

    def join(self, nw: Square, ne: Square, sw: Square, se: Square) -> Square:
        if (square := self._branches.get(quarters := (nw, ne, sw, se))) is None:
            square = self._branches[quarters] = Square()
            square.nw, square.ne, square.sw, square.se = quarters
            square.level, square.future = nw.level + 1, None
            square.population = nw.population + ne.population + sw.population + se.population
        return square

    def empty(self, level: int) -> Square:
        empty = self._empty
        while len(empty) <= level - LEAF_LEVEL:
            empty.append(self.join(empty[-1], empty[-1], empty[-1], empty[-1]) if empty else self.leaf(0))
        return empty[level - LEAF_LEVEL]

    def middle(self, nw: Square, ne: Square, sw: Square, se: Square) -> Square:
        """Return the square of their own size that lies where four meet."""
        if nw.level == LEAF_LEVEL:
            return self.leaf(side_by_side(nw.bits, ne.bits, sw.bits, se.bits) >> _TO_THE_MIDDLE & LEAF_BITS)
        return self.join(nw.se, ne.sw, sw.ne, se.nw)

    def widened(self, root: Square) -> Square:
        """Return the same cells, in the middle of a square of twice the side."""
        join, none = self.join, self.empty(root.level - 1)
        top = join(none, none, none, root.nw), join(none, none, root.ne, none)
        return join(*top, join(none, root.sw, none, none), join(root.se, none, none, none))

    def trimmed(self, root: Square) -> Square:
        """Return the smallest root with the same cells in the same places, so that equal patterns are one object."""
        while root.level > LEAF_LEVEL + 1 and (middle := self.middle(*root.quarters)).population == root.population:
            root = middle
        return root

    def keep_only(self, roots: Iterable[Square]) -> None:
        """Prune the forest to the squares under `roots`, and forget every future."""
        for square in self._branches.values():  # Of all, as a tree that is held elsewhere would keep them alive.
            square.future = None
        kept = squares_in([*roots, *self._empty])
        self._leaves = {square.bits: square for square in kept if square.level == LEAF_LEVEL}
        self._branches = {square.quarters: square for square in kept if square.level > LEAF_LEVEL}
        self.prunings += 1


def squares_in(roots: Iterable[Square]) -> set[Square]:
    found, latest = set[Square](), set(roots)
    while latest:
        found |= latest
        latest = {part for square in latest if square.level > LEAF_LEVEL for part in square.quarters} - found
    return found


@dataclass(frozen=True)
class Tree:
    """A pattern as a root square in a forest. The root is at least one level above a leaf."""

    forest: Forest
    root: Square

    @classmethod
    def of(cls, cells: Cells, forest: Forest | None = None) -> "Tree":
        forest = Forest() if forest is None else forest
        squares = {place: forest.leaf(bits) for place, bits in _leaf_bits(cells).items()}
        none = forest.leaf(0)
        while not all(-1 <= column <= 0 and -1 <= row <= 0 for column, row in squares):
            below, squares = squares, {}
            for x, y in {(column >> 1, row >> 1) for column, row in below}:
                quarters = (below.get((2 * x + right, 2 * y + down), none) for down in (0, 1) for right in (0, 1))
                squares[x, y] = forest.join(*quarters)
            none = forest.join(none, none, none, none)
        root = forest.join(*(squares.get((column, row), none) for row in (-1, 0) for column in (-1, 0)))
        return cls(forest, forest.trimmed(root))

    @property
    def population(self) -> int:
        return self.root.population

    @property
    def square(self) -> Box:
        """The box that the root covers."""
        side = 1 << self.root.level
        return Box.centred(0, ROOT_ROW, side, side)

    def box(self) -> Box:
        if not self.population:
            return Box(0, 0, 0, 0)
        left, top, right, bottom = _edges_of(self.root)
        return Box(self.square.left + left, self.square.top + top, right - left + 1, bottom - top + 1)

    def shape(self) -> Cells:
        """Return the cells, with the top left of their box at 0,0. The box must be under 2**62 cells across."""
        return self.cells(origin=self.box()[:2])

    def cells(self, origin: tuple[int, int] = (0, 0)) -> Cells:
        placed = [(self.root, self.square.left - origin[0], self.square.top - origin[1])] if self.population else []
        for level in range(self.root.level, LEAF_LEVEL, -1):
            side = 1 << level - 1
            offsets = (0, 0), (side, 0), (0, side), (side, side)
            placed = [
                (part, x + right, y + down)
                for square, x, y in placed
                for part, (right, down) in zip(square.quarters, offsets, strict=True)
                if part.population
            ]
        cells, filled = np.empty((self.population, 2), np.int64), 0
        for first in range(0, len(placed), _LEAVES_AT_ONCE):
            leaves, lefts, tops = zip(*placed[first : first + _LEAVES_AT_ONCE], strict=True)
            leaf, within = np.divmod(np.flatnonzero(masks_of(leaves)), LEAF_SIDE**2)
            some, filled = cells[filled : filled + len(leaf)], filled + len(leaf)
            some[:, 0] = np.take(lefts, leaf) + within % LEAF_SIDE
            some[:, 1] = np.take(tops, leaf) + within // LEAF_SIDE
        return cells


def rows_of(leaves: Sequence[Square]) -> Array:
    """Return the bits of some leaves as [leaf, row], with the first column in the lowest bit."""
    data = b"".join([leaf.bits.to_bytes(_LEAF_BYTES, "little") for leaf in leaves])
    return np.frombuffer(data, "<u8").astype("<u4").reshape(-1, LEAF_SIDE)


def masks_of(leaves: Sequence[Square]) -> Mask:
    return np.unpackbits(rows_of(leaves).view(np.uint8), bitorder="little").view(bool).reshape(-1, LEAF_SIDE, LEAF_SIDE)


def bits_of(rows: Array) -> int:
    return int.from_bytes(rows.astype("<u8", copy=False).tobytes(), "little")


def packed(tree: Tree) -> tuple[Array, Array]:
    """Return a tree as two arrays, to be stored or sent to another process.

    They are the rows of each leaf, and the quarters of each branch. Squares are numbered leaves first, and root last.
    """
    squares = sorted(squares_in([tree.root]), key=lambda square: square.level)
    numbers = {square: number for number, square in enumerate(squares)}
    branches = [numbers[part] for square in squares if square.level > LEAF_LEVEL for part in square.quarters]
    leaves = [square for square in squares if square.level == LEAF_LEVEL]
    return rows_of(leaves), np.array(branches, np.uint32).reshape(-1, 4)


def unpacked(leaves: Array, branches: Array) -> Tree:
    """Return the tree that `packed` made these arrays from. Raises ValueError or IndexError if they make none."""
    forest = Forest()
    squares = [forest.leaf(bits_of(rows)) for rows in leaves]
    for numbers in branches.tolist():
        quarters = [squares[number] for number in numbers]
        if len({part.level for part in quarters}) > 1:
            raise ValueError("the quarters of a square differ in size")
        squares.append(forest.join(*quarters))
    if squares[-1].level == LEAF_LEVEL:
        raise ValueError("a leaf cannot be a root")
    return Tree(forest, squares[-1])


def _leaf_bits(cells: Cells) -> dict[tuple[int, int], int]:
    """Return the bits of each leaf that holds any of `cells`, by its column and row."""
    leaves: dict[tuple[int, int], int] = {}
    for start in range(0, len(cells), _CHUNK):
        x, y = (cells[start : start + _CHUNK] - (0, ROOT_ROW)).T
        keys = _ranks(y >> LEAF_LEVEL) << 32 | _ranks(x >> LEAF_LEVEL)
        _, firsts, leaf = np.unique(keys, return_index=True, return_inverse=True)
        rows = np.zeros((len(firsts), LEAF_SIDE), "<u8")
        np.bitwise_or.at(rows, (leaf, y % LEAF_SIDE), (1 << x % LEAF_SIDE).astype(np.uint64))
        places = zip((x[firsts] >> LEAF_LEVEL).tolist(), (y[firsts] >> LEAF_LEVEL).tolist(), strict=True)
        for place, bits in zip(places, rows, strict=True):
            leaves[place] = leaves.get(place, 0) | bits_of(bits)
    return leaves


def _ranks(places: Array) -> Array:
    """Return numbers of under 31 bits, which are equal only where the places are."""
    ranks: Array = places - places.min()
    return ranks if ranks.max() < 2**31 else np.unique(places, return_inverse=True)[1]


def _cells_in(bits: int) -> Cells:
    places = np.flatnonzero(
        np.unpackbits(np.frombuffer(bits.to_bytes(_LEAF_BYTES, "little"), np.uint8), bitorder="little")
    )
    return np.column_stack((places % STRIDE, places // STRIDE))


def _edges_of(root: Square) -> tuple[int, int, int, int]:
    """Return the left, top, right and bottom lines that have a live cell, looking only along each edge."""
    left, right = (_edge(root, halves=((0, 2), (1, 3)), axis=0, is_far=is_far) for is_far in (False, True))
    top, bottom = (_edge(root, halves=((0, 1), (2, 3)), axis=1, is_far=is_far) for is_far in (False, True))
    return left, top, right, bottom


def _edge(root: Square, halves: tuple[tuple[int, int], tuple[int, int]], axis: int, is_far: bool) -> int:
    squares, place = {root}, 0
    for level in range(root.level, LEAF_LEVEL, -1):
        near, far = (
            {part for square in squares for i in half if (part := square.quarters[i]).population} for half in halves
        )
        takes_far = bool(far) if is_far else not near
        squares, place = (far, place + (1 << level - 1)) if takes_far else (near, place)
    bits = 0
    for leaf in squares:
        bits |= leaf.bits
    within = _cells_in(bits)[:, axis]
    return place + int(within.max() if is_far else within.min())
