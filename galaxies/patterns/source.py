"""The text of a pattern file, with its limits and its way of reporting faults."""

import re
from dataclasses import dataclass, replace

from galaxies.errors import PatternError, RuleError
from galaxies.life.notation import parse_rule_and_board
from galaxies.life.rules import Board, Rule
from galaxies.text import excerpt, printable

MAX_BYTES = 64 * 2**20
MAX_CELLS = 10_000_000
MAX_COORDINATE = 2_000_000_000
TOO_MANY_CELLS = f"more than {MAX_CELLS:,} live cells, the limit"
TOO_FAR = f"a cell lies more than {MAX_COORDINATE:,} from the origin, the limit"

_MOST_COMMENTS = 1000
_LONGEST_COMMENT = 1000


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    first_line: int = 1

    def error(self, offset: int, cause: str) -> PatternError:
        line = self.first_line + self.text.count("\n", 0, offset)
        return PatternError(f"{printable(self.name)}, line {line}: {cause}")

    def unexpected(self, offset: int, expected: str) -> PatternError:
        """An error that quotes the line at `offset`."""
        start = self.text.rfind("\n", 0, offset) + 1
        line = self.text[start : start + 200].partition("\n")[0]
        return self.error(offset, f"expected {expected}, found {excerpt(line)}")

    def part(self, start: int, stop: int | None = None) -> "Source":
        return Source(self.name, self.text[start:stop], self.first_line + self.text.count("\n", 0, start))

    def without(self, pattern: str) -> "Source":
        """With whatever matches cut out. Line numbers hold, as long as no match has a newline."""
        return replace(self, text=re.sub(pattern, "", self.text, flags=re.MULTILINE))

    def comments(self, mark: str) -> list[str]:
        """What follows `mark` on the lines that start with it."""
        lines = re.finditer(rf"^[ \t]*+{mark}(.*)", self.text, re.MULTILINE)
        kept = (line[1] for line, _ in zip(lines, range(_MOST_COMMENTS), strict=False))
        return [printable(comment[:_LONGEST_COMMENT].strip()) for comment in kept]

    def rule(self, match: re.Match[str] | None) -> tuple[Rule | None, Board | None]:
        """The rule and board in the group `rule` of a match in this text."""
        if not match or not (match["rule"] or "").strip():
            return None, None
        try:
            return parse_rule_and_board(match["rule"])
        except RuleError as error:
            raise self.error(match.start("rule"), str(error)) from None
