"""Proofs that life on the plane will go on for ever as it did between two generations, one period apart.

A cell depends only on those within `reach` of it a period earlier. So a group of cells that comes back shifted will
keep doing so, for as long as nothing else comes near it.
"""

import numpy as np

from galaxies.geometry.arrays import Array, Bytes, Cells

SortedCells = Array  # Shape (N, 3): x, y and state, sorted.
Shift = tuple[int, int]

STILL: Shift = (0, 0)
_AXES = np.array([(1, 0), (0, 1), (1, 1), (1, -1)])


def sorted_cells(cells: Cells, states: Bytes | None) -> SortedCells:
    rows = np.column_stack((cells, np.ones(len(cells), np.int64) if states is None else states))
    return rows[np.lexsort((cells[:, 1], cells[:, 0]))]


def moved(cells: SortedCells, shift: Shift) -> SortedCells:
    return cells + np.array((*shift, 0))


def shift_between(before: SortedCells, after: SortedCells) -> Shift | None:
    """Return the shift that makes `before` into `after`, if there is one."""
    if not len(before) == len(after) > 0:
        return None
    dx, dy, _ = (after[0] - before[0]).tolist()
    return (dx, dy) if np.array_equal(moved(before, (dx, dy)), after) else None


def ring(cells: SortedCells, inner: float, outer: float = np.inf) -> SortedCells:
    """Return the cells whose distance from 0,0 is at least `inner` and less than `outer`."""
    distances = np.hypot(cells[:, 0], cells[:, 1])
    return cells[(distances >= inner) & (distances < outer)]


def outermost(cells: SortedCells) -> list[Shift]:
    """Return the farthest cell in each of eight directions."""
    places = cells[:, :2]
    return [tuple(places[(places @ axis).argmax()].tolist()) for axis in (*_AXES, *-_AXES)]


def shifts_of_ash(before: SortedCells, after: SortedCells, reach: int) -> set[Shift] | None:
    """If the cells are groups that repeat and will never meet, return the shifts that those make in a period."""
    return _shifts(before, after, reach, hole=0)


def is_steady_source(before: SortedCells, after: SortedCells, reach: int, radius: int) -> bool:
    """Return whether the cells within `radius` of 0,0 repeat, and all others stream away and will never meet.

    In a ring round the source, the cells must both stand still and move outward. They are then streams that the source
    keeps up, and the ring is too wide for anything to carry across it in a period.
    """
    margin = _diagonal(reach)
    if not np.array_equal(ring(before, 0, radius + 4 * margin), ring(after, 0, radius + 4 * margin)):
        return False
    return _shifts(ring(before, radius), ring(after, radius + margin), reach, hole=radius + margin) is not None


def _shifts(before: SortedCells, after: SortedCells, reach: int, hole: int) -> set[Shift] | None:
    """Return the shifts of the parts, cutting the cells at their widest gap until each part only shifts.

    Nothing is asked of the cells within `hole` of 0,0.
    """
    if not len(outside := ring(before, hole)) or not len(after):
        return None
    rise, fall = after.max(axis=0) - outside.max(axis=0), after.min(axis=0) - outside.min(axis=0)
    dx, dy, _ = np.where(rise > 0, rise, fall).tolist()  # A stream's far end moves, and its near end does not.
    if np.array_equal(ring(moved(before, (dx, dy)), hole), after):
        if not hole:
            return {(dx, dy)}
        if (before[:, :2] @ (dx, dy)).min() < 0:  # It is heading for the source.
            return None
        is_fed = len(ring(before, 0, hole + 3 * _diagonal(reach))) > 0
        return {(dx, dy), STILL} if is_fed else {(dx, dy)}

    gap, cut, axis = max((_widest_gap(before, axis) for axis in _AXES), key=lambda found: found[0])
    if gap <= 2 * reach:
        return None
    is_low, was_low = after[:, :2] @ axis < cut, before[:, :2] @ axis < cut
    low = _shifts(before[was_low], after[is_low], reach, hole)
    high = low and _shifts(before[~was_low], after[~is_low], reach, hole)
    if not (low and high):
        return None
    return low | high if max(axis @ shift for shift in low) <= min(axis @ shift for shift in high) else None


def _widest_gap(cells: SortedCells, axis: Array) -> tuple[float, float, Array]:
    """Return the width in cells of the widest gap along `axis`, where its middle lies, and the axis."""
    places = np.sort(cells[:, :2] @ axis)
    gaps = np.diff(places, append=places[-1])
    widest = gaps.argmax()
    return gaps[widest] / np.abs(axis).sum(), places[widest] + gaps[widest] / 2, axis


def _diagonal(reach: int) -> int:
    """Return a distance that covers `reach` in any direction."""
    return (3 * reach + 1) // 2
