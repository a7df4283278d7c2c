"""Small frames on which a driver shows whether it paints truly. Each has one kind of light, on black."""

from collections.abc import Iterator

import numpy as np

from galaxies.director.pose import Pose
from galaxies.director.view import View
from galaxies.life.universe import Universe
from galaxies.light.backdrops import Backdrop, Backdrops
from galaxies.light.flame import Flames
from galaxies.light.flat import FlatLight
from galaxies.light.frame import Frame, SkyTake
from galaxies.light.looks import LOOKS
from galaxies.light.nebula.colours import Mood
from galaxies.light.nebula.knots import NO_KNOTS
from galaxies.light.nebula.picture import SkyPicture
from galaxies.light.nebula.sky import Sky
from galaxies.light.nebula.stars import NO_STARS
from galaxies.light.palettes import ORIGINAL

_SIDE, _SIZE = 96, (96, 64)
_GENERATIONS = 40  # By when there are both still lifes, for stars, and bursts, for knots.


def trial_frames() -> Iterator[tuple[str, Frame]]:
    """Each comes with the name of what it shows."""
    universe = Universe(_SIDE, _SIDE, edges="dead")
    universe.place(np.random.default_rng(0).random((_SIDE, _SIDE)) < 0.35, 0, 0)
    universe.step(_GENERATIONS)
    sky = Sky(universe, staged=True, palette=ORIGINAL)
    sky.prime()
    flat, far, near = (
        View(universe.board, Pose(_SIDE / 2, _SIDE / 2, *pose), _SIZE) for pose in ((6,), (1, 20, 30), (8, 20, 30))
    )
    black = Frame(_SIZE, (), Backdrops(), None, ())

    def showing(picture: SkyPicture) -> Frame:
        return black._replace(life=(SkyTake(picture, 1, 0),))

    yield "cells", black._replace(life=FlatLight().cells(universe, flat.layout, _SIZE, LOOKS["classic"], False, 1))
    yield "beads", showing(_hazeless(sky.picture(near, Mood())))
    whole = sky.picture(far, Mood())
    hazeless = _hazeless(whole)
    yield "haze", showing(whole._replace(knots=NO_KNOTS, stars=NO_STARS))
    yield "knots", showing(hazeless._replace(stars=NO_STARS, far_stars=NO_STARS))
    yield "stars", showing(hazeless._replace(knots=NO_KNOTS))
    dark = showing(hazeless._replace(knots=NO_KNOTS, stars=NO_STARS, far_stars=NO_STARS))
    yield "flame", dark._replace(flame=Flames().flame(universe, near, seconds=0, purple=0, on_white=False))
    yield "background", dark._replace(backdrops=Backdrops(((_gradient(), 0.8),)))


def _hazeless(picture: SkyPicture) -> SkyPicture:
    return picture._replace(haze_tint=(0, 0, 0), haze_highlights=(0, 0, 0))


def _gradient() -> Backdrop:
    """It differs from side to side, from top to bottom and between its channels."""
    rows, columns = np.indices(_SIZE[::-1])
    pixels = np.dstack((2 * columns, 3 * rows, rows * 0 + 20, rows * 0 + 255)).astype(np.uint8)
    return Backdrop(_SIZE, pixels.tobytes(), float(pixels[..., :3].mean()) / 255, is_ours=True)
