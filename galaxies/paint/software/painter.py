"""Paints a frame with the processor alone. It keeps nothing but caches, so earlier frames leave no trace."""

import pygame

from galaxies.director.view import default_cell
from galaxies.light.backgrounds import Sky
from galaxies.light.frame import Frame
from galaxies.paint.software.cells import CellPainter
from galaxies.paint.software.surfaces import Scratch, dim


class SoftwarePainter:
    def __init__(self, like: pygame.Surface) -> None:
        """`like` is any surface in the format of those to be painted on."""
        self._scratch = Scratch(like)
        self._cells = CellPainter(self._scratch)

    def prepare(self, frame: Frame) -> None:
        """Do about half the work of painting a frame ahead of time."""
        self._cells.prepare(frame)

    def paint(self, target: pygame.Surface, frame: Frame) -> None:
        rect = pygame.Rect(frame.view.rect)
        if not rect.contains(target.get_rect()):
            target.fill("white" if frame.look.is_print else "black")
        if target.get_rect().contains(rect):
            self._cells.paint(target.subsurface(rect), frame)
        else:
            self._cells.paint(overhanging := self._scratch.get("overhanging", rect.size), frame)
            target.blit(overhanging, rect)
        # Flat looks keep their exact colours; where cells glow, all light adds up.
        self._blend_sky(frame.sky, target, pygame.BLEND_RGB_ADD if frame.look.glows else pygame.BLEND_RGB_MAX)
        for ripple in frame.ripples:
            ring = pygame.Surface((2 * ripple.radius + 4,) * 2, 0, target)
            pygame.draw.aacircle(ring, ripple.colour, ring.get_rect().center, ripple.radius, default_cell(target.size))
            target.blit(ring, ring.get_rect(center=ripple.centre), special_flags=pygame.BLEND_RGB_ADD)
        dim(target, frame.brightness)

    def _blend_sky(self, sky: Sky, target: pygame.Surface, mode: int) -> None:
        for backdrop, share in sky.pictures:
            picture = pygame.image.frombuffer(backdrop.pixels, backdrop.size, "BGRA").subsurface(sky.drift, target.size)
            if share < 1:
                faded = self._scratch.get("spare", target.size)
                faded.blit(picture)
                dim(picture := faded, share)
            target.blit(picture, special_flags=mode)
