"""The camera. It follows a scene's shot, or shows the whole board, until the viewer takes over."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from galaxies.clock import LONG_AGO, Clock, progress, seconds, ticks
from galaxies.director.pose import Pose
from galaxies.director.shots import DISSOLVE, Shot, still_at
from galaxies.director.view import Point, View, default_cell
from galaxies.latest import Latest
from galaxies.life.rules import Board

ZOOM_STEPS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)
_SMALLEST_ZOOM = 1.1  # A step nearer than this to where the camera is, is skipped.
# Whole pixels a cell keep cells even. They are worth a thin margin, and any margin once cells are large.
_LEAST_FILLED, _LARGE_CELL = 0.97, 8
_ZOOMING, _DRAGGING, _RETURNING = 0.35, 0.12, 0.9  # Seconds.


@dataclass(frozen=True)
class Bookmark:
    """A view to come back to."""

    size: Point
    pose: Pose | None  # The viewer's, if any.
    shot: Shot | None = None
    shot_seconds: float = 0.0


@dataclass(frozen=True)
class Take:
    """One view, and how much of the picture it is. While two dissolve, they have different reels."""

    view: View
    share: float = 1.0
    reel: int = 0


class Camera:
    _chosen: Pose | None  # By the viewer.
    _left: tuple[Pose, int, float] | None  # Where and when the last move began, and its seconds.

    def __init__(self, board: Board, size: Point, clock: Clock, scale: float | None = None) -> None:
        self.size = size
        self.moves = True  # Otherwise it keeps to the first moment of a shot.
        self.glides = True  # Otherwise it holds stills of a shot, and dissolves between them.
        self.must_be_flat: Callable[[], bool] = lambda: False  # Upright and face on, as flat looks and the editor are.
        self._clock, self._view = clock, Latest[View]()
        self._cut_to(board)
        if scale and scale != self.pose.scale:
            self._chosen = replace(self.pose, scale=scale)

    def _cut_to(self, board: Board, shot: Shot | None = None) -> None:
        """A board with a shot is a scene's, and is an island in the sky even if its life wraps."""
        self._board, self.shot = replace(board, wrap=False) if shot else board, shot
        self._shot_began = self._clock.played
        self._chosen = self._left = None

    @property
    def shot_seconds(self) -> float:
        return seconds(self._clock.played - self._shot_began) if self.moves else 0

    @property
    def pose(self) -> Pose:
        """Where it is now, which may be on the way to somewhere."""
        return self.view.pose

    @property
    def is_easing(self) -> bool:
        _, began, length = self._left or (None, LONG_AGO, 0)
        return self._clock.now < began + ticks(length)

    @property
    def view(self) -> View:
        """The same object for as long as nothing moves, as a view keeps what it has worked out."""
        moment = (self._shot_moment, self.is_easing and self._clock.now)
        state = (self._board, self.size, self.shot, self._chosen, self._left, self.must_be_flat(), moment)
        return self._view.get(state, lambda: View(self._board, self._present_pose(), self.size))

    def takes(self) -> tuple[Take, ...]:
        """The present view, after the one that is dissolving into it, if any."""
        if self.glides or not self.shot or self.must_be_flat() or self._chosen or self.is_easing:
            return (Take(self.view),)
        number, _, held = still_at(self.shot_seconds)
        if not number or held >= DISSOLVE or self._clock.paused:
            return (Take(self.view, reel=number % 2),)
        _, earlier, _ = still_at(self.shot_seconds - DISSOLVE)
        share = progress(ticks(held), DISSOLVE)
        fading = replace(self.view, pose=self.shot.pose(self._board, self.size, earlier))
        return Take(fading, 1 - share, 1 - number % 2), Take(self.view, share, number % 2)

    def bookmark(self) -> Bookmark:
        return Bookmark(self.size, self._chosen, self.shot, self.shot_seconds if self.shot else 0)

    def return_to(self, board: Board, bookmark: Bookmark) -> None:
        size = self.size
        self._cut_to(board, bookmark.shot)
        self.size, self._chosen = bookmark.size, bookmark.pose
        self._shot_began -= ticks(bookmark.shot_seconds)
        self.resize(size)

    def resize(self, size: Point) -> None:
        if size != self.size:
            showed_all = self._goal.scale <= self._widest_scale()
            self.size, self._left = size, None
            if showed_all or self._goal.scale < self._widest_scale():
                self._chosen = None

    def zoom(self, steps: int, pixel: Point) -> None:
        """Zoom in or out, keeping what is under `pixel` there. All the way out, a scene's shot takes over again."""
        widest, scale = self._widest_scale(), self._goal.scale
        scales = [step for step in ZOOM_STEPS if step > _SMALLEST_ZOOM * widest]
        if steps > 0:
            ahead = [step for step in scales if step > _SMALLEST_ZOOM * scale] or [scale]
        else:
            ahead = [*(step for step in reversed(scales) if step < scale / _SMALLEST_ZOOM), widest]
        wanted = ahead[min(abs(steps), len(ahead)) - 1]
        if wanted == widest and self.shot and self.must_be_flat():
            self._move_to(Pose(self._board.width / 2, self._board.height / 2, widest), _ZOOMING)
        elif wanted == widest:
            self._move_to(None, _RETURNING if self.shot else _ZOOMING)
        else:
            self._move_to(self._holding(self.view.place_at(pixel), pixel, replace(self.pose, scale=wanted)), _ZOOMING)
            self._chosen = self._goal  # In whole pixels, from which a drag moves by exactly as many.

    def close_in(self, cell: Point, pixel: Point, scale: float) -> None:
        """Cut to a flat view with a cell under a pixel."""
        self._move_to(self._holding((cell[0] + 0.5, cell[1] + 0.5), pixel, Pose(0, 0, scale)), 0)

    def pan(self, dx: float, dy: float) -> None:
        goal = self._upright(self._chosen) if self._chosen else self._goal
        across, down = (goal.inverse @ (dx, dy)).tolist()
        self._move_to(replace(goal, x=goal.x - across, y=goal.y - down), _DRAGGING)

    def look_at(self, x: float, y: float) -> None:
        self._move_to(replace(self._goal, x=x, y=y), 0)

    def _present_pose(self) -> Pose:
        if not self._left or not self.is_easing:
            return self._goal
        start, began, length = self._left
        share = 1 - (1 - seconds(self._clock.now - began) / length) ** 3
        return self._between(self._upright(start), self._goal, share)

    @property
    def _shot_moment(self) -> float:
        if not self.shot or self._chosen:
            return 0
        return self.shot_seconds if self.glides else still_at(self.shot_seconds)[1]

    @property
    def _goal(self) -> Pose:
        if self._chosen:
            pose = self._upright(self._chosen)
        elif self.shot and not self.must_be_flat():
            return self.shot.pose(self._board, self.size, self._shot_moment)
        else:
            scale = default_cell(self.size) if self.shot else self._widest_scale()
            pose = Pose(self._board.width / 2, self._board.height / 2, scale)
        # Cells that lie square to the screen are crisp only on whole pixels.
        return pose if pose.turn or pose.tilt else View(self._board, pose, self.size).in_whole_pixels()

    def _upright(self, pose: Pose) -> Pose:
        return Pose(pose.x, pose.y, pose.scale) if self.must_be_flat() else pose

    def _move_to(self, pose: Pose | None, length: float) -> None:
        self._left = self.pose, self._clock.now, length
        if pose:
            x = self._on_board(pose.x, self._board.width, self.size[0] / pose.scale)
            pose = replace(pose, x=x, y=self._on_board(pose.y, self._board.height, self.size[1] / pose.scale))
        self._chosen = pose

    def _holding(self, place: tuple[float, float], pixel: Point, pose: Pose) -> Pose:
        """A pose like `pose`, moved so that a place lies under a pixel."""
        x, y = (place - pose.inverse @ (np.array(pixel) + 0.5 - np.array(self.size) / 2)).tolist()
        return replace(pose, x=x, y=y)

    def _on_board(self, centre: float, side: int, seen: float) -> float:
        if self._board.wrap:
            return centre % side
        margin = 0 if self.shot else min(side, seen) / 2
        return min(max(centre, margin), side - margin)

    def _between(self, start: Pose, end: Pose, share: float) -> Pose:
        """Place and width of view change in step, which keeps the point that is zoomed on still."""

        def mixed(first: float, last: float, period: float | None = None) -> float:
            way = (last - first + period / 2) % period - period / 2 if period else last - first
            return last - (1 - share) * way

        width, height = (self._board.width, self._board.height) if self._board.wrap else (None, None)
        x, y = mixed(start.x, end.x, width), mixed(start.y, end.y, height)
        scale = 1 / mixed(1 / start.scale, 1 / end.scale)
        return Pose(x, y, scale, mixed(start.turn, end.turn, 360), mixed(start.tilt, end.tilt))

    def _widest_scale(self) -> float:
        if self.shot and not self.must_be_flat():
            return self.shot.pose(self._board, self.size, 0).scale
        exact = min(self.size[0] / self._board.width, self.size[1] / self._board.height)
        whole = math.floor(exact)
        return whole if exact >= _LARGE_CELL or whole > _LEAST_FILLED * exact else exact
