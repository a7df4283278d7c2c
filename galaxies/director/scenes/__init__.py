"""The autopilot's scenes. Each is a script that sows an empty universe and tends it for a while."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from galaxies.director.scenes import discs, machines, mirrors, outbreaks
from galaxies.director.shots import Shot
from galaxies.director.stage import Script, Stage
from galaxies.director.view import Point

# The shorter side of a picture in pixels, and the share of its full size that a scene takes there.
_PICTURE_SIDES, _SHARES = (64, 270, 720), (0.2, 0.6, 1.0)
_ROUNDED_TO = 16  # Cells.


@dataclass(frozen=True)
class Scene:
    script: Callable[[Stage], Script]
    opening: int  # Generations to run unseen when a show opens with this scene.
    size: Point  # In cells, the longer side first, for a large picture.
    shot: Shot

    def size_for(self, picture: Point) -> Point:
        """Its longer side lies along the picture's."""
        share = float(np.interp(min(picture), _PICTURE_SIDES, _SHARES))
        long, short = (round(side * share / _ROUNDED_TO) * _ROUNDED_TO for side in self.size)
        return (long, short) if picture[0] >= picture[1] else (short, long)


_DISC, _WIDE = (1280, 1280), (1280, 720)

SCENES = {
    "spiral": Scene(
        discs.spiral, 64, _DISC, Shot(52, turn=45, spin=0.45, filling=1.06, nearness=1.5, aim=(0.56, 0.54))
    ),
    "collision": Scene(discs.collision, 64, _DISC, Shot(48, turn=-45, spin=0.1, nearness=1.45)),
    "cluster": Scene(discs.cluster, 64, _DISC, Shot(50, spin=-0.35, nearness=1.5)),
    "mandala": Scene(mirrors.mandala, 80, _WIDE, Shot()),
    "kaleidoscope": Scene(mirrors.kaleidoscope, 150, _WIDE, Shot()),
    "fleets": Scene(machines.fleets, 200, _WIDE, Shot()),
    "guns": Scene(machines.guns, 130, _WIDE, Shot()),
    "big-bang": Scene(outbreaks.big_bang, 0, _WIDE, Shot()),
    "comets": Scene(outbreaks.comets, 130, _WIDE, Shot()),
    "plague": Scene(outbreaks.plague, 100, _WIDE, Shot()),
}
