"""Life 1.05 and earlier (blocks of rows) and Life 1.06 (a list of cells)."""

import re

import numpy as np

from galaxies.life.pattern import Pattern
from galaxies.patterns.formats.pairs import distinct, read_pairs, write_pairs
from galaxies.patterns.formats.rows import LIVE_MARKS, drawn_cells
from galaxies.patterns.formats.source import MAX_COORDINATE, RULE_LINE, TOO_FAR, Source

_BLOCK = re.compile(r"(?im)^[ \t]*+#P(.*)")
_POSITION = re.compile(r"\s*+(?:([-+]?[0-9]{1,18})\s++([-+]?[0-9]{1,18})\s*+)?")


def read_lif(source: Source) -> Pattern:
    mark = re.match(r"(?i)\s*+#Life[ \t]*+(1\.0[0-6])?", source.text)
    if not mark or not mark[1]:
        raise source.unexpected(mark.end() if mark else 0, "'#Life 1.05' or '#Life 1.06'")
    rule, board = source.rule(source.first_marked("#", RULE_LINE))
    comments = tuple(source.comments("#", "[DdCc]"))
    if mark[1] == "1.06":
        return Pattern(cells=read_pairs(source, "two whole numbers, 'x y'"), comments=comments, rule=rule, board=board)

    source = source.without("#", "(?![Pp]).*")
    source.check_population(LIVE_MARKS)
    blocks, line, corner = [], 1, (0, 0)
    for index, text in enumerate(_BLOCK.split(source.text)):
        part = Source(source.name, text, line)
        is_position = index % 2 == 1  # Splitting gives rows, then the rest of a #P line, then rows again.
        if is_position:
            corner = _corner(part)
        else:
            blocks.append(drawn_cells(part, skip_empty_lines=True) + corner)
            line += text.count("\n")
    return Pattern(cells=distinct(np.concatenate(blocks)), comments=comments, rule=rule, board=board)


def _corner(position: Source) -> tuple[int, int]:
    match = _POSITION.fullmatch(position.text)
    if not match:
        raise position.unexpected(0, "two whole numbers after #P")
    x, y = int(match[1] or 0), int(match[2] or 0)
    if max(abs(x), abs(y)) > MAX_COORDINATE:
        raise position.error(0, TOO_FAR)
    return x, y


def write_lif(pattern: Pattern) -> str:
    """Return `pattern` as Life 1.06. That has no rule line, so 1.05's is borrowed, lest another rule be run as Life."""
    rule = f"#R {pattern.rule}\n" if pattern.rule and not pattern.rule.is_life else ""
    return f"#Life 1.06\n{rule}" + write_pairs(distinct(pattern.cells), "%d %d\n")
