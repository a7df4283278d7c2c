"""Small pictures that are laid over a frame, such as overlays and ripples. Both painters take them as surfaces."""

from dataclasses import dataclass
from typing import Literal

import pygame

from galaxies.director.view import Point, default_cell
from galaxies.light.flame import Flame
from galaxies.light.frame import Frame
from galaxies.paint.glints import glint_sprite
from galaxies.paint.surfaces import coloured, size_of

Blend = Literal["over", "add", "subtract"]


@dataclass(frozen=True)
class Decal:
    surface: pygame.Surface
    position: Point
    opacity: float = 1.0  # Only for a decal that goes over.
    blend: Blend = "over"

    @property
    def rect(self) -> pygame.Rect:
        return self.surface.get_rect(topleft=self.position)


def lights_of(frame: Frame, like: pygame.Surface) -> list[Decal]:
    """Its glints and ripples."""
    decals = []
    for glint in frame.glints:
        if light := glint_sprite(glint, frame.size, like):
            decals.append(Decal(light, light.get_rect(center=glint.centre).topleft, blend="add"))
    for ripple in frame.ripples:
        ring = pygame.Surface((2 * ripple.radius + 4,) * 2, 0, like)
        pygame.draw.aacircle(ring, ripple.colour, ring.get_rect().center, ripple.radius, default_cell(frame.size))
        decals.append(Decal(ring, ring.get_rect(center=ripple.centre).topleft, blend="add"))
    return decals


def coarse_flame(flame: Flame, like: pygame.Surface) -> Decal:
    """To be stretched smoothly over the whole frame."""
    surface = coloured(flame.heat.image, flame.colours().tolist(), pygame.Surface(size_of(flame.heat.image), 0, like))
    return Decal(surface, (0, 0), blend="subtract" if flame.on_white else "add")
