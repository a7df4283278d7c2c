"""Stands in for the controls in a screensaver: any sign of a person ends it."""

import math

import pygame

from galaxies.director.view import Point
from galaxies.system.video import knows_pointer_position
from galaxies.ui.workbench import Workbench

_REAL_MOVEMENT, _SETTLING = 12, 0.3  # Pixels, and seconds.
# SDL's scancodes for mute and volume; play, stop, next and previous; brightness; rewind and fast forward.
_KEYS_FROM_THE_SOFA = frozenset((127, 128, 129, 258, 259, 260, 261, 262, 275, 276, 278, 279, 280, 285, 286))


class ScreensaverInput:
    """A window that is opening reports movement where there was none, so the desktop is asked where the pointer is.

    Wayland will not say. There it rests wherever it shows once the window has taken its shape and settled.
    """

    def __init__(self, bench: Workbench) -> None:
        self._bench, self._asks_desktop = bench, knows_pointer_position(pygame.display.get_driver())
        self._resting_place: Point | None = pygame.mouse.get_pos(desktop=True) if self._asks_desktop else None
        self._settled_at = 0.0

    def handle(self, event: pygame.Event, now: float) -> None:
        match event.type:
            case pygame.KEYDOWN if event.scancode not in _KEYS_FROM_THE_SOFA:
                self._bench.requests.append("quit")
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEWHEEL:
                self._bench.requests.append("quit")
            case pygame.MOUSEMOTION:
                place = pygame.mouse.get_pos(desktop=True) if self._asks_desktop else event.pos
                self._resting_place = place if now < self._settled_at else self._resting_place or place
                if math.dist(place, self._resting_place) > _REAL_MOVEMENT:
                    self._bench.requests.append("quit")
            case pygame.WINDOWENTER | pygame.WINDOWSIZECHANGED if not self._asks_desktop:
                self._resting_place, self._settled_at = None, now + _SETTLING

    def finish_input(self, now: float) -> None:
        pass
