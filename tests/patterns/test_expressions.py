"""Python 3.11.0 to 3.11.4 get possessive repeats of a group wrong, and Debian 12 ships one of them."""

import re
from pathlib import Path

import pytest

import galaxies
from galaxies import PatternError
from galaxies.patterns.formats.source import repeated
from galaxies.patterns.reading import parse_text

POSSESSIVE_GROUP = re.compile(r"\)(?:[*+?]|\{+[0-9,]+\}+)\+")


def test_only_the_safe_spelling_repeats_a_group_possessively():
    lines = [
        line.strip()
        for path in Path(galaxies.__file__).parent.rglob("*.py")
        for line in path.read_text(encoding="utf-8").splitlines()
    ]
    assert list(filter(POSSESSIVE_GROUP.search, lines)) == ['return f"(?>{expression})*+"']


def test_a_repeat_ends_after_its_last_whole_match():
    assert re.match(repeated("ab?c"), "aca")[0] == "ac"


@pytest.mark.parametrize("mark", ["#Life 1.06", "#version=1.0"])
@pytest.mark.parametrize("last_line", ["2", "2 ", "2,", "-", "2 2 2"])
def test_a_broken_last_pair_is_the_usual_error(mark, last_line):
    with pytest.raises(PatternError, match=f"line 4: expected two whole numbers.*found '{last_line.strip()}'"):
        parse_text(f"{mark}\n0 0\n1 1\n{last_line}", "a")
