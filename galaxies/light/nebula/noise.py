"""Fixed random textures, which give starlight and dust a grain finer than the exposures have."""

from functools import cache, lru_cache

import numpy as np

from galaxies.life.arrays import Array, Floats

_TILE = 256
_DIRECTIONS = 16
_STRETCH = 4.5  # How much longer than wide a streak is.
_LEVELS_A_SPREAD = 32  # Streaks are kept as bytes, which stay in the processor's cache.


def place_hash(x: Array, y: Array) -> Array:
    """32 random bits for each of some places, given as 32-bit integers."""
    scrambled = x.view(np.uint32) * np.uint32(0x9E3779B1) ^ y.view(np.uint32) * np.uint32(0x85EBCA77)
    scrambled ^= scrambled >> 15
    scrambled *= np.uint32(0x2C1B3C6D)
    return scrambled ^ scrambled >> 13


def clouds(shape: tuple[int, ...], seed: int, slope: float, largest: float, first_row: int = 0) -> Floats:
    """Noise with a spread of 1. The steeper the slope, the more its largest features, in texels, stand out."""
    return _tiled(_cloud_tile(seed, slope, largest), shape, first_row)


def clumps(
    shape: tuple[int, ...], strength: float, seed: int, slope: float, largest: float, first_row: int = 0
) -> Floats:
    """Factors round 1: the exponential of some clouds, so strong."""
    return _tiled(_clump_tile(strength, seed, slope, largest), shape, first_row)


def streaks(direction: Floats, first_row: int) -> Floats:
    """Noise with a spread of 1, combed at right angles to a direction that is given in half turns, from 0 to 1."""
    between = direction * _DIRECTIONS
    lower = np.floor(between)
    between -= lower
    rows, columns = (np.arange(side) for side in direction.shape)
    places = lower.astype(np.intp) * _TILE**2
    places += columns % _TILE
    places += (rows[:, None] + first_row) % _TILE * _TILE
    low, high = (tiles.take(places).astype(np.float32) for tiles in (_combed(), _combed()[_TILE**2 :]))
    high -= low
    high *= between
    high += low
    high *= 1 / _LEVELS_A_SPREAD
    return high


@lru_cache(maxsize=8)
def _cloud_tile(seed: int, slope: float, largest: float) -> Floats:
    return _shaped(_phases(seed), np.hypot(*_frequencies()), slope, largest)


@lru_cache(maxsize=4)
def _clump_tile(strength: float, seed: int, slope: float, largest: float) -> Floats:
    return np.exp(strength * _cloud_tile(seed, slope, largest))


@cache
def _combed() -> Array:
    """One noise combed in each direction in turn, and on round to the first two again, all laid end to end."""
    (across, down), phases = _frequencies(), _phases(0)
    tiles = []
    for angle in np.linspace(0, np.pi, _DIRECTIONS, endpoint=False):
        cos, sin = float(np.cos(angle)), float(np.sin(angle))
        frequency = np.hypot(cos * across + sin * down, _STRETCH * (cos * down - sin * across))
        tile = _LEVELS_A_SPREAD * _shaped(phases, frequency, slope=1.7, largest=20)
        tiles.append(tile.round().clip(-127, 127).astype(np.int8))
    return np.ravel(tiles + tiles[:2])


def _frequencies() -> tuple[Floats, Floats]:
    return np.fft.rfftfreq(_TILE).astype(np.float32), np.fft.fftfreq(_TILE).astype(np.float32)[:, None]


def _phases(seed: int) -> Array:
    return np.exp(2j * np.pi * np.random.default_rng(seed).random((_TILE, _TILE // 2 + 1))).astype(np.complex64)


def _shaped(phases: Array, frequency: Floats, slope: float, largest: float) -> Floats:
    tile = np.fft.irfft2(phases * (frequency**2 + largest**-2) ** (-slope / 2))
    return np.asarray(tile / tile.std(), np.float32)


def _tiled(tile: Floats, shape: tuple[int, ...], first_row: int) -> Floats:
    rows, columns = shape
    strip = tile.take(np.arange(first_row, first_row + rows), axis=0, mode="wrap")
    return np.hstack([strip[:, : columns - left] for left in range(0, columns, _TILE)])
