"""Interrupting code that runs for too long."""

import ctypes
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Overdue(BaseException):
    """Not an Exception, so that the interrupted code does not catch it by accident."""


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Raise Overdue inside the block once it has run for so long."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        with _by_a_timer_thread(seconds):
            yield
        return

    def interrupt(*_: object) -> None:
        raise Overdue

    handler, earlier = signal.signal(signal.SIGALRM, interrupt), signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *earlier)
        signal.signal(signal.SIGALRM, handler)


@contextmanager
def _by_a_timer_thread(seconds: float) -> Iterator[None]:
    """Unlike a signal, this cannot cut a sleep short."""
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
