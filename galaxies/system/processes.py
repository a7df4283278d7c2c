"""Other processes, the signals that end this one, and interrupting code that runs for too long."""

import ctypes
import os
import platform
import signal
import subprocess
import sys
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any


def process_space() -> str:
    """Return eight hex digits that are the same wherever a process id means the same process."""
    facts = [platform.node()]
    with suppress(OSError):  # On Linux, containers and machines that share a disk may share a host name too.
        facts += [Path("/proc/sys/kernel/random/boot_id").read_text(), str(Path("/proc/self/ns/pid").readlink())]
    return f"{zlib.crc32(ascii(facts).encode()):08x}"


def is_running(process: int) -> bool:
    """Return whether the process with this id is running, or True if in doubt."""
    if sys.platform == "win32":  # There, os.kill would end the process.
        synchronize, no_such_process, has_ended = 0x100000, 87, 0
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.OpenProcess.restype = ctypes.c_void_p
        handle = ctypes.c_void_p(kernel.OpenProcess(synchronize, False, process))
        if not handle:
            return ctypes.get_last_error() != no_such_process
        state = kernel.WaitForSingleObject(handle, 0)
        kernel.CloseHandle(handle)
        return state != has_ended
    try:
        os.kill(process, 0)
    except (OSError, OverflowError) as error:
        return not isinstance(error, ProcessLookupError)
    return True


@contextmanager
def catching_quit_signals(handler: Callable[[], None]) -> Iterator[None]:
    """Make Ctrl+C, a request to end, and the closing of the terminal call `handler` inside the block."""
    if sys.platform == "win32":
        hang_up = signal.SIGBREAK
    else:
        hang_up = signal.SIGHUP
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(hang_up) is not signal.SIG_IGN:  # As it is under nohup.
        numbers.append(hang_up)
    if threading.current_thread() is not threading.main_thread():
        numbers = []
    numbers = [number for number in numbers if signal.getsignal(number) is not None]  # Or it could not be put back.
    earlier = {number: signal.signal(number, lambda *_: handler()) for number in numbers}
    try:
        yield
    finally:
        for number, earlier_handler in earlier.items():
            signal.signal(number, earlier_handler)


def apart_from_the_terminal() -> dict[str, Any]:
    """Return the keywords for a Popen that the terminal's Ctrl+C and closing do not reach."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    return {"start_new_session": True}


class Overdue(BaseException):
    """The interruption that `time_limit` raises. It is no Exception, so that no code catches it by accident."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise Overdue inside the block once it has run for `seconds`."""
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
    """Raise Overdue inside the block from a timer thread. Unlike a signal, this cannot cut a sleep short."""
    thread, claim = ctypes.c_ulong(threading.get_ident()), threading.Lock()

    def interrupt() -> None:
        if claim.acquire(blocking=False):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Overdue))

    timer = threading.Timer(seconds, interrupt)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if not claim.acquire(blocking=False):
            timer.join()  # So that an interruption that is on its way arrives here, and not later.
