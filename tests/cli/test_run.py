import gzip
import os
import subprocess
import sys
from pathlib import Path

import pytest

from galaxies import read_pattern
from galaxies.errors import GalaxiesError
from galaxies.system.files import replacing
from tests.support.programs import GALAXIES


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("block", {"generation": 1, "outcome": "still", "period": 1, "rows": None, "columns": None}),
        ("pulsar", {"generation": 3, "outcome": "oscillating", "period": 3, "width": 13, "height": 13}),
        ("pentadecathlon --memory 15", {"generation": 15, "period": 15}),
        ("pentadecathlon --memory 14", {"generation": 50, "outcome": "limit", "period": None}),
        ("blinker --keep-going --generations 9", {"generation": 9, "period": 2}),
        ("glider", {"generation": 50, "outcome": "limit", "population": 5}),
        ("glider --dimensions 8 9", {"outcome": "still", "population": 4, "rows": 8, "columns": 9}),
        ("glider --dimensions 8 8 --periodic --memory 32", {"period": 32}),
        ("glider --rule Life:T8 --memory 32", {"period": 32, "rows": 8}),
        ("--random 0", {"generation": 0, "outcome": "extinct", "period": 0, "rows": 16, "columns": 16}),
        ("--random 1 --generations 0", {"population": 256}),
        ("--dimensions 1 1 --random 1", {"generation": 1, "outcome": "extinct"}),
        ("--survival --birth 2 block --generations 1", {"rule": "B2/S", "population": 8}),
        ("--birth 3 6...8 --survival 2 3 --seed block", {"rule": "B3678/S23"}),
        ("--neighbour vonneumann 2 TRUE --survival 2...13 --birth 4 --rng 1", {"rule": "R2,C0,M1,S2..13,B4..4,NN"}),
        ("r-pentomino --generations 1103", {"population": 116}),
    ],
)
def test_outcomes(cli, words, expected):
    found = cli("run", *words.split(), "--json").json
    assert {key: found[key] for key in expected} == expected


def test_flags_beat_the_file_which_beats_the_defaults(cli):
    Path("a.rle").write_text("x = 2, y = 1, rule = B2/S\n2o!")
    assert cli("run", "a.rle", "--generations", 1, "--json").json["population"] == 4
    assert cli("run", "a.rle", "--rule", "Life", "--json").json["outcome"] == "extinct"
    Path("a.txt").write_text("6 5\n3\n.o....\n..o...\nooo...\n......\n......\n")
    assert [cli("run", "a.txt", "--json").json[key] for key in ("generation", "rows", "columns")] == [3, 5, 6]
    assert cli("run", "a.txt", "--generations", 7, "--unbounded", "--json").json["generation"] == 7


def test_a_conversion_keeps_the_behaviour_or_says_what_is_lost(cli):
    assert cli("run", "pulsar", "--generations", 0, "--output", "a.txt").out.endswith("Wrote a.txt.\n")
    assert cli("run", "a.txt", "--json").json["period"] == 3
    assert "no place for the rule" in cli("run", "glider", "--rule", "B36/S23", "--output", "a.seed").err


def test_rng_repeats_a_soup(cli):
    first, again, other = (cli("run", "--rng", seed, "--print").out for seed in (4, 4, 5))
    assert first == again != other


def test_print_and_output_keep_a_seeds_coordinates(cli):
    Path("a.seed").write_text("#version=1.0\n1 0\n1 1\n1 2\n")
    printed = cli("run", "a.seed", "--dimensions", 4, 3, "--generations", 1, "--print", "--output", "new/b.seed").out
    assert printed.startswith("Generation 0\n...\n...\nooo\n...\nGeneration 1\n...\n.o.\n.o.\n.o.\n")
    assert Path("new/b.seed").read_text() == "#version=2.0\n(o) cell: 0, 1\n(o) cell: 1, 1\n(o) cell: 2, 1\n"


def test_cells_outside_the_board_give_a_warning_with_a_size_that_fits(cli):
    Path("a.seed").write_text("#version=1.0\n16 0")
    finished = cli("run", "a.seed", "--json")
    assert finished.json["population"] == 0
    assert "1 cell lies outside" in finished.err
    assert "17 rows and 16 columns" in finished.err
    assert cli("run", "a.seed", "--json", "--dimensions", 17, 16).err == ""


@pytest.mark.parametrize(
    ("words", "phrases"),
    [
        ("--dimensions 0 5", ["--dimensions", "1 to 16,384"]),
        ("--memory 3", ["--memory", "4 to 512"]),
        ("--random nan", ["--random", "0 to 1"]),
        ("--max-update 0.5", ["--max-update", "from 1 up"]),
        ("--generations -1", ["--generations", "from 0 up"]),
        ("--neighbour moore 11 true", ["--neighbour", "1 to 10"]),
        ("--neighbour moore 8 true", ["--neighbour", "less than half"]),
        ("--neighbour hex 1 true", ["--neighbour", "moore, vonNeumann"]),
        ("--birth 9", ["--birth", "0 to 8"]),
        ("--survival -1", ["--survival", "0 to 8"]),
        ("--survival 5...2", ["--survival", "backwards"]),
        ("--rule B2/S34H", ["--rule", "hexagonal"]),
        ("--rule Life --birth 3", ["--rule", "--birth"]),
        ("glider --rule B0/S", ["B0", "--dimensions"]),
        ("glider --seed block", ["one pattern"]),
        ("--output a.bmp", ["--output", ".rle"]),
        ("--output -", ["--output", "name of a file"]),
        ("--output folder/", ["--output", "name of a file"]),
        ("--colour", ["--colour"]),
    ],
)
def test_wrong_usage_is_one_line(cli, words, phrases):
    cli("run", *words.split()).assert_refused(2, *phrases)


def test_an_unwritable_output_is_reported_before_the_run(cli):
    Path("file").touch()
    finished = cli("run", "glider", "--print", "--output", "file/a.rle")
    finished.assert_refused(1, "cannot write", "not a folder")
    assert finished.out == ""


def test_a_failed_output_leaves_the_old_file_whole(cli):
    Path("a.grid").write_text("old")
    words = ("run", "--dimensions", 50, 50, "--unbounded", "--rng", 1, "--output", "a.grid", "--force")
    cli(*words).assert_refused(1, "a grid holds 38x21")
    assert Path("a.grid").read_text() == "old"


@pytest.mark.parametrize(("failure", "raised"), [(KeyboardInterrupt, KeyboardInterrupt), (OSError, GalaxiesError)])
def test_an_interrupted_write_leaves_no_trace(home, failure, raised):
    (home / "a").write_text("old")
    with pytest.raises(raised), replacing(home / "a") as draft:
        draft.write_text("half")
        raise failure
    assert [(path.name, path.read_text()) for path in home.iterdir()] == [("a", "old")]


def test_gzip_on_stdin_and_no_pygame():
    script = "import sys; from galaxies.cli.main import main; main(['run', '-']); print('pygame' in sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script], input=gzip.compress(b"3o!"), text=False)
    assert output.split()[-3:] == [b"period", b"2.", b"False"]


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe in another way")
@pytest.mark.parametrize("has_output", [False, True])
def test_a_closed_pipe_is_no_error(tmp_path, has_output):
    command = [*GALAXIES, "run", "pulsar", "--print", "--keep-going", "--generations", "3000"]
    command += ["--output", tmp_path / "a.rle"] * has_output
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"Generation 0\n"
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    assert process.returncode == 0
    assert not has_output or read_pattern(tmp_path / "a.rle").population == 48
