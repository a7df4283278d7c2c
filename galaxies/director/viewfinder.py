"""Composes a shot of a subject, to suit the picture and the way that the camera moves."""

import math

import numpy as np

from galaxies.clock import Clock
from galaxies.director.camera import Camera
from galaxies.director.dolly import DISSOLVE
from galaxies.director.ground import Ground
from galaxies.director.guests import Guest, is_on_board
from galaxies.director.shots import LINGERING, Angle, Distance, Shot
from galaxies.director.survey import Place
from galaxies.director.view import close_scale, fineness
from galaxies.life.boxes import Box

STAMP = "a stamp"

# Seconds.
LENGTHS = {Distance.WHOLE: (22, 34), Distance.NEAR: (17, 26), Distance.CLOSE: (15, 19)}
_USUAL_DIVE, _LONGEST_DIVE = 14, 18

# Pixels a cell, at 1080p.
_GUEST_SCALE, _PLACE_SCALE, _LANDING_SCALE = 17, 12, 11
_SMALLEST_BEADS, _CLEAR_BEADS = 4.5, 6  # In any picture. Half way from haze to cells is no place to stay.
_LARGEST_NEAR = 2.2  # Any nearer, and the haze would begin to give way to cells.

_NEARNESS = 1.3, 2.0  # Times the scale of the whole: the least and the most.
_OFF_CENTRE = 0.7  # The share of the way to its subject that a near shot goes, so that the rest fills the picture.
_WHOLE_NEARNESS, _WHOLE_TURN, _WHOLE_TILT = (0.95, 1.25), (7, 15), (4, 12)  # The least and the most.
_ASIDE = 0.05  # A share of the board.
_FASTEST_FOLLOWED = 30  # Generations a second.


class Viewfinder:
    def __init__(self, camera: Camera, clock: Clock, rng: np.random.Generator) -> None:
        self._camera, self._clock, self._rng = camera, clock, rng
        self._side = 1

    @property
    def usual_dive(self) -> float:
        """The seconds from the whole to a close shot."""
        return _USUAL_DIVE if self._camera.dolly.glides else DISSOLVE

    @property
    def longest_dive(self) -> float:
        return _LONGEST_DIVE if self._camera.dolly.glides else 0

    def whole(self) -> Shot:
        """From one side and the other by turns, so that no two are the same."""
        rng, board = self._rng, self._camera.dolly.board
        self._side = -self._side
        across, down = (rng.uniform(-_ASIDE, _ASIDE) * side for side in (board.width, board.height))
        turn, tilt = (self._side * rng.uniform(*ends) for ends in (_WHOLE_TURN, _WHOLE_TILT))
        angle = Angle((across, down), rng.uniform(*_WHOLE_NEARNESS), turn, tilt)
        return Shot("the whole", self._length(Distance.WHOLE), angle=angle)

    def near(self, subject: str, place: Place) -> Shot:
        whole = self._camera.dolly.whole(0)
        largest = _LARGEST_NEAR * fineness(self._camera.size)
        scale = min(max(largest, _NEARNESS[0] * whole.scale), _NEARNESS[1] * whole.scale)
        x, y = (middle + _OFF_CENTRE * (at - middle) for middle, at in zip((whole.x, whole.y), place, strict=True))
        return Shot(subject, self._length(Distance.NEAR), Distance.NEAR, (x, y), scale)

    def close(self, subject: str, place: Place) -> Shot:
        return Shot(subject, self._length(Distance.CLOSE), Distance.CLOSE, place, self._close_scale(_PLACE_SCALE))

    def of_guest(self, guest: Guest, ground: Ground) -> Shot | None:
        """Unless it would leave too soon, or cannot be followed."""
        speed, length, scale = self._clock.speed, self._length(Distance.CLOSE), self._close_scale(_GUEST_SCALE)
        last_generation = ground.generation + (length + self.longest_dive) * speed
        board = Box(0, 0, ground.universe.width, ground.universe.height)
        if last_generation > guest.until or not is_on_board(guest, last_generation, board):
            return None
        place, velocity = guest.place(ground.generation), (guest.velocity[0] * speed, guest.velocity[1] * speed)
        if not any(velocity):
            return Shot("an oscillator", length, Distance.CLOSE, place, scale)
        if not self._camera.dolly.glides:  # It must not cross more than most of the picture.
            scale = min(scale, 0.9 * min(self._camera.size) / (math.hypot(*velocity) * length))
            if scale < max(_SMALLEST_BEADS, self._camera.dolly.whole(0).scale):
                return None
        if speed > _FASTEST_FOLLOWED:
            return None
        return Shot("a traveller", length, Distance.CLOSE, place, scale, velocity)

    def of_landing(self, place: Place, size: float, is_spreading: bool) -> Shot:
        """Of a stamp so many cells across. Purple's spreading would be over before a dive had come back."""
        dolly, length = self._camera.dolly, LENGTHS[Distance.CLOSE][0]
        scale = min(max(close_scale(_LANDING_SCALE, dolly.size), _CLEAR_BEADS), min(dolly.size) / size)
        if scale < _NEARNESS[1] * dolly.whole(0).scale:
            return Shot("the whole", length)
        if scale < _SMALLEST_BEADS or (is_spreading and dolly.glides):
            return self.near(STAMP, place)
        return Shot(STAMP, length / 2 if is_spreading else length, Distance.CLOSE, place, scale)

    def _close_scale(self, scale: float) -> float:
        return max(close_scale(scale, self._camera.size), self._camera.dolly.whole(0).scale)

    def _length(self, distance: Distance) -> float:
        lingers = self._camera.lingers and distance is not Distance.CLOSE  # A close shot is the dearest.
        return float(self._rng.uniform(*LENGTHS[distance])) * (LINGERING if lingers else 1)
