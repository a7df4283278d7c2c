"""Colours as the 32-bit numbers of a surface."""

import numpy as np
import pygame

from galaxies.life.arrays import Array, Floats
from galaxies.paint.surfaces import pixels_of


def flat_pixels(surface: pygame.Surface) -> Array:
    """A view, not a copy. Rows are `pitch_of` apart."""
    rows = pixels_of(surface)
    return np.lib.stride_tricks.as_strided(rows, ((surface.height - 1) * pitch_of(surface) + surface.width,), (4,))


def pitch_of(surface: pygame.Surface) -> int:
    return surface.get_pitch() // 4


def ramps(colours: Floats, levels: Floats, like: pygame.Surface) -> Array:
    """Each colour at each level, as [colour, level]. A channel stops at 255, so that the brightest bleach."""
    ordered = np.zeros((len(colours), 1, 4), np.float32)
    ordered[:, 0, [shift // 8 for shift in like.get_shifts()[:3]]] = colours
    table = np.tile(ordered[:, 0], len(levels))
    table *= levels.repeat(4)
    return np.minimum(table, 255, out=table).astype(np.uint8).view(np.uint32)


def saturated_sum(pixels: Array, light: Array) -> Array:
    """Each channel stops at 255."""
    under = pixels.view(np.uint8)
    return (under + np.minimum(light.view(np.uint8), ~under)).view(np.uint32)
