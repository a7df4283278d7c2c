"""Failures that the user can mend. Each message is one line that names the cause."""

from collections.abc import Iterator
from contextlib import contextmanager


class GalaxiesError(Exception):
    """A failure to report in one line, such as that of a file or device."""

    exit_status = 1


class UsageError(GalaxiesError):
    """An impossible request on the command line or in the config file."""

    exit_status = 2


class PatternError(GalaxiesError, ValueError):
    """A failure to read, write or run a pattern."""


class RuleError(GalaxiesError, ValueError):
    """A malformed or unsupported rule or board."""


class SceneError(GalaxiesError):
    """A failure in a scene of the user's own. The message names the file and the line."""


class KeywordError(UsageError, TypeError):
    """An unknown keyword, or the wrong kind of value, in a call to a function."""


class ArgumentError(UsageError, ValueError):
    """A value of the right kind that cannot be used, in a call to a function."""


def cause(error: BaseException) -> str:
    """Return the reason for `error`, without the error number and path that OSError adds."""
    return getattr(error, "strerror", None) or str(error) or type(error).__name__


@contextmanager
def explaining_system_errors() -> Iterator[None]:
    """Turn an OSError or a MemoryError that no code nearer to it has explained into a GalaxiesError."""
    try:
        yield
    except OSError as error:
        raise GalaxiesError(f"{error.filename or 'input or output failed'}: {cause(error)}") from error
    except MemoryError:
        raise GalaxiesError("out of memory; try a smaller board or picture") from None
