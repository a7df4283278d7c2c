"""A black hole, and the disc of fire whose light it bends.

Lengths that are not on the stage are in halves of the radius of its horizon.
"""

import math
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from galaxies.geometry.arrays import Array, Floats
from galaxies.geometry.filters import rise, sampled
from galaxies.scenes.built_in.fields import polar, random_sign
from galaxies.scenes.built_in.painting import life_for, opacity, swirled
from galaxies.scenes.canvas import Canvas
from galaxies.scenes.stage import SLOW_TENDING, Script, Stage, bell

_SHADOW = math.sqrt(27)  # A ray that would pass closer than this falls in.
_INNER_EDGE = 4.6
_FURTHEST, _RAYS, _STEPS = 36, 1200, 200  # Of the table of rays, each of which is followed once round the hole.


@dataclass(frozen=True)
class _Hole:
    shadow: float  # Its radius on the stage.
    above: float  # Radians by which the eye is above the disc.
    way: int  # In which the disc turns.
    outer_edge: float

    @property
    def scale(self) -> float:
        """The length that 1 on the stage stands for."""
        return _SHADOW / self.shadow


def black_hole(stage: Stage) -> Script:
    """Light a disc whose far side is bent up over the shadow and round below it. Sometimes there are jets."""
    stage.has_core = stage.has_arms = False
    shadow = stage.between(0.23, 0.29)
    hole = _Hole(shadow, stage.between(0.11, 0.24), random_sign(stage), min(30, 0.88 * stage.reach * _SHADOW / shadow))
    wind = stage.add_gas(partial(_wind, hole, stage.rng.random() < 0.6), -0.03)
    yield
    disc = stage.add_gas(partial(_disc, hole))
    is_outside = polar(stage)[0] > shadow
    while True:
        wind.move(size=1 + 0.1 * math.tanh(stage.progress))
        disc.move(size=1 + 0.05 * math.tanh(stage.progress))
        field = life_for(wind, thickest=0.3) + life_for(disc) + np.minimum(3 * disc.field, 1)
        yield from stage.tend(field * (is_outside | (disc.field > 0.1)), 4 * SLOW_TENDING)


def _disc(hole: _Hole, canvas: Canvas) -> dict[str, Array]:
    """Paint the disc twice, as each ray may meet it before passing the hole or after, and the ring round the shadow."""
    passing = np.hypot(canvas.x, canvas.y) * hole.scale + 1e-6
    light, cover = _image(hole, canvas, passing, half_turns=0)
    light += (1 - cover) * 0.8 * _image(hole, canvas, passing, half_turns=1)[0]
    beaming = 1 - 0.5 * hole.way * hole.scale * canvas.x / passing
    light += (1 - cover) * beaming * (3 * bell(passing - 5.23, 0.035) + 0.1 * bell(passing - 5.3, 0.2))
    outside = rise(passing, _SHADOW - 0.05, _SHADOW + 0.1)
    glare = canvas.blur(light, 0.05) * (0.03 + 0.1 * outside)
    return {
        "core": light * rise(light, 0.1, 1.6),
        "new": 0.8 * light * rise(light, -0.05, 0.5) / (1 + 0.5 * light) + 0.5 * glare,
        "hot": 0.65 * light / (1 + 7 * light) + 0.3 * glare,
        "dust": np.maximum(cover, 1 - outside),
    }


def _image(hole: _Hole, canvas: Canvas, passing: Array, half_turns: int) -> tuple[Array, Array]:
    """Return the disc's light and opacity where rays meet it, after they have gone some `half_turns` round the hole."""
    radius, angle = _meeting(hole, canvas, passing, half_turns)
    angle += 3 * np.log(radius)  # The disc turns faster further in, which winds it up.
    lanes = canvas.noise(0.25, 0.8, 1.3 * np.log(radius) + 0.11 * np.cos(angle), 0.11 * np.sin(angle))
    clumps = canvas.noise(0.13, 0.7, 0.022 * radius * np.cos(angle), 0.022 * radius * np.sin(angle))
    matter = np.exp(0.45 * lanes + (0.15 + 0.022 * np.minimum(radius, 30)) * clumps)
    matter *= rise(radius, _INNER_EDGE, _INNER_EDGE + 1.6)
    matter *= rise(radius + 1.5 * lanes, hole.outer_edge, 0.35 * hole.outer_edge)
    del angle, lanes, clumps
    # The side that comes towards us is the brighter.
    redshift = np.maximum(1 + 0.75 * hole.way * hole.scale * canvas.x * radius**-1.5, 0.5)
    return 1.5 * matter * (6 / radius) ** 2.3 / redshift**3, opacity(4 * matter)


def _meeting(hole: _Hole, canvas: Canvas, passing: Array, half_turns: int) -> tuple[Array, Array]:
    """Return the radius and the angle at which each ray meets the plane of the disc."""
    down = hole.scale * canvas.y / passing
    turned = np.arctan2(math.sin(hole.above), down * math.cos(hole.above)) + half_turns * math.pi
    rows = zip(*(np.array_split(part, 16) for part in (passing, turned)), strict=True)  # To spare memory.
    nearness = np.concatenate(
        [sampled(_rays(), b * (_RAYS / _FURTHEST), t * (_STEPS / math.tau) + 0.5)[0] for b, t in rows]
    )
    angle = np.arccos((np.sin(turned) * hole.scale * canvas.x / passing).clip(-1, 1))
    return 1 / nearness.clip(0.01, 0.3), np.copysign(angle, np.cos(turned))


def _wind(hole: _Hole, has_jets: bool, canvas: Canvas) -> dict[str, Array]:
    """Paint the thin gas that streams from the disc, and any jets."""
    x, y = swirled(canvas, 0.3, 0.012)
    radius, angle = np.hypot(x, y), np.arctan2(x, np.abs(y))
    rays = canvas.noise(0.5, 0.6, 0.55 * angle + 0.3 * radius * np.sign(y), 0.3 * radius + np.sign(y))
    wind = np.exp(0.75 * rays) * bell(np.hypot(x / 1.4, y), 0.55) * bell(angle, 1.2)
    width = 0.004 + 0.035 * np.maximum(np.abs(y) - hole.shadow, 0)
    jets = has_jets * bell(canvas.x, width) * np.exp(0.4 * canvas.noise(0.06, 0.6, x, 0.1 * y)) * bell(y, 0.6)
    return {"arms": 0.014 * wind + 0.5 * canvas.blur(jets, 0.03) + 0.2 * jets, "clusters": 0.5 * jets**2}


@cache
def _rays() -> Floats:
    """Return 1 over a ray's distance from the hole, as [how far it has turned, how close it would have passed, 1]."""
    passing = (np.arange(_RAYS) + 0.5) * (_FURTHEST / _RAYS)
    nearness, rate, step, table = np.zeros(_RAYS), 1 / passing, math.tau / _STEPS, []
    for _ in range(_STEPS):
        table.append(nearness)
        halfway = nearness + rate * step / 2
        rate = rate + step * (3 * halfway**2 - halfway)  # Einstein's equation for the path of light.
        has_ended = (nearness < 0) | (nearness > 0.5)
        nearness = np.where(has_ended, nearness, np.minimum(halfway + rate * step / 2, 0.6))
    return np.array(table, np.float32)[..., None]
