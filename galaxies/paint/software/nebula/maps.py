"""Lays a map of light over the picture, on a grid coarser than the pixels."""

from collections.abc import Generator
from functools import cache
from itertools import product

import numpy as np
import pygame
from PIL import Image

from galaxies.director.view import View
from galaxies.life.arrays import Array, Bytes
from galaxies.light.nebula.picture import Map
from galaxies.paint.software.nebula.pixels import flat_pixels

_GRAIN = 245  # Its darkest level.
_GRAIN_TILE = 256  # Samples a side.
GRAIN_MEAN = (_GRAIN + 255) / 2 / 255
_SMALLEST_TEXEL = 0.5  # In samples. Any smaller would shimmer.
_SAMPLES_A_TEXEL, _COARSEST = 2.5, 6
_SAMPLES_A_STEP = 50_000


def grid_size(size: tuple[int, int], step: int) -> tuple[int, int]:
    """Smooth scaling puts its first sample on the first pixel and its last one past the end, so it needs one more."""
    return -(-size[0] // step) + 1, -(-size[1] // step) + 1


def add_grain(surface: pygame.Surface) -> None:
    """Multiplied by almost white, a smooth map loses its bands, and black is left alone."""
    tile = pygame.Surface((_GRAIN_TILE, _GRAIN_TILE), 0, surface)
    flat_pixels(tile)[:] = _grain()
    corners = product(range(0, surface.width, _GRAIN_TILE), range(0, surface.height, _GRAIN_TILE))
    surface.fblits([(tile, corner) for corner in corners], pygame.BLEND_RGB_MULT)


@cache
def _grain() -> Array:
    return np.random.default_rng(0).integers(_GRAIN, 256, _GRAIN_TILE**2, np.uint32) * 0x01010101


def round_the_torus(light: Map, view: View) -> Map:
    """A map of the whole board, cut where the view cuts the board."""
    (rows, columns, _), (left, top) = light.image.shape, view.corner
    across, down = round(left * columns / light.width), round(top * rows / light.height)
    image = np.roll(light.image, (-down, -across), axis=(0, 1))
    return Map(image, across * light.width / columns, down * light.height / rows, light.width, light.height)


def projecting(
    light: Map, view: View, grid: tuple[int, int], like: pygame.Surface
) -> Generator[None, None, pygame.Surface]:
    """Works in short steps. The result is in the colour order of `like`, with the map's last byte as alpha."""
    rows, columns, _ = light.image.shape
    # Pillow treats the four channels of this mode alike, whatever they mean.
    image = Image.frombuffer("CMYK", (columns, rows), _reordered(light.image, like), "raw", "CMYK", 0, 1)
    texel = light.width / columns * view.pose.cell_side * (grid[0] - 1) / view.size[0]  # In samples.
    if texel < _SMALLEST_TEXEL:
        shrunk = max(1, round(columns * texel)), max(1, round(rows * texel))
        image = image.resize(shrunk, Image.Resampling.BILINEAR)
    # Large texels would show their corners. A cubic hides them, and needs only a few samples to each.
    coarser = min(_COARSEST, int(texel / _SAMPLES_A_TEXEL))
    if coarser < 2:
        matrix = _matrix(image, light, view, spans=np.subtract(grid, 1))
        return (yield from _sampling(image, matrix, grid, Image.Resampling.BILINEAR, like))
    coarse = grid_size(grid, coarser)
    matrix = _matrix(image, light, view, spans=np.subtract(coarse, 1) * np.subtract(grid, 1) / grid)
    sampled = yield from _sampling(image, matrix, coarse, Image.Resampling.BICUBIC, like)
    return pygame.transform.smoothscale(sampled, grid)


def _matrix(image: Image.Image, box: Map, view: View, spans: Array) -> Array:
    """From samples to the image's pixels. `spans` is how many steps from one sample to the next cross the picture."""
    steps, density = np.divide(view.size, spans), np.divide(image.size, (box.width, box.height))
    matrix = view.affine_to_board(steps)
    matrix[:, 2] -= box.left, box.top
    return density[:, None] * matrix


def _sampling(
    image: Image.Image, matrix: Array, grid: tuple[int, int], how: Image.Resampling, like: pygame.Surface
) -> Generator[None, None, pygame.Surface]:
    masks = like.get_masks()[:3]
    surface = pygame.Surface(grid, pygame.SRCALPHA, 32, (*masks, 0xFFFFFFFF - sum(masks)))
    height = max(1, _SAMPLES_A_STEP // grid[0])
    for top in range(0, grid[1], height):
        yield
        lowered = np.column_stack((matrix[:, :2], matrix @ (0, top, 1))).ravel().tolist()
        strip = image.transform((grid[0], min(height, grid[1] - top)), Image.Transform.AFFINE, lowered, how)
        surface.get_buffer().write(strip.tobytes(), top * surface.get_pitch())
    return surface


def _reordered(image: Bytes, like: pygame.Surface) -> Bytes:
    red, green, blue = (shift // 8 for shift in like.get_shifts()[:3])
    reordered = np.empty_like(image)
    for channel, byte in enumerate((red, green, blue, 6 - red - green - blue)):
        reordered[..., byte] = image[..., channel]
    return reordered
