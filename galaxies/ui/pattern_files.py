"""Reading and writing patterns for background jobs. Large ones go to another process, so that nothing stutters."""

from functools import partial
from pathlib import Path

from galaxies.errors import PatternError
from galaxies.life.pattern import Pattern
from galaxies.life.snapshots import LayerCopy
from galaxies.other_process import elsewhere_if
from galaxies.patterns.reading import parse_bytes, read_pattern
from galaxies.patterns.rle import write_rle
from galaxies.patterns.source import expanded
from galaxies.patterns.writing import write_pattern

LARGE_TEXT, LARGE_POPULATION = 50_000, 50_000


def is_large_file(path: str | Path) -> bool:
    try:
        return Path(path).stat().st_size > LARGE_TEXT
    except (OSError, ValueError):
        return False


def read(path: str | Path) -> Pattern:
    return elsewhere_if(is_large_file(path), partial(read_pattern, path))


def parse(text: str) -> Pattern:
    return elsewhere_if(len(text) > LARGE_TEXT, partial(parse_bytes, text.encode(errors="replace"), "The pasted text"))


def write(layers: LayerCopy, path: Path) -> list[str]:
    """Returns warnings of what the file loses."""
    return elsewhere_if(layers.population > LARGE_POPULATION, partial(_write, layers, path))


def as_rle(layers: LayerCopy) -> str:
    return elsewhere_if(layers.population > LARGE_POPULATION, partial(_as_rle, layers))


def _write(layers: LayerCopy, path: Path) -> list[str]:
    return write_pattern(layers.pattern(), path)


def _as_rle(layers: LayerCopy) -> str:
    try:
        return write_rle(expanded(layers.pattern()))
    except PatternError as error:
        raise PatternError(f"{error}; Ctrl+S can save it as .mc") from None
