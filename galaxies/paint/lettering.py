"""Sets some words as large as they will go in a box."""

import unicodedata

import pygame
from font_source_sans_pro import SourceSansProLight
from PIL import Image

from galaxies.errors import UsageError
from galaxies.geometry.view import Point
from galaxies.paint.typeface import Typeface, letters_of, script_of, visible, words_of, wrapped
from galaxies.text import excerpt

_MOST_CHARACTERS, _LONGEST_WORD, _MOST_LINES = 60, 20, 5
_EM = 256  # Pixels.
_LEADING, _TRACKING = 1.08, 0.035  # Ems. Light spreads, so letters stand a little apart.
_LEADING_OF_OTHERS = 1.3  # Chinese fills its line, and Arabic reaches far beyond it.
_WHITE = (255, 255, 255)


def legible(text: str) -> str:
    """Return `text` with its spaces tidied and its line breaks kept. Raise UsageError if it could not be read."""
    lines = unicodedata.normalize("NFC", visible(text)).splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines if line.strip())
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in text.replace("\n", "")):
        raise UsageError("there are no words")
    if len(letters_of(text)) > _MOST_CHARACTERS or text.count("\n") >= _MOST_LINES:
        raise UsageError(
            f"{excerpt(text)} is too much to read; the most is {_MOST_CHARACTERS} characters on {_MOST_LINES} lines"
        )
    typeface = Typeface(SourceSansProLight, _EM)
    for word in words_of(text.replace("\n", " ")):
        if missing := next((run.text for run in typeface.runs(word) if not run.file), None):
            remedy = f"; install one for {script_of(missing)}" if missing[0].isalpha() else ""
            raise UsageError(f"no font on this computer can draw {excerpt(word)} (U+{ord(missing[0]):04X}){remedy}")
        if len(letters_of(word.strip())) > _LONGEST_WORD:
            raise UsageError(f"{excerpt(word)} is too long to read; a word has at most {_LONGEST_WORD} letters")
    return text


def lettering(text: str, box: Point) -> Image.Image:
    """Return `text` in white on black, on as many lines as suit the shape of `box`. It is not yet scaled to that."""
    typeface = Typeface(SourceSansProLight, _EM)
    is_bundled = all(run.file == typeface.file for run in typeface.runs(text.replace("\n", " ")))
    leading, tracking = (_LEADING * _EM, _TRACKING * _EM) if is_bundled else (_LEADING_OF_OTHERS * _EM, 0)

    def width_of(line: str) -> float:
        return typeface.size(line)[0] + tracking * len(letters_of(line))

    def scale_of(lines: list[str]) -> float:
        return min(box[0] / max(1, *map(width_of, lines)), box[1] / (leading * len(lines)))

    def wrapped_at(length: int) -> tuple[str, ...]:
        return tuple(wrapped(text, lambda line: len(line) <= length))

    wrappings = set(map(wrapped_at, range(1, len(text) + 1)))
    lines = text.splitlines() if "\n" in text else max(map(list, sorted(wrappings)), key=scale_of)
    surface = pygame.Surface((max(map(width_of, lines)) + _EM, leading * (len(lines) + 1) + _EM))
    for row, line in enumerate(lines):
        start, so_far = (surface.width - width_of(line)) / 2, ""
        for part in letters_of(line) if is_bundled else [line]:  # Other scripts join their letters.
            so_far += part
            left = start + width_of(so_far) - width_of(part)  # So that pairs keep their kerning.
            typeface.draw(surface, part, _WHITE, (round(left), round(leading * row + _EM / 2)))
    image = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB")).convert("L")
    return image.crop(image.getbbox())
