"""The autopilot's scenes. Each is a script that sows an empty universe and tends it for a while."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from galaxies.director.scenes import big_bang, comets, discs, fleets, guns, kaleidoscope, mandala, plague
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


_DISC, _WIDE = (1280, 1280), (1536, 1024)

SCENES = {
    "spiral": Scene(
        discs.spiral, 64, _DISC, Shot(52, turn=45, spin=0.45, filling=1.06, nearness=1.5, aim=(0.56, 0.54))
    ),
    "collision": Scene(discs.collision, 64, _DISC, Shot(48, turn=-45, spin=0.1, nearness=1.3)),
    "cluster": Scene(discs.cluster, 64, _DISC, Shot(50, spin=0.35, nearness=1.2)),
    "mandala": Scene(mandala.mandala, 80, _DISC, Shot(40, spin=0.5, filling=0.95, nearness=1.3)),
    "kaleidoscope": Scene(
        kaleidoscope.kaleidoscope, 100, _WIDE, Shot(20, turn=-6, spin=0.15, filling=1.1, nearness=1.2)
    ),
    # These two are small, so that their cells show.
    "fleets": Scene(fleets.fleets, 100, (736, 464), Shot(48, spin=0.08, filling=1.32, nearness=1.12)),
    "guns": Scene(guns.guns, 120, (576, 576), Shot(54, turn=20, spin=0.3, filling=1.18, nearness=1.2)),
    "big-bang": Scene(big_bang.big_bang, 110, _DISC, Shot(46, spin=-0.3)),
    "comets": Scene(comets.comets, 110, _WIDE, Shot(30, turn=-4, spin=-0.06, filling=1.15, nearness=1.12)),
    "plague": Scene(plague.plague, 64, _WIDE, Shot(25, turn=-4, spin=0.15, filling=1.15, nearness=1.25)),
}
