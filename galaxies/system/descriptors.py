"""Standard input, output and error, below Python's streams."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def fill_closed_descriptors() -> None:
    """After `2>&-`, the next file opened would be number 2, and a library's messages would be written into it."""
    with suppress(OSError):
        while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
            pass
        os.close(descriptor)


def means_nobody_reads(error: OSError) -> bool:
    """Whether a write failed only because its pipe or descriptor is closed."""
    is_closed_windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL
    return is_closed_windows_pipe or error.errno in (errno.EPIPE, errno.EBADF, errno.ECONNRESET)


def discard_output(descriptor: int) -> None:
    sink = os.open(os.devnull, os.O_WRONLY)
    os.dup2(sink, descriptor)
    os.close(sink)


@contextmanager
def native_stderr_muted() -> Iterator[None]:
    if sys.__stderr__ is None:  # Started with no console.
        yield
        return
    original = os.dup(2)
    discard_output(2)
    try:
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)


def encoding_for_pipes() -> str | None:
    """None leaves it to Python. On Windows that would choose a code page that holds only one alphabet."""
    return "utf-8" if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING") else None
