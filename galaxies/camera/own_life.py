"""Framing the viewer's own life, where there is no scene."""

from typing import NamedTuple

import numpy as np

from galaxies.camera.shots import Shot
from galaxies.camera.survey import trimmed_span
from galaxies.geometry.arrays import Array
from galaxies.geometry.boxes import Box
from galaxies.geometry.view import Point
from galaxies.life.universe import Universe

OWN_LENGTH = 15  # Seconds.
WHOLE_BOARD = Shot("the whole", OWN_LENGTH)
_STRAYS = 0.04  # The share of the cells, on each side, that may be left out.
_OWN_ROOM, _OWN_MARGIN = 1.45, 36  # Times its size, and cells more, for it to grow into.
_LEAST_ZOOM = 1.25  # Times the scale of the whole board.
_SIGHTED_EVERY = 60  # Generations: a whole number of periods of any common spaceship.


class _Sighting(NamedTuple):
    generation: int
    population: int
    body: Box


class OwnLifeFramer:
    """The framing of the viewer's own life, where there is no scene."""

    def __init__(self) -> None:
        self._sighting: _Sighting | None = None
        self._velocity = (0.0, 0.0)  # Cells a generation.

    def watch(self, universe: Universe) -> None:
        """Measure the life's velocity: if it has kept its size and has moved, it travels. Call once a generation."""
        if universe.generation % _SIGHTED_EVERY:
            return
        last, now = self._sighting, _Sighting(universe.generation, universe.population, _body(universe))
        self._sighting, self._velocity = now, (0.0, 0.0)
        if not last or last.generation + _SIGHTED_EVERY != now.generation:
            return
        if last.population == now.population and last.body[2:] == now.body[2:]:
            across, down = (np.subtract(now.body[:2], last.body[:2]) / _SIGHTED_EVERY).tolist()
            self._velocity = (across, down) if max(abs(across), abs(down)) <= 1 else (0.0, 0.0)

    def shot(self, universe: Universe, size: Point, scales: tuple[float, float], speed: float, follows: bool) -> Shot:
        """Return a shot of the life, at a scale between the two `scales`.

        If the camera cannot follow, the shot leaves room for the life to cross.
        """
        body, velocity = _body(universe), np.multiply(self._velocity, speed)
        needed = _OWN_ROOM * np.array(body[2:]) + _OWN_MARGIN + (0 if follows else OWN_LENGTH * np.abs(velocity))
        scale = min(scales[1], float((size / needed).min()))
        if not universe.population or scale < _LEAST_ZOOM * scales[0]:
            return WHOLE_BOARD
        place = body.left + body.width / 2, body.top + body.height / 2
        return Shot("the viewer's life", OWN_LENGTH, "among", place, scale, tuple(velocity.tolist()))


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
    first, length = trimmed_span(np.roll(counts, -start), _STRAYS)
    return (start + first) % len(counts), length
