"""Working on coarse maps of light: softening, doubling, random textures and the fade at a board's edge."""

from functools import cache, lru_cache

import numpy as np

from galaxies.geometry.arrays import Array, Floats
from galaxies.geometry.filters import smoothstep

# The random textures are fixed, and give starlight and dust a grain finer than the exposures have.
_TILE = 256  # Texels a side.
_DIRECTIONS = 16
_STRETCH = 4.5  # How much longer than wide a streak is.
_LEVELS_A_SPREAD = 32  # Streaks are kept as bytes, which stay in the processor's cache.

# A scene's light fades out before the edge of its universe.
_FADE_SQUARENESS = 3.5  # 2 would be a circle.
_FADE_DEPTH = 0.2  # As a share of the way to the middle.


def softened(field: Floats, wrap: bool) -> Floats:
    """Return the slightest blur of a map, with weights 1 2 1."""
    padded = _padded(field, wrap)
    pairs = padded[:-1] + padded[1:]
    rows = pairs[:-1] + pairs[1:]
    pairs = rows[:, :-1] + rows[:, 1:]
    result = pairs[:, :-1] + pairs[:, 1:]
    result *= 1 / 16
    return result


def doubled(field: Floats, wrap: bool, rows: range | None = None) -> Floats:
    """Return a map, or some of its rows, with twice as many texels each way, by linear interpolation."""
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
    """Return the rise from one texel to the next, across and down."""
    padded = _padded(field * np.float32(0.5), wrap)
    return padded[1:-1, 2:] - padded[1:-1, :-2], padded[2:, 1:-1] - padded[:-2, 1:-1]


def place_hash(x: Array, y: Array) -> Array:
    """Return 32 fixed random bits for each of some places, which are given as 32-bit integers."""
    scrambled = x.view(np.uint32) * np.uint32(0x9E3779B1) ^ y.view(np.uint32) * np.uint32(0x85EBCA77)
    scrambled ^= scrambled >> 15
    scrambled *= np.uint32(0x2C1B3C6D)
    return scrambled ^ scrambled >> 13


def clouds(shape: tuple[int, ...], seed: int, slope: float, largest: float, first_row: int = 0) -> Floats:
    """Return noise with a spread of 1. The steeper the slope, the more its largest features, in texels, stand out."""
    return _tiled(_cloud_tile(seed, slope, largest), shape, first_row)


def clumps(
    shape: tuple[int, ...], strength: float, seed: int, slope: float, largest: float, first_row: int = 0
) -> Floats:
    """Return random factors round 1: the exponential of `strength` times some `clouds`."""
    return _tiled(_clump_tile(strength, seed, slope, largest), shape, first_row)


def streaks(direction: Floats, first_row: int) -> Floats:
    """Return noise with a spread of 1, combed at right angles to `direction`, which is in half turns from 0 to 1."""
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


@lru_cache(maxsize=4)
def edge_fade(shape: tuple[int, ...]) -> Floats:
    """Return factors from 0 at the edge of a map to 1 further in. They follow a curve, so no straight line shows."""
    down, across = (
        np.abs((np.arange(side, dtype=np.float32) + 0.5) * 2 / side - 1) ** _FADE_SQUARENESS for side in shape
    )
    return smoothstep((1 - (down[:, None] + across) ** (1 / _FADE_SQUARENESS)) / _FADE_DEPTH)


def _padded(field: Floats, wrap: bool) -> Floats:
    padded = np.empty((field.shape[0] + 2, field.shape[1] + 2), np.float32)
    before, after = (-2, 1) if wrap else (1, -2)
    padded[1:-1, 1:-1] = field
    padded[0], padded[-1] = padded[before], padded[after]
    padded[:, 0], padded[:, -1] = padded[:, before], padded[:, after]
    return padded


@lru_cache(maxsize=8)
def _cloud_tile(seed: int, slope: float, largest: float) -> Floats:
    return _shaped(_phases(seed), np.hypot(*_frequencies()), slope, largest)


@lru_cache(maxsize=4)
def _clump_tile(strength: float, seed: int, slope: float, largest: float) -> Floats:
    return np.exp(strength * _cloud_tile(seed, slope, largest))


@cache
def _combed() -> Array:
    """Return one noise combed in each direction in turn, and on round to the first two again, laid end to end."""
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
