"""What the show needs of a window. As it stands here, its shape is not ours to change."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

import pygame

from galaxies.director.view import Point
from galaxies.errors import GalaxiesError
from galaxies.latest import Latest
from galaxies.paint.surfaces import blank_surface

Shape = Literal["full screen", "windowed", "mini"]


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


def no_window(error: pygame.error) -> GalaxiesError:
    return GalaxiesError(f"cannot open a window: {error}; 'galaxies run' and 'galaxies render' need none")


class Window(ABC):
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
        """In pixels."""
        return self._screen().size

    @property
    def density(self) -> float:
        """Pixels to a point."""
        return 1.0

    @property
    def has_gone(self) -> bool:
        return False

    @property
    def is_full_screen(self) -> bool:
        return False

    def surface(self) -> pygame.Surface:
        """The painter needs four bytes a pixel, so a shallower screen is painted through a stand-in."""
        screen = self._screen()
        return (
            screen
            if screen.get_bytesize() == 4
            else self._stand_in.get(screen.size, lambda: blank_surface(screen.size))
        )

    def pixel_format(self) -> pygame.Surface:
        return self.surface()

    def flip(self) -> None:
        if self._stand_in.value:
            self._screen().blit(self.surface())
        self._show_screen()

    def make_opengl_context(self) -> None:
        """In a window that is not yet seen. Raises pygame.error."""
        raise pygame.error("the window is another program's")

    def pixel(self, position: Point) -> Point:
        """Of the mouse."""
        return position

    def appear(self, with_opengl: bool) -> None:
        return

    def close(self) -> None:
        return

    def toggle(self, shape: Shape) -> None:
        return

    def return_to_first_monitor(self) -> None:
        return

    def moved(self) -> None:
        return

    def focus(self) -> None:
        return

    def expect_text(self, is_expected: bool) -> None:
        return
