"""What SDL cannot be asked about an X11 display. Without Xlib or a server, each question has its usual answer."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from ctypes import CDLL, CFUNCTYPE, POINTER, Structure, byref, c_char_p, c_int, c_ulong, c_void_p

_USUAL_DEPTH, _USUAL_DPI = 24, 96
_HIGHEST_ID = 2**29 - 1


def _library(name: str) -> CDLL | None:
    with suppress(OSError):
        return CDLL(name)
    return None


@contextmanager
def _connected() -> Iterator[tuple[CDLL, c_void_p] | None]:
    if not (xlib := _library("libX11.so.6")):
        yield None
        return
    xlib.XOpenDisplay.restype = c_void_p
    display = c_void_p(xlib.XOpenDisplay(None))
    try:
        yield (xlib, display) if display else None
    finally:
        if display:
            xlib.XCloseDisplay(display)


def depth() -> int:
    """Return the default screen's colour depth, in bits."""
    with _connected() as connection:
        if not connection:
            return _USUAL_DEPTH
        xlib, display = connection
        return xlib.XDefaultDepth(display, xlib.XDefaultScreen(display))


def scale() -> float:
    """Return the desktop's scale factor, which it announces as the resource Xft.dpi."""
    with _connected() as connection:
        if not connection:
            return 1.0
        xlib, display = connection
        xlib.XResourceManagerString.restype = c_char_p
        resources = xlib.XResourceManagerString(display) or b""
    dpi = re.search(rb"^Xft\.dpi:\s*([0-9]{1,4})", resources, re.MULTILINE)
    return int(dpi[1]) / _USUAL_DPI if dpi else 1.0


class _Monitor(Structure):
    """Xrandr's XRRMonitorInfo."""

    _fields_ = (
        ("name", c_ulong),
        ("flags_and_count", c_int * 3),
        ("place", c_int * 4),
        ("millimetres", c_int * 2),
        ("outputs", c_void_p),
    )


def monitors() -> list[list[int]]:
    """Return the current left, top, width and height of each monitor. SDL's own list stays as it was at the start."""
    with _connected() as connection:
        if not (connection and (xrandr := _library("libXrandr.so.2"))):
            return []
        xlib, display = connection
        xlib.XDefaultRootWindow.restype, xrandr.XRRGetMonitors.restype = c_ulong, POINTER(_Monitor)
        count = c_int()
        if not (found := xrandr.XRRGetMonitors(display, c_ulong(xlib.XDefaultRootWindow(display)), True, byref(count))):
            return []
        places = [list(monitor.place) for monitor in found[: count.value]]
        xrandr.XRRFreeMonitors(found)
        return places


def lacks_window(window: int) -> bool:
    """Return whether the server has no window with this id. Given such an id, SDL would let Xlib end the process."""
    if not 0 < window <= _HIGHEST_ID:
        return True
    with _connected() as connection:
        if not connection:
            return False
        xlib, display = connection
        xlib.XSetErrorHandler.argtypes, xlib.XSetErrorHandler.restype = [c_void_p], c_void_p
        carry_on = CFUNCTYPE(c_int, c_void_p, c_void_p)(lambda *_: 0)
        earlier = xlib.XSetErrorHandler(carry_on)
        try:
            room_for_attributes = (c_ulong * 32)()
            return not xlib.XGetWindowAttributes(display, c_ulong(window), room_for_attributes)
        finally:
            xlib.XSetErrorHandler(earlier)


@contextmanager
def catching_lost_display(driver: str, on_lost: Callable[[], int]) -> Iterator[None]:
    """Call `on_lost` if the X server goes inside the block, and exit with the status that it returns.

    Xlib ends the process from inside whichever call notices, so `on_lost` must not touch the display. SDL's other
    drivers send an ordinary quit.
    """
    if not (driver == "x11" and (xlib := _library("libX11.so.6"))):
        yield
        return
    xlib.XSetIOErrorHandler.argtypes, xlib.XSetIOErrorHandler.restype = [c_void_p], c_void_p
    handler = CFUNCTYPE(c_int, c_void_p)(lambda _: os._exit(on_lost()))
    earlier = xlib.XSetIOErrorHandler(handler)
    try:
        yield
    finally:
        xlib.XSetIOErrorHandler(earlier)
