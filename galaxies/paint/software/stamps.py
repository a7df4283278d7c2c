"""Small shapes, drawn by the thousand at places finer than a pixel, and their colours as 32-bit pixels."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np
import pygame

from galaxies.geometry.arrays import Array, Floats
from galaxies.paint.surfaces import pixels_of

Shape = Callable[[Array, Array], Array]  # From offsets in pixels, across and down, to a weight.

_PHASES_BELOW = (3.5, 32), (5, 8), (16, 4), (48, 2)  # Widths in pixels, and the phases of a shape that is narrower.


class Stamp:
    """A shape worked out for each of `phases` by `phases` places within a pixel."""

    def __init__(self, shape: Shape, reach: tuple[float, float], phases: int) -> None:
        self._phases = phases
        self._left, self._top = (math.ceil(side - 0.5) for side in reach)
        self.size = 2 * self._left + 2, 2 * self._top + 2
        within = np.arange(phases, dtype=np.float32)[:, None] / phases
        across = np.arange(-self._left, self._left + 2, dtype=np.float32) - within
        down = np.arange(-self._top, self._top + 2, dtype=np.float32) - within
        weights = shape(across[None, :, None, :], down[:, None, :, None])
        self.weights: Floats = weights.astype(np.float32).reshape(phases**2, self.size[1], self.size[0])

    def placed(self, across: Floats, down: Floats, size: tuple[int, int]) -> tuple[Array, Array, Array, Array]:
        """Return the indices of the places at which the stamp touches a picture, and its left, top and phase there."""
        phases = self._phases
        left, phase_across = _split(across, self._left, phases)
        top, phase_down = _split(down, self._top, phases)
        seen = np.flatnonzero((left > -self.size[0]) & (left < size[0]) & (top > -self.size[1]) & (top < size[1]))
        return seen, left.take(seen), top.take(seen), (phase_down * phases + phase_across).take(seen)

    def dots(self, across: Floats, down: Floats, size: tuple[int, int], pitch: int) -> tuple[Array, Array, Floats]:
        """Return the indices of the places in view, and the index and weight of their pixels, as [dot, place]."""
        seen, left, top, phase = self.placed(across, down, size)
        columns, rows, weights = self._lit_pixels
        count = int((weights[:, np.bincount(phase, minlength=1).nonzero()[0]] > 0).sum(axis=0).max(initial=0))
        columns, rows, weights = columns[:count], rows[:count], weights[:count].take(phase, axis=1)
        pixels = (rows * pitch + columns).take(phase, axis=1)
        pixels += top * pitch + left
        cut = np.flatnonzero((left < 0) | (left > size[0] - self.size[0]) | (top < 0) | (top > size[1] - self.size[1]))
        x, y = columns[:, phase[cut]] + left[cut], rows[:, phase[cut]] + top[cut]
        inside = (x >= 0) & (x < size[0]) & (y >= 0) & (y < size[1])
        pixels[:, cut] *= inside
        weights[:, cut] *= inside
        return seen, pixels, weights

    @cached_property
    def _lit_pixels(self) -> tuple[Array, Array, Floats]:
        """The columns, rows and weights of the pixels, as [dot, phase], with those that get no light last."""
        weights = self.weights.reshape(len(self.weights), -1)
        weights = weights * (weights > 1 / 1024)
        order = np.argsort(weights == 0, axis=1, kind="stable")
        rows, columns = np.divmod(np.ascontiguousarray(order.T), self.size[0])
        return columns, rows, np.ascontiguousarray(np.take_along_axis(weights, order, axis=1).T)


def phases_for(width: float) -> int:
    """Return the phases for a shape `width` pixels wide. The wider it is, the less exactly it need be placed."""
    return next((phases for limit, phases in _PHASES_BELOW if width < limit), 1)


def flat_pixels(surface: pygame.Surface) -> Array:
    """Return a view, not a copy, of a surface's pixels along one axis. Rows are `pitch_of` apart."""
    rows = pixels_of(surface)
    return np.lib.stride_tricks.as_strided(rows, ((surface.height - 1) * pitch_of(surface) + surface.width,), (4,))


def pitch_of(surface: pygame.Surface) -> int:
    """Return the pixels from the start of one row to the start of the next."""
    return surface.get_pitch() // 4


def ramps(colours: Floats, levels: Floats, like: pygame.Surface) -> Array:
    """Return each colour at each level as a pixel, [colour, level]. Channels stop at 255, so the brightest bleach."""
    ordered = np.zeros((len(colours), 1, 4), np.float32)
    ordered[:, 0, [shift // 8 for shift in like.get_shifts()[:3]]] = colours
    table = np.tile(ordered[:, 0], len(levels))
    table *= levels.repeat(4)
    return np.minimum(table, 255, out=table).astype(np.uint8).view(np.uint32)


def saturated_sum(pixels: Array, light: Array) -> Array:
    """Return the sums of two arrays of pixels, with each channel stopping at 255."""
    under = pixels.view(np.uint8)
    return (under + np.minimum(light.view(np.uint8), ~under)).view(np.uint32)


def _split(places: Floats, margin: int, phases: int) -> tuple[Array, Array]:
    """Return the first pixel of the stamp at each place, and its phase. `phases` is a power of two."""
    steps = np.floor((places - 0.5) * phases + 0.5).astype(np.int32)
    return (steps >> (phases.bit_length() - 1)) - margin, steps & (phases - 1)
