"""The entries of a playlist file, as players write them."""

import html
import re
from collections.abc import Callable


def _m3u(text: str) -> list[str]:
    lines = (line.strip().strip('"') for line in text.split("\n"))
    return [line for line in lines if line and not line.startswith("#")]


def _pls(text: str) -> list[str]:
    entries = re.findall(r"^[ \t]*File(\d{1,9})[ \t]*=(.*)$", text, re.IGNORECASE | re.MULTILINE)
    return [entry.strip() for _, entry in sorted(entries, key=lambda numbered: int(numbered[0]))]


def _xspf(text: str) -> list[str]:
    _, _, tracks = text.partition("<trackList")
    return [html.unescape(entry.strip()) for entry in re.findall(r"<location>([^<]*)<", tracks)]


def _windows_media(text: str) -> list[str]:
    """These are often not well-formed XML, so a parser would refuse them."""
    entries = re.findall(r"""<(?:media\s[^<>]*?src|ref\s[^<>]*?href)\s*=\s*("[^"<]*"|'[^'<]*')""", text, re.IGNORECASE)
    return [html.unescape(entry[1:-1]) for entry in entries]


LIST_FORMATS: dict[str, Callable[[str], list[str]]] = {
    ".m3u": _m3u,
    ".m3u8": _m3u,
    ".pls": _pls,
    ".xspf": _xspf,
    ".wpl": _windows_media,
    ".zpl": _windows_media,
    ".asx": _windows_media,
}
