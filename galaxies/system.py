"""Everything that differs between Linux, macOS and Windows."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

COMMAND_KEY_IS_CTRL = sys.platform == "darwin"


def prepare_libraries() -> None:
    """Call before any of them is imported."""
    # Our matrices are small. More threads would only spin between frames, and burn a core each.
    os.environ.update(OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "galaxies")
    # A terminal that does not answer blessed's questions would otherwise hold everything up for seconds.
    os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.1")


def prepare_sdl(allow_screensaver: bool, host_window: int | None) -> None:
    """SDL reads these as it starts. The user's own settings win, except when drawing for XScreenSaver."""
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", str(int(allow_screensaver)))
    if host_window is not None:
        os.environ.update(SDL_WINDOWID=str(host_window), SDL_VIDEODRIVER="x11")


def tune_video(driver: str) -> None:
    """X11 takes pixels straight from shared memory. SDL's detour through OpenGL can cost 20 times as much."""
    if driver == "x11":
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def is_unseen(driver: str) -> bool:
    """With no display SDL silently falls back on a driver that shows nothing."""
    return driver in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER")


def xscreensaver_window() -> str | None:
    return os.environ.get("XSCREENSAVER_WINDOW") or None


def reattach_keyboard() -> bool:
    """Point standard input back at the terminal after a pattern came through it. Says whether keys can be read."""
    if sys.platform == "win32":
        return True
    if not os.isatty(0):
        with suppress(OSError):
            terminal = os.open("/dev/tty", os.O_RDONLY)
            os.dup2(terminal, 0)
            os.close(terminal)
    return os.isatty(0)


def release_free_memory() -> None:
    """glibc keeps freed pictures in its heap, so resizing and zooming would slowly swell the process."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def catch_suspend(handler: Callable[[], None]) -> None:
    """Have Ctrl+Z call `handler` and not stop the program, which `suspend` then does."""
    if sys.platform != "win32":
        signal.signal(signal.SIGTSTP, lambda *_: handler())


def suspend() -> None:
    if sys.platform != "win32":
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(os.getpid(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)


def stderr_shows_colour() -> bool:
    is_old_console = sys.platform == "win32" and not os.environ.get("WT_SESSION")
    is_unwanted = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return bool(sys.stderr and sys.stderr.isatty() and not is_old_console and not is_unwanted)


def discard_output(descriptor: int) -> None:
    sink = os.open(os.devnull, os.O_WRONLY)
    os.dup2(sink, descriptor)
    os.close(sink)


@contextmanager
def native_stderr_muted() -> Iterator[None]:
    """ALSA and the mp3 decoder print pages of their own, where one line of ours is enough."""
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
