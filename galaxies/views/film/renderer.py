"""Painting a film's frames, with whichever painter works."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

import pygame

from galaxies.light.frame import Frame
from galaxies.paint.decals import Decal
from galaxies.paint.gl.starting import GlFailure, is_real_card, is_worth_trying, start_painter
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.paint.surfaces import blank_surface
from galaxies.views import console

if TYPE_CHECKING:
    from galaxies.paint.gl.painter import GlPainter


class FilmRenderer(AbstractContextManager["FilmRenderer"]):
    """An off-screen renderer. If OpenGL fails, `auto` carries on in software, and `gl` raises GlFailure."""

    def __init__(self, choice: str) -> None:
        self._choice, self._software = choice, SoftwarePainter(blank_surface((1, 1)))
        self._gl: GlPainter | None = None
        self.painter_name = "software"
        if is_worth_trying(choice):
            try:
                # OpenGL without a card is no quicker than our own software.
                self._gl, self.painter_name = start_painter(needs_real_card=choice == "auto", headless=True), "gl"
            except GlFailure as failure:
                self._fall_back(failure)

    def __exit__(self, *_: object) -> None:
        if self._gl:
            self._gl.context.release()
        self._gl = None

    def picture(self, frame: Frame, decals: Sequence[Decal] = ()) -> pygame.Surface:
        """Paint a frame, and return a surface that is reused for the next."""
        if gl := self._gl:
            from moderngl import Error

            try:
                return gl.picture(frame, decals)
            except Error as error:
                self._fall_back(GlFailure(error, is_real_card(gl.context.info["GL_RENDERER"])))
        return self._software.picture(frame, decals)

    def _fall_back(self, failure: GlFailure) -> None:
        if self._choice == "gl":
            raise failure
        if failure.on_real_card:
            console.warn(f"the graphics card failed ({failure.reason}), so the film is painted in software")
        self.__exit__()
        self.painter_name = "software"
