"""Other people's text: decoding it, reading numbers and TOML from it, and making it safe to show."""

import math
import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from galaxies.errors import UsageError

# Left to choose among all that it knows, it often misreads short files. Mac Roman has a character for every byte.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "mac_roman"]
_NUMBER = re.compile(
    r"(?P<plain>[0-9]{1,40}(?:\.[0-9]{1,40})?(?:e[0-9]{1,2})?)|(?P<base>[0-9]{1,3})\^(?P<power>[0-9]{1,3})"
)

_QUOTES = "\"'\u201c\u201d\u201e\u2018\u2019\u00ab\u00bb"
_SWITCHES = {"true": "true", "yes": "true", "on": "true", "false": "false", "no": "false", "off": "false"}
_LONGEST_LINE_SHOWN = 200

Table = dict[str, Any]


def decode(data: bytes) -> str:
    """Return the text in a file, with every line end a newline."""
    text = str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf).best() or "")
    text = text.replace("\0", "")  # UTF-16 with no byte order mark decodes with a null after each Latin letter.
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")


def printable(text: str) -> str:
    """Return `text` as one line with no control characters, which is safe for a terminal or a font."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in text)


def excerpt(text: str) -> str:
    """Return the start of `text`, quoted for an error message."""
    text = text.strip()
    return f"'{printable(text[:40])}{'...' if len(text) > 40 else ''}'"


def natural_order(name: str) -> tuple[list[str | int], str]:
    """Return a sort key that puts 2 before 10 and `Part.mp3` before `Part 2.mp3`, ignoring case and accents."""
    stem = name.rpartition(".")[0] if re.search(r"\.[a-zA-Z]\w*$", name) else name
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", stem.casefold()))
    parts = re.split("([0-9]+)", plain)
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def plain_name(name: str) -> str:
    """Return `name` without case, blanks or punctuation, so that "Kok's galaxy" finds koks-galaxy."""
    return re.sub(r"[\s_'\u2019-]", "", name.casefold().replace("&", "and"))


def capitalised(text: str) -> str:
    """Return `text` with a capital first letter. Unlike `str.capitalize`, this leaves the rest alone."""
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, such as "1 cell" or "2,000 cells"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def parse_count(text: str) -> int | None:
    """Parse a whole number as people write a large one (1,000,000, 1e6 or 2^20), or return None."""
    if not (number := _NUMBER.fullmatch(re.sub(r"(?<=[0-9])[ ,_](?=[0-9]{3})", "", text.strip().lower()))):
        return None
    value = Decimal(number["plain"] or int(number["base"]) ** int(number["power"]))
    return int(value) if value == int(value) else None


def parse_toml(data: bytes, path: Path, check: Callable[[Table], object] = bool, paths: Collection[str] = ()) -> Table:
    """Return the table in a TOML file, or raise a UsageError that says how to write the faulty line.

    The keys in `paths` hold paths. A correction is suggested only if `check` raises no UsageError for it.
    """
    text = decode(data)
    # In double quotes a backslash is an escape, so a Windows path would silently hold a tab or a line end.
    escaped = re.search(rf'(?m)^[ \t]*(?:{"|".join(paths) or "$^"})[ \t]*=[ \t]*"(?:[^"\\\n]|\\\\)*\\[bfnrt]', text)
    try:
        if not escaped:
            return tomllib.loads(text)
        number, problem = text.count("\n", 0, escaped.start()) + 1, "a backslash in double quotes is an escape"
    except (ValueError, RecursionError) as error:
        problem, _, place = str(error).partition(" (at ")
        number = int(found[1]) if (found := re.match(r"line ([0-9]+)", place)) else text.rstrip().count("\n") + 1
    line = text.split("\n")[number - 1].strip()[:_LONGEST_LINE_SHOWN]
    advice = problem[:1].lower() + problem[1:]
    for correction in reversed(_corrections(line)):
        with suppress(ValueError, UsageError):
            check(tomllib.loads(correction))
            advice = advice if correction == line else f"write it as: {correction}"
    shown = line.replace("\N{NO-BREAK SPACE}", "<no-break space>")  # Or the correction would look just the same.
    raise UsageError(printable(f"{path}, line {number}: cannot read {shown} ; {advice}"))


def _corrections(line: str) -> list[str]:
    """Return the lines of TOML that `line` may have been meant as, the likeliest first."""
    if not (parts := re.fullmatch(r"([\w-]+)\s*[=:]\s*(.+?)(?:\s+#.*)?", line)):
        return []
    key, value = parts.groups()
    bare = value.strip(_QUOTES)
    if "\\" in bare:
        return [f"{key} = '{bare}'"]
    numbers = f"[{', '.join(re.split(r'[ ,x]+', value.strip('()')))}]"
    straight = re.sub(f"[{_QUOTES[2:]}]", '"', value)
    values = (_SWITCHES.get(value.lower(), value.removesuffix("%")), straight, numbers, f'"{bare.strip("[]")}"')
    return [f"{key} = {value}" for value in values]
