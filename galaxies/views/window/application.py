"""A show in a window, with its sound and its saving. `loop` calls `handle_events`, `draw` and `advance` in turn."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Protocol

import pygame

from galaxies.caches import Latest
from galaxies.clock import DEFAULT_SPEED, seconds, ticks
from galaxies.light.frame import Frame
from galaxies.light.lighting import FrameRequest, fade_in
from galaxies.light.music_levels import SILENCE
from galaxies.sound.speaker import Speaker
from galaxies.storage.autosaver import Autosaver, SaveOptions
from galaxies.storage.versions import Facts
from galaxies.system.libraries import release_free_memory
from galaxies.system.time_of_day import time_of_day
from galaxies.ui.key_script import KeyScript
from galaxies.ui.overlays.captions import ClockFace
from galaxies.ui.overlays.overlays import Overlays
from galaxies.ui.session import Request
from galaxies.views.assembly import WarningPrinter, assemble
from galaxies.views.plan import Plan
from galaxies.views.window.budgets import GlowBudget
from galaxies.views.window.choices import choices_of
from galaxies.views.window.controls import Controls
from galaxies.views.window.desktop import Desktop
from galaxies.views.window.eco import Eco
from galaxies.views.window.handlers import SceneReloader, ScreensaverInput
from galaxies.views.window.quit_timer import QuitTimer
from galaxies.views.window.renderer import WindowRenderer
from galaxies.views.window.window import Placement, Window

# In seconds.
_LONGEST_SIMULATION = 0.05  # In one turn of the loop. The rest is dropped, so that keys still answer.
_LONGEST_WAIT_FOR_FILE = 0.25
_BETWEEN_HEAP_TRIMS = 8

_RESTING_FPS, _USUAL_FPS, _SMOOTH_FPS = 5, 30, 60
_WALLPAPER_BRIGHTNESS = 0.62  # So that icons can be read.
_POINTER_RESTS = ticks(0.3)
_SMOOTH_UNEASED = 12  # Generations a second, from which the software painter need ease only the cells.


class Handler(Protocol):
    """A receiver of the window's events. `now` is the real seconds since the first frame."""

    def handle(self, event: pygame.Event, now: float) -> None: ...

    def finish_input(self, now: float) -> None:
        """Do whatever is due once in each turn of the loop, after any events."""


class Application(ExitStack):
    """A show in a window. Leaving its `with` block saves what is to be remembered, and finishes every file."""

    def __init__(
        self,
        window: Window,
        renderer: WindowRenderer,
        plan: Plan,
        placement: Placement,
        save_options: SaveOptions | None,
        handlers: Sequence[Handler] = (),
    ) -> None:
        super().__init__()
        settings = plan.settings
        self.parts = assemble(plan, window.size, can_glide=renderer.painter_name == "gl", waits=False)
        self.show, self.session = self.parts.show, self.parts.session
        self.is_running, self._is_minimised = True, False
        self.is_busy = False  # Whether there is work for which the show's time must wait.
        self.glow_budget, self._frame_seconds = GlowBudget(), 1 / _USUAL_FPS
        self._window, self._renderer, self._chosen_fps = window, renderer, settings.fps
        self._painted_at = 0  # In ticks.
        self._trimmed_at = self._upkept_at = 0.0
        self._time_of_day = Latest[ClockFace]()
        self._has_controls = not (settings.screensaver or settings.wallpaper or placement.is_follower)
        self._brightness = _WALLPAPER_BRIGHTNESS if settings.wallpaper else 1
        self._overlays = Overlays(self.session, window.pixel_format())
        self._key_script = KeyScript(self.session, plan.presses, _LONGEST_WAIT_FOR_FILE)
        self.eco = Eco(settings.eco, self.session, self._key_script, window)
        self.handlers: list[Handler] = [self.eco, SceneReloader(plan, self.show), *handlers]
        if self._has_controls:
            self.handlers.append(Controls(self.session, self._overlays, window))
        elif settings.screensaver and placement.host_window is None:  # A host decides for itself when it is over.
            self.handlers.append(ScreensaverInput(self.session))
        self.session.sleep.length = settings.sleep
        if save_options and save_options.store:  # A run that cannot be counted would be introduced for ever.
            self.session.introduction.begin(save_options.known)
        self._desktop = Desktop(self.session, self.parts.seed)
        self._quit_timer = QuitTimer(settings.quit_after, self.session.sleep)
        self._warnings = WarningPrinter(self.show.events)

        # These are undone from the last to the first.
        self.callback(self._warnings.print_new)
        self.callback(self._desktop.screenshots.settle)
        self.callback(self.session.file_actions.writing.settle)
        self._speaker = self.enter_context(Speaker(self.parts.player, self.session.sound, self.show.events))
        self._autosaver = save_options and self.enter_context(Autosaver(save_options, self.show, self._choices))
        if self._autosaver:
            self.session.file_actions.before_browsing = self._autosaver.save_drawings_now

    @property
    def has_opengl(self) -> bool:
        return self._renderer.painter_name == "gl"

    @property
    def is_hidden(self) -> bool:
        return self._is_minimised or not self._window.is_in_sight()

    @property
    def is_visible(self) -> bool:
        return self.is_running and not self.is_hidden

    @property
    def is_idle(self) -> bool:
        return self.eco.is_resting or self.is_hidden

    def begin(self) -> None:
        """Press the keys that are due at once, and show the first frame."""
        self.eco.finish_input(0)
        self._key_script.advance_to(0)
        self.draw()

    def choose_frame_seconds(self) -> float:
        """Return the time between frames, which is as long as what is going on allows."""
        clock, fps = self.show.clock, self._chosen_fps
        is_still = self.is_hidden or (clock.paused and clock.now - self._painted_at > _POINTER_RESTS)
        is_pointing = clock.now - self.session.cursor.moved_at < _POINTER_RESTS
        is_fast = clock.speed / clock.stride > _USUAL_FPS and not clock.paused
        if is_still and not self.is_busy:
            fps = _RESTING_FPS
        elif self.eco.is_resting and not self.is_busy:
            fps = min(fps or _USUAL_FPS, self.eco.frame_rate)
        elif self._window.is_mini and not (fps or is_pointing or self._is_lively):
            fps = DEFAULT_SPEED
        self._frame_seconds = 1 / (fps or (_SMOOTH_FPS if is_fast or is_pointing or self.has_opengl else _USUAL_FPS))
        return self._frame_seconds

    @property
    def _is_lively(self) -> bool:
        """Whether more moves than the cells, or they move faster than usual."""
        camera = self.show.camera
        is_changing_view = camera.is_moving or len(camera.view_layers()) > 1
        return is_changing_view or self.show.clock.speed > DEFAULT_SPEED or not self.session.tools.is_bare

    def handle_events(self, now: float) -> bool:
        """Hand the window's events to the handlers, and return whether there were any."""
        events = pygame.event.get()
        for event in events:
            with self.session.taking_input():
                self._handle(event, now)
        with self.session.taking_input():
            for handler in self.handlers:
                handler.finish_input(now)
        self.is_running &= not self._window.has_gone
        return bool(events)

    def draw(self) -> bool:
        """Light the show and paint it with its overlays. Return False if nothing had changed."""
        self.show.camera.resize(self._window.size)
        self._overlays.density, self.session.is_full_screen = self._window.density, self._window.is_full_screen
        if self.show.camera.usual_style == "glide" and not self.has_opengl:  # OpenGL has failed.
            self.show.camera.usual_style = "cuts"
        self.show.update_board()
        self._overlays.clock = self._clock_face() if self.session.settings.now.clock else None
        overlays = self._overlays.sprites() if self._has_controls else self._overlays.captions()
        if pygame.mouse.get_visible() != self._overlays.wants_system_cursor:
            pygame.mouse.set_visible(self._overlays.wants_system_cursor)
        if was_painted := self._renderer.show(self._frame(), overlays):
            self._painted_at = self.show.clock.now
        return was_painted

    def advance(self, elapsed: float, now: float) -> None:
        """Give the show `elapsed` seconds, and then see to the sound, the saving and whatever keys have asked for."""
        self._pass_time(elapsed, now)
        self._do_upkeep(now)

    def _clock_face(self) -> ClockFace:
        minute = int(time.time() // 60)
        return self._time_of_day.get(minute, lambda: ClockFace(time_of_day(time.localtime()), minute))

    def _frame(self) -> Frame:
        clock, tools, lighting = self.show.clock, self.session.tools, self.parts.lighting
        responds_to_music = lighting.responds_to_music and not self.eco.is_resting
        request = FrameRequest(
            self.show.camera.view_layers(),
            seconds(clock.now),
            lasting=self._frame_seconds,
            brightness=self._brightness * fade_in(clock.now) * self._quit_timer.sleep_fade,
            has_glow=self.glow_budget.affords_glow,
            eases_all=self.has_opengl or clock.speed < _SMOOTH_UNEASED,
            exact=self.session.shows_exact_cells,
            cover=tools.from_the_top()[0].level,
            heard=self.parts.player.heard(ahead=self._frame_seconds) if responds_to_music else SILENCE,
        )
        return lighting.frame(request)

    def _pass_time(self, elapsed: float, now: float) -> None:
        """Advance the show by `elapsed` seconds, or by as much of that as there is time to compute."""
        clock, deadline = self.show.clock, time.perf_counter() + _LONGEST_SIMULATION
        target = self._quit_timer.limit(clock.now + ticks(elapsed))
        self.is_busy = False
        while clock.now < target and time.perf_counter() < deadline:
            is_running = not (clock.paused or self.is_hidden)
            self.is_busy = self.session.tools.work() or (is_running and not self.show.prepare(clock.stride))
            if not self.is_busy:
                self._key_script.advance_to(min(target, clock.now + clock.interval), frozen=self.is_hidden)
        # The camera and the notes go on, unless that would bring a key forward to another generation.
        if self.is_busy and not self._key_script.has_keys_left:
            self.show.advance_to(target, frozen=True)
        self._quit_timer.update(clock.now, now)
        self.is_running &= not self._quit_timer.has_expired

    def _do_upkeep(self, now: float) -> None:
        """Carry out requests, keep the sound and the saving going, and collect the results of background jobs."""
        while self.session.requests:
            with self.session.taking_input():
                self._carry_out(self.session.requests.popleft())
        self._speaker.update(now, self._quit_timer.sleep_fade)
        if self._autosaver:
            self._autosaver.save_if_due(now)
        with self.session.taking_input():
            self.session.file_actions.deliver()
            self.session.update_gallery(0 if self.is_hidden else min(1, now - self._upkept_at))
            self.session.drops.jobs.deliver()
        self._upkept_at = now
        self._desktop.deliver()
        while self._renderer.warnings:
            self.show.events.warn(self._renderer.warnings.pop(0))
        self._warnings.print_new()
        if now > self._trimmed_at + _BETWEEN_HEAP_TRIMS:
            self._trimmed_at = now
            release_free_memory()

    def _handle(self, event: pygame.Event, now: float) -> None:
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self.is_running = False
            case pygame.WINDOWHIDDEN | pygame.WINDOWMINIMIZED:
                self._is_minimised = True
            case pygame.WINDOWSHOWN | pygame.WINDOWRESTORED | pygame.WINDOWMAXIMIZED:
                self._is_minimised = False
                self._renderer.invalidate()
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self._renderer.invalidate()
            case pygame.DROPCOMPLETE:  # Or the click that should place the pattern would only focus the window.
                self._window.focus()
            case pygame.WINDOWMOVED:
                self._window.moved()
            case pygame.AUDIODEVICEREMOVED if event.which and not event.iscapture:  # With 0, it was not in use.
                self._speaker.lose_device()
        for handler in self.handlers:
            handler.handle(event, now)

    def _carry_out(self, request: Request) -> None:
        try:
            match request:
                case "quit":
                    self.is_running = False
                case "full screen" | "mini":
                    self._window.toggle(request)
                case "screenshot" if self._desktop.has_room_for_screenshot:
                    self._desktop.save_screenshot(self._renderer.screenshot(self._frame()))
                case "copy":
                    self._desktop.copy()
                case "paste":
                    self._desktop.paste()
        except (pygame.error, UnicodeError) as error:
            self.show.events.warn(f"The system refused ({request}): {error}")

    def _choices(self) -> Facts:
        position = self._window.mini_position
        choices = choices_of(self.session) | self.session.introduction.to_remember()
        return choices | ({"mini_position": list(position)} if position else {})
