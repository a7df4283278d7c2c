"""From a file to a Pattern: unpack it, decode it, and recognise its format by its content."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PurePath
from typing import BinaryIO

from galaxies.errors import KeywordError, PatternError, cause
from galaxies.life.pattern import Pattern
from galaxies.patterns.formats import apgcodes, lif, macrocell, mcell, rle, rows, seed
from galaxies.patterns.formats.source import MAX_BYTES, Source, expanded, repeated
from galaxies.text import decode, printable

Reader = Callable[[Source], Pattern]

_MARKS: dict[str, Reader] = {
    "#life": lif.read_lif,
    "#version": seed.read_seed,
    "[m2]": macrocell.read_macrocell,
    "#mcell": mcell.read_mcell,
}
_BY_SUFFIX: dict[str, Reader] = {
    ".rle": rle.read_rle,
    ".cells": rows.read_plaintext,
    ".lif": lif.read_lif,
    ".life": lif.read_lif,
    ".seed": seed.read_seed,
    ".txt": rows.read_universe,
    ".grid": rows.read_grid,
}
# Web pages and word processors bring these. With them gone, every reader agrees on what a blank is.
_ODD_BLANKS = [blank for blank in map(chr, range(0x3001)) if blank.isspace() and blank not in " \t\n"]
SUFFIXES = (*_BY_SUFFIX, ".mc", ".mcl", ".gz")


def read_pattern(path: str | os.PathLike[str]) -> Pattern:
    """Read a pattern file in any supported format, or standard input for "-". Raises PatternError."""
    if not isinstance(path, str | os.PathLike):
        raise KeywordError(f"expected a path, not {type(path).__name__}")
    return read_file(path)


def read_file(path: str | os.PathLike[str], keeps_tree: bool = False) -> Pattern:
    """Read a pattern as `read_pattern` does. See `parse_text` for `keeps_tree`."""
    name = "stdin" if os.fspath(path) == "-" else os.fspath(path)
    pattern = parse_text(read_text(path), name, keeps_tree)
    return replace(pattern, name=pattern.name or printable(PurePath(name.removesuffix(".gz")).stem))


def read_text(path: str | os.PathLike[str], most_bytes: int | None = None) -> str:
    """Return a file's text, unpacked, or with `most_bytes` only its start. Raises PatternError."""
    name = os.fspath(path)
    try:
        if name == "-":
            name = "stdin"
            data = _read(sys.stdin.buffer if sys.stdin else io.BytesIO(), most_bytes)
        else:
            with Path(name).open("rb") as file:
                data = _read(file, most_bytes)
    except (OSError, ValueError) as error:
        raise PatternError(f"cannot read {printable(name)}: {cause(error)}") from error
    return _unpacked(data, name, most_bytes)


def parse_bytes(data: bytes, name: str, keeps_tree: bool = False) -> Pattern:
    return parse_text(_unpacked(data, name), name, keeps_tree)


def _unpacked(data: bytes, name: str, most_bytes: int | None = None) -> str:
    if data.startswith(b"\x1f\x8b"):
        try:
            data = _read(gzip.GzipFile(fileobj=io.BytesIO(data)), most_bytes and most_bytes // 2)
        except (OSError, EOFError, zlib.error) as error:
            raise PatternError(f"{printable(name)}: cannot unpack this gzip file: {cause(error)}") from error
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        raise PatternError(f"{printable(name)}: zip files are not supported; unpack it first")
    return decode(data)


def parse_text(text: str, name: str, keeps_tree: bool = False) -> Pattern:
    """Parse a pattern in any supported format. `name` gives the suffix, and is quoted in errors.

    With `keeps_tree`, a macrocell file with no board is not expanded, and so may be of any size.
    """
    for blank in _ODD_BLANKS:
        text = text.replace(blank, " ")
    source = Source(name, text)
    pattern = reader_for(source)(source)
    try:
        return pattern if keeps_tree and not pattern.board else expanded(pattern)
    except PatternError as error:
        raise source.error(len(text.rstrip()), f"{error} unless it is opened on the open plane") from None


def _read(file: BinaryIO | gzip.GzipFile, most_bytes: int | None) -> bytes:
    data = file.read(most_bytes or MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise OSError(f"it holds more than {MAX_BYTES // 2**20} MiB, the limit")
    return data


def reader_for(source: Source) -> Reader:
    """Return the reader for the format of `source`, judged by its content and then by its suffix."""
    text, live = source.text, rows.LIVE_MARKS
    suffix = PurePath(source.name.lower().removesuffix(".gz")).suffix
    first = re.search(r"\S", text)
    if not first:
        raise source.error(0, "there is no pattern here, only blank space")
    opening = text[first.start() : first.start() + 20].lower()
    if apgcodes.CODE.fullmatch(text):
        return apgcodes.read_apgcode
    if rle.HEADER_START.match(text):
        return rle.read_rle
    for mark, reader in _MARKS.items():
        if opening.startswith(mark):
            return reader
    if rows.UNIVERSE_HEAD.match(text):
        return rows.read_universe
    if opening.startswith("!"):
        is_named_grid = suffix == ".grid" and _looks_like_grid(text)
        return rows.read_grid if is_named_grid else rows.read_plaintext
    if unwrapped := rle.without_surroundings(source):
        return lambda _: replace(rle.read_rle(unwrapped), left_out=("the text round it",))
    if suffix != ".cells" and _looks_like_grid(text):
        return rows.read_grid
    is_drawn = re.fullmatch(repeated(rf"\s*+!.*+|[.{live} \t\n]*\n|[.{live} \t]*+\Z"), text)
    if is_drawn and suffix != ".grid":
        return rows.read_plaintext
    marks = set(text[:10_000]) - set(" \t\n")
    if len(marks) == 2 and marks & set(".$!") == {"."} and suffix in ("", ".txt", ".cells"):  # As "." and "#".
        (mark,) = marks - {"."}
        return lambda source: rows.read_plaintext(replace(source, text=source.text.replace(mark, "O")))
    is_runs = rle.HEADERLESS_START.match(text)
    opens_with_a_row = re.match(r"\s*+(?=.*[.O*])[.Oo*]++[ \t]*+\n", text) and "$" not in text
    if is_runs and not opens_with_a_row and suffix != ".grid":
        return rle.read_rle
    # Nothing fits, so the likeliest reader gets to say what is wrong.
    if re.match(r"\s*+[.O*]", text) and suffix in ("", ".txt"):
        return rows.read_plaintext
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    raise source.unexpected(first.start(), "RLE, plaintext, Life 1.0x, macrocell, MCell, .seed, a universe or a grid")


def _looks_like_grid(text: str) -> bool:
    lines, grid = rows.grid_rows(text[:10_000]), rows.GRID
    is_right_size = len(lines) == grid.height and all(len(line) == grid.width for line in lines)
    return is_right_size and 2 * text.count(".") > grid.width * grid.height
