"""Paints a picture of the sky on a 32-bit surface, by the formula in `light.nebula.picture`. It keeps only caches."""

import math
from collections.abc import Generator
from functools import cache
from itertools import product

import numpy as np
import pygame
from PIL import Image

from galaxies.caches import Caches, Gradual
from galaxies.geometry.arrays import Array, Bytes, Floats
from galaxies.geometry.view import Point, View, pixel_ratio
from galaxies.light.nebula.picture import Map, SkyPicture
from galaxies.paint.software.beads import BeadPainter
from galaxies.paint.software.knots import KnotPainter
from galaxies.paint.software.stamps import flat_pixels
from galaxies.paint.software.stars import StarPainter
from galaxies.paint.software.swell import SwellPainter
from galaxies.paint.surfaces import Scratch

_DARKEST_GRAIN = 245
_GRAIN_TILE = 256  # Samples a side.
_GRAIN_MEAN = (_DARKEST_GRAIN + 255) / 2 / 255
_SMALLEST_TEXEL = 0.5  # In samples. Any smaller would shimmer.
_SAMPLES_A_TEXEL, _COARSEST = 2.5, 6
_SAMPLES_A_STEP = 50_000

_SMALL = 400  # A picture with a shorter side than this can afford its haze at full size.
_GAIN_STEP = 1.0125  # A ratio, as even steps would show in a picture that is much dimmed.
_STEPS_PREPARED = 4
_GLOW_STEP, _COARSEST_STEP = 7, 4  # Pixels to a sample.


class SkyPainter:
    """Paints a `SkyPicture`. Nothing is kept in `scratch` from one picture to the next, so painters can share it."""

    def __init__(self, scratch: Scratch, is_live: bool) -> None:
        self._cached, self._scratch = Caches(), scratch
        self._beads, self._knots, self._swell = BeadPainter(), KnotPainter(), SwellPainter(everywhere=not is_live)
        self._stars, self._far_stars = StarPainter(), StarPainter()

    def paint(self, picture: SkyPicture, target: pygame.Surface, background: pygame.Surface | None = None) -> None:
        """Fill `target`, which like `background` is of the view's size. A changed background must be a new surface."""
        haze = picture.haze_before, picture.haze, _haze_blend(picture), _tint(picture), picture.haze_highlights
        haze_key = picture.view, haze, _soft_gain(picture), target.get_masks()
        mixed = self._cached("mixed", haze_key, lambda: self._mixed_haze(picture, target))
        key = haze_key, picture.glow, picture.glow_strength, _far_strength(picture), background
        under = self._cached("under", key, lambda: self._soft_light(picture, mixed, background))
        self._beads.paint(picture, under, target)
        under_key = None if len(picture.beads.shade) else key
        self._stars.paint(picture.stars, picture.view, picture.star_tones.colours() * picture.gain, target, under_key)
        self._swell.paint(picture, mixed, haze_key, target)
        self._knots.paint(picture, target)
        self._haze(picture.haze, picture, target).advance(1)  # A new keyframe is not needed for its first frames.

    def prepare(self, picture: SkyPicture, like: pygame.Surface) -> None:
        """Do some of the slow work for a picture like this one."""
        before, now = (self._haze(haze, picture, like) for haze in (picture.haze_before, picture.haze))
        (now if before.is_finished else before).advance(_STEPS_PREPARED)

    def _mixed_haze(self, picture: SkyPicture, like: pygame.Surface) -> pygame.Surface:
        grid = _haze_grid(picture)
        mixed, scratch = self._surface("haze", grid, like), self._scratch.get("haze", grid)
        gain, blend = _soft_gain(picture), _haze_blend(picture)
        tint = np.minimum(1, np.array(_tint(picture)) / 255 * gain / _GRAIN_MEAN)
        highlights = np.array(picture.haze_highlights) * gain / _GRAIN_MEAN**2
        _dim(self._haze(picture.haze_before, picture, like).finished(), 1 - blend, mixed)
        if blend:
            _dim(self._haze(picture.haze, picture, like).finished(), blend, scratch)
            mixed.blit(scratch, special_flags=pygame.BLEND_RGB_ADD)
        if highlights.any() or tint.min() < 1:
            _dim(mixed, highlights, scratch)
            scratch.fill([round(255 * factor) for factor in tint.tolist()], special_flags=pygame.BLEND_RGB_ADD)
            mixed.blit(scratch, special_flags=pygame.BLEND_RGB_MULT)
        return mixed

    def _soft_light(
        self, picture: SkyPicture, haze: pygame.Surface, background: pygame.Surface | None
    ) -> pygame.Surface:
        view, light = picture.view, haze
        if picture.glow:
            grid = _grid_size(view.size, _GLOW_STEP * round(pixel_ratio(view.size)))
            glow = Gradual(_project(picture.glow, view, grid, haze)).finished()
            strength, tint = 255 * picture.glow_strength, pygame.Surface(glow.size, pygame.SRCALPHA, glow)
            tint.fill([round(strength * _soft_gain(picture))] * 3 + [round(strength)])
            glow.blit(tint, special_flags=pygame.BLEND_RGBA_MULT)
            light = self._scratch.get("haze", haze.size)
            light.blit(haze)
            light.blit(pygame.transform.smoothscale(glow, haze.size), special_flags=pygame.BLEND_PREMULTIPLIED)
        under = self._surface("whole", view.size, haze)
        if light.width > view.size[0]:  # Already a sample for each pixel.
            under.blit(light)
        else:
            pygame.transform.smoothscale(light, view.size, under)
        if background:
            under.blit(background, special_flags=pygame.BLEND_RGB_ADD)
        if strength := _far_strength(picture):
            colours = picture.far_tones._replace(strength=strength).colours()
            self._far_stars.paint(picture.far_stars, None, colours, under)
        return under

    def _haze(self, haze: Map, picture: SkyPicture, like: pygame.Surface) -> Gradual[pygame.Surface]:
        """Return the projection of a haze. A keyframe is on show twice, fading in and out, but is projected once."""
        view, grid = picture.view, _haze_grid(picture)
        known: dict[Map, Gradual[pygame.Surface]] = self._cached("hazes", (view, like.get_masks()), dict)
        for stale in known.keys() - {picture.haze_before, picture.haze}:
            del known[stale]
        if haze not in known:
            known[haze] = Gradual(_project_haze(haze, view, grid, pygame.Surface((1, 1), 0, like)))
        return known[haze]

    def _surface(self, purpose: str, size: tuple[int, int], like: pygame.Surface) -> pygame.Surface:
        return self._cached(purpose, (size, like.get_masks()), lambda: pygame.Surface(size, 0, like))


def _project_haze(haze: Map, view: View, grid: Point, like: pygame.Surface) -> Generator[None, None, pygame.Surface]:
    surface = yield from _project(_rolled_to_view(haze, view), view, grid, like)
    _add_grain(surface)
    return surface


def _rolled_to_view(light: Map, view: View) -> Map:
    """Return a map of the whole board, rolled so that it is cut where the view cuts the board."""
    (rows, columns, _), (left, top) = light.image.shape, view.corner
    across, down = round(left * columns / light.width), round(top * rows / light.height)
    image = np.roll(light.image, (-down, -across), axis=(0, 1))
    return Map(image, across * light.width / columns, down * light.height / rows, light.width, light.height)


def _project(
    light: Map, view: View, grid: tuple[int, int], like: pygame.Surface
) -> Generator[None, None, pygame.Surface]:
    """Project a map of light onto a grid over the picture, yielding after each short step.

    Return a surface in the colour order of `like`, with the map's last byte as alpha.
    """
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
        return (yield from _sample(image, matrix, grid, Image.Resampling.BILINEAR, like))
    coarse = _grid_size(grid, coarser)
    matrix = _matrix(image, light, view, spans=np.subtract(coarse, 1) * np.subtract(grid, 1) / grid)
    sampled = yield from _sample(image, matrix, coarse, Image.Resampling.BICUBIC, like)
    return pygame.transform.smoothscale(sampled, grid)


def _grid_size(size: tuple[int, int], step: int) -> tuple[int, int]:
    """Return the size of a grid with a sample every `step` pixels.

    Smooth scaling puts its first sample on the first pixel and its last one past the end, so it needs one more.
    """
    return -(-size[0] // step) + 1, -(-size[1] // step) + 1


def _add_grain(surface: pygame.Surface) -> None:
    """Multiply a surface by almost white noise, which hides the bands in a smooth map and leaves black alone."""
    tile = pygame.Surface((_GRAIN_TILE, _GRAIN_TILE), 0, surface)
    flat_pixels(tile)[:] = _grain()
    corners = product(range(0, surface.width, _GRAIN_TILE), range(0, surface.height, _GRAIN_TILE))
    surface.fblits([(tile, corner) for corner in corners], pygame.BLEND_RGB_MULT)


@cache
def _grain() -> Array:
    return np.random.default_rng(0).integers(_DARKEST_GRAIN, 256, _GRAIN_TILE**2, np.uint32) * 0x01010101


def _matrix(image: Image.Image, box: Map, view: View, spans: Array) -> Array:
    """Return the matrix from samples to the image's pixels. `spans` is the steps between samples across the picture."""
    steps, density = np.divide(view.size, spans), np.divide(image.size, (box.width, box.height))
    matrix = view.affine_to_board(steps)
    matrix[:, 2] -= box.left, box.top
    return density[:, None] * matrix


def _sample(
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


def _haze_grid(picture: SkyPicture) -> tuple[int, int]:
    return _grid_size(picture.view.size, _haze_step(picture))


def _haze_step(picture: SkyPicture) -> int:
    """Return the pixels from one sample of the haze to the next. The larger it is shown, the fewer samples it needs."""
    view, haze = picture.view, picture.haze
    if min(view.size) < _SMALL:
        return 1
    fine = round(pixel_ratio(view.size))
    texel = haze.width / haze.image.shape[1] * view.pose.cell_side
    return min(max(2 * fine, int(texel)), _COARSEST_STEP * fine)


def _haze_blend(picture: SkyPicture) -> float:
    """Return the haze's blend rounded to a step, as painting the haze is slow."""
    return max(0, math.ceil(picture.haze_blend * picture.haze_steps - 1e-6) - 1) / picture.haze_steps


def _tint(picture: SkyPicture) -> list[int]:
    return [round(255 * factor) for factor in picture.haze_tint]


def _far_strength(picture: SkyPicture) -> float:
    return _stepped(picture.far_tones.strength * picture.gain)


def _soft_gain(picture: SkyPicture) -> float:
    return _stepped(picture.gain * picture.soft_gain)


def _stepped(gain: float) -> float:
    """Round a gain to a step, so that the soft light, which is slow, is not painted again for every tremor."""
    return _GAIN_STEP ** round(math.log(gain, _GAIN_STEP)) if gain else 0


def _dim(source: pygame.Surface, share: float | Floats, result: pygame.Surface) -> None:
    result.fill(np.rint(np.broadcast_to(255 * share, 3)).astype(int).tolist())
    result.blit(source, special_flags=pygame.BLEND_RGB_MULT)
