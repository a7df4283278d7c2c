"""Adds the swell of the haze. It changes every frame, so in a window it is kept to where the haze is brightest."""

from collections.abc import Iterator

import numpy as np
import pygame

from galaxies.caches import Caches
from galaxies.geometry.arrays import Bytes, Mask
from galaxies.geometry.filters import blurred
from galaxies.geometry.view import Point
from galaxies.light.nebula.picture import SWELLING_FROM, SkyPicture
from galaxies.paint.surfaces import dim, pixels_of

_TILES_DOWN = 26
_BRIGHTEST_SHARE = 0.085  # Of the picture. Each tenth costs about one per cent of a core at 1080p.
_LEVEL_STEP = 3
_EDGE = 0.3  # The share of the way to the brightest place over which the swell comes in.
_PROBES_A_TILE = 4  # Each way.

_Strip = tuple[pygame.Surface, Point]


class SwellPainter:
    """Adds the light by which the music swells the haze, either `everywhere` or only in the brightest parts."""

    def __init__(self, everywhere: bool) -> None:
        self._everywhere, self._cached = everywhere, Caches()

    def paint(self, picture: SkyPicture, haze: pygame.Surface, haze_key: object, target: pygame.Surface) -> None:
        """Add the swell to `target`. `haze` is on its own coarse grid, and is the same for as long as its key is."""
        if not (level := _LEVEL_STEP * round(255 * picture.swell / _LEVEL_STEP)):
            return
        strips = self._cached("strips", haze_key, lambda: _strips(haze, target.size, self._everywhere))
        target.fblits(self._cached("dimmed", (haze_key, level), lambda: _dimmed(strips, level)), pygame.BLEND_RGB_ADD)


def add_swell(haze: pygame.Surface, swell: float, target: pygame.Surface) -> None:
    """Add the swell of all of `haze` to a surface of the same size."""
    if swell:
        rise = haze.copy()
        rise.fill((SWELLING_FROM,) * 3, special_flags=pygame.BLEND_RGB_SUB)
        dim(rise, swell)
        target.blit(rise, special_flags=pygame.BLEND_RGB_ADD)


def _dimmed(strips: list[_Strip], level: int) -> list[_Strip]:
    dimmed = [(strip.copy(), corner) for strip, corner in strips]
    for strip, _ in dimmed:
        strip.fill((level, level, level), special_flags=pygame.BLEND_RGB_MULT)
    return dimmed


def _strips(haze: pygame.Surface, size: Point, everywhere: bool) -> list[_Strip]:
    """Return the light of a full swell, as runs of tiles at full size, each with its corner."""
    last_column, last_row = haze.width - 1, haze.height - 1
    tile = _PROBES_A_TILE * max(1, last_row // (_TILES_DOWN * _PROBES_A_TILE))  # In samples.
    corners = -(-last_row // tile) + 1, -(-last_column // tile) + 1
    weights = np.full(corners, 255, np.uint8) if everywhere else _weights(haze, tile, corners)
    mask = pygame.Surface(corners[::-1], 0, haze)
    pixels_of(mask)[:] = weights * np.uint32(0x01010101)
    across, down = size[0] / last_column, size[1] / last_row
    strips = []
    for row, first, count in _runs(weights > 0):
        samples = pygame.Rect(first * tile, row * tile, count * tile + 1, tile + 1)
        part = haze.subsurface(inside := samples.clip(haze.get_rect())).copy()
        part.fill((SWELLING_FROM,) * 3, special_flags=pygame.BLEND_RGB_SUB)
        if not (pixels_of(part) & sum(haze.get_masks()[:3])).any():
            continue
        if not everywhere:
            shade = pygame.transform.smoothscale(mask.subsurface(first, row, count + 1, 2), samples.size)
            part.blit(shade, special_flags=pygame.BLEND_RGB_MULT)
        left, top = round(inside.left * across), round(inside.top * down)
        pixels = round((inside.right - 1) * across) - left, round((inside.bottom - 1) * down) - top
        is_sharp = haze.width > size[0]  # Already a sample for each pixel.
        strip = part.subsurface((0, 0), pixels) if is_sharp else pygame.transform.smoothscale(part, pixels)
        strips.append((strip, (left, top)))
    return strips


def _weights(haze: pygame.Surface, tile: int, corners: tuple[int, int]) -> Bytes:
    """Return how much of the swell there is at each corner of the tiles."""
    step = tile // _PROBES_A_TILE
    probes = pixels_of(haze)[::step, ::step]
    light = sum((probes >> shift & 255).astype(np.float32) for shift in haze.get_shifts()[:3])
    light = blurred(np.asarray(light), 1.3 * _PROBES_A_TILE, False, corners)
    least = np.quantile(light, 1 - _BRIGHTEST_SHARE)
    return (255 * ((light - least) / (_EDGE * (light.max() - least) + 1)).clip(0, 1)).astype(np.uint8)


def _runs(corners: Mask) -> Iterator[tuple[int, int, int]]:
    """Return the row, first column and length of each run of tiles that have a lit corner."""
    tiles = corners[1:] | corners[:-1]
    tiles = tiles[:, 1:] | tiles[:, :-1]
    rows, columns = np.nonzero(np.diff(tiles, prepend=False, append=False))
    return zip(rows[::2].tolist(), columns[::2].tolist(), (columns[1::2] - columns[::2]).tolist(), strict=True)
