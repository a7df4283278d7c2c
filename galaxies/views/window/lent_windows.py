"""The windows that a system's screensaver lends, to be drawn in."""

import pygame

from galaxies.errors import UsageError
from galaxies.system import win32, x11
from galaxies.views.window.window import Window


def _no_such_window(host: int) -> UsageError:
    return UsageError(f"there is no window {host:#x} to draw in")


class X11Window(Window):
    """SDL has been told of it already. Only `set_mode` can draw in one."""

    def __init__(self, host: int) -> None:
        super().__init__()
        if x11.lacks_window(host):
            raise _no_such_window(host)
        self._surface = pygame.display.set_mode((0, 0), pygame.FULLSCREEN)

    def _screen(self) -> pygame.Surface:
        return self._surface

    def _show_screen(self) -> None:
        pygame.display.flip()


class PreviewWindow(Window):
    """The little monitor in Windows's screensaver settings. It is covered with a child window of ours."""

    def __init__(self, host: int) -> None:
        super().__init__()
        if not (size := win32.inner_size(host)):
            raise _no_such_window(host)
        self._window = pygame.Window("Galaxies", size, borderless=True, hidden=True)
        self._handles = host, self._window.handle
        win32.adopt(*self._handles)
        self._window.show()

    @property
    def has_gone(self) -> bool:
        return not all(map(win32.inner_size, self._handles))

    def close(self) -> None:
        self._window.destroy()

    def _screen(self) -> pygame.Surface:
        return self._window.get_surface()

    def _show_screen(self) -> None:
        self._window.flip()
