"""Files and rules as other programs and people write them."""

import pytest

from galaxies import PatternError
from galaxies.life.rules.notation import parse_rule
from galaxies.patterns.reading import parse_text
from tests.support.reference import shape_of

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


@pytest.mark.parametrize(
    "line", ["#RB36/S23", "#R B36/S23", "#r23/36", "#R\tHighLife ", "#Rule: B36/S23", "#RHighLife"]
)
@pytest.mark.parametrize(
    "text", ["[M2]\n{}\n***$\n", "#Life 1.05\n{}\n***\n", "#Life 1.06\n{}\n0 0\n", "{}\nx = 1, y = 1\no!"]
)
def test_a_rule_line_is_never_passed_over(text, line):
    assert parse_text(text.format(line), "a").rule == parse_rule("B36/S23")


@pytest.mark.parametrize("text", ["#MCell 4.20\n#RULE23/36\n#L 3A\n", "!Rule: HighLife\nOOO\n"])
def test_other_ways_to_give_a_rule(text):
    assert parse_text(text, "a").rule == parse_rule("B36/S23")


@pytest.mark.parametrize(
    "text",
    [
        "[M2]\n#Remember this one\n***$\n",
        "#R -22 -57\nx = 3, y = 1\n3o!",
        "#Reflector\nx = 3, y = 1\n3o!",
        "#Runs for 200\nx = 3, y = 1\n3o!",
        "!Rule: of thumb\nOOO\n",
    ],
)
def test_a_remark_is_not_a_rule(text):
    assert parse_text(text, "a").rule is None


@pytest.mark.parametrize(
    "text",
    ["#Life 1.02\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n", ".X.\n..X\nXXX\n", "!Name: a\n.x\n..x\nxxx", ".#.\n..#\n###\n"],
)
def test_drawn_gliders(text):
    assert shape_of(parse_text(text, "a.txt").cells) == GLIDER


@pytest.mark.parametrize(
    ("spelling", "meaning"),
    [("LeapLife", "B2n3/S23-q"), ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"), ("B2-3/S", "B23/S")],
)
def test_rules_as_golly_and_lifeviewer_read_them(spelling, meaning):
    assert parse_rule(spelling) == parse_rule(meaning)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("xs5_33", "it has 4 cells"),
        ("xs3_7", "no still life"),
        ("xp3_7", "no oscillator of period 3"),
        ("xp4_7", "no oscillator of period 4"),
        ("xp4_153", "no oscillator of period 4"),
        ("xq2_7", "no spaceship of period 2"),
        ("xq4_153/B2/S", "under B2/S its cells are no spaceship"),
    ],
)
def test_a_code_whose_prefix_contradicts_its_cells_is_refused(code, cause):
    with pytest.raises(PatternError, match=cause):
        parse_text(code, code)
