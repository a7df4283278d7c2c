"""The `galaxies` command: picks a subcommand, and turns every failure into one line."""

import importlib
import io
import signal
import sys

from galaxies.errors import GalaxiesError, cause
from galaxies.system import discard_output, prepare_libraries
from galaxies.views import console

_SUBCOMMANDS = ("run", "render", "info", "patterns")
_INTERRUPTED = 130


def main(words: list[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    command, words = (words[0], words[1:]) if words and words[0] in _SUBCOMMANDS else ("show", words)
    prepare_libraries()
    signal.signal(
        signal.SIGTERM, signal.default_int_handler
    )  # So that it too removes drafts and restores the terminal.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        # Each command is imported only when asked for, so that the terminal never loads pygame.
        importlib.import_module(f"galaxies.cli.{command}").main(words)
        if sys.stdout:
            sys.stdout.flush()
    except GalaxiesError as error:
        console.complain(str(error))
        return error.exit_status
    except BrokenPipeError:
        discard_output(sys.stdout.fileno())
    except OSError as error:
        console.complain(f"{error.filename or 'input or output failed'}: {cause(error)}")
        discard_output(1)
        return 1
    except MemoryError:
        console.complain("out of memory; try a smaller board or picture")
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0
