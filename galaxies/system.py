"""Everything that differs between Linux, macOS and Windows."""

import ctypes
import errno
import os
import platform
import signal
import stat
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

COMMAND_KEY_IS_CTRL = sys.platform == "darwin"
SOUND_FAILS_SLOWLY = sys.platform == "win32"  # With no device, SDL waits 8 s for one.

_CARD_DEVICES = ("dri/renderD*", "nvidiactl", "dxg")
# Any of these may be on a disk that came from another system.
_SYSTEM_FOLDERS = frozenset(
    (
        "$recycle.bin",
        "recycler",
        "recycled",
        "system volume information",
        "__macosx",
        "lost+found",
        "network trash folder",
        "@eadir",
        "@recycle",
        "#recycle",
        "#snapshot",
    )
)
_GL_SETTINGS = ("LIBGL_", "MESA_", "GALLIUM_", "VGL_", "__GLX_", "force_gl_")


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
    if sys.__stdin__ is None:  # Started with it closed, so Python has nothing to read keys through.
        return False
    if not os.isatty(0):
        with suppress(OSError):
            terminal = os.open("/dev/tty", os.O_RDONLY)
            os.dup2(terminal, 0)
            os.close(terminal)
    return os.isatty(0)


def keep_one_heap() -> None:
    """glibc gives each thread a heap of its own, and what background jobs have freed there is never given back."""
    most_heaps = -8  # M_ARENA_MAX.
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(most_heaps, 1)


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


def terminal_is_dumb() -> bool:
    """Such a terminal only prints lines. A Windows console has no TERM, and is not one."""
    name = os.environ.get("TERM")
    return name in ("dumb", "unknown") if name else sys.platform != "win32"


def terminal_has_few_glyphs() -> bool:
    """The font of Linux's text console has blocks and square corners, but no braille."""
    return os.environ.get("TERM", "").startswith("linux")


def colour_is_wanted() -> bool:
    is_monochrome = terminal_is_dumb() or os.environ.get("TERM", "").startswith("vt")
    return not is_monochrome and not os.environ.get("NO_COLOR")


@contextmanager
def starting_blessed() -> Iterator[None]:
    """The environment in which to make a blessed Terminal, which takes these settings in no other way."""
    colour_settings = ("NO_COLOR", "FORCE_COLOR", "CLICOLOR_FORCE")  # Blessed applies them to moving the cursor too.
    original = {name: os.environ.pop(name) for name in colour_settings if name in os.environ}
    # ANSICON keeps it from asking a question that the Linux console and GNU Screen print as text.
    is_hushed = "TERM" in os.environ and "ANSICON" not in os.environ
    if is_hushed:
        os.environ["ANSICON"] = "1"
    try:
        yield
    finally:
        os.environ.update(original)
        if is_hushed:
            del os.environ["ANSICON"]


def stderr_shows_colour() -> bool:
    is_old_console = sys.platform == "win32" and not os.environ.get("WT_SESSION")
    return bool(sys.stderr and sys.stderr.isatty() and not is_old_console and colour_is_wanted())


def process_space() -> str:
    """Eight hex digits that are the same wherever a process number means the same process."""
    facts = [platform.node()]
    with suppress(OSError):  # On Linux, containers and machines that share a disk may share a host name too.
        facts += [Path("/proc/sys/kernel/random/boot_id").read_text(), str(Path("/proc/self/ns/pid").readlink())]
    return f"{zlib.crc32(ascii(facts).encode()):08x}"


def is_running(process: int) -> bool:
    """In doubt, it is."""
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


def is_hidden(entry: os.DirEntry[str]) -> bool:
    """Whether a file manager would leave it out, as it does the trash and what systems keep for themselves."""
    if entry.name.startswith(".") or entry.name.casefold() in _SYSTEM_FOLDERS:
        return True
    if sys.platform == "win32":
        return entry.is_dir() and bool(entry.stat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN)
    return False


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


@contextmanager
def catching_endings(handler: Callable[[], None]) -> Iterator[None]:
    """Have Ctrl+C, a request to end, and the closing of the terminal call `handler`."""
    if sys.platform == "win32":
        hang_up = signal.SIGBREAK
    else:
        hang_up = signal.SIGHUP
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(hang_up) is not signal.SIG_IGN:  # As it is under nohup.
        numbers.append(hang_up)
    earlier = {number: signal.signal(number, lambda *_: handler()) for number in numbers}
    try:
        yield
    finally:
        for number, earlier_handler in earlier.items():
            signal.signal(number, earlier_handler)


@contextmanager
def catching_lost_display(driver: str, last_words: Callable[[], int]) -> Iterator[None]:
    """When its server goes, Xlib ends the process from inside whichever call notices. `last_words` runs first.

    It must not touch the display, and gives the exit status. SDL's other drivers send an ordinary quit.
    """
    try:
        set_handler = ctypes.CDLL("libX11.so.6").XSetIOErrorHandler if driver == "x11" else None
    except OSError:
        set_handler = None
    if not set_handler:
        yield
        return
    set_handler.argtypes, set_handler.restype = [ctypes.c_void_p], ctypes.c_void_p
    handler = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(lambda _: os._exit(last_words()))
    earlier = set_handler(handler)
    try:
        yield
    finally:
        set_handler(earlier)


def headless_gl_backends() -> list[dict[str, Any]]:
    """Ways to ask moderngl for a context with no window, the best first. Only EGL needs no display either."""
    return [{"backend": "egl"}, {}] if sys.platform == "linux" else [{}]


def may_have_graphics_card() -> bool:
    """Asking the driver takes a fifth of a second and 60 MB. Linux can often tell without, as a card is a device."""
    if sys.platform != "linux":
        return True
    is_set_up_by_hand = any(name.startswith(_GL_SETTINGS) for name in os.environ)
    return is_set_up_by_hand or any(next(Path("/dev").glob(name), None) for name in _CARD_DEVICES)
