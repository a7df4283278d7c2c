"""The body of a pattern on the open plane: all of it but what is flying away, or else the head of its trail."""

from dataclasses import dataclass

import numpy as np

from galaxies.camera.survey import trimmed_span
from galaxies.geometry.arrays import Array, Cells, Mask, cells_of
from galaxies.geometry.boxes import Box
from galaxies.geometry.patch import LEAF_LEVEL, Patch
from galaxies.life.plane_cells import PlaneCells

_MOST_CELLS = 20_000  # That are looked at one by one.
_BLOCKS = 64  # A side, in a rougher look.
_STRAYS = 0.002  # The share of the cells, on each side, that a rough look may leave out.
_LEAST_MARGIN, _EDGE = 64, 16  # Cells.

# Cells are run this many generations ahead. The shifts are those of a still life and of the common spaceships.
_LATER = 4
_SHIFTS = np.array([(0, 0), *((x * n, y * n) for n in (1, 2, 4) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y)])
_HASH_MULTIPLIERS = np.array((0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F), np.uint64)
_CLUMP = 4  # Cells a side. A spaceship is clumps that all move alike, with no other clump next to them.
_AROUND = Box(-1, -1, 3, 3).cells()
_SQUARES, _TRAIL = 8, 0.36  # A trail lies in less than this share of the squares of a grid laid over it.
_LONGEST_TRAIL = 360  # Cells that are shown of one, unless the pattern opened larger.
_STREAM = 0.85  # The share of the cells that stir, in a trail of spaceships of some other speed.


@dataclass(frozen=True)
class Body:
    """The part of a pattern that the camera should show."""

    box: Box
    velocity: tuple[float, float] | None = None  # Cells a generation, if it is all spaceships that fly together.


class BodyFinder:
    """The search for the body of a pattern that began in the box `opening`."""

    def __init__(self, opening: Box) -> None:
        self._home, self._longest = opening.centre, max(_LONGEST_TRAIL, 3 * opening.longer_side // 2)

    def find(self, whole: PlaneCells, last: Box, elapsed: int) -> Body:
        """Return the body of `whole`, which was in the box `last` some `elapsed` generations ago."""
        near = last.grown(max(_LEAST_MARGIN, last.longer_side // 4))
        reachable = near.joined(last.grown(elapsed * whole.rule.order + _EDGE))
        if body := self._body_in(whole, reachable, last):
            if not body.box.area:  # The viewer has erased it, or it has died.
                body = self._body_in(whole, whole.box.grown(_EDGE), last) or Body(_roughly(whole, whole.box))
            return body if body.box.area else Body(last)
        body = self._body_in(whole, near, last) if reachable != near else None
        if body and body.box.area and near.contains(body.box.grown(2 * _EDGE)):  # A gun after a long jump, say.
            return body
        return (body and self._head(whole, reachable)) or Body(_roughly(whole, reachable))

    def _head(self, whole: PlaneCells, region: Box) -> Body | None:
        """Return a puffer's head after a long jump, by closing in on the life farthest from home, if on a trail."""
        region, is_first_look = region.overlap(whole.box), True
        while region.longer_side > 2 * self._longest:
            patch = Patch.overview(region, _BLOCKS, LEAF_LEVEL)
            blocks = cells_of(whole.counts(patch))
            if not len(blocks) or (is_first_look and not _is_thin(blocks)):
                return None
            x, y = blocks[np.abs(blocks - patch.to_board(*self._home)).max(axis=1).argmax()].tolist()
            region, is_first_look = patch.cells_under(Box(x, y, 1, 1).grown(2)), False
        body = None if is_first_look else self._body_in(whole, region.grown(self._longest), region)
        return body if body and body.box.area and not body.velocity else None

    def _body_in(self, whole: PlaneCells, region: Box, last: Box) -> Body | None:
        """Return the body inside `region`, or None if there are too many cells to look at."""
        # Whatever the edge of the patch cuts through would seem to stir, so that lies further out.
        part, _ = whole.split(Patch.overview(region.grown(_EDGE), _BLOCKS // 4, LEAF_LEVEL))
        if part.population + part.dying_population > _MOST_CELLS:
            return None
        cells, _ = part.cells()
        if not (is_inside := region.holds(cells)).any():
            return Body(Box(0, 0, 0, 0))
        *_, (_, later) = part.run_in_slices(_LATER)
        shifts, is_known = _shifts_of(cells, later.cells()[0])
        cells, shifts, stirs = cells[is_inside], shifts[is_inside], ~is_known[is_inside]
        stays = ~shifts.any(axis=1)
        if stays.any():
            is_coming = ((cells - Box.around(cells[stays]).centre) * shifts).sum(axis=1) < 0
            return Body(self._cropped(cells[stays | is_coming], stirs[stays | is_coming], region))
        is_near = Box.centred(*last.centre, self._longest, self._longest).holds(cells)
        kept = is_near if is_near.any() and Box.around(cells).longer_side > self._longest else ~stays
        box = self._cropped(cells[kept], stirs[kept], region)
        headings = np.unique(shifts[box.holds(cells)], axis=0) / _LATER
        return Body(box, (float(headings[0, 0]), float(headings[0, 1])) if len(headings) == 1 else None)

    def _cropped(self, cells: Cells, stirs: Mask, region: Box) -> Box:
        """Return the box round `cells`, or round only the end of a long trail that has left home.

        A trail that all stirs is a stream, and then the end at home is kept, as a gun is there.
        """
        box, longest = Box.around(cells), self._longest
        is_cut = ~region.grown(-_EDGE).holds(cells)
        if box.longer_side <= longest or not (_is_thin(cells) or is_cut.any()):
            return box
        axis = int(box.height > box.width)
        along = cells[:, axis]
        middle = stirs[np.minimum(along - along.min(), along.max() - along) > longest // 4]
        is_stream = middle.sum() > _STREAM * len(middle)

        def worth(end: int) -> tuple[bool, int]:
            is_real, way = not is_cut[along == end].any(), abs(end - self._home[axis])
            return is_real, -way if is_stream else way

        end = max(int(along.min()), int(along.max()), key=worth)
        return Box.around(cells[np.abs(along - end) < longest])


def _is_thin(places: Cells) -> bool:
    box = Box.around(places)
    squares = (places - box[:2]) // -(-box.longer_side // _SQUARES)
    return len(np.unique(_keys(squares))) < _TRAIL * _SQUARES**2


def _roughly(whole: PlaneCells, box: Box) -> Box:
    """Return the box round nearly all the life in `box`, judged from counts by blocks."""
    patch = Patch.overview(box.overlap(whole.box), _BLOCKS, LEAF_LEVEL)
    counts = whole.counts(patch)
    (left, width), (top, height) = (trimmed_span(counts.sum(axis), _STRAYS) for axis in (0, 1))
    return patch.cells_under(Box(left, top, width, height)).overlap(whole.box)


def _shifts_of(cells: Cells, later: Cells) -> tuple[Cells, Mask]:
    """Return each cell's shift, by which it and all near it are found again in `later`, and whether it has one."""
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
    """Hash each place, as they may be too far apart for any exact number. A clash could only move the camera."""
    keys: Array = places.astype(np.uint64) @ _HASH_MULTIPLIERS
    return keys
