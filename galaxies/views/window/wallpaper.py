"""`--wallpaper`: a window that lives behind the desktop's icons, on one monitor."""

import time
from dataclasses import replace

import pygame

from galaxies.system.monitors import enable_vsync, monitors
from galaxies.system.wallpaper.host import Rect
from galaxies.system.wallpaper.starting import wallpaper_host
from galaxies.views.window.own_window import OwnWindow, no_such_monitor
from galaxies.views.window.window import Placement, Shape

_BETWEEN_POLLS = 0.5  # Seconds.
_POLLS_A_FITTING = 4


class WallpaperWindow(OwnWindow):
    """A window that takes no input, and keeps to its monitor as that changes."""

    def __init__(self, placement: Placement) -> None:
        present = monitors()  # There may be more than SDL counts, as one screen can be split.
        if placement.display >= len(present):
            raise no_such_monitor(placement.display, len(present))
        super().__init__(replace(placement, display=0))
        self._desktop = present[placement.display].size
        self._host, self._monitor = wallpaper_host(), placement.display
        self._place: Rect | None = None  # None while its monitor is unplugged.
        self._polled_at, self._polls, self._is_in_sight = 0.0, 0, True

    @property
    def has_gone(self) -> bool:
        return self._host.has_gone()

    def is_in_sight(self) -> bool:
        if (now := time.monotonic()) > self._polled_at + _BETWEEN_POLLS:
            self._polled_at, self._polls = now, self._polls + 1
            if self._polls % _POLLS_A_FITTING == 0:
                self.fit_to_monitor()
            self._is_in_sight = self._place is not None and self._host.is_in_sight()
        return self._is_in_sight

    def appear(self, with_opengl: bool) -> None:
        if not with_opengl:
            self._destroy()
            self._create(with_opengl=False)
            self._screen()  # This may make the window anew.
        self._place = None
        self.fit_to_monitor()
        if with_opengl:
            enable_vsync()

    def fit_to_monitor(self) -> None:
        """Fit its own monitor, or hide while there is no such one."""
        monitor = monitors()[self._monitor : self._monitor + 1]
        was, self._place = self._place, (*monitor[0].topleft, *monitor[0].size) if monitor else None
        if self._place == was:
            return
        if not self._place:
            self.window.hide()
            return
        self.window.size = self._place[2:]
        if not was:
            self._host.adopt(self.window.handle)
            self.window.show()
        self._host.show_at(self._place)

    def close(self) -> None:
        super().close()
        self._host.close()

    def toggle(self, shape: Shape) -> None:
        return

    def focus(self) -> None:
        return

    def _create(self, with_opengl: bool) -> None:
        self._has_opengl = with_opengl
        self._window = pygame.Window(
            "Galaxies wallpaper", self._desktop, self._position(), opengl=with_opengl, hidden=True, borderless=True
        )
