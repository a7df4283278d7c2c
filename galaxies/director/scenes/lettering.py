"""Sets some words as large as they will go in a box."""

import textwrap
import unicodedata

from font_source_sans_pro import SourceSansProLight
from PIL import Image, ImageDraw, ImageFont

from galaxies.director.view import Point
from galaxies.errors import UsageError
from galaxies.text import excerpt

_MOST_CHARACTERS, _LONGEST_WORD, _MOST_LINES = 60, 20, 5
_EM = 256  # Pixels.
_LEADING, _TRACKING = 1.08, 0.035  # Ems. Light spreads, so letters stand a little apart.
_NO_SUCH_CHARACTER = "\U0010ffff"


def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(SourceSansProLight, _EM, layout_engine=ImageFont.Layout.BASIC)


def legible(text: str) -> str:
    """With its spaces tidied, and its own line breaks kept. Raises UsageError."""
    lines = [" ".join(line.split()) for line in unicodedata.normalize("NFC", text).splitlines() if line.strip()]
    text, font = "\n".join(lines), _font()
    if not text:
        raise UsageError("there are no words")
    if len(text) > _MOST_CHARACTERS or len(lines) > _MOST_LINES:
        raise UsageError(
            f"{excerpt(text)} is too much to read; the most is {_MOST_CHARACTERS} characters on {_MOST_LINES} lines"
        )
    unknown = bytes(font.getmask(_NO_SUCH_CHARACTER))
    for word in text.split():
        if missing := [letter for letter in word if bytes(font.getmask(letter)) in (unknown, b"")]:
            raise UsageError(f"the typeface cannot draw {excerpt(word)}, as it has no U+{ord(missing[0]):04X}")
        if len(word) > _LONGEST_WORD:
            raise UsageError(f"{excerpt(word)} is too long to read; a word has at most {_LONGEST_WORD} letters")
    return text


def lettering(text: str, box: Point) -> Image.Image:
    """White on black, on as many lines as suit the shape of the box. It still has to be scaled to that."""
    font = _font()

    def width_of(line: str) -> float:
        return font.getlength(line) + _TRACKING * _EM * len(line)

    def scale_of(lines: list[str]) -> float:
        return min(box[0] / max(map(width_of, lines)), box[1] / (_LEADING * _EM * len(lines)))

    wrappings = [textwrap.wrap(text, width, break_long_words=False) for width in range(1, len(text) + 1)]
    lines = text.splitlines() if "\n" in text else max(wrappings, key=scale_of)
    image = Image.new("L", (round(max(map(width_of, lines))) + _EM, round(_LEADING * _EM * (len(lines) + 1))))
    pen = ImageDraw.Draw(image)
    for row, line in enumerate(lines):
        left = (image.width - width_of(line)) / 2
        for place, letter in enumerate(line):
            x = left + width_of(line[: place + 1]) - width_of(letter)  # So that pairs keep their kerning.
            pen.text((x, _LEADING * _EM * (row + 1.2)), letter, 255, font, anchor="ls")
    return image.crop(image.getbbox())
