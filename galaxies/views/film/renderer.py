"""Painting a film's frames, with whichever painter works."""

import math
import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, TypeVar

import pygame

from galaxies.geometry.view import Point
from galaxies.light.frame import Frame
from galaxies.paint.decals import Decal
from galaxies.paint.gl.starting import GlFailure, is_real_card, is_worth_trying, start_painter
from galaxies.paint.software.painter import SoftwarePainter, draw_decals
from galaxies.paint.surfaces import blank_surface
from galaxies.views import console

if TYPE_CHECKING:
    from galaxies.paint.gl.painter import GlPainter

Sound = TypeVar("Sound")

# A smaller picture is mostly Python's own work, which threads cannot share. Each painter takes about 50 bytes a pixel.
_FEWEST_PIXELS_SHARED, _MOST_PIXELS_AT_ONCE = 640 * 480, 8 * 1920 * 1080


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

    def pictures(
        self, frames: Iterable[tuple[Frame, Sequence[Decal], Sound]], size: Point
    ) -> Iterator[tuple[pygame.Surface, Sound]]:
        """Paint frames in order, in software several at once. Each surface is reused once the next is asked for."""
        if self._gl or (count := painters_for(size)) == 1:
            yield from ((self.picture(frame, decals), sound) for frame, decals, sound in frames)
            return
        painters = [SoftwarePainter(blank_surface((1, 1))) for _ in range(count)]
        pending: deque[tuple[Future[pygame.Surface], Sequence[Decal], Sound]] = deque()

        def oldest() -> tuple[pygame.Surface, Sound]:
            painting, decals, sound = pending.popleft()
            draw_decals(decals, painting.result())  # Here, as several frames share each one's surface.
            return painting.result(), sound

        with ThreadPoolExecutor(count) as threads:
            for number, (frame, decals, sound) in enumerate(frames):
                if len(pending) == count:
                    yield oldest()
                pending.append((threads.submit(painters[number % count].picture, frame), decals, sound))
            while pending:
                yield oldest()

    def _fall_back(self, failure: GlFailure) -> None:
        if self._choice == "gl":
            raise failure
        if failure.on_real_card:
            console.warn(f"the graphics card failed ({failure.reason}), so the film is painted in software")
        self.__exit__()
        self.painter_name = "software"


def painters_for(size: Point) -> int:
    """Return how many frames of a size to paint at once."""
    pixels = math.prod(size)
    return 1 if pixels < _FEWEST_PIXELS_SHARED else max(1, min(os.cpu_count() or 1, _MOST_PIXELS_AT_ONCE // pixels))
