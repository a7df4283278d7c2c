"""The light round the cells: a close glow, a wide bloom, and a slow haze where life has been busy.

It is all worked out on a coarse grid of three kinds of light (warm, cool and purple), blurred through a
pyramid of ever coarser grids, and only then given colour.
"""

import numpy as np

from galaxies.life.arrays import Array, Bytes, Field, pooled
from galaxies.paint.looks import Mood
from galaxies.paint.shades import ALIVE, PURPLE, SETTLED
from galaxies.show.activity import PATCH
from galaxies.show.camera import Viewport
from galaxies.show.show import Show

_WARM, _HOT = np.array((1.0, 0.37, 0.06)), np.array((1.0, 0.2, 0.045))
_COOL = np.array((0.09, 0.36, 1.0))
_LIVING, _DORMANT = np.array((0.5, 0.13, 1.0)), np.array((0.12, 0.05, 0.19))


def _weights(warm: float, cool: float, purple: float) -> Field:
    return np.array((warm, cool, purple), np.float32)[:, None, None]


# How much of each kind of light comes from each level of the pyramid, finest first.
_LEVELS = (_weights(0.9, 3.0, 1.2), _weights(0.45, 2.0, 0.7), _weights(0.3, 2.5, 0.6), _weights(0.3, 2.5, 0.5))
_HAZE_LEVEL = 2
_HAZE = _weights(0, 9, 4)[1:]


def sources(shades: Bytes, texel: int) -> Field:
    """The share of each square of `texel` cells that is stirring, calm and purple."""
    lit = shades >= ALIVE >> 1
    changed = ((shades * np.uint8(4)) ^ shades) >= ALIVE >> 1  # Unlike two generations before, now or last time.
    kinds = np.empty((3, *shades.shape), bool)
    np.logical_and(shades & PURPLE, lit, out=kinds[2])
    ordinary = lit ^ kinds[2]
    np.logical_and(ordinary, changed, out=kinds[0])
    np.logical_xor(ordinary, kinds[0], out=kinds[1])
    return pooled(kinds.view(np.uint8), texel) * np.float32(1 / texel**2)


def one_generation_earlier(shades: Bytes) -> Bytes:
    return np.where(shades >= SETTLED, shades, (shades >> 1 << 2) | (shades & PURPLE))


def haze_in_view(show: Show, view: Viewport, shape: tuple[int, int]) -> Field:
    """The activity map, sampled on a grid of `shape` that covers the view."""
    rows, columns = (
        ((span.first + (np.arange(count) + 0.5) * span.count / count) % side // PATCH).astype(int)
        for span, count, side in zip(
            (view.down, view.across), shape, (show.universe.height, show.universe.width), strict=True
        )
    )
    return show.activity.haze.take(rows, axis=1).take(columns, axis=2)


def glow(light: Field, haze: Field, mood: Mood) -> Array:
    """Red, green and blue from 0 to 255, at the corners of the squares that `light` is given in.

    Corners are what smooth scaling interpolates between. `haze` is at a quarter of the size of `light`.
    """
    pyramid = [light]
    for _ in _LEVELS[1:]:
        pyramid.append(pooled(pyramid[-1], 2) * np.float32(0.25))
    total = _blurred(pyramid[-1] * _LEVELS[-1], 4)
    for level in reversed(range(len(_LEVELS) - 1)):
        finer = pyramid[level] * _LEVELS[level]
        finer += total.repeat(2, axis=2).repeat(2, axis=1)[:, : finer.shape[1], : finer.shape[2]]
        if level == _HAZE_LEVEL:
            finer[1:] += _blurred(haze, 4) * _HAZE
            # Only a wide crowd of new cells blooms like this, which is what lights a galaxy's core.
            finer[:1] += 4.0 * _blurred(np.maximum(_blurred(pyramid[level][:1], 4) - np.float32(0.18), 0), 16)
        total = _blurred(finer, 4 if level else 3)

    warm, cool, purple = total
    core = np.maximum(warm - np.float32(0.42), 0)
    # Orange over blue would make pink, which reads as purple.
    cool /= 1 + 110 * (warm + purple) ** 2
    colours = (_WARM + mood.heat * (_HOT - _WARM), _COOL, _DORMANT + mood.purple * (_LIVING - _DORMANT))
    rgb: Array = np.einsum("kc,kyx->cyx", np.array(colours, np.float32), total)
    # The brightest places bleach towards gold, like an overexposed galactic core.
    rgb += core * _weights(1.5, 1.35, 0.8)
    rgb /= rgb + np.float32(0.9)
    rgb *= np.float32(235 * mood.exposure)
    return rgb


def _blurred(field: Field, passes: int) -> Field:
    """A binomial blur with nothing beyond the edges. An odd number of passes gives values at the corners."""
    margin = (passes + 1) // 2
    kinds, rows, columns = field.shape
    padded = np.zeros((kinds, rows + 2 * margin, columns + 2 * margin), np.float32)
    np.multiply(field, np.float32(0.25**passes), out=padded[:, margin:-margin, margin:-margin])
    flat, spare = padded.reshape(-1), np.zeros(padded.size, np.float32)
    for step in (1, padded.shape[2]) * passes:
        np.add(flat[:-step], flat[step:], out=spare[:-step])
        flat, spare = spare, flat
    return padded[:, : rows + passes % 2, : columns + passes % 2]
