"""Shots, and the camera's path from one to the next."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from galaxies.clock import eased
from galaxies.geometry.boxes import Board
from galaxies.geometry.view import Point, Pose, default_cell
from galaxies.scenes.scene import Framing

_CREEP = 0.09  # Octaves that a shot grows by, in each half of its length.
_STEEPEST = 79  # Degrees of tilt.
_TILT_WHEN_CLOSE = 0.6  # As a share of the scene's tilt. Beads want to be round.

# An eased move is half as fast again in its middle, so these keep it under a doubling in 3 s and 2 degrees a second.
_SECONDS_AN_OCTAVE, _SECONDS_A_DEGREE, _SECONDS_A_PICTURE = 4.8, 1.2, 14
_SHORTEST_TRAVEL = 5

DISSOLVE = 2.0  # Seconds.

# Whole pixels a cell keep cells even. They are worth a thin margin, and any margin once cells are large.
_LEAST_FILLED, _LARGE_CELL = 0.97, 8


class Distance(Enum):
    """How much of the board a shot shows."""

    WHOLE = auto()
    NEAR = auto()  # Still a telescope picture.
    CLOSE = auto()  # Cells.


@dataclass(frozen=True)
class Angle:
    """The difference between one view of the whole and the scene's usual one."""

    aside: tuple[float, float] = (0, 0)  # Cells.
    nearness: float = 1
    turn: float = 0  # Degrees.
    tilt: float = 0

    def on(self, whole: Pose, growth: float = 1) -> Pose:
        """Return the pose `whole` with this difference applied, and its scale multiplied by `growth`."""
        x, y = whole.x + self.aside[0], whole.y + self.aside[1]
        tilt = min(_STEEPEST, abs(whole.tilt + self.tilt))
        return Pose(x, y, whole.scale * growth * self.nearness, (whole.turn + self.turn) % 360, tilt)


@dataclass(frozen=True)
class Shot:
    """A subject, and how and for how long the camera is to show it."""

    subject: str
    length: float  # Seconds, once the camera is there.
    distance: Distance = Distance.WHOLE
    place: tuple[float, float] = (0, 0)  # As the shot is chosen.
    scale: float = 1
    velocity: tuple[float, float] = (0, 0)  # Cells a second.
    creeps: bool = True
    angle: Angle = Angle()

    def pose(self, whole: Pose, since_chosen: float, since_arrived: float) -> Pose:
        """Return the pose so many seconds after the shot was chosen and reached, given the pose of the whole."""
        growth = 2 ** (_CREEP * math.tanh(2 * since_arrived / self.length - 1)) if self.creeps else 1
        if self.distance is Distance.WHOLE:
            return self.angle.on(whole, growth)
        x, y = (start + speed * since_chosen for start, speed in zip(self.place, self.velocity, strict=True))
        tilt = whole.tilt * (_TILT_WHEN_CLOSE if self.distance is Distance.CLOSE else 1)
        return Pose(x, y, self.scale * growth, whole.turn, tilt)


@dataclass(frozen=True)
class Move:
    """A shot under way. Its times are seconds since the board was first shown."""

    shot: Shot
    began: float = 0
    travel: float = 0
    start: "Move | Pose | None" = None  # A move that has arrived goes on as it is left, so that nothing jerks.

    @property
    def arrives(self) -> float:
        return self.began + self.travel

    @property
    def ends(self) -> float:
        return self.arrives + self.shot.length


def travel_time(start: Pose, end: Pose, board: Board, size: tuple[int, int]) -> float:
    """Return the seconds that a gentle glide from `start` to `end` takes."""
    across, down = _offset(start, end, board)
    pictures = math.hypot(across, down) * min(start.scale, end.scale) / max(size)
    return max(
        _SHORTEST_TRAVEL,
        _SECONDS_AN_OCTAVE * abs(math.log2(end.scale / start.scale)),
        _SECONDS_A_DEGREE * max(abs(_shortest(end.turn - start.turn, 360)), abs(end.tilt - start.tilt) / 2),
        _SECONDS_A_PICTURE * pictures,
    )


def between(start: Pose, end: Pose, share: float, board: Board) -> Pose:
    """Return the pose a `share` of the way from `start` to `end`.

    Place and width of view change in step, which keeps what is zoomed on in the picture all the way.
    """
    scale = start.scale * (end.scale / start.scale) ** share
    narrowing = 1 / start.scale - 1 / end.scale
    way = (1 / start.scale - 1 / scale) / narrowing if abs(narrowing) * scale > 1e-6 else share
    across, down = _offset(start, end, board)
    turn = end.turn - (1 - share) * _shortest(end.turn - start.turn, 360)
    tilt = start.tilt + share * (end.tilt - start.tilt)
    return Pose(end.x - (1 - way) * across, end.y - (1 - way) * down, scale, turn, tilt)


@dataclass(frozen=True)
class CameraPath:
    """The camera's poses from shot to shot, in one glide or from still to still. Times are as in a Move."""

    board: Board
    size: Point
    framing: Framing | None  # A scene's.
    is_flat: bool  # Upright and face on.
    glides: bool

    @property
    def fitting_scale(self) -> float:
        """The scale at which all of the board shows, face on."""
        exact = min(self.size[0] / self.board.width, self.size[1] / self.board.height)
        whole = int(exact)
        return whole if exact >= _LARGE_CELL or whole > _LEAST_FILLED * exact else exact

    @cached_property
    def at_rest(self) -> Pose:
        return self.whole(0)

    @property
    def widest_scale(self) -> float:
        return self.fitting_scale if self.is_flat else self.at_rest.scale

    def whole(self, seconds: float) -> Pose:
        """Return the usual pose for the whole board at a time."""
        if self.framing and not self.is_flat:
            return self.framing.pose(self.board, self.size, seconds)
        scale = default_cell(self.size) if self.framing and not self.framing.is_read else self.fitting_scale
        return Pose(self.board.width / 2, self.board.height / 2, scale)

    def pose(self, move: Move, seconds: float) -> Pose:
        if not self.glides:
            return self._still(move)
        end = self._of_shot(move, seconds)
        if seconds >= move.arrives or not move.start:
            return end
        start = self.pose(move.start, seconds) if isinstance(move.start, Move) else move.start
        return between(self.flattened(start), end, eased((seconds - move.began) / move.travel), self.board)

    def move_to(self, shot: Shot, start: Move | Pose, seconds: float) -> Move:
        """Return the move to `shot` that leaves `start` at a time."""
        origin = self.pose(start, seconds) if isinstance(start, Move) else start
        if not self.glides:
            return Move(shot, seconds, DISSOLVE, origin)
        travel = travel_time(origin, self._of_shot(Move(shot, seconds), seconds), self.board, self.size)
        if isinstance(start, Move) and seconds >= start.arrives:
            return Move(shot, seconds, travel, replace(start, start=None))
        return Move(shot, seconds, travel, origin)

    def flattened(self, pose: Pose) -> Pose:
        """Return `pose` with no turn or tilt if the path is flat, and otherwise unchanged."""
        return Pose(pose.x, pose.y, pose.scale) if self.is_flat else pose

    def _of_shot(self, move: Move, seconds: float) -> Pose:
        return self._steady(move.shot).pose(self.whole(seconds), seconds - move.began, seconds - move.arrives)

    def _still(self, move: Move) -> Pose:
        """Return the pose at the middle moment of the shot, so that whatever travels crosses the picture."""
        middle = move.shot.length / 2
        pose = self._steady(move.shot).pose(self.whole(move.began), move.travel + middle, middle)
        is_square = pose.is_flat and pose.scale > self.fitting_scale
        return replace(pose, scale=max(self.fitting_scale, int(pose.scale))) if is_square else pose

    def _steady(self, shot: Shot) -> Shot:
        """Return `shot` with no creep or angle if cells lie square to the screen, where they would shimmer."""
        return shot if self.framing and not self.is_flat else replace(shot, creeps=False, angle=Angle())


def _offset(start: Pose, end: Pose, board: Board) -> tuple[float, float]:
    across, down = end.x - start.x, end.y - start.y
    return (_shortest(across, board.width), _shortest(down, board.height)) if board.wrap else (across, down)


def _shortest(way: float, period: float) -> float:
    return (way + period / 2) % period - period / 2
