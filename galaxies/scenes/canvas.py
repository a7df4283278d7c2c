"""The canvas on which a scene paints a layer of gas."""

import cmath
import math
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from galaxies.geometry.arrays import Array, Floats
from galaxies.geometry.filters import blurred

_TILE = 512  # Texels a side, of the noise. It is a power of two.
_FEATURES_A_TILE = 7
_TEXELS_A_STRIP = 40_000  # So that the work stays in the processor's cache.
_WIDEST_BLUR = 4  # Texels. A wider one is worked out on a coarser grid.


class Canvas:
    """A grid of places that covers the stage, in the stage's own coordinates.

    The same painting is done on a coarse canvas and on a fine one. With `rng` and `noise` it comes out the same.
    """

    def __init__(self, shape: tuple[int, int], texel: float, reach: float, seed: int) -> None:
        """Lay out `shape` rows and columns, about `texel` apart."""
        self.shape, self.texel, self.reach, self.rng = shape, texel, reach, np.random.default_rng(seed)
        down, across = ((np.arange(side, dtype=np.float32) + 0.5) * (2 / side) - 1 for side in shape)
        self.x, self.y = np.broadcast_to(across * reach, shape), np.broadcast_to(down[:, None], shape)

    def between(self, low: float, high: float) -> float:
        """Return a random number from `low` to `high`."""
        return float(self.rng.uniform(low, high))

    def noise(
        self, size: float, roughness: float = 0.5, x: ArrayLike | None = None, y: ArrayLike | None = None
    ) -> Floats:
        """Return new noise with a spread of 1, whose largest features are about `size` across.

        A `roughness` of 0 is smooth, and 1 is grainy. It is rounded to a tenth.
        Give other places than the canvas's own to bend or stretch it.
        """
        x, y = np.broadcast_arrays(self.x if x is None else x, self.y if y is None else y)
        turn = cmath.rect(_TILE / (_FEATURES_A_TILE * size), self.between(0, math.tau))
        left, top = self.between(0, _TILE), self.between(0, _TILE)
        noise, tile = np.empty(x.shape, np.float32), _tile(round(roughness, 1))
        height = max(1, _TEXELS_A_STRIP // math.prod(x.shape[1:]))
        for strip in (slice(start, start + height) for start in range(0, len(x), height)):
            across = left + turn.real * x[strip] - turn.imag * y[strip]
            noise[strip] = _read(tile, across, top + turn.imag * x[strip] + turn.real * y[strip])
        return noise

    def blur(self, image: Array, size: float) -> Floats:
        """Return a map of the canvas's shape, blurred so that each point spreads by about `size`."""
        image, spread = np.asarray(image, np.float32), max(0.3, size / self.texel)
        if spread <= _WIDEST_BLUR:
            return blurred(image, spread, wrap=False)
        fewer = tuple(math.ceil(side * 2 / spread) for side in self.shape)
        return blurred(blurred(image, 0.87 * spread, False, fewer), 1, False, self.shape)


def _read(tile: Floats, x: Array, y: Array) -> Array:
    """Return a tile at some places in texels. It has one more row and column than it takes to repeat."""
    left, top = np.floor(x), np.floor(y)
    first = (top.astype(np.intp) & _TILE - 1) * (_TILE + 1) + (left.astype(np.intp) & _TILE - 1)
    a, b, c, d = (tile.ravel()[step:].take(first, mode="clip") for step in (0, 1, _TILE + 1, _TILE + 2))
    upper, lower = a + (x - left) * (b - a), c + (x - left) * (d - c)
    return upper + (y - top) * (lower - upper)


@lru_cache(maxsize=9)
def _tile(roughness: float) -> Floats:
    waves = np.fft.fftfreq(_TILE, 1 / _TILE).astype(np.float32) ** 2
    strengths = (waves[:, None] + waves[: _TILE // 2 + 1] + (0.7 * _FEATURES_A_TILE) ** 2) ** (roughness - 1.6)
    strengths[0, 0] = 0
    tile = np.fft.irfft2(strengths * _random_waves())
    return np.pad(tile / tile.std(), (0, 1), "wrap")


@cache
def _random_waves() -> Array:
    return np.random.default_rng(0).standard_normal((_TILE, _TILE + 2), np.float32).view(np.complex64)
