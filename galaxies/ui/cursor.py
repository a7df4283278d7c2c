"""Where the viewer is pointing, with the mouse or with the arrow keys."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from galaxies.camera import steering
from galaxies.camera.camera import Camera
from galaxies.clock import LONG_AGO, Clock
from galaxies.geometry.arrays import Cells
from galaxies.geometry.view import Point

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def path_between(start: Point, end: Point) -> Cells:
    """Return every point of the straight line from `start` to `end`, so that a quick drag leaves no gaps."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    return np.linspace(start, end, steps + 1).round().astype(np.int64)


class Cursor:
    """The pixel and the cell at which the viewer is pointing."""

    def __init__(self, camera: Camera, clock: Clock) -> None:
        self._camera, self._clock = camera, clock
        self.pixel = self._middle
        self.moved_at = LONG_AGO
        self.is_hidden = False
        self._is_scripted = False
        self._nudged_to: Point | None = None  # The cell that the arrows have taken it to.

    @property
    def cell(self) -> Point:
        if self._nudged_to:
            return self._nudged_to
        return self._camera.centre if self._is_scripted else self._camera.view.cell_at(*self.pixel)

    @property
    def is_in_the_sky(self) -> bool:
        """Whether the mouse points past a scene's board, where there is no cell."""
        is_mouse = not (self._nudged_to or self._is_scripted)
        return is_mouse and not self._camera.pose.is_flat and not self._camera.view.covers(self.pixel)

    def move_to(self, pixel: Point) -> None:
        self.pixel, self.moved_at, self._nudged_to = pixel, self._clock.now, None
        if not self._is_scripted:
            self._camera.hold_while_pointing()

    def return_to_mouse(self) -> None:
        self._nudged_to = None

    def nudge(self, dx: int, dy: int) -> None:
        """Move the cursor by whole cells. The camera follows if it leaves the window."""
        view, (x, y) = self._camera.view, self.cell
        x, y = x + dx, y + dy
        if not view.patch:
            x, y = (
                cell % side if view.board.wrap else min(max(cell, 0), side - 1)
                for cell, side in ((x, view.board.width), (y, view.board.height))
            )
        self._nudged_to = x, y
        left, top = view.pixel_of(x, y)
        if not (0 <= left <= view.size[0] - view.scale and 0 <= top <= view.size[1] - view.scale):
            steering.look_at(self._camera, x + 0.5, y + 0.5)

    @contextmanager
    def at_the_centre(self) -> Iterator[None]:
        """Hold the cursor at the universe's centre, wherever the camera is, so that scripted keys are repeatable."""
        pixel, self.pixel, self._is_scripted = self.pixel, self._middle, True
        try:
            yield
        finally:
            self.pixel, self._is_scripted = pixel, False

    @property
    def _middle(self) -> Point:
        return self._camera.size[0] // 2, self._camera.size[1] // 2
