"""A scene as a value: its script, the size of its universe, and how that is framed."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from galaxies.geometry.boxes import Board
from galaxies.geometry.view import Point, Pose
from galaxies.scenes.stage import Script, Stage
from galaxies.settings.table import SHOT_KINDS, ShotKind

MOST_ROLL = 10  # Degrees.

_LEAN = 0.25  # A tilted disc also leans, by this share of its tilt, so that it never lies level.
_WIDE, _UPRIGHT, _TILT_WHEN_UPRIGHT = 16 / 9, 0.7, 0.55  # Shapes of picture. A tall one has no room for a flat disc.
_EDGE_ON = 70  # Degrees. Such a tilt is the whole point of its scene, and is kept in any picture.
_CROPPING = 0.58  # How far a picture of another shape than the tilted board is filled, and not fitted.

# The shorter side of a picture in pixels, and the share of its full size that a scene takes there.
_PICTURE_SIDES, _SHARES = (64, 270, 720), (0.2, 0.6, 1.0)
_ROUNDED_TO = 32  # Cells. Such a board is the quickest to count.
_MOST_OBLONG = 5  # The greatest aspect ratio of a board that must be legible.


@dataclass(frozen=True)
class Framing:
    """The way that a scene's universe is seen as a whole."""

    tilt: float = 0.0  # Degrees.
    turn: float = 0.0
    spin: float = 0.0  # Degrees a second.
    filling: float = 1.0  # How many pictures wide the board is.
    is_read: bool = False  # It must be legible, as words must, so even a flat look shows all of it.

    def pose(self, board: Board, size: Point, seconds: float) -> Pose:
        """Return the pose that shows the board in a picture of `size`, so many seconds into the scene."""
        wideness = min(1, max(0, (size[0] / size[1] - _UPRIGHT) / (_WIDE - _UPRIGHT)))
        kept = 1 if self.tilt > _EDGE_ON else _TILT_WHEN_UPRIGHT + wideness * (1 - _TILT_WHEN_UPRIGHT)
        tilt = kept * self.tilt
        fitting, filling = sorted((size[0] / board.width, size[1] / (board.height * math.cos(math.radians(tilt)))))
        scale = float(self.filling * fitting * min(2, filling / fitting) ** _CROPPING)
        # Other boards are stood upright for a tall picture. A square one has to be turned.
        turn = self.turn + self.spin * seconds + 90 * (board.width == board.height and size[1] > size[0])
        return Pose(board.width / 2, board.height / 2, scale, turn % 360, tilt, roll=-min(_LEAN * tilt, MOST_ROLL))


@dataclass(frozen=True)
class Scene:
    """A script, the size of its universe, and the ranges from which its framing is chosen."""

    script: Callable[[Stage], Script]
    title: str
    size: Point  # In cells, the longer side first, for a large picture.
    tilts: tuple[float, float] = (0, 0)  # The least and the most, in degrees.
    turns: tuple[float, float] = (0, 0)
    spin: float = 0  # Degrees a second.
    filling: float = 1.0  # How many pictures wide the board is.
    opening: int = 64  # Generations to run unseen when it is to show at once.
    adds_patterns: bool = True  # Protected ones. Not where they would break a symmetry, or the scene has its own.
    is_read: bool = False  # It must be legible, so its board has the picture's shape and is all kept in view.
    shots: tuple[ShotKind, ...] = SHOT_KINDS  # Those that suit it, from which the director chooses.
    arms_turn: float = 0  # Clockwise degrees a generation. A low shot goes round with them, to stay over its arm.

    def framing(self, rng: np.random.Generator | None) -> Framing:
        """Choose a framing at random, or from the middle of each range if there is no generator."""
        tilt, turn = (float(rng.uniform(*ends)) if rng else sum(ends) / 2 for ends in (self.tilts, self.turns))
        return Framing(tilt, turn, self.spin, self.filling, self.is_read)

    def size_for(self, picture: Point) -> Point:
        """Return the universe's width and height for a picture. Its longer side lies along the picture's."""
        share, sides = float(np.interp(min(picture), _PICTURE_SIDES, _SHARES)), np.array(self.size, float)
        share = max(share, min(1, min(picture) / sides.min()))  # There is no need to go below a cell for each pixel.
        if self.is_read:
            oblong = min(max(picture) / min(picture), _MOST_OBLONG)
            sides = np.sqrt(sides.prod() * np.array((oblong, 1 / oblong)))
        long, short = (max(1, round(side * share / _ROUNDED_TO)) * _ROUNDED_TO for side in sides.tolist())
        if self.is_read and long == short:  # A square board would be turned on its side in a tall picture.
            long += _ROUNDED_TO
        return (long, short) if picture[0] >= picture[1] else (short, long)
