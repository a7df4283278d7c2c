import gzip
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from galaxies import Pattern, PatternError, read_pattern
from galaxies.geometry.arrays import cells_of
from galaxies.geometry.boxes import Board
from galaxies.life.pattern import Origin
from galaxies.life.rules.rule import LIFE
from galaxies.patterns.formats.macrocell import rough_population
from galaxies.patterns.formats.source import Source
from galaxies.patterns.reading import parse_bytes
from galaxies.patterns.writing import write_pattern, writer_for
from tests.support.reference import cell_set, shape_of
from tests.support.strategies import any_rule, seeds, soup

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
GLIDERS = {
    "a.rle": "#N Señor\n#C Fast!\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o! and more\n",
    "a.cells": "!Name: Señor\n.O\n..*\nOOO\n",
    "a.lif": "#Life 1.05\n#D Señor\n#N\n#P -1 -1\n.*\n\n..*\n#P -1 1\n***\n",
    "b.lif": "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "a.seed": "#version=1.0\n2 1\n1 2\n0 0\n0 1\n0 2\n",
    "b.seed": "#version=2.0\n(o) rectangle: 0, 0, 1, 2\n(x) rectangle : 1 0 1 1\n(o) cell : 2 1\n",
    "a.txt": "4 3\n10\n.o..\n..o.\nooo.\n",
    "grid": "".join(f"{row:.<38}\n" for row in [".#", "..X", "o*@", *[""] * 18]),
    "a.mc": "[M2] (by hand)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "a.mcl": "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$\n#L 3A\n",
    "b.rle": "Code: Select all\nx = 3, y = 3, rule = B3aceijknqry/S23/G3\n.A$2.A$3A!\nThanks\n",
    "code": "xq4_456\n",
}
SAVED_AS = {
    "as it is": str.encode,
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "indented": lambda text: ("  " + text.replace("\n", "\n\t")).encode(),
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "blank lines round it": lambda text: f"\n\n{text}\n\n".encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "Ctrl-Z": lambda text: text.encode() + b"\x1a",
    "capitals": lambda text: text.upper().encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}
SUFFIXES = [".rle", ".cells", ".lif", ".seed", ".txt", ".grid"]


def parsed(text, name="pattern"):
    return parse_bytes(text.encode(), name)


@pytest.mark.parametrize("name", GLIDERS)
@pytest.mark.parametrize("variant", SAVED_AS)
def test_ordinary_variants_read_the_same_whatever_the_extension(name, variant):
    data = SAVED_AS[variant](GLIDERS[name])
    assert shape_of(parse_bytes(data, name).cells) == shape_of(parse_bytes(data, "a.rle").cells) == GLIDER


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("x = 1, y = 4\no3$o!", {(0, 0), (0, 3)}),
        ("2o$2o!", {(0, 0), (1, 0), (0, 1), (1, 1)}),
        ("x = 4, y = 1\noxyo!", {(0, 0), (1, 0), (2, 0), (3, 0)}),
        ("x = 0, y = 0\nxo$\nx!", {(0, 0), (1, 0), (0, 1)}),
        ("x = 14, y = 1\no1\n2bo!", {(0, 0), (13, 0)}),
        ("x = 2, y = 1 bo!", {(1, 0)}),
        ("x = 2, y = 1, rule = B3/S23 bo!", {(1, 0)}),
        ("x = 2, y = 2, rule = B3/S23 bo$\no", {(1, 0), (0, 1)}),
        ("#CXRLE Pos=-5,7\nx = 1, y = 1\no!", {(-5, 7)}),
        ("x = 6, y = 1, rule = LifeHistory\nABCDEF!", {(0, 0), (2, 0), (4, 0)}),
        ("#Life 1.06\n4 7\n5 7\n4 7", {(4, 7), (5, 7)}),
        ("#Life 1.06\n", set()),
        ("#Life 1.06\n\x1c4\xa07\u2003", {(4, 7)}),
        ("#CXRLE Pos=-1000000000,0\no1999999999bo!", {(-(10**9), 0), (10**9, 0)}),
        (" .O\n  !a\n O.\n !b", {(1, 0), (0, 1)}),
        ("!a\nO\n\n!b\nO", {(0, 0), (0, 2)}),
        ("#version=1.0\n3 4", {(4, -3)}),
        (
            "#version=2.0\n(o) cell: 1, 1\n(x) ellipse: 0, 0, 999999, 999999\n(x) cell: 2, 2\n(o) cell: 2, 2",
            {(1, -1), (2, -2)},
        ),
    ],
)
def test_exact_cells(text, cells):
    pattern = parsed(text)
    assert (cell_set(pattern.cells), pattern.population) == (cells, len(cells))


def test_an_ellipse_follows_its_formula():
    assert parsed("#version=2.0\n(o) ellipse: 1, 1, 4, 8").population == 28


def test_what_a_file_says_about_itself():
    pattern = parsed("#N A\x1b[31m\n#O B\x9b\n#C c\x07\n#r 23/36\nx = 1, y = 1\no!")
    assert (pattern.name, pattern.author, pattern.comments, str(pattern.rule)) == ("A?[31m", "B?", ("c?",), "B36/S23")
    universe = parsed(GLIDERS["a.txt"])
    assert (universe.board, universe.steps) == (Board(4, 3), 10)
    assert parsed(GLIDERS["grid"]).board == Board(38, 21)
    assert parsed(GLIDERS["grid"].translate(str.maketrans("#X@", "OOO")), "a.cells").board is None
    assert "state F" in parsed("x = 1, y = 1, rule = LifeHistory\nF!").warnings[0]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("#Life 1.06\n1 two", "line 2: expected two whole numbers"),
        ("#Life 1.06\n1 2\n\n1 2 3", "line 4: expected"),
        ("#Life 1.05\n#P 0 0\n*\n\n.?", "line 5: unexpected '?'"),
        ("#Life 1.05\n*\n#P one", "line 3: expected two whole numbers after #P"),
        ("#Life 2.0", "line 1: expected '#Life 1.05'"),
        ("#C\nx = 1, y = 1\no$\n2q!", "line 4: unexpected 'q'"),
        ("x = 1, y = 0\no3", "line 2: a count has no tag"),
        ("x = 1, y = 1\no0$o!", "line 2: a count is 0"),
        ("x = one, y = 1\no!", "line 1: expected a header"),
        ("#C\nx = 1, y = 1, rule = B2/SH\no!", "line 2: rule 'B2/SH': hexagonal"),
        (".O\nOO ! remark", "line 2: unexpected '!'"),
        ("!a\n.O\n.Q", "line 3: unexpected 'Q'"),
        ("#version=2.0\n(o) cell: 1, 2\n(o) star: 1, 2", "line 3: expected"),
        ("#version=2.0\n(o) cell: 1", "line 2: expected"),
        ("#version=2.0\n(o) cell: 1, 2, 3, 4", "line 2: expected"),
        ("3 2\n1\n...\n..", "line 4: this row has 2 cells"),
        ("3 2\n1\n...", "only 1 rows"),
        ("[M2]\n*$\n4 2 0 0 0", "line 3: the children"),
        ("#MCell 4.2\n#GAME Weighted Life\n#L A", "Weighted Life"),
        ("PK\x03\x04", "zip files are not supported"),
        ("", "no pattern"),
        ("Dear reader", "line 1: expected RLE"),
        ("999999999999o!", "10,000,000 live cells"),
        ("9" * 5000 + "bo!", "from the origin"),
        ("#Life 1.06\n1 99999999999999999999999", "line 2: a cell lies"),
        ("#version=2.0\n(o) rectangle: 0, 0, 99999, 99999", "line 2: more than 10,000,000"),
        ("[M2]\n*$\n" + "".join(f"{n + 3} {n} {n} {n} {n}\n" for n in range(1, 60)), "10,000,000 live cells"),
        ("99999 5\n1\n.", "16,384"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(text, complaint):
    with pytest.raises(PatternError) as caught:
        parsed(text, "bad")
    assert str(caught.value).startswith("bad")
    assert complaint in str(caught.value)


def test_a_gzip_that_keeps_unpacking_is_refused():
    with pytest.raises(PatternError, match="64 MiB"):
        parse_bytes(gzip.compress(b"b" * 2**22) * 5000, "bomb.gz")


@pytest.mark.parametrize("name", ["missing.rle", ".", "a\0b", "x" * 5000])
def test_an_unreadable_file_is_a_pattern_error(name):
    with pytest.raises(PatternError, match="cannot read"):
        read_pattern(name)


@given(st.sampled_from(SUFFIXES), st.integers(1, 38), st.integers(1, 21), st.floats(0, 1), st.booleans(), seeds)
def test_every_writer_round_trips(suffix, width, height, density, has_board, seed):
    cells, board = cells_of(soup(seed, width, height, density)), Board(width, height) if has_board else None
    name = f"a{suffix}"
    again = parsed(writer_for(Path(name))(Pattern(cells=cells, board=board, origin=Origin.TOP_LEFT)), name)
    assert shape_of(again.cells) == shape_of(cells)
    if board and suffix in (".rle", ".seed", ".txt", ".grid"):
        assert cell_set(again.on_board(again.board or board)) == cell_set(cells)


@given(any_rule(), st.sampled_from([".rle", ".cells", ".lif"]))
def test_the_rule_is_saved_where_the_format_has_room(rule, suffix):
    again = parsed(writer_for(Path(f"a{suffix}"))(Pattern(cells=np.zeros((1, 2), int), rule=rule)))
    assert again.rule.without_centre() == rule.without_centre() if again.rule else str(rule) == "B3/S23"


@pytest.mark.parametrize("suffix", [*SUFFIXES, ".rle.gz"])
def test_an_empty_board_reads_back_empty(suffix, tmp_path):
    write_pattern(Pattern(np.empty((0, 2), int)), tmp_path / f"a{suffix}")
    assert read_pattern(tmp_path / f"a{suffix}").cells.shape == (0, 2)


@pytest.mark.parametrize("name", ["a.rle", "a.cells"])
def test_name_author_and_comments_survive_and_stay_text(name):
    pattern = Pattern(np.full((1, 2), 2), "A name", "Someone", ("Two\nlines!", "Rule: B2/S"))
    again = parsed(writer_for(Path(name))(pattern))
    assert (again.name, again.author, again.comments[0]) == ("A name", "Someone", "Two lines!")
    assert (again.population, again.rule or LIFE) == (1, LIFE)


def test_a_long_rle_has_short_lines_and_reads_back_across_chunks():
    cells = cells_of(soup(1, 900, 700))
    text = writer_for(Path("a.rle"))(Pattern(cells, name="two\nlines" * 20))
    assert max(map(len, text.splitlines()[1:])) <= 70  # The name is left whole.
    np.testing.assert_array_equal(parsed(text).cells, cells)


@settings(max_examples=600)
@given(st.sampled_from(list(GLIDERS)), st.lists(st.tuples(seeds, st.integers(0, 5), st.binary(max_size=4)), max_size=4))
def test_a_mangled_file_gives_cells_or_a_pattern_error(name, changes):
    data = GLIDERS[name].encode()
    for place, length, junk in changes:
        place %= len(data) + 1
        data = data[:place] + junk + data[place + length :]
    with suppress(PatternError):
        cells = parse_bytes(data, name).cells
        assert (cells.dtype, cells.shape) == (np.int64, (len(cell_set(cells)), 2))


@given(st.integers(1, 200), st.floats(0.001, 1), seeds)
def test_a_long_macrocell_file_is_counted_exactly_before_it_is_read(side, density, seed):
    cells = cells_of(soup(seed, side, 50, density))
    text = writer_for(Path("a.mc"))(Pattern(cells, comments=("4 1 1 1 1 ***",))).replace("\n", " \n\n ")
    assert rough_population(Source("a.mc", text), 10**6) == len(cells)


def test_a_long_macrocell_file_is_refused_only_if_its_cells_are_too_many_to_list(monkeypatch):
    monkeypatch.setattr("galaxies.patterns.formats.macrocell.MAX_LINES", 5)
    doubling = "[M2]\n*$\n" + "".join(f"{level} {level - 3} {level - 3} 0 0\n" for level in range(4, 28))
    assert len(parse_bytes(doubling.partition("\n14 ")[0].encode(), "a.mc", keeps_tree=True).cells) == 1024
    with pytest.raises(PatternError, match="more than 5 lines and 10,000,000 live cells"):
        parse_bytes(doubling.encode(), "a.mc", keeps_tree=True)
