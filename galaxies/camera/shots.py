"""Shots, and the camera's path from one to the next."""

import cmath
import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from galaxies.clock import eased
from galaxies.geometry.boxes import Board
from galaxies.geometry.sizes import default_cell
from galaxies.geometry.view import Point, Pose
from galaxies.scenes.scene import Framing
from galaxies.settings.table import ShotKind

_CREEP = 0.09  # Octaves that a shot grows by, in each half of its length.
_SKIM = 0.2  # Pictures that a low shot flies forward by, in each half.
STEEPEST = 80  # Degrees of tilt.

# An eased move is half as fast again in its middle, so these keep it under a doubling in 3 s and 2 degrees a second.
_SECONDS_AN_OCTAVE, _SECONDS_A_DEGREE, _SECONDS_A_PICTURE = 4.8, 0.8, 14
_TURN_WEIGHT = 1.6  # A turn takes longer, as a scene's own spin may add to it.
_SHORTEST_TRAVEL = 5

DISSOLVE = 2.0  # Seconds.

# Whole pixels a cell keep cells even. They are worth a thin margin, and any margin once cells are large.
_LEAST_FILLED, _LARGE_CELL = 0.97, 8


class Composition(NamedTuple):
    """How a low shot fills the picture. Heights are shares of the picture's, from its middle."""

    lens: float
    horizon: tuple[float, float]  # Above the middle, in a tall picture and in a wide one.
    subject: float  # Below the middle.
    scale: float  # Pixels a cell at the subject, at 1080p.

    def tilt(self, size: Point) -> float:
        """Return the tilt that puts the horizon in its place."""
        above = size[1] * float(np.interp(size[0] / size[1], (9 / 16, 16 / 9), self.horizon))
        return math.degrees(math.atan2(Pose(0, 0, 1, lens=self.lens).focal_length(size), above))


COMPOSITIONS: dict[ShotKind, Composition] = {
    "approach": Composition(lens=1.0, horizon=(0.68, 0.42), subject=0.28, scale=4.2),
    "horizon": Composition(lens=0.72, horizon=(0.37, 0.25), subject=0.22, scale=11),
    "among": Composition(lens=0.64, horizon=(0.4, 0.32), subject=0.18, scale=20),
}


@dataclass(frozen=True)
class Angle:
    """The difference between a shot's view and the scene's usual view of the whole."""

    aside: tuple[float, float] = (0, 0)  # Cells.
    nearness: float = 1
    turn: float = 0  # Degrees.
    tilt: float = 0
    roll: float = 0

    def on(self, whole: Pose, growth: float = 1) -> Pose:
        """Return the pose `whole` with this difference applied, and its scale multiplied by `growth`."""
        x, y = whole.x + self.aside[0], whole.y + self.aside[1]
        tilt = min(STEEPEST, abs(whole.tilt + self.tilt))
        return Pose(
            x, y, whole.scale * growth * self.nearness, (whole.turn + self.turn) % 360, tilt, whole.roll + self.roll
        )


@dataclass(frozen=True)
class Shot:
    """A subject, and how and for how long the camera is to show it."""

    subject: str
    length: float  # Seconds, once the camera is there.
    kind: ShotKind = "whole"
    place: tuple[float, float] = (0, 0)  # As the shot is chosen.
    scale: float = 1  # Pixels a cell at that place.
    velocity: tuple[float, float] = (0, 0)  # Cells a second.
    angle: Angle = Angle()
    orbit: float = 0  # Clockwise degrees a second, by which the place and the camera go round the middle of the board.

    def pose(self, whole: Pose, size: Point, since_chosen: float, since_arrived: float) -> Pose:
        """Return the pose so many seconds after the shot was chosen and reached, given the pose of the whole."""
        creep = math.tanh(2 * since_arrived / self.length - 1)
        pose = self.angle.on(whole, growth=2 ** (_CREEP * creep))
        if self.kind == "whole":
            return pose
        composition, orbited = COMPOSITIONS[self.kind], self.orbit * since_chosen
        middle = complex(whole.x, whole.y)
        place = middle + (complex(*self._place_after(since_chosen)) - middle) * cmath.rect(1, math.radians(orbited))
        pose = replace(pose, turn=(pose.turn - orbited) % 360, lens=composition.lens)
        below = composition.subject * size[1] * math.sin(math.radians(pose.tilt))
        nearer = 1 + below * math.tan(math.radians(pose.tilt)) / pose.focal_length(size)
        skim = 0 if any(self.velocity) else _SKIM * creep * min(size) / self.scale
        place += skim * complex(*pose.axes.ahead[:2])
        pixel = size[0] / 2, size[1] / 2 + below
        return replace(pose, scale=self.scale / nearer).holding((place.real, place.imag), pixel, size)

    def flat_pose(self, whole: Pose, since_chosen: float) -> Pose:
        """Return the pose where cells lie square to the screen. It has no creep or angle, or they would shimmer."""
        return whole if self.kind == "whole" else Pose(*self._place_after(since_chosen), self.scale)

    def _place_after(self, seconds: float) -> tuple[float, float]:
        return self.place[0] + self.velocity[0] * seconds, self.place[1] + self.velocity[1] * seconds


@dataclass(frozen=True)
class Move:
    """A shot under way. Its times are seconds since the board was first shown."""

    shot: Shot
    began: float = 0
    travel: float = 0
    start: "Move | Pose | None" = None  # A move that has arrived goes on as it is left, so that nothing jerks.
    glides: bool = False  # Otherwise it dissolves.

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
        _SECONDS_A_DEGREE
        * math.hypot(_TURN_WEIGHT * turn_between(start.turn, end.turn), end.tilt - start.tilt, end.roll - start.roll),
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
    turn = end.turn - (1 - share) * turn_between(start.turn, end.turn)
    tilt, roll = start.tilt + share * (end.tilt - start.tilt), start.roll + share * (end.roll - start.roll)
    lens = start.lens * (end.lens / start.lens) ** share
    return Pose(end.x - (1 - way) * across, end.y - (1 - way) * down, scale, turn, tilt, roll, lens)


def turn_between(start: float, end: float) -> float:
    """Return the shortest turn from one heading to another, in degrees."""
    return _shortest(end - start, 360)


@dataclass(frozen=True)
class CameraPath:
    """The camera's poses from shot to shot, in one glide or from still to still. Times are as in a Move."""

    board: Board
    size: Point
    framing: Framing | None  # A scene's.
    is_flat: bool  # Upright and face on.
    glides: bool

    @property
    def has_depth(self) -> bool:
        """Whether the board may be seen from an angle."""
        return self.framing is not None and not self.is_flat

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
        end = self._of_shot(move, seconds) if self.glides else self._still(move)
        if seconds >= move.arrives or not (move.start and move.glides):
            return end
        start = self.pose(move.start, seconds) if isinstance(move.start, Move) else move.start
        return between(self.flattened(start), end, eased((seconds - move.began) / move.travel), self.board)

    def move_to(self, shot: Shot, start: Move | Pose, seconds: float, glides: bool = False) -> Move:
        """Return the move to `shot` that leaves `start` at a time. With `glides`, it does so even between stills."""
        origin = self.pose(start, seconds) if isinstance(start, Move) else start
        if not (self.glides or glides):
            return Move(shot, seconds, DISSOLVE, origin)
        travel = travel_time(origin, self.pose(Move(shot, seconds), seconds), self.board, self.size)
        if isinstance(start, Move) and seconds >= start.arrives:
            return Move(shot, seconds, travel, replace(start, start=None), glides=True)
        return Move(shot, seconds, travel, origin, glides=True)

    def flattened(self, pose: Pose) -> Pose:
        """Return `pose` with no angles if the path is flat, and otherwise unchanged."""
        return Pose(pose.x, pose.y, pose.scale) if self.is_flat else pose

    def _of_shot(self, move: Move, seconds: float) -> Pose:
        whole = self.whole(seconds if move.shot.kind == "whole" else move.began)  # Only the whole is seen to spin.
        return self._framed(move.shot, whole, seconds - move.began, seconds - move.arrives)

    def _still(self, move: Move) -> Pose:
        """Return the pose at the middle moment of the shot, so that whatever travels crosses the picture."""
        middle = move.shot.length / 2
        pose = self._framed(move.shot, self.whole(move.began), move.travel + middle, middle)
        is_square = pose.is_flat and pose.scale > self.fitting_scale
        return replace(pose, scale=max(self.fitting_scale, int(pose.scale))) if is_square else pose

    def _framed(self, shot: Shot, whole: Pose, since_chosen: float, since_arrived: float) -> Pose:
        if self.has_depth:
            return shot.pose(whole, self.size, since_chosen, since_arrived)
        return shot.flat_pose(whole, since_chosen)


def _offset(start: Pose, end: Pose, board: Board) -> tuple[float, float]:
    across, down = end.x - start.x, end.y - start.y
    return (_shortest(across, board.width), _shortest(down, board.height)) if board.wrap else (across, down)


def _shortest(way: float, period: float) -> float:
    return (way + period / 2) % period - period / 2
