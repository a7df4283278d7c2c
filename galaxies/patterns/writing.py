"""From a Pattern to a file, in the format that its extension names."""

import gzip
import os
from collections.abc import Callable
from pathlib import Path

from galaxies.errors import PatternError, RuleError
from galaxies.files import write_atomically
from galaxies.life.pattern import Pattern
from galaxies.patterns import drawings, lif, rle, seed

Writer = Callable[[Pattern], str]

_WRITERS: dict[str, Writer] = {
    ".rle": rle.write_rle,
    ".cells": drawings.write_plaintext,
    ".lif": lif.write_lif,
    ".life": lif.write_lif,
    ".seed": seed.write_seed,
    ".txt": drawings.write_universe,
    ".grid": drawings.write_grid,
    "": drawings.write_grid,
}


def writer_for(path: Path) -> Writer:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix not in _WRITERS:
        raise PatternError(f"cannot write {suffix} files; use .rle, .cells, .lif, .seed, .txt or .grid")
    return _WRITERS[suffix]


def holds_rule(path: Path) -> bool:
    return writer_for(path) in (rle.write_rle, drawings.write_plaintext, lif.write_lif)


def write_pattern(pattern: Pattern, path: str | os.PathLike[str]) -> None:
    path = Path(path)
    try:
        data = writer_for(path)(pattern).encode()
    except (PatternError, RuleError) as error:
        raise PatternError(f"{path}: {error}") from None
    write_atomically(path, gzip.compress(data, 6, mtime=0) if path.suffix.lower() == ".gz" else data)
