"""Runs a show on an exact clock and paints its frames, one at a time."""

import math
import time
from collections.abc import Generator
from dataclasses import dataclass, replace
from pathlib import Path

import pygame

from galaxies.clock import ticks
from galaxies.director.camera import Camera, Point, Viewport
from galaxies.errors import UsageError
from galaxies.life.rules import Board
from galaxies.paint.software.painter import Painter, fade_in
from galaxies.paint.software.surfaces import Scratch, blank_surface
from galaxies.ui.timetable import Timetable
from galaxies.views import console
from galaxies.views.film.unbounded import Extent
from galaxies.views.plan import Plan, set_up
from galaxies.views.report import FrameTimes

USUAL_SIZE = (1920, 1080)
_LONGEST_SIDE, _MOST_PIXELS = 16_384, 8192 * 4320


@dataclass(frozen=True)
class FilmOptions:
    output: Path
    size: Point | None
    fps: float
    duration: float  # Of show time. Ignored if `generations` is given.
    timelapse: float
    generations: int | None
    start: float
    unbounded: bool
    report: Path | None


def check_size(size: Point) -> None:
    if max(size) > _LONGEST_SIDE or math.prod(size) > _MOST_PIXELS:
        raise UsageError(f"a frame of {size[0]}x{size[1]} is too large; the most is 8192x4320 or as many pixels")


class Shoot:
    def __init__(self, plan: Plan, options: FilmOptions, frames_may_grow: bool) -> None:
        self._options, self._cell = options, plan.cell
        self.times = FrameTimes()
        if options.generations is None:
            self.frame_count = max(1, round(options.duration / options.timelapse * options.fps))
        else:
            self.frame_count = options.generations + 1
            plan = replace(plan, speed=options.fps, paused=False)
        self._extent = None
        if options.unbounded and plan.pattern:
            extent = Extent(
                plan.pattern, plan.chosen_rule, self._time_of(self.frame_count - 1) // ticks(1 / plan.speed)
            )
            plan = replace(plan, pattern=extent.pattern, dimensions=None, wrap=False, autopilot=False)
            self._extent = extent if frames_may_grow else None
        self.size = self._size_for(plan.chosen_dimensions)
        check_size(self.size)
        self._bench = set_up(plan, self.size)
        self.show = self._bench.show
        self._timetable = Timetable(self._bench, plan.presses)

    def frames(self, only_last: bool) -> Generator[pygame.Surface, None, None]:
        """Each surface is reused for the next frame."""
        show, like = self.show, blank_surface((1, 1))
        painter, scratch = Painter(show, like), Scratch(like)
        by_generation = self._options.generations is not None
        with console.progress_bar(self.frame_count, "frames") as bar:
            for number in range(self.frame_count):
                began = time.perf_counter()
                self._timetable.advance_to(self._time_of(number))
                console.print_warnings(show)
                if not only_last or number == self.frame_count - 1:
                    view = self._viewport()
                    show.paused |= by_generation  # A paused show does not ease, so the frame is this generation alone.
                    moment = painter.moment(view, 1 if by_generation else fade_in(show), exact=bool(self._bench.editor))
                    show.paused &= not by_generation
                    painter.paint(surface := scratch.get("frame", view.size), moment)
                    yield surface
                    self.times.add(time.perf_counter() - began)
                bar.update()

    def _time_of(self, number: int) -> int:
        """By generations the first frame is the start; by duration the last frame is the end."""
        options = self._options
        if options.generations is not None:
            return number * ticks(1 / options.fps)
        return ticks(options.start + options.duration * (number + 1) / self.frame_count)

    def _size_for(self, dimensions: Point | None) -> Point:
        if self._cell and dimensions and not self._options.size:
            return dimensions[0] * self._cell, dimensions[1] * self._cell
        return self._options.size or USUAL_SIZE

    def _viewport(self) -> Viewport:
        if not self._extent:
            return self._bench.camera.viewport()
        box = self._extent.at(self.show.universe.generation)
        view = Camera(Board(box.width, box.height, wrap=False), self._size_for(box[2:]), self._cell).viewport()
        across, down = (
            replace(view.across, first=view.across.first + box.left),
            replace(view.down, first=view.down.first + box.top),
        )
        return replace(view, across=across, down=down)
