"""Works out soft light on a grid of samples that is coarser than the picture."""

import math
from collections.abc import Generator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pygame
from PIL import Image

from galaxies.geometry.arrays import Array, Bytes, Floats
from galaxies.geometry.filters import blurred, blurred_along
from galaxies.geometry.view import Point, View
from galaxies.light.backdrops import Backdrops
from galaxies.light.nebula.gas import Sheet, gas_light, shining
from galaxies.light.nebula.handover import Handover, Ramp
from galaxies.light.nebula.picture import Glow
from galaxies.light.nebula.soft_light import HazeMaps, air, shown, starlight
from galaxies.light.sky_background import background_light
from galaxies.paint.surfaces import surface_on

_AIR_STEP, _AIR_SPREAD = 4, 0.55  # Samples to one of the air, and the blur that fills them in.
_SAMPLES_A_STRIP = 24_000  # So that the work stays in the processor's cache.
_MOST_TEXELS_A_SAMPLE, _MOST_SUBSAMPLES = 2, 4  # Any more texels, and far haze would shimmer.
_DITHER_ROWS = 61


@dataclass(frozen=True)
class Grid:
    """Samples over a view, about `step` pixels apart, for a surface with some colour `shifts`.

    Smooth scaling puts its first sample on the first pixel and its last one past the end, and so do these.
    """

    view: View
    step: int
    shifts: tuple[int, ...]

    @property
    def size(self) -> Point:
        return -(-self.view.size[0] // self.step) + 1, -(-self.view.size[1] // self.step) + 1

    @property
    def to_picture(self) -> Array:
        """The 3x3 matrix from a point of the grid to a point of the picture. Sample (i, j) spans i to i + 1."""
        across, down = np.divide(self.view.size, np.subtract(self.size, 1))
        return np.array(((across, 0, (1 - across) / 2), (0, down, (1 - down) / 2), (0, 0, 1)))

    def points(self, coarser: int = 1) -> tuple[Floats, Floats]:
        """Return the points of the picture, as a row and a column, at the samples or at some fewer."""
        across, down = (
            ((np.arange(count := -(-side // coarser)) + 0.5) * side / count * row[axis] + row[2]).astype(np.float32)
            for axis, (side, row) in enumerate(zip(self.size, self.to_picture, strict=False))
        )
        return across, down[:, None]

    def surface(self, pixels: Bytes) -> pygame.Surface:
        """Return a surface on an array of [row, column, byte]."""
        return surface_on(pixels, self.size, self.shifts)


def haze_pixels(haze: HazeMaps, handover: Handover, grid: Grid) -> Generator[None, None, Bytes]:
    """Return the soft light as [row, column, byte], with how much gas hides as alpha. It yields after each step."""
    view, (columns, rows), points = grid.view, grid.size, grid.points(_AIR_STEP)
    has_starlight = haze.disc.any() or haze.mist.any() or haze.bulges.light.any()
    if has_starlight:
        smooth, disc = air(haze, view, handover, *points), _disc_image(haze.disc, grid)
        yield
        smooth = blurred(smooth, _AIR_SPREAD, False, (rows, columns))
    sheets = []
    for sheet in haze.gas.back_to_front(view):
        yield
        if (factors := shining(haze.gas, sheet, view, handover.gas, *points)).any():
            sheets.append((sheet, _sheet_image(sheet, grid), blurred_along(factors, _AIR_SPREAD, rows, axis=-2)))
    pixels, height = np.zeros((rows, columns, 4), np.uint8), max(1, _SAMPLES_A_STRIP // columns)
    for top in range(0, rows, height):
        yield
        strip = slice(top, min(top + height, rows))
        light = np.zeros((3, strip.stop - top, columns), np.float32)
        if has_starlight:
            samples = _sampled(*disc, columns, strip) if smooth[4, strip].any() else np.zeros_like(smooth[:4, strip])
            light = starlight(samples, smooth[:, strip])
        if seen := [(sheet, image, factors[:, strip]) for sheet, image, factors in sheets if factors[2, strip].any()]:
            light, clear = gas_light(haze.gas, [_sheet_strip(*each, columns, strip) for each in seen], light)
            pixels[strip, :, 3] = 255.5 - 255 * clear
        _write(shown(light), pixels[strip], top, grid)
    return pixels


def background_pixels(backdrops: Backdrops, grid: Grid) -> Bytes:
    columns, rows = grid.size
    light = background_light(backdrops, grid.view, *grid.points(_AIR_STEP))
    pixels = np.zeros((rows, columns, 4), np.uint8)
    _write(blurred(light, _AIR_SPREAD, False, (rows, columns)), pixels, 0, grid)
    return pixels


def glow_pixels(glow: Glow, strengths: Floats, gain: float, grid: Grid) -> Bytes:
    """Return the glow as [row, column, byte], with how much it covers as alpha. `strengths` has one for each sample."""
    (rows, columns, _), order = glow.image.shape, [*(np.argsort(grid.shifts[:3])), 3]
    across, down = columns / glow.width, rows / glow.height
    to_image = np.array(((across, 0, -across * glow.left), (0, down, -down * glow.top), (0, 0, 1)))
    matrix = to_image @ grid.view.homography() @ grid.to_picture
    samples = np.asarray(_transformed(_image(glow.image.take(order, axis=2)), matrix, grid.size))
    factors = strengths[..., None] * np.array((gain, gain, gain, 1), np.float32)
    return (samples * factors + 0.5).astype(np.uint8)


def strengths_on(grid: Grid, ramp: Ramp) -> Floats:
    """Return a ramp's strength at each sample of the board. In the sky it is 0."""
    view = grid.view
    slant = np.maximum(-view.rays(*grid.points())[2], 0)
    return ramp.at(view.cell_side(slant * (view.focal_length / view.eye[2]))) * (slant > 0)


def _disc_image(disc: Bytes, grid: Grid) -> tuple[Image.Image, Array]:
    """Return the disc as an image that is cut where the view cuts the board, and the matrix from the grid to that."""
    view, (rows, columns, _) = grid.view, disc.shape
    (left, top), density = view.corner, (columns / view.board.width, rows / view.board.height)
    left, top = round(left * density[0]), round(top * density[1])
    image = _image(np.roll(disc, (-top, -left), axis=(0, 1)) if left or top else disc)
    to_image = np.array(((density[0], 0, -left), (0, density[1], -top), (0, 0, 1)))
    return _reduced(image, to_image, grid)


def _sheet_image(sheet: Sheet, grid: Grid) -> tuple[Image.Image, Array]:
    """Return a sheet of gas as an image, and the matrix from the grid to that."""
    rows, columns, _ = sheet.image.shape
    return _reduced(_image(sheet.image), np.diag((columns, rows, 1)) @ sheet.to_image, grid, sheet.height)


def _reduced(image: Image.Image, to_image: Array, grid: Grid, level: float = 0) -> tuple[Image.Image, Array]:
    """Return an image with about a texel to a sample, if it has more, and the matrix from the grid to that."""
    if (texels := int(math.hypot(*to_image[0, :2]) * grid.step / grid.view.scale + 0.3)) > 1:
        image, to_image = image.reduce(texels), np.diag((1 / texels, 1 / texels, 1)) @ to_image
    return image, to_image @ grid.view.homography(level) @ grid.to_picture


def _sheet_strip(
    sheet: Sheet, image: tuple[Image.Image, Array], factors: Floats, columns: int, strip: slice
) -> tuple[Sheet, Floats, Floats]:
    """Return what `gas_light` needs of a sheet in some rows. Its `factors` have been filled in only downwards."""
    return sheet, _sampled(*image, columns, strip), blurred_along(factors, _AIR_SPREAD, columns, axis=-1)


def _sampled(image: Image.Image, matrix: Array, columns: int, strip: slice) -> Floats:
    """Return some rows of samples, as [channel, ...]. Where the image is foreshortened, each is the mean of several."""
    near, far = (matrix @ (columns / 2, (3 * strip.start + strip.stop) / 4 + offset, 1) for offset in (0.5, -0.5))
    texels = math.dist(near[:2] / near[2], far[:2] / far[2]) if near[2] * far[2] > 0 else math.inf
    subsamples = max(1, math.ceil(min(texels / _MOST_TEXELS_A_SAMPLE, _MOST_SUBSAMPLES)))
    finer = matrix @ ((1, 0, 0), (0, 1 / subsamples, strip.start), (0, 0, 1))
    samples = _transformed(image, finer, (columns, subsamples * (strip.stop - strip.start))).reduce((1, subsamples))
    return np.asarray(samples).transpose(2, 0, 1).astype(np.float32, order="C")


def _image(pixels: Bytes) -> Image.Image:
    # Pillow treats the four channels of this mode alike, whatever they mean.
    return Image.frombuffer("CMYK", pixels.shape[1::-1], np.ascontiguousarray(pixels), "raw", "CMYK", 0, 1)


def _transformed(image: Image.Image, matrix: Array, size: Point) -> Image.Image:
    numbers = (matrix / (matrix[2, 2] or 1e-9)).ravel()[:8].tolist()
    return image.transform(size, Image.Transform.PERSPECTIVE, numbers, Image.Resampling.BILINEAR)


def _write(levels: Floats, pixels: Bytes, top: int, grid: Grid) -> None:
    """Round levels at random, which hides the bands in smooth light and leaves black alone."""
    rows, columns, _ = pixels.shape
    levels += _dither(columns).take(np.arange(top, top + rows), axis=0, mode="wrap")
    for channel, shift in zip(levels, grid.shifts, strict=False):
        pixels[..., shift // 8] = channel


@lru_cache(maxsize=4)
def _dither(columns: int) -> Floats:
    return np.random.default_rng(0).uniform(0.01, 0.99, (_DITHER_ROWS, columns)).astype(np.float32)
