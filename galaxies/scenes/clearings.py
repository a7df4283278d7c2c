"""The room that a scene leaves round what the viewer has placed, and where they have erased."""

import math
from dataclasses import dataclass

import numpy as np

from galaxies.geometry.arrays import Array, Cells, Mask, pooled
from galaxies.geometry.boxes import Box
from galaxies.life.board.bands import Layer, is_empty
from galaxies.life.board.grid import stepper_for
from galaxies.life.universe import Universe
from galaxies.scenes import coarse_maps

_MARGIN = 22  # Cells round a stamp.
_LARGEST_ROUND = 48  # Cells across. A larger stamp gets a chain of clearings that follows its shape.
_MOST_LINKS = 24  # Of that chain, each way.
_KEPT_EMPTY, _FALLOW = 20, 25  # Seconds: for a clearing whose life has gone, and for an erased place.
_MOST_SOFT = 4  # Only so many of the newest clearings have soft edges.
_EDGE = 34  # Cells, over which life thickens from none at a clearing's rim.
_HEART = 0.75  # The share of a clearing's radius from which the old light is taken too.
_CLUMP = 16  # Cells a side. What is sown in one is moved or left out together, as single cells would only die.


class Lineage:
    """Some cells of a universe, and all that descend from them alone.

    A cell belongs if all the live cells that it touched in the generation before did.
    """

    def __init__(self, universe: Universe) -> None:
        self._universe, self._bands = universe, universe.bands
        self._stepper = stepper_for(universe.bands, universe.rule)
        self.layer = universe.bands.blank()

    def add(self, cells: Cells) -> None:
        self.layer |= self._bands.scatter(cells)

    def step(self) -> bool:
        """Catch up with one step of the universe, and return whether any descendant is left."""
        alive, was_alive, *_ = self._universe.trail_layers()[0]
        strangers = was_alive & ~self.layer & self._bands.inside
        near_ours, near_strangers = self._bands.blank(), self._bands.blank()
        self._stepper.spread(self.layer & was_alive, near_ours)
        self._stepper.spread(strangers, near_strangers)
        self.layer = alive & near_ours & ~near_strangers
        return not is_empty(self.layer)


@dataclass
class _Clearing:
    x: int
    y: int
    radius: int
    until: float


class Clearings:
    """The places that a scene must leave alone for the viewer's sake. Times are seconds of the scene."""

    def __init__(self, universe: Universe, rng: np.random.Generator) -> None:
        self._universe, self._bands, self._rng = universe, universe.bands, rng
        self._lineage: Lineage | None = None
        self._clearings: list[_Clearing] = []
        self._cleared = self._bands.blank()
        self._occupied = np.zeros([-(-side // coarse_maps.SIDE) for side in (universe.height, universe.width)], bool)
        self._fallow_until = np.zeros(self._occupied.shape, np.float32)

    @property
    def viewers_life(self) -> Layer | None:
        return self._lineage.layer if self._lineage else None

    def placed(self, cells: Cells, now: float, radius: int | None = None) -> Mask | None:
        """Open a clearing of some radius round cells that the viewer has placed, or else ones that suit their shape.

        Return the cells at the heart of it, unless it only renews one that was there.
        """
        self._lineage = self._lineage or Lineage(self._universe)
        self._lineage.add(cells)
        box = Box.around(cells)
        circles = [(*box.centre, radius)] if radius else _circles_round(cells)
        fresh = [_Clearing(*circle, now + _KEPT_EMPTY) for circle in circles]
        kept = [old for old in self._clearings if not any(_is_about_within(old, new) for new in fresh[:_MOST_SOFT])]
        is_new_ground = not any(_is_about_within(fresh[0], old) for old in self._clearings)
        self._lay_out(kept + fresh)
        self.sweep(now)
        if not is_new_ground:
            return None
        self._thin_the_edges()
        return self._covered(fresh, _HEART)

    def erased(self, cells: Mask, now: float) -> None:
        """Keep the scene from sowing, for a while, where the viewer has erased."""
        self._fallow_until[coarse_maps.widened(pooled(cells, coarse_maps.SIDE, np.logical_or))] = now + _FALLOW

    def after_step(self) -> None:
        """Trace the viewer's life through one step of the universe."""
        if self._lineage and not self._lineage.step():
            self._lineage = None
            self._occupied[:] = False

    def sweep(self, now: float) -> None:
        """Take the scene's life out of the clearings, and close those that the viewer's life has left."""
        if self._lineage:
            self._occupied = coarse_maps.widened(coarse_maps.counts(self._bands, self._lineage.layer) > 0)
        for clearing in self._clearings:
            if self._is_lived_in(clearing):
                clearing.until = now + _KEPT_EMPTY
        if any(clearing.until <= now for clearing in self._clearings):
            self._lay_out([clearing for clearing in self._clearings if clearing.until > now])
        if self._clearings:
            self._universe.erase_layer(self.sparing(self._cleared), afterglow=True)

    def sparing(self, doomed: Layer) -> Layer:
        """Return `doomed` without the viewer's own life."""
        return doomed & ~self._lineage.layer if self._lineage else doomed

    def kept_out(self, cells: Cells) -> Cells:
        """Return what a scene would sow, thinned towards the clearings.

        What was meant for one is strewn widely round it, lest a clearing put out a galaxy's core.
        """
        if not (self._clearings and len(cells)):
            return cells
        _, first, clump = np.unique(cells // _CLUMP @ (1, 1 << 20), return_index=True, return_inverse=True)
        places, (luck, turn, out) = cells[first] @ (1, 1j), self._rng.random((3, len(first)))
        moved = places
        for clearing in self._clearings[-_MOST_SOFT:]:
            middle = complex(clearing.x, clearing.y)
            strewn = middle + (clearing.radius + 2 * _EDGE * np.sqrt(out)) * np.exp(2j * np.pi * turn)
            moved = np.where(abs(moved - middle) < clearing.radius, strewn, moved)
        shifts = np.column_stack(((moved - places).real, (moved - places).imag)).astype(np.int64)
        kept: Cells = (cells + shifts[clump])[(luck < self._thickness(moved))[clump]]
        return kept

    def allows(self, cells: Cells, now: float) -> Mask:
        """Return which of `cells` a scene may sow. They must be on the board."""
        is_taken = coarse_maps.at_cells(self._occupied | (self._fallow_until > now), cells)
        return ~is_taken & ~self._bands.holds(self._cleared, cells)

    def _thickness(self, places: Array) -> Array:
        """Return the share of the scene's life that is left at some places, which are complex numbers."""
        thickness = np.ones(places.shape)
        for clearing in self._clearings[-_MOST_SOFT:]:
            beyond = (abs(places - complex(clearing.x, clearing.y)) - clearing.radius) / _EDGE
            thickness = np.minimum(thickness, beyond.clip(0, 1) ** 2)
        return thickness

    def _thin_the_edges(self) -> None:
        rows, columns = (np.indices(self._occupied.shape) + 0.5) * coarse_maps.SIDE
        doomed = self._rng.random(rows.shape) ** 2 > self._thickness(columns + 1j * rows)
        self._universe.erase_layer(self.sparing(self._bands.pack_coarse(doomed, coarse_maps.SIDE)), afterglow=True)

    def _is_lived_in(self, clearing: _Clearing) -> bool:
        reach = clearing.radius - _MARGIN
        left, top = (max(0, middle - reach) // coarse_maps.SIDE for middle in (clearing.x, clearing.y))
        right, bottom = (max(0, middle + reach) // coarse_maps.SIDE + 1 for middle in (clearing.x, clearing.y))
        return bool(self._occupied[top:bottom, left:right].any())

    def _lay_out(self, clearings: list[_Clearing]) -> None:
        self._clearings, self._cleared = clearings, self._bands.pack(self._covered(clearings, 1))

    def _covered(self, clearings: list[_Clearing], share: float) -> Mask:
        """Return the cells that lie within a share of the radius of any of some clearings."""
        covered = np.zeros((self._universe.height, self._universe.width), bool)
        for clearing in clearings:
            rows, columns = (
                slice(min(side, max(0, middle - clearing.radius)), max(0, min(side, middle + clearing.radius)))
                for middle, side in zip((clearing.y, clearing.x), covered.shape, strict=True)
            )
            y, x = np.ogrid[rows, columns]
            covered[rows, columns] |= np.hypot(x - clearing.x, y - clearing.y) < share * clearing.radius
        return covered


def _circles_round(cells: Cells) -> list[tuple[int, int, int]]:
    """Return the x, y and radius of each clearing that `cells` need."""
    box = Box.around(cells)
    longest = box.longer_side
    if longest <= _LARGEST_ROUND:
        return [(*box.centre, longest // 2 + _MARGIN)]
    link = max(_MARGIN, longest // _MOST_LINKS)
    middles = np.unique(cells // link, axis=0) * link + link // 2
    return [(x, y, link * 3 // 4 + _MARGIN) for x, y in middles.tolist()]


def _is_about_within(inner: _Clearing, outer: _Clearing) -> bool:
    """Return whether `inner` lies nearly inside `outer`. A mode's launches land a little apart, and need only one."""
    return math.hypot(outer.x - inner.x, outer.y - inner.y) <= outer.radius - inner.radius + 0.4 * inner.radius
