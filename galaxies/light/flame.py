"""Streaks of fire that rise from living cells."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from galaxies.caches import Caches
from galaxies.geometry.arrays import Array, Bytes, pooled
from galaxies.geometry.sizes import default_cell
from galaxies.geometry.view import View
from galaxies.life.universe import Universe, version_of
from galaxies.light.looks import LUMA

_CELLS_A_TEXEL = 2  # A flame's texel is so many of the picture's default cells wide.
_MOST_CELLS_A_TEXEL = 8  # A side.
_RISE_PER_SECOND = 34  # Rows of flame.
_DRAUGHT_SIDE = 256
_FADE_PER_ROW = 0.9
_LEVELS = 128

_FIRE = ((0, 0, 0), (96, 8, 6), (200, 48, 8), (245, 120, 16), (255, 190, 70), (255, 232, 160))
_PURPLE_FIRE = ((0, 0, 0), (40, 6, 92), (110, 22, 196), (176, 62, 245), (220, 130, 255), (244, 200, 255))


@dataclass(frozen=True, eq=False)
class Heat:
    """How hot the fire is at each place in the picture."""

    image: Bytes  # Indices into a flame's colours, on a coarse grid that is stretched over the picture.
    shares: Array  # How much of the image has each index.


@dataclass(frozen=True)
class Flame:
    """The fire of one frame, ready to paint."""

    heat: Heat
    purple: float
    on_white: bool
    gain: float = 1.0

    @cached_property
    def level(self) -> float:
        """Its mean brightness, as a share of full scale. Luma alone would miss most of purple fire, which is blue."""
        mean = self.heat.shares @ self.colours()
        return float(max(mean @ LUMA, mean.mean() / 255))

    def colours(self) -> Bytes:
        """Return the 256 colours that the heat indexes: ordinary fire from cold to hot, then purple fire."""
        fire, purple_fire = _ramps()
        ramps = (0.9 * fire, (0.35 + 0.55 * min(1, self.purple)) * purple_fire)
        colours = (np.concatenate(ramps) * self.gain).astype(np.uint8)
        # On white, fire is what is left when its opposite is taken away.
        return colours.max(axis=1, keepdims=True) - colours if self.on_white else colours


class Flames:
    """Makes each frame's flame from only the cells, the view and the time. It rises up the screen in any pose."""

    def __init__(self) -> None:
        self._cached = Caches()

    def flame(self, universe: Universe, view: View, seconds: float, purple: float, on_white: bool) -> Flame:
        step = _CELLS_A_TEXEL * default_cell(view.size)
        side = min(_MOST_CELLS_A_TEXEL, max(1, round(step / view.scale)))
        life, rows_risen = (version_of(universe), side), int(seconds * _RISE_PER_SECOND)
        fuel = self._cached("fuel", life, lambda: _fuel(universe, side))
        places = self._cached("places", (view, side), lambda: _places(view, step, side))
        risen = self._cached("risen", (life, view), lambda: _risen(fuel.take(places, axis=1), side))
        return Flame(self._cached("heat", (life, view, rows_risen), lambda: _torn(risen, rows_risen)), purple, on_white)


def _fuel(universe: Universe, side: int) -> Bytes:
    """Return the fuel in each square of cells, as [all or only purple, square]. A last square is for off the board."""
    alive, purple = universe.trail_layers()
    stirring = alive[0] & ~(alive[1] & alive[2] & alive[3])
    fuel = universe.bands.stack([alive[0], stirring])  # 1 for a settled cell, and 3 for any other.
    kinds = [fuel, fuel * universe.bands.unpack(purple[0])] if universe.purple_lingers else [fuel]
    return np.stack([np.append(pooled(kind, side), 0).astype(np.uint8) for kind in kinds])


def _places(view: View, step: int, side: int) -> Array:
    """Return the square that lies under each point of the flame's grid. Smooth scaling needs a point past each edge."""
    across, down = (np.linspace(0.5, length + 0.5, -(-length // step) + 1, dtype=np.float32) for length in view.size)
    (left, top), board = view.corner, view.board
    x, y = (np.floor(place).astype(np.int32) for place in view.places(across, down[:, None]))
    is_on_board = (x >= left) & (x < left + board.width) & (y >= top) & (y < top + board.height)
    squares = y % board.height // side * -(-board.width // side) + x % board.width // side
    return np.where(is_on_board, squares, -1).astype(np.intp)


def _risen(fuel: Bytes, side: int) -> tuple[Array, Bytes | int]:
    """Return the heat, carried upward and fading as it goes, and where it is purple. Each pass doubles its reach."""
    heat = fuel * np.float32(6 / side**2 if side > 1 else 4.5)
    for distance in (1, 2, 4, 8, 16):
        heat[:, :-distance] += heat[:, distance:] * np.float32(_FADE_PER_ROW**distance)
    return heat[0], np.multiply(2 * heat[1] > heat[0], _LEVELS, dtype=np.uint8) if len(heat) > 1 else 0


def _torn(risen: tuple[Array, Bytes | int], rows_risen: int) -> Heat:
    (heat, purple_offsets), (rows, columns) = risen, risen[0].shape
    draught = _draught()[np.arange(rows_risen, rows_risen + rows) % _DRAUGHT_SIDE]
    torn = heat * np.tile(draught, -(-columns // _DRAUGHT_SIDE))[:, :columns]
    image = np.minimum(torn, _LEVELS - 1).astype(np.uint8) + purple_offsets
    sample = image[::5, ::3]
    return Heat(image, np.bincount(sample.ravel(), minlength=256) / sample.size)


@cache
def _ramps() -> list[Array]:
    heat = 1 - np.exp(-np.linspace(0, 3.2, _LEVELS))
    return [
        np.column_stack([np.interp(heat, np.linspace(0, 1, len(stops)), part) for part in np.transpose(stops)])
        for stops in (_FIRE, _PURPLE_FIRE)
    ]


@cache
def _draught() -> Array:
    """Return noise of tall, thin gusts that tear the heat into tongues. It tiles in both directions."""
    down, across = np.fft.fftfreq(_DRAUGHT_SIDE)[:, None], np.fft.rfftfreq(_DRAUGHT_SIDE)
    strength = np.exp(-((down / 0.045) ** 2) - (across / 0.26) ** 2)
    gusts = np.fft.irfft2(strength * np.exp(2j * np.pi * np.random.default_rng(0).random(strength.shape)))
    return np.asarray(0.8 * np.exp(0.7 * gusts / gusts.std()), np.float32)
