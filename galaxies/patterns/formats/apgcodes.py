"""Catagolue's codes, such as xq4_153: a kind and a period, and then the cells in strips of five rows."""

import re
from dataclasses import replace

import numpy as np

from galaxies.life.analysis.kinds import by_stepping
from galaxies.life.pattern import Pattern
from galaxies.life.rules.rule import LIFE
from galaxies.patterns.formats.source import Source
from galaxies.text import counted

CODE = re.compile(r"(?i)\s*+(?P<code>(?:x[spq][0-9]++|yl[0-9]++|ov)_(?P<cells>[0-9a-z_]++))(?:/(?P<rule>\S++))?\s*+")

_STRIP = 5
_LONGEST_CODE = 100_000
_GAPS = {"w": 2, "x": 3}
_KINDS = {"s": "still life", "p": "oscillator", "q": "spaceship"}
_LONGEST_CHECK = 4096  # Generations.


def read_apgcode(source: Source) -> Pattern:
    match = CODE.fullmatch(source.text)
    if not match or len(match["code"]) > _LONGEST_CODE:
        raise source.unexpected(0, f"a Catagolue code of at most {_LONGEST_CODE:,} letters")
    if not match["code"].lower().startswith("x"):
        raise source.error(0, "only Catagolue's xs, xp and xq codes hold their cells")
    if "_" in match["cells"]:
        raise source.error(0, "Catagolue's codes for Generations rules are not supported")
    cells = []
    x = top = 0
    for word in re.findall("y.?|.", match["cells"].lower()):
        if word == "z":
            x, top = 0, top + _STRIP
        elif word == "y":
            raise source.error(0, "the code ends in the middle of a gap")
        elif word[0] in "wxy":
            x += _GAPS.get(word) or 4 + int(word[1], 36)
        else:
            cells += [(x, top + row) for row in range(_STRIP) if int(word, 32) >> row & 1]
            x += 1
    rule, board = source.rule(match)
    pattern = Pattern(cells=np.array(cells, np.int64).reshape(-1, 2), name=match["code"], rule=rule, board=board)
    if found := _contradiction(match["code"].lower().partition("_")[0], pattern):
        hint = "" if rule else "; if it is of another rule, add /RULE"
        raise source.error(0, f"the code says {match['code'].partition('_')[0]}, but {found}{hint}")
    return pattern


def _contradiction(prefix: str, pattern: Pattern) -> str | None:
    """Describe how `pattern` differs from what the `prefix` of its code claims, if it does.

    After xs comes the population of a still life, and after xp and xq the period of an oscillator or spaceship.
    """
    kind, number, rule = _KINDS[prefix[1]], int(prefix[2:20]), pattern.rule or LIFE
    if kind == "still life" and number != pattern.population:
        return f"it has {counted(pattern.population, 'cell')}"
    if 0 in rule.birth or not pattern.population:
        return None
    period = 1 if kind == "still life" else number
    found = by_stepping(replace(pattern, board=None), min(period, _LONGEST_CHECK))
    if (found.kind, found.period) == (kind, period) or (not found.is_certain and found.generations < period):
        return None
    return f"under {rule} its cells are no {kind}{f' of period {period}' if kind != 'still life' else ''}"
