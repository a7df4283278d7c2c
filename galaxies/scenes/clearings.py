"""The room that a scene leaves round what the viewer has placed, and where they have erased."""

from dataclasses import dataclass

import numpy as np

from galaxies.geometry.arrays import Cells, Mask, pooled
from galaxies.geometry.boxes import Box
from galaxies.life.board.bands import Layer, is_empty
from galaxies.life.board.grid import stepper_for
from galaxies.life.universe import Universe
from galaxies.scenes import coarse_maps

_MARGIN = 14  # Cells: more than life can cross between two sweeps.
_LARGEST_ROUND = 48  # Cells across. A larger stamp gets a chain of clearings that follows its shape.
_MOST_LINKS = 24  # Of that chain, each way.
_KEPT_EMPTY, _FALLOW = 20, 25  # Seconds: for a clearing whose life has gone, and for an erased place.
_MOST_PUSHING = 4  # Only so many of the newest clearings push sown cells out to their rims.
_RIM_GAP, _SQUEEZE = 3, 0.6  # What was meant for a clearing lands this many cells outside it, so much closer together.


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

    def __init__(self, universe: Universe) -> None:
        self._universe, self._bands = universe, universe.bands
        self._lineage: Lineage | None = None
        self._clearings: list[_Clearing] = []
        self._cleared = self._bands.blank()
        self._occupied = np.zeros([-(-side // coarse_maps.PATCH) for side in (universe.height, universe.width)], bool)
        self._fallow_until = np.zeros(self._occupied.shape, np.float32)

    def placed(self, cells: Cells, now: float) -> None:
        """Open clearings round cells that the viewer has placed."""
        self._lineage = self._lineage or Lineage(self._universe)
        self._lineage.add(cells)
        fresh = [_Clearing(*circle, now + _KEPT_EMPTY) for circle in _circles_round(cells)]
        kept = [old for old in self._clearings if not any(_holds(new, old) for new in fresh[:_MOST_PUSHING])]
        self._lay_out(kept + fresh)
        self.sweep(now)

    def erased(self, cells: Mask, now: float) -> None:
        """Keep the scene from sowing, for a while, where the viewer has erased."""
        self._fallow_until[coarse_maps.widened(pooled(cells, coarse_maps.PATCH, np.logical_or))] = now + _FALLOW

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

    def pushed_out(self, cells: Cells) -> Cells:
        """Return `cells` with any in a clearing moved to its rim, lest a clearing put out a galaxy's core."""
        for clearing in self._clearings[-_MOST_PUSHING:]:
            middle = np.array((clearing.x, clearing.y)) + 0.25  # No cell is exactly there.
            offsets = cells - middle
            distances = np.hypot(*offsets.T)[:, None]
            on_rim = middle + offsets / distances * (clearing.radius + _RIM_GAP + _SQUEEZE * distances)
            cells = np.where(distances < clearing.radius, on_rim.astype(np.int64), cells)
        return cells

    def allows(self, cells: Cells, now: float) -> Mask:
        """Return which of `cells` a scene may sow. They must be on the board."""
        is_taken = coarse_maps.at_cells(self._occupied | (self._fallow_until > now), cells)
        return ~is_taken & ~self._bands.holds(self._cleared, cells)

    def _is_lived_in(self, clearing: _Clearing) -> bool:
        reach = clearing.radius - _MARGIN
        left, top = (max(0, middle - reach) // coarse_maps.PATCH for middle in (clearing.x, clearing.y))
        right, bottom = (max(0, middle + reach) // coarse_maps.PATCH + 1 for middle in (clearing.x, clearing.y))
        return bool(self._occupied[top:bottom, left:right].any())

    def _lay_out(self, clearings: list[_Clearing]) -> None:
        self._clearings = clearings
        cleared = np.zeros((self._universe.height, self._universe.width), bool)
        for clearing in clearings:
            rows, columns = (
                slice(min(side, max(0, middle - clearing.radius)), max(0, min(side, middle + clearing.radius)))
                for middle, side in zip((clearing.y, clearing.x), cleared.shape, strict=True)
            )
            y, x = np.ogrid[rows, columns]
            cleared[rows, columns] |= np.hypot(x - clearing.x, y - clearing.y) < clearing.radius
        self._cleared = self._bands.pack(cleared)


def _circles_round(cells: Cells) -> list[tuple[int, int, int]]:
    """Return the x, y and radius of each clearing that `cells` need."""
    box = Box.around(cells)
    longest = max(box.width, box.height)
    if longest <= _LARGEST_ROUND:
        return [(box.left + box.width // 2, box.top + box.height // 2, longest // 2 + _MARGIN)]
    link = max(_MARGIN, longest // _MOST_LINKS)
    middles = np.unique(cells // link, axis=0) * link + link // 2
    return [(x, y, link * 3 // 4 + _MARGIN) for x, y in middles.tolist()]


def _holds(outer: _Clearing, inner: _Clearing) -> bool:
    return (outer.x - inner.x) ** 2 + (outer.y - inner.y) ** 2 <= max(0, outer.radius - inner.radius) ** 2
