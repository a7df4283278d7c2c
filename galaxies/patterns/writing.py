"""From a Pattern to a file, in the format that its extension names."""

import gzip
import math
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from galaxies.errors import PatternError
from galaxies.geometry.boxes import Board
from galaxies.life.pattern import Pattern
from galaxies.life.rules.rule import LIFE, Rule
from galaxies.patterns.formats import lif, macrocell, rle, rows, seed
from galaxies.patterns.formats.source import MAX_BYTES, MAX_CELLS, MAX_COORDINATE, expanded
from galaxies.system.files import write_atomically

Writer = Callable[[Pattern], str]

_WRITERS: dict[str, Writer] = {
    ".rle": rle.write_rle,
    ".mc": macrocell.write_macrocell,
    ".cells": rows.write_plaintext,
    ".lif": lif.write_lif,
    ".life": lif.write_lif,
    ".seed": seed.write_seed,
    ".txt": rows.write_universe,
    ".grid": rows.write_grid,
    "": rows.write_grid,
}
_KEEP_THE_RULE = (rle.write_rle, macrocell.write_macrocell, rows.write_plaintext, lif.write_lif)
_KEEP_THE_POSITION = (rle.write_rle, lif.write_lif)


def writer_for(path: Path) -> Writer:
    """Return the writer that the suffix of `path` names, ignoring any .gz. Raises PatternError."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix not in _WRITERS:
        raise PatternError(f"cannot write {suffix} files; use .rle, .mc, .cells, .lif, .seed, .txt or .grid")
    return _WRITERS[suffix]


def check_rule_fits(rule: Rule, path: Path) -> None:
    """Raise PatternError if `path` names a macrocell file and `rule` has dying cells."""
    if rule.states > 2 and writer_for(path) is macrocell.write_macrocell:
        raise PatternError(f"{path}: a macrocell file has no place for dying cells; use .rle")


def losses(rule: Rule | None, board: Board | None, path: Path) -> list[str]:
    """Return a phrase for each thing about `rule` and `board` that the format of `path` has no place for."""
    writer, lost = writer_for(path), []
    if rule and rule.states > 2 and writer is not rle.write_rle:
        lost.append("dying cells")
    if rule and not rule.is_life and writer not in _KEEP_THE_RULE:
        lost.append(f"the rule {rule}")
    if board and not _keeps_board(writer, board):
        lost.append(f"the {board.width}x{board.height} {'torus' if board.wrap else 'board with dead edges'}")
    return lost


def _keeps_board(writer: Writer, board: Board) -> bool:
    if writer is rows.write_universe:
        return board.wrap
    implied: dict[Writer, Board] = {rows.write_grid: rows.GRID, seed.write_seed: seed.USUAL_BOARD}
    return writer in (rle.write_rle, macrocell.write_macrocell) or board == implied.get(writer)


def loss_warnings(rule: Rule | None, board: Board | None, path: Path) -> list[str]:
    lost = losses(rule, board, path)
    return [f"{path.name} has no place for {' or '.join(lost)}; .rle has"] if lost else []


def check_board_fits(board: Board, path: Path) -> None:
    """Raise PatternError if `board` is too large for `path`. Only the universe format draws the whole board."""
    if writer_for(path) is rows.write_universe:
        try:
            rows.check_drawable(board.width, board.height)
        except PatternError as error:
            raise PatternError(f"{path}: {error}") from None


def write_pattern(pattern: Pattern, path: str | os.PathLike[str], must_read_back: bool = False) -> list[str]:
    """Write `pattern` to `path`, and return warnings of what the file loses.

    A file that is past a reader's limit is an error if `must_read_back`, and otherwise a warning.
    """
    path = Path(path)
    check_rule_fits(pattern.rule or LIFE, path)
    try:
        writer = writer_for(path)
        box, pattern = pattern.box, _as_written_by(writer, pattern)
        data = writer(pattern).encode()
    except PatternError as error:
        raise PatternError(f"{path}: {error}") from None
    warnings = loss_warnings(pattern.rule, pattern.board, path)
    if pattern.box != box and pattern.box[2:] == box[2:] and writer in _KEEP_THE_POSITION:
        warnings.append(f"{path.name} has the cells moved to the origin, as they lie over {MAX_COORDINATE:,} from it")
    if excess := _excess(pattern, writer) or _excess_text(data, pattern, writer):
        problem = f"{excess}; {_what_would_work(pattern, writer)}"
        if must_read_back:
            raise PatternError(f"{path} is left as it was, since it could not be read back: {problem}")
        warnings.append(f"{path.name} cannot be read back: {problem}")
    write_atomically(path, gzip.compress(data, 6, mtime=0) if path.suffix.lower() == ".gz" else data)
    return warnings


def _as_written_by(writer: Writer, pattern: Pattern) -> Pattern:
    """Return `pattern` with only the states that `writer` keeps, and with its tree expanded if need be."""
    if pattern.states is not None and writer is not rle.write_rle:
        return pattern.only(pattern.states == 1)
    try:
        return pattern if writer is macrocell.write_macrocell else expanded(pattern)
    except PatternError:
        size = f"{pattern.population:,} cells in a box of {pattern.box.width:,} by {pattern.box.height:,}"
        raise PatternError(f"{size} are too many or too wide to write as cells; use .mc") from None


def _excess(pattern: Pattern, writer: Writer) -> str | None:
    """Describe the readers' limit on cells that the file would pass, if any."""
    if writer is macrocell.write_macrocell:
        return None
    if pattern.population > MAX_CELLS:
        return f"it has {pattern.population:,} live cells, and the limit is {MAX_CELLS:,}"
    left, top, width, height = pattern.box
    if writer not in _KEEP_THE_POSITION:
        left = top = 0
    if max(-left, -top, left + width - 1, top + height - 1) > MAX_COORDINATE:
        return f"a cell lies more than {MAX_COORDINATE:,} from the origin"
    return None


def _excess_text(data: bytes, pattern: Pattern, writer: Writer) -> str | None:
    """Describe the readers' limit on lines or bytes that `data` passes, if any."""
    is_vast = writer is macrocell.write_macrocell and pattern.population > MAX_CELLS
    if is_vast and (lines := data.count(b"\n")) > macrocell.MAX_LINES:
        return f"it has {lines:,} lines, and the limit is {macrocell.MAX_LINES:,}"
    if len(data) > MAX_BYTES:
        return f"it holds {math.ceil(len(data) / 2**20):,} MiB of text, and the limit is {MAX_BYTES // 2**20}"
    return None


def _what_would_work(pattern: Pattern, failed: Writer) -> str:
    """Return advice on a format that could be read back. RLE is the shortest, and .seed moves far cells to 0, 0."""
    for suffix in (".rle", ".seed"):
        writer = _WRITERS[suffix]
        with suppress(PatternError):
            cells = _as_written_by(writer, pattern)
            if writer is failed or _excess(cells, writer):
                continue
            if not _excess_text(writer(cells).encode(), cells, writer):
                return f"use {suffix}"
    side = math.isqrt(MAX_CELLS)
    return f"a board of up to {side:,}x{side:,} always fits in .rle"
