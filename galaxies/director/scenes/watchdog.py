"""Interrupting the viewer's own code if it runs for too long."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Overdue(BaseException):
    """Not an Exception, so that the interrupted code does not catch it by accident."""


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Raise Overdue inside the block once it has run for so long. Unlike an alarm signal, this works on Windows."""
    thread, turn = ctypes.c_ulong(threading.get_ident()), threading.Lock()

    def interrupt() -> None:
        if turn.acquire(blocking=False):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Overdue))

    timer = threading.Timer(seconds, interrupt)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if not turn.acquire(blocking=False):
            timer.join()  # So that an interruption that is on its way arrives here, and not later.
