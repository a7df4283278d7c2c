"""Standard output and error that cannot fail, so that losing them never costs the work in hand.

The file descriptors below them are looked after too, as native libraries write straight to those.
"""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO

from galaxies.errors import GalaxiesError, cause


@contextmanager
def guarded_stderr() -> Iterator[None]:
    """Ignore failures to write to stderr inside the block, as there is nowhere left to report them."""
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding=_encoding_for_pipes(), errors="backslashreplace")
    stream: Any = _GuardedStream(sys.stderr)
    with redirect_stderr(stream):
        try:
            yield
        finally:
            stream.flush()


@contextmanager
def libraries_hushed() -> Iterator[None]:
    """Discard what native libraries print to stderr inside the block. Python's stderr still gets through.

    ALSA, drivers and decoders print pages of their own, from any thread.
    """
    with ExitStack() as stack:
        with suppress(OSError):  # Raised by a stderr that is no file.
            if sys.stderr.fileno() == 2:
                ours = os.fdopen(os.dup(2), "w", buffering=1, encoding=sys.stderr.encoding, errors="backslashreplace")
                stack.enter_context(ours)
                stack.enter_context(redirect_stderr(ours))
                stack.enter_context(guarded_stderr())
        stack.enter_context(_native_stderr_muted())
        yield


@contextmanager
def guarded_stdout() -> Iterator[None]:
    """Delay a failure of stdout, such as a full disk, until the block has done its work. A closed pipe is ignored."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=_encoding_for_pipes(), errors="replace")
    stream: Any = _GuardedStream(sys.stdout)
    with redirect_stdout(stream):
        try:
            yield
        except SystemExit:  # This is how --help ends.
            _finish(stream)
            raise
        finally:
            stream.flush()
        _finish(stream)


def stdout_is_lost() -> bool:
    """Return whether stdout has failed inside `guarded_stdout`, so that further output is dropped."""
    stream: object = sys.stdout
    return isinstance(stream, _GuardedStream) and stream.failure is not None


def fill_closed_descriptors() -> None:
    """Open the null device on any of descriptors 0 to 2 that is closed.

    After `2>&-`, the next file opened would be number 2, and a library's messages would be written into it.
    """
    with suppress(OSError):
        while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
            pass
        os.close(descriptor)


def discard_output(descriptor: int) -> None:
    sink = os.open(os.devnull, os.O_WRONLY)
    os.dup2(sink, descriptor)
    os.close(sink)


class _GuardedStream:
    """A wrapper that passes text on to a stream until that first fails, and drops it from then on."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream or io.StringIO()
        self.failure = None if stream else OSError(errno.EBADF, "it was closed from the start")

    def write(self, text: str) -> int:
        if not self.failure:
            try:
                self._stream.write(text)
            except OSError as error:
                self._give_up(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def _give_up(self, error: OSError) -> None:
        self.failure = self.failure or error
        # Or Python would fail again on what is left in the buffer, as it exits.
        with suppress(OSError):
            discard_output(self._stream.fileno())


def _finish(stdout: _GuardedStream) -> None:
    stdout.flush()
    if stdout.failure and not _means_nobody_reads(stdout.failure):
        raise GalaxiesError(f"cannot write to stdout: {cause(stdout.failure)}")


def _means_nobody_reads(error: OSError) -> bool:
    """Return whether a write failed only because its pipe or descriptor is closed."""
    is_closed_windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL
    return is_closed_windows_pipe or error.errno in (errno.EPIPE, errno.EBADF, errno.ECONNRESET)


def _encoding_for_pipes() -> str | None:
    """Return UTF-8 on Windows, where Python would choose a code page of one alphabet, or None to let Python choose."""
    return "utf-8" if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING") else None


@contextmanager
def _native_stderr_muted() -> Iterator[None]:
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
