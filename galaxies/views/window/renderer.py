"""Putting frames and their overlays in the window, with whichever painter works there."""

import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

import pygame

from galaxies.light.frame import Frame
from galaxies.paint.decals import Decal
from galaxies.paint.gl.starting import GlFailure, is_real_card, is_worth_trying, start_painter
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.views.window.budgets import CardBudget
from galaxies.views.window.window import Window

if TYPE_CHECKING:
    import moderngl

    from galaxies.paint.gl.painter import GlPainter

# Asking the card for its time stalls it, so that is done only now and then.
_PICTURES_BETWEEN_TIMINGS = 30


class WindowRenderer(AbstractContextManager["WindowRenderer"]):
    """A window's renderer. If OpenGL fails, `auto` carries on in software, and `gl` raises GlFailure."""

    def __init__(self, window: Window, choice: str) -> None:
        self.pictures = 0
        self.seconds_waited = 0.0  # In all, for the display to refresh, which does not count as work.
        self.warnings: list[str] = []  # For the viewer.
        self._window, self._choice = window, choice
        self._gl: GlPainter | None = None
        self._timer_query: moderngl.Query | None = None
        self._software: SoftwarePainter | None = None
        self._on_screen: tuple[Frame, Sequence[Decal]] | None = None
        self._size, self._budget = (0, 0), CardBudget()
        if is_worth_trying(choice):
            self._try_gl()
        window.appear(with_opengl=bool(self._gl))

    def __exit__(self, *_: object) -> None:
        self._release_gl()

    @property
    def painter_name(self) -> str:
        return "gl" if self._gl else "software"

    def invalidate(self) -> None:
        """Have the next frame painted even if it has not changed."""
        self._on_screen = None

    def show(self, frame: Frame, decals: Sequence[Decal]) -> bool:
        """Paint a frame and its decals unless they are on screen already, and return whether they were painted."""
        if (frame, decals) == self._on_screen and not (self._software and self._software.is_refocusing):
            return False
        if gl := self._gl:
            try:
                self._show_with_gl(gl, frame, decals)
            except (gl.Error, pygame.error, GlFailure) as error:
                self._fall_back(gl, error)
        if not self._gl:
            if self._window.size != frame.size:  # A window that has just been replaced may not have its size yet.
                return False
            self._software_painter().paint(self._window.surface(), frame, decals)
            self._window.flip()
        self._on_screen = frame, decals
        self.pictures += 1
        return True

    def screenshot(self, frame: Frame) -> pygame.Surface:
        """Return a new picture of a frame, without overlays."""
        if gl := self._gl:
            try:
                return gl.picture(frame).copy()
            except (gl.Error, pygame.error) as error:
                self._fall_back(gl, error)
        picture = pygame.Surface(frame.size, 0, self._window.surface())
        self._software_painter().paint(picture, frame)
        return picture

    def _software_painter(self) -> SoftwarePainter:
        if not self._software or self._size != self._window.size:  # The old one's buffers are all the wrong size.
            self._software, self._size = SoftwarePainter(self._window.surface(), is_live=True), self._window.size
        return self._software

    def _try_gl(self) -> None:
        try:
            try:
                self._window.make_opengl_context()
            except pygame.error as error:
                raise GlFailure(error, on_real_card=False) from error
            self._gl = start_painter(needs_real_card=self._choice == "auto", headless=False)
        except GlFailure as failure:
            self._report_failure(failure)

    def _show_with_gl(self, gl: "GlPainter", frame: Frame, decals: Sequence[Decal]) -> None:
        is_timed = self._budget.is_struggling or self.pictures % _PICTURES_BETWEEN_TIMINGS == 0
        self._timer_query = self._timer_query or gl.context.query(time=True)
        with self._timer_query if is_timed else nullcontext():
            gl.paint(gl.context.screen, frame, decals)
        began = time.perf_counter()
        self._window.flip()
        if is_timed:
            self._budget.count(self._timer_query.elapsed / 1e9)
            gl.coarseness = self._budget.coarseness
        self.seconds_waited += time.perf_counter() - began
        if self._budget.is_hopeless and self._choice == "auto":
            raise GlFailure("the card is too slow", on_real_card=True)

    def _fall_back(self, gl: "GlPainter", error: Exception) -> None:
        is_real = is_real_card(gl.context.info["GL_RENDERER"])
        self._release_gl()
        self._report_failure(error if isinstance(error, GlFailure) else GlFailure(error, is_real))
        self._window.appear(with_opengl=False)

    def _report_failure(self, failure: GlFailure) -> None:
        if self._choice == "gl":
            raise failure
        if failure.on_real_card:
            self.warnings.append(f"The graphics card failed ({failure.reason}), so the show is painted in software")

    def _release_gl(self) -> None:
        if self._gl:
            self._gl.context.release()
        self._gl = None
