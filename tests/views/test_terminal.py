"""The interactive view, through a real pseudo-terminal and a terminal emulator."""

import os
import re
import select
import subprocess

import pyte
import pytest

from galaxies import read_pattern
from tests.support.desktop import wait_for
from tests.support.programs import GALAXIES

termios = pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")


class Terminal:
    def __init__(self, words, piped=None, **settings):
        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.slave, (24, 100))
        self.modes = termios.tcgetattr(self.slave)
        self.screen, self.raw = pyte.Screen(100, 24), b""
        self.stream = pyte.ByteStream(self.screen)
        environment = {key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "LINES", "COLUMNS")}
        environment |= {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | settings
        self.process = subprocess.Popen(
            [*GALAXIES, "run", *map(str, words)],
            stdin=subprocess.PIPE if piped else self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={key: value for key, value in environment.items() if value is not None},
            preexec_fn=self.take_terminal,
        )
        if piped:
            self.process.stdin.write(piped)
            self.process.stdin.close()

    def take_terminal(self):
        import fcntl

        os.setsid()
        fcntl.ioctl(self.slave, termios.TIOCSCTTY, 0)

    def text(self):
        while select.select([self.master], [], [], 0.02)[0]:
            self.raw += (data := os.read(self.master, 65536))
            self.stream.feed(data)
        return "\n".join(self.screen.display)

    def see(self, phrase, then_type=b""):
        wait_for(lambda: phrase in self.text())
        os.write(self.master, then_type)

    def colour_of(self, phrase):
        row, line = next((row, line) for row, line in enumerate(self.screen.display) if phrase in line)
        return self.screen.buffer[row][line.index(phrase)].fg

    def finish(self):
        wait_for(lambda: self.text() and self.process.poll() is not None)
        self.text()
        assert termios.tcgetattr(self.slave) == self.modes
        assert not self.screen.cursor.hidden
        assert self.raw.count(b"\x1b[?1049h") == self.raw.count(b"\x1b[?1049l")
        return self.process.returncode


@pytest.fixture
def start():
    opened = []
    yield lambda *words, **options: opened.append(Terminal(words, **options)) or opened[-1]
    for terminal in opened:
        terminal.process.kill()
        terminal.process.wait()
        os.close(terminal.master)
        os.close(terminal.slave)


def test_it_lists_waits_animates_holds_and_reports(start):
    terminal = start("pulsar", "--max-update", 20)
    terminal.see("Space starts")
    assert terminal.colour_of("B3/S23") == "green"
    terminal.see("Space starts", then_type=b" ")
    terminal.see("Finished")
    assert "Generation 3 of 50   Population 48" in terminal.text()
    assert terminal.text().count("██") == 48
    assert terminal.raw.count(b"\x1b[2J") == 1
    terminal.see("Finished", then_type=b" ")
    assert terminal.finish() == 0
    assert "oscillating, with period 3" in terminal.text()


def test_step_ghost_restart_and_an_early_end_that_still_writes(start, tmp_path):
    terminal = start("-", "--step", "--ghost", "--output", tmp_path / "a.rle", piped=b"bo$2bo$3o!")
    terminal.see("Space starts", then_type=b"    ")
    terminal.see("Generation 3 of")
    assert set("█▓▒░") <= set(terminal.text())
    terminal.see("Generation 3 of", then_type=b"x")
    terminal.see("Generation 0 of", then_type=b" q")
    assert terminal.finish() == 0
    assert "Generation 1, population 5" in terminal.text()
    assert read_pattern(tmp_path / "a.rle").population == 5


def test_a_warning_is_yellow_and_escape_leaves(start):
    terminal = start("pulsar", "--dimensions", 5, 5)
    terminal.see("Space starts", then_type=b"\x1b")
    assert terminal.finish() == 0
    assert terminal.colour_of("Warning") == "brown"
    assert b"\x1b[?1049h" not in terminal.raw


def test_ctrl_z_gives_the_terminal_back_and_then_redraws(start):
    terminal = start("pulsar", "--step")
    terminal.see("Space starts", then_type=b" ")
    # With no shell above it, the system lets it run straight on, as after `fg`.
    terminal.see("Generation 0", then_type=b"\x1a")
    wait_for(lambda: terminal.text() and terminal.raw.count(b"\x1b[2J") == 2)
    assert terminal.raw.count(b"\x1b[?1049l") == 1
    terminal.see("Generation 0", then_type=b" q")
    assert terminal.finish() == 0
    assert "Generation 1," in terminal.text()


def test_an_error_is_red(start):
    terminal = start("--memory", 1)
    assert terminal.finish() == 2
    assert terminal.colour_of("--memory") == "red"


def test_a_big_board_fits_space_pauses_and_ctrl_c_restores_the_terminal(start):
    terminal = start("--dimensions", 300, 500, "--generations", 9999)
    terminal.see("Space starts", then_type=b" ")
    terminal.see("Scale 1:4", then_type=b" ")
    terminal.see("Space resumes", then_type=b"\x03")
    assert terminal.finish() == 130
    assert b"Traceback" not in terminal.raw


@pytest.mark.long
@pytest.mark.parametrize(
    ("settings", "cell", "corner", "colours"),
    [
        ({"TERM": "xterm", "COLORTERM": "truecolor"}, "██", "╭", {b"32", b"36"}),
        ({"TERM": "linux"}, "██", "┌", {b"32", b"36"}),
        ({"NO_COLOR": "1"}, "██", "╭", set()),
        ({"PYTHONIOENCODING": "cp1252"}, "##", "+", {b"32", b"90", b"96"}),
    ],
)
def test_it_shows_what_the_terminal_can(start, settings, cell, corner, colours):
    terminal = start("pulsar", "--max-update", 100, **settings)
    terminal.see("Space starts", then_type=b" ")
    terminal.see("Finished")
    assert (terminal.text().count(cell), terminal.text()[0]) == (48, corner)
    assert set(re.findall(rb"\x1b\[([0-9]{2,})m", terminal.raw)) == colours
    assert b"\x1bP" not in terminal.raw


@pytest.mark.parametrize("name", ["dumb", None])
def test_a_dumb_terminal_gets_plain_lines(start, name):
    terminal = start("blinker", "--step", TERM=name)
    terminal.see("Space starts", then_type=b"  ")
    terminal.see("Generation 1 of", then_type=b"q")
    assert terminal.finish() == 0
    assert (terminal.raw.count(b"Generation 0 of"), terminal.raw.decode().count("██")) == (1, 6)
    assert b"\x1b" not in terminal.raw
