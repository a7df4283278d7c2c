"""Where the monitors are, how dense, and waiting for them to refresh. SDL's video must be running."""

import ctypes
import sys
from contextlib import suppress

import pygame

from galaxies.system import x11

_USUAL_DPI = 96
_LARGEST_SCALE = 4.0


def monitors() -> list[pygame.Rect]:
    """Return where each monitor lies on the desktop at present."""
    if pygame.display.get_driver() == "x11" and (found := x11.monitors()):
        return [pygame.Rect(monitor) for monitor in found]
    places = [(ctypes.c_int * 4)(0, 0, *size) for size in pygame.display.get_desktop_sizes()]
    if sdl := _sdl():
        for number, place in enumerate(places):
            sdl.SDL_GetDisplayBounds(number, place)
    return [pygame.Rect(*place) for place in places]


def enable_vsync() -> None:
    """Turn on OpenGL's vsync, so that pictures do not tear. Some drivers cannot, so frames are capped too."""
    if sdl := _sdl():
        sdl.SDL_GL_SetSwapInterval(1)


def window_scale(monitor: int) -> float:
    """Return the scale factor that Galaxies must apply itself on `monitor`.

    X11 and Windows measure windows in pixels. Wayland and macOS enlarge them by themselves.
    """
    scale, driver = 1.0, pygame.display.get_driver()
    if driver == "x11":
        scale = x11.scale()
    elif driver == "windows" and (sdl := _sdl()):
        dpi = ctypes.c_float(_USUAL_DPI)
        sdl.SDL_GetDisplayDPI(monitor, None, ctypes.byref(dpi), None)
        scale = dpi.value / _USUAL_DPI
    return min(max(1.0, scale), _LARGEST_SCALE)


class DrawableSize:
    """A reader of an OpenGL window's size in pixels, which on a dense monitor is more than pygame says."""

    def __init__(self) -> None:
        self._sdl = _sdl()
        if self._sdl:
            self._sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p

    @property
    def works(self) -> bool:
        return self._sdl is not None

    def pixels_of(self, window: pygame.Window) -> tuple[int, int]:
        if not self._sdl:
            return window.size
        width, height = ctypes.c_int(), ctypes.c_int()
        own = ctypes.c_void_p(self._sdl.SDL_GetWindowFromID(window.id))
        self._sdl.SDL_GL_GetDrawableSize(own, ctypes.byref(width), ctypes.byref(height))
        return width.value, height.value


def _sdl() -> ctypes.CDLL | None:
    """Return the SDL that pygame has loaded. Outside Windows, a library lends the names of those that it depends on."""
    with suppress(OSError):
        library = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else sys.modules["pygame.base"].__file__)
        return library if hasattr(library, "SDL_GL_GetDrawableSize") else None
    return None
