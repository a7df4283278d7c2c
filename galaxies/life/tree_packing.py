"""A tree as two arrays, to be stored or sent to another process."""

import numpy as np

from galaxies.life.arrays import Array
from galaxies.life.quadtree import LEAF_LEVEL, Forest, Tree, bits_of, rows_of, squares_in


def packed(tree: Tree) -> tuple[Array, Array]:
    """The rows of each leaf, and the quarters of each branch. Squares are numbered leaves first, and root last."""
    squares = sorted(squares_in([tree.root]), key=lambda square: square.level)
    numbers = {square: number for number, square in enumerate(squares)}
    branches = [numbers[part] for square in squares if square.level > LEAF_LEVEL for part in square.quarters]
    leaves = [square for square in squares if square.level == LEAF_LEVEL]
    return rows_of(leaves), np.array(branches, np.uint32).reshape(-1, 4)


def unpacked(leaves: Array, branches: Array) -> Tree:
    """Raises ValueError or IndexError if they make no tree."""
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
