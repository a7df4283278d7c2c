"""What the show needs of a window, and the windows that a system's screensaver lends it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

import pygame

from galaxies.caches import Latest
from galaxies.errors import GalaxiesError, UsageError
from galaxies.geometry.view import Point
from galaxies.paint.surfaces import blank_surface
from galaxies.system import win32, x11

Shape = Literal["full screen", "windowed", "mini", "wallpaper"]


@dataclass(frozen=True)
class Placement:
    """Where a window opens."""

    shape: Shape = "full screen"
    size: Point | None = None
    display: int = 0
    covers_all_monitors: bool = False
    is_follower: bool = False  # It is on a further monitor.
    mini_position: Point | None = None
    host_window: int | None = None  # Another program's window to draw in.


class Window(ABC):
    """What the show needs of a window. The defaults suit a lent one, whose shape is not ours to change."""

    mini_position: Point | None = None

    def __init__(self) -> None:
        self._stand_in = Latest[pygame.Surface]()

    @abstractmethod
    def _screen(self) -> pygame.Surface: ...

    @abstractmethod
    def _show_screen(self) -> None: ...

    @property
    def driver(self) -> str:
        return pygame.display.get_driver()

    @property
    def size(self) -> Point:
        """The width and height in pixels."""
        return self._screen().size

    @property
    def density(self) -> float:
        """The number of pixels to a point."""
        return 1.0

    @property
    def has_gone(self) -> bool:
        return False

    @property
    def is_full_screen(self) -> bool:
        return False

    @property
    def is_mini(self) -> bool:
        return False

    def is_in_sight(self) -> bool:
        """Return False if nobody can be seeing it. SDL tells of a hidden window by itself, but not of a covered one."""
        return True

    def surface(self) -> pygame.Surface:
        """Return the surface to paint on.

        The painter needs four bytes a pixel, so a shallower screen gets a stand-in.
        """
        screen = self._screen()
        if screen.get_bytesize() == 4:
            return screen
        return self._stand_in.get(screen.size, lambda: blank_surface(screen.size))

    def pixel_format(self) -> pygame.Surface:
        """Return a surface with the pixel format that overlays should have."""
        return self.surface()

    def flip(self) -> None:
        if self._stand_in.value:
            self._screen().blit(self.surface())
        self._show_screen()

    def make_opengl_context(self) -> None:
        """Make an OpenGL context, in a window that is not yet shown. Raises pygame.error."""
        raise pygame.error("the window is another program's")

    def pixel(self, position: Point) -> Point:
        """Return the pixel at a position of the mouse."""
        return position

    def appear(self, with_opengl: bool) -> None:
        return

    def close(self) -> None:
        return

    def toggle(self, shape: Shape) -> None:
        """Take a shape, or leave it if the window has it already."""
        return

    def fit_to_monitor(self) -> None:
        return

    def moved(self) -> None:
        return

    def focus(self) -> None:
        return

    def expect_text(self, is_expected: bool) -> None:
        return


class X11Window(Window):
    """A window that an X11 screensaver lends. SDL has been told of it already, and only `set_mode` can draw in it."""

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


def no_window(error: pygame.error) -> GalaxiesError:
    """Return the error for a window that cannot be opened."""
    return GalaxiesError(f"cannot open a window: {error}; 'galaxies run' and 'galaxies render' need none")


def _no_such_window(host: int) -> UsageError:
    return UsageError(f"there is no window {host:#x} to draw in")
