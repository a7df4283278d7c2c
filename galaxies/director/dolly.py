"""Carries the camera from shot to shot: in one glide, or from still to still."""

from dataclasses import dataclass, replace
from functools import cached_property

from galaxies.clock import eased
from galaxies.director.framing import Framing
from galaxies.director.pose import Pose
from galaxies.director.shots import Angle, Move, Shot, between, travel_time
from galaxies.director.view import Point, default_cell
from galaxies.life.rules import Board

DISSOLVE = 2.0  # Seconds.

# Whole pixels a cell keep cells even. They are worth a thin margin, and any margin once cells are large.
_LEAST_FILLED, _LARGE_CELL = 0.97, 8


@dataclass(frozen=True)
class Dolly:
    """Times are seconds since the board came on stage."""

    board: Board
    size: Point
    framing: Framing | None  # A scene's.
    is_flat: bool  # Upright and face on.
    glides: bool

    @property
    def fitting_scale(self) -> float:
        """At which all of the board shows, face on."""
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
        return between(self.upright(start), end, eased((seconds - move.began) / move.travel), self.board)

    def move_to(self, shot: Shot, start: Move | Pose, seconds: float) -> Move:
        origin = self.pose(start, seconds) if isinstance(start, Move) else start
        if not self.glides:
            return Move(shot, seconds, DISSOLVE, origin)
        travel = travel_time(origin, self._of_shot(Move(shot, seconds), seconds), self.board, self.size)
        if isinstance(start, Move) and seconds >= start.arrives:
            return Move(shot, seconds, travel, replace(start, start=None))
        return Move(shot, seconds, travel, origin)

    def upright(self, pose: Pose) -> Pose:
        return Pose(pose.x, pose.y, pose.scale) if self.is_flat else pose

    def _of_shot(self, move: Move, seconds: float) -> Pose:
        return self._steady(move.shot).pose(self.whole(seconds), seconds - move.began, seconds - move.arrives)

    def _still(self, move: Move) -> Pose:
        """The middle moment of the shot, so that whatever travels crosses the picture."""
        middle = move.shot.length / 2
        pose = self._steady(move.shot).pose(self.whole(move.began), move.travel + middle, middle)
        is_square = pose.is_flat and pose.scale > self.fitting_scale
        return replace(pose, scale=max(self.fitting_scale, int(pose.scale))) if is_square else pose

    def _steady(self, shot: Shot) -> Shot:
        """Cells that lie square to the screen would shimmer if they crept."""
        return shot if self.framing and not self.is_flat else replace(shot, creeps=False, angle=Angle())
