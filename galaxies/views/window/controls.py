"""Handing the keyboard, the mouse and dropped files to the session. Keys get their names here."""

import math
import string
from pathlib import Path

import pygame

from galaxies.camera import steering
from galaxies.geometry.view import Point
from galaxies.system import COMMAND_KEY_IS_CTRL
from galaxies.ui import keys
from galaxies.ui.drops import is_media
from galaxies.ui.keys import BINDINGS
from galaxies.ui.overlays.overlays import Overlays
from galaxies.ui.session import Session
from galaxies.ui.tools.held_pattern import HeldPattern
from galaxies.views.window.window import Window

_NAMED = {
    pygame.K_ESCAPE: "escape",
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_TAB: "tab",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_PAGEUP: "pageup",
    pygame.K_PAGEDOWN: "pagedown",
    pygame.K_F1: "f1",
    pygame.K_F11: "f11",
}
_BY_KEY = {
    pygame.K_SPACE: "space",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
    pygame.K_KP_DIVIDE: "/",
}
_MEDIA_AT = {258: "media-next", 259: "media-previous", 260: "media-stop", 261: "media-play"}  # SDL's scancodes.
_KEYPAD_DIGITS = {getattr(pygame, f"K_KP{digit}"): digit for digit in string.digits}
_WITHOUT_NUM_LOCK = {"8": "up", "2": "down", "4": "left", "6": "right", "9": "pageup", "3": "pagedown"}
_WITHOUT_NUM_LOCK |= {"7": "home", "1": "end"}
_LETTER_AT = dict(enumerate(string.ascii_lowercase, start=pygame.KSCAN_A))
_SYMBOL_AT = dict(enumerate("1234567890", start=pygame.KSCAN_1))
_SYMBOL_AT |= {pygame.KSCAN_MINUS: "-", pygame.KSCAN_EQUALS: "=", pygame.KSCAN_SLASH: "/"}
_SYMBOL_AT |= {pygame.KSCAN_LEFTBRACKET: "[", pygame.KSCAN_RIGHTBRACKET: "]"}

_REPEAT_DELAY, _REPEAT_INTERVAL = 0.35, 0.07  # Seconds.
_FOCUS_CLICK = 0.15  # Seconds. A click this soon after the window gains focus was only meant to focus it.


class Controls:
    """The handler that passes the viewer's input to the session."""

    def __init__(self, session: Session, overlays: Overlays, window: Window) -> None:
        self._session, self._overlays, self._window = session, overlays, window
        self._expects_text: bool | None = None  # As the window was last told.
        self._held: tuple[int, str] | None = None
        self._repeat_at = 0.0
        self._focused_at = -math.inf
        self._key_was_command = False
        self._modifiers = 0
        self._dropped: list[Path] = []

    def handle(self, event: pygame.Event, now: float) -> None:
        session = self._session
        # SDL's own record of the keys is already at the end of the queue, where Shift may have been let go.
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._modifiers = event.mod
        match event.type:
            case pygame.KEYDOWN:
                self._key_down(event, now)
            case pygame.KEYUP if self._held and self._held[0] == event.scancode:
                self._held = None
            case pygame.TEXTINPUT if session.tools.takes_text and not self._key_was_command:
                for character in event.text:
                    if session.tools.takes_text:
                        keys.press(session, character)
            case pygame.MOUSEMOTION:
                pixel = self._window.pixel(event.pos)
                if event.buttons[1]:
                    self._steer(session.cursor.pixel, pixel)
                if not event.buttons[0]:
                    session.release_left()
                session.move_pointer(pixel)
            case pygame.MOUSEBUTTONDOWN:
                self._button_down(event, now)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                session.release_left()
            case pygame.MOUSEWHEEL if event.y:
                session.turn_wheel(event.y)
            case pygame.DROPFILE:
                self._drop(Path(event.file))
            case pygame.DROPTEXT:
                session.file_actions.paste(event.text)
            case pygame.WINDOWFOCUSGAINED:
                self._focused_at, self._expects_text = now, None  # SDL has turned any input method on again.
            case pygame.WINDOWFOCUSLOST:
                self._held, self._modifiers = None, 0
                session.release_left()

    def finish_input(self, now: float) -> None:
        """Pass on the dropped files, which come one event each, repeat a held key, and turn text input on or off."""
        if self._dropped:
            self._session.drops.take(self._dropped)
            self._dropped = []
        if self._held and now >= self._repeat_at:
            self._repeat_at = now + _REPEAT_INTERVAL
            keys.press(self._session, self._held[1])
        if self._expects_text != self._session.tools.takes_text:
            self._expects_text = self._session.tools.takes_text
            self._window.expect_text(self._expects_text)

    def _steer(self, start: Point, end: Point) -> None:
        camera, dx, dy = self._session.show.camera, end[0] - start[0], end[1] - start[1]
        if self._modifiers & pygame.KMOD_SHIFT:
            steering.orbit(camera, dx, dy)
        else:
            steering.pan(camera, dx, dy, start)

    def _drop(self, path: Path) -> None:
        if is_media(path):
            self._dropped.append(path)
        else:
            self._session.file_actions.drop(path)

    def _key_down(self, event: pygame.Event, now: float) -> None:
        session = self._session
        name = key_name(event, is_typing=session.tools.takes_text)
        self._key_was_command, self._held = bool(name), None
        if name:
            if keys.repeats(session, name):
                self._held, self._repeat_at = (event.scancode, name), now + _REPEAT_DELAY
            keys.press(session, name)

    def _button_down(self, event: pygame.Event, now: float) -> None:
        session = self._session
        session.move_pointer(self._window.pixel(event.pos))
        if event.button == pygame.BUTTON_RIGHT:
            session.press_right()
        elif event.button != pygame.BUTTON_LEFT:
            return
        elif panel := self._overlays.panel_at(session.cursor.pixel):
            for rect, action in panel.buttons or ():
                if rect.move(panel.position).collidepoint(session.cursor.pixel):
                    action(session)
            session.tools.adapt_to_board()
        elif now - self._focused_at > _FOCUS_CLICK or session.tools.find(HeldPattern):
            ctrl = pygame.KMOD_CTRL | (pygame.KMOD_GUI if COMMAND_KEY_IS_CTRL else 0)
            session.press_left(bool(self._modifiers & pygame.KMOD_SHIFT), bool(self._modifiers & ctrl))


def key_name(event: pygame.Event, is_typing: bool = False) -> str | None:
    """Return the key table's name for a key event, on any layout and with Caps Lock on, or None if it has none.

    While the viewer is typing, characters arrive as text instead, and only the other keys have names.
    """
    shift = bool(event.mod & pygame.KMOD_SHIFT)
    has_alt = event.mod & pygame.KMOD_LALT or (event.mod & pygame.KMOD_GUI and not COMMAND_KEY_IS_CTRL)
    # Windows reports AltGr as Ctrl with the right Alt.
    has_ctrl = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not event.mod & pygame.KMOD_RALT
    letter = _letter(event)
    if event.scancode in _MEDIA_AT:
        return _MEDIA_AT[event.scancode]
    is_ctrl_cmd_f = letter == "f" and event.mod & pygame.KMOD_CTRL and event.mod & pygame.KMOD_GUI
    if is_ctrl_cmd_f or (event.mod & pygame.KMOD_ALT and _NAMED.get(event.key) == "enter"):
        return "f11"
    if has_alt:
        return None
    if has_ctrl:
        return f"ctrl+{held}" if (held := _NAMED.get(event.key) or letter) else None
    if name := _NAMED.get(event.key):
        return {"enter": "shift+enter", "left": "shift+left", "tab": None}.get(name, name) if shift else name
    if digit := _KEYPAD_DIGITS.get(event.key):
        # Shift undoes NumLock. A Mac has none, but its keypad gives text.
        if event.unicode == digit or (event.mod & pygame.KMOD_NUM and not shift):
            return None if is_typing else digit
        return _WITHOUT_NUM_LOCK.get(digit)
    if is_typing:
        return None
    if event.key in _BY_KEY:
        return _BY_KEY[event.key]
    if event.unicode in BINDINGS and not event.unicode.isalpha():
        return str(event.unicode)
    if letter:
        return letter.upper() if shift else letter
    symbol = _SYMBOL_AT.get(event.scancode)
    return "?" if symbol == "/" and shift else symbol


def _letter(event: pygame.Event) -> str | None:
    """Return a key's Latin letter. In another alphabet, that is the one at its place on a US keyboard."""
    if pygame.K_a <= event.key <= pygame.K_z:
        return chr(event.key)
    is_other_alphabet = not 0 < event.key < 128 or (event.unicode.isalpha() and not event.unicode.isascii())
    return _LETTER_AT.get(event.scancode) if is_other_alphabet else None
