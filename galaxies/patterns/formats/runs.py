"""The runs of RLE and MCell files: a count, and a tag for a state or for the end of a row."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from galaxies.geometry.arrays import Array, Bytes, Cells
from galaxies.patterns.formats.pairs import cell_keys
from galaxies.patterns.formats.source import MAX_CELLS, MAX_COORDINATE, TOO_FAR, TOO_MANY_CELLS, Source

_LETTERS, _PREFIXES = ascii_uppercase[:24], "pqrstuvwxy"  # State 1 is A, and each prefix adds 24.
_NUMBERED = {"b": 0, ".": 0, "o": 1} | {letter: state for state, letter in enumerate(_LETTERS, start=1)}
_BLANKS = b" \t\n"
_LONGEST_SPAN = 2 * MAX_COORDINATE + 1
_CHUNK = 2**17


@dataclass(frozen=True)
class Alphabet:
    """The number that each tag stands for, and the state that each number is read as."""

    numbers: dict[str, int]
    states: tuple[int, ...]
    prefixes: str = ""

    @classmethod
    def plain(cls) -> "Alphabet":
        return cls(dict.fromkeys("bB.", 0) | dict.fromkeys("oxyOXYA", 1), (0, 1))

    @classmethod
    def of_states(cls, count: int) -> "Alphabet":
        return cls(_NUMBERED, tuple(range(count)), _PREFIXES)

    @classmethod
    def of_ages(cls) -> "Alphabet":
        return cls(_NUMBERED, (0, *[1] * 255), _PREFIXES)

    @classmethod
    def of_overlay(cls, name: str) -> "Alphabet":
        if name == "history":
            return cls(_NUMBERED | {"x": 1, "y": 1}, tuple(number % 2 for number in range(7)))
        return cls(_NUMBERED, tuple(number % 2 for number in range(26)), _PREFIXES)


class Runs(NamedTuple):
    """The cells that some runs decode to, and the size of the area that they span."""

    cells: Cells
    states: Bytes | None
    columns: int  # As far as the text reaches.
    rows: int  # All that the text ends or begins.


def decode_runs(body: Source, alphabet: Alphabet) -> Runs:
    body.check_population("o")
    data = body.text.encode("ascii", errors="replace")
    allowed = f"0123456789${''.join(alphabet.numbers)}{alphabet.prefixes}".encode() + _BLANKS
    if stray := data.translate(None, allowed)[:1]:
        offset = data.index(stray)
        raise body.error(offset, f"unexpected {body.text[offset]!a}; dead cells are 'b' and live ones 'o'")
    if (trimmed := data.rstrip())[-1:].isdigit():
        raise body.error(len(trimmed) - 1, "a count has no tag after it")
    if alphabet.prefixes and (lone := re.search(rb"[p-y](?!\s*+[A-X])", data)):
        raise body.error(lone.start(), f"'{lone[0].decode()}' must be followed by a capital from A to X")

    runs = []
    x = y = columns = population = 0
    for tags, counts, offsets, numbers in _numbered_tokens(data, alphabet):
        if not counts.all():
            raise body.error(offsets[counts.argmin()], "a count is 0")
        if numbers.max() >= len(alphabet.states):
            raise body.error(offsets[numbers.argmax()], f"this rule has no state {numbers.max()}")
        states = np.array(alphabet.states, np.uint8)[numbers]
        live, ends_row = states > 0, tags == ord("$")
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
        kept, columns = np.flatnonzero(live), max(columns, int(run_ends.max()))
        runs.append((np.array((run_ends[kept], rows[kept], counts[kept]), np.int32), states[kept]))

    is_in_a_row = x > 0
    cell_states = np.concatenate([np.empty(0, np.uint8), *(states.repeat(run[2]) for run, states in runs)])
    cells = _cells_of([run for run, _ in runs], population)
    return Runs(cells, cell_states if max(alphabet.states) > 1 else None, columns, y + is_in_a_row)


def _cells_of(chunks: list[Array], population: int) -> Cells:
    cells, filled = np.empty((population, 2), np.int64), 0
    for run_ends, rows, lengths in chunks:
        part = cells[filled : filled + lengths.sum()]
        part[:, 0] = np.repeat(run_ends - np.cumsum(lengths), lengths) + np.arange(len(part))
        part[:, 1] = np.repeat(rows, lengths)
        filled += len(part)
    return cells


def _numbered_tokens(data: bytes, alphabet: Alphabet) -> Iterator[tuple[Bytes, Array, Array, Array]]:
    """Yield the chunks of `_tokens` with the number of each tag. A prefix and the letter after it become one tag."""
    worth, is_prefix = np.zeros(256, np.int16), np.zeros(256, bool)
    for tag, number in alphabet.numbers.items():
        worth[ord(tag)] = number
    for place, tag in enumerate(alphabet.prefixes, start=1):
        worth[ord(tag)], is_prefix[ord(tag)] = place * len(_LETTERS), True
    for tags, counts, offsets in _tokens(data, alphabet.prefixes):
        numbers, prefixes = worth[tags], np.flatnonzero(is_prefix[tags])
        if len(prefixes):
            numbers[prefixes] += numbers[prefixes + 1]
            kept = np.delete(np.arange(len(tags)), prefixes + 1)
            tags, counts, offsets, numbers = tags[kept], counts[kept], offsets[kept], numbers[kept]
        yield tags, counts, offsets, numbers


def _tokens(data: bytes, prefixes: str) -> Iterator[tuple[Bytes, Array, Array]]:
    """Yield the tags, their counts and their offsets, in chunks that keep the working arrays small."""
    next_tag = re.compile(rf"[^0-9\s{prefixes}]".encode())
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


def encode_runs(cells: Cells, states: Bytes | None) -> str:
    """Return `cells` as RLE runs. Each gives the rows and cells to skip, and then the cells to set."""
    if not len(cells):
        return ""
    order = np.unique(cell_keys(cells), return_index=True)[1]
    (x, y), numbers = cells[order].T, np.ones(len(order), np.uint8) if states is None else states[order]
    rows_down = np.diff(y, prepend=0)
    gaps = np.where(rows_down > 0, x, np.diff(x, prepend=-1) - 1)
    starts = np.union1d(0, np.flatnonzero(rows_down + gaps + (np.diff(numbers, prepend=0) != 0)))
    tags = (
        ["b", "o"]
        if states is None
        else [".", *(prefix + letter for prefix in ("", *_PREFIXES) for letter in _LETTERS)]
    )
    parts = rows_down[starts], gaps[starts], np.diff(starts, append=len(x)), numbers[starts]
    runs = zip(*(part.tolist() for part in parts), strict=True)
    return "".join(
        f"{_run(down, '$')}{_run(gap, tags[0])}{_run(length, tags[number])}" for down, gap, length, number in runs
    )


def _run(count: int, tag: str) -> str:
    if count == 0:
        return ""
    return tag if count == 1 else f"{count}{tag}"
