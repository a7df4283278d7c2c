"""The director, and its framing of the viewer's own life where there is no scene."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from galaxies.camera.camera import Camera
from galaxies.camera.composing import LENGTHS, STAMP, Place, ShotComposer, Survey
from galaxies.camera.shots import Distance, Move, Shot
from galaxies.clock import Clock, ticks
from galaxies.geometry.arrays import Array
from galaxies.geometry.boxes import Box
from galaxies.geometry.view import Point, close_scale
from galaxies.life.universe import Universe
from galaxies.scenes.autopilot import Autopilot

# For the viewer's own life.
_OWN_LENGTH = 15  # Seconds.
_WHOLE_BOARD = Shot("the whole", _OWN_LENGTH)
_STRAYS = 0.04  # The share of the cells, on each side, that may be left out.
_OWN_ROOM, _OWN_MARGIN = 1.45, 36  # Times its size, and cells more, for it to grow into.
_LEAST_ZOOM = 1.25  # Times the scale of the whole board.
_SIGHTED_EVERY = 60  # Generations: a whole number of periods of any common spaceship.
_OWN_SCALE = 14  # Pixels a cell at 1080p, at most.
_MOST_LOST = 0.3  # The share of the life that may have left the picture.
_LEFT_ALONE = ticks(20)  # After the viewer's last touch.

_BRIEFEST = 5  # Seconds, of any shot.
_LAST_WHOLE = 10  # Seconds. A scene is seen whole for at least so long before it ends.
_BETWEEN_CHECKS = ticks(1.5)

_CLOSE_AGAIN, _NEAR_AFTER_CLOSE = 0.25, 0.5  # Odds.
_FEWEST_CELLS = 12  # A view with fewer shows nothing.
_CONQUERED = 0.9  # The share of the life that is purple when it has finished spreading.
_LARGEST_SURVEYED = 4096 * 4096  # Cells.


class OwnLifeFramer:
    """The framing of the viewer's own life, where there is no scene."""

    def __init__(self) -> None:
        self._sighting: tuple[int, int, Box] | None = None  # A generation, its population and its body.
        self._velocity = (0.0, 0.0)  # Cells a generation.

    def watch(self, universe: Universe) -> None:
        """Measure the life's velocity: if it has kept its size and has moved, it travels. Call once a generation."""
        if universe.generation % _SIGHTED_EVERY:
            return
        last, body = self._sighting, _body(universe)
        self._sighting, self._velocity = (universe.generation, universe.population, body), (0.0, 0.0)
        if last and (last[0] + _SIGHTED_EVERY, last[1], last[2][2:]) == (*self._sighting[:2], body[2:]):
            across, down = ((now - then) / _SIGHTED_EVERY for now, then in zip(body[:2], last[2][:2], strict=True))
            self._velocity = (across, down) if max(abs(across), abs(down)) <= 1 else (0.0, 0.0)

    def shot(self, universe: Universe, size: Point, scales: tuple[float, float], speed: float, follows: bool) -> Shot:
        """Return a shot of the life, at a scale between the two `scales`.

        If the camera cannot follow, the shot leaves room for the life to cross.
        """
        body, velocity = _body(universe), np.multiply(self._velocity, speed)
        needed = _OWN_ROOM * np.array(body[2:]) + _OWN_MARGIN + (0 if follows else _OWN_LENGTH * np.abs(velocity))
        scale = min(scales[1], float((size / needed).min()))
        if not universe.population or scale < _LEAST_ZOOM * scales[0]:
            return _WHOLE_BOARD
        place = body.left + body.width / 2, body.top + body.height / 2
        return Shot("the viewer's life", _OWN_LENGTH, Distance.CLOSE, place, scale, tuple(velocity.tolist()))


class Director:
    """The chooser of the camera's shots, from what is happening. It only looks, and never changes a cell."""

    def __init__(self, camera: Camera, autopilot: Autopilot, clock: Clock, rng: np.random.Generator) -> None:
        self._camera, self._autopilot, self._clock, self._rng = camera, autopilot, clock, rng
        self._touched_at = self._checked_at = clock.now
        self._speed = clock.speed  # As the shot was chosen.
        self._subjects: deque[str] = deque(maxlen=3)  # Of the latest close shots.
        self._composer = ShotComposer(camera, clock, rng)
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forget what has been seen, as there is a new universe."""
        self._own_life, self._has_been_close = OwnLifeFramer(), False
        self._new_stamp: tuple[Place, float] | None = None
        self._flares: deque[Place] = deque(maxlen=8)

    def viewer_acted(self) -> None:
        """Note that the viewer has just acted, so that their life is not reframed for a while."""
        self._touched_at = self._clock.now

    def stamp_placed(self, place: Place, size: float) -> None:
        """Note that a stamp `size` cells across has been placed, to be shown next."""
        self._new_stamp = place, size

    def flared(self, place: Place) -> None:
        """Note a flare-up, as a possible subject for a close shot."""
        self._flares.append(place)

    def after_step(self, universe: Universe, stride: int) -> None:
        """Start a new shot if one is due. Call it after each step or jump, of `stride` generations."""
        camera, scene_run = self._camera, self._autopilot.scene_run
        is_read = scene_run and scene_run.scene.is_read
        if camera.tracker:
            camera.tracker.after_step(stride, camera.size, camera.style, camera.is_viewer_pointing)
        elif camera.style == "still" or is_read or universe.width * universe.height > _LARGEST_SURVEYED:
            self._new_stamp = None
        elif camera.framing or scene_run:
            if camera.awaits_direction and (shot := self._shot_of_scene(universe)):
                self._start_shot(shot)
        else:
            self._own_life.watch(universe)
            if camera.awaits_direction:
                self._frame_own_life(universe)

    def _start_shot(self, shot: Shot) -> None:
        self._camera.start_shot(shot)
        self._speed, self._new_stamp = self._clock.speed, None
        if shot.distance is Distance.CLOSE:
            self._has_been_close = True
            self._subjects.append(shot.subject)

    def _frame_own_life(self, universe: Universe) -> None:
        camera, clock = self._camera, self._clock
        stamp, self._new_stamp = self._new_stamp, None
        if stamp and not self._shows(stamp[0]):
            self._start_shot(_WHOLE_BOARD)
        if clock.now < max(self._touched_at, camera.pointed_at) + _LEFT_ALONE:
            return
        if camera.needs_a_shot or self._is_spoiled(universe, fewest=(1 - _MOST_LOST) * universe.population):
            scales = camera.camera_path.whole(0).scale, close_scale(_OWN_SCALE, camera.size)
            shot = self._own_life.shot(universe, camera.size, scales, clock.speed, camera.camera_path.glides)
            if self._is_much_like_the_present(shot):
                camera.stay(_OWN_LENGTH / 3)
            else:
                self._start_shot(shot)

    def _is_much_like_the_present(self, shot: Shot) -> bool:
        camera = self._camera
        if camera.is_held or any(shot.velocity) or any(camera.move.shot.velocity):
            return False
        pose, wanted = camera.pose, camera.camera_path.pose(Move(shot), camera.seconds)
        aside = math.dist((pose.x, pose.y), (wanted.x, wanted.y)) * pose.scale / min(camera.size)
        return 0.9 < wanted.scale / pose.scale < 1.35 and aside < 0.12

    def _shot_of_scene(self, universe: Universe) -> Shot | None:
        camera = self._camera
        if self._new_stamp:
            return self._shot_of_stamp(*self._new_stamp)
        if not (camera.needs_a_shot or self._is_short_of_time() or self._is_spoiled(universe, _FEWEST_CELLS)):
            return None
        distance = self._next_distance()
        if distance is Distance.WHOLE:
            return self._composer.whole()
        choose = self._close_shot if distance is Distance.CLOSE else self._near_shot
        return choose(Survey(universe)) or self._composer.whole()

    def _is_short_of_time(self) -> bool:
        """Return whether to end this shot early: a brief scene must come close soon, and any must end seen whole."""
        camera, left, dive = self._camera, self._autopilot.seconds_left, self._composer.usual_dive
        if camera.move.shot.distance is not Distance.WHOLE:
            return left < dive
        is_last_chance = _BRIEFEST < left - 2 * dive < LENGTHS[Distance.CLOSE][0]
        return is_last_chance and not self._has_been_close and camera.seconds > camera.move.began + _BRIEFEST

    def _next_distance(self) -> Distance:
        """Choose the next shot's distance. The whole is seen between any two close shots, and at the end."""
        left, is_spreading = self._autopilot.seconds_left, self._is_purple_spreading
        if not (self._has_been_close or is_spreading):
            return Distance.CLOSE if left > 2 * self._composer.usual_dive + _BRIEFEST else Distance.WHOLE
        present, dive, luck = self._camera.move.shot.distance, self._composer.longest_dive, self._rng.random()
        has_time_to_be_near = left - _LAST_WHOLE > dive + LENGTHS[Distance.NEAR][1]
        has_time_to_be_close = left - _LAST_WHOLE > 2 * dive + LENGTHS[Distance.CLOSE][1]
        if present is Distance.WHOLE and has_time_to_be_close and not is_spreading and luck < _CLOSE_AGAIN:
            return Distance.CLOSE
        stops_half_way = present is Distance.CLOSE and (is_spreading or luck < _NEAR_AFTER_CLOSE)
        if has_time_to_be_near and (present is Distance.WHOLE or stops_half_way):
            return Distance.NEAR
        return Distance.WHOLE

    @property
    def _is_purple_spreading(self) -> bool:
        """Whether the viewer's purple is living, and has not yet taken nearly everything."""
        if not (scene_run := self._autopilot.scene_run) or not scene_run.scene_board.has_viewers_purple:
            return False
        universe = scene_run.scene_board.universe
        return universe.purple_population < _CONQUERED * universe.population

    def _near_shot(self, survey: Survey) -> Shot | None:
        scene_run = self._autopilot.scene_run
        if front := survey.front():
            return self._composer.near("purple's front", front)
        if scene_run and (point_of_interest := scene_run.scene_board.point_of_interest):
            return self._composer.near(point_of_interest.name, point_of_interest.place)
        lively = survey.lively_place(self._rng)
        return self._composer.near("a lively place", lively) if lively else None

    def _close_shot(self, survey: Survey) -> Shot | None:
        """Return a close shot of what the scene points out, or else of whatever has gone longest unseen."""
        composer, shots = self._composer, []
        if scene_run := self._autopilot.scene_run:
            if (point_of_interest := scene_run.scene_board.point_of_interest) and not self._has_been_close:
                return composer.close(point_of_interest.name, point_of_interest.place)
            shots = [
                composer.of_protected(protected, scene_run.scene_board)
                for protected in scene_run.scene_board.protected_patterns
            ]
        if front := survey.front():
            shots.append(composer.close("purple's front", front))
        if flare := max(self._flares, key=survey.activity_round, default=None) or survey.lively_place(self._rng):
            shots.append(composer.close("a flare-up", flare))
        last_seen = {subject: place for place, subject in enumerate(self._subjects)}
        return min(filter(None, shots), key=lambda shot: last_seen.get(shot.subject, -1), default=None)

    def _shot_of_stamp(self, place: Place, size: float) -> Shot | None:
        """Return a shot of a new stamp, or None if the camera is close to it already."""
        camera, shot = self._camera, self._composer.of_stamp(place, size, self._is_purple_spreading)
        stays_close = camera.move.shot.distance is shot.distance is Distance.CLOSE
        if stays_close and not camera.is_held and self._will_show(place):
            self._new_stamp = None
            return None
        return shot

    def _is_spoiled(self, universe: Universe, fewest: float) -> bool:
        """Return whether the shot has lost its subject, by a change of speed or by showing too few cells."""
        camera, clock = self._camera, self._clock
        shot = camera.move.shot
        if any(shot.velocity) and clock.speed != self._speed:
            return True
        is_checked = shot.distance is Distance.CLOSE and camera.seconds >= camera.move.arrives
        if not is_checked or clock.now < self._checked_at + _BETWEEN_CHECKS:
            return False
        self._checked_at = clock.now
        return shot.subject != STAMP and Survey(universe).cells_in(camera.view) < fewest

    def _shows(self, place: Place) -> bool:
        view = self._camera.view
        return all(0 <= pixel < side for pixel, side in zip(view.pixel_of(*place), view.size, strict=True))

    def _will_show(self, place: Place) -> bool:
        camera = self._camera
        view = replace(camera.view, pose=camera.camera_path.pose(camera.move, max(camera.seconds, camera.move.arrives)))
        return all(0.15 < pixel / side < 0.85 for pixel, side in zip(view.pixel_of(*place), view.size, strict=True))


def _body(universe: Universe) -> Box:
    alive = universe.alive
    (left, width), (top, height) = (_span(np.count_nonzero(alive, axis), universe.board.wrap) for axis in (0, 1))
    return Box(left, top, width, height)


def _span(counts: Array, wraps: bool) -> tuple[int, int]:
    """Return the first line of cells and how many there are. On a torus, count from the end of the widest gap."""
    lines = np.flatnonzero(counts)
    if not len(lines):
        return 0, 0
    start = int(lines[np.diff(lines, prepend=lines[-1] - len(counts)).argmax()]) if wraps else 0
    totals = np.cumsum(np.roll(counts, -start))
    first, last = np.searchsorted(totals, (_STRAYS * totals[-1], (1 - _STRAYS) * totals[-1])).tolist()
    return (start + first) % len(counts), last - first + 1
