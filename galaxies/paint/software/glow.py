"""The light round the cells: a close glow, a wide bloom, and a slow haze where life has been busy.

It is worked out on a coarse grid, in three kinds of light (warm, cool and purple), and only then given colour.
A blur along one axis is a small matrix, so blurring and resampling are a few matrix products.
"""

from functools import lru_cache

import numpy as np

from galaxies.life.arrays import Array, Bytes, Floats, pooled
from galaxies.light.frame import Frame
from galaxies.light.shades import ALIVE_BIT, PURPLE_BIT
from galaxies.show.flares import PATCH

_WARM, _HOT = np.array((1.0, 0.37, 0.06)), np.array((1.0, 0.2, 0.045))
_COOL = np.array((0.09, 0.36, 1.0))
_LIVING, _DORMANT = np.array((0.5, 0.13, 1.0)), np.array((0.12, 0.05, 0.19))
_CORE = np.array((1.5, 1.35, 0.8))


def _weights(*kinds: float) -> Floats:
    return np.array(kinds, np.float32)[:, None, None]


# How much warm, cool and purple light spreads how far.
_CLOSE, _NEAR, _WIDE, _FAR = (
    _weights(0.9, 3, 1.2),
    _weights(0.45, 2, 0.7),
    _weights(0.3, 2.5, 0.6),
    _weights(0.3, 2.5, 0.5),
)
_HAZE = _weights(9, 4)
_COARSER = 4  # All but the close glow is worked out on a grid this much coarser still.
_CROWDED, _BLOOM, _OVEREXPOSED, _FOG = 0.34, 1.15, 0.42, 0.23


def sources(shades: Bytes, texel: int) -> Floats:
    """The share of each square of `texel` cells that is stirring, calm and purple."""
    lit = shades >= ALIVE_BIT >> 1
    scratch = shades & PURPLE_BIT
    light = np.zeros((3, -(-shades.shape[0] // texel), -(-shades.shape[1] // texel)), np.float32)
    if scratch.max():
        scratch &= lit.view(np.uint8)
        light[2] = pooled(scratch, texel)
        lit ^= scratch.view(np.bool_)
    light[1] = pooled(lit.view(np.uint8), texel)
    # A cell is stirring if it is unlike its self of two generations before, now or last time.
    np.multiply(shades, 4, out=scratch)
    scratch ^= shades
    lit &= scratch >= ALIVE_BIT >> 1
    light[0] = pooled(lit.view(np.uint8), texel)
    light[1] -= light[0]
    light *= np.float32(1 / texel**2)
    return light


def glow(light: Floats, strength: float, frame: Frame) -> Array:
    """Red, green and blue from 0 to 255, at the corners of the squares of `light`, as smooth scaling needs."""
    mood, (_, rows, columns) = frame.mood, light.shape
    coarse_shape = (-(-rows // _COARSER), -(-columns // _COARSER))
    coarse = _blurred(light, 1.9, coarse_shape) * np.float32(strength)
    haze = _haze_in_view(frame, coarse_shape) * np.float32(strength**1.5)
    wide = coarse * _WIDE
    wide[1:] += haze * _HAZE
    # Only a wide and lasting crowd of warm or purple cells blooms like this, which is what lights a galaxy's core.
    crowd = np.maximum(_blurred(haze, 0.8) * 3 + coarse[::2] - _CROWDED, 0) * _BLOOM
    wide[::2] += crowd
    far = coarse * _FAR
    far[::2] += crowd
    spread = coarse * _NEAR + _blurred(wide, 1.2) + _blurred(far, 2.9)
    spread[1] /= 1 + (spread[1].mean() / _FOG) ** 3  # A sky full of stars stays dark between them.

    total = np.empty((4, rows + 1, columns + 1), np.float32)
    np.add(_at_corners(light * (_CLOSE * np.float32(strength))), _blurred(spread, 0.55, total.shape[1:]), out=total[:3])
    warm, cool, purple, core = total
    cool /= 1 + 110 * (warm + purple) ** 2  # Orange over blue would make pink, which reads as purple.
    np.maximum(warm - _OVEREXPOSED, 0, out=core)  # The brightest places bleach towards gold.
    colours = (_WARM + mood.heat * (_HOT - _WARM), _COOL, _DORMANT + mood.purple * (_LIVING - _DORMANT), _CORE)
    rgb = np.array(colours, np.float32).T @ total.reshape(4, -1)
    rgb /= rgb + np.float32(0.9)
    rgb *= np.float32(235 * mood.exposure)
    return rgb.reshape(3, rows + 1, columns + 1)


def _haze_in_view(frame: Frame, shape: tuple[int, int]) -> Floats:
    view, sides = frame.view, frame.shades.cells.shape
    rows, columns = (
        ((span.first + (np.arange(count) + 0.5) * span.count / count) % side // PATCH).astype(int)
        for span, count, side in zip((view.down, view.across), shape, sides, strict=True)
    )
    return frame.shades.activity.take(rows, axis=1).take(columns, axis=2)


def _blurred(field: Floats, spread: float, shape: tuple[int, ...] | None = None) -> Floats:
    """A Gaussian blur of the last two axes, resampled to `shape`. `spread` is in squares of `field`."""
    (rows, columns), (new_rows, new_columns) = field.shape[-2:], shape or field.shape[-2:]
    down, across = _gaussian(rows, new_rows, spread).T, _gaussian(columns, new_columns, spread)
    return down @ field @ across if new_rows <= rows else down @ (field @ across)


@lru_cache(maxsize=32)
def _gaussian(count: int, new_count: int, spread: float) -> Floats:
    distance = np.arange(count)[:, None] + 0.5 - (np.arange(new_count) + 0.5) * count / new_count
    weights = np.exp(-0.5 * (distance / spread) ** 2) * (np.abs(distance) < 4 * spread)
    return (weights / weights.sum(axis=0)).astype(np.float32)


def _at_corners(field: Floats) -> Floats:
    """A slight blur, with weights 1 3 3 1, whose values fall between the squares."""
    kinds, rows, columns = field.shape
    padded = np.zeros((kinds, rows + 4, columns + 4), np.float32)
    np.multiply(field, np.float32(1 / 64), out=padded[:, 2:-2, 2:-2])
    flat, spare = padded.reshape(-1), np.zeros(padded.size, np.float32)
    for step in (1, columns + 4) * 3:
        np.add(flat[:-step], flat[step:], out=spare[:-step])
        flat, spare = spare, flat
    return padded[:, : rows + 1, : columns + 1]
