"""Lines for the person at the command line: errors, warnings and progress, all on stderr."""

import math
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from galaxies.system.terminal import is_terminal, stderr_shows_colour
from galaxies.text import printable

if TYPE_CHECKING:
    from tqdm import tqdm

_RED, _YELLOW, _PLAIN = "\x1b[31m", "\x1b[33m", "\x1b[0m"
_TERMINAL_DELAYS, _LOG_DELAYS = (0.5, 0.1), (2.0, 2.0)  # Seconds before a bar appears, and between its updates.
_TO_THE_CALLER = 6  # Frames of the stack, through two context managers.
_CLOCK_INTERVAL = 0.2  # Seconds.
_WARNINGS_KEPT = ContextVar[list[str] | None]("warnings", default=None)  # While a program has called us.


@contextmanager
def as_a_library() -> Iterator[None]:
    """Print nothing but progress that someone is watching. Warnings become Python's own, at the end."""
    kept: list[str] = []
    token = _WARNINGS_KEPT.set(kept)
    try:
        yield
    finally:
        _WARNINGS_KEPT.reset(token)
    for text in kept:
        warnings.warn(printable(text), stacklevel=_TO_THE_CALLER)


def complain(text: str) -> None:
    """Print an error."""
    _say(f"galaxies: {text}", _RED)


def warn(text: str) -> None:
    if (kept := _WARNINGS_KEPT.get()) is None:
        _say(f"galaxies: warning: {text}", _YELLOW)
    elif text not in kept:
        kept.append(text)


class ProgressBar(AbstractContextManager["ProgressBar"]):
    """A progress bar that appears only once the work has proved long. A log file gets a line now and then.

    Loading tqdm would be a tenth of a short command's time, so that too is put off until then.
    """

    def __init__(self, is_wanted: bool, **settings: Any) -> None:
        self.done = 0
        self._is_terminal, self._settings = is_terminal(sys.stderr), settings
        is_wanted &= self._is_terminal or "ipykernel" in sys.modules or _WARNINGS_KEPT.get() is None
        delay, self._interval = _TERMINAL_DELAYS if self._is_terminal else _LOG_DELAYS
        self._began, self._delay = time.time(), delay if is_wanted else math.inf
        self._shown: tqdm[Any] | None = None

    def __exit__(self, *_: object) -> None:
        if self._shown is not None:
            self._shown.close()

    def update(self, more: int = 1) -> None:
        self.done += more
        if self._shown is None and time.time() > self._began + self._delay:
            from tqdm import tqdm

            delays: dict[str, Any] = {"delay": self._delay, "mininterval": self._interval, "miniters": 0}
            self._shown = tqdm(leave=not self._is_terminal, **delays, **self._settings)
            self._shown.start_t = self._shown.last_print_t = self._began
        if self._shown is not None:
            self._shown.update(self.done - self._shown.n)

    def reach(self, done: int) -> None:
        """Set the total that has been done."""
        self.update(done - self.done)


def progress_bar(total: int, unit: str, is_wanted: bool = True) -> ProgressBar:
    return ProgressBar(is_wanted, total=total, unit=f" {unit}")


@contextmanager
def working(task: str, is_wanted: bool = True) -> Iterator[None]:
    """Show a progress line with a running clock, for work that cannot count its own steps."""
    is_over = threading.Event()
    with ProgressBar(is_wanted, desc=printable(task), bar_format="{desc} [{elapsed}]") as bar:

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


def _say(text: str, colour: str) -> None:
    text = printable(text)
    print(f"{colour}{text}{_PLAIN}" if stderr_shows_colour() else text, file=sys.stderr)
