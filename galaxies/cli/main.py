"""The `galaxies` command: picks a subcommand, and turns every failure into one line."""

import importlib
import signal
import sys
from collections.abc import Callable

from galaxies.errors import GalaxiesError, explaining_system_errors
from galaxies.system import streams
from galaxies.system.libraries import prepare_libraries
from galaxies.system.streams import fill_closed_descriptors
from galaxies.views import console

_SUBCOMMANDS = ("run", "render", "info", "patterns", "desktop", "send")
_INTERRUPTED = 130


def main(words: list[str] | None = None, complain: Callable[[str], None] = console.complain) -> int:
    """Run a command line, and return its exit status. Any error message goes to `complain`."""
    words = sys.argv[1:] if words is None else words
    command, words = (words[0], words[1:]) if words and words[0] in _SUBCOMMANDS else ("show", words)
    fill_closed_descriptors()
    prepare_libraries()
    # So that SIGTERM, like Ctrl+C, removes drafts and restores the terminal.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with streams.guarded_stderr():
        return _exit_status_of(command, words, complain)


def _exit_status_of(command: str, words: list[str], complain: Callable[[str], None]) -> int:
    try:
        with explaining_system_errors(), streams.guarded_stdout():
            # Each command is imported only when asked for, so that the terminal never loads pygame.
            importlib.import_module(f"galaxies.cli.{command}").main(words)
    except GalaxiesError as error:
        complain(str(error))
        return error.exit_status
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0
