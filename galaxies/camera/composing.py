"""Finding where things are happening in a universe, and composing a shot of such a place."""

import math
from functools import cached_property

import numpy as np

from galaxies.camera.camera import Camera
from galaxies.camera.shots import DISSOLVE, Angle, Distance, Shot
from galaxies.clock import Clock
from galaxies.geometry.arrays import Floats, pooled
from galaxies.geometry.boxes import Box
from galaxies.geometry.view import View, close_scale, pixel_ratio
from galaxies.life.board.bands import Layer
from galaxies.life.universe import Universe
from galaxies.scenes import coarse_maps
from galaxies.scenes.autopilot import LINGERING
from galaxies.scenes.protected import ProtectedPattern, is_on_board
from galaxies.scenes.scene_board import SceneBoard

Place = tuple[float, float]

STAMP = "a stamp"  # The subject of a shot of what the viewer has just placed.

_SQUARE = 32  # Cells a side, in a survey.
_FRONT_CELLS = 60  # Of each kind of life, in nine squares.

# Seconds.
LENGTHS = {Distance.WHOLE: (22, 34), Distance.NEAR: (17, 26), Distance.CLOSE: (15, 19)}
_USUAL_DIVE, _LONGEST_DIVE = 14, 18

# Pixels a cell, at 1080p.
_PROTECTED_SCALE, _PLACE_SCALE, _STAMP_SCALE = 17, 12, 11
_SMALLEST_BEADS, _CLEAR_BEADS = 4.5, 6  # In any picture. Half way from haze to cells is no place to stay.
_LARGEST_NEAR = 2.2  # Any nearer, and the haze would begin to give way to cells.

_NEARNESS = 1.3, 2.0  # Times the scale of the whole: the least and the most.
_OFF_CENTRE = 0.7  # The share of the way to its subject that a near shot goes, so that the rest fills the picture.
_WHOLE_NEARNESS, _WHOLE_TURN, _WHOLE_TILT = (0.95, 1.25), (7, 15), (4, 12)  # The least and the most.
_ASIDE = 0.05  # A share of the board.
_FASTEST_FOLLOWED = 30  # Generations a second.


class Survey:
    """A map of where things are happening in a universe at one moment, for the director to choose from."""

    def __init__(self, universe: Universe) -> None:
        self._universe = universe

    def activity_round(self, place: Place) -> float:
        """Return the number of new cells in the nine squares round a place."""
        return float(self._activity[int(place[1]) // _SQUARE, int(place[0]) // _SQUARE])

    def lively_place(self, rng: np.random.Generator) -> Place | None:
        """Return a random place, the livelier the likelier. A core counts for no more than an arm."""
        odds = np.minimum(self._activity, np.quantile(self._activity, 0.97) or np.inf).astype(float).ravel() ** 3
        return self._place(int(rng.choice(len(odds), p=odds / odds.sum()))) if odds.any() else None

    def front(self) -> Place | None:
        """Return the place with most of both purple and ordinary life, or None if they hardly meet."""
        (alive, *_), (purple, *_) = self._universe.trail_layers()
        if not self._universe.purple_lingers:
            return None
        contest = np.minimum(*(_with_neighbours(self._squares(layer)) for layer in (purple, alive & ~purple)))
        return self._place(int(contest.argmax())) if contest.max() >= _FRONT_CELLS else None

    def cells_in(self, view: View) -> int:
        """Return about how many live cells a view shows."""
        counts = coarse_maps.counts(self._universe.bands, self._universe.trail_layers()[0][0])
        rows, columns = np.nonzero(counts)
        across, down = view.pixels((columns + 0.5) * coarse_maps.PATCH, (rows + 0.5) * coarse_maps.PATCH)
        is_seen = (across >= 0) & (across < view.size[0]) & (down >= 0) & (down < view.size[1])
        return int(counts[rows[is_seen], columns[is_seen]].sum())

    @cached_property
    def _activity(self) -> Floats:
        return _with_neighbours(self._squares(self._universe.new_layer()))

    def _squares(self, layer: Layer) -> Floats:
        return pooled(coarse_maps.counts(self._universe.bands, layer).astype(np.float32), _SQUARE // coarse_maps.PATCH)

    def _place(self, index: int) -> Place:
        universe = self._universe
        row, column = divmod(index, -(-universe.width // _SQUARE))
        return min((column + 0.5) * _SQUARE, universe.width - 1), min((row + 0.5) * _SQUARE, universe.height - 1)


class ShotComposer:
    """The maker of shots that suit their subject, the picture and the way that the camera moves."""

    def __init__(self, camera: Camera, clock: Clock, rng: np.random.Generator) -> None:
        self._camera, self._clock, self._rng = camera, clock, rng
        self._side = 1

    @property
    def usual_dive(self) -> float:
        """The seconds that it usually takes to get from the whole to a close shot."""
        return _USUAL_DIVE if self._camera.camera_path.glides else DISSOLVE

    @property
    def longest_dive(self) -> float:
        return _LONGEST_DIVE if self._camera.camera_path.glides else 0

    def whole(self) -> Shot:
        """Return a shot of the whole board, from one side and the other by turns, so that no two are the same."""
        rng, board = self._rng, self._camera.camera_path.board
        self._side = -self._side
        across, down = (rng.uniform(-_ASIDE, _ASIDE) * side for side in (board.width, board.height))
        turn, tilt = (self._side * rng.uniform(*ends) for ends in (_WHOLE_TURN, _WHOLE_TILT))
        angle = Angle((across, down), rng.uniform(*_WHOLE_NEARNESS), turn, tilt)
        return Shot("the whole", self._length(Distance.WHOLE), angle=angle)

    def near(self, subject: str, place: Place) -> Shot:
        whole = self._camera.camera_path.whole(0)
        largest = _LARGEST_NEAR * pixel_ratio(self._camera.size)
        scale = min(max(largest, _NEARNESS[0] * whole.scale), _NEARNESS[1] * whole.scale)
        x, y = (middle + _OFF_CENTRE * (at - middle) for middle, at in zip((whole.x, whole.y), place, strict=True))
        return Shot(subject, self._length(Distance.NEAR), Distance.NEAR, (x, y), scale)

    def close(self, subject: str, place: Place) -> Shot:
        return Shot(subject, self._length(Distance.CLOSE), Distance.CLOSE, place, self._close_scale(_PLACE_SCALE))

    def of_protected(self, protected: ProtectedPattern, scene_board: SceneBoard) -> Shot | None:
        """Return a close shot of a protected pattern, or None if it would leave too soon or cannot be followed."""
        speed, length, scale = self._clock.speed, self._length(Distance.CLOSE), self._close_scale(_PROTECTED_SCALE)
        last_generation = scene_board.generation + (length + self.longest_dive) * speed
        board = Box(0, 0, scene_board.universe.width, scene_board.universe.height)
        if last_generation > protected.until or not is_on_board(protected, last_generation, board):
            return None
        place, velocity = (
            protected.place(scene_board.generation),
            (protected.velocity[0] * speed, protected.velocity[1] * speed),
        )
        if not any(velocity):
            return Shot("an oscillator", length, Distance.CLOSE, place, scale)
        if not self._camera.camera_path.glides:  # It must not cross more than most of the picture.
            scale = min(scale, 0.9 * min(self._camera.size) / (math.hypot(*velocity) * length))
            if scale < max(_SMALLEST_BEADS, self._camera.camera_path.whole(0).scale):
                return None
        if speed > _FASTEST_FOLLOWED:
            return None
        return Shot("a traveller", length, Distance.CLOSE, place, scale, velocity)

    def of_stamp(self, place: Place, size: float, is_spreading: bool) -> Shot:
        """Return a shot of a stamp `size` cells across.

        Spreading purple gets a near or a brief shot, as it would be over before a dive had come back.
        """
        camera_path, length = self._camera.camera_path, LENGTHS[Distance.CLOSE][0]
        scale = min(max(close_scale(_STAMP_SCALE, camera_path.size), _CLEAR_BEADS), min(camera_path.size) / size)
        if scale < _NEARNESS[1] * camera_path.whole(0).scale:
            return Shot("the whole", length)
        if scale < _SMALLEST_BEADS or (is_spreading and camera_path.glides):
            return self.near(STAMP, place)
        return Shot(STAMP, length / 2 if is_spreading else length, Distance.CLOSE, place, scale)

    def _close_scale(self, scale: float) -> float:
        return max(close_scale(scale, self._camera.size), self._camera.camera_path.whole(0).scale)

    def _length(self, distance: Distance) -> float:
        saves_power = self._camera.saves_power and distance is not Distance.CLOSE  # A close shot is the dearest.
        return float(self._rng.uniform(*LENGTHS[distance])) * (LINGERING if saves_power else 1)


def _with_neighbours(squares: Floats) -> Floats:
    padded = np.pad(squares, 1)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
