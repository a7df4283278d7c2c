"""Golly's macrocell format: a quadtree whose equal branches are shared."""

import re
from typing import NamedTuple

import numpy as np

from galaxies.life.arrays import Cells
from galaxies.life.pattern import Origin, Pattern
from galaxies.patterns.source import MAX_CELLS, MAX_COORDINATE, RULE_LINE, TOO_FAR, TOO_MANY_CELLS, Source

_LINE = re.compile(r"(?m)^[ \t]*+([^#\[\s].*)")
_LEAF = re.compile(r"(?:[.*]{0,8}\$){0,7}[.*]{0,8}\$?")
_BRANCH = re.compile(r"[0-9]{1,18}(?:[ \t]++[0-9]{1,18}){4}")
_LEAF_LEVEL = 3
_DEEPEST = 1000
_NO_CHILDREN = (0, 0, 0) * 4


class _Node(NamedTuple):
    level: int
    population: int
    # The box of the live cells inside the node's square. A deep tree needs Python's big integers here.
    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0
    # The number of each child, and how far its box is from this node's box.
    children: tuple[int, ...] = _NO_CHILDREN
    leaf_bits: int = 0


def read_macrocell(source: Source) -> Pattern:
    rule, board = source.rule(source.first_marked("#", RULE_LINE))
    nodes = [_Node(0, 0)]
    is_used = bytearray(1)  # For each node, whether a later one has it as a child.
    for line in _LINE.finditer(source.text):
        text = line[1].rstrip()
        if _LEAF.fullmatch(text):
            node = _leaf(text)
        elif _BRANCH.fullmatch(text):
            level, *children = map(int, text.split())
            if not _LEAF_LEVEL < level <= _DEEPEST:
                raise source.error(line.start(), f"a two-state node has a level of 4 to {_DEEPEST}, not {level}")
            if any(child >= len(nodes) or (child and nodes[child].level != level - 1) for child in children):
                raise source.error(line.start(), f"the children must be earlier nodes of level {level - 1}")
            node = _branch(level, children, nodes)
            for child in children:
                is_used[child] = True
        else:
            raise source.unexpected(line.start(), "an 8x8 leaf in '.*$', or 'level nw ne sw se'")
        if node.population > MAX_CELLS:
            raise source.error(line.start(), TOO_MANY_CELLS)
        if max(node.right - node.left, node.bottom - node.top) > MAX_COORDINATE:
            raise source.error(line.start(), TOO_FAR)
        nodes.append(node)
        is_used.append(not node.population)  # An empty node is never missed.
    # The root comes last and holds all the others, so a file that stops early leaves some without a parent.
    is_whole = all(is_used[1:-1])

    # Golly puts the middle of the root at 0,1. A pattern too far from there keeps only its shape.
    root = nodes[-1]
    half = (1 << root.level) // 2
    is_near = all(abs(edge - half) < MAX_COORDINATE for edge in (root.left, root.top, root.right, root.bottom))
    cells = _expand(nodes) + np.array((root.left - half, root.top - half + 1) if is_near else (0, 0))
    return Pattern(
        cells,
        name=source.first_comment("N"),
        author=source.first_comment("O"),
        comments=tuple(source.comments("#", "[CD]")),
        rule=rule,
        board=board,
        origin=Origin.MIDDLE if board else Origin.ANYWHERE,
        warnings=() if is_whole else (source.cut_short("its last node leaves out some of the cells before it"),),
    )


def _leaf(text: str) -> _Node:
    cells = [(x, y) for y, row in enumerate(text.split("$")) for x, mark in enumerate(row) if mark == "*"]
    if not cells:
        return _Node(_LEAF_LEVEL, 0)
    xs, ys = zip(*cells, strict=True)
    left, top = min(xs), min(ys)
    bits = sum(1 << (8 * (y - top) + x - left) for x, y in cells)
    return _Node(_LEAF_LEVEL, len(cells), left, top, max(xs), max(ys), leaf_bits=bits)


def _branch(level: int, children: list[int], nodes: list[_Node]) -> _Node:
    half = 1 << (level - 1)
    corners = ((0, 0), (half, 0), (0, half), (half, half))
    placed = [
        (number, x + child.left, y + child.top, x + child.right, y + child.bottom)
        for number, (x, y) in zip(children, corners, strict=True)
        if (child := nodes[number]).population
    ]
    if not placed:
        return _Node(level, 0)
    numbers, lefts, tops, rights, bottoms = zip(*placed, strict=True)
    left, top = min(lefts), min(tops)
    offsets = [value for number, x, y, _, _ in placed for value in (number, x - left, y - top)]
    population = sum(nodes[number].population for number in numbers)
    padded = (*offsets, *_NO_CHILDREN[len(offsets) :])
    return _Node(level, population, left, top, max(rights), max(bottoms), padded)


def _expand(nodes: list[_Node]) -> Cells:
    """The root's cells, found one level at a time."""
    children = np.array([node.children for node in nodes], np.int32).reshape(-1, 4, 3)
    placed = np.array([[len(nodes) - 1, 0, 0]], np.int32)
    for _ in range(nodes[-1].level - _LEAF_LEVEL):
        below = children[placed[:, 0]]
        below[..., 1:] += placed[:, None, 1:]
        placed = below[below[..., 0] > 0]
    leaves = np.array([node.leaf_bits for node in nodes], "<u8")[placed[:, 0]]
    leaf, bit = np.divmod(np.flatnonzero(np.unpackbits(leaves.view(np.uint8), bitorder="little")), 64)
    return np.column_stack((placed[leaf, 1] + bit % 8, placed[leaf, 2] + bit // 8))
