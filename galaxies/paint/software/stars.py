"""Draws stars: a point for each, a wing round the bright ones, and spikes on the brightest."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
import pygame

from galaxies.caches import Caches
from galaxies.geometry.arrays import Array, Bytes, Floats
from galaxies.geometry.sizes import pixel_ratio
from galaxies.geometry.view import Point
from galaxies.light.nebula import shapes
from galaxies.light.nebula.points import Placed
from galaxies.paint.software.kernels import Kernel, Shape, flat_pixels, pitch_of, pixels_from, saturated_sum

# Levels go by squares, for fine steps among the faint, up to where every colour has bleached.
_LEVEL_COUNT, _TOP_LEVEL = 40, 2.0
_LEVELS = _TOP_LEVEL * np.linspace(0, 1, _LEVEL_COUNT, dtype=np.float32) ** 2
_FAINTEST_LEVEL = 4  # Fainter dots are many, and cannot be seen beside the rest of their star.
_ENTRY_BITS = 16
_MOST_OVERLAPS = 8
_PARTS = (
    (shapes.star_point, 0.0, shapes.POINT_REACH),
    (shapes.star_wing, shapes.WINGED, shapes.WING_REACH),
    (shapes.star_spikes, shapes.SPIKED, shapes.SPIKE_REACH),
)


class StarPainter:
    """Adds stars to a surface, and keeps the pixels that they light for as long as the view is the same."""

    def __init__(self) -> None:
        self._cached = Caches()

    def paint(
        self,
        seen: tuple[Any, ...],
        place: Callable[..., Placed],
        colours: Floats,
        target: pygame.Surface,
        under_key: object = None,
    ) -> None:
        """Add stars to `target`. `seen` is the arguments of `place`, the first of which is the stars.

        Reading scattered pixels is slow, so they are read only once for as long as `under_key` stays equal.
        """
        if not len(kinds := seen[0].kind):
            return
        key, pixels = (seen, pitch := pitch_of(target)), flat_pixels(target)
        places, layers = self._cached("layers", key, lambda: _layers(place(*seen), kinds, target.size, pitch))
        under_key = under_key or object()
        under = self._cached("under", (key, under_key), lambda: pixels.take(places))

        def lit() -> Array:
            table, sums = pixels_from(colours[:, None] * _LEVELS[:, None], target), under.copy()
            for slots, entries in layers:
                sums[slots] = saturated_sum(sums[slots], table.take(entries))
            return sums

        pixels[places] = self._cached("lit", (key, under_key, colours.tobytes()), lit)


def _layers(stars: Placed, kinds: Bytes, size: Point, pitch: int) -> tuple[Array, list[tuple[Array | slice, Array]]]:
    """Return the pixels that stars light, in order, and the layers of light on them.

    The layers are each pixel's first light, its second and so on: which of the pixels have so many, and their entries
    in the table of colours.
    """
    places, entries = map(np.concatenate, zip(*_parts(stars, kinds, size, pitch), strict=True))
    both = np.sort(places.astype(np.int64) << _ENTRY_BITS | entries)
    places, entries = both >> _ENTRY_BITS, both & (1 << _ENTRY_BITS) - 1
    is_first = np.diff(places, prepend=-1) > 0
    slots = np.cumsum(is_first) - 1
    layers: list[tuple[Array | slice, Array]] = [(slice(None), entries[is_first])]
    repeats = np.flatnonzero(~is_first)
    for _ in range(_MOST_OVERLAPS):
        if not len(repeats):
            break
        is_next = np.diff(slots[repeats], prepend=-1) > 0
        layers.append((slots[repeats[is_next]], entries[repeats[is_next]]))
        repeats = repeats[~is_next]
    return places[is_first], layers


def _parts(stars: Placed, kinds: Bytes, size: Point, pitch: int) -> Iterator[tuple[Array, Array]]:
    """Yield the pixels of the points, the wings and the spikes, with their entries in the table of colours."""
    across, down, _, brightness = stars
    for shape, threshold, reach in _PARTS:
        chosen = np.flatnonzero(brightness > threshold)
        kernel = _kernel(shape, reach, pixel_ratio(size))
        seen, places, weights = kernel.dots(across.take(chosen), down.take(chosen), size, pitch)
        chosen = chosen.take(seen)
        weights *= (brightness.take(chosen) - threshold) * ((_LEVEL_COUNT - 1) ** 2 / _TOP_LEVEL)
        entries = np.minimum(np.sqrt(weights) + 0.5, _LEVEL_COUNT - 1).astype(np.intp)
        visible = entries >= _FAINTEST_LEVEL
        entries += kinds.take(chosen).astype(np.intp) * _LEVEL_COUNT
        yield places[visible], entries[visible]


@lru_cache(maxsize=6)
def _kernel(shape: Shape, reach: float, fine: float) -> Kernel:
    pixels = reach * fine - 0.5
    return Kernel(lambda across, down: shape(across / fine, down / fine), pixels, 8)
