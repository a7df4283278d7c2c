"""Cutting a tree, adding to it and picturing it. No work is done for the squares that a change does not reach."""

from collections.abc import Callable

import numpy as np

from galaxies.geometry.arrays import Array, Cells, Mask, pooled
from galaxies.geometry.boxes import Box
from galaxies.geometry.patch import LEAF_LEVEL, Patch
from galaxies.life.plane.quadtree import LEAF_SIDE, Square, Tree, bits_of, masks_of


def split(tree: Tree, box: Box) -> tuple[Tree, Tree]:
    """Return what is inside a box of whole leaves, and what is outside."""
    forest, (left, top), right, bottom = tree.forest, box[:2], box.right, box.bottom

    known: dict[tuple[Square, int, int, int, int], tuple[Square, Square]] = {}  # By where the box cuts the square.

    def parts(square: Square, x: int, y: int) -> tuple[Square, Square]:
        if not square.population:
            return square, square
        side = 1 << square.level
        if x >= right or y >= bottom or x + side <= left or y + side <= top:
            return forest.empty(square.level), square
        if x >= left and y >= top and x + side <= right and y + side <= bottom:
            return square, forest.empty(square.level)
        cut = square, max(0, left - x), max(0, top - y), min(side, right - x), min(side, bottom - y)
        if cut not in known:
            insides, outsides = zip(*(parts(*quarter) for quarter in _placed_quarters(square, x, y)), strict=True)
            known[cut] = forest.join(*insides), forest.join(*outsides)
        return known[cut]

    inside, outside = parts(tree.root, *tree.square[:2])
    return Tree(forest, forest.trimmed(inside)), Tree(forest, forest.trimmed(outside))


def with_cells(tree: Tree, cells: Cells) -> Tree:
    return _merged(tree, cells, lambda bits, added: bits | added, fills_space=True)


def without_cells(tree: Tree, cells: Cells) -> Tree:
    return _merged(tree, cells, lambda bits, removed: bits & ~removed, fills_space=False)


def without_blocks(tree: Tree, patch: Patch, blocks: Mask) -> Tree:
    """Return the tree without the cells in those blocks of `patch` that are set in `blocks`."""
    forest, board = tree.forest, Box(0, 0, patch.width, patch.height)

    def kept(square: Square, x: int, y: int) -> Square:
        under = patch.blocks_under(Box(x, y, 1 << square.level, 1 << square.level))
        if not (square.population and (on_board := under.overlap(board)).area):
            return square
        if not (doomed := blocks[board.slices_of(on_board)]).any():
            return square
        if on_board == under and doomed.all():
            return forest.empty(square.level)
        if square.level > LEAF_LEVEL:
            return forest.join(*(kept(*quarter) for quarter in _placed_quarters(square, x, y)))
        cells = doomed.repeat(LEAF_SIDE // len(doomed), axis=0).repeat(LEAF_SIDE // len(doomed), axis=1)
        return forest.leaf(square.bits & ~bits_of(np.packbits(cells, bitorder="little").view("<u4")))

    return Tree(forest, forest.trimmed(kept(tree.root, *tree.square[:2])))


def counts(tree: Tree, patch: Patch) -> Array:
    """Return the population of each block, as [row, column]. Small blocks must make up whole leaves."""
    squares, which = _squares_under(tree, patch.box, max(LEAF_LEVEL, patch.level))
    if patch.level >= LEAF_LEVEL:
        return np.array([square.population for square in squares], np.float64)[which]
    pictures = pooled(masks_of(squares).astype(np.uint16), patch.block)
    return pictures[which].swapaxes(1, 2).reshape(patch.height, patch.width)


def _squares_under(tree: Tree, box: Box, level: int) -> tuple[list[Square], Array]:
    """Return the different squares of a level that a box touches, and a grid of which lies where."""
    while tree.root.level < level + 1 or not tree.square.contains(box):
        tree = Tree(tree.forest, tree.forest.widened(tree.root))
    squares, which, covered = [tree.root], np.zeros((1, 1), np.intp), tree.square
    for below in range(tree.root.level - 1, level - 1, -1):
        numbers: dict[Square, int] = {}
        quarters = [numbers.setdefault(part, len(numbers)) for square in squares for part in square.quarters]
        rows, columns = which.shape
        which = np.reshape(quarters, (-1, 2, 2))[which].swapaxes(1, 2).reshape(2 * rows, 2 * columns)
        grid = Patch(covered.left, covered.top, 2 * columns, 2 * rows, below)
        needed = grid.blocks_under(box)
        squares, which = list(numbers), which[Box(0, 0, 0, 0).slices_of(needed)]
        covered = grid.cells_under(needed)
    return squares, which


def _merged(tree: Tree, cells: Cells, merge: Callable[[int, int], int], fills_space: bool) -> Tree:
    if not len(cells):
        return tree
    forest, root, other = tree.forest, tree.root, Tree.of(cells, tree.forest).root
    while root.level != other.level:
        root, other = (forest.widened(root), other) if root.level < other.level else (root, forest.widened(other))

    def merged(ours: Square, theirs: Square) -> Square:
        if not theirs.population:
            return ours
        if not ours.population:
            return theirs if fills_space else ours
        if ours.level == LEAF_LEVEL:
            return forest.leaf(merge(ours.bits, theirs.bits))
        return forest.join(*map(merged, ours.quarters, theirs.quarters))

    return Tree(forest, forest.trimmed(merged(root, other)))


def _placed_quarters(square: Square, x: int, y: int) -> tuple[tuple[Square, int, int], ...]:
    half = 1 << square.level - 1
    return (square.nw, x, y), (square.ne, x + half, y), (square.sw, x, y + half), (square.se, x + half, y + half)
