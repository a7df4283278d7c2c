"""A shot, and the way from one to the next."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from galaxies.director.pose import Pose
from galaxies.life.rules import Board

_CREEP = 0.09  # Octaves that a shot grows by, in each half of its length.
_STEEPEST = 79  # Degrees of tilt.
_TILT_WHEN_CLOSE = 0.6  # As a share of the scene's tilt. Beads want to be round.

# An eased move is half as fast again in its middle, so these keep it under a doubling in 3 s and 2 degrees a second.
_SECONDS_AN_OCTAVE, _SECONDS_A_DEGREE, _SECONDS_A_PICTURE = 4.8, 1.2, 14
_SHORTEST_TRAVEL = 5


class Distance(Enum):
    WHOLE = auto()
    NEAR = auto()  # Still a telescope picture.
    CLOSE = auto()  # Cells.


@dataclass(frozen=True)
class Angle:
    """How one view of the whole differs from the scene's usual one."""

    aside: tuple[float, float] = (0, 0)  # Cells.
    nearness: float = 1
    turn: float = 0  # Degrees.
    tilt: float = 0

    def on(self, whole: Pose, growth: float = 1) -> Pose:
        x, y = whole.x + self.aside[0], whole.y + self.aside[1]
        tilt = min(_STEEPEST, abs(whole.tilt + self.tilt))
        return Pose(x, y, whole.scale * growth * self.nearness, (whole.turn + self.turn) % 360, tilt)


@dataclass(frozen=True)
class Shot:
    subject: str
    length: float  # Seconds, once the camera is there.
    distance: Distance = Distance.WHOLE
    place: tuple[float, float] = (0, 0)  # As the shot is chosen.
    scale: float = 1
    velocity: tuple[float, float] = (0, 0)  # Cells a second.
    creeps: bool = True
    angle: Angle = Angle()

    def pose(self, whole: Pose, since_chosen: float, since_arrived: float) -> Pose:
        growth = 2 ** (_CREEP * math.tanh(2 * since_arrived / self.length - 1)) if self.creeps else 1
        if self.distance is Distance.WHOLE:
            return self.angle.on(whole, growth)
        x, y = (start + speed * since_chosen for start, speed in zip(self.place, self.velocity, strict=True))
        tilt = whole.tilt * (_TILT_WHEN_CLOSE if self.distance is Distance.CLOSE else 1)
        return Pose(x, y, self.scale * growth, whole.turn, tilt)


@dataclass(frozen=True)
class Move:
    """A shot under way. Its times are seconds since the board came on stage."""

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
    across, down = _offset(start, end, board)
    pictures = math.hypot(across, down) * min(start.scale, end.scale) / max(size)
    return max(
        _SHORTEST_TRAVEL,
        _SECONDS_AN_OCTAVE * abs(math.log2(end.scale / start.scale)),
        _SECONDS_A_DEGREE * max(abs(_shortest(end.turn - start.turn, 360)), abs(end.tilt - start.tilt) / 2),
        _SECONDS_A_PICTURE * pictures,
    )


def between(start: Pose, end: Pose, share: float, board: Board) -> Pose:
    """Place and width of view change in step, which keeps what is zoomed on in the picture all the way."""
    scale = start.scale * (end.scale / start.scale) ** share
    narrowing = 1 / start.scale - 1 / end.scale
    way = (1 / start.scale - 1 / scale) / narrowing if abs(narrowing) * scale > 1e-6 else share
    across, down = _offset(start, end, board)
    turn = end.turn - (1 - share) * _shortest(end.turn - start.turn, 360)
    tilt = start.tilt + share * (end.tilt - start.tilt)
    return Pose(end.x - (1 - way) * across, end.y - (1 - way) * down, scale, turn, tilt)


def _offset(start: Pose, end: Pose, board: Board) -> tuple[float, float]:
    across, down = end.x - start.x, end.y - start.y
    return (_shortest(across, board.width), _shortest(down, board.height)) if board.wrap else (across, down)


def _shortest(way: float, period: float) -> float:
    return (way + period / 2) % period - period / 2
