"""The tracker, which keeps the body of a pattern in the picture on the open plane."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from galaxies.camera.body import Body, BodyFinder
from galaxies.camera.shots import between
from galaxies.clock import FAST_SPEED, Clock, eased
from galaxies.errors import PatternError
from galaxies.geometry.boxes import Board, Box
from galaxies.geometry.sizes import close_scale
from galaxies.geometry.view import Point, Pose
from galaxies.life.analysis.kinds import by_stepping
from galaxies.life.open_universe import OpenUniverse
from galaxies.life.pattern import Pattern
from galaxies.life.plane_cells import PlaneCells

_SIGHTED_EVERY, _LONGEST_UNSIGHTED = 30, 240  # Generations. A large body is dear to find, and slow to change.
_FIRST_SIGHTED = 15
_EXPLOSIVE = 0.55  # Cells a generation, on all sides. Conway's Life never spreads so fast for long.
_LARGEST_TRIED, _LONGEST_PERIOD, _ASTRAY = 1000, 100, 8  # Cells, generations and cells.
_SIGHTINGS = 8  # From which a speed is judged.
_STEADY_SIGHTINGS, _FAST = 3, 0.3  # Between each of those, a side must have grown by so many cells a generation.
_TRAVEL = 50  # Steps that a glide takes, so that a film by generations is the same at any usual rate.
_NO_SEAMS = Board(1, 1, wrap=False)

# Times the size of the body, and cells more: the room that it should have, must be given, and may be left with.
_ROOM, _TIGHT_ROOM, _LEAST_ROOM = (1.35, 48), (1.1, 38), (1.0, 30)
_TOO_SMALL, _SIGHTINGS_TOO_SMALL = 1.7, 5  # Times nearer that the camera could be, for so many sightings.
_FARTHEST_GLIDE, _WIDEST_GLIDE = 2.5, 6  # Pictures, and times the scale. Beyond these the camera cuts.
_NEAREST = 16  # Pixels a cell, at 1080p.
_WHOLE_SCALES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 24, 28, 32)


@dataclass(frozen=True)
class _Aim:
    """A box to keep in the picture, which may be travelling."""

    box: Box  # As it was in this generation.
    generation: int
    velocity: tuple[float, float] = (0, 0)

    def place(self, generation: float) -> tuple[float, float]:
        box, since = self.box, generation - self.generation
        return box.left + box.width / 2 + self.velocity[0] * since, box.top + box.height / 2 + self.velocity[1] * since


class Tracker:
    """The camera's guide on the open plane.

    It moves seldom, and then in one glide. Its `body` depends on the cells alone, so keys may use it to say where the
    centre is.
    """

    def __init__(self, universe: OpenUniverse, clock: Clock, body: Box | None, scale: float | None, style: str) -> None:
        self.universe, self._clock, self.fixed_scale = universe, clock, scale
        self.body = body or universe.whole.box
        self._finder = BodyFinder(self.body)
        self._sightings = deque([(universe.generation, self.body)], maxlen=_SIGHTINGS)
        self._course = _Aim(self.body, universe.generation, _velocity_of(universe.whole))  # If it opens as a spaceship.
        self._aim = self._former = self._course if style == "glide" else _Aim(self.body, universe.generation)
        self._steps = self._set_out_at = 0
        self._travel, self._small_for, self._stride = 0.0, 0, 1

    @property
    def is_following(self) -> bool:
        """Whether the camera is travelling with the pattern."""
        return any(self._aim.velocity)

    @property
    def is_moving(self) -> bool:
        return self.is_following or self._steps <= self._set_out_at + self._travel

    def pose(self, size: Point) -> Pose:
        lag = 1 - self._clock.phase  # Cells ease into a generation, and the camera goes with them.
        generation = self.universe.generation - (lag if self._stride == 1 else 0)
        end = self._pose_of(self._aim, size, generation)
        share = (self._steps - lag - self._set_out_at) / self._travel if self._travel else 1
        if share >= 1:
            return end
        return between(self._pose_of(self._former, size, generation), end, eased(share), _NO_SEAMS)

    def destination(self, size: Point) -> Pose:
        """Return the pose that the present glide leads to."""
        return self._pose_of(self._aim, size, self.universe.generation)

    def include(self, box: Box) -> None:
        """Widen the body to hold `box`, where the viewer has put life."""
        self.body = self.body.joined(box)

    def after_step(self, stride: int, size: Point, style: str, is_pointing: bool) -> None:
        """Find the body again when that is due, and aim afresh if need be.

        Call it after each step or jump, of `stride` generations.
        """
        self._steps, self._stride = self._steps + 1, stride
        generation, (then, _) = self.universe.generation, self._sightings[-1]
        if generation - then < (_FIRST_SIGHTED if len(self._sightings) < 3 else self._between_sightings):
            return
        velocity = self._record_sighting(generation - then)
        if style != "still":
            box = self._foreseen(is_travelling=any(velocity))
            self._consider(_Aim(box, generation, velocity if style == "glide" else (0, 0)), size, is_pointing)
        elif self.is_following:
            self._aim, self._travel = _Aim(self.body, generation), 0
        if style == "cuts":
            self._travel = 0

    def recall(self, body: Box) -> None:
        """Restore an earlier body, as the universe has gone back to that time."""
        self.body = body
        self._sightings.append((self.universe.generation, body))

    def after_jump(self, size: Point) -> None:
        """Find the body after a jump in time, and cut to it if it is no longer well in the picture."""
        then, generation = self._sightings[-1][0], self.universe.generation
        body = self._find(generation - then)
        self.body = body.box
        self._sightings.clear()
        self._sightings.append((generation, body.box))
        aim, present = _Aim(body.box, generation, self._known_velocity(body) or (0, 0)), self.destination(size)
        is_too_small = self._pose_of(aim, size, generation).scale > _TOO_SMALL * present.scale
        has_jumped = generation - then > _LONGEST_UNSIGHTED
        if has_jumped or is_too_small or self._is_leaving(body.box, present, size):
            self._aim, self._travel = aim, 0

    @property
    def _between_sightings(self) -> int:
        return max(_SIGHTED_EVERY, min(self.body.longer_side // 8, _LONGEST_UNSIGHTED))

    @property
    def _glide_steps(self) -> float:
        return _TRAVEL * max(1.0, self._clock.speed / self._stride / FAST_SPEED)

    def _record_sighting(self, elapsed: int) -> tuple[float, float]:
        """Find and record the body, and return its velocity."""
        body = self._find(elapsed)
        self.body = body.box
        self._sightings.append((self.universe.generation, body.box))
        return self._known_velocity(body) or self._judged_velocity()

    def _known_velocity(self, body: Body) -> tuple[float, float] | None:
        astray = math.dist(body.box.centre, self._course.place(self.universe.generation))
        is_on_course = any(self._course.velocity) and astray < _ASTRAY + self._course.box.longer_side / 4
        return self._course.velocity if is_on_course else body.velocity

    def _find(self, elapsed: int) -> Body:
        try:
            return self._finder.find(self.universe.whole, self.body, elapsed)
        except PatternError:  # The next step will meet the same limit, and tell of it.
            return Body(self.body)

    def _foreseen(self, is_travelling: bool) -> Box:
        """Return the body's box, with room for any side that keeps growing, which would otherwise outrun the camera."""
        (then, was), (now, box) = self._sightings[-2], self._sightings[-1]
        growth = min(box.width - was.width, box.height - was.height) / (2 * (now - then))
        if _EXPLOSIVE < growth <= self.universe.rule.order:
            return box.grown(round(growth * (_TRAVEL + _SIGHTED_EVERY)))
        if is_travelling or self._stride > 1 or len(self._sightings) < _STEADY_SIGHTINGS:
            return box
        latest = list(self._sightings)[-_STEADY_SIGHTINGS:]
        times = [time for time, _ in latest]
        sides = [(-seen.left, -seen.top, seen.right, seen.bottom) for _, seen in latest]
        rates = np.diff(sides, axis=0) / np.maximum(np.diff(times), 1)[:, None]
        steady = rates.min(axis=0).clip(max=self.universe.rule.order)
        ahead = steady * (steady > _FAST) * (self._glide_steps + self._between_sightings)
        left, top, right, bottom = map(round, ahead.tolist())
        return Box(box.left - left, box.top - top, box.width + left + right, box.height + top + bottom)

    def _judged_velocity(self) -> tuple[float, float]:
        """Return the velocity that the sightings suggest: life that has kept its size and has moved is travelling."""
        (then, was), (now, box) = self._sightings[0], self._sightings[-1]
        across, down = (new - old for new, old in zip(box.centre, was.centre, strict=True))
        way, growth = max(abs(across), abs(down)), max(abs(box.width - was.width), abs(box.height - was.height))
        is_travelling = way > 6 + 2 * growth and way <= (now - then) * self.universe.rule.order
        if not is_travelling:
            return 0, 0
        # Nearly all travel straight or on the diagonal, and what is left over is only the flicker of their outline.
        x, y = (round(part / way) * way if _is_nearly_whole(part / way) else part for part in (across, down))
        return x / (now - then), y / (now - then)

    def _consider(self, aim: _Aim, size: Point, is_pointing: bool) -> None:
        """Glide or cut to `aim`, unless the present one still serves."""
        present, wanted = self.destination(size), self._pose_of(aim, size, aim.generation)
        self._small_for = self._small_for + 1 if wanted.scale > _TOO_SMALL * present.scale else 0
        aside = max(abs(wanted.x - present.x) / size[0], abs(wanted.y - present.y) / size[1])
        is_far = aside * min(present.scale, wanted.scale) > _FARTHEST_GLIDE
        is_far |= present.scale > _WIDEST_GLIDE * wanted.scale or (self._stride > 1 and any(aim.velocity))
        is_busy = (is_pointing and not any(aim.velocity)) or self._steps <= self._set_out_at + self._travel
        is_leaving = self._is_leaving(aim.box, present, size)
        has_set_off = any(aim.velocity) != self.is_following
        if is_far or (not is_busy and (has_set_off or self._small_for >= _SIGHTINGS_TOO_SMALL or is_leaving)):
            self._former, self._aim, self._set_out_at, self._small_for = self._aim, aim, self._steps, 0
            self._travel = 0 if is_far else self._glide_steps

    def _is_leaving(self, body: Box, pose: Pose, size: Point) -> bool:
        """Return whether the body is too near the edge of the picture.

        With a fixed scale it may be too large to show, and then only its middle need be in the picture.
        """
        (x, y), (times, more) = body.centre, _LEAST_ROOM
        for aside, side, pixels in ((x - pose.x, body.width, size[0]), (y - pose.y, body.height, size[1])):
            seen = pixels / pose.scale
            needed = min(times * side + more, 0.7 * seen) if self.fixed_scale else times * side + more
            if abs(aside) > (seen - needed) / 2 or (self.is_following and abs(aside) > seen / 8):
                return True
        return False

    def _pose_of(self, aim: _Aim, size: Point, generation: float) -> Pose:
        return Pose(*aim.place(generation), self.fixed_scale or scale_for(aim.box, size))


def scale_for(box: Box, size: Point) -> float:
    """Return a scale that shows `box` with room to spare. Whole pixels a cell, or cells a pixel, keep cells even."""
    nearest = close_scale(_NEAREST, size)
    best, most = (
        min(nearest, size[0] / (times * box.width + more), size[1] / (times * box.height + more))
        for times, more in (_ROOM, _TIGHT_ROOM)
    )
    octave = 2.0 ** math.floor(math.log2(most))
    scales = _WHOLE_SCALES if most >= 1 else (0.75 * octave, octave, 1.5 * octave)
    return min((scale for scale in scales if scale <= most), key=lambda scale: abs(math.log(scale / best)))


def _velocity_of(cells: PlaneCells) -> tuple[float, float]:
    """Return the velocity of a small pattern that is a spaceship, or else zero."""
    if not 0 < cells.population <= _LARGEST_TRIED or cells.box.longer_side > _LARGEST_TRIED:
        return 0, 0
    places, states = cells.cells()
    found = by_stepping(Pattern(cells=places, rule=cells.rule, states=states), _LONGEST_PERIOD)
    return (found.dx or 0) / (found.period or 1), (found.dy or 0) / (found.period or 1)


def _is_nearly_whole(slope: float) -> bool:
    return abs(slope - round(slope)) < 0.15
