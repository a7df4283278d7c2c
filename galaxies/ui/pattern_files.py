"""Reading and writing patterns for background jobs. Large ones go to another process, so that nothing stutters."""

from functools import partial
from pathlib import Path

from galaxies.errors import PatternError
from galaxies.life.pattern import Pattern
from galaxies.life.snapshots import LayerCopy
from galaxies.patterns.formats.rle import write_rle
from galaxies.patterns.formats.source import expanded
from galaxies.patterns.reading import parse_bytes, read_file
from galaxies.patterns.writing import write_pattern
from galaxies.system.other_process import in_other_process_if

LARGE_TEXT, LARGE_POPULATION = 50_000, 50_000


def is_large_file(path: str | Path) -> bool:
    try:
        return Path(path).stat().st_size > LARGE_TEXT
    except (OSError, ValueError):
        return False


def read(path: str | Path) -> Pattern:
    return in_other_process_if(is_large_file(path), partial(read_file, path, keeps_tree=True))


def parse(text: str) -> Pattern:
    parsing = partial(parse_bytes, text.encode(errors="replace"), "The pasted text", keeps_tree=True)
    return in_other_process_if(len(text) > LARGE_TEXT, parsing)


def write(cells: LayerCopy | Pattern, path: Path) -> list[str]:
    """Write `cells` to `path`, and return warnings of what the file loses."""
    return in_other_process_if(cells.population > LARGE_POPULATION, partial(_write, cells, path))


def as_rle(cells: LayerCopy | Pattern) -> str:
    return in_other_process_if(cells.population > LARGE_POPULATION, partial(_as_rle, cells))


def _pattern_of(cells: LayerCopy | Pattern) -> Pattern:
    return cells if isinstance(cells, Pattern) else cells.pattern()


def _write(cells: LayerCopy | Pattern, path: Path) -> list[str]:
    return write_pattern(_pattern_of(cells), path)


def _as_rle(cells: LayerCopy | Pattern) -> str:
    try:
        return write_rle(expanded(_pattern_of(cells)))
    except PatternError as error:
        raise PatternError(f"{error}; Ctrl+S can save it as .mc") from None
