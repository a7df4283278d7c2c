"""Finding out whether OpenGL can be used, without harm if it cannot. Nothing else here is imported until it can."""

import re
from typing import TYPE_CHECKING

import numpy as np

from galaxies.errors import GalaxiesError
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.paint.surfaces import blank_surface, image_of
from galaxies.paint.trial_frames import trial_frames
from galaxies.system.video import headless_gl_backends, may_have_graphics_card
from galaxies.text import printable

if TYPE_CHECKING:
    from galaxies.paint.gl.painter import GlPainter

GL_VERSION = (3, 3)
_EMULATORS = re.compile(r"llvmpipe|softpipe|swrast|swiftshader|software|basic render|gdi generic|\bswr\b", re.I)
_MOST_ERROR, _BLOCK = 0.25, 8  # A share of a trial frame's light, once that is averaged over blocks of pixels.


class GlFailure(GalaxiesError):
    def __init__(self, reason: object, on_real_card: bool) -> None:
        self.reason = printable(" ".join(str(reason).split()))[:200]
        self.on_real_card = on_real_card
        super().__init__(f"cannot paint with OpenGL: {self.reason}; --painter software needs no graphics card")


def is_real_card(renderer: str) -> bool:
    return not _EMULATORS.search(renderer)


def is_worth_trying(choice: str) -> bool:
    return choice == "gl" or (choice == "auto" and may_have_graphics_card())


def start_painter(needs_real_card: bool, headless: bool) -> "GlPainter":
    """On the window's context, or on one of its own. Raises GlFailure."""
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
    """Name the first kind of light that it does not paint as the software painter does."""
    software = SoftwarePainter(blank_surface((1, 1)))
    for name, frame in trial_frames():
        ours, theirs = (np.asarray(image_of(each.picture(frame)).reduce(_BLOCK), int) for each in (software, painter))
        if np.abs(ours - theirs).sum() > _MOST_ERROR * ours.sum():
            return name
    return None
