"""A scene as a value: its script, the size of its universe, and how that is seen."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from galaxies.director.framing import Framing
from galaxies.director.stage import Script, Stage
from galaxies.director.view import Point

# The shorter side of a picture in pixels, and the share of its full size that a scene takes there.
_PICTURE_SIDES, _SHARES = (64, 270, 720), (0.2, 0.6, 1.0)
_ROUNDED_TO = 32  # Cells. Such a board is the quickest to count.
_MOST_OBLONG = 5


@dataclass(frozen=True)
class Scene:
    script: Callable[[Stage], Script]
    title: str
    size: Point  # In cells, the longer side first, for a large picture.
    tilts: tuple[float, float] = (0, 0)  # The least and the most, in degrees.
    turns: tuple[float, float] = (0, 0)
    spin: float = 0  # Degrees a second.
    filling: float = 1.0  # How many pictures wide the board is.
    opening: int = 64  # Generations to run unseen when it is to show at once.
    has_guests: bool = True  # Not where they would break a symmetry, or the scene brings its own.
    is_read: bool = False  # As words are. Its board has the picture's shape, and the camera keeps all of it in view.

    def framing(self, rng: np.random.Generator | None) -> Framing:
        """With no generator, the middle of each range."""
        tilt, turn = (float(rng.uniform(*ends)) if rng else sum(ends) / 2 for ends in (self.tilts, self.turns))
        return Framing(tilt, turn, self.spin, self.filling, self.is_read)

    def size_for(self, picture: Point) -> Point:
        """Its longer side lies along the picture's."""
        share, sides = float(np.interp(min(picture), _PICTURE_SIDES, _SHARES)), np.array(self.size, float)
        share = max(share, min(1, min(picture) / sides.min()))  # There is no need to go below a cell for each pixel.
        if self.is_read:
            oblong = min(max(picture) / min(picture), _MOST_OBLONG)
            sides = np.sqrt(sides.prod() * np.array((oblong, 1 / oblong)))
        long, short = (max(1, round(side * share / _ROUNDED_TO)) * _ROUNDED_TO for side in sides.tolist())
        if self.is_read and long == short:  # A square board would be turned on its side in a tall picture.
            long += _ROUNDED_TO
        return (long, short) if picture[0] >= picture[1] else (short, long)
