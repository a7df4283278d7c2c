"""How a universe.npz holds the open plane: which patch its board is, and all of the cells as a tree or as a list."""

from collections.abc import Mapping
from dataclasses import asdict

import numpy as np

from galaxies.life.arrays import Array
from galaxies.life.boxes import Box
from galaxies.life.expanse import Expanse, TileExpanse, TreeExpanse
from galaxies.life.hashlife import can_leap
from galaxies.life.open_universe import LAST_GENERATION
from galaxies.life.patch import Patch
from galaxies.life.quadtree import LEAF_SIDE
from galaxies.life.rules import Board, Rule
from galaxies.life.snapshots import Beyond
from galaxies.life.tree_packing import packed
from galaxies.store.versions import Facts, require

ARRAYS = ("leaves", "branches", "cells", "states")
LARGEST_ARRAY = 2**30  # Bytes.
FARTHEST = 2**10 * LAST_GENERATION  # Cells from the origin, for a camera.

_DEEPEST = 56  # The level of a root.
_FARTHEST_TILE = 2**34  # Cells from the origin.


def plane_facts(beyond: Beyond) -> Facts:
    return asdict(beyond.patch)


def plane_arrays(beyond: Beyond) -> dict[str, Array]:
    if isinstance(beyond.whole, TreeExpanse):
        leaves, branches = packed(beyond.whole.tree)
        return {"leaves": leaves, "branches": branches}
    cells, states = beyond.whole.cells()
    return {"cells": cells, "states": np.ones(len(cells), np.uint8) if states is None else states}


def parse_plane(facts: Facts, arrays: Mapping[str, Array], board: Board, rule: Rule) -> Beyond:
    require(all(type(number) is int and abs(number) <= FARTHEST for number in facts.values()))
    patch = Patch(**facts)
    require(0 <= patch.level < _DEEPEST and patch.board == board and Patch.covering(patch.box, patch.level) == patch)
    return Beyond(_tree(arrays, rule) if can_leap(rule) else _tiles(arrays, rule), patch)


def parse_body(numbers: list[int]) -> Box:
    require(all(type(number) is int and abs(number) <= FARTHEST for number in numbers) and min(numbers[2:]) >= 0)
    return Box(*numbers)


def _tree(arrays: Mapping[str, Array], rule: Rule) -> Expanse:
    leaves, branches = arrays["leaves"], arrays["branches"]
    require(
        leaves.dtype == branches.dtype == np.uint32 and (leaves.shape[1:], branches.shape[1:]) == ((LEAF_SIDE,), (4,))
    )
    whole = TreeExpanse.of_packed(rule, leaves, branches)
    require(whole.tree.root.level <= _DEEPEST)
    return whole


def _tiles(arrays: Mapping[str, Array], rule: Rule) -> Expanse:
    cells, states = arrays["cells"], arrays["states"]
    require(cells.dtype == np.int64 and states.dtype == np.uint8 and cells.shape == (*states.shape, 2))
    require(np.abs(cells).max(initial=0) < _FARTHEST_TILE and int(states.max(initial=0)) < rule.states)
    return TileExpanse.of(rule, cells, states)
