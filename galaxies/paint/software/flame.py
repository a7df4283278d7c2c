"""Streaks of fire that rise from living cells."""

from functools import cache, lru_cache

import numpy as np

from galaxies.life.arrays import Array, Bytes, pooled
from galaxies.light.shades import ALIVE_BIT, PURPLE_BIT, SETTLED_BITS

_RISE_PER_SECOND = 34  # Rows of flame.
_DRAUGHT_SIDE = 256
_FADE_PER_ROW = 0.9
_LEVELS = 128

_FIRE = ((0, 0, 0), (96, 8, 6), (200, 48, 8), (245, 120, 16), (255, 190, 70), (255, 232, 160))
_PURPLE_FIRE = ((0, 0, 0), (40, 6, 92), (110, 22, 196), (176, 62, 245), (220, 130, 255), (244, 200, 255))


@lru_cache(maxsize=1)
def flame_palette(exposure: float, purple: float, on_white: bool) -> list[list[int]]:
    """Ordinary fire from cold to hot, then purple fire."""
    heat = 1 - np.exp(-np.linspace(0, 3.2, _LEVELS))
    ramps = [
        strength
        * np.column_stack([np.interp(heat, np.linspace(0, 1, len(stops)), part) for part in np.transpose(stops)])
        for stops, strength in ((_FIRE, 0.9), (_PURPLE_FIRE, 0.35 + 0.55 * min(1, purple)))
    ]
    colours = (np.concatenate(ramps) * exposure).astype(np.uint8)
    # On white, fire is what is left when its opposite is taken away.
    return (colours.max(axis=1, keepdims=True) - colours if on_white else colours).tolist()


def flames(shades: Bytes, texels_per_cell: float, seconds: float) -> Bytes:
    """Indices into the flame palette. They depend only on the cells and the time, never on earlier frames."""
    burning = (shades >= ALIVE_BIT).view(np.uint8)
    fuel = burning * np.uint8(3) - (shades >= SETTLED_BITS).view(np.uint8) * np.uint8(2)
    purple = fuel * (shades & PURPLE_BIT)
    heat = _risen(fuel, texels_per_cell)
    is_purple = 2 * _risen(purple, texels_per_cell) > heat if purple.max() else False

    rows, columns = heat.shape
    draught = _draught()[
        np.arange(int(seconds * _RISE_PER_SECOND), int(seconds * _RISE_PER_SECOND) + rows) % _DRAUGHT_SIDE
    ]
    heat *= np.tile(draught, -(-columns // _DRAUGHT_SIDE))[:, :columns]
    return np.minimum(heat, _LEVELS - 1).astype(np.uint8) + np.multiply(is_purple, _LEVELS, dtype=np.uint8)


def _risen(fuel: Bytes, texels_per_cell: float) -> Array:
    """Heat carried upward, fading as it goes. Each pass doubles how far it has come."""
    if texels_per_cell >= 1.5:
        repeats = round(texels_per_cell)
        heat = (fuel * np.float32(4)).repeat(repeats, axis=1).repeat(repeats, axis=0)
    else:
        side = min(8, max(1, round(1 / texels_per_cell)))
        heat = pooled(fuel, side) * np.float32(6 / side**2)
    for distance in (1, 2, 4, 8, 16):
        heat[:-distance] += heat[distance:] * np.float32(_FADE_PER_ROW**distance)
    return heat


@cache
def _draught() -> Array:
    """Tall, thin gusts that tear the heat into tongues. It tiles in both directions."""
    down, across = np.fft.fftfreq(_DRAUGHT_SIDE)[:, None], np.fft.rfftfreq(_DRAUGHT_SIDE)
    strength = np.exp(-((down / 0.045) ** 2) - (across / 0.26) ** 2)
    gusts = np.fft.irfft2(strength * np.exp(2j * np.pi * np.random.default_rng(0).random(strength.shape)))
    return np.asarray(0.8 * np.exp(0.7 * gusts / gusts.std()), np.float32)
