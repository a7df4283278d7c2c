"""Lines for the person at the command line: errors, warnings and progress, all on stderr."""

import sys
from typing import TYPE_CHECKING, Any

from galaxies.system import stderr_shows_colour
from galaxies.text import printable

if TYPE_CHECKING:
    from tqdm import tqdm

    from galaxies.show.show import Show

_RED, _YELLOW, _PLAIN = "\x1b[31m", "\x1b[33m", "\x1b[0m"


def complain(text: str) -> None:
    _say(f"galaxies: {text}", _RED)


def warn(text: str) -> None:
    _say(f"galaxies: warning: {text}", _YELLOW)


def print_warnings(show: "Show") -> None:
    while show.notes.unreported:
        warn(show.notes.unreported.popleft())


def progress_bar(total: int, unit: str, is_wanted: bool = True) -> "tqdm[Any]":
    """It appears only once the work has proved long. A log file gets a line now and then, not a flood."""
    from tqdm import tqdm

    is_terminal = sys.stderr.isatty()
    delay, interval = (0.5, 0.1) if is_terminal else (2, 2)
    return tqdm(
        total=total, unit=f" {unit}", delay=delay, mininterval=interval, leave=not is_terminal, disable=not is_wanted
    )


def _say(text: str, colour: str) -> None:
    text = printable(text)
    print(f"{colour}{text}{_PLAIN}" if stderr_shows_colour() else text, file=sys.stderr)
