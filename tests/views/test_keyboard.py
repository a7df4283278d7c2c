import pygame
import pytest

from galaxies.views.window.controls import key_name

SHIFT, CAPS = pygame.KMOD_LSHIFT, pygame.KMOD_CAPS


@pytest.mark.parametrize(
    ("layout", "key", "text", "place", "mod", "name"),
    [
        ("Caps Lock", "g", "G", "G", CAPS, "g"),
        ("Caps Lock and Shift", "g", "g", "G", CAPS | SHIFT, "G"),
        ("German", "7", "/", "7", SHIFT, "/"),
        ("German", "z", "z", "Y", 0, "z"),
        ("German", "ß", "?", "MINUS", SHIFT, "?"),
        ("French", "&", "&", "1", 0, "1"),
        ("French", "m", "m", "SEMICOLON", 0, "m"),
        ("French", ",", "?", "M", SHIFT, "?"),
        ("French", ",", ",", "M", 0, None),
        ("Russian", "\u043f", "\u041f", "G", SHIFT, "G"),
        ("Russian", "\u044f", "", "Z", pygame.KMOD_LCTRL, "ctrl+z"),
        ("Alt+Tab", "\t", "\t", "TAB", pygame.KMOD_LALT, None),
        ("Tab", "\t", "\t", "TAB", 0, "tab"),
    ],
)
def test_key_names(layout, key, text, place, mod, name):
    event = pygame.Event(
        pygame.KEYDOWN, key=ord(key), unicode=text, scancode=getattr(pygame, f"KSCAN_{place}"), mod=mod
    )
    assert key_name(event) == name, layout


@pytest.mark.parametrize("is_typing", [False, True])
def test_the_keypad_is_arrows_without_num_lock_and_digits_with_it(is_typing):
    def names(mod, gives_text):
        events = (
            pygame.Event(pygame.KEYDOWN, key=getattr(pygame, f"K_KP{n}"), unicode=n * gives_text, scancode=0, mod=mod)
            for n in "0123456789"
        )
        return [key_name(event, is_typing) for event in events]

    arrows = [None, "end", "down", "pagedown", "left", None, "right", "home", "up", "pageup"]
    assert names(0, gives_text=False) == names(pygame.KMOD_NUM | SHIFT, gives_text=False) == arrows
    digits = [None] * 10 if is_typing else list("0123456789")
    assert names(pygame.KMOD_NUM, gives_text=True) == names(0, gives_text=True) == digits
