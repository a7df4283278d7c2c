"""The hand-over from the long exposure to the cells: how strong each kind of light is, by how large a cell looks."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.geometry.filters import smoothstep
from galaxies.geometry.sizes import close_scale
from galaxies.geometry.view import Point

_LEAST_SHIFT = 0.6  # In a small picture the hand-over comes at fewer pixels a cell, but cells need a few.


class Ramp(NamedTuple):
    """A strength that eases from `far` to `near` as the side of a cell grows from `start` pixels to `end`."""

    start: float
    end: float
    far: float
    near: float

    def at(self, side: Array) -> Array:
        share = smoothstep(np.log2(side * (1 / self.start) + 1e-9) * (1 / math.log2(self.end / self.start)))
        return self.far + (self.near - self.far) * share

    @property
    def smallest_side(self) -> float:
        """The side of a cell below which there is none of this light."""
        return 0 if self.far else self.start if self.near else math.inf


OFF, FULL = Ramp(1, 2, 0, 0), Ramp(1, 2, 1, 1)


class Handover(NamedTuple):
    """A ramp for each kind of light."""

    haze: Ramp
    mist: Ramp
    bulges: Ramp
    gas: Ramp
    knots: Ramp
    stars: Ramp
    beads: Ramp
    embers: Ramp
    glow: Ramp


# A scene is a galaxy until one is well inside it, while the viewer's own patterns are cells while cells can be seen.
_STAGED = Handover(
    haze=Ramp(1.5, 6.5, 1, 0),
    mist=Ramp(1.5, 12.0, 1, 0),
    bulges=Ramp(2.8, 6.0, 1, 0),
    gas=Ramp(2.2, 13.0, 1, 0),
    knots=Ramp(1.8, 3.4, 1, 0),
    stars=Ramp(2.2, 4.5, 1, 0),
    beads=Ramp(1.8, 3.6, 0, 1),
    embers=Ramp(4.2, 8.0, 0, 1),
    glow=Ramp(2.8, 6.5, 0, 1),
)
_PLAIN = Handover(
    haze=Ramp(0.25, 1.5, 1, 0.16),
    mist=OFF,
    bulges=OFF,
    gas=OFF,
    knots=Ramp(0.35, 0.9, 1, 0),
    stars=Ramp(0.55, 1.4, 1, 0),
    beads=Ramp(0.22, 0.95, 0, 1),
    embers=OFF,
    glow=Ramp(0.45, 2.0, 0, 1),
)
_EXACT = Handover(Ramp(1, 2, 0.12, 0.12), OFF, OFF, OFF, OFF, OFF, FULL, OFF, OFF)


@lru_cache(maxsize=4)
def handover(size: Point, staged: bool, exact: bool) -> Handover:
    """Return the ramps for a picture of some size. An `exact` picture is all cells at any distance."""
    if exact:
        return _EXACT._replace(haze=OFF) if staged else _EXACT
    if not staged:
        return _PLAIN
    shift = max(_LEAST_SHIFT, close_scale(1, size))
    return Handover(*(ramp._replace(start=shift * ramp.start, end=shift * ramp.end) for ramp in _STAGED))
