"""Run-length encoding, the usual format of Life patterns."""

import re
import textwrap
from collections.abc import Iterator

import numpy as np

from galaxies.life.arrays import Array, Bytes, Cells
from galaxies.life.pattern import Origin, Pattern
from galaxies.life.rules import LIFE
from galaxies.patterns.pairs import distinct
from galaxies.patterns.source import MAX_CELLS, MAX_COORDINATE, TOO_FAR, TOO_MANY_CELLS, Source, repeated
from galaxies.text import counted, printable

_COMMENTS = repeated(r"\s*+#.*+")
HEADER_START = re.compile(rf"(?i){_COMMENTS}\s*+x[ \t]*+=")
HEADERLESS_START = re.compile(rf"{_COMMENTS}[0-9boxyBOXYA.\s]*+[$!]")

_SIZE = r"[ \t]*+=[ \t]*+([-+]?[0-9]++)[ \t]*+,?[ \t]*+"
_HEADER = re.compile(rf"(?i)\s*+x{_SIZE}y{_SIZE}(?:rule[ \t]*+=[ \t]*+(?P<rule>.*))?")
_DATA_AFTER_RULE = re.compile(r"(?<=[^,\s])[ \t]++(?=[0-9boxy.A-F$ \t]*+(?:!|$))(?=.*[bo$!])")
_POSITION = r"(?i:CXRLE.*?Pos)[ \t]*+=[ \t]*+(-?[0-9]{1,18})[ \t]*+,[ \t]*+(-?[0-9]{1,18})"

# The live tags, then the dead ones. In LifeHistory the capitals are states.
_PLAIN_TAGS = ("oxyOXYA", "bB.")
_HISTORY_TAGS = ("oxyACE", "b.BDF")
_BLANKS = b" \t\n"
_LONGEST_SPAN = 2 * MAX_COORDINATE + 1
_CHUNK = 2**18
_LINE_LENGTH = 70
_LONGEST_HEIGHT = 18  # In digits.


def read_rle(source: Source) -> Pattern:
    body = source.without("#")
    rule, board = source.rule(source.first_marked("#", r"r[ \t]++(?P<rule>.*)"))
    start, height, is_history = 0, 0, False
    if header_start := HEADER_START.match(body.text):
        header = _HEADER.match(body.text)
        if not header:
            raise body.unexpected(header_start.end(), "a header like 'x = 3, y = 3, rule = B3/S23'")
        if header["rule"] and (data := _DATA_AFTER_RULE.search(header["rule"][:1000])):
            header = _HEADER.match(body.text, 0, header.start("rule") + data.start()) or header
        if header["rule"]:
            rule, board = body.rule(header)
            is_history = header["rule"].lower().startswith("lifehistory")
        start, height = header.end(), int(header[2][:_LONGEST_HEIGHT])
    end = body.text.find("!", start)
    body = body.part(start, end if end >= 0 else None)
    may_be_cut = end < 0 and height > 0
    ends_in_count = may_be_cut and body.text.rstrip()[-1:].isdigit()
    if ends_in_count:
        body = body.part(0, len(body.text.rstrip("0123456789 \t\n")))
    cells, rows = _decode(body, *(_HISTORY_TAGS if is_history else _PLAIN_TAGS))

    if position := source.first_marked("#", _POSITION):
        cells += (int(position[1]), int(position[2]))
    if max(cells.max(initial=0), -cells.min(initial=0)) > MAX_COORDINATE:
        raise source.error(position.start() if position else len(source.text.rstrip()), TOO_FAR)
    warnings = []
    if may_be_cut and rows < height:
        warnings.append(source.cut_short(f"it has no closing '!', and only {rows:,} of its {counted(height, 'row')}"))
    elif ends_in_count:
        warnings.append(source.cut_short("it has no closing '!', and ends in a count"))
    if is_history and "F" in body.text:
        warnings.append("LifeHistory's boundary cells (state F) are read as dead, so it may evolve differently")
    return Pattern(
        cells,
        name=source.first_comment("N"),
        author=source.first_comment("O"),
        comments=tuple(source.comments("#", "[CcD](?!XRLE)")),
        rule=rule,
        board=board,
        origin=Origin.MIDDLE if position and board else Origin.ANYWHERE,
        warnings=tuple(warnings),
    )


def _decode(body: Source, live_tags: str, dead_tags: str) -> tuple[Cells, int]:
    """The live cells, and the number of rows that the text ends or begins."""
    body.check_population(live_tags[0])
    data = body.text.encode("ascii", errors="replace")
    if stray := data.translate(None, f"0123456789${live_tags}{dead_tags}".encode() + _BLANKS)[:1]:
        offset = data.index(stray)
        raise body.error(offset, f"unexpected {body.text[offset]!a}; dead cells are 'b' and live ones 'o'")
    if (trimmed := data.rstrip())[-1:].isdigit():
        raise body.error(len(trimmed) - 1, "a count has no tag after it")
    is_live = np.zeros(256, bool)
    is_live[list(live_tags.encode())] = True

    runs = [np.empty((3, 0), np.int32)]
    x = y = population = 0
    for tags, counts, offsets in _tokens(data):
        if not counts.all():
            raise body.error(offsets[counts.argmin()], "a count is 0")
        live, ends_row = is_live[tags], tags == ord("$")
        # Running totals of live cells, of rows and of cells passed. Multiplying by a mask picks the tags that count.
        populations = population + np.cumsum(counts * live)
        rows = y + np.cumsum(counts * ends_row)
        travelled = x + np.cumsum(counts * ~ends_row)
        run_ends = travelled - np.maximum.accumulate(travelled * ends_row)  # Less what was passed in earlier rows.
        x, y, population = int(run_ends[-1]), int(rows[-1]), int(populations[-1])
        if population > MAX_CELLS:
            raise body.error(offsets[np.argmax(populations > MAX_CELLS)], TOO_MANY_CELLS)
        if max(y, run_ends.max()) > _LONGEST_SPAN:
            raise body.error(offsets[np.argmax(np.maximum(rows, run_ends) > _LONGEST_SPAN)], TOO_FAR)
        kept = np.flatnonzero(live)
        runs.append(np.array((run_ends[kept], rows[kept], counts[kept]), np.int32))

    run_ends, rows, lengths = np.concatenate(runs, axis=1)
    del runs
    cells = np.empty((population, 2), np.int64)
    run_ends -= np.cumsum(lengths, dtype=np.int32)
    np.add(np.repeat(run_ends, lengths), np.arange(population, dtype=np.int32), out=cells[:, 0])
    cells[:, 1] = np.repeat(rows, lengths)
    is_in_a_row = x > 0
    return cells, y + 1 if is_in_a_row else y


def _tokens(data: bytes) -> Iterator[tuple[Bytes, Array, Array]]:
    """The tags, their counts and their offsets, in chunks that keep the working arrays small."""
    next_tag = re.compile(rb"[^0-9\s]")
    start = 0
    while first_tag := next_tag.search(data, start):
        last_tag = next_tag.search(data, max(first_tag.start(), start + _CHUNK))
        stop = last_tag.end() if last_tag else len(data)
        chunk = np.frombuffer(data[start:stop], np.uint8)
        marks = chunk[chunk > ord(" ")]
        is_digit = marks - ord("0") < 10  # Bytes wrap round, so a mark below '0' comes out large.
        at = np.flatnonzero(~is_digit)
        digits = np.diff(at, prepend=-1) - 1
        counts = (digits == 0).astype(np.int64)
        # Any count of more than twelve digits is past every limit, whatever the digits are.
        counts[digits > 12] = 10**12
        for place in range(min(12, digits.max())):
            longer = np.flatnonzero(digits > place)
            counts[longer] += (marks[at[longer] - place - 1] - ord("0")).astype(np.int64) * 10**place
        yield marks[at], counts, start + np.flatnonzero((chunk > ord(" ")) & (chunk - ord("0") >= 10))
        start = stop


def write_rle(pattern: Pattern) -> str:
    board, box = pattern.board, pattern.box
    left, top = box.left, box.top
    if board and pattern.population:
        left, top = pattern.on_board(board).min(axis=0) - (board.width // 2, board.height // 2)
    lines = [f"#CXRLE Pos={left},{top}"] if board or left or top else []
    for mark, text in (("N", pattern.name), ("O", pattern.author), *(("C", text) for text in pattern.comments)):
        lines += [f"#{mark} {line}" for line in textwrap.wrap(printable(text), _LINE_LENGTH - len("#C "))]
    lines.append(f"x = {box.width}, y = {box.height}, rule = {pattern.rule or LIFE}{f':{board}' if board else ''}")
    lines += re.findall(rf".{{0,{_LINE_LENGTH - 1}}}[bo$!]", _encode(distinct(pattern.shape())) + "!")
    return "\n".join(lines) + "\n"


def _encode(cells: Cells) -> str:
    """Cells in reading order as runs: for each run, the rows and cells to skip and the cells to set."""
    if not len(cells):
        return ""
    x, y = cells.T
    rows_down = np.diff(y, prepend=0)
    gaps = np.where(rows_down > 0, x, np.diff(x, prepend=-1) - 1)
    starts = np.union1d(0, np.flatnonzero(rows_down + gaps))
    runs = zip(rows_down[starts].tolist(), gaps[starts].tolist(), np.diff(starts, append=len(x)).tolist(), strict=True)
    return "".join(f"{_run(down, '$')}{_run(gap, 'b')}{_run(length, 'o')}" for down, gap, length in runs)


def _run(count: int, tag: str) -> str:
    if count == 0:
        return ""
    return tag if count == 1 else f"{count}{tag}"
