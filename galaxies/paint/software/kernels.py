"""Small shapes, drawn by the thousand at places finer than a pixel, and their colours as 32-bit pixels."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np
import pygame

from galaxies.geometry.arrays import Array, Floats
from galaxies.paint.surfaces import pixels_of

Shape = Callable[[Array, Array], Array]  # From offsets in pixels, across and down, to a weight.

_PHASES_BELOW = (2.5, 8), (9, 4), (60, 2)  # Widths in pixels, and the phases of a shape that is narrower.


class Kernel:
    """A shape worked out for each of `phases` by `phases` places within a pixel."""

    def __init__(self, shape: Shape, reach: float, phases: int) -> None:
        self.phases, self.margin = phases, math.ceil(reach - 0.5)
        self.side = 2 * self.margin + 2
        within = np.arange(phases, dtype=np.float32)[:, None] / phases
        offsets = np.arange(-self.margin, self.margin + 2, dtype=np.float32) - within
        weights = shape(offsets[None, :, None, :], offsets[:, None, :, None])
        self.weights: Floats = weights.astype(np.float32).reshape(phases**2, -1)  # [phase, pixel].

    @cached_property
    def roots(self) -> Floats:
        """The square roots of the weights."""
        return np.sqrt(self.weights)

    def dots(self, across: Floats, down: Floats, size: tuple[int, int], pitch: int) -> tuple[Array, Array, Floats]:
        """Return the indices of the places in view, and the index and weight of their pixels, as [dot, place]."""
        reach = self.side / 2
        seen = np.flatnonzero(
            (across > -reach) & (across < size[0] + reach) & (down > -reach) & (down < size[1] + reach)
        )
        left, top, phase = corners(across.take(seen), down.take(seen), self.margin, self.phases)
        columns, rows, weights = self._lit_pixels
        count = int((weights[:, np.bincount(phase, minlength=1).nonzero()[0]] > 0).sum(axis=0).max(initial=0))
        columns, rows, weights = columns[:count], rows[:count], weights[:count].take(phase, axis=1)
        pixels = (rows * pitch + columns).take(phase, axis=1)
        pixels += top * pitch + left
        cut = np.flatnonzero((left < 0) | (left > size[0] - self.side) | (top < 0) | (top > size[1] - self.side))
        x, y = columns[:, phase[cut]] + left[cut], rows[:, phase[cut]] + top[cut]
        inside = (x >= 0) & (x < size[0]) & (y >= 0) & (y < size[1])
        pixels[:, cut] *= inside
        weights[:, cut] *= inside
        return seen, pixels, weights

    @cached_property
    def _lit_pixels(self) -> tuple[Array, Array, Floats]:
        """The columns, rows and weights of the pixels, as [dot, phase], with those that get no light last."""
        weights = self.weights * (self.weights > 1 / 1024)
        order = np.argsort(weights == 0, axis=1, kind="stable")
        rows, columns = np.divmod(np.ascontiguousarray(order.T), self.side)
        return columns, rows, np.ascontiguousarray(np.take_along_axis(weights, order, axis=1).T)


def corners(across: Array, down: Array, margin: Array | int, phases: Array | int) -> tuple[Array, Array, Array]:
    """Return the left, the top and the phase of kernels at some points of the picture."""
    across, down = (np.floor((place - 0.5) * phases + 0.5).astype(np.int32) for place in (across, down))
    left, top = across // phases, down // phases
    return left - margin, top - margin, (down - top * phases) * phases + across - left * phases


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


def pixels_from(colours: Array, like: pygame.Surface) -> Array:
    """Return colours, as [..., channel], as pixels. Channels stop at 255, so the brightest bleach."""
    pixels = np.zeros((*colours.shape[:-1], 4), np.uint8)
    for channel, shift in enumerate(like.get_shifts()[:3]):
        pixels[..., shift // 8] = np.minimum(colours[..., channel], 255)
    return pixels.view(np.uint32)[..., 0]


def saturated_sum(pixels: Array, light: Array) -> Array:
    """Return the sums of two arrays of pixels, with each channel stopping at 255."""
    under = pixels.view(np.uint8)
    return (under + np.minimum(light.view(np.uint8), ~under)).view(np.uint32)
