"""All that decides a picture. A painter sees nothing else."""

from dataclasses import dataclass
from enum import IntEnum

from galaxies.director.view import Point, View
from galaxies.light.backgrounds import Sky
from galaxies.light.colouring import Mood
from galaxies.light.looks import Look
from galaxies.light.shades import Shades

BIG_CELL = 6  # Pixels, from which the eye takes cells one by one.


class Quality(IntEnum):
    """What a slow machine gives up, after frames."""

    NO_GLOW = 0
    COARSE_GLOW = 1
    FULL = 2


@dataclass(frozen=True)
class Ripple:
    centre: Point
    radius: int
    colour: tuple[int, ...]


@dataclass(frozen=True)
class Frame:
    """Equal frames paint equal pictures, so one that has not changed need not be painted again."""

    shades: Shades
    view: View
    look: Look
    mood: Mood
    quality: Quality
    flame_seconds: float | None
    sky: Sky
    ripples: tuple[Ripple, ...]
    brightness: float
