"""The windows that a system's screensaver lends, to be drawn in."""

import pygame

from galaxies.errors import UsageError
from galaxies.paint.surfaces import blank_surface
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
    """The little monitor in Windows's screensaver settings, which end a preview by closing its child window.

    That child stays hidden, and the pixels go to the host itself, since Wine shows no child of another process.
    """

    def __init__(self, host: int) -> None:
        super().__init__()
        if not (size := win32.inner_size(host)):
            raise _no_such_window(host)
        self._host, self._child = host, win32.hidden_child(host)
        self._surface = blank_surface((max(1, size[0]), max(1, size[1])))

    @property
    def has_gone(self) -> bool:
        return not win32.inner_size(self._child)

    def close(self) -> None:
        win32.destroy(self._child)

    def _screen(self) -> pygame.Surface:
        return self._surface

    def _show_screen(self) -> None:
        win32.show_pixels(self._host, self._surface.get_buffer().raw, self._surface.size)
