"""Golly's macrocell format: a quadtree whose equal branches are shared."""

import re
from functools import cache
from typing import Any

import numpy as np

from galaxies.errors import PatternError
from galaxies.geometry.arrays import NO_CELLS, Array
from galaxies.geometry.patch import LEAF_LEVEL
from galaxies.life.pattern import Origin, Pattern
from galaxies.life.plane.quadtree import STRIDE, Forest, Square, Tree, side_by_side
from galaxies.life.rules.notation import overlay_of
from galaxies.life.rules.rule import LIFE
from galaxies.patterns.formats.rle import remark_lines
from galaxies.patterns.formats.source import MAX_CELLS, RULE_LINE, Source, expanded

MAX_LINES = 300_000

_LINE = re.compile(r"(?m)^[ \t]*+([^#\[\s].*)")
_DRAWN = re.compile(r"(?:[.*]{0,8}\$){0,7}[.*]{0,8}\$?")
_BRANCH = re.compile(r"[0-9]{1,18}(?:[ \t]++[0-9]{1,18}){4}")
_DRAWN_LEVEL, _DRAWN_SIDE = 3, 8
_DEEPEST = 1000
_TO_DIGITS, _TO_MARKS = str.maketrans(".*", "01"), str.maketrans("01", ".*")
_CHUNK = 2**19  # Characters that `rough_population` takes at a time.
_LEVELS_COUNTED = 64  # Any higher node is the same few cells in more empty space, or is far too many.

_Node = int | Square  # Below the level of a leaf, only its bits.


def read_macrocell(source: Source) -> Pattern:
    """Read a macrocell file as a tree, or as cells if it is too intricate for HashLife and they are few enough."""
    is_long = source.text.count("\n") > MAX_LINES
    if is_long and rough_population(source, MAX_CELLS) > MAX_CELLS:
        raise source.error(0, f"more than {MAX_LINES:,} lines and {MAX_CELLS:,} live cells, the limit")
    rule_line = source.first_marked("#", RULE_LINE)
    rule, board = source.rule(rule_line)
    if rule and rule.states > 2:
        raise source.error(0, "macrocell files of Generations rules are not supported; save it as RLE")
    overlay = rule_line and overlay_of(rule_line["rule"])
    nodes = _Nodes(source, last_state=255 if overlay else 1)
    for line in _LINE.finditer(source.text):
        nodes.add(line[1].rstrip(), line.start())
    pattern = Pattern(
        NO_CELLS,
        name=source.first_comment("N"),
        author=source.first_comment("O"),
        comments=tuple(source.comments("#", "[CD]")),
        rule=rule,
        board=board,
        origin=Origin.MIDDLE if board else Origin.ANYWHERE,
        warnings=() if nodes.is_whole else (source.cut_short("its last node leaves out some of the cells before it"),),
        tree=nodes.tree(),
        left_out=(f"its Life{overlay.title()} marks",) if overlay else (),
    )
    try:
        return expanded(pattern) if is_long else pattern
    except PatternError as error:
        raise source.error(0, f"more than {MAX_LINES:,} lines, and {error}") from None


def write_macrocell(pattern: Pattern) -> str:
    rule, board = pattern.rule or LIFE, pattern.board
    cells = pattern.on_board(board) - (board.width // 2, board.height // 2) if board else pattern.cells
    lines = ["[M2] (galaxies)", f"#R {rule}{f':{board}' if board else ''}"]
    lines += remark_lines(pattern)
    numbers: dict[tuple[_Node, int], int] = {}

    def number_of(node: _Node, level: int) -> int:
        if not (node if isinstance(node, int) else node.population):
            return 0
        if (node, level) not in numbers:
            lines.append(line_for(node, level))
            numbers[node, level] = len(numbers) + 1
        return numbers[node, level]

    def line_for(node: _Node, level: int) -> str:
        bits = node if isinstance(node, int) else node.bits if level == LEAF_LEVEL else 0
        if level == _DRAWN_LEVEL:
            return _drawn(bits)
        parts = node.quarters if isinstance(node, Square) and level > LEAF_LEVEL else _quarters_of(bits, 1 << level - 1)
        return f"{level} {' '.join([str(number_of(part, level - 1)) for part in parts])}"

    root = (pattern.tree or Tree.of(cells)).root
    number_of(root, root.level)
    return "\n".join(lines) + "\n"


def rough_population(source: Source, most: int) -> int:
    """Count the live cells of a macrocell file without building its tree, so that a refusal is quick.

    The count is exact for a sound file, until it has passed `most`. For a faulty one it may be anything.
    """
    text = source.without("#").text
    start = text.find("\n", text.find("[")) + 1  # After the line that names the format.
    populations, count = np.zeros(text.count("\n") + 2, np.int64), 1
    while start < len(text):
        stop = text.find("\n", start + _CHUNK) + 1 or len(text)
        stars, branches = _nodes_in(text[start:stop].encode("ascii", "replace"))
        numbers = count + np.flatnonzero(stars < 0)
        if len(numbers) != len(branches):
            return most + 1
        populations[count : count + len(stars)] = stars
        levels = branches[:, 0].clip(0, _LEVELS_COUNTED)
        for level in np.flatnonzero(np.bincount(levels)):
            at = np.flatnonzero(levels == level)
            children = branches[at, 1:]
            parts = children & 1 if level == 1 else populations.take(children, mode="clip")
            populations[numbers[at]] = np.minimum(parts @ (1, 1, 1, 1), most + 1)
        if populations[numbers].max(initial=0) > most:
            return most + 1
        start, count = stop, count + len(stars)
    return int(populations.max())


class _Nodes:
    """The nodes of a file that have been read so far. They count from 1, and 0 is an empty node of any level."""

    def __init__(self, source: Source, last_state: int) -> None:
        self._source, self._last_state, self._forest = source, last_state, Forest()
        self._nodes: list[_Node] = [0]
        self._levels = [0]
        self._is_used = bytearray(1)  # For each node, whether a later one has it as a child.
        self._empty: dict[int, _Node] = {}

    @property
    def is_whole(self) -> bool:
        """Whether every node but the last, the root, has a parent. A file that stops early leaves some without."""
        return all(self._is_used[1:-1])

    def add(self, text: str, offset: int) -> None:
        node: _Node
        if _BRANCH.fullmatch(text):
            level, *children = map(int, text.split())
            node = self._of_states(children, offset) if level == 1 else self._branch(level, children, offset)
        elif _DRAWN.fullmatch(text):
            rows = enumerate(text.translate(_TO_DIGITS).split("$"))
            level, node = _DRAWN_LEVEL, sum(int(row[::-1], 2) << STRIDE * y for y, row in rows if row)
        else:
            raise self._source.unexpected(offset, "an 8x8 leaf in '.*$', or 'level nw ne sw se'")
        self._nodes.append(node)
        self._levels.append(level)
        self._is_used.append(not (node if isinstance(node, int) else node.population))  # An empty one is never missed.

    def tree(self) -> Tree:
        root, level = self._nodes[-1], self._levels[-1]
        if isinstance(root, Square) and level > LEAF_LEVEL:
            return Tree(self._forest, self._forest.trimmed(root))
        # The smallest root has 64 cells a side.
        bits = (root if isinstance(root, int) else root.bits) << (STRIDE + 1) * (STRIDE - (1 << level)) // 2
        return Tree(self._forest, self._forest.join(*map(self._forest.leaf, _quarters_of(bits, STRIDE // 2))))

    def _of_states(self, states: list[int], offset: int) -> int:
        if max(states) > self._last_state:
            raise self._source.error(offset, f"this rule has no state {max(states)}")
        nw, ne, sw, se = (state & 1 for state in states)
        return side_by_side(nw, ne, sw, se, 1)

    def _branch(self, level: int, children: list[int], offset: int) -> _Node:
        if not 1 < level <= _DEEPEST:
            raise self._source.error(offset, f"a node has a level of 1 to {_DEEPEST}, not {level}")
        parts: list[Any] = []
        for child in children:
            if child >= len(self._nodes) or (child and self._levels[child] != level - 1):
                raise self._source.error(offset, f"the children must be earlier nodes of level {level - 1}")
            self._is_used[child] = True
            parts.append(self._nodes[child] if child else self._empty_of(level - 1))
        if level > LEAF_LEVEL:
            return self._forest.join(*parts)
        nw, ne, sw, se = parts
        bits = side_by_side(nw, ne, sw, se, 1 << level - 1)
        return self._forest.leaf(bits) if level == LEAF_LEVEL else bits

    def _empty_of(self, level: int) -> _Node:
        if level not in self._empty:
            self._empty[level] = self._forest.empty(level) if level >= LEAF_LEVEL else 0
        return self._empty[level]


def _drawn(bits: int) -> str:
    rows = (f"{bits >> STRIDE * y & 255:08b}"[::-1].rstrip("0") for y in range(_DRAWN_SIDE))
    return "$".join(rows).rstrip("$").translate(_TO_MARKS) + "$"


def _quarters_of(bits: int, side: int) -> list[int]:
    return [bits >> STRIDE * down + right & _square_bits(side) for down in (0, side) for right in (0, side)]


@cache
def _square_bits(side: int) -> int:
    return sum((2**side - 1) << STRIDE * row for row in range(side))


def _nodes_in(data: bytes) -> tuple[Array, Array]:
    """Return the population of each node in `data` (-1 for a branch), and the five numbers of each branch."""
    marks = np.frombuffer(b"\n" + data.translate(None, b" \t") + b"\n", np.uint8)
    is_end = marks == ord("\n")
    starts = np.flatnonzero(is_end[:-1] & ~is_end[1:]) + 1
    stars = np.add.reduceat(marks == ord("*"), starts, dtype=np.int8) if len(starts) else np.empty(0, np.int8)
    stars[marks[starts] >= ord("0")] = -1
    digits = data.translate(None, bytes(set(range(256)) - set(b"0123456789 \t\n"))).strip()
    numbers = np.fromstring(digits, np.int32, sep=" ")
    return stars, numbers[: len(numbers) // 5 * 5].reshape(-1, 5)
