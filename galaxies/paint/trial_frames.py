"""Small frames with something of everything in them, on which a driver shows whether it paints truly."""

from collections.abc import Iterator

import numpy as np

from galaxies.director.pose import Pose
from galaxies.director.view import View
from galaxies.life.universe import Universe
from galaxies.light.backdrops import Backdrops
from galaxies.light.flat import FlatLight
from galaxies.light.frame import Frame, SkyTake
from galaxies.light.looks import LOOKS
from galaxies.light.nebula.colours import Mood
from galaxies.light.nebula.sky import Sky
from galaxies.light.palettes import ORIGINAL

_SIDE, _SIZE = 48, (64, 48)


def trial_frames() -> Iterator[Frame]:
    universe = Universe(_SIDE, _SIDE, edges="dead")
    universe.place(np.random.default_rng(0).random((_SIDE, _SIDE)) < 0.35, 0, 0)
    universe.step(8)
    middle = _SIDE / 2
    layout = View(universe.board, Pose(middle, middle, 6), _SIZE).layout
    yield Frame(_SIZE, FlatLight().cells(universe, layout, _SIZE, LOOKS["classic"], False, 1), Backdrops(), None, ())
    sky = Sky(universe, staged=True, palette=ORIGINAL)
    sky.prime()
    for scale in (2, 8):
        picture = sky.picture(View(universe.board, Pose(middle, middle, scale, 20, 30), _SIZE), Mood())
        yield Frame(_SIZE, (SkyTake(picture, 1, 0),), Backdrops(), None, ())
