"""Lays a map of light over the picture, on a grid coarser than the pixels."""

import math

import numpy as np
import pygame
from PIL import Image

from galaxies.director.view import View
from galaxies.life.arrays import Array, Bytes
from galaxies.light.nebula.picture import Map
from galaxies.paint.software.nebula.pixels import flat_pixels

_GRAIN = 245  # Its darkest level.
GRAIN_MEAN = (_GRAIN + 255) / 2 / 255
_SMALLEST_TEXEL = 0.5  # In samples. Any smaller would shimmer.
_SAMPLES_A_TEXEL, _COARSEST = 2.5, 6


def grid_size(size: tuple[int, int], step: int) -> tuple[int, int]:
    """Smooth scaling puts its first sample on the first pixel and its last one past the end, so it needs one more."""
    return -(-size[0] // step) + 1, -(-size[1] // step) + 1


def grain(grid: tuple[int, int], like: pygame.Surface) -> pygame.Surface:
    """Almost white. Multiplied into a smooth map, it breaks up the bands and leaves black alone."""
    surface = pygame.Surface(grid, 0, like)
    flat_pixels(surface)[:] = np.random.default_rng(0).integers(_GRAIN, 256, grid[0] * grid[1], np.uint32) * 0x01010101
    return surface


def round_the_torus(light: Map, view: View) -> Map:
    """A map of the whole board, cut where the view cuts the board."""
    (rows, columns, _), (left, top) = light.image.shape, view.corner
    across, down = round(left * columns / light.width), round(top * rows / light.height)
    image = np.roll(light.image, (-down, -across), axis=(0, 1))
    return Map(image, across * light.width / columns, down * light.height / rows, light.width, light.height)


def projected(light: Map, view: View, grid: tuple[int, int], like: pygame.Surface) -> pygame.Surface:
    """In the colour order of `like`, with the map's last byte as alpha."""
    rows, columns, _ = light.image.shape
    # Pillow treats the four channels of this mode alike, whatever they mean.
    image = Image.frombuffer("CMYK", (columns, rows), _reordered(light.image, like), "raw", "CMYK", 0, 1)
    texel = light.width / columns * math.sqrt(view.pose.cell_area) * (grid[0] - 1) / view.size[0]  # In samples.
    if texel < _SMALLEST_TEXEL:
        shrunk = max(1, round(columns * texel)), max(1, round(rows * texel))
        image = image.resize(shrunk, Image.Resampling.BILINEAR)
    # Large texels would show their corners. A cubic hides them, and needs only a few samples to each.
    coarser = min(_COARSEST, int(texel / _SAMPLES_A_TEXEL))
    if coarser < 2:
        return _surface(_sampled(image, light, view, np.subtract(grid, 1), grid, Image.Resampling.BILINEAR), like)
    coarse = grid_size(grid, coarser)
    spans = np.subtract(coarse, 1) * np.subtract(grid, 1) / grid
    image = _sampled(image, light, view, spans, coarse, Image.Resampling.BICUBIC)
    return pygame.transform.smoothscale(_surface(image, like), grid)


def _sampled(
    image: Image.Image, box: Map, view: View, spans: Array, grid: tuple[int, int], how: Image.Resampling
) -> Image.Image:
    """`spans` is how many steps from one sample to the next cross the picture, each way."""
    steps, density = np.divide(view.size, spans), np.divide(image.size, (box.width, box.height))
    linear = density[:, None] * view.pose.inverse * steps
    origin = density * (np.array(view.places(*(0.5 - steps / 2))) - (box.left, box.top))
    return image.transform(grid, Image.Transform.AFFINE, np.column_stack((linear, origin)).ravel().tolist(), how)


def _reordered(image: Bytes, like: pygame.Surface) -> Bytes:
    red, green, blue = (shift // 8 for shift in like.get_shifts()[:3])
    reordered = np.empty_like(image)
    for channel, byte in enumerate((red, green, blue, 6 - red - green - blue)):
        reordered[..., byte] = image[..., channel]
    return reordered


def _surface(image: Image.Image, like: pygame.Surface) -> pygame.Surface:
    masks = like.get_masks()[:3]
    surface = pygame.Surface(image.size, pygame.SRCALPHA, 32, (*masks, 0xFFFFFFFF - sum(masks)))
    surface.get_buffer().write(image.tobytes())
    return surface
