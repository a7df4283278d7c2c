"""Other people's text: decoding it, and making it safe to show."""

import codecs
import re
import unicodedata
from decimal import Decimal

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Windows-1252, with Latin-1 for the five bytes that it leaves out.
_WINDOWS = "".join(bytes([byte]).decode("cp1252", errors="ignore") or chr(byte) for byte in range(256))
_TO_WINDOWS = codecs.charmap_build(_WINDOWS)
_NUMBER = re.compile(
    r"(?P<plain>[0-9]{1,40}(?:\.[0-9]{1,40})?(?:e[0-9]{1,2})?)|(?P<base>[0-9]{1,3})\^(?P<power>[0-9]{1,3})"
)


def decode(data: bytes) -> str:
    """The text of a file in any common encoding, with every line end a newline."""
    text = _as_unicode(data)
    if text is None:
        text = codecs.charmap_decode(data.removeprefix(codecs.BOM_UTF8), "strict", _WINDOWS)[0]
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")


def is_unicode(data: bytes) -> bool:
    return _as_unicode(data) is not None


def windows_bytes(text: str) -> bytes:
    """The bytes that `decode` read as this text, if they were not Unicode."""
    return codecs.charmap_encode(text, "replace", _TO_WINDOWS)[0]


def _as_unicode(data: bytes) -> str | None:
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    if encoding is None and data[:4].count(0) == 2:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding, errors="replace") if encoding else data.decode("utf-8")
    except UnicodeDecodeError:
        return None


def printable(text: str) -> str:
    """One line with no control characters, so that a terminal or a font takes it as text."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in text)


def excerpt(text: str) -> str:
    """The start of some input, quoted for an error message."""
    text = text.strip()
    return f"'{printable(text[:40])}{'...' if len(text) > 40 else ''}'"


def natural_order(name: str) -> tuple[list[str | int], str]:
    """A key that puts 2 before 10, and minds neither case nor accents. `Part.mp3` comes before `Part 2.mp3`."""
    stem = name.rpartition(".")[0] if re.search(r"\.[a-zA-Z]\w*$", name) else name
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", stem.casefold()))
    parts = re.split("([0-9]+)", plain)
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def plain_name(name: str) -> str:
    """Without case, blanks or punctuation, so that "Kok's galaxy" finds koks-galaxy."""
    return re.sub(r"[\s_'\u2019-]", "", name.casefold().replace("&", "and"))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def whole_number(text: str) -> int | None:
    """As people write a large one: 1,000,000, 1e6 or 2^20."""
    if not (number := _NUMBER.fullmatch(re.sub(r"(?<=[0-9])[ ,_](?=[0-9]{3})", "", text.strip().lower()))):
        return None
    value = Decimal(number["plain"] or int(number["base"]) ** int(number["power"]))
    return int(value) if value == int(value) else None
