"""What `run` refuses to write, and what it says while it works."""

import sys
import time
from pathlib import Path

import pytest

from galaxies import read_pattern
from galaxies.cli import info, loading, run
from galaxies.patterns import writing
from galaxies.views import console

WIDE_SEED = "#version=2.0\n(o) rectangle: 0, 0, 0, 17\n"


@pytest.mark.parametrize("source", ["a.seed", "./b/../a.seed", "-"])
def test_a_file_is_not_trimmed_in_place(cli, source, monkeypatch):
    Path("b").mkdir()
    Path("a.seed").write_text(WIDE_SEED)
    with Path("a.seed").open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        finished = cli("run", source, "--generations", 0, "-o", "a.seed")
    finished.assert_refused(2, "--output would replace a.seed", "2 cells outside")
    assert Path("a.seed").read_text() == WIDE_SEED


def test_a_file_is_converted_or_advanced_in_place_only_when_asked(cli):
    Path("a.rle").write_text("OOO\n")
    cli("run", "a.rle", "-o", "a.rle").assert_refused(2, "would replace a.rle", "--generations")
    assert Path("a.rle").read_text() == "OOO\n"
    assert cli("run", "a.rle", "--generations", 0, "-o", "a.rle").status == 0
    assert Path("a.rle").read_text().endswith("\n3o!\n")
    assert cli("run", "a.rle", "--generations", 1, "-o", "a.rle").status == 0
    assert Path("a.rle").read_text().endswith("\no$o$o!\n")


def test_a_file_that_cannot_be_read_back_is_a_warning_and_never_replaces_its_source(cli, monkeypatch):
    monkeypatch.setattr(writing, "MAX_BYTES", 200)
    Path("a.seed").write_text(WIDE_SEED)
    words = ("run", "a.seed", "--unbounded", "--generations", 0, "-o")
    cli(*words, "b.seed").assert_refused(0, "warning: b.seed cannot be read back", "use .rle")
    assert read_pattern("b.seed").population == 18
    cli(*words, "a.seed").assert_refused(1, "a.seed is left as it was", "use .rle")
    assert Path("a.seed").read_text() == WIDE_SEED


def test_the_rule_warning_comes_once(cli):
    warning = "galaxies: warning: a.txt has no place for the rule B36/S23; .rle has\n"
    assert cli("run", "glider", "--rule", "B36/S23", "-o", "a.txt").err == warning


@pytest.mark.parametrize(
    ("words", "phrase"),
    [
        (["--dimensions", 9000, 9000, "-o", "a.txt"], "9,000x9,000 cells are too many"),
        (["-o", f"new/{'a' * 300}.rle"], f"cannot write {Path('new/aaa')}"),
    ],
)
def test_an_impossible_output_is_refused_before_the_run(cli, monkeypatch, words, phrase):
    monkeypatch.delattr(run, "run_batch")
    cli("run", "glider", *words).assert_refused(1, phrase)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_found_before_the_run(cli, monkeypatch):
    write_bytes = Path.write_bytes
    monkeypatch.setattr(Path, "write_bytes", lambda _, data: write_bytes(Path("/dev/full"), data))
    monkeypatch.delattr(run, "run_batch")
    cli("run", "glider", "-o", "a.rle").assert_refused(1, "cannot write a.rle: No space")
    assert [path.name for path in Path().iterdir()] == ["home"]


@pytest.mark.parametrize("name", ["a.grid", "a.cells"])
def test_a_large_board_may_still_end_small_enough(cli, name):
    Path("far.rle").write_text("2o$2o100000$100000bo!")
    assert cli("run", "far.rle", "--generations", 1, "-o", name).err == ""
    assert read_pattern(name).population == 4


@pytest.mark.parametrize(
    ("module", "function", "words", "line"),
    [
        (info, "classify", "info block", "Running the pattern [00:00]"),
        (loading, "find_pattern", "info block", "Reading the pattern [00:00]"),
        (run, "write_pattern", "run block -o a.rle", "Writing a.rle [00:00]"),
    ],
)
def test_long_work_shows_a_clock(cli, monkeypatch, module, function, words, line):
    work = getattr(module, function)
    monkeypatch.setattr(module, function, lambda *given, **named: time.sleep(0.15) or work(*given, **named))
    monkeypatch.setattr(console, "_TERMINAL_DELAYS", (0.02, 0))
    monkeypatch.setattr(console, "_CLOCK_INTERVAL", 0.01)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert line in cli(*words.split()).err


def test_a_run_that_is_refused_makes_no_folders(cli):
    cli("run", "nosuch", "-o", "new/a.rle").assert_refused(1, "nosuch")
    assert not Path("new").exists()
