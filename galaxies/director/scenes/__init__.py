"""The autopilot's scenes. Each is a script that sows an empty universe and tends it for as long as it is asked to."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from galaxies.director.framing import Framing
from galaxies.director.scenes import big_bang, comets, discs, fleets, guns, kaleidoscope, mandala, plague
from galaxies.director.stage import Script, Stage
from galaxies.director.view import Point

# The shorter side of a picture in pixels, and the share of its full size that a scene takes there.
_PICTURE_SIDES, _SHARES = (64, 270, 720), (0.2, 0.6, 1.0)
_ROUNDED_TO = 16  # Cells.


@dataclass(frozen=True)
class Scene:
    script: Callable[[Stage], Script]
    title: str
    size: Point  # In cells, the longer side first, for a large picture.
    tilts: tuple[float, float]  # The least and the most, in degrees.
    turns: tuple[float, float]
    spin: float  # Degrees a second.
    filling: float = 1.0  # How many pictures wide the board is.
    opening: int = 64  # Generations to run unseen when it is to show at once.
    has_guests: bool = True  # They would break a symmetry.

    def framing(self, rng: np.random.Generator | None) -> Framing:
        """With no generator, the middle of each range."""
        tilt, turn = (float(rng.uniform(*ends)) if rng else sum(ends) / 2 for ends in (self.tilts, self.turns))
        return Framing(tilt, turn, self.spin, self.filling)

    def size_for(self, picture: Point) -> Point:
        """Its longer side lies along the picture's."""
        share = float(np.interp(min(picture), _PICTURE_SIDES, _SHARES))
        long, short = (round(side * share / _ROUNDED_TO) * _ROUNDED_TO for side in self.size)
        return (long, short) if picture[0] >= picture[1] else (short, long)


_DISC, _WIDE = (1280, 1280), (1536, 1024)

OPENING = "spiral"
SCENES = {
    "spiral": Scene(discs.spiral, "A spiral galaxy", _DISC, (42, 62), (-135, 225), 0.45, filling=1.04),
    "collision": Scene(discs.collision, "Two galaxies collide", _DISC, (40, 56), (-55, -35), 0.1),
    "cluster": Scene(discs.cluster, "A group of galaxies", _DISC, (42, 56), (-180, 180), 0.35),
    "mandala": Scene(mandala.mandala, "A mandala", _DISC, (30, 48), (0, 45), 0.5, 0.95, 80, has_guests=False),
    "kaleidoscope": Scene(
        kaleidoscope.kaleidoscope, "A kaleidoscope", _WIDE, (10, 30), (-14, 0), 0.15, 1.1, 100, has_guests=False
    ),
    "fleets": Scene(fleets.fleets, "Fleets", (736, 464), (44, 52), (-4, 4), 0.08, 1.32, 100, has_guests=False),
    "guns": Scene(guns.guns, "Guns", (576, 576), (50, 58), (0, 40), 0.3, 1.18, 120, has_guests=False),
    "big-bang": Scene(big_bang.big_bang, "A big bang", _DISC, (38, 54), (-180, 180), -0.3, opening=110),
    "comets": Scene(comets.comets, "Comets", _WIDE, (24, 36), (-10, 2), -0.06, 1.15, 110),
    "plague": Scene(plague.plague, "A purple plague", _WIDE, (18, 32), (-12, 2), 0.15, 1.15),
}
