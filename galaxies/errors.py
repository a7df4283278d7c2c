"""Failures that the user can mend. Each message is one line that names the cause."""


class GalaxiesError(Exception):
    """A file or device failed."""

    exit_status = 1


class UsageError(GalaxiesError):
    """The command line or the config file asks for something impossible."""

    exit_status = 2


class PatternError(GalaxiesError, ValueError):
    """A pattern cannot be read, written or run."""


class RuleError(GalaxiesError, ValueError):
    """A rule or board is malformed or not supported."""


class SceneError(GalaxiesError):
    """A scene of the user's own has failed. It names the file and the line."""


class KeywordError(UsageError, TypeError):
    """A function was given a keyword that it does not have, or the wrong kind of value."""


def cause(error: BaseException) -> str:
    """Why something failed, without the error number and path that OSError adds."""
    return getattr(error, "strerror", None) or str(error) or type(error).__name__


def failure_of(error: OSError) -> str:
    """For one that nothing nearer has put into words."""
    return f"{error.filename or 'input or output failed'}: {cause(error)}"
