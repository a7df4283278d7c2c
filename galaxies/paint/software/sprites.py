"""Draws thousands of points, each with its own size and strength, as sprites that can be coloured afresh each frame."""

from collections.abc import Callable

import numpy as np
import pygame

from galaxies.geometry.arrays import Array
from galaxies.geometry.view import Point
from galaxies.light.nebula.points import Placed
from galaxies.light.nebula.shapes import BEAD_PEAK, KNOT_REACH
from galaxies.paint.software.kernels import Kernel, corners, pixels_from
from galaxies.paint.surfaces import surface_on

LEVELS = BEAD_PEAK * np.linspace(0, 1, 96, dtype=np.float32) ** 2  # Weights. Squares give fine steps among the faint.

_STRENGTHS = 24  # These go by squares too.
_FAINTEST = 0.02


class SpritePainter:
    """Paints one set of points. Those that look alike share a sprite, whose pixels each have an entry in a table."""

    def __init__(self, sizes_an_octave: int) -> None:
        self._sizes_an_octave = sizes_an_octave
        self._atlases: dict[tuple[Kernel, tuple[int, ...]], _Atlas] = {}
        self._blits: tuple[list[pygame.Surface], list[int], list[int]] = [], [], []
        self.kinds: Array = np.empty(0, np.intp)  # Those that are in view.

    def place(
        self,
        points: Placed,
        kinds: Array,
        kernel_of: Callable[[float], Kernel],
        exact_size: float,
        like: pygame.Surface,
    ) -> None:
        """Get ready to draw some points. Their sizes are rounded to steps, one of which is `exact_size`."""
        seen = np.flatnonzero(_may_show(points, like.size))
        across, down, size, strength = (part.take(seen) for part in points)
        self.kinds, kind = _distinct(kinds.take(seen))
        steps, step = _distinct(np.rint(np.log2(size / exact_size) * self._sizes_an_octave))
        kernels = [kernel_of(exact_size * 2 ** (one / self._sizes_an_octave)) for one in steps.tolist()]
        margins, phases = (
            np.take([getattr(kernel, name) for kernel in kernels], step) for name in ("margin", "phases")
        )
        left, top, phase = corners(across, down, margins, phases)
        traits = step, phase.astype(np.intp), kind, np.rint(np.sqrt(strength) * _STRENGTHS).astype(np.intp)
        ranges = tuple(int(trait.max(initial=0)) + 1 for trait in traits)
        looks, look = _distinct(np.ravel_multi_index(traits, ranges))
        step, phase, kind, strength = np.unravel_index(looks, ranges)

        keys = [(kernel, like.get_shifts()) for kernel in kernels]
        self._atlases = {key: self._atlases.get(key) or _Atlas(*key) for key in keys}
        factors = (strength * ((len(LEVELS) - 1) / _STRENGTHS / LEVELS[-1] ** 0.5)).astype(np.float32)[:, None]
        firsts = (kind * len(LEVELS) + 0.5).astype(np.float32)[:, None]
        sprites: list[pygame.Surface] = []
        for kernel, atlas, count in zip(kernels, self._atlases.values(), np.bincount(step).tolist(), strict=True):
            its = slice(len(sprites), len(sprites) + count)
            sprites += atlas.hold((kernel.roots.take(phase[its], axis=0) * factors[its] + firsts[its]).astype(np.intp))
        self._blits = list(map(sprites.__getitem__, look.tolist())), left.tolist(), top.tolist()

    def colour(self, light: Array, cover: Array, like: pygame.Surface) -> None:
        """Colour the points, given their light as [one of `kinds`, level, channel], and their cover, from 0 to 1."""
        table = pixels_from(light, like)
        table |= np.maximum(255 * cover, table > 0).astype(np.uint32) << 24  # Pygame may skip a pixel with no alpha.
        for atlas in self._atlases.values():
            atlas.colour(table)

    def draw(self, target: pygame.Surface) -> None:
        sprites, left, top = self._blits
        target.fblits(zip(sprites, zip(left, top, strict=True), strict=True), pygame.BLEND_PREMULTIPLIED)


class _Atlas:
    """Sprites of one size, on one array of pixels. They are used again and again, as making one is slow."""

    def __init__(self, kernel: Kernel, shifts: tuple[int, ...]) -> None:
        self._side, self._shifts = kernel.side, shifts
        self._entries: Array = np.empty((0, kernel.side**2), np.intp)
        self._pixels = np.empty(self._entries.shape, np.uint32)
        self._sprites: list[pygame.Surface] = []

    def hold(self, entries: Array) -> list[pygame.Surface]:
        """Return a sprite for each row of `entries`, which say where in a table each pixel finds its colour."""
        self._entries, side = entries, self._side
        if not len(entries) <= len(self._sprites) <= 4 * len(entries) + 8:
            room = 3 * len(entries) // 2 + 4
            self._pixels = np.empty((room, side * side), np.uint32)
            whole = surface_on(self._pixels, (side, side * room), self._shifts)
            self._sprites = [whole.subsurface(0, top, side, side) for top in range(0, side * room, side)]
        return self._sprites[: len(entries)]

    def colour(self, table: Array) -> None:
        table.take(self._entries, out=self._pixels[: len(self._entries)], mode="clip")


def _may_show(points: Placed, size: Point) -> Array:
    across, down, reach = points.across, points.down, KNOT_REACH * points.size + 2
    is_near = (across > -reach) & (across < size[0] + reach) & (down > -reach) & (down < size[1] + reach)
    return is_near & (points.strength > _FAINTEST)


def _distinct(numbers: Array) -> tuple[Array, Array]:
    """Return the distinct ones of some whole numbers, and the index of each among those. It is np.unique, but quick."""
    lowest = int(numbers.min(initial=0))
    offsets = numbers.astype(np.intp) - lowest
    is_used = np.zeros(offsets.max(initial=0) + 1, bool)
    is_used[offsets] = True
    used, indices = np.flatnonzero(is_used), np.empty(len(is_used), np.intp)
    indices[used] = np.arange(len(used))
    return used + lowest, indices.take(offsets)
