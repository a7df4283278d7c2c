"""Chooses the camera's shots from what is happening. It only looks, and never changes a cell."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from galaxies.clock import Clock, ticks
from galaxies.director.autopilot import Autopilot
from galaxies.director.camera import Camera
from galaxies.director.dolly import DISSOLVE
from galaxies.director.guests import Guest, is_on_board
from galaxies.director.own_life import LENGTH, WHOLE_BOARD, OwnLife
from galaxies.director.shots import Angle, Distance, Move, Shot
from galaxies.director.survey import Place, Survey
from galaxies.life.pattern import Box
from galaxies.life.universe import Universe

# Pixels a cell, at 1080p.
_GUEST_SCALE, _FLARE_SCALE, _SIGHT_SCALE, _OWN_SCALE, _LANDING_SCALE = 17, 12.5, 11, 14, 11
_SMALLEST_BEADS, _CLEAR_BEADS = 4.5, 6  # In any picture. Half way from haze to cells is no place to stay.
_LARGEST_NEAR = 2.2  # Any nearer, and the haze would begin to give way to cells.
_NEARNESS = 1.3, 2.0  # Times the scale of the whole: the least and the most.
_OFF_CENTRE = 0.7  # The share of the way to its subject that a near shot goes, so that the rest fills the picture.
_WHOLE_NEARNESS, _WHOLE_TURN, _WHOLE_TILT = (0.95, 1.25), (7, 15), (4, 12)  # The least and the most.
_ASIDE = 0.05  # A share of the board.

# Seconds.
_LENGTHS = {Distance.WHOLE: (22, 34), Distance.NEAR: (17, 26), Distance.CLOSE: (15, 19)}
_USUAL_DIVE, _LONGEST_DIVE = 14, 18
_BRIEFEST = 5  # Of any shot.
_LAST_WHOLE = 10  # A scene is seen whole for at least so long before it ends.
_LEFT_ALONE = ticks(20)
_BETWEEN_CHECKS = ticks(1.5)

_FASTEST_FOLLOWED = 30  # Generations a second.
_FEWEST_CELLS = 12  # A view with fewer shows nothing.
_MOST_LOST = 0.3  # The share of the viewer's life that may have left the picture.
_CONQUERED = 0.9
_LARGEST_SURVEYED = 4096 * 4096  # Cells.


class Director:
    def __init__(self, camera: Camera, autopilot: Autopilot, clock: Clock, rng: np.random.Generator) -> None:
        self._camera, self._autopilot, self._clock, self._rng = camera, autopilot, clock, rng
        self._touched_at = self._checked_at = clock.now
        self._speed = clock.speed  # As the shot was chosen.
        self._subjects: deque[str] = deque(maxlen=3)  # Of the latest close shots.
        self._side = 1
        self.start_afresh()

    def start_afresh(self) -> None:
        self._own_life, self._has_been_close = OwnLife(), False
        self._landing: tuple[Place, float] | None = None
        self._flares: deque[Place] = deque(maxlen=8)

    def touched(self) -> None:
        self._touched_at = self._clock.now

    def landed(self, place: Place, size: float) -> None:
        """A stamp, of so many cells across."""
        self._landing = place, size

    def flared(self, place: Place) -> None:
        self._flares.append(place)

    def follow(self, universe: Universe) -> None:
        """Call once a generation."""
        camera = self._camera
        if camera.style == "still" or universe.width * universe.height > _LARGEST_SURVEYED:
            self._landing = None
        elif camera.framing or self._autopilot.performance:
            if camera.awaits_direction and (shot := self._shot_of_scene(universe)):
                self._take(shot)
        else:
            self._own_life.watch(universe)
            if camera.awaits_direction:
                self._frame_own_life(universe)

    def _take(self, shot: Shot) -> None:
        self._camera.take(shot)
        self._speed, self._landing = self._clock.speed, None
        if shot.distance is Distance.CLOSE:
            self._has_been_close = True
            self._subjects.append(shot.subject)

    def _frame_own_life(self, universe: Universe) -> None:
        camera, clock = self._camera, self._clock
        landing, self._landing = self._landing, None
        if landing and not self._shows(landing[0]):
            self._take(WHOLE_BOARD)
        if clock.now < max(self._touched_at, camera.pointed_at) + _LEFT_ALONE:
            return
        if camera.needs_a_shot or self._is_spoiled(universe, fewest=(1 - _MOST_LOST) * universe.population):
            scales = camera.dolly.whole(0).scale, self._scaled(_OWN_SCALE)
            shot = self._own_life.shot(universe, camera.size, scales, clock.speed, camera.dolly.glides)
            if self._is_much_like_the_present(shot):
                camera.stay(LENGTH / 3)
            else:
                self._take(shot)

    def _is_much_like_the_present(self, shot: Shot) -> bool:
        camera = self._camera
        if camera.is_held or any(shot.velocity) or any(camera.move.shot.velocity):
            return False
        pose, wanted = camera.pose, camera.dolly.pose(Move(shot), camera.seconds)
        aside = math.dist((pose.x, pose.y), (wanted.x, wanted.y)) * pose.scale / min(camera.size)
        return 0.9 < wanted.scale / pose.scale < 1.35 and aside < 0.12

    def _shot_of_scene(self, universe: Universe) -> Shot | None:
        camera = self._camera
        if self._landing:
            return self._shot_of_landing(*self._landing)
        if not (camera.needs_a_shot or self._is_short_of_time() or self._is_spoiled(universe, _FEWEST_CELLS)):
            return None
        survey, distance = Survey(universe), self._next_distance()
        shot = None
        if distance is Distance.CLOSE:
            shot = self._close_shot(universe, survey)
        elif distance is Distance.NEAR:
            shot = self._near_shot(survey)
        return shot or Shot("the whole", self._length(Distance.WHOLE), angle=self._fresh_angle(universe))

    def _fresh_angle(self, universe: Universe) -> Angle:
        """From one side and the other by turns, so that no two views of the whole are the same."""
        self._side = -self._side
        across, down = (self._rng.uniform(-_ASIDE, _ASIDE) * side for side in (universe.width, universe.height))
        nearness, turn = self._rng.uniform(*_WHOLE_NEARNESS), self._side * self._rng.uniform(*_WHOLE_TURN)
        return Angle((across, down), nearness, turn, tilt=self._side * self._rng.uniform(*_WHOLE_TILT))

    def _is_short_of_time(self) -> bool:
        """A brief scene must come close early, and any must be seen whole as it ends."""
        left, way = self._autopilot.seconds_left, self._way_in
        if self._camera.move.shot.distance is not Distance.WHOLE:
            return left < way
        is_last_chance = _BRIEFEST < left - 2 * way < _LENGTHS[Distance.CLOSE][0]
        return is_last_chance and not self._has_been_close and self._camera.seconds > _BRIEFEST

    @property
    def _way_in(self) -> float:
        """About how many seconds it takes from the whole to a close shot."""
        return _USUAL_DIVE if self._camera.dolly.glides else DISSOLVE

    def _next_distance(self) -> Distance:
        """Out, in and out again. The whole is seen between any two close shots, and at the end."""
        present, is_purples_story = self._camera.move.shot.distance, self._is_purples_story
        if not (self._has_been_close or is_purples_story):
            has_time = self._autopilot.seconds_left > 2 * self._way_in + _BRIEFEST
            return Distance.CLOSE if has_time else Distance.WHOLE
        dive = _LONGEST_DIVE if self._camera.dolly.glides else 0
        spare = self._autopilot.seconds_left - _LAST_WHOLE
        has_time_to_be_near = spare > dive + _LENGTHS[Distance.NEAR][1]
        has_time_to_be_close = spare > 2 * dive + _LENGTHS[Distance.CLOSE][1]
        luck = self._rng.random()
        if present is Distance.WHOLE and has_time_to_be_close and not is_purples_story and luck < 0.25:
            return Distance.CLOSE
        if has_time_to_be_near and (
            present is Distance.WHOLE or (present is Distance.CLOSE and (is_purples_story or luck < 0.5))
        ):
            return Distance.NEAR
        return Distance.WHOLE

    @property
    def _is_purples_story(self) -> bool:
        """The viewer's purple is living, and has not yet taken nearly everything."""
        if not (performance := self._autopilot.performance) or not performance.ground.has_viewers_purple:
            return False
        universe = performance.ground.universe
        return universe.purple_population < _CONQUERED * universe.population

    def _near_shot(self, survey: Survey) -> Shot | None:
        performance = self._autopilot.performance
        sight = performance and performance.stage.sight
        if front := survey.front():
            return self._near_to("purple's front", front)
        if sight:
            return self._near_to(sight.name, sight.place)
        lively = survey.lively_place(self._rng)
        return self._near_to("a lively place", lively) if lively else None

    def _near_to(self, subject: str, place: Place) -> Shot:
        whole = self._camera.dolly.whole(0)
        largest = _LARGEST_NEAR * max(1, min(self._camera.size) / 1080)
        scale = min(max(largest, _NEARNESS[0] * whole.scale), _NEARNESS[1] * whole.scale)
        x, y = (middle + _OFF_CENTRE * (at - middle) for middle, at in zip((whole.x, whole.y), place, strict=True))
        return Shot(subject, self._length(Distance.NEAR), Distance.NEAR, (x, y), scale)

    def _close_shot(self, universe: Universe, survey: Survey) -> Shot | None:
        """What the scene points out, or else whatever has gone longest unseen."""
        performance, length = self._autopilot.performance, self._length(Distance.CLOSE)
        sight = performance and performance.stage.sight
        if sight and not self._has_been_close:
            return self._close_on(sight.name, length, sight.place, _SIGHT_SCALE)
        shots = (
            [self._shot_of_guest(guest, universe, length) for guest in performance.ground.guests] if performance else []
        )
        if front := survey.front():
            shots.append(self._close_on("purple's front", length, front, _FLARE_SCALE))
        if flare := max(self._flares, key=survey.stir_round, default=None) or survey.lively_place(self._rng):
            shots.append(self._close_on("a flare-up", length, flare, _FLARE_SCALE))
        seen = list(self._subjects)
        last_seen = {subject: place for place, subject in enumerate(seen)}
        return min(filter(None, shots), key=lambda shot: last_seen.get(shot.subject, -1), default=None)

    def _shot_of_guest(self, guest: Guest, universe: Universe, length: float) -> Shot | None:
        assert self._autopilot.performance
        ground, needed = self._autopilot.performance.ground, length + _LONGEST_DIVE * self._camera.dolly.glides
        last_generation = ground.generation + needed * self._clock.speed
        board = Box(0, 0, universe.width, universe.height)
        if last_generation > guest.until or not is_on_board(guest, last_generation, board):
            return None
        subject = "a traveller" if any(guest.velocity) else "an oscillator"
        return self._close_on(subject, length, guest.place(ground.generation), _GUEST_SCALE, guest.velocity)

    def _close_on(
        self, subject: str, length: float, place: Place, scale: float, velocity: Place = (0, 0)
    ) -> Shot | None:
        """`velocity` is in cells a generation."""
        speed, scale = self._clock.speed, self._scaled(scale)
        if any(velocity) and speed > _FASTEST_FOLLOWED:
            return None
        if any(velocity) and not self._camera.dolly.glides:  # It must not cross more than most of the picture.
            scale = min(scale, 0.9 * min(self._camera.size) / (math.hypot(*velocity) * speed * length))
            if scale < _SMALLEST_BEADS:
                return None
        scale = max(scale, self._camera.dolly.whole(0).scale)
        return Shot(subject, length, Distance.CLOSE, place, scale, (velocity[0] * speed, velocity[1] * speed))

    def _shot_of_landing(self, place: Place, size: float) -> Shot | None:
        camera, length = self._camera, float(_LENGTHS[Distance.CLOSE][0])
        scale = min(max(self._scaled(_LANDING_SCALE), _CLEAR_BEADS), min(camera.size) / size)
        if scale < _NEARNESS[1] * camera.dolly.whole(0).scale:
            return Shot("the whole", length)
        if scale < _SMALLEST_BEADS:
            return self._near_to("a stamp", place)
        if self._is_purples_story:  # Its spreading would be over before a dive had come back.
            if camera.dolly.glides:
                return self._near_to("a stamp", place)
            length /= 2
        if camera.move.shot.distance is Distance.CLOSE and not camera.is_held and self._will_show(place):
            self._landing = None
            return None
        return Shot("a stamp", length, Distance.CLOSE, place, scale)

    def _is_spoiled(self, universe: Universe, fewest: float) -> bool:
        camera, clock = self._camera, self._clock
        shot = camera.move.shot
        if any(shot.velocity) and clock.speed != self._speed:
            return True
        is_checked = shot.distance is Distance.CLOSE and camera.seconds >= camera.move.arrives
        if not is_checked or clock.now < self._checked_at + _BETWEEN_CHECKS:
            return False
        self._checked_at = clock.now
        return shot.subject != "a stamp" and Survey(universe).cells_in(camera.view) < fewest

    def _shows(self, place: Place) -> bool:
        view = self._camera.view
        return all(0 <= pixel < side for pixel, side in zip(view.pixel_of(*place), view.size, strict=True))

    def _will_show(self, place: Place) -> bool:
        camera = self._camera
        view = replace(camera.view, pose=camera.dolly.pose(camera.move, max(camera.seconds, camera.move.arrives)))
        return all(0.15 < pixel / side < 0.85 for pixel, side in zip(view.pixel_of(*place), view.size, strict=True))

    def _length(self, distance: Distance) -> float:
        return float(self._rng.uniform(*_LENGTHS[distance]))

    def _scaled(self, scale: float) -> float:
        """A small picture shows fewer cells, so that they are still beads."""
        share = min(self._camera.size) / 1080
        return float(scale * (share if share > 1 else share**0.5))
