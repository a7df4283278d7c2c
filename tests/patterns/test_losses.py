"""Files that lack something say so, when they are written and when they are read."""

import numpy as np
import pytest

from galaxies import Pattern, PatternError, read_pattern
from galaxies.life.rules.notation import parse_rule
from galaxies.patterns import reading, writing
from galaxies.patterns.formats import pairs, runs, seed, source
from galaxies.patterns.reading import parse_text
from galaxies.patterns.writing import write_pattern

ROW = Pattern(np.array([(x, 0) for x in range(30)]))
SUFFIXES = [".rle", ".cells", ".lif", ".seed", ".txt", ".grid", ".seed.gz"]
USE_A_SMALLER_BOARD = "a board of up to 3,162x3,162 always fits in .rle"


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_dropped_rule_is_a_warning(tmp_path, suffix):
    path = tmp_path / f"a{suffix}"
    warnings = write_pattern(Pattern(ROW.cells, rule=parse_rule("B36/S23")), path)
    assert warnings == ([] if read_pattern(path).rule else [f"a{suffix} has no place for the rule B36/S23; .rle has"])
    assert write_pattern(Pattern(ROW.cells, rule=parse_rule("Life")), path) == []


@pytest.mark.parametrize("suffix", [".rle", ".cells", ".lif", ".seed", ".txt", ".seed.gz"])  # A grid is never large.
@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_CELLS"])
def test_the_warning_starts_exactly_where_reading_stops(tmp_path, monkeypatch, suffix, limit):
    path = tmp_path / f"a{suffix}"
    needed = len(writing.writer_for(path)(ROW)) if limit == "MAX_BYTES" else ROW.population

    def write_within(value):
        for module in (pairs, reading, runs, seed, source, writing):
            monkeypatch.setattr(module, limit, value, raising=False)
        return write_pattern(ROW, path)

    assert write_within(needed) == []
    assert read_pattern(path).population == 30
    (warning,) = write_within(needed - 1)
    assert warning.startswith(f"a{suffix} cannot be read back")
    assert warning.endswith("use .rle") == (limit == "MAX_BYTES" and suffix not in (".rle", ".cells"))
    with pytest.raises(PatternError, match="the limit"):
        read_pattern(path)


@pytest.mark.parametrize(
    ("xs", "suffix", "advice"),
    [
        ([10**9 + 1], ".rle", "use .seed"),
        ([-(10**9) - 1], ".lif", "use .seed"),
        ([-(10**9), 10**9], ".seed", "use .rle"),
        ([-(10**9), 10**9 + 1], ".rle", USE_A_SMALLER_BOARD),
    ],
)
def test_far_cells_get_advice_that_works(tmp_path, xs, suffix, advice):
    pattern = Pattern(np.array([(x, 0) for x in xs]))
    (warning,) = write_pattern(pattern, tmp_path / f"a{suffix}")
    assert warning.endswith(f"from the origin; {advice}")
    with pytest.raises(PatternError, match="from the origin"):
        read_pattern(tmp_path / f"a{suffix}")
    if advice != USE_A_SMALLER_BOARD:
        better = tmp_path / advice.replace("use ", "b")
        assert (write_pattern(pattern, better), read_pattern(better).population) == ([], len(xs))


def test_a_universe_holds_any_number_of_steps_but_not_any_width(tmp_path):
    write_pattern(Pattern(ROW.cells, steps=10**30), tmp_path / "a.txt")
    assert read_pattern(tmp_path / "a.txt").steps == 10**18 - 1
    with pytest.raises(PatternError, match=r"16,384.*use \.rle"):
        write_pattern(Pattern(np.array([(0, 0), (20_000, 0)])), tmp_path / "a.txt")


@pytest.mark.parametrize(
    ("text", "population", "evidence"),
    [
        ("x = 3, y = 3\nbo$2bo", 2, "only 2 of its 3 rows"),
        ("x = 3, y = 3\nbo$2bo$\n", 2, "only 2 of its 3 rows"),
        ("x = 3, y = 3\nbo$2", 1, "only 1 of its 3 rows"),
        ("x = 3, y = 3, rule = B3/S23\n", 0, "only 0 of its 3 rows"),
        ("x = 3, y = 3\nbo$2bo$3", 2, "only 2 of its 3 rows"),
        ("x = 3, y = 1\no2", 1, "ends in a count"),
        (f"x = 1, y = {'9' * 5000}\no", 1, "only 1 of its 999"),
        ("[M2]\n**$\n*$\n", 1, "leaves out some of the cells"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_file_cut_short_is_read_with_a_warning(text, population, evidence):
    pattern = parse_text(text, "a")
    (warning,) = pattern.warnings
    assert (pattern.population, warning.partition(":")[0]) == (population, "a seems to be cut short")
    assert evidence in warning


@pytest.mark.parametrize(
    "text",
    ["x = 3, y = 3\nbo$2bo$3o", "x = 3, y = 9\nbo$2bo$3o!", "x = 1, y = 3\no3$", "bo$2bo", "[M2]\n$\n*$\n4 2 0 0 2\n"],
)
def test_a_whole_file_has_no_warning(text):
    assert parse_text(text, "a").warnings == ()
