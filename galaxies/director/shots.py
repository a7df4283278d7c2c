"""How the camera shows a scene's universe: as a whole, slowly turning, and then drifting nearer and back."""

import math
from dataclasses import dataclass

from galaxies.clock import eased
from galaxies.director.pose import Pose
from galaxies.director.view import Point
from galaxies.life.rules import Board

_CYCLE = 120
# The seconds of a cycle at which the camera leaves the whole, arrives near, leaves there, and is back.
_LEAVING, _ARRIVED, _STAYED, _BACK = 12, 56, 72, 116
_CREEP, _CREEPING = 0.12, 20  # From the start it grows by so many octaves, in so many seconds.
_TILT_WHEN_NEAR = 0.85  # As a share of the tilt.
_WIDE, _UPRIGHT, _TILT_WHEN_UPRIGHT = 16 / 9, 0.7, 0.4  # Shapes of picture. A tall one has no room for a flat disc.
_CROPPING = 0.42  # How far a picture of another shape than the tilted board is filled, and not fitted.

# A painter that cannot glide holds a still from each of these seconds on, of the moment given with it.
_STILLS = ((0, 10), (20, 34), (44, 64), (72, 94), (98, 120))
DISSOLVE = 2.5  # Seconds.


@dataclass(frozen=True)
class Shot:
    tilt: float = 0.0  # Degrees.
    turn: float = 0.0
    spin: float = 0.0  # Degrees a second.
    filling: float = 1.0  # How many pictures wide the board is, when it is seen whole.
    nearness: float = 1.0  # How many times larger it is at the nearest.
    aim: tuple[float, float] = (0.5, 0.5)  # What is looked at then, in shares of the board.

    def pose(self, board: Board, size: Point, seconds: float) -> Pose:
        moment = seconds % _CYCLE
        near = _smooth(moment, _LEAVING, _ARRIVED) - _smooth(moment, _STAYED, _BACK)
        creep = _CREEP * (min(1, seconds / _CREEPING) - 1)
        whole_scale, tilt = self._whole(board, size)
        zoom = self.nearness**near
        # The centre moves in step with the width of the view, so that the aim never leaves the picture.
        way = (1 - 1 / zoom) / (1 - 1 / self.nearness) if self.nearness > 1 else 0
        x, y = (side * (0.5 + way * (at - 0.5)) for side, at in zip((board.width, board.height), self.aim, strict=True))
        tilt *= 1 - near * (1 - _TILT_WHEN_NEAR)
        # Other boards are stood upright for a tall picture. A square one has to be turned.
        turn = self.turn + self.spin * seconds + 90 * (board.width == board.height and size[1] > size[0])
        return Pose(x, y, whole_scale * zoom * 2**creep, turn % 360, tilt)

    def _whole(self, board: Board, size: Point) -> tuple[float, float]:
        """The scale and the tilt."""
        wideness = min(1, max(0, (size[0] / size[1] - _UPRIGHT) / (_WIDE - _UPRIGHT)))
        tilt = self.tilt * (_TILT_WHEN_UPRIGHT + wideness * (1 - _TILT_WHEN_UPRIGHT))
        fitting, filling = sorted((size[0] / board.width, size[1] / (board.height * math.cos(math.radians(tilt)))))
        return float(self.filling * fitting * min(2, filling / fitting) ** _CROPPING), tilt


def still_at(seconds: float) -> tuple[int, float, float]:
    """Which still is held at some time, counting from 0; the moment that it shows; and how long it has been held."""
    cycles, moment = divmod(seconds, _CYCLE)
    index = max(index for index, (start, _) in enumerate(_STILLS) if start <= moment)
    start, shown = _STILLS[index]
    return int(cycles) * len(_STILLS) + index, cycles * _CYCLE + shown, moment - start


def _smooth(moment: float, start: float, end: float) -> float:
    return eased((moment - start) / (end - start))
