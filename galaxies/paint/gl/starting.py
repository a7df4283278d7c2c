"""Finding out whether OpenGL can be used and paints truly, without harm if it cannot.

Neither moderngl nor the painter is imported until `start_painter` is called.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from galaxies.errors import GalaxiesError
from galaxies.geometry.view import Pose, View
from galaxies.life.universe import Universe
from galaxies.light.backdrops import Backdrop, Backdrops
from galaxies.light.flame import Flames
from galaxies.light.flat import FlatLight
from galaxies.light.frame import Frame, SkyLayer
from galaxies.light.looks import LOOKS
from galaxies.light.nebula.colours import Mood
from galaxies.light.nebula.far_stars import NO_FAR_STARS
from galaxies.light.nebula.handover import OFF
from galaxies.light.nebula.knots import NO_KNOTS
from galaxies.light.nebula.picture import SkyPicture
from galaxies.light.nebula.sky import Sky
from galaxies.light.nebula.stars import NO_STARS
from galaxies.light.palettes import ORIGINAL
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.paint.surfaces import blank_surface, image_of
from galaxies.system.video import headless_gl_backends, may_have_graphics_card
from galaxies.text import printable

if TYPE_CHECKING:
    from galaxies.paint.gl.painter import GlPainter

GL_VERSION = (3, 3)
_EMULATORS = re.compile(r"llvmpipe|softpipe|swrast|swiftshader|software|basic render|gdi generic|\bswr\b", re.I)

# The probe frames, which test a driver.
_BOARD_SIDE, _FRAME_SIZE = 96, (96, 64)
_GENERATIONS = 40  # By when there are both still lifes, for stars, and bursts, for knots.
_MOST_ERROR, _BLOCK = 0.25, 8  # A share of a frame's light, once that is averaged over blocks of pixels.


class GlFailure(GalaxiesError):
    """The error that OpenGL cannot be used, with the reason and whether a real graphics card was found."""

    def __init__(self, reason: object, on_real_card: bool) -> None:
        self.reason = printable(" ".join(str(reason).split()))[:200]
        self.on_real_card = on_real_card
        super().__init__(f"cannot paint with OpenGL: {self.reason}; --painter software needs no graphics card")


def is_real_card(renderer: str) -> bool:
    """Return whether a GL_RENDERER string names a graphics card, and not an emulator."""
    return not _EMULATORS.search(renderer)


def is_worth_trying(choice: str) -> bool:
    """Return whether to try OpenGL for a choice of `--painter`."""
    return choice == "gl" or (choice == "auto" and may_have_graphics_card())


def start_painter(needs_real_card: bool, headless: bool) -> "GlPainter":
    """Return a tested painter on the window's context or, if `headless`, on one of its own. Raise GlFailure."""
    try:
        import moderngl
    except ImportError:
        raise GlFailure("moderngl is not installed", on_real_card=False) from None
    from galaxies.paint.gl.painter import GlPainter

    problem: object = None
    for settings in headless_gl_backends() if headless else [{}]:
        try:
            context = moderngl.create_context(100 * GL_VERSION[0] + 10 * GL_VERSION[1], headless, **settings)
            break
        except Exception as error:  # glcontext raises plain Exceptions.
            problem = problem or error
    else:
        raise GlFailure(problem, on_real_card=False)
    renderer = context.info["GL_RENDERER"]
    try:
        if needs_real_card and not is_real_card(renderer):
            raise moderngl.Error(f"{renderer} is no graphics card")
        painter = GlPainter(context)
        if wrong := _painted_wrongly(painter):
            raise moderngl.Error(f"its test picture of {wrong} came out wrong")
    except moderngl.Error as error:
        context.release()
        raise GlFailure(error, is_real_card(renderer)) from error
    return painter


def _painted_wrongly(painter: "GlPainter") -> str | None:
    """Return the name of the first kind of light that `painter` does not paint as the software painter does."""
    software = SoftwarePainter(blank_surface((1, 1)))
    for name, frame in _probe_frames():
        ours, theirs = (np.asarray(image_of(each.picture(frame)).reduce(_BLOCK), int) for each in (software, painter))
        if np.abs(ours - theirs).sum() > _MOST_ERROR * ours.sum():
            return name
    return None


def _probe_frames() -> Iterator[tuple[str, Frame]]:
    """Yield small, named frames on which a driver shows whether it paints truly. Each has one kind of light."""
    universe = Universe(_BOARD_SIDE, _BOARD_SIDE, edges="dead")
    universe.place(np.random.default_rng(0).random((_BOARD_SIDE, _BOARD_SIDE)) < 0.35, 0, 0)
    universe.step(_GENERATIONS)
    sky = Sky(universe, staged=True, palette=ORIGINAL)
    sky.prime()
    flat, far, near = (
        View(universe.board, Pose(_BOARD_SIDE / 2, _BOARD_SIDE / 2, *pose), _FRAME_SIZE)
        for pose in ((6,), (1, 20, 30), (8, 20, 30))
    )
    black = Frame(_FRAME_SIZE, (), Backdrops(), None, ())

    def showing(picture: SkyPicture) -> Frame:
        return black._replace(life=(SkyLayer(picture, 1, 0),))

    cells = FlatLight().cells(universe, flat.layout, _FRAME_SIZE, LOOKS["classic"], is_hot=False, gain=1)
    yield "cells", black._replace(life=cells)
    yield "beads", showing(_hazeless(sky.picture(near, Mood())))
    whole = sky.picture(far, Mood())
    hazeless = _hazeless(whole)
    yield "haze", showing(whole._replace(knots=NO_KNOTS, stars=NO_STARS))
    yield "knots", showing(hazeless._replace(stars=NO_STARS, far_stars=NO_FAR_STARS))
    yield "stars", showing(hazeless._replace(knots=NO_KNOTS))
    dark = showing(hazeless._replace(knots=NO_KNOTS, stars=NO_STARS, far_stars=NO_FAR_STARS))
    yield "flame", dark._replace(flame=Flames().flame(universe, near, seconds=0, purple=0, on_white=False))
    yield "background", dark._replace(backdrops=Backdrops(((_gradient(), 0.8),)))


def _hazeless(picture: SkyPicture) -> SkyPicture:
    return picture._replace(handover=picture.handover._replace(haze=OFF, mist=OFF, bulges=OFF))


def _gradient() -> Backdrop:
    """Return a backdrop that differs from side to side, from top to bottom and between its channels."""
    rows, columns = np.indices(_FRAME_SIZE[::-1])
    pixels = np.dstack((2 * columns, 3 * rows, rows * 0 + 20, rows * 0 + 255)).astype(np.uint8)
    return Backdrop(_FRAME_SIZE, pixels.tobytes(), float(pixels[..., :3].mean()) / 255, is_bundled=True)
