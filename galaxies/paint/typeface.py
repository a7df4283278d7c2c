"""A font that can set any script. What it lacks is taken from the system's fonts, and set in the right direction."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
import pygame.freetype

_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff\U000e0000-\U000e01ef]")
_JOINERS = "\u200c\u200d"  # They need no glyph, but change the letters beside them.
_LIKELY = re.compile("sans|segoeui|yahei|pingfang|hei|gothic|arial")
_UNLIKELY = re.compile("mono|serif|math|music|symbol|emoji|bold|black|cond")
_DRAWS_ONLY_SIGNS = "lastresort"  # A font of macOS that claims every character.
# Those of ISO 15924 that are not the first four letters of the name.
_SCRIPT_CODES = {"Latin": "Latn", "Cyrillic": "Cyrl", "Greek": "Grek", "Syriac": "Syrc", "Tamil": "Taml"}
_SCRIPT_CODES |= {"Gujarati": "Gujr", "Gurmukhi": "Guru", "Kannada": "Knda", "Malayalam": "Mlym", "Oriya": "Orya"}
_SCRIPT_CODES |= {"Khmer": "Khmr", "Myanmar": "Mymr", "Tibetan": "Tibt", "Lao": "Laoo", "Nko": "Nkoo"}
_RIGHT_TO_LEFT, _DIGITS = ("R", "AL"), ("EN", "AN")


class Run(NamedTuple):
    """Text that is set in one go."""

    text: str
    file: str | None  # None if no font has it.
    level: int  # Odd for right to left, as in Unicode's bidirectional algorithm.


class Typeface:
    """A font file at one size, with the system's fonts to fall back on."""

    def __init__(self, file: str, size: int) -> None:
        pygame.font.init()
        self.file, self._size = file, size
        self._own = pygame.font.Font(file, size)
        self._fonts: dict[str, pygame.font.Font] = {}

    @property
    def height(self) -> int:
        return self._own.get_height()

    def size(self, text: str) -> tuple[int, int]:
        if text.isascii():
            return self._own.size(text)
        return sum(font.size(part)[0] for part, font in map(self._prepared, self.runs(text))), self.height

    def render(self, text: str, colour: tuple[int, ...], wrap: int = 0) -> pygame.Surface:
        """Return the text on a transparent surface, on as many lines of `wrap` pixels as it needs."""
        runs = [] if text.isascii() else self.runs(text)
        if all(map(self._is_plain, runs)):
            text = visible(text)
            # SDL refuses text of no width, which a lone combining mark would be.
            return self._own.render(text if self._own.size(text)[0] else " ", True, colour, wraplength=wrap)
        lines = wrapped(text, lambda line: not wrap or self.size(line)[0] <= wrap)
        height = self._own.get_linesize()
        surface = pygame.Surface((max(self.size(line)[0] for line in lines), height * len(lines)), pygame.SRCALPHA)
        for row, line in enumerate(lines):
            self.draw(surface, line, colour, (0, row * height))
        return surface

    def draw(self, surface: pygame.Surface, line: str, colour: tuple[int, ...], corner: tuple[int, int]) -> None:
        left, baseline = corner[0], corner[1] + self._own.get_ascent()
        for part, font in map(self._prepared, self.runs(line)):
            if width := font.size(part)[0]:
                surface.blit(font.render(part, True, colour), (left, baseline - font.get_ascent()))
            left += width

    def runs(self, text: str) -> list[Run]:
        """Return the parts of a line, from left to right."""
        letters = letters_of(visible(text))
        files: list[str | None] = []
        for letter in letters:
            files.append(_font_with(letter, self.file, files[-1] if files else None))
        marked = zip(letters, files, _levels(letters), strict=True)
        runs = [Run("".join(one[0] for one in run), *key) for key, run in groupby(marked, key=lambda one: one[1:])]
        return _reversed_from(_reversed_from(runs, 2), 1)

    def _prepared(self, run: Run) -> tuple[str, pygame.font.Font]:
        """Return what to write for a run, and a font that is ready for it."""
        if not run.file:
            return f"[no font for {script_of(run.text)}]" if run.text[0].isalpha() else "?", self._own
        if self._is_plain(run):
            return run.text, self._own
        font = self._fonts[run.file] = self._fonts.get(run.file) or pygame.font.Font(run.file, self._size)
        font.set_direction(pygame.DIRECTION_RTL if run.level % 2 else pygame.DIRECTION_LTR)
        script = script_of(run.text)
        font.set_script(_SCRIPT_CODES.get(script, f"{script:x<4.4}"))  # It says how letters join, and where accents go.
        return "".join(map(_decomposed, letters_of(run.text))) if run.file == self.file else run.text, font

    def _is_plain(self, run: Run) -> bool:
        return run.file == self.file and not run.level % 2 and len(letters_of(run.text)) == len(run.text)


def visible(text: str) -> str:
    """Return `text` without the characters that only advise, such as the one that asks for a sign as an emoji."""
    return _UNSEEN.sub("", text)


def letters_of(text: str) -> list[str]:
    """Split `text` into letters, each with its accents."""
    letters: list[str] = []
    for character in text:
        if letters and (unicodedata.category(character).startswith("M") or character in _JOINERS):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def words_of(text: str) -> list[str]:
    """Cut text wherever a line may end: after a blank, and before any Chinese or Japanese letter."""
    words = [""]
    for letter in letters_of(text):
        if words[-1].endswith(" ") or (
            words[-1] and unicodedata.east_asian_width(letter[0]) == "W" and letter.isalpha()
        ):
            words.append("")
        words[-1] += letter
    return words


def wrapped(text: str, fits: Callable[[str], bool]) -> list[str]:
    """Break `text` between words into lines for which `fits` is true, as far as that can be done."""
    lines = [""]
    for word in words_of(text):
        if lines[-1] and not fits(lines[-1] + word.rstrip()):
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines]


def script_of(text: str) -> str:
    """Return the name of the script of the text's first accented letter, or else of its first letter."""
    letters = [letter for letter in letters_of(text) if letter[0].isalpha()] or ["a"]
    name = unicodedata.name(max(letters, key=lambda letter: len(letter) > 1)[0], "this").split()[0]
    return "Chinese" if name == "CJK" else name.title()


@lru_cache(maxsize=1)
def system_fonts() -> list[str]:
    """Return the files of the system's fonts, with plain faces first."""
    names = [name for name in pygame.font.get_fonts() if _DRAWS_ONLY_SIGNS not in name]
    names.sort(key=lambda name: (bool(_UNLIKELY.search(name)), not _LIKELY.search(name), name))
    return [file for name in names if (file := pygame.font.match_font(name))]


def _decomposed(letter: str) -> str:
    """Split a letter from its accents, which our font can place only on a bare one. U+034F keeps them apart."""
    if len(letter := unicodedata.normalize("NFC", letter)) == 1:
        return letter
    bare, *accents = list(unicodedata.normalize("NFD", letter))
    return "\u034f".join((bare, *sorted(accents, key=unicodedata.combining, reverse=True)))


def _reversed_from(runs: list[Run], level: int) -> list[Run]:
    """Reverse every stretch of runs that are at this level or above."""
    stretches = groupby(runs, key=lambda run: run.level >= level)
    return [run for is_reversed, stretch in stretches for run in list(stretch)[:: -1 if is_reversed else 1]]


def _levels(letters: list[str]) -> list[int]:
    """Return each letter's level, by the plain part of the bidirectional algorithm.

    Blanks and signs go with their neighbours, if those agree.
    """
    kinds = [unicodedata.bidirectional(letter[0]) for letter in letters]
    base = next((int(kind != "L") for kind in kinds if kind in ("L", *_RIGHT_TO_LEFT)), 0)
    ways: list[int | None] = []  # 1 for right to left. Digits go the way of the letters before them.
    last = base
    for kind in kinds:
        last = 0 if kind == "L" else 1 if kind in _RIGHT_TO_LEFT else last
        ways.append(last if kind in ("L", *_RIGHT_TO_LEFT, *_DIGITS) else None)
    levels = []
    for place, (kind, way) in enumerate(zip(kinds, ways, strict=True)):
        if way is None:
            before, after = (next((w for w in side if w is not None), base) for side in (ways[place::-1], ways[place:]))
            way = before if before == after else base
        is_in_number = (
            kind in ("CS", "ES") and place > 0 and kinds[place - 1 : place + 2 : 2] in (["EN"] * 2, ["AN"] * 2)
        )
        levels.append(2 if way and (kind in _DIGITS or is_in_number) else way or 2 * base)
    return levels


@lru_cache(maxsize=4096)
def _font_with(letter: str, own: str, last: str | None) -> str | None:
    """Return the file of a font that has `letter`. Keeping to the `last` makes a word and its blanks look alike."""
    if unicodedata.category(letter[0]) == "Cc":  # Some fonts draw these as boxes.
        return None
    letter = letter.strip(_JOINERS) or " "
    near = (last, own) if letter.isspace() else (own, last)
    return next((file for file in near if file and _has(file, letter)), None) or _system_font_with(letter)


@lru_cache(maxsize=4096)
def _system_font_with(letter: str) -> str | None:
    return next((file for file in system_fonts() if _has(file, letter)), None)


def _has(file: str, letter: str) -> bool:
    pygame.freetype.init()
    try:
        font = pygame.freetype.Font(file, 12)
        return bool(font.scalable) and None not in font.get_metrics(letter)
    except (OSError, pygame.error):
        return False
