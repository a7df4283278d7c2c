"""How a scene's universe is seen as a whole."""

import math
from dataclasses import dataclass

from galaxies.director.pose import Pose
from galaxies.director.view import Point
from galaxies.life.rules import Board

_WIDE, _UPRIGHT, _TILT_WHEN_UPRIGHT = 16 / 9, 0.7, 0.4  # Shapes of picture. A tall one has no room for a flat disc.
_EDGE_ON = 70  # Degrees. Such a tilt is the whole point of its scene, and is kept in any picture.
_CROPPING = 0.42  # How far a picture of another shape than the tilted board is filled, and not fitted.


@dataclass(frozen=True)
class Framing:
    tilt: float = 0.0  # Degrees.
    turn: float = 0.0
    spin: float = 0.0  # Degrees a second.
    filling: float = 1.0  # How many pictures wide the board is.
    is_read: bool = False  # As words are, so that even a flat look shows all of it.

    def pose(self, board: Board, size: Point, seconds: float) -> Pose:
        wideness = min(1, max(0, (size[0] / size[1] - _UPRIGHT) / (_WIDE - _UPRIGHT)))
        kept = 1 if self.tilt > _EDGE_ON else _TILT_WHEN_UPRIGHT + wideness * (1 - _TILT_WHEN_UPRIGHT)
        tilt = kept * self.tilt
        fitting, filling = sorted((size[0] / board.width, size[1] / (board.height * math.cos(math.radians(tilt)))))
        scale = float(self.filling * fitting * min(2, filling / fitting) ** _CROPPING)
        # Other boards are stood upright for a tall picture. A square one has to be turned.
        turn = self.turn + self.spin * seconds + 90 * (board.width == board.height and size[1] > size[0])
        return Pose(board.width / 2, board.height / 2, scale, turn % 360, tilt)
