"""From SDL's key events to the names in the key table, on any layout and with Caps Lock on."""

import string

import pygame

from galaxies.system import COMMAND_KEY_IS_CTRL
from galaxies.ui.keys import BINDINGS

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


def key_name(event: pygame.Event, is_typing: bool = False) -> str | None:
    """While the viewer is typing, characters arrive as text instead, and only the other keys have names."""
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
    if pygame.K_a <= event.key <= pygame.K_z:
        return chr(event.key)
    is_other_alphabet = not 0 < event.key < 128 or (event.unicode.isalpha() and not event.unicode.isascii())
    return _LETTER_AT.get(event.scancode) if is_other_alphabet else None
