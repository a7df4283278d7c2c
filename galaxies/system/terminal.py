"""What a terminal can do, and access to its keys and to Ctrl+Z."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO


def is_terminal(stream: IO[str] | None) -> bool:
    if not (stream and stream.isatty()):
        return False
    if sys.platform == "win32":  # There, NUL and serial ports claim to be terminals too.
        import msvcrt

        with suppress(OSError):  # An editor's own terminal has no descriptor.
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
            return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


def reattach_keyboard() -> bool:
    """Point stdin back at the terminal after a pattern came through it, and return whether keys can be read."""
    if sys.__stdin__ is None:  # Started with it closed, so Python has nothing to read keys through.
        return False
    if not is_terminal(sys.__stdin__):
        with suppress(OSError):
            terminal = os.open("CONIN$", os.O_RDWR) if sys.platform == "win32" else os.open("/dev/tty", os.O_RDONLY)
            os.dup2(terminal, 0)
            os.close(terminal)
    return is_terminal(sys.__stdin__)


def catch_suspend(handler: Callable[[], None]) -> None:
    """Make Ctrl+Z call `handler` instead of stopping the program. Call `suspend` to stop it."""
    if sys.platform != "win32":
        signal.signal(signal.SIGTSTP, lambda *_: handler())


def suspend() -> None:
    if sys.platform != "win32":
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(os.getpid(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)


def terminal_is_dumb() -> bool:
    """Return whether the terminal can only print lines. A Windows console has no TERM, but is not dumb."""
    name = os.environ.get("TERM")
    return name in ("dumb", "unknown") if name else sys.platform != "win32"


def terminal_has_few_glyphs() -> bool:
    """Return whether this is Linux's text console, whose font has blocks and square corners but no braille."""
    return os.environ.get("TERM", "").startswith("linux")


def colour_is_wanted() -> bool:
    is_monochrome = terminal_is_dumb() or os.environ.get("TERM", "").startswith("vt")
    return not is_monochrome and not os.environ.get("NO_COLOR")


@contextmanager
def starting_blessed() -> Iterator[None]:
    """Set the environment for making a blessed Terminal, which takes these settings in no other way."""
    colour_settings = ("NO_COLOR", "FORCE_COLOR", "CLICOLOR_FORCE")  # Blessed applies them to moving the cursor too.
    original = {name: os.environ.pop(name) for name in colour_settings if name in os.environ}
    # ANSICON keeps it from asking a question that the Linux console and GNU Screen print as text.
    is_hushed = "TERM" in os.environ and "ANSICON" not in os.environ
    if is_hushed:
        os.environ["ANSICON"] = "1"
    try:
        yield
    finally:
        os.environ.update(original)
        if is_hushed:
            del os.environ["ANSICON"]


def stderr_shows_colour() -> bool:
    is_old_console = sys.platform == "win32" and not os.environ.get("WT_SESSION")
    return is_terminal(sys.stderr) and not is_old_console and colour_is_wanted()
