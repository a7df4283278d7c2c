"""What the left button does while no other tool is open."""

import math
from itertools import pairwise

import numpy as np

from galaxies.geometry.arrays import Array, Mask
from galaxies.geometry.sizes import relative_size
from galaxies.geometry.view import Point, View
from galaxies.show.history import Change
from galaxies.show.show import Show
from galaxies.ui.cursor import Cursor
from galaxies.ui.tools.stack import Tool, ToolLevel

_SMALLEST_SIDE, _SIDE_AT_1080P = 14, 32
_LONGEST_STRETCH = 64  # Pixels. A long drag is taken in stretches, so that few cells need be tried.


def eraser_side(window: Point) -> int:
    """Return the side of the eraser's square, in pixels."""
    return max(_SMALLEST_SIDE, round(_SIDE_AT_1080P * relative_size(window)))


class Eraser(Tool):
    """The bottom tool, which erases the cells under a square on the screen."""

    level = ToolLevel.ERASER

    def __init__(self, show: Show, cursor: Cursor) -> None:
        self._show, self._cursor = show, cursor

    def click(self, shift: bool) -> bool:
        self._erase_along(self._cursor.pixel, self._cursor.pixel, Change.EDIT)
        return True

    def drag(self, start: Point, end: Point) -> None:
        self._erase_along(start, end, Change.MORE)

    def _erase_along(self, start: Point, end: Point, change: Change) -> None:
        view = self._show.camera.view
        side = eraser_side(view.size)
        stretches = 1 + max(abs(end[0] - start[0]), abs(end[1] - start[1])) // _LONGEST_STRETCH
        middles = np.linspace(start, end, stretches + 1) + side % 2 / 2
        mask = np.zeros((view.board.height, view.board.width), bool)
        for first, last in pairwise(middles):
            if view.pose.is_flat or view.covers(tuple(last)):  # In the sky it does nothing.
                _sweep(mask, view, first, last, side / 2)
        if mask.any():
            self._show.erase(mask, change)


def _sweep(mask: Mask, view: View, start: Array, end: Array, half_side: float) -> None:
    """Mark the cells that a square on the screen touches as its middle goes from one point to another."""
    (left, top), (right, bottom) = np.minimum(start, end) - half_side, np.maximum(start, end) + half_side
    corners = view.places(np.array((left, left, right, right)), np.array((top, bottom, top, bottom)))
    columns, rows = (
        np.arange(max(first, math.floor(places.min())), min(first + side, math.ceil(places.max()))) % side
        for places, first, side in zip(corners, view.corner, mask.shape[::-1], strict=True)
    )
    # Each cell counts as the upright box round its corners, which are drawn in a little so that none crosses a seam.
    insets = np.array(((0.001, 0.999, 0.001, 0.999), (0.001, 0.001, 0.999, 0.999)))[..., None, None]
    xs, ys = view.pixels(columns + insets[0], rows[:, None] + insets[1])
    (x, across), (y, down) = (((at.max(axis=0) + at.min(axis=0)) / 2, np.ptp(at, axis=0) / 2) for at in (xs, ys))
    dx, dy = end - start
    aside = np.abs((x - start[0]) * dy - (y - start[1]) * dx)
    is_in_box = (x + across > left) & (x - across < right) & (y + down > top) & (y - down < bottom)
    mask[np.ix_(rows, columns)] |= is_in_box & (aside <= (half_side + across) * abs(dy) + (half_side + down) * abs(dx))
