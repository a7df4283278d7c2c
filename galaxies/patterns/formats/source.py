"""The text of a pattern file, with its limits and its way of reporting faults."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from galaxies.errors import PatternError, RuleError
from galaxies.geometry.boxes import Board
from galaxies.life.pattern import Pattern
from galaxies.life.rules.notation import parse_rule_and_board
from galaxies.life.rules.rule import Rule
from galaxies.text import excerpt, printable

MAX_BYTES = 64 * 2**20
MAX_CELLS = 10_000_000
MAX_COORDINATE = 1_000_000_000
TOO_MANY_CELLS = f"more than {MAX_CELLS:,} live cells, the limit"
TOO_FAR = f"a cell lies more than {MAX_COORDINATE:,} from the origin, the limit"

# After the #. With no blank before it the rule must be one word, as "#Remember this" is a comment.
RULE_LINE = r"[Rr](?:(?i:ule)(?=[\s:=])[ \t]*+[:=]?|(?=[ \t]|\S*+[ \t]*+$))[ \t]*+(?P<rule>.*)"

_MOST_COMMENTS = 1000
_LONGEST_COMMENT = 1000


def repeated(expression: str) -> str:
    """Return a regular expression for any number of `expression`, which never backtracks and so needs no memory.

    Before Python 3.11.5, a possessive repeat goes on from the middle of the attempt that failed. An atomic group puts
    the position back.
    """
    return f"(?>{expression})*+"


def expanded(pattern: Pattern) -> Pattern:
    """Return `pattern` with its tree turned into cells. One very far out keeps only its shape. Raises PatternError."""
    if not pattern.tree:
        return pattern
    box = pattern.box
    if pattern.population > MAX_CELLS:
        raise PatternError(TOO_MANY_CELLS)
    if max(box.width, box.height) > 2 * MAX_COORDINATE + 1:
        raise PatternError(TOO_FAR)
    cells = pattern.tree.shape()
    is_near = max(-box.left, -box.top, box.left + box.width - 1, box.top + box.height - 1) <= MAX_COORDINATE
    cells += box[:2] if is_near else (-(box.width // 2), -(box.height // 2))
    return replace(pattern, cells=cells, tree=None)


@dataclass(frozen=True)
class Source:
    """The text of a pattern file, or a part of it, with the name and line number that errors quote."""

    name: str
    text: str
    first_line: int = 1

    def error(self, offset: int, cause: str) -> PatternError:
        line = self.first_line + self.text.count("\n", 0, offset)
        return PatternError(f"{printable(self.name)}, line {line}: {cause}")

    def unexpected(self, offset: int, expected: str) -> PatternError:
        """Return an error that quotes the line at `offset`."""
        start = self.text.rfind("\n", 0, offset) + 1
        line = self.text[start : start + 200].partition("\n")[0]
        return self.error(offset, f"expected {expected}, found {excerpt(line)}")

    def cut_short(self, evidence: str) -> str:
        """Return a warning that the file seems to be truncated."""
        return f"{printable(self.name)} seems to be cut short: {evidence}"

    def part(self, start: int, stop: int | None = None) -> "Source":
        return Source(self.name, self.text[start:stop], self.first_line + self.text.count("\n", 0, start))

    def marked(self, mark: str, rest: str) -> Iterator[re.Match[str]]:
        """Yield the lines that start with the character `mark` and go on as the regular expression `rest` says."""
        return _line_starting(mark, rest).finditer(self.text, 0, self._end_of_last(mark))

    def first_marked(self, mark: str, rest: str) -> re.Match[str] | None:
        return next(self.marked(mark, rest), None)

    def without(self, mark: str, rest: str = ".*") -> "Source":
        """Return a copy in which the lines that `marked` would find are empty, so that line numbers still hold."""
        end = self._end_of_last(mark)
        return replace(self, text=_line_starting(mark, rest).sub("", self.text[:end]) + self.text[end:])

    def comments(self, mark: str, kind: str = "") -> list[str]:
        lines = islice(self.marked(mark, f"{kind}(.*)"), _MOST_COMMENTS)
        return [printable(line[1][:_LONGEST_COMMENT].rstrip()).removeprefix(" ") for line in lines]

    def first_comment(self, kind: str) -> str:
        return next(iter(self.comments("#", kind)), "").strip()

    def check_population(self, live_marks: str) -> None:
        """Raise PatternError, before any real work, if too many `live_marks` occur. Each is at least one cell."""
        if sum(map(self.text.count, live_marks)) > MAX_CELLS:
            raise self.error(0, TOO_MANY_CELLS)

    def rule(self, match: re.Match[str] | None) -> tuple[Rule | None, Board | None]:
        """Parse the rule and board in the group `rule` of a match in this text."""
        if not match or not (match["rule"] or "").strip():
            return None, None
        try:
            return parse_rule_and_board(match["rule"])
        except RuleError as error:
            raise self.error(match.start("rule"), str(error)) from None

    def _end_of_last(self, mark: str) -> int:
        """Return the offset at which the last line that holds `mark` ends.

        Searching line by line is slow, and comments usually end long before a big file does.
        """
        last = self.text.rfind(mark)
        if last < 0:
            return 0
        line_end = self.text.find("\n", last)
        return line_end if line_end >= 0 else len(self.text)


def _line_starting(mark: str, rest: str) -> re.Pattern[str]:
    return re.compile(rf"^[ \t]*+{mark}{rest}", re.MULTILINE)
