"""Run-length encoding, the usual format of Life patterns."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from galaxies.errors import RuleError
from galaxies.geometry.boxes import Board
from galaxies.life.pattern import Origin, Pattern
from galaxies.life.rules.notation import overlay_of, parse_rule_and_board
from galaxies.life.rules.rule import LIFE, Rule
from galaxies.patterns.formats.runs import Alphabet, decode_runs, encode_runs
from galaxies.patterns.formats.source import MAX_COORDINATE, RULE_LINE, TOO_FAR, Source, repeated
from galaxies.text import counted, printable

_COMMENTS = repeated(r"\s*+#.*+")
HEADER_START = re.compile(rf"(?i){_COMMENTS}\s*+x[ \t]*+=")
HEADERLESS_START = re.compile(rf"{_COMMENTS}[0-9boxyBOXYA.\s]*+[$!]")
# A line of its own, or after a forum's label or tag.
_LABEL = r"(?:\[code[^\]\n]{0,40}\]|code:[ \t]*+(?:select all)?|`{1,3}+(?:rle\b)?)"
_LATER_HEADER = re.compile(rf"(?im)(?:^|{_LABEL})[ \t]*+(x[ \t]*+=[ \t]*+[0-9]++[ \t]*+,?[ \t]*+y[ \t]*+=)")
_WRAPPING = re.compile(rf"(?im)^[ \t]*+(?:{_LABEL}|>[> \t]*+)")
_FARTHEST_HEADER = 2**20  # Characters from the start, or from the end of the last pattern.

_SIZE = r"[ \t]*+=[ \t]*+([-+]?[0-9]++)[ \t]*+,?[ \t]*+"
_HEADER = re.compile(rf"(?i)\s*+x{_SIZE}y{_SIZE}(?:rule[ \t]*+=[ \t]*+(?P<rule>.*))?")
_DATA_AFTER_RULE = re.compile(r"(?<=[^,\s])[ \t]++(?=[0-9boxy.A-F$ \t]*+(?:!|$))(?=.*[bo$!])")
_POSITION = r"(?i:CXRLE.*?Pos)[ \t]*+=[ \t]*+(-?[0-9]{1,18})[ \t]*+,[ \t]*+(-?[0-9]{1,18})"

_LINE_LENGTH = 70
_MOST_RULE_LINES = 100
_LONGEST_HEIGHT = 18  # In digits.


def without_surroundings(source: Source) -> Source | None:
    """Return the RLE among other text, as on a forum or in a letter, with what comes before it blanked, or None."""
    head, rest = source.text[:_FARTHEST_HEADER], source.text[_FARTHEST_HEADER:]
    unwrapped = _WRAPPING.sub("", head)
    if header := _LATER_HEADER.search(unwrapped):
        before = re.sub(r"(?m)^[ \t]*+[^#\s].*", "", unwrapped[: header.start(1)])
        return replace(source, text=before + unwrapped[header.start(1) :] + rest)
    return replace(source, text=unwrapped + rest) if unwrapped != head and HEADERLESS_START.match(unwrapped) else None


def read_rle(source: Source) -> Pattern:
    source, warnings = _first_pattern(source)
    body = source.without("#")
    rule_line = _rule_line(source)
    rule, board = source.rule(rule_line)
    start, width, height, spelling = 0, 0, 0, rule_line["rule"] if rule_line else ""
    if header_start := HEADER_START.match(body.text):
        header = _HEADER.match(body.text)
        if not header:
            raise body.unexpected(header_start.end(), "a header like 'x = 3, y = 3, rule = B3/S23'")
        if header["rule"] and (data := _DATA_AFTER_RULE.search(header["rule"][:1000])):
            header = _HEADER.match(body.text, 0, header.start("rule") + data.start()) or header
        if header["rule"]:
            rule, board = body.rule(header)
            spelling = header["rule"]
        start, width, height = header.end(), int(header[1][:_LONGEST_HEIGHT]), int(header[2][:_LONGEST_HEIGHT])
    end = body.text.find("!", start)
    left_out = ["its second pattern"] if warnings else []
    if end >= 0 and body.text[end + 1 :].strip():
        left_out.append("the text after its '!'")
    body = body.part(start, end if end >= 0 else None)
    may_be_cut = end < 0 and height > 0
    ends_in_count = may_be_cut and body.text.rstrip()[-1:].isdigit()
    if ends_in_count or end >= 0:  # Golly passes over a count before the '!'.
        body = body.part(0, len(body.text.rstrip("0123456789 \t\n")))
    overlay = overlay_of(spelling)
    cells, states, _, rows = decode_runs(body, _alphabet_for(rule or LIFE, overlay))

    if position := source.first_marked("#", _POSITION):
        cells += (int(position[1]), int(position[2]))
    elif board:
        cells += _corner_on(board, width, height)
    if max(cells.max(initial=0), -cells.min(initial=0)) > MAX_COORDINATE:
        raise source.error(position.start() if position else len(source.text.rstrip()), TOO_FAR)
    if may_be_cut and rows < height:
        warnings.append(source.cut_short(f"it has no closing '!', and only {rows:,} of its {counted(height, 'row')}"))
    elif ends_in_count:
        warnings.append(source.cut_short("it has no closing '!', and ends in a count"))
    if overlay:
        left_out.append(f"its Life{overlay.title()} marks")
    if overlay and "F" in body.text:
        warnings.append(
            f"Life{overlay.title()}'s boundary cells (state F) are read as dead, so it may evolve differently"
        )
    return Pattern(
        cells=cells,
        name=source.first_comment("N"),
        author=source.first_comment("O"),
        comments=tuple(source.comments("#", "[CcD](?!XRLE)")),
        rule=rule,
        board=board,
        origin=Origin.MIDDLE if board else Origin.ANYWHERE,
        warnings=tuple(warnings),
        states=states,
        left_out=tuple(left_out),
    )


def _rule_line(source: Source) -> re.Match[str] | None:
    """Return the # line that gives the rule. Only "#r " surely does: "#R" may be XLife's position, or a remark."""
    for line in islice(source.marked("#", RULE_LINE), _MOST_RULE_LINES):
        text = line["rule"].strip()
        if re.match(r"\s*+#r\s", line[0]) or re.fullmatch(r"\S*[0-9]/\S*", text):
            return line
        with suppress(RuleError):
            parse_rule_and_board(text)
            return line
    return None


def _first_pattern(source: Source) -> tuple[Source, list[str]]:
    """Return the first pattern in `source`, and a warning if there is a second, whose comments must not be mixed in."""
    end = (
        re.search(r"(?m)^[ \t]*+[^#\s!][^!\n]*+!|^[ \t]*+!", source.text[-_FARTHEST_HEADER:])
        if "!" in source.text
        else None
    )
    offset = max(0, len(source.text) - _FARTHEST_HEADER) + end.end() if end else len(source.text)
    if not _LATER_HEADER.search(source.text, offset):
        return source, []
    return source.part(0, offset), [f"{printable(source.name)} holds more than one pattern, and only the first is read"]


def _alphabet_for(rule: Rule, overlay: str | None) -> Alphabet:
    if rule.states > 2:
        return Alphabet.of_states(rule.states)
    return Alphabet.of_overlay(overlay) if overlay else Alphabet.plain()


def _corner_on(board: Board, width: int, height: int) -> tuple[int, int]:
    """Return the top left of the header's box, measured from the middle of `board`.

    As in Golly, the box is centred. An empty or overlarge one starts at the board's top left.
    """
    if not (0 < width <= board.width and 0 < height <= board.height):
        width, height = board.width, board.height
    return -(width // 2), -(height // 2)


def remark_lines(pattern: Pattern) -> list[str]:
    """Return the name, author and comments as # lines. None is wrapped, which would break a link or a diagram."""
    remarks = [(mark, text) for mark, text in (("N", pattern.name), ("O", pattern.author)) if text]
    remarks += [("C", comment) for comment in pattern.comments]
    return [f"#{mark} {printable(text)}".rstrip() for mark, text in remarks]


def write_rle(pattern: Pattern) -> str:
    board, box = pattern.board, pattern.box
    left, top = box.left, box.top
    if board and pattern.population:
        left, top = pattern.on_board(board).min(axis=0) - (board.width // 2, board.height // 2)
    lines = [f"#CXRLE Pos={left},{top}"] if board or left or top else []
    lines += remark_lines(pattern)
    lines.append(f"x = {box.width}, y = {box.height}, rule = {pattern.rule or LIFE}{f':{board}' if board else ''}")
    lines += re.findall(rf".{{0,{_LINE_LENGTH - 1}}}[bo$!.A-X]", encode_runs(pattern.shape(), pattern.states) + "!")
    return "\n".join(lines) + "\n"
