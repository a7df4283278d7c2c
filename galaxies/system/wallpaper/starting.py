"""Whether this desktop can have a wallpaper, and which `Host` it needs."""

import os
import sys

from galaxies.system.video import is_wayland_desktop
from galaxies.system.wallpaper.host import Host, no_wallpaper


def check_for_wallpaper() -> None:
    """Raise GalaxiesError if this kind of desktop cannot have a live wallpaper."""
    if sys.platform == "darwin":
        raise no_wallpaper("macOS keeps its desktop to itself")
    if sys.platform != "win32" and is_wayland_desktop():
        raise no_wallpaper("Wayland keeps its desktop to itself")


def prepare_for_wallpaper() -> None:
    """Set what SDL must know of a wallpaper, whatever the user's own variables say. Raises GalaxiesError."""
    check_for_wallpaper()
    os.environ.update(SDL_VIDEO_ALLOW_SCREENSAVER="1", SDL_WINDOW_NO_ACTIVATION_WHEN_SHOWN="1")
    os.environ["SDL_VIDEODRIVER"] = "windows" if sys.platform == "win32" else "x11"


def wallpaper_host() -> Host:
    if sys.platform == "win32":
        from galaxies.system.wallpaper.windows import WindowsHost

        return WindowsHost()
    from galaxies.system.wallpaper.x11 import X11Host

    return X11Host()
