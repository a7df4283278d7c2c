"""Settings for the libraries that we load, and for the C library's heap."""

import ctypes
import os
import sys


def sound_fails_slowly() -> bool:
    """Return whether SDL will use its usual audio driver on Windows, which waits 8 s if there is no device."""
    return sys.platform == "win32" and os.environ.get("SDL_AUDIODRIVER", "wasapi").lower() == "wasapi"


def prepare_libraries() -> None:
    """Set the environment variables that numpy, pygame and blessed read. Call this before importing any of them."""
    # Our matrices are small. More threads would only spin between frames, and burn a core each.
    os.environ.update(OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    for name in ("SDL_VIDEO_X11_WMCLASS", "SDL_VIDEO_WAYLAND_WMCLASS"):  # By which a desktop finds our launcher entry.
        os.environ.setdefault(name, "galaxies")
    # A terminal that does not answer blessed's questions would otherwise hold everything up for seconds.
    os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.1")


def keep_one_heap() -> None:
    """Stop glibc from giving each thread its own heap, where what background jobs free is never given back."""
    most_heaps = -8  # M_ARENA_MAX.
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(most_heaps, 1)


def release_free_memory() -> None:
    """Trim glibc's heap. It keeps freed pictures, so changes of view and size would slowly swell the process."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
