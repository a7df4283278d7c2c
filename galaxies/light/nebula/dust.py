"""Dust: lanes on the inner edges of busy regions, and filaments combed along them."""

from dataclasses import dataclass

import numpy as np

from galaxies.geometry.arrays import Floats
from galaxies.geometry.filters import blurred
from galaxies.light.nebula.maps import clouds, clumps, doubled, slopes, streaks

_LANES, _FILAMENTS, _WISPS = 3.0, 1.0, 0.12  # Optical depths.
_FILAMENT_LEVEL, _FILAMENT_WIDTH = 0.55, 0.3  # A filament is a contour of the combed noise.
_CLUMPING, _FRAYING, _STREAKING = 0.42, 0.33, 0.8  # Strengths of noise.
_GRAIN = 1, 1.3, 14  # Its seed, slope and largest feature.
_INWARD_SPREAD, _COMBING_SPREAD = 11, 3  # Coarse texels.
_CORE_PULL = 0.15  # How much a core's light counts in finding which way is inward.
_CIRCLING = 0.03  # Where there is no edge to follow, dust circles the middle.
_DUSTY = 0.004  # The share of new cells, far and wide, at which a region has all its dust.
_FAINT = 0.004  # Slopes in light fainter than this are only chance.
_SWEPT = 0.9  # Core light at which dust has been swept away.


@dataclass(frozen=True, eq=False)
class Dust:
    """The maps that decide the dust, each with the texels of the exposures."""

    direction: Floats  # Of the combing, in half turns.
    lanes: Floats
    amount: Floats
    wrap: bool

    def depth(self, rows: range) -> Floats:
        """Return the optical depth of some rows, with twice as many texels each way."""
        direction = self.direction[rows.start : rows.stop].repeat(2, axis=1).repeat(2, axis=0)
        combed = streaks(direction, first_row=2 * rows.start)
        lanes, amount = doubled(self.lanes, self.wrap, rows), doubled(self.amount, self.wrap, rows)
        grain = clouds(combed.shape, *_GRAIN, first_row=2 * rows.start)
        off_filament = (combed + _FRAYING * grain - _FILAMENT_LEVEL) * (1 / _FILAMENT_WIDTH)
        filaments = _FILAMENTS / (1 + off_filament * off_filament)
        wisps = np.exp(_STREAKING * combed)
        clumping = clumps(combed.shape, _CLUMPING, *_GRAIN, first_row=2 * rows.start)
        return ((_LANES * lanes + _WISPS * amount) * wisps + filaments * amount) * clumping


def dust(busy: Floats, core: Floats, shape: tuple[int, ...], wrap: bool) -> Dust:
    """Return the dust, in maps of `shape`, from coarse maps of busy life and of core light."""
    inward_x, inward_y = slopes(np.log(blurred(busy + _CORE_PULL * core, _INWARD_SPREAD, wrap) + 1e-4), wrap)
    steepness = np.sqrt(inward_x**2 + inward_y**2) + 0.01
    inward_x, inward_y = inward_x / steepness, inward_y / steepness
    rise_x, rise_y = slopes(np.log(blurred(busy, 0.8, wrap) + _FAINT), wrap)
    amount = np.minimum(blurred(busy, 4, wrap) / _DUSTY, 1) / (1 + (core / _SWEPT) ** 2)
    lanes = np.maximum(-(rise_x * inward_x + rise_y * inward_y), 0) * amount

    # An edge runs the same way whichever side is brighter, so directions are averaged with their angles doubled.
    turns = np.stack((rise_x**2 - rise_y**2, 2 * rise_x * rise_y))
    turns += _CIRCLING * np.stack((inward_x**2 - inward_y**2, 2 * inward_x * inward_y))
    cos, sin = blurred(blurred(turns, _COMBING_SPREAD, wrap), 0.7, wrap, shape)
    direction = np.arctan2(-sin, -cos) / (2 * np.pi) + 0.5
    lanes, amount = blurred(np.stack((lanes, amount)), 0.6, wrap, shape)
    return Dust(direction.clip(0, 1), lanes, amount, wrap)
