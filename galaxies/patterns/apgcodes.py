"""Catagolue's codes, such as xq4_153: a kind and a period, and then the cells in strips of five rows."""

import re

import numpy as np

from galaxies.life.pattern import Pattern
from galaxies.patterns.source import Source

CODE = re.compile(r"(?i)\s*+(?P<code>(?:x[spq][0-9]++|yl[0-9]++|ov)_(?P<cells>[0-9a-z_]++))(?:/(?P<rule>\S++))?\s*+")

_STRIP = 5
_LONGEST = 100_000
_GAPS = {"w": 2, "x": 3}


def read_apgcode(source: Source) -> Pattern:
    match = CODE.fullmatch(source.text)
    if not match or len(match["code"]) > _LONGEST:
        raise source.unexpected(0, f"a Catagolue code of at most {_LONGEST:,} letters")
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
    return Pattern(np.array(cells, np.int64).reshape(-1, 2), name=match["code"], rule=rule, board=board)
