"""Finds the body of a pattern on the open plane: all of it but what is flying away, or else the head of its trail."""

from dataclasses import dataclass

import numpy as np

from galaxies.life.arrays import Array, Cells, Mask
from galaxies.life.boxes import Box
from galaxies.life.expanse import Expanse
from galaxies.life.patch import Patch
from galaxies.life.quadtree import LEAF_LEVEL

_MOST_CELLS = 20_000  # That are looked at one by one.
_BLOCKS = 64  # A side, in a rougher look.
_STRAYS = 0.002  # The share of the cells, on each side, that a rough look may leave out.
_LEAST_MARGIN = 64  # Cells.

# Where the common spaceships of most rules are after this many generations. The first is where a still life is.
_LATER = 4
_SHIFTS = np.array([(0, 0), *((x * n, y * n) for n in (1, 2, 4) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y)])
_ODD = np.array((0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F), np.uint64)
_CLUMP = 4  # Cells a side. A spaceship is clumps that all move alike, with no other clump next to them.
_AROUND = Box(-1, -1, 3, 3).cells()
_SQUARES, _TRAIL = 8, 0.36  # A trail lies in less than this share of the squares of a grid laid over it.


@dataclass(frozen=True)
class Body:
    box: Box
    velocity: tuple[float, float] | None = None  # Cells a generation, if it is all spaceships that fly together.


def find_body(whole: Expanse, last: Box, elapsed: int, longest: int) -> Body:
    """`last` is where it was so many generations ago. Of a trail, only the `longest` cells that stir most are taken."""
    near = last.grown(max(_LEAST_MARGIN, last.longer_side // 4))
    reachable = near.joined(last.grown(elapsed * whole.rule.order))
    if (cells := _cells_in(whole, reachable)) is not None:
        body = _body_among(*cells, longest)
        has_core = body.box.area and body.velocity is None
        if not has_core and cells[0].population < whole.population <= _MOST_CELLS:
            return _body_among(whole, whole.box, longest)
        return body if body.box.area else Body(_roughly(whole, whole.box) if whole.population else last)
    if reachable != near and (cells := _cells_in(whole, near)) is not None:
        body = _body_among(*cells, longest)
        if body.box.area and near.contains(body.box.grown(_LEAST_MARGIN // 2)):  # A gun, say, after a long leap.
            return body
    return Body(_roughly(whole, reachable))


def _cells_in(whole: Expanse, box: Box) -> tuple[Expanse, Box] | None:
    """With the box that they were taken from. None if they are too many."""
    patch = Patch.overview(box, _BLOCKS // 4, LEAF_LEVEL)
    part = whole.split(patch)[0]
    return (part, patch.box) if part.population + part.dying_population <= _MOST_CELLS else None


def _roughly(whole: Expanse, box: Box) -> Box:
    patch = Patch.overview(box.overlap(whole.box), _BLOCKS, LEAF_LEVEL)
    counts = whole.counts(patch)
    (left, width), (top, height) = _span(counts.sum(axis=0)), _span(counts.sum(axis=1))
    return patch.cells_under(Box(left, top, width, height)).overlap(whole.box)


def _span(counts: Array) -> tuple[int, int]:
    totals = np.cumsum(counts)
    first, last = np.searchsorted(totals, (_STRAYS * totals[-1], (1 - _STRAYS) * totals[-1])).tolist()
    return first, last - first + 1


def _body_among(part: Expanse, region: Box, longest: int) -> Body:
    cells, _ = part.cells()
    if not len(cells):
        return Body(Box(0, 0, 0, 0))
    *_, (_, later) = part.flight(_LATER)
    shifts, is_known = _shifts_of(cells, later.cells()[0])
    flies = is_known & shifts.any(axis=1)
    if flies.all():
        box = _cropped(cells, flies, longest)
        headings = np.unique(shifts[box.holds(cells)], axis=0) / _LATER
        return Body(box, (float(headings[0, 0]), float(headings[0, 1])) if len(headings) == 1 else None)
    is_coming = ((cells - Box.around(cells[~flies]).centre) * shifts).sum(axis=1) < 0
    # Whatever the edge of a region cuts through seems to stir.
    is_cut = ~region.grown(-4 * _CLUMP).holds(cells) & (region != part.box)
    kept = ~flies & ~is_cut if (~flies & ~is_cut).any() else ~flies
    kept |= flies & is_coming
    return Body(_cropped(cells[kept], ~is_known[kept], longest))


def _shifts_of(cells: Cells, later: Cells) -> tuple[Cells, Mask]:
    """For each cell, the shift by which it and all that is near it are found again, and whether there is one."""
    clumps, clump_of = np.unique(_keys(cells // _CLUMP), return_inverse=True)
    places = np.empty((len(clumps), 2), np.int64)
    places[clump_of] = cells // _CLUMP
    around = _keys(places[:, None] + _AROUND)
    neighbours = np.minimum(np.searchsorted(clumps, around), len(clumps) - 1)
    neighbours = np.where(clumps[neighbours] == around, neighbours, np.arange(len(clumps))[:, None])
    later_keys = np.append(np.sort(_keys(later)), np.uint64(2**64 - 1))
    shifts, is_known = np.zeros_like(places), np.zeros(len(clumps), bool)
    for shift in _SHIFTS:
        asked = np.flatnonzero(~is_known[clump_of])
        wanted = _keys(cells[asked] + shift)
        is_missing = is_known.copy()
        is_missing[clump_of[asked[later_keys[np.searchsorted(later_keys, wanted)] != wanted]]] = True
        fits = ~is_missing[neighbours].any(axis=1)
        shifts[fits], is_known = shift, is_known | fits
    return shifts[clump_of], is_known[clump_of]


def _keys(places: Cells) -> Array:
    """A hash, as places may be too far apart for any exact number. A clash could only move the camera."""
    keys: Array = places.astype(np.uint64) @ _ODD
    return keys


def _cropped(cells: Cells, stirs: Mask, longest: int) -> Box:
    box = Box.around(cells)
    if box.longer_side <= longest:
        return box
    squares = (cells - box[:2]) // -(-box.longer_side // _SQUARES)
    if len(np.unique(_keys(squares))) >= _TRAIL * _SQUARES**2:
        return box
    liveliest = cells[stirs] if stirs.any() else cells
    _, firsts, counts = np.unique(_keys(liveliest // (longest // 4)), return_index=True, return_counts=True)
    x, y = liveliest[firsts[counts.argmax()]].tolist()
    return Box.around(cells[Box.centred(x, y, 2 * longest, 2 * longest).grown(-longest // 8).holds(cells)])
