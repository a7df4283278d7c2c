"""Blurring and resampling of maps. A wide blur along one axis is a small matrix, so it is two matrix products."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from galaxies.life.arrays import Floats

_REACH = 4  # In spreads.
_BLOCK = 28  # Texels.


class _Block(NamedTuple):
    """Most of a blur's matrix is 0. These are the parts along its diagonal that are not."""

    old: slice
    new: slice
    weights: Floats  # [old texel, new texel].


def blurred(field: Floats, spread: float, wrap: bool, shape: tuple[int, ...] | None = None) -> Floats:
    """A Gaussian blur of the last two axes, resampled to `shape`. `spread` is in texels of `field`."""
    (rows, columns), (new_rows, new_columns) = field.shape[-2:], shape or field.shape[-2:]
    down, across = _gaussian(rows, new_rows, spread, wrap), _gaussian(columns, new_columns, spread, wrap)
    return _across(_down(field, down), across) if new_rows <= rows else _down(_across(field, across), down)


def softened(field: Floats, wrap: bool) -> Floats:
    """The slightest blur, with weights 1 2 1."""
    padded = _padded(field, wrap)
    pairs = padded[:-1] + padded[1:]
    rows = pairs[:-1] + pairs[1:]
    pairs = rows[:, :-1] + rows[:, 1:]
    result = pairs[:, :-1] + pairs[:, 1:]
    result *= 1 / 16
    return result


def doubled(field: Floats, wrap: bool, rows: range | None = None) -> Floats:
    """Twice as many texels each way, by linear interpolation. Of some rows, or else of all."""
    rows, columns = rows or range(len(field)), field.shape[1]
    padded = np.empty((len(rows) + 2, columns + 2), np.float32)
    with_neighbours = np.arange(rows.start - 1, rows.stop + 1)
    np.multiply(field.take(with_neighbours, axis=0, mode="wrap" if wrap else "clip"), 1 / 16, out=padded[:, 1:-1])
    padded[:, 0], padded[:, -1] = (padded[:, -2], padded[:, 1]) if wrap else (padded[:, 1], padded[:, -2])
    wide, middle = np.empty((len(padded), 2 * columns), np.float32), 3 * padded[:, 1:-1]
    np.add(middle, padded[:, :-2], out=wide[:, ::2])
    np.add(middle, padded[:, 2:], out=wide[:, 1::2])
    result, middle = np.empty((2 * len(rows), 2 * columns), np.float32), 3 * wide[1:-1]
    np.add(middle, wide[:-2], out=result[::2])
    np.add(middle, wide[2:], out=result[1::2])
    return result


def slopes(field: Floats, wrap: bool) -> tuple[Floats, Floats]:
    """The rise from one texel to the next, across and down."""
    padded = _padded(field * np.float32(0.5), wrap)
    return padded[1:-1, 2:] - padded[1:-1, :-2], padded[2:, 1:-1] - padded[:-2, 1:-1]


def _padded(field: Floats, wrap: bool) -> Floats:
    padded = np.empty((field.shape[0] + 2, field.shape[1] + 2), np.float32)
    before, after = (-2, 1) if wrap else (1, -2)
    padded[1:-1, 1:-1] = field
    padded[0], padded[-1] = padded[before], padded[after]
    padded[:, 0], padded[:, -1] = padded[:, before], padded[:, after]
    return padded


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
    step = -(-new_count // max(1, max(count, new_count) // _BLOCK))
    places, blocks = (np.arange(new_count) + 0.5) * count / new_count, []
    for start in range(0, new_count, step):
        new = slice(start, min(start + step, new_count))
        old = slice(math.floor(places[new][0] - _REACH * spread), math.ceil(places[new][-1] + _REACH * spread))
        if old.start < 0 or old.stop > count:
            old = slice(0, count) if wrap else slice(max(0, old.start), min(count, old.stop))
        distance = np.abs(np.arange(old.start, old.stop)[:, None] + 0.5 - places[new])
        if wrap:
            distance = np.minimum(distance, count - distance)
        weights = np.exp(-0.5 * np.minimum(distance / spread, _REACH) ** 2) * (distance < _REACH * spread)
        blocks.append(_Block(old, new, (weights / weights.sum(axis=0)).astype(np.float32)))
    return blocks
