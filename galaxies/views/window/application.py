"""A show in a window, with its sound and its saving. It has no loop of its own: something calls `beat`."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

import pygame

from galaxies.clock import ticks
from galaxies.sound.speaker import Speaker
from galaxies.store.autosaver import Autosaver, Remembering
from galaxies.store.versions import Facts
from galaxies.ui.choices import choices_of
from galaxies.ui.overlays.overlays import Overlays
from galaxies.ui.timetable import Timetable
from galaxies.ui.workbench import Request
from galaxies.views.assembly import assemble
from galaxies.views.plan import Plan
from galaxies.views.warnings import WarningPrinter
from galaxies.views.window.canvas import Canvas
from galaxies.views.window.controls import Controls
from galaxies.views.window.desktop import Desktop
from galaxies.views.window.eco import Eco
from galaxies.views.window.ending import Ending
from galaxies.views.window.handler import Handler
from galaxies.views.window.lookahead import Lookahead
from galaxies.views.window.options import WindowOptions
from galaxies.views.window.scene_files import SceneFiles
from galaxies.views.window.screensaver_input import ScreensaverInput
from galaxies.views.window.slides import Conditions, Slide, SlideMaker
from galaxies.views.window.tidying import Tidier
from galaxies.views.window.window import Window

_LONGEST_SIMULATION = 0.05  # In one beat. The rest is dropped, so that keys still answer.
_LONGEST_WAIT_FOR_FILE = 0.25


class Beat(NamedTuple):
    was_frame: bool
    was_painted: bool


class Application(ExitStack):
    """Leaving its `with` block saves what is to be remembered, and finishes every file."""

    def __init__(
        self,
        window: Window,
        canvas: Canvas,
        plan: Plan,
        options: WindowOptions,
        remembering: Remembering | None,
        handlers: Sequence[Handler] = (),
    ) -> None:
        super().__init__()
        self.parts = assemble(plan, window.size, can_glide=canvas.painter_name == "gl", waits=False)
        self.show, self.bench = self.parts.show, self.parts.bench
        self.is_running, self.is_hidden = True, False
        self.is_busy = False  # With work for which the show's time must wait.
        self.affords_glow, self.frame_seconds = True, 1 / 30
        self._window, self._canvas = window, canvas
        self._has_controls = not (options.screensaver or options.is_follower)
        self._overlays = Overlays(self.bench, window.pixel_format())
        self._timetable = Timetable(self.bench, plan.presses, _LONGEST_WAIT_FOR_FILE)
        self.eco = Eco(options.eco, self.bench, self._timetable)
        self._handlers: list[Handler] = [self.eco, SceneFiles(plan, self.show), *handlers]
        if self._has_controls:
            self._handlers.append(Controls(self.bench, self._overlays, window))
        elif options.screensaver and options.host_window is None:  # A host decides for itself when it is over.
            self._handlers.append(ScreensaverInput(self.bench))
        self.bench.sleep.length = options.sleep
        self._desktop, self._ending = Desktop(self.bench, self.parts.seed), Ending(options.quit_after, self.bench.sleep)
        self._warnings = WarningPrinter(self.show.events)
        self._tidier = Tidier()

        # These are undone from the last to the first.
        self.callback(self._warnings.print_new)
        self.callback(self._desktop.screenshots.settle)
        self.callback(self.bench.filing.writing.settle)
        self._speaker = self.enter_context(Speaker(self.parts.transport, self.bench.sound, self.show.events))
        self._autosaver = remembering and self.enter_context(Autosaver(remembering, self.show, self._choices))
        self._slides = SlideMaker(self.parts, self._overlays, self._speaker, self._has_controls)
        self._lookahead = Lookahead(self.bench, self._slides)
        self._handlers.insert(0, self._lookahead)

    @property
    def has_opengl(self) -> bool:
        return self._canvas.painter_name == "gl"

    @property
    def is_ahead(self) -> bool:
        """Of the screen, with slides that wait for their beats."""
        return bool(self._lookahead.slides)

    def begin(self) -> None:
        """Press the keys that are due at once, and show the first frame."""
        self.eco.finish_input(0)
        self._timetable.advance_to(0)
        self._draw()

    def beat(self, now: float, elapsed: float, is_frame_due: bool = True) -> Beat:
        """Take input, draw, and give the show `elapsed` seconds. `now` is the real seconds since the first frame."""
        ready, owed = self._lookahead.slides, elapsed
        if ready:
            beat = Beat(was_frame=True, was_painted=self._paint(ready.popleft()))
            owed = self._lookahead.catch_up(elapsed, self.frame_seconds)
            if self._lookahead.may_input_wait(now, self.frame_seconds):
                return beat
            self._listen(now)
        else:
            is_frame = (self._listen(now) or is_frame_due) and self.is_running and not self.is_hidden
            beat = Beat(is_frame, was_painted=is_frame and self._draw())
        self._pass_time(owed, now)
        self._tend(now)
        self._tidier.follow(now, self.has_opengl)
        return beat

    def work_ahead(self, now: float, since_beat: Callable[[], float]) -> None:
        """After a beat, make the slides for the next few, if the show is left alone and there is time."""
        may_go_on = self._may_go_on and not (self.is_hidden or self._timetable.has_keys_left)
        if may_go_on and self._lookahead.has_room(now, self.frame_seconds):
            self._fit_window()
            self._lookahead.fill(self._conditions(), partial(self._pass_time, now=now), since_beat)
            self._canvas.prepare(self._lookahead.slides)

    @property
    def _may_go_on(self) -> bool:
        return self.is_running and not self.is_busy

    def _listen(self, now: float) -> bool:
        """Says whether any event came."""
        events = pygame.event.get()
        for event in events:
            with self.bench.taking_input():
                self._handle(event, now)
        with self.bench.taking_input():
            for handler in self._handlers:
                handler.finish_input(now)
        self.is_running &= not self._window.has_gone
        return bool(events)

    def _draw(self) -> bool:
        self._fit_window()
        slide = self._slides.slide(self._conditions())
        if pygame.mouse.get_visible() != self._overlays.wants_arrow:
            pygame.mouse.set_visible(self._overlays.wants_arrow)
        return self._paint(slide)

    def _fit_window(self) -> None:
        self.show.camera.resize(self._window.size)
        self._overlays.density, self.bench.is_full_screen = self._window.density, self._window.is_full_screen
        if self.show.camera.usual_style == "glide" and not self.has_opengl:  # It has failed.
            self.show.camera.usual_style = "cuts"

    def _conditions(self) -> Conditions:
        may_listen = not self.eco.is_resting
        return Conditions(self.frame_seconds, self.has_opengl, self.affords_glow, may_listen, self._ending.wakefulness)

    def _paint(self, slide: Slide) -> bool:
        self._tidier.before_painting(slide.frame)
        was_painted = self._canvas.show(*slide)
        self._tidier.after_painting(slide.frame)
        return was_painted

    def _pass_time(self, elapsed: float, now: float) -> bool:
        """Says whether the show could take more."""
        clock, deadline = self.show.clock, time.perf_counter() + _LONGEST_SIMULATION
        target = self._ending.limit(clock.now + ticks(elapsed))
        self.is_busy = False
        while clock.now < target and time.perf_counter() < deadline:
            is_running = not (clock.paused or self.is_hidden)
            self.is_busy = self.bench.tools.work() or (is_running and not self.show.prepare(clock.stride))
            if not self.is_busy:
                self._timetable.advance_to(min(target, clock.now + clock.interval), frozen=self.is_hidden)
        # The camera and the notes go on, unless that would bring a key forward to another generation.
        if self.is_busy and not self._timetable.has_keys_left:
            self.show.advance_to(target, frozen=True)
        self._ending.follow(clock.now, now)
        self.is_running &= not self._ending.has_come
        return self._may_go_on

    def _tend(self, now: float) -> None:
        while self.bench.requests:
            with self.bench.taking_input():
                self._grant(self.bench.requests.popleft())
        self._speaker.follow(now, self._ending.wakefulness)
        if self._autosaver:
            self._autosaver.follow(now)
        with self.bench.taking_input():
            self.bench.filing.deliver()
            self.bench.drops.jobs.deliver()
        self._desktop.deliver()
        while self._canvas.complaints:
            self.show.events.warn(self._canvas.complaints.pop(0))
        self._warnings.print_new()

    def _handle(self, event: pygame.Event, now: float) -> None:
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.is_running = False
            case pygame.WINDOWHIDDEN | pygame.WINDOWMINIMIZED:
                self.is_hidden = True
            case pygame.WINDOWSHOWN | pygame.WINDOWRESTORED | pygame.WINDOWMAXIMIZED:
                self.is_hidden = False
                self._canvas.invalidate()
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self._canvas.invalidate()
            case pygame.DROPCOMPLETE:  # Or the click that should place the pattern would only focus the window.
                self._window.focus()
            case pygame.WINDOWMOVED:
                self._window.moved()
            case pygame.AUDIODEVICEREMOVED if event.which and not event.iscapture:  # With 0, it was not in use.
                self._speaker.lose_device()
        for handler in self._handlers:
            handler.handle(event, now)

    def _grant(self, request: Request) -> None:
        try:
            match request:
                case "quit":
                    self.is_running = False
                case "full screen" | "mini":
                    self._window.toggle(request)
                case "screenshot" if self._desktop.has_room_for_screenshot:
                    self._desktop.save_screenshot(self._canvas.screenshot(self._slides.frame(self._conditions())))
                case "copy":
                    self._desktop.copy()
                case "paste":
                    self._desktop.paste()
        except (pygame.error, UnicodeError) as error:
            self.show.events.warn(f"The system refused ({request}): {error}")

    def _choices(self) -> Facts:
        position = self._window.mini_position
        return choices_of(self.bench) | ({"mini_position": list(position)} if position else {})
