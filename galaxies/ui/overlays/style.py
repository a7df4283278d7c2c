"""The typeface, colours and panels that all overlays share, scaled to the window."""

from dataclasses import dataclass

import pygame
from font_source_sans_pro import SourceSansPro, SourceSansProSemibold

from galaxies.geometry.view import Point
from galaxies.paint.decals import Decal
from galaxies.paint.typeface import Typeface
from galaxies.ui.actions import Action

Colour = tuple[int, ...]

TEXT = (226, 231, 244)
QUIET = (146, 157, 184)
ACCENT = (255, 184, 108)
WARNING = (255, 214, 130)
VIOLET = (216, 140, 255)
BLUE = (110, 168, 255)
RAISED = (36, 44, 72, 240)
_PANEL = (9, 11, 22, 232)
_EDGE = (50, 60, 94, 235)
_LEAST_ROOM = (320, 240)  # Points.


@dataclass(frozen=True)
class Sprite(Decal):
    """An image drawn over the picture, with any buttons on it."""

    # None lets the pointer through. Otherwise a click stops here, and may hit one of these buttons.
    buttons: tuple[tuple[pygame.Rect, Action], ...] | None = None


class Style:
    """The sizes, typefaces and drawing methods for a window of `size`, with `density` pixels to a point.

    A window too small for its panels at that density gets smaller text.
    """

    def __init__(self, size: Point, density: float = 1.0) -> None:
        self.window = pygame.Rect((0, 0), size)
        density = max(1.0, min(density, size[0] / _LEAST_ROOM[0], size[1] / _LEAST_ROOM[1]))
        points = min(size) / density
        self.em = round(density * max(13, round(points / 54), min(16, round(points / 38))))
        self.line = round(1.5 * self.em)
        self.is_low = size[1] / density <= 400
        self.is_small = points < 400
        self.margin = self.em // 2 if self.is_small else round(1.3 * self.em)
        self.padding = self.em * 3 // 4 if self.is_small else round(1.3 * self.em)
        self.stroke = max(1, self.em // 18)
        self.room = self.window.inflate(-2 * self.margin, -2 * self.margin)
        self.plain = Typeface(SourceSansPro, self.em)
        self.bold = Typeface(SourceSansProSemibold, self.em)
        self.large = Typeface(SourceSansProSemibold, round(1.3 * self.em))
        self.title = Typeface(SourceSansPro, round(1.3 * self.em))

    def panel(self, width: int, height: int) -> pygame.Surface:
        surface = pygame.Surface((max(1, width), max(1, height)), pygame.SRCALPHA)
        self.box(surface, surface.get_rect(), _PANEL)
        self.box(surface, surface.get_rect(), _EDGE, self.stroke)
        return surface

    def box(self, surface: pygame.Surface, rect: pygame.Rect, colour: Colour, stroke: int = 0) -> None:
        pygame.draw.rect(surface, colour, rect, stroke, border_radius=self.em // 3)

    def write(
        self,
        surface: pygame.Surface,
        text: str,
        rect: pygame.Rect,
        colour: Colour = TEXT,
        font: Typeface | None = None,
        align: str = "midleft",
    ) -> pygame.Rect:
        """Draw one line of text, cut short if it would not fit in `rect`, and return the area that it covers."""
        font = font or self.plain
        while len(text) > 1 and font.size(text)[0] > rect.width:
            text = text[: min(len(text) - 2, 200)] + "…"
        words = font.render(text, colour)
        return surface.blit(words, words.get_rect(**{align: getattr(rect, align)}))

    def label(self, text: str, colour: Colour) -> pygame.Surface:
        """Return `text` on a panel of its own, wrapped to the window."""
        widest = max(4 * self.em, min(60 * self.em, self.room.width - 2 * self.em))
        words = self.plain.render(text[:400], colour, widest if self.plain.size(text)[0] > widest else 0)
        surface = self.panel(words.width + 3 * self.em // 2, words.height + self.em // 2)
        surface.blit(words, words.get_rect(center=surface.get_rect().center))
        return surface

    def centred(self, surface: pygame.Surface) -> Point:
        """Return the top left corner that centres `surface` in the window."""
        return surface.get_rect(center=self.window.center).topleft
