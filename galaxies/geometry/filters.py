"""Blurring maps of numbers, and reading them between their texels."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from galaxies.geometry.arrays import Array, Floats

_BLUR_REACH = 4  # In spreads.
_BLUR_BLOCK = 28  # Texels.


def blurred(field: Floats, spread: float, wrap: bool, shape: tuple[int, ...] | None = None) -> Floats:
    """Return a Gaussian blur of the last two axes, resampled to `shape`. `spread` is its sigma, in texels.

    A wide blur along one axis is a small matrix, so the whole is two matrix products.
    """
    (rows, columns), (new_rows, new_columns) = field.shape[-2:], shape or field.shape[-2:]
    down, across = _gaussian(rows, new_rows, spread, wrap), _gaussian(columns, new_columns, spread, wrap)
    return _across(_down(field, down), across) if new_rows <= rows else _down(_across(field, across), down)


def blurred_along(field: Floats, spread: float, count: int, axis: int) -> Floats:
    """Return `field` blurred and resampled to `count` texels along only one of its last two axes."""
    blocks = _gaussian(field.shape[axis], count, spread, False)
    return _across(field, blocks) if axis == -1 else _down(field, blocks)


def sampled(image: Floats, x: Array, y: Array) -> Floats:
    """Return an image of [row, column, channel] at some places in texels, as [channel, ...]. Its edges run on."""
    rows, columns, channels = image.shape
    x, y = (np.clip(place - 0.5, 0, side - 1.001).astype(np.float32) for place, side in ((x, columns), (y, rows)))
    left, top = np.floor(x), np.floor(y)
    x, y, first = x - left, y - top, (top * columns + left).astype(np.intp)
    planes = np.ascontiguousarray(image.reshape(-1, channels).T)
    a, b, c, d = (planes.take(first + step, axis=1, mode="clip") for step in (0, 1, columns, columns + 1))
    upper, lower = a + x * (b - a), c + x * (d - c)
    values: Floats = upper + y * (lower - upper)
    return values


def rise(values: Array, low: float, high: float) -> Array:
    """Return a smooth step from 0 at `low` to 1 at `high`, which may be the lesser."""
    return smoothstep((values - low) * (1 / (high - low)))


def smoothstep(share: Array) -> Array:
    """Return a smooth rise from 0 to 1, as `share` runs from 0 to 1."""
    share = np.minimum(np.maximum(share, 0), 1)
    return share * share * (3 - 2 * share)


class _Block(NamedTuple):
    """One of the blocks along the diagonal of a blur's matrix. The rest of the matrix is 0."""

    old: slice
    new: slice
    weights: Floats  # [old texel, new texel].


def _down(field: Floats, blocks: list[_Block]) -> Floats:
    result = np.empty((*field.shape[:-2], blocks[-1].new.stop, field.shape[-1]), np.float32)
    for old, new, weights in blocks:
        np.matmul(weights.T, field[..., old, :], out=result[..., new, :])
    return result


def _across(field: Floats, blocks: list[_Block]) -> Floats:
    result = np.empty((*field.shape[:-1], blocks[-1].new.stop), np.float32)
    for old, new, weights in blocks:
        np.matmul(field[..., old], weights, out=result[..., new])
    return result


@lru_cache(maxsize=64)
def _gaussian(count: int, new_count: int, spread: float, wrap: bool) -> list[_Block]:
    step = -(-new_count // max(1, max(count, new_count) // _BLUR_BLOCK))
    places, blocks = (np.arange(new_count) + 0.5) * count / new_count, []
    reach = _BLUR_REACH * spread
    for start in range(0, new_count, step):
        new = slice(start, min(start + step, new_count))
        old = slice(math.floor(places[new][0] - reach), math.ceil(places[new][-1] + reach))
        if old.start < 0 or old.stop > count:
            old = slice(0, count) if wrap else slice(max(0, old.start), min(count, old.stop))
        distance = np.abs(np.arange(old.start, old.stop)[:, None] + 0.5 - places[new])
        if wrap:
            distance = np.minimum(distance, count - distance)
        weights = np.exp(-0.5 * np.minimum(distance / spread, _BLUR_REACH) ** 2) * (distance < reach)
        blocks.append(_Block(old, new, (weights / weights.sum(axis=0)).astype(np.float32)))
    return blocks
