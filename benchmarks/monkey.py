"""Random keys, clicks, drops and pastes, posted to a window as the system would post them."""

import string
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import pygame

from galaxies.patterns.catalogue import CATALOGUE
from galaxies.system.folders import bundled, bundled_backgrounds
from galaxies.views.window.controls import key_name

Choice = TypeVar("Choice")

_NAMED = ("home", "end", "delete", "backspace", "up", "down", "left", "right", "page up", "page down")
_KEYS = (*string.ascii_lowercase, *string.digits, *"-=+/?[] ", *_NAMED, "tab", "f1", "f11", *("return", "escape") * 4)
_MODIFIERS = (0, 0, 0, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL)
_MEDIA_SCANCODES = range(258, 262)
# Random letters would never spell a rule or a generation.
_ANSWERS = {"r": ("Life", "Life", "HighLife", "Star Wars", "tlife", "B9"), "g": ("+40", "-25", "+300", "0", "soon")}
_OTHER_TEXTS = ("", "hello", "x = 1, y = 1, rule = B2/S\no!", "99999o!", "\x1b[2J\x00\u0301", "#Life 1.06\n1 two")


class Monkey:
    def __init__(self, folder: Path, seed: int) -> None:
        self.keys_pressed: set[str | None] = set()
        self.rng = np.random.default_rng(seed)
        self._texts = [entry.rle for entry in CATALOGUE] + list(_OTHER_TEXTS)
        self._patterns = [folder / "missing.rle"]
        for index, text in enumerate(self._texts):
            self._patterns.append(folder / f"{index}.rle")
            self._patterns[-1].write_text(text, encoding="utf-8")
        self._media = [folder, bundled("music"), bundled("backgrounds"), *bundled_backgrounds()[:2]]

    def act(self, size: tuple[int, int]) -> None:
        rng, chance = self.rng, self.rng.random()
        position = tuple(rng.integers(-20, np.array(size) + 20).tolist())
        if chance < 0.56:
            self._press(self._any(_KEYS), self._any(_MODIFIERS))
        elif chance < 0.57:
            self._press_key(0, 0, "", scancode=self._any(_MEDIA_SCANCODES))
        elif chance < 0.575:
            self._answer(self._any(list(_ANSWERS)))
        elif chance < 0.58:
            self._select()
        elif chance < 0.74:
            _post(pygame.MOUSEMOTION, pos=position, buttons=tuple(rng.random(3) < 0.4))
        elif chance < 0.89:
            kind = self._any((pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP))
            _post(kind, pos=position, button=self._any((1, 1, 2, 3)))
        elif chance < 0.95:
            _post(pygame.MOUSEWHEEL, y=self._any((-3, -1, 1, 3)))
        elif chance < 0.952:
            _post(pygame.DROPFILE, file=str(self._any(self._media)))
        elif chance < 0.975:
            _post(pygame.DROPFILE, file=str(self._any(self._patterns)))
        else:
            _post(pygame.DROPTEXT, text=self._any(self._texts))

    def _answer(self, letter: str) -> None:
        self._press(letter, pygame.KMOD_LCTRL)
        for character in self._any(_ANSWERS[letter]):
            self._press(character.lower())
        self._press("return")

    def _select(self) -> None:
        self._press("e")
        self._press("a", pygame.KMOD_LCTRL)

    def _press(self, name: str, modifiers: int = 0) -> None:
        key, text = (ord(name), name) if len(name) == 1 else (pygame.key.key_code(name), "")
        self._press_key(key, modifiers, text)

    def _press_key(self, key: int, modifiers: int, text: str, scancode: int = 0) -> None:
        down = pygame.Event(pygame.KEYDOWN, key=key, mod=modifiers, unicode=text, scancode=scancode)
        self.keys_pressed.add(key_name(down))
        pygame.event.post(down)
        # No slash is typed into the save prompt, so that nothing is saved outside the scratch home.
        _post(pygame.TEXTINPUT, text=text.replace("/", "é"))
        _post(pygame.KEYUP, key=key, mod=modifiers, scancode=scancode)

    def _any(self, choices: Sequence[Choice]) -> Choice:
        return choices[self.rng.integers(len(choices))]


def _post(kind: int, **fields: object) -> None:
    pygame.event.post(pygame.Event(kind, fields))
