"""Losing stdout or stderr never costs an output file."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from galaxies import read_pattern
from galaxies.views import console
from tests.support.programs import GALAXIES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a POSIX shell and /dev/full")

RUN_WITH_A_WARNING = ("run", "pulsar", "--rule", "B38/S23", "--print", "--keep-going", "-o", "a.seed")
DISK_IS_FULL = "galaxies: cannot write to stdout: No space left on device\n"


@pytest.fixture
def lose(cli, monkeypatch):
    """Runs the command in this process, with one stream lost in one way."""

    def call(stream, way, *words):
        reader, writer = os.pipe()
        os.close(reader)
        with (
            os.fdopen(writer, "w", buffering=1) as pipe,
            Path("/dev/full").open("w", buffering=1) as full,
            monkeypatch.context() as patch,
        ):
            patch.setattr(sys, stream, {"pipe": pipe, "full": full, "closed": None}[way])
            return cli(*words)

    return call


def in_shell(redirection, command, folder):
    return subprocess.run(["sh", "-c", f'"$@" {redirection}', "sh", *command], cwd=folder, capture_output=True)


@pytest.mark.parametrize("way", ["pipe", "full", "closed"])
@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_run_writes_its_file(lose, stream, way):
    finished = lose(stream, way, *RUN_WITH_A_WARNING)
    assert read_pattern("a.seed").population == 72
    is_failure = (stream, way) == ("stdout", "full")
    assert (finished.status, finished.err.endswith(DISK_IS_FULL)) == (int(is_failure), is_failure)
    assert "warning" not in finished.out


@pytest.mark.parametrize("way", ["pipe", "full", "closed"])
def test_render_writes_its_film(lose, way, monkeypatch):
    monkeypatch.setattr(console, "_LOG_DELAYS", (0, 0))
    assert lose("stderr", way, "render", "glider", "--generations", 2, "--size", "64x48", "-o", "a.gif").status == 0
    with Image.open("a.gif") as film:
        assert film.n_frames == 3


@pytest.mark.parametrize("words", ["run acorn --json", "info block", "patterns"])
def test_a_closed_stdout_is_a_clean_exit(lose, words):
    assert lose("stdout", "closed", *words.split()) == (0, "", "")


def test_printing_for_nobody_stops(lose):
    assert lose("stdout", "pipe", "run", "block", "--print", "--keep-going", "--generations", 10**5) == (0, "", "")


def test_an_error_keeps_its_status_without_stderr(lose):
    assert lose("stderr", "full", "run", "--memory", 1) == (2, "", "")


@pytest.mark.parametrize(("redirection", "status", "said"), [(">&-", 0, ""), (">/dev/full", 1, DISK_IS_FULL)])
def test_help_with_nowhere_to_go(tmp_path, redirection, status, said):
    finished = in_shell(redirection, [*GALAXIES, "patterns", "--help"], tmp_path)
    assert (finished.returncode, finished.stderr.decode()) == (status, said)


def test_a_file_never_takes_the_number_of_a_closed_stream(tmp_path):
    script = "from galaxies.cli.main import main; main(['patterns']); raise SystemExit(open('a', 'w').fileno())"
    assert in_shell("<&- >&- 2>&-", [sys.executable, "-c", script], tmp_path).returncode == 3
