"""Runs a show on an exact clock and hands its frames, one at a time, to a writer."""

import importlib.util
import math
import os
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import pygame

from galaxies.errors import GalaxiesError, UsageError
from galaxies.files import check_writable
from galaxies.life.rules import Board
from galaxies.paint.painter import Painter, fade_in
from galaxies.paint.surfaces import Scratch, blank_surface
from galaxies.show.camera import Camera, Point, Viewport
from galaxies.show.clock import ticks
from galaxies.show.plan import Plan, set_up
from galaxies.show.report import FrameTimes, write_report
from galaxies.show.timetable import Timetable
from galaxies.views import console
from galaxies.views.film import pictures
from galaxies.views.film.unbounded import Extent

_USUAL_SIZE = (1920, 1080)
_LONGEST_SIDE, _MOST_PIXELS = 16_384, 8192 * 4320
_FASTEST_GIF = 50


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


def render(plan: Plan, options: FilmOptions) -> None:
    kind = _kind_of(options)
    _check_size(options.size or _USUAL_SIZE)
    check_writable(pictures.numbered(options.output, 0))
    started, cpu_started = time.perf_counter(), time.process_time()
    shoot = Shoot(plan, options, frames_may_grow=kind == "numbered")
    track = None
    if kind == ".mp4":
        from galaxies.sound.soundtrack import Soundtrack
        from galaxies.views.film.video import write_video

        sound = Soundtrack(shoot.show, plan.tracks, shoot.frame_count / options.fps)
        write_video(shoot.frames(), options.output, shoot.size, options.fps, sound)
        track = sound.title
    elif kind == ".gif":
        pictures.write_gif(shoot.frames(), options.output, options.fps)
    elif kind == ".png":
        pictures.write_still(shoot.frames(only_last=True), options.output)
    else:
        pictures.write_numbered(shoot.frames(), options.output)
        if os.path.exists(stale := pictures.numbered(options.output, shoot.frame_count)):
            console.warn(f"{stale} and any after it are left from an earlier film")
    console.print_warnings(shoot.show)
    if options.report:
        seconds, cpu = time.perf_counter() - started, time.process_time() - cpu_started
        write_report(options.report, shoot.show, shoot.times, seconds, cpu, track)


def _check_size(size: Point) -> None:
    if max(size) > _LONGEST_SIDE or math.prod(size) > _MOST_PIXELS:
        raise UsageError(f"a frame of {size[0]}x{size[1]} is too large; the most is 8192x4320 or as many pixels")


def _kind_of(options: FilmOptions) -> str:
    suffix, is_numbered = options.output.suffix.lower(), pictures.NUMBER.search(options.output.name)
    if suffix not in ((".png", ".ppm") if is_numbered else (".mp4", ".gif", ".png")):
        raise UsageError(
            f"cannot render {options.output.name}; use .mp4, .gif, .png, or numbered as img-%03d.ppm or .png"
        )
    if not is_numbered and pictures.NUMBER.search(str(options.output.parent)):
        raise UsageError("the frame number goes in the file's name, not a folder's, as in out/img-%03d.png")
    if suffix == ".gif" and options.fps > _FASTEST_GIF:
        raise UsageError(f"a GIF plays at most {_FASTEST_GIF} frames a second; give a lower --fps")
    if suffix == ".mp4" and not importlib.util.find_spec("av"):
        raise GalaxiesError('an .mp4 needs PyAV, the video extra; install it with: pip install "av>=18"')
    return "numbered" if is_numbered else suffix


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
        _check_size(self.size)
        self._bench = set_up(plan, self.size)
        self.show = self._bench.show
        self._timetable = Timetable(self._bench, plan.presses)

    def frames(self, only_last: bool = False) -> Iterator[pygame.Surface]:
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
        return self._options.size or _USUAL_SIZE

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
