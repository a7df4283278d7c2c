"""What SDL and OpenGL need to be told on each kind of display."""

import os
import sys
from pathlib import Path
from typing import Any

from galaxies.system import x11

_DEEP_COLOUR = 30
_CARD_DEVICES = ("dri/renderD*", "nvidiactl", "dxg")
_GL_SETTINGS = ("LIBGL_", "MESA_", "GALLIUM_", "VGL_", "__GLX_", "force_gl_")


def prepare_sdl(allow_screensaver: bool, host_window: int | None, stays_on_top: bool) -> None:
    """Set the variables that SDL reads as it starts. The user's own win, except when drawing for XScreenSaver."""
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", str(int(allow_screensaver)))
    if host_window is not None and sys.platform == "win32":
        os.environ["SDL_VIDEODRIVER"] = "windows"
    elif host_window is not None:
        os.environ.update(SDL_WINDOWID=str(host_window), SDL_VIDEODRIVER="x11")
    elif is_wayland_desktop() and not stays_on_top:  # SDL prefers Xwayland, where alone a window can stay on top.
        os.environ.setdefault("SDL_VIDEODRIVER", "wayland,x11")


def is_wayland_desktop() -> bool:
    return bool(os.environ.get("WAYLAND_DISPLAY"))


def tune_video(driver: str) -> None:
    """Have SDL give X11 its pixels through shared memory, as the detour through OpenGL can cost 20 times as much.

    A screen of 30 bits keeps the detour, which is the only way to it.
    """
    if driver == "x11":
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", str(int(x11.depth() == _DEEP_COLOUR)))


def knows_window_position(driver: str) -> bool:
    return driver != "wayland"


def knows_pointer_position(driver: str) -> bool:
    """Return whether the pointer can be located anywhere. Xwayland sees it only over its own windows."""
    return driver != "wayland" and not (driver == "x11" and is_wayland_desktop())


def is_unseen(driver: str) -> bool:
    """Return whether SDL has silently fallen back on a driver that shows nothing, as it does with no display."""
    return driver in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER")


def xscreensaver_window() -> str | None:
    return os.environ.get("XSCREENSAVER_WINDOW") or None


def headless_gl_backends() -> list[dict[str, Any]]:
    """Return moderngl's keywords for each context with no window, the best first. Only EGL needs no display either."""
    return [{"backend": "egl"}, {}] if sys.platform == "linux" else [{}]


def may_have_graphics_card() -> bool:
    """Return False only if there is surely no graphics card.

    Asking the driver takes a fifth of a second and 60 MB. Linux can often tell without, as a card is a device.
    """
    if sys.platform != "linux":
        return True
    is_set_up_by_hand = any(name.startswith(_GL_SETTINGS) for name in os.environ)
    return is_set_up_by_hand or any(next(Path("/dev").glob(name), None) for name in _CARD_DEVICES)
