"""Composing a shot of a place: where the eye is, and which way it faces."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from galaxies.camera.camera import Camera
from galaxies.camera.shots import COMPOSITIONS, DISSOLVE, Angle, Shot, turn_between
from galaxies.camera.survey import Place, Survey
from galaxies.clock import Clock
from galaxies.geometry.arrays import Array
from galaxies.geometry.boxes import Box
from galaxies.geometry.sizes import close_scale
from galaxies.scenes.autopilot import LINGERING, Autopilot
from galaxies.scenes.protected import ProtectedPattern, is_on_board
from galaxies.scenes.scene import MOST_ROLL
from galaxies.scenes.scene_board import SceneBoard
from galaxies.settings.table import ShotKind

STAMP = "a stamp"  # The subject of a shot of what the viewer has just placed.
_LIVELY = "a lively place"

# Seconds.
LENGTHS: dict[ShotKind, tuple[float, float]] = {
    "whole": (16, 26),
    "approach": (15, 22),
    "horizon": (16, 24),
    "among": (15, 19),
}
_USUAL_DIVE, _LONGEST_DIVE, _STAMP_LENGTH = 16, 24, 30
_STILL_WHOLE = 1.4  # Times as long as a gliding one.

# Pixels a cell.
_STAMP_SCALE = 14  # At 1080p.
_LEGIBLE, _PLAIN_STAMP_SCALE = 2, 5  # On a flat board: the least that will do, and the most for a stamp.
_SMALLEST_BEADS, _CLEAR_BEADS = 4.5, 6  # In any picture.
_FEWEST_ACROSS = 36  # Cells on a picture's shorter side.
_NEARNESS = 1.3, 2.0  # Times the scale of the whole: the least for a low shot, and the least to go and see a stamp.
_NEBULA_SWING = 0.5  # A nebula fills the picture, so with the usual turn and tilt its edges would show.
_WHOLE_NEARNESS = 0.95, 1.25

# Degrees. A pair is the least and the most.
_WHOLE_TURN, _WHOLE_TILT = (7, 15), (4, 12)
_OFF_CORE, _LOW_ROLL = (4, 14), (3, 8)  # A low shot faces a little to one side of the core, and leans.
_MOST_TURN, _MOST_TILT = 12, 22  # In one glide. Any more would take too long.
_MOST_TILT_FROM_WHOLE, _HORIZON_LEEWAY = 34, 4
_FACING_AWAY, _LOOKING_DOWN = (40, 100), 32  # As a shot faces away from the core, it looks down instead of at nothing.
_WITH_NO_HORIZON = 9  # Where nothing rises into the sky, a shot looks down by so much more.
_ABOVE_A_STAMP = 4  # A little higher than usual, so that its shape can be read.
_OFF_BROADSIDE = 52  # A gun lies along a row, and cannot be read from its end.
_BEHIND_A_GUN = 200  # A heading from which a gun's gliders fly away into the picture.

_CENTRAL = 0.1  # A share of the way from the middle to the edge.
_ASIDE = 0.05  # A share of the board.
# Where a subject is best, as a share of the way from the middle to the edge, so that the core is far enough to be seen.
_OUT_FROM_CORE: dict[ShotKind, float] = {"approach": 0.42, "horizon": 0.55, "among": 0.52}
_OUT_LEEWAY = 0.1
_FASTEST_ORBIT = 0.5  # Degrees a second.
_FASTEST_FOLLOWED = 30  # Generations a second.


class ShotComposer:
    """The maker of shots that suit their subject, the picture and the way that the camera moves."""

    def __init__(self, camera: Camera, autopilot: Autopilot, clock: Clock, rng: np.random.Generator) -> None:
        self._camera, self._autopilot, self._clock, self._rng = camera, autopilot, clock, rng
        self._side = 1  # Shots swing to one side and the other by turns, so that no two are the same.
        self._must_glide = False

    @contextmanager
    def for_a_glide(self) -> Iterator[None]:
        """Inside the block, compose shots that a glide can reach, even if the camera otherwise cuts."""
        self._must_glide = True
        try:
            yield
        finally:
            self._must_glide = False

    @property
    def usual_dive(self) -> float:
        """The seconds that it usually takes to get from the whole to a close shot."""
        return _USUAL_DIVE if self._camera.camera_path.glides else DISSOLVE

    @property
    def longest_dive(self) -> float:
        return _LONGEST_DIVE if self._glides else 0

    @property
    def can_see_horizon(self) -> bool:
        """Whether the next shot can be low enough for the horizon to be in the picture."""
        lowest = COMPOSITIONS["horizon"].tilt(self._camera.size)
        return self._camera.camera_path.has_depth and self._most_tilt > lowest - _HORIZON_LEEWAY

    def whole(self) -> Shot:
        rng, board = self._rng, self._camera.camera_path.board
        self._side = -self._side
        across, down = (rng.uniform(-_ASIDE, _ASIDE) * side for side in (board.width, board.height))
        swing = self._side * (1 if self._scene_has_horizon else _NEBULA_SWING)
        turn, tilt = (swing * rng.uniform(*ends) for ends in (_WHOLE_TURN, _WHOLE_TILT))
        angle = Angle((across, down), rng.uniform(*_WHOLE_NEARNESS), self._within_reach(turn), tilt)
        return Shot("the whole", self._length("whole"), angle=angle)

    def of_place(self, kind: ShotKind, subject: str, place: Place) -> Shot:
        return self._low(kind, subject, place, self._scale(kind), self._length(kind))

    def of_lively_place(self, kind: ShotKind, survey: Survey) -> Shot:
        """Return a shot of a lively place from which the core is ahead, or of where one would be if nothing stirs."""
        camera, (x, y), radius = self._camera, self._middle, _OUT_FROM_CORE[kind] * self._radius
        heading = camera.pose.turn + (_MOST_TURN if camera.move.shot.kind == kind else 0)  # So as to get somewhere.

        def favour(across: Array, down: Array) -> Array:
            out = (np.hypot(across - x, down - y) - radius) / (_OUT_LEEWAY * self._radius)
            round_by = (np.degrees(np.arctan2(across - x, down - y)) - heading + 180) % 360 - 180
            return np.asarray(1 / (1 + out**2 + self._glides * (round_by / _MOST_TURN) ** 2) ** 6)

        ahead = x + radius * math.sin(math.radians(heading)), y + radius * math.cos(math.radians(heading))
        return self.of_place(kind, _LIVELY, survey.lively_place(self._rng, favour) or ahead)

    def of_protected(self, protected: ProtectedPattern, scene_board: SceneBoard) -> Shot | None:
        """Return a close shot of a protected pattern, or None if it would leave too soon or cannot be followed."""
        speed, length, scale = self._clock.speed, self._length("among"), self._scale("among")
        last_generation = scene_board.generation + (length + self.longest_dive) * speed
        board = Box(0, 0, scene_board.universe.width, scene_board.universe.height)
        if last_generation > protected.until or not is_on_board(protected, last_generation, board):
            return None
        place = protected.place(scene_board.generation)
        velocity = protected.velocity[0] * speed, protected.velocity[1] * speed
        if not any(velocity):
            return self._low("among", "an oscillator", place, scale, length)
        if not self._camera.camera_path.glides:  # It must not cross more than most of the picture.
            scale = min(scale, 0.9 * min(self._camera.size) / (math.hypot(*velocity) * length))
            if scale < max(_SMALLEST_BEADS, self._camera.camera_path.whole(0).scale):
                return None
        return None if speed > _FASTEST_FOLLOWED else self._low("among", "a traveller", place, scale, length, velocity)

    def of_stamp(self, place: Place, size: float, face_on: bool) -> Shot:
        """Return a shot in which what the viewer has placed, `size` cells across, is plain to see."""
        camera, (x, y) = self._camera, self._middle
        whole, fitting = camera.camera_path.whole(camera.seconds), min(camera.size) / size
        if not camera.camera_path.has_depth:  # Only where cells are single pixels is there any need to go closer.
            scale: float = min(_PLAIN_STAMP_SCALE, int(fitting))
            is_needed = whole.scale < _LEGIBLE <= scale
            return Shot(STAMP, _STAMP_LENGTH, "among", place, scale) if is_needed else Shot(STAMP, _STAMP_LENGTH)
        if face_on:
            angle = Angle(turn=-whole.turn, tilt=-whole.tilt, roll=-whole.roll)
            return Shot(STAMP, _STAMP_LENGTH, "among", place, max(fitting, whole.scale), angle=angle)
        scale = min(max(close_scale(_STAMP_SCALE, camera.size), _CLEAR_BEADS), fitting)
        if scale < _NEARNESS[1] * whole.scale:
            return Shot(STAMP, _STAMP_LENGTH)
        is_central = math.dist(place, (x, y)) < _CENTRAL * self._radius
        turn = _BEHIND_A_GUN if is_central else math.degrees(math.atan2(place[0] - x, place[1] - y))
        broadside = 180 * round(turn / 180)
        turn = min(max(turn, broadside - _OFF_BROADSIDE), broadside + _OFF_BROADSIDE)
        tilt = COMPOSITIONS["among"].tilt(camera.size) - _ABOVE_A_STAMP
        angle = Angle(turn=turn - whole.turn, tilt=tilt - whole.tilt, roll=-_LOW_ROLL[0] - whole.roll)
        return Shot(STAMP, _STAMP_LENGTH, "among", place, scale, angle=angle)

    def _low(
        self, kind: ShotKind, subject: str, place: Place, scale: float, length: float, velocity: Place = (0, 0)
    ) -> Shot:
        """Return a shot that looks over a place, as nearly towards the core as the camera can turn in time."""
        camera, rng, (x, y) = self._camera, self._rng, self._middle
        whole, self._side = camera.camera_path.whole(camera.seconds), -self._side
        to_core = turn_between(whole.turn, math.degrees(math.atan2(place[0] - x, place[1] - y)))
        turn = self._within_reach(to_core + self._side * rng.uniform(*_OFF_CORE))
        facing_away = abs(turn_between(turn, to_core)) if kind != camera.chosen_kind else 0
        tilt = COMPOSITIONS[kind].tilt(camera.size) - float(np.interp(facing_away, _FACING_AWAY, (0, _LOOKING_DOWN)))
        if kind != "horizon" and not self._scene_has_horizon:
            tilt -= _WITH_NO_HORIZON
        roll = self._side * rng.uniform(*_LOW_ROLL)
        if self._glides:
            roll = min(max(roll, camera.pose.roll - MOST_ROLL), camera.pose.roll + MOST_ROLL)
        angle = Angle(turn=turn, tilt=min(tilt, self._most_tilt) - whole.tilt, roll=roll - whole.roll)
        return Shot(subject, length, kind, place, scale, velocity, angle, self._orbit if subject == _LIVELY else 0)

    def _within_reach(self, turn: float) -> float:
        """Return the turn, from the scene's usual view, that is nearest to `turn` and that a glide can reach."""
        camera = self._camera
        present = turn_between(camera.camera_path.whole(camera.seconds).turn, camera.pose.turn)
        return present + min(max(turn_between(present, turn), -_MOST_TURN), _MOST_TURN) if self._glides else turn

    @property
    def _scene_has_horizon(self) -> bool:
        scene_run = self._autopilot.scene_run
        return not scene_run or "horizon" in scene_run.scene.shots

    @property
    def _orbit(self) -> float:
        scene_run = self._autopilot.scene_run
        return min(scene_run.scene.arms_turn * self._clock.speed, _FASTEST_ORBIT) if scene_run else 0

    @property
    def _most_tilt(self) -> float:
        camera = self._camera
        if camera.chosen_kind or not self._glides:
            return math.inf
        return min(camera.pose.tilt + _MOST_TILT, camera.camera_path.at_rest.tilt + _MOST_TILT_FROM_WHOLE)

    @property
    def _glides(self) -> bool:
        return self._must_glide or self._camera.camera_path.glides

    @property
    def _middle(self) -> Place:
        board = self._camera.camera_path.board
        return board.width / 2, board.height / 2

    @property
    def _radius(self) -> float:
        return min(self._middle)

    def _scale(self, kind: ShotKind) -> float:
        size = self._camera.size
        scale = min(close_scale(COMPOSITIONS[kind].scale, size), max(min(size) / _FEWEST_ACROSS, _CLEAR_BEADS))
        return max(scale, _NEARNESS[0] * self._camera.camera_path.whole(0).scale)

    def _length(self, kind: ShotKind) -> float:
        # A shot with cells in it is dearer, so a camera that must be frugal stays longer on the whole.
        lingering = LINGERING if self._camera.saves_power else 1 if self._camera.camera_path.glides else _STILL_WHOLE
        return float(self._rng.uniform(*LENGTHS[kind])) * (lingering if kind == "whole" else 1)
