"""Fleets of spaceships, whose wakes trail from a galaxy as a jellyfish's tentacles do."""

import math
from functools import partial

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.geometry.filters import rise
from galaxies.life.pattern import Pattern
from galaxies.patterns.catalogue import named
from galaxies.scenes.built_in.fields import ROTATION, Galaxy, clouds, random_sign
from galaxies.scenes.built_in.painting import life_for, threads
from galaxies.scenes.canvas import Canvas
from galaxies.scenes.stage import Script, Stage, bell

_SHIPS = ("lightweight-spaceship", "middleweight-spaceship", "heavyweight-spaceship")
_SPEED = 0.5  # Cells a generation.
_BERTHS = (0, 0), (-11, -8), (-11, 8), (-22, -16), (-22, 16), (-22, 0)  # Cells from the leader of a wedge.
_LINGERING = 0.85  # The length in which a wake fades.
_LANE_ROOM, _MOST_LANES = 75, 6  # Cells from one to the next, at the least.
_HOME, _FURTHEST = -0.46, 0.84  # Shares of the stage's reach.


class _Lane:
    """A straight course down which one wedge of spaceships flies at a time."""

    def __init__(self, stage: Stage, start: complex, head_start: float, way: int, is_purple: bool) -> None:
        self._stage, self._start, self._way, self._is_purple = stage, start, way, is_purple
        self._length = _FURTHEST * stage.reach * (stage.between(0.85, 1) - 2.6 * start.imag**2) - way * start.real
        self._along = way * (stage.x[:1] - start.real)
        self._flown_at_first, self._launched = head_start * self._length, -1

    def fly(self) -> Array:
        """Launch the next wedge if it is due, and return the field of the wakes."""
        stage = self._stage
        voyage, flown = divmod(self._flown_at_first + stage.generation * _SPEED / stage.unit, self._length)
        if voyage > self._launched and stage.is_conways:
            self._launched, left = int(voyage), (self._length - flown) * stage.unit / _SPEED
            place = self._start + self._way * flown
            stage.invite(self._wedge(), place.real, place.imag, (self._way * _SPEED, 0), left, self._is_purple)
        age = (flown - self._along) % self._length / _LINGERING
        aside = stage.y[:, :1] - self._start.imag
        ends = bell(np.minimum(self._along, 0), 0.1) * bell(np.maximum(self._along - self._length + 0.15, 0), 0.08)
        return np.asarray(ends * 0.7 * np.exp(-2.2 * age) * bell(aside, 0.03), np.float32)

    def tail(self, canvas: Canvas) -> Array:
        """Return how thick the gas is that has been stripped from the galaxy along this lane."""
        along = self._way * (canvas.x[:1] - self._start.real)
        spread = np.maximum(along, 0)
        waves = sum(0.026 * np.sin(canvas.between(*pace) * along + canvas.between(0, 7)) for pace in ((3, 6), (8, 12)))
        aside = canvas.y[:, :1] - self._start.imag * (1 + 0.25 * spread) - spread * waves
        ends = rise(along, -0.1, 0.15) * rise(along, self._length + 0.15, 0.35 * self._length)
        return ends * bell(aside, 0.016 + 0.03 * spread) / (1 + 0.8 * spread)

    def _wedge(self) -> Pattern:
        rng = self._stage.rng
        ship = named(str(rng.choice(_SHIPS)))
        cells = np.concatenate([ship.centred_on(*berth) for berth in _BERTHS[: rng.choice((3, 5, 6))]])
        return Pattern(cells=cells).turned(1 - self._way)


def fleets(stage: Stage) -> Script:
    """Send wedges of spaceships away from their galaxy, down its tentacles of gas. Now and then one lane is purple."""
    way, size = random_sign(stage), stage.between(0.6, 0.76)
    middle = way * _HOME * stage.reach
    home = Galaxy(stage, middle, size, arms=int(stage.rng.choice((2, 3))), way=random_sign(stage))
    count = max(2, min(int(stage.rng.integers(4, _MOST_LANES + 1)), int(1.2 * size * stage.unit / _LANE_ROOM) + 1))
    purple_lane, head_starts = stage.rng.integers(4 * count), stage.rng.permutation(np.linspace(0.3, 0.95, count))
    lanes = []
    for index, evenly in enumerate(np.linspace(-0.58 * size, 0.58 * size, count).tolist()):
        aside = evenly + stage.between(-0.02, 0.02)
        start = middle + complex(0.6 * way * (size**2 - aside**2) ** 0.5, aside)
        lanes.append(_Lane(stage, start, float(head_starts[index]), way, index == purple_lane))
    for height in (-0.02, 0.005):
        yield
        stage.add_gas(partial(_tentacles, home, lanes), height)
    tentacles = life_for(*stage.gases, thickest=0.14)
    thickness, wakes = np.sqrt(clouds(stage)), np.array([lane.fly() for lane in lanes])
    while True:
        disc = home.field(stage.generation / ROTATION) + tentacles
        for gas, pace in zip(stage.gases, (40, 65), strict=True):
            gas.move(x=0.04 * math.sin(stage.seconds / pace))
        for index, lane in enumerate(lanes):  # They take turns to be redrawn.
            wakes[index] = lane.fly()
            purple = wakes[purple_lane] > 0.3 if purple_lane < count else None
            yield from stage.tend(disc + thickness * wakes.max(axis=0), purple=purple)


def _tentacles(home: Galaxy, lanes: list[_Lane], canvas: Canvas) -> dict[str, Array]:
    """Paint long, twisting threads of gas, with knots in them where stars are born."""
    tails = np.asarray(sum(lane.tail(canvas) for lane in lanes), np.float32)
    x, y = canvas.x + 0.015 * canvas.noise(0.15, 0.4), canvas.y + 0.008 * canvas.noise(0.16, 0.4)
    strands = threads(canvas.noise(0.08, 0.5, 0.1 * x, y), 0.25) * np.exp(0.55 * canvas.noise(0.12, 0.7, 0.4 * x, y))
    knots = tails * strands * np.exp(2 * np.minimum(canvas.noise(0.03, 0.7, 0.6 * x, y) - 2.2, 0.3))
    # The dust hides the blue haze of the life that lights them.
    behind = rise(np.hypot(canvas.x - home.place.real, canvas.y), 0.45 * home.size, 0.95 * home.size)
    return {
        "gas": tails * (0.7 * strands + 0.04),
        "hot": 5 * knots + 3 * canvas.blur(knots, 0.008),
        "arms": 0.1 * canvas.blur(tails, 0.03),
        "dust": 0.85 * behind * np.tanh(40 * canvas.blur(tails, 0.07)),
    }
