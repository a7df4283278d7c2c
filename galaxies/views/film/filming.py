"""Running a show on an exact clock and painting its frames, one at a time."""

import math
import time
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace

import pygame

from galaxies.camera.camera import Camera, ViewLayer
from galaxies.clock import FAST_SPEED, Clock, seconds, ticks
from galaxies.errors import UsageError
from galaxies.geometry.arrays import Floats
from galaxies.geometry.boxes import Board
from galaxies.geometry.view import Layout, Point, View
from galaxies.light.frame import Frame
from galaxies.light.lighting import FrameRequest, fade_in
from galaxies.paint.surfaces import blank_surface
from galaxies.show.events import Title
from galaxies.show.opening import listed
from galaxies.show.time_travel import FastForward
from galaxies.sound.soundtrack import Soundtrack
from galaxies.sound.tracks import Tags
from galaxies.ui.key_script import KeyScript
from galaxies.ui.overlays.overlays import Overlays
from galaxies.ui.overlays.style import Sprite
from galaxies.views import console
from galaxies.views.assembly import WarningPrinter, assemble
from galaxies.views.film.extent import Extent
from galaxies.views.film.renderer import FilmRenderer
from galaxies.views.film.timing import FilmOptions
from galaxies.views.plan import Plan
from galaxies.views.report import Timing

USUAL_SIZE = (1920, 1080)
_LONGEST_SIDE, _MOST_PIXELS = 16_384, 8192 * 4320
_GENERATIONS_AT_A_TIME = 30


Frames = Generator[tuple[pygame.Surface, list[Floats]], None, None]  # Each frame, with its sound.


class Filming:
    """A show that is being filmed."""

    def __init__(self, plan: Plan, options: FilmOptions, frames_may_grow: bool, has_sound: bool) -> None:
        self._options, self._settings, self.timing = options, plan.settings, Timing()
        plan = _for_a_film(plan, options)
        settings = plan.settings
        last = self._last_generation(settings.speed * plan.pace)
        plan = replace(plan, last_generation=last)
        self._extent = None
        if options.is_sized_by_life and plan.pattern:
            extent = Extent(listed(plan.pattern), plan.rule, last)
            on_board = replace(settings, dimensions=None, rule=(plan.rule, None), edges="dead")
            plan = replace(plan, pattern=extent.pattern, settings=replace(on_board, autopilot=False, camera="still"))
            self._extent = extent if frames_may_grow else None
        self.size = self._size_for(None if plan.is_on_the_plane else plan.board_size)
        check_size(self.size)
        self.parts = assemble(plan, self.size)
        if self.parts.show.scene_failure:
            raise self.parts.show.scene_failure
        self.parts.player.trims_silences = options.song_length is None
        self.parts.player.ends_at = options.song_start + (options.frame_count + options.overlap) / options.fps
        self._soundtrack = Soundtrack(self.parts.player, options.fades)
        self._titled: Tags | None = None
        is_followed = settings.react and settings.volume and self.parts.session.scenery.look.glows
        self._mixes_sound = bool(has_sound or is_followed or (settings.names and options.song_length))
        pygame.font.init()
        self._overlays = Overlays(self.parts.session, blank_surface((1, 1)))
        self._key_script = KeyScript(self.parts.session, plan.presses)
        self._warnings = WarningPrinter(self.parts.show.events)

    def frames(self, renderer: FilmRenderer, only_last: bool) -> Frames:
        """Yield each picture with its sound. The surface is reused for the next frame."""
        with closing(self._unpainted_frames(only_last)) as frames:
            yield from renderer.pictures(frames, self.size)

    def _unpainted_frames(self, only_last: bool) -> Generator[tuple[Frame, list[Sprite], list[Floats]], None, None]:
        """Run the show, and yield each frame with its captions and its sound."""
        count = self._options.frame_count + self._options.overlap
        self._skip_to_start()
        first = self._jump_to_the_end() if only_last else 0
        with console.progress_bar(count - first, "frames") as bar:
            for number in range(first, count):
                began = time.perf_counter()
                for _ in self._advancing_to(self._time_of(number)):
                    bar.update(0)  # In a time lapse one frame may take minutes.
                # A silent film has the same light as one with sound.
                sound = self._sound_until(self._options.song_start + (number + 1) / self._options.fps)
                if number + 1 < count or not number:  # By the last frame an album has begun again.
                    self._title_the_song()
                if not only_last or number == count - 1:
                    yield self._frame(number, only_last), self._overlays.captions(), sound
                    self.timing.add_frame(time.perf_counter() - began)
                bar.update()

    def finish(self) -> None:
        self.timing.stop()
        self._warnings.print_new()

    def _skip_to_start(self) -> None:
        if self._options.start:
            with console.progress_bar(math.ceil(self._options.start), "seconds skipped") as bar:
                for now in self._advancing_to(ticks(self._options.start)):
                    self._sound_until(self._options.song_start * now / ticks(self._options.start))
                    bar.reach(math.ceil(seconds(now)))

    def _sound_until(self, time: float) -> list[Floats]:
        return self._soundtrack.until(time) if self._mixes_sound else []

    def _title_the_song(self) -> None:
        """Give each of the user's own tracks a title, in the place of any scene's."""
        show, playing = self.parts.show, self.parts.session.sound.playing
        if playing and playing != self._titled and self._options.song_length:
            self._titled = playing
            timelapse = self._options.timelapse
            show.events.add(Title(show.clock.now, playing.title, "song", playing.artist, timelapse=timelapse))

    def _jump_to_the_end(self) -> int:
        """Jump to the last generation if only Life itself can happen on the way. Return the frame number reached."""
        show, goal = self.parts.show, self._options.generations
        if goal is None or not show.plane or show.autopilot.is_on or self._key_script.has_keys_left:
            return 0
        self._mixes_sound, fast_forward = False, FastForward(show, goal, keeps_ages=True)
        with console.progress_bar(goal, "generations") as bar:
            while not fast_forward.advance():
                bar.reach(fast_forward.reached)
        show.clock.now = show.clock.played = show.clock.stepped_at = self._time_of(goal)
        return goal

    def _last_generation(self, speed: float) -> int:
        clock = Clock(speed)
        return self._time_of(self._options.frame_count + self._options.overlap - 1) // clock.interval * clock.stride

    def _advancing_to(self, end: int) -> Iterator[int]:
        """Advance the show to the tick `end` a little at a time, yielding the tick reached so that progress shows."""
        show, clock = self.parts.show, self.parts.show.clock
        while True:
            began = clock.now
            self._key_script.advance_to(min(end, clock.now + _GENERATIONS_AT_A_TIME * clock.interval))
            while self.parts.session.tools.work():
                yield clock.now
            self.parts.session.update_gallery(seconds(clock.now - began))
            self.parts.session.file_actions.settle()
            if failure := show.limit or show.scene_failure:
                raise failure
            self._warnings.print_new()
            yield clock.now
            if clock.now >= end and not self._key_script.is_due(end):
                return

    def _frame(self, number: int, is_still: bool) -> Frame:
        options, session = self._options, self.parts.session
        view_layers, layout = self._view_layers()
        if options.generations is None:
            lasting = math.inf if is_still else options.timelapse / options.fps
            brightness = 1 if options.loops else fade_in(session.show.clock.now)
            exact = session.shows_exact_cells
            request = FrameRequest(view_layers, number / options.fps, lasting, brightness, exact=exact, layout=layout)
        else:
            # These frames are the same at any usual rate, so they are held to the flash limit at the fastest.
            shown_at = number / max(options.fps, FAST_SPEED)
            request = FrameRequest(view_layers, shown_at, still_at_speed=self._settings.speed, layout=layout)
        heard = self.parts.player.heard(ahead=-0.5 / options.fps)  # The sound has been made to the end of this frame.
        return self.parts.lighting.frame(request._replace(heard=heard))

    def _time_of(self, number: int) -> int:
        """Return the tick of a frame. By generations the first frame is the start; by duration the last is the end."""
        options = self._options
        if options.generations is not None:
            return ticks(options.start) + number * ticks(1 / options.fps)
        return ticks(options.start + options.duration * (number + 1) / options.frame_count)

    def _size_for(self, dimensions: Point | None) -> Point:
        """Return the size in pixels of a picture of a board with these dimensions."""
        if (cell := self._settings.cell) and dimensions and not self._settings.size:
            return dimensions[0] * cell, dimensions[1] * cell
        return self._settings.size or USUAL_SIZE

    def _view_layers(self) -> tuple[tuple[ViewLayer, ...], Layout | None]:
        """Return the view layers of the present frame, and its layout if that is not the view's own."""
        show = self.parts.show
        show.update_board()
        if self._extent:
            box = self._extent.at(show.universe.generation)
            part = Camera(
                Board(box.width, box.height, wrap=False), self._size_for(box[2:]), show.clock, self._settings.cell
            ).view
            pose = replace(part.pose, x=part.pose.x + box.left, y=part.pose.y + box.top)
            across, down = part.layout.across, part.layout.down
            across, down = replace(across, first=across.first + box.left), replace(down, first=down.first + box.top)
            return (ViewLayer(View(show.universe.board, pose, part.size)),), Layout(across, down, pose.scale)
        return show.camera.view_layers(), None


def _for_a_film(plan: Plan, options: FilmOptions) -> Plan:
    """Return the plan with the defaults that a film has, where those differ from a window's."""
    settings, is_by_generation = plan.settings, options.generations is not None
    settings = replace(settings, names=settings.is_given("names") and settings.names)
    if is_by_generation:
        react = settings.react if settings.is_given("react") else 0  # So that the frames are the same at any rate.
        settings = replace(settings, speed=options.fps, paused=False, react=react)
    if (is_by_generation or options.loops) and not plan.is_on_the_plane:
        settings = replace(settings, camera=settings.camera or "still")  # Two views would show as they dissolved.
    pace = 1 if is_by_generation or options.loops or options.is_sized_by_life else plan.pace
    return replace(plan, settings=settings, pace=pace)


def check_size(size: Point) -> None:
    """Raise UsageError if a frame of `size` pixels is too large."""
    if max(size) > _LONGEST_SIDE or math.prod(size) > _MOST_PIXELS:
        raise UsageError(f"a frame of {size[0]}x{size[1]} is too large; the most is 8192x4320 or as many pixels")
