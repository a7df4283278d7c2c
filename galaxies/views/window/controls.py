"""Hands the keyboard, the mouse and dropped files to the workbench."""

import math
from pathlib import Path

import pygame

from galaxies.director import steering
from galaxies.system import COMMAND_KEY_IS_CTRL
from galaxies.ui import keys
from galaxies.ui.drops import is_media
from galaxies.ui.overlays.overlays import Overlays
from galaxies.ui.tools.held_pattern import HeldPattern
from galaxies.ui.workbench import Workbench
from galaxies.views.window.keyboard import key_name
from galaxies.views.window.window import Window

_REPEAT_DELAY, _REPEAT_INTERVAL = 0.35, 0.07
_FOCUS_CLICK = 0.15


class Controls:
    def __init__(self, bench: Workbench, overlays: Overlays, window: Window) -> None:
        self._bench, self._overlays, self._window = bench, overlays, window
        self._expects_text: bool | None = None  # As the window was last told.
        self._held: tuple[int, str] | None = None
        self._repeat_at = 0.0
        self._focused_at = -math.inf
        self._key_was_command = False
        self._modifiers = 0
        self._dropped: list[Path] = []

    def handle(self, event: pygame.Event, now: float) -> None:
        bench = self._bench
        # SDL's own record of the keys is already at the end of the queue, where Shift may have been let go.
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._modifiers = event.mod
        match event.type:
            case pygame.KEYDOWN:
                self._key_down(event, now)
            case pygame.KEYUP if self._held and self._held[0] == event.scancode:
                self._held = None
            case pygame.TEXTINPUT if bench.tools.takes_text and not self._key_was_command:
                for character in event.text:
                    if bench.tools.takes_text:
                        keys.press(bench, character)
            case pygame.MOUSEMOTION:
                pixel = self._window.pixel(event.pos)
                if event.buttons[1]:
                    steering.pan(bench.show.camera, pixel[0] - bench.cursor.pixel[0], pixel[1] - bench.cursor.pixel[1])
                if not event.buttons[0]:
                    bench.release_left()
                bench.move_pointer(pixel)
            case pygame.MOUSEBUTTONDOWN:
                self._button_down(event, now)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                bench.release_left()
            case pygame.MOUSEWHEEL if event.y:
                bench.turn_wheel(event.y)
            case pygame.DROPFILE:
                self._drop(Path(event.file))
            case pygame.DROPTEXT:
                bench.filing.paste(event.text)
            case pygame.WINDOWFOCUSGAINED:
                self._focused_at, self._expects_text = now, None  # SDL has turned any input method on again.
            case pygame.WINDOWFOCUSLOST:
                self._held, self._modifiers = None, 0
                bench.release_left()

    def finish_input(self, now: float) -> None:
        """Call after each beat's events. Files that are dropped together come one by one."""
        if self._dropped:
            self._bench.drops.take(self._dropped)
            self._dropped = []
        if self._held and now >= self._repeat_at:
            self._repeat_at = now + _REPEAT_INTERVAL
            keys.press(self._bench, self._held[1])
        if self._expects_text != self._bench.tools.takes_text:
            self._expects_text = self._bench.tools.takes_text
            self._window.expect_text(self._expects_text)

    def _drop(self, path: Path) -> None:
        if is_media(path):
            self._dropped.append(path)
        else:
            self._bench.filing.drop(path)

    def _key_down(self, event: pygame.Event, now: float) -> None:
        bench = self._bench
        name = key_name(event, is_typing=bench.tools.takes_text)
        self._key_was_command, self._held = bool(name), None
        if name:
            if keys.repeats(bench, name):
                self._held, self._repeat_at = (event.scancode, name), now + _REPEAT_DELAY
            keys.press(bench, name)

    def _button_down(self, event: pygame.Event, now: float) -> None:
        bench = self._bench
        bench.move_pointer(self._window.pixel(event.pos))
        if event.button == pygame.BUTTON_RIGHT:
            bench.press_right()
        elif event.button != pygame.BUTTON_LEFT:
            return
        elif panel := self._overlays.panel_at(bench.cursor.pixel):
            for rect, action in panel.buttons or ():
                if rect.move(panel.position).collidepoint(bench.cursor.pixel):
                    action(bench)
            bench.tools.follow_board()
        elif now - self._focused_at > _FOCUS_CLICK or bench.tools.find(HeldPattern):
            ctrl = pygame.KMOD_CTRL | (pygame.KMOD_GUI if COMMAND_KEY_IS_CTRL else 0)
            bench.press_left(bool(self._modifiers & pygame.KMOD_SHIFT), bool(self._modifiers & ctrl))
