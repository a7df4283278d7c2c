"""Formats that draw cells as rows of characters: plaintext, universe and grid."""

import re
from contextlib import suppress

import numpy as np

from galaxies.errors import PatternError, RuleError
from galaxies.geometry.arrays import NO_CELLS, Cells, Mask, cells_of
from galaxies.geometry.boxes import Board, Box
from galaxies.life.pattern import Origin, Pattern
from galaxies.life.rules.notation import parse_rule_and_board
from galaxies.patterns.formats.source import MAX_BYTES, Source
from galaxies.text import printable

GRID = Board(38, 21)
UNIVERSE_HEAD = re.compile(r"\s*+([0-9]{1,18})[ \t]+([0-9]{1,18})[ \t]*\n\s*+([0-9]{1,18})[ \t]*(?:\n\s*+|\Z)")

LIVE_MARKS = "Oo*Xx"
_ROOM = 8
_CHUNK = 2**20
_BYTES_FOR_COMMENTS = 2**20
_MOST_STEPS = 10**18 - 1  # The head has room for 18 digits.


def drawn_cells(source: Source, skip_empty_lines: bool = False) -> Cells:
    """Return the live cells in rows of `.` and any of `LIVE_MARKS`."""
    source.check_population(LIVE_MARKS)
    if stray := re.search(rf"[^.{LIVE_MARKS} \t\n]|[ \t](?<=[.{LIVE_MARKS}].)(?=[ \t]*+[.{LIVE_MARKS}])", source.text):
        raise source.error(stray.start(), f"unexpected {stray[0]!a} in a row; dead cells are '.' and live ones 'O'")
    text = source.text.replace(" ", "").replace("\t", "")
    text = re.sub(r"\n\n+", "\n", text.lstrip()) if skip_empty_lines else text
    parts, row, row_start = [NO_CELLS], 0, 0
    for start in range(0, len(text), _CHUNK):
        marks = np.frombuffer(text[start : start + _CHUNK].encode(), np.uint8)
        row_starts = np.append(row_start, np.flatnonzero(marks == ord("\n")) + start + 1)
        live = np.flatnonzero((marks != ord(".")) & (marks != ord("\n"))) + start
        rows = np.searchsorted(row_starts, live, side="right") - 1
        parts.append(np.column_stack((live - row_starts[rows], rows + row)))
        row, row_start = row + len(row_starts) - 1, row_starts[-1]
    return np.concatenate(parts)


def drawing(mask: Mask, live_mark: str = "o") -> str:
    """Return `mask` as rows of `.` and `live_mark`, each with a newline."""
    marks = np.full((mask.shape[0], mask.shape[1] + 1), ord("."), np.uint8)
    marks[:, :-1][mask] = ord(live_mark)
    marks[:, -1] = ord("\n")
    return marks.tobytes().decode()


def check_drawable(width: int, height: int) -> None:
    if (width + 1) * height > MAX_BYTES - _BYTES_FOR_COMMENTS:
        raise PatternError(f"{width:,}x{height:,} cells are too many to draw as rows; use .rle")


def drawing_of(cells: Cells, box: Box, live_mark: str = "o") -> str:
    """Return the cells inside `box` as rows of text. Raises PatternError if there would be too much of it."""
    check_drawable(box.width, box.height)
    return drawing(box.mask(cells), live_mark)


def read_plaintext(source: Source) -> Pattern:
    comments = source.comments("!")
    fields = {
        key.strip().lower(): value.strip() for key, _, value in (line.partition(":") for line in reversed(comments))
    }
    # Text after "Rule:" that is neither a rule's name nor meant as notation is a remark.
    rule_line = source.first_marked(
        "!", r"(?i:[ \t]*+rule:[ \t]*+(?P<rule>(?:[bsr][0-9/]|[0-9][-0-9a-z]*+/|/|map[a-z0-9+/]{86})\S*+))[ \t]*$"
    )
    cells = drawn_cells(source.without("!"))
    if len(cells):
        cells[:, 1] = _skipping_comment_lines(source, cells[:, 1])
    remarks = tuple(comment for comment in comments if not _is_field(comment))
    rule, board = source.rule(rule_line)
    if not rule:
        with suppress(RuleError):
            rule, board = parse_rule_and_board(fields.get("rule", "?"))
    return Pattern(
        cells=cells,
        name=fields.get("name", ""),
        author=fields.get("author", ""),
        comments=remarks,
        rule=rule,
        board=board,
    )


def _is_field(comment: str) -> bool:
    return comment.strip().lower().startswith(("name:", "author:", "rule:"))


def _skipping_comment_lines(source: Source, lines: Cells) -> Cells:
    """Turn line numbers into row numbers, as a comment is not a row."""
    comment_lines, line, offset = [], 0, 0
    for comment in source.marked("!", ""):
        line += source.text.count("\n", offset, comment.start())
        offset = comment.start()
        comment_lines.append(line)
    return lines - np.searchsorted(comment_lines, lines)


def write_plaintext(pattern: Pattern) -> str:
    rule = str(pattern.rule) if pattern.rule and not pattern.rule.is_life else ""
    fields = {"Name: ": pattern.name, "Author: ": pattern.author, "Rule: ": rule}
    head = "".join(f"!{key}{printable(value)}\n" for key, value in fields.items() if value)
    head += "".join(f"!{printable(comment)}\n" for comment in pattern.comments if not _is_field(comment))
    return (head or "!\n") + drawing_of(pattern.cells, pattern.box, "O")


def read_universe(source: Source) -> Pattern:
    head = UNIVERSE_HEAD.match(source.text)
    if not head:
        raise source.unexpected(0, "'WIDTH HEIGHT' and then a line with the number of steps")
    try:
        board = Board(int(head[1]), int(head[2]))
    except RuleError as error:
        raise source.error(head.start(1), str(error)) from None
    body = source.part(head.end())
    cells = drawn_cells(body)
    rows = body.text.rstrip().split("\n", board.height)
    offset = 0
    for row in rows[: board.height]:
        if len(row.strip()) != board.width:
            raise body.error(offset, f"this row has {len(row.strip())} cells, but the width is {board.width}")
        offset += len(row) + 1
    if len(rows) != board.height:
        problem = "more" if len(rows) > board.height else f"only {len(rows)}"
        raise body.error(offset, f"the height is {board.height}, but there are {problem} rows")
    return Pattern(cells=cells, board=board, origin=Origin.TOP_LEFT, steps=int(head[3]))


def write_universe(pattern: Pattern) -> str:
    """Return `pattern` in the universe format. That is a torus, so one from the plane gets room not to touch itself."""
    try:
        board = pattern.board or Board(pattern.box.width + 2 * _ROOM, pattern.box.height + 2 * _ROOM)
    except RuleError as error:
        raise PatternError(f"{error}; use .rle") from None
    cells = pattern.on_board(board) if pattern.board else pattern.shape() + _ROOM
    rows = drawing_of(cells, Box(0, 0, board.width, board.height))
    return f"{board.width} {board.height}\n{min(pattern.steps or 0, _MOST_STEPS)}\n{rows}"


def grid_rows(text: str) -> list[str]:
    """Return the rows of a possible grid. A blank is a live cell, so blanks are trimmed only from overlong rows."""
    rows = text.split("\n", 4 * GRID.height)
    while rows and len(rows[-1]) != GRID.width and not rows[-1].strip():
        rows.pop()
    while rows and len(rows[0]) != GRID.width and not rows[0].strip():
        rows.pop(0)
    return [row if len(row) == GRID.width else row.strip() for row in rows]


def read_grid(source: Source) -> Pattern:
    rows = grid_rows(source.text)
    for number, row in enumerate(rows):
        if len(row) != GRID.width or number == GRID.height:
            raise source.unexpected(source.text.find(row), f"{GRID.height} rows of {GRID.width} characters")
    if len(rows) < GRID.height:
        raise source.error(len(source.text.rstrip()), f"a grid has {GRID.height} rows, not {len(rows)}")
    cells = cells_of(np.array([[mark != "." for mark in row] for row in rows]))
    return Pattern(cells=cells, board=GRID, origin=Origin.TOP_LEFT)


def write_grid(pattern: Pattern) -> str:
    box, board = Box(0, 0, GRID.width, GRID.height), pattern.board
    if pattern.box.width > box.width or pattern.box.height > box.height:
        size = f"{pattern.box.width}x{pattern.box.height}"
        raise PatternError(f"a grid holds {box.width}x{box.height} cells, and this is {size}; use .rle")
    fits = board is not None and board.width <= box.width and board.height <= box.height
    cells = pattern.on_board(board) if board and fits else pattern.centred_on(box.width // 2, box.height // 2)
    return drawing_of(cells, box).replace("\n", "\r\n")
