"""Lines for the person at the command line: errors, warnings and progress, all on stderr."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from galaxies.system import stderr_shows_colour
from galaxies.text import printable

if TYPE_CHECKING:
    from tqdm import tqdm

_RED, _YELLOW, _PLAIN = "\x1b[31m", "\x1b[33m", "\x1b[0m"
_TERMINAL_PACE, _LOG_PACE = (0.5, 0.1), (2.0, 2.0)  # Seconds before a bar appears, and between its updates.
_CLOCK_INTERVAL = 0.2


def complain(text: str) -> None:
    _say(f"galaxies: {text}", _RED)


def warn(text: str) -> None:
    _say(f"galaxies: warning: {text}", _YELLOW)


def progress_bar(total: int, unit: str, is_wanted: bool = True) -> "tqdm[Any]":
    return _bar(total=total, unit=f" {unit}", miniters=0, disable=not is_wanted)


@contextmanager
def working(task: str, is_wanted: bool = True) -> Iterator[None]:
    """A progress line with a running clock, for work that cannot count its own steps."""
    is_over = threading.Event()
    with _bar(desc=printable(task), bar_format="{desc} [{elapsed}]", miniters=0, disable=not is_wanted) as bar:

        def keep_time() -> None:
            while not is_over.wait(_CLOCK_INTERVAL):
                bar.update(0)

        clock = threading.Thread(target=keep_time, daemon=True)
        clock.start()
        try:
            yield
        finally:
            is_over.set()
            clock.join()


def _bar(**settings: Any) -> "tqdm[Any]":
    """It appears only once the work has proved long. A log file gets a line now and then, not a flood."""
    from tqdm import tqdm

    is_terminal = sys.stderr.isatty()
    delay, interval = _TERMINAL_PACE if is_terminal else _LOG_PACE
    return tqdm(delay=delay, mininterval=interval, leave=not is_terminal, **settings)


def _say(text: str, colour: str) -> None:
    text = printable(text)
    print(f"{colour}{text}{_PLAIN}" if stderr_shows_colour() else text, file=sys.stderr)
