"""`--eco`: on battery, a show that is left alone rests. Life slows down, and each generation is painted once."""

import math
import time

import pygame

from galaxies.clock import DEFAULT_SPEED
from galaxies.ui.key_script import KeyScript
from galaxies.ui.session import Session
from galaxies.views.window.window import Window

# Seconds.
_LEFT_ALONE, _BETWEEN_POWER_CHECKS, _BETWEEN_ADJUSTMENTS = 8, 10, 20

_BUDGET = 0.052  # Of a core. It is short of 6%, for what a change of scene takes at once.
_SPEEDS = (1.5, 2, 3, 4, 5, 6)  # Generations a second.
_FIRST_SPEED = 3
_SMOOTHING = 0.5
_DISSOLVE_FPS = 8  # Pictures a second.
_INPUT_EVENTS = (
    pygame.KEYDOWN,
    pygame.MOUSEMOTION,
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEWHEEL,
    pygame.DROPFILE,
    pygame.DROPTEXT,
)


class Eco:
    """The handler that lets a show rest. It must come before the controls, so that keys find the show's own speed."""

    def __init__(self, choice: str, session: Session, key_script: KeyScript, window: Window) -> None:
        self._choice, self._session, self._key_script, self._window = choice, session, key_script, window
        self.is_resting = self._is_on = self._is_frugal = False
        self._touched_at, self._checked_at = 0.0, -math.inf
        self._affordable: float = _FIRST_SPEED
        self._measured_at = (0.0, 0.0)  # The real time, and the processor's.

    @property
    def frame_rate(self) -> float:
        """The frames a second while the show rests."""
        show = self._session.show
        is_dissolving = len(show.camera.view_layers()) > 1
        return _DISSOLVE_FPS if is_dissolving else self._speed

    @property
    def _speed(self) -> float:
        return max((speed for speed in _SPEEDS if speed <= self._affordable), default=_SPEEDS[0])

    def handle(self, event: pygame.Event, now: float) -> None:
        if event.type in _INPUT_EVENTS:
            self._wake(now)

    def finish_input(self, now: float) -> None:
        if now >= self._checked_at + _BETWEEN_POWER_CHECKS:
            self._checked_at = now
            is_seeded = self._session.settings.now.rng is not None  # A seed promises the same run, plugged in or not.
            self._switch(self._choice == "on" or (self._choice == "auto" and not is_seeded and _is_on_battery()))
        self._spare_the_camera()
        if not self._is_on or self._session.tools.is_modal or self._key_script.has_keys_left:
            self._wake(now)
        elif not self.is_resting and now >= self._touched_at + _LEFT_ALONE:
            self.is_resting, self._measured_at = True, (now, time.process_time())
            self._slow_down()
        elif self.is_resting and now >= self._measured_at[0] + _BETWEEN_ADJUSTMENTS:
            self._adjust_speed(now)

    def _switch(self, is_on: bool) -> None:
        if is_on != self._is_on:
            show = self._session.show
            self._is_on = show.autopilot.queue.saves_power = is_on
            if is_on and self._choice == "auto":
                show.events.note("On battery, so life slows down while it is left alone")

    def _spare_the_camera(self) -> None:
        """Have the camera cut, and stay longer far off, while eco is on and in Mini, unless Mini is told to glide."""
        camera = self._session.show.camera
        is_frugal = self._is_on or (self._window.is_mini and self._choice != "off" and camera.chosen_style != "glide")
        if is_frugal != self._is_frugal:
            self._is_frugal = is_frugal
            camera.set_power_saving(is_frugal)

    def _wake(self, now: float) -> None:
        clock = self._session.show.clock
        if clock.is_slowed:
            clock.speed, clock.is_slowed = DEFAULT_SPEED, False
        self.is_resting, self._touched_at = False, now

    def _slow_down(self) -> None:
        """Slow the clock, unless the viewer has chosen its speed."""
        clock = self._session.show.clock
        if clock.chosen_speed == DEFAULT_SPEED:
            clock.speed, clock.is_slowed = self._speed, True

    def _adjust_speed(self, now: float) -> None:
        """Fit the speed to the processor time used, so that a faster machine gets more generations for its share."""
        (then, spent_then), spent = self._measured_at, time.process_time()
        share = max((spent - spent_then) / (now - then), _BUDGET / _SPEEDS[-1])
        self._affordable += _SMOOTHING * (min(self._speed * _BUDGET / share, _SPEEDS[-1] + 1) - self._affordable)
        self._measured_at = now, spent
        self._slow_down()


def _is_on_battery() -> bool:
    power = pygame.system.get_power_state()
    return bool(power and power.on_battery)
