"""Puts frames and their overlays in the window, when they differ from what is there."""

import pygame

from galaxies.light.frame import Frame
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.ui.overlays.overlays import draw
from galaxies.ui.overlays.style import Sprite
from galaxies.views.window.window import Window


class Canvas:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._painter = SoftwarePainter(window.surface())
        self._size = window.surface().size
        self._on_screen: tuple[Frame, list[Sprite]] | None = None

    def invalidate(self) -> None:
        self._on_screen = None

    def show(self, frame: Frame, sprites: list[Sprite]) -> bool:
        """Says whether anything had changed, and so was painted."""
        if (frame, sprites) == self._on_screen:
            return False
        surface = self._window.surface()
        if surface.size != self._size:  # The old painter's buffers are all the wrong size.
            self._painter, self._size = SoftwarePainter(surface), surface.size
        self._painter.paint(surface, frame)
        draw(surface, sprites)
        self._window.flip()
        self._on_screen = frame, sprites
        return True

    def prepare(self, frame: Frame) -> None:
        self._painter.prepare(frame)

    def screenshot(self, frame: Frame) -> pygame.Surface:
        picture = pygame.Surface(frame.view.size, 0, self._window.surface())
        self._painter.paint(picture, frame)
        return picture
