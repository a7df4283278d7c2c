"""MCell's format: settings on # lines, and runs as in RLE on the #L lines."""

import re
from dataclasses import replace

from galaxies.errors import RuleError
from galaxies.geometry.boxes import Board
from galaxies.life.pattern import Origin, Pattern
from galaxies.life.rules.rule import LIFE
from galaxies.patterns.formats.runs import Alphabet, decode_runs
from galaxies.patterns.formats.source import Source
from galaxies.text import excerpt

_GAMES = ("life", "generations", "larger than life")


def read_mcell(source: Source) -> Pattern:
    game, own_rule = source.first_marked("#", r"(?i:GAME)[ \t]*+(.*)"), _setting(source, "GOLLY", "(?P<rule>.*)")
    if game and not own_rule and game[1].strip().lower() not in _GAMES:
        raise source.error(
            game.start(),
            f"MCell's game {excerpt(game[1])} is not supported, only Life, Generations and Larger than Life",
        )
    rule, board = source.rule(own_rule or _setting(source, "RULE", "(?P<rule>.*)"))
    if size := _setting(source, "BOARD", "([0-9]{1,9})[xX]([0-9]{1,9})"):
        wraps = _setting(source, "WRAP", "1")
        try:
            board = Board(int(size[1]), int(size[2]), wrap=bool(wraps))
        except RuleError as error:
            raise source.error(size.start(), str(error)) from None
    body = source.without("#", "(?![Ll]).*")
    body = replace(body, text=re.sub(r"(?im)^[ \t]*+#L", "", body.text))
    states = (rule or LIFE).states
    # Under two states, MCell's letters are ages.
    runs = decode_runs(body, Alphabet.of_states(states) if states > 2 else Alphabet.of_ages())
    return Pattern(
        cells=runs.cells - (runs.columns // 2, runs.rows // 2),
        comments=tuple(source.comments("#", r"D(?![A-Z])")),
        rule=rule,
        board=board,
        origin=Origin.MIDDLE if board else Origin.ANYWHERE,
        states=runs.states,
    )


def _setting(source: Source, name: str, value: str) -> re.Match[str] | None:
    return source.first_marked("#", rf"(?i:{name})[ \t]*+{value}")
