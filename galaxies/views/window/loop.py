"""The window's loop: events in, time passes, picture and sound out."""

import math
import signal
import time

import pygame

from galaxies.clock import progress, ticks
from galaxies.paint.moment import Moment
from galaxies.paint.software.painter import Painter, fade_in
from galaxies.patterns.rle import write_rle
from galaxies.sound.jukebox import Jukebox
from galaxies.system import release_free_memory
from galaxies.ui.overlays.overlays import Overlays, draw
from galaxies.ui.overlays.style import Sprite
from galaxies.ui.timetable import Timetable
from galaxies.ui.tools.saving import pattern_of
from galaxies.ui.workbench import Request
from galaxies.views import console
from galaxies.views.plan import Plan, set_up
from galaxies.views.report import FrameTimes, write_report
from galaxies.views.window.chores import Chores, save_screenshot
from galaxies.views.window.controls import Controls, Sentry
from galaxies.views.window.keeper import Keeper
from galaxies.views.window.options import WindowOptions
from galaxies.views.window.pace import Pace
from galaxies.views.window.screen import Screen, open_screen

_USUAL_FPS, _SMOOTH_FPS = 30, 60
_SLOWEST_BEAT = 1 / 15  # Keys and music are tended at least this often, whatever the frame rate.
_LONGEST_SIMULATION = 0.05  # In one beat. The rest is dropped, so that keys still answer.
_LONGEST_SLEEP_FADE = 30
_TIDY_AFTER_INPUT = 3
_POINTER_RESTS = ticks(0.3)


def run_window(plan: Plan, options: WindowOptions, keeper: Keeper | None) -> None:
    try:
        Loop(open_screen(options), plan, options, keeper).run()
    finally:
        pygame.quit()


class Loop:
    def __init__(self, screen: Screen, plan: Plan, options: WindowOptions, keeper: Keeper | None) -> None:
        self.bench = set_up(plan, screen.opening_size)
        self._show = self.bench.show
        self.screen, self._options, self._keeper = screen, options, keeper
        self._timetable = Timetable(self.bench, plan.presses)
        self._painter = Painter(self._show, screen.surface())
        self._overlays = Overlays(self.bench, screen.surface())
        self._controls = (
            Sentry(self.bench) if options.screensaver else Controls(self.bench, self._overlays, screen.pixel)
        )
        self._jukebox, self._chores = Jukebox(self._show, plan.tracks), Chores(self._show)
        self._end = min(
            (ticks(limit) for limit in (options.quit_after, options.sleep) if limit is not None), default=None
        )
        self._is_running, self._is_hidden, self._painted_at = True, False, 0
        self._tidy_at: float | None = None
        self._on_screen: tuple[Moment, list[Sprite]] | None = None

    def run(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.bench.requests.append("quit"))
        self._timetable.advance_to(0)
        self.draw()
        times, started, cpu_started = FrameTimes(), time.perf_counter(), time.process_time()
        try:
            self._repeat(times)
        finally:
            seconds, cpu = time.perf_counter() - started, time.process_time() - cpu_started
            self.close()
        if self._options.report:
            write_report(self._options.report, self._show, times, seconds, cpu, self._jukebox.title)

    def listen(self, now: float) -> bool:
        """Says whether any event came."""
        events = pygame.event.get()
        for event in events:
            self._handle(event, now)
        self._controls.repeat_held_key(now)
        if events and self._tidy_at is None:
            self._tidy_at = now + _TIDY_AFTER_INPUT
        elif self._tidy_at is not None and now > self._tidy_at:
            self._tidy_at = None
            release_free_memory()
        return bool(events)

    def advance(self, elapsed: float, now: float) -> None:
        self._pass_time(elapsed)
        while self.bench.requests:
            self._grant(self.bench.requests.popleft())
        self._jukebox.follow(now, self._wakefulness())
        if self._keeper:
            self._keeper.keep(self._show, self.screen.mini_position, self._chores)
        self._chores.report()
        console.print_warnings(self._show)

    def draw(self) -> bool:
        """Says whether anything had changed, and so was painted."""
        surface = self.screen.surface()
        if surface.size != self.bench.camera.size:
            self.bench.camera.resize(surface.size)
            self._painter = Painter(self._show, surface)  # The old one's buffers are all the wrong size.
        moment, sprites = self._moment(), [] if self._options.screensaver else self._overlays.sprites()
        if pygame.mouse.get_visible() != self._overlays.wants_arrow:
            pygame.mouse.set_visible(self._overlays.wants_arrow)
        if (moment, sprites) == self._on_screen:
            return False
        self._painter.paint(surface, moment)
        draw(surface, sprites)
        self.screen.flip()
        self._on_screen, self._painted_at = (moment, sprites), self._show.now
        return True

    def close(self) -> None:
        if self._keeper:
            self._keeper.keep(self._show, self.screen.mini_position, self._chores, is_last=True)
        self._jukebox.close()
        self._chores.finish()
        if self._keeper:
            self._keeper.pass_on_warnings(self._show)
        console.print_warnings(self._show)

    def _repeat(self, times: FrameTimes) -> None:
        pace, beats = Pace(time.perf_counter()), 0
        while self._is_running:
            frame = 1 / self._fps()
            beats_per_frame = math.ceil(frame / _SLOWEST_BEAT - 1e-9)
            period = frame / beats_per_frame
            time.sleep(pace.wait(time.perf_counter(), period))
            began, beats = time.perf_counter(), beats + 1
            is_frame = (self.listen(began) or beats % beats_per_frame == 0) and not self._is_hidden
            was_painted = is_frame and self.draw()
            # Time passes after the picture, so that a frame with nothing new to paint gets the next one ready.
            generation = self._show.universe.generation
            self.advance(pace.beat(began, period), began)
            if is_frame and not was_painted and generation != self._show.universe.generation:
                self._painter.prepare(self._moment())
            ended = time.perf_counter()
            if is_frame:
                times.add(ended - began)
            if was_painted:
                pace.painted(ended, ended - began)
                self._painter.quality = pace.quality

    def _fps(self) -> float:
        show = self._show
        if self._is_hidden or (show.paused and show.now - self._painted_at > _POINTER_RESTS):
            return 1 / _SLOWEST_BEAT
        is_pointing = show.now - self.bench.pointer_moved_at < _POINTER_RESTS
        is_fast = show.speed > _USUAL_FPS and not show.paused
        return self._options.fps or (_SMOOTH_FPS if is_fast or is_pointing else _USUAL_FPS)

    def _pass_time(self, elapsed: float) -> None:
        show, deadline = self._show, time.perf_counter() + _LONGEST_SIMULATION
        target = show.now + ticks(elapsed)
        if self._end is not None and target >= self._end:
            target = self._end
        while show.now < target and time.perf_counter() < deadline:
            self._timetable.advance_to(min(target, show.now + ticks(1 / show.speed)), frozen=self._is_hidden)
        self._is_running &= show.now != self._end

    def _wakefulness(self) -> float:
        """Falls from 1 to 0 as `--sleep` runs out."""
        sleep = self._options.sleep
        return progress(ticks(sleep) - self._show.now, min(_LONGEST_SLEEP_FADE, sleep / 3)) if sleep else 1.0

    def _moment(self) -> Moment:
        brightness = fade_in(self._show) * self._wakefulness()
        return self._painter.moment(self.bench.camera.viewport(), brightness, exact=bool(self.bench.editor))

    def _handle(self, event: pygame.Event, now: float) -> None:
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self._is_running = False
            case pygame.WINDOWHIDDEN | pygame.WINDOWMINIMIZED:
                self._is_hidden = True
            case pygame.WINDOWSHOWN | pygame.WINDOWRESTORED | pygame.WINDOWMAXIMIZED:
                self._is_hidden, self._on_screen = False, None
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self._on_screen = None
            case pygame.DROPCOMPLETE:  # Or the click that should place the pattern would only focus the window.
                self.screen.focus()
            case pygame.WINDOWMOVED:
                self.screen.moved()
            case pygame.AUDIODEVICEREMOVED | pygame.AUDIODEVICEADDED if not event.iscapture:
                self._jukebox.device_changed(was_removed=event.type == pygame.AUDIODEVICEREMOVED)
            case _:
                self._controls.handle(event, now)

    def _grant(self, request: Request) -> None:
        show = self._show
        try:
            match request:
                case "quit":
                    self._is_running = False
                case "full screen" | "mini":
                    self.screen.toggle(request)
                case "screenshot" if not self._chores.is_busy:
                    picture = pygame.Surface(self.bench.camera.size, 0, self.screen.surface())
                    self._painter.paint(picture, self._moment())
                    self._chores.start("No screenshot", lambda: save_screenshot(picture))
                case "copy":
                    pygame.scrap.put_text(write_rle(pattern_of(show.universe)))
                    show.note("Copied the universe as RLE")
                case "paste":
                    self.bench.paste(pygame.scrap.get_text())
        except (pygame.error, UnicodeError) as error:
            show.warn(f"The system refused ({request}): {error}")
