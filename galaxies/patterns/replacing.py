"""What would be lost if a pattern were written over a file that is already there."""

import re
from dataclasses import replace
from pathlib import Path

from galaxies.errors import PatternError
from galaxies.geometry.arrays import NO_CELLS
from galaxies.patterns.formats import rows
from galaxies.patterns.formats.source import RULE_LINE, Source
from galaxies.patterns.reading import parse_text, read_text, reader_for
from galaxies.patterns.writing import losses, writer_for
from galaxies.text import excerpt

_HEAD = 2**20  # Bytes.
_COMMENT = re.compile(r"(?m)^[ \t]*+(?:#[A-Za-z]?|!)(.*)")
# Lines that look like comments, but give the format, the rule or the position.
_SETTING = re.compile(
    rf"(?i)\s*+(?:#(?:life|version).*|#CXRLE\s++Pos\s*+=[-0-9,\s]*+|#(?![Rr][-0-9\s]*+$){RULE_LINE}|!\s*+rule:\s*+\S++\s*+)"
)


def holds_a_pattern(path: Path) -> bool:
    """Return whether the file at `path` is a pattern. Only its start is read, so any size is quick."""
    try:
        text = read_text(path, most_bytes=_HEAD)
        if len(text) >= _HEAD // 4:  # It may go on, even in UTF-32.
            text = text.rpartition("\n")[0]
            if rows.UNIVERSE_HEAD.match(text):
                return True
        pattern = parse_text(text, path.name, keeps_tree=True)
    except PatternError:
        return False
    # Notes can be read as a pattern too, if every line starts with "!" or there is some RLE among them.
    may_be_notes = Path(path.name.lower().removesuffix(".gz")).suffix in (".txt", "")
    return not may_be_notes or (bool(pattern.population or pattern.board) and not pattern.left_out)


def lost_by_rewriting(path: Path) -> str | None:
    """Name something in a pattern file that would be gone if it were read, and then written in its own place."""
    source = Source(str(path), read_text(path))
    pattern = parse_text(source.text, source.name, keeps_tree=True)
    reader, writer = reader_for(source), writer_for(path)
    if lost := [*pattern.left_out, *losses(pattern.rule, pattern.board, path)]:
        return lost[0]
    if writer in (rows.write_universe, rows.write_grid) and not pattern.board:
        return "its open plane"
    if reader is rows.read_grid:  # Its rows may start with any mark.
        return None
    kept = "".join(writer(replace(pattern, cells=NO_CELLS, states=None, tree=None)).lower().split())
    is_in_blocks = re.match(r"(?i)\s*+#life", source.text)
    for line in _COMMENT.finditer(source.text):
        is_setting = _SETTING.fullmatch(line[0]) or (is_in_blocks and line[0].lstrip()[:2].upper() == "#P")
        if not is_setting and "".join(line[1].lower().split()) not in kept:
            return f"its line {excerpt(line[0])}"
    return None
