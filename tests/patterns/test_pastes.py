"""Patterns as they come from forums, Catagolue and other programs."""

from pathlib import Path

import pytest

from galaxies import PatternError
from galaxies.geometry.boxes import Board
from galaxies.patterns.catalogue import named
from galaxies.patterns.reading import parse_text
from tests.support.planes import states_by_cell
from tests.support.reference import shape_of

GLIDER = "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"


@pytest.mark.parametrize(
    "text",
    [
        f"Code: Select all\n{GLIDER}",
        f"Code: Select all{GLIDER}",
        f"CODE: SELECT ALL\n\n#C Mine!\n{GLIDER}\n#C [[ THEME 6 ]]",
        f"Look at this, it is only 5 cells!\n[code]{GLIDER}[/code]\nWhat do you think?",
        f"```rle\n{GLIDER}\n```",
        "> x = 3, y = 3, rule = B36/S23\n> bo$2bo$\n> 3o!",
    ],
)
def test_text_round_an_rle_is_skipped(text):
    pattern = parse_text(text, "paste")
    assert (shape_of(pattern.cells), str(pattern.rule), pattern.warnings) == (
        shape_of(named("glider").cells),
        "B36/S23",
        (),
    )


def test_a_second_pattern_gives_a_note_and_lends_the_first_nothing():
    pattern = parse_text(f"x = 2, y = 2\n2o$2o!\nAnd also:\n#N Other\n#r 23/36\n{GLIDER}", "paste")
    assert (pattern.population, pattern.rule, pattern.name) == (4, None, "")
    assert "more than one pattern" in pattern.warnings[0]


@pytest.mark.parametrize(
    ("code", "facts"),
    [
        ("xq4_153", ("spaceship", 4, 5)),
        ("xs4_33", ("still life", 1, 4)),
        ("xp15_4r4z4r4", ("oscillator", 15, 12)),
        ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", ("oscillator", 3, 72)),
        ("xp30_w33z8kqrqk8zzzx33", ("oscillator", 30, 24)),
        ("xs8_33y133/b3s23", ("still life", 1, 8)),
    ],
)
def test_a_catagolue_code_is_a_pattern(cli, code, facts):
    Path("code.txt").write_text(code + "\n")
    for argument in (code, "code.txt"):
        found = cli("info", argument, "--json").json
        assert (found["kind"], found["period"], found["population"]) == facts


def test_a_code_that_holds_no_cells_is_refused_by_name():
    with pytest.raises(PatternError, match="only Catagolue's xs, xp and xq"):
        parse_text("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "code")


def test_a_count_before_the_end_is_passed_over():
    assert shape_of(parse_text("x = 2, y = 2\n2o$2o2!", "a").cells) == shape_of(named("block").cells)


def test_a_header_as_large_as_its_board_keeps_the_cells_where_they_are(cli):
    Path("a.rle").write_text("x = 20, y = 20, rule = B3/S23:P20,20\n15$15bo$16bo$14b3o!")
    assert cli("run", "a.rle", "--generations", 20, "--keep-going", "--json").json["population"] == 4


def test_lifesuper_is_alive_in_its_odd_states():
    assert parse_text("x = 9, y = 1, rule = LifeSuper\nABGHMNWXpA!", "a").cells[:, 0].tolist() == [0, 2, 4, 6, 8]


def test_an_mcell_file_gives_its_rule_board_and_states():
    text = "#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#BOARD 30x20\n#WRAP 1\n#D Mine\n#L 2A.C$\n#L .B\n"
    pattern = parse_text(text, "a.mcl")
    assert (str(pattern.rule), pattern.board, pattern.comments) == ("345/2/4", Board(30, 20), ("Mine",))
    assert states_by_cell(pattern.shape(), pattern.states) == {(0, 0): 1, (1, 0): 1, (3, 0): 3, (1, 1): 2}
