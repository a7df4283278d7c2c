"""Moving pixels between numpy and pygame, and scaling them, without allocating each frame."""

from collections.abc import Sequence

import numpy as np
import pygame
from PIL import Image

from galaxies.geometry.arrays import Array, Bytes
from galaxies.geometry.view import Point

_USUAL_MASKS = (0xFF0000, 0xFF00, 0xFF, 0)


def blank_surface(size: Point) -> pygame.Surface:
    return pygame.Surface(size, 0, 32, _USUAL_MASKS)


def surface_on(pixels: Array, size: Point, shifts: Sequence[int]) -> pygame.Surface:
    """Return a surface that shares an array's memory. Its colours have these shifts, and its last byte is alpha."""
    return pygame.image.frombuffer(pixels.data, size, "BGRA" if shifts[0] else "RGBA")


class Scratch:
    """Reusable surfaces in the byte order of the target, as blits between two orders are ten times slower."""

    def __init__(self, like: pygame.Surface) -> None:
        self._like = pygame.Surface((1, 1), 0, like)
        self._surfaces: dict[str, pygame.Surface] = {}

    def fresh(self, size: Point) -> pygame.Surface:
        """Return a new surface, which is not kept for reuse."""
        return pygame.Surface(size, 0, self._like)

    def get(self, purpose: str, size: Point) -> pygame.Surface:
        """Return the surface that is kept for `purpose`, with whatever was last drawn on it."""
        if purpose not in self._surfaces or self._surfaces[purpose].size != size:
            self._surfaces[purpose] = self.fresh(size)
        return self._surfaces[purpose]

    def from_channels(self, purpose: str, channels: Array) -> pygame.Surface:
        """Return a surface filled from red, green and blue images with values of 0 to 255."""
        surface = self.get(purpose, size_of(channels))
        red, green, blue = (
            channel.astype(np.uint32) << shift for channel, shift in zip(channels, surface.get_shifts(), strict=False)
        )
        pixels_of(surface)[:] = red | green | blue
        return surface

    def smoothed(self, purpose: str, surface: pygame.Surface, size: Point) -> pygame.Surface:
        return pygame.transform.smoothscale(surface, size, self.get(purpose, size))

    def enlarge(self, purpose: str, surface: pygame.Surface, target: pygame.Surface) -> None:
        """Scale `surface` to fill `target`, with hard edges. Copying the rows that repeat halves the cost."""
        repeats, remainder = divmod(target.height, surface.height)
        if remainder:
            pygame.transform.scale(surface, target.size, target)
        else:
            wide = self.widened(purpose, surface, target.width)
            pixels_of(target).reshape(surface.height, repeats, -1)[:] = pixels_of(wide)[:, None]

    def widened(self, purpose: str, surface: pygame.Surface, width: int) -> pygame.Surface:
        wide = self.get(f"{purpose} rows", (width, surface.height))
        if width == 2 * surface.width:  # The usual case: one multiplication puts a pixel beside itself.
            np.multiply(pixels_of(surface), np.uint64(2**32 + 1), out=pixels_of(wide).view(np.uint64))
            return wide
        return pygame.transform.scale(surface, wide.size, wide)


def size_of(image: Array, scale: int = 1) -> Point:
    """Return the width and height of an array whose last two axes are rows and columns."""
    return image.shape[-1] * scale, image.shape[-2] * scale


def coloured(indices: Bytes, palette: Sequence[Sequence[int]], target: pygame.Surface) -> pygame.Surface:
    """Fill `target` with the colours that `indices` pick from `palette`, and return it."""
    indexed = pygame.image.frombuffer(indices.data, target.size, "P")
    indexed.set_palette(palette)
    target.blit(indexed)
    return target


def dim(surface: pygame.Surface, brightness: float) -> None:
    if brightness < 1:
        surface.fill([round(255 * brightness)] * 3, special_flags=pygame.BLEND_RGB_MULT)


def image_of(surface: pygame.Surface) -> Image.Image:
    order = "BGRX" if surface.get_masks()[0] == _USUAL_MASKS[0] else "RGBX"
    return Image.frombytes("RGB", surface.size, np.ascontiguousarray(pixels_of(surface)).data, "raw", order)


def pixels_of(surface: pygame.Surface) -> Array:
    """Return a view, not a copy, of a surface's pixels: one 32-bit number each, as [row, column]."""
    return np.asarray(surface.get_view("2")).T
