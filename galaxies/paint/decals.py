"""Small pictures that are laid over a frame, such as overlays and ripples. Both painters take them as surfaces."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
import pygame

from galaxies.geometry.sizes import default_cell
from galaxies.geometry.view import Point
from galaxies.light.flame import Flame
from galaxies.light.frame import Frame, Glint
from galaxies.paint.surfaces import coloured, pixels_of, size_of

_GLINT_REACH = 0.6  # About 110 pixels at 1080p, and more for its size in a small window.
_GLINT_STEPS = 18  # Of strength. They go by squares, for fine steps among the faint.
_SPIKE_WIDTH = 0.95  # Pixels.

Blend = Literal["over", "add", "subtract"]


@dataclass(frozen=True)
class Decal:
    """A surface, and where and how it is drawn on a frame."""

    surface: pygame.Surface
    position: Point
    opacity: float = 1.0  # Only for a decal that goes over.
    blend: Blend = "over"

    @property
    def rect(self) -> pygame.Rect:
        return self.surface.get_rect(topleft=self.position)


def light_decals(frame: Frame, like: pygame.Surface) -> list[Decal]:
    """Return the decals for a frame's glints and ripples."""
    decals = []
    for glint in frame.glints:
        if light := _glint_sprite(glint, frame.size, like):
            decals.append(Decal(light, light.get_rect(center=glint.centre).topleft, blend="add"))
    for ripple in frame.ripples:
        ring = pygame.Surface((2 * ripple.radius + 4,) * 2, 0, like)
        pygame.draw.aacircle(ring, ripple.colour, ring.get_rect().center, ripple.radius, default_cell(frame.size))
        decals.append(Decal(ring, ring.get_rect(center=ripple.centre).topleft, blend="add"))
    return decals


def coarse_flame(flame: Flame, like: pygame.Surface) -> Decal:
    """Return a flame as a small decal, to be stretched smoothly over the whole frame."""
    surface = coloured(flame.heat.image, flame.colours().tolist(), pygame.Surface(size_of(flame.heat.image), 0, like))
    return Decal(surface, (0, 0), blend="subtract" if flame.on_white else "add")


def _glint_sprite(glint: Glint, size: Point, like: pygame.Surface) -> pygame.Surface | None:
    """Return the sprite to add to the picture for a glint, or None if that is too faint to see."""
    step = round(_GLINT_STEPS * glint.strength**0.5)
    reach = _GLINT_REACH * min(size) ** 0.75
    return _draw_glint(step / _GLINT_STEPS, glint.colour, reach, like.get_masks()) if step > 1 else None


@lru_cache(maxsize=2 * _GLINT_STEPS)
def _draw_glint(
    width: float, colour: tuple[int, int, int], full_reach: float, masks: tuple[int, int, int, int]
) -> pygame.Surface:
    """Draw a burning point in a soft halo, with the spikes that the brightest stars have. It shrinks as it fades."""
    reach = max(2, round(full_reach * width**0.7))
    down, across = np.abs(np.indices((2 * reach + 1,) * 2, np.float32) - reach)
    pixels = np.hypot(across, down)
    radius = pixels / full_reach
    halo = 7 / (1 + (radius / 0.035) ** 2) ** 1.5 + 0.7 / (1 + (radius / 0.2) ** 2)
    spikes = 1.2 * np.exp(-((np.minimum(across, down) / _SPIKE_WIDTH) ** 2)) / (1 + 4 * radius)
    weights = width**2 * (halo + spikes) * np.maximum(1 - pixels / reach, 0) ** 1.2
    sprite = pygame.Surface(weights.shape, 0, 32, (*masks[:3], 0))
    for part, shift in zip(colour, sprite.get_shifts(), strict=False):
        pixels_of(sprite)[:] |= np.minimum(part * weights, 255).astype(np.uint32) << shift
    return sprite
