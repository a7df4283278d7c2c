"""Cells anywhere on the open plane, as a value: in a tree if HashLife can run them, and otherwise in tiles."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from galaxies.geometry.arrays import NO_CELLS, Array, Bytes, Cells, Mask, live_cells, pooled
from galaxies.geometry.boxes import Box
from galaxies.geometry.patch import ROOT_ROW, Patch
from galaxies.life.pattern import Pattern
from galaxies.life.plane import tree_parts
from galaxies.life.plane.hashlife import MOST_IN_A_PATTERN, HashLife, can_use_hashlife
from galaxies.life.plane.quadtree import LEAF_SIDE, Tree, packed, squares_in, unpacked
from galaxies.life.plane.tiles import TILE, Plane
from galaxies.life.rules.rule import Rule

MOST_TILES_IN_A_SHOW = 250_000

_BYTES_A_SQUARE = 330
_TILE_ORIGIN = np.array((0, ROOT_ROW))  # So that tiles lie as leaves do, and a patch cuts none.


@dataclass(frozen=True, eq=False)
class TreeCells:
    """Cells of the plane in a quadtree, which HashLife runs."""

    rule: Rule
    tree: Tree
    life: HashLife
    dying_population = 0
    most_area = MOST_IN_A_PATTERN * LEAF_SIDE**2

    @classmethod
    def of(cls, rule: Rule, tree: Tree) -> "TreeCells":
        return cls(rule, tree, HashLife(rule, tree.forest, prunes_early=True))

    @classmethod
    def of_packed(cls, rule: Rule, leaves: Array, branches: Array) -> "TreeCells":
        return cls.of(rule, unpacked(leaves, branches))

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the tree alone, as another process has no use for all that HashLife remembers."""
        return TreeCells.of_packed, (self.rule, *packed(self.tree))

    @property
    def population(self) -> int:
        return self.tree.population

    @cached_property
    def box(self) -> Box:
        return self.tree.box()

    @cached_property
    def area(self) -> int:
        """The number of cells that are held in memory."""
        return len(squares_in([self.tree.root])) * LEAF_SIDE**2

    @property
    def size(self) -> int:
        """The memory that it takes, in bytes."""
        return self.area // LEAF_SIDE**2 * _BYTES_A_SQUARE

    def fingerprint(self) -> int:
        """Return a hash of the cells. Between two prunings of a forest, equal trees are one object."""
        return hash((self.tree.forest.prunings, self.tree.root, self.population))

    def pattern(self) -> Pattern:
        return Pattern(NO_CELLS, rule=self.rule, tree=self.tree)

    def cells(self) -> tuple[Cells, Bytes | None]:
        return self.tree.cells(), None

    def counts(self, patch: Patch) -> Array:
        """Return the population of each block of `patch`, as [row, column]."""
        return tree_parts.counts(self.tree, patch)

    def split(self, patch: Patch) -> tuple["TreeCells", "TreeCells"]:
        """Return the cells inside `patch`, and those outside."""
        inside, outside = tree_parts.split(self.tree, patch.box)
        return replace(self, tree=inside), replace(self, tree=outside)

    def with_cells(self, cells: Cells, states: Bytes | None) -> "TreeCells":
        return replace(self, tree=tree_parts.with_cells(self.tree, live_cells(cells, states)))

    def without_cells(self, cells: Cells) -> "TreeCells":
        return replace(self, tree=tree_parts.without_cells(self.tree, cells))

    def without_blocks(self, patch: Patch, blocks: Mask) -> "TreeCells":
        return replace(self, tree=tree_parts.without_blocks(self.tree, patch, blocks))

    def run_in_slices(self, generations: int) -> Iterator[tuple[int, "TreeCells"]]:
        """Run in slices, and after each yield the generations passed and the cells then. Raises PatternError."""
        for passed, root in self.life.run_in_slices(self.tree.root, generations):
            yield passed, replace(self, tree=Tree(self.tree.forest, root))


@dataclass(frozen=True, eq=False)
class TileCells:
    """Cells of the plane in tiles, stepped one generation at a time. Its methods mean what those of `TreeCells` do."""

    rule: Rule
    plane: Plane
    most_area = MOST_TILES_IN_A_SHOW * TILE**2

    @classmethod
    def of(cls, rule: Rule, cells: Cells, states: Bytes | None) -> "TileCells":
        return cls(rule, Plane(rule, cells - _TILE_ORIGIN, states, MOST_TILES_IN_A_SHOW))

    @cached_property
    def population(self) -> int:
        return int(np.count_nonzero(self.plane.tiles()[1] == 1))

    @property
    def dying_population(self) -> int:
        return self.plane.population - self.population

    @cached_property
    def box(self) -> Box:
        box = self.plane.box()
        return box._replace(top=box.top + ROOT_ROW) if box.area else box

    @property
    def area(self) -> int:
        return self.plane.area

    @property
    def size(self) -> int:
        return self.plane.area

    def fingerprint(self) -> int:
        return self.plane.fingerprint()

    def pattern(self) -> Pattern:
        cells, states = self.cells()
        return Pattern(cells=cells, rule=self.rule, states=states)

    def cells(self) -> tuple[Cells, Bytes | None]:
        return self.plane.cells() + _TILE_ORIGIN, self.plane.states()

    def counts(self, patch: Patch) -> Array:
        corners, tiles = self.split(patch)[0].plane.tiles()
        side = max(1, TILE // patch.block)  # Blocks in a tile.
        counts = np.zeros((patch.height // side, patch.width // side, side, side), np.float32)
        columns, rows = patch.blocks_of(corners + _TILE_ORIGIN).T // side
        np.add.at(counts, (rows, columns), pooled((tiles > 0).astype(np.uint16), TILE // side).astype(np.float32))
        return counts.swapaxes(1, 2).reshape(patch.height, patch.width)

    def split(self, patch: Patch) -> tuple["TileCells", "TileCells"]:
        inside, outside = self.plane.split(patch.box._replace(top=patch.top - ROOT_ROW))
        return replace(self, plane=inside), replace(self, plane=outside)

    def with_cells(self, cells: Cells, states: Bytes | None) -> "TileCells":
        if not len(cells):
            return self
        plane = copy.copy(self.plane)
        plane.set(cells - _TILE_ORIGIN, np.ones(len(cells), np.uint8) if states is None else states)
        return replace(self, plane=plane)

    def without_cells(self, cells: Cells) -> "TileCells":
        cells = cells[self.box.holds(cells)]
        return self.with_cells(cells, np.zeros(len(cells), np.uint8))

    def without_blocks(self, patch: Patch, blocks: Mask) -> "TileCells":
        cells, _ = self.split(patch)[0].cells()
        columns, rows = patch.blocks_of(cells).T
        return self.without_cells(cells[blocks[rows, columns]])

    def run_in_slices(self, generations: int) -> Iterator[tuple[int, "TileCells"]]:
        plane = copy.copy(self.plane)
        for passed in range(1, generations + 1):
            plane.step()
            yield passed, replace(self, plane=copy.copy(plane))


PlaneCells = TreeCells | TileCells


class JumpInProgress:
    """A jump through some generations, worked out one slice at a time."""

    def __init__(self, start: PlaneCells, generations: int) -> None:
        self._slices: Iterator[tuple[int, PlaneCells]] = start.run_in_slices(generations)
        self._generations = generations
        self.cells = start
        self.passed = 0 if start.population or start.dying_population else generations

    def advance(self) -> bool:
        """Do one slice, and return whether the jump is done. Raises PatternError, after which it cannot go on."""
        if self.passed < self._generations:
            self.passed, self.cells = next(self._slices)
        return self.passed == self._generations


def plane_cells_of(pattern: Pattern, rule: Rule) -> PlaneCells:
    """Return a pattern's cells in the form that suits `rule`. It may be a tree only if HashLife can run the rule."""
    if not can_use_hashlife(rule):
        return TileCells.of(rule, pattern.cells, pattern.states)
    return TreeCells.of(rule, pattern.tree or Tree.of(pattern.cells))
