"""Paints a show. The window and the film share it.

A picture depends only on the show at that moment, never on earlier frames, so it is the same at any frame rate.
"""

import pygame

from galaxies.clock import progress
from galaxies.director.camera import Viewport, default_cell
from galaxies.paint.moment import Moment, Quality, moment_of
from galaxies.paint.software.backdrop import Backdrop, Sky
from galaxies.paint.software.cells import CellPainter
from galaxies.paint.software.surfaces import Scratch, dim
from galaxies.show.show import Show

_FADE_IN = 1.2


def fade_in(show: Show) -> float:
    return 0.15 + 0.85 * progress(show.now, _FADE_IN)


class Painter:
    def __init__(self, show: Show, like: pygame.Surface) -> None:
        """`like` is any surface in the format of those to be painted on."""
        self.quality = Quality.FULL
        self._show = show
        self._scratch = Scratch(like)
        self._backdrop = Backdrop(show, self._scratch)
        self._cells = CellPainter(show, self._scratch)

    def moment(self, view: Viewport, brightness: float = 1, exact: bool = False) -> Moment:
        """With `exact`, nothing eases or lingers, so that the picture is the state of the cells."""
        sky = Sky() if self._show.picture.look == "plain" else self._backdrop.sky(view.size)
        return moment_of(self._show, view, sky, brightness, self.quality, exact)

    def prepare(self, moment: Moment) -> None:
        """Do about half the work of painting a moment ahead of time."""
        self._cells.prepare(moment)

    def paint(self, target: pygame.Surface, moment: Moment) -> None:
        rect = pygame.Rect(moment.view.rect)
        if not rect.contains(target.get_rect()):
            target.fill("white" if moment.look == "plain" else "black")
        if target.get_rect().contains(rect):
            self._cells.paint(target.subsurface(rect), moment)
        else:
            self._cells.paint(overhanging := self._scratch.get("overhanging", rect.size), moment)
            target.blit(overhanging, rect)
        # Flat looks keep their exact colours; in the nebula all light adds up.
        mode = pygame.BLEND_RGB_ADD if moment.look == "nebula" else pygame.BLEND_RGB_MAX
        self._backdrop.blend(moment.sky, target, mode)
        for ripple in moment.ripples:
            ring = pygame.Surface((2 * ripple.radius + 4,) * 2, 0, target)
            pygame.draw.aacircle(ring, ripple.colour, ring.get_rect().center, ripple.radius, default_cell(target.size))
            target.blit(ring, ring.get_rect(center=ripple.centre), special_flags=pygame.BLEND_RGB_ADD)
        dim(target, moment.brightness)
