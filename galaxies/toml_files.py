"""Reading the TOML that people type, and telling them how to write a line that is wrong."""

import re
import tomllib
from pathlib import Path
from typing import Any

from galaxies.errors import UsageError
from galaxies.text import decode, printable

_QUOTES = "\"'\u201c\u201d\u201e\u2018\u2019\u00ab\u00bb"
_SWITCHES = {"true": "true", "yes": "true", "false": "false", "no": "false"}
_LONGEST_SHOWN = 200
# Backslashes in double quotes are escapes, so "D:\new\tunes" would silently hold a line end and a tab.
_WINDOWS_PATH = re.compile(r'(?m)^[^#=\n]*=[ \t]*"[A-Za-z]:\\[^\\].*')


def parse_toml(data: bytes, path: Path) -> dict[str, Any]:
    text = decode(data)
    if line := _WINDOWS_PATH.search(text):
        raise _fault(path, text, text.count("\n", 0, line.start()) + 1, "a backslash in double quotes is an escape")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        problem, _, place = str(error).partition(" (at ")
        number = re.match(r"line ([0-9]+)", place)
        raise _fault(path, text, int(number[1]) if number else text.rstrip().count("\n") + 1, problem) from None


def _fault(path: Path, text: str, number: int, problem: str) -> UsageError:
    line = text.split("\n")[number - 1].strip()[:_LONGEST_SHOWN]
    mended = _mended(line)
    advice = f"write it as: {mended}" if mended and mended != line else problem[:1].lower() + problem[1:]
    return UsageError(printable(f"{path}, line {number}: cannot read {line} ; {advice}"))


def _mended(line: str) -> str | None:
    if not (parts := re.fullmatch(r"([\w-]+)\s*[=:]\s*(.+?)(?:\s+#.*)?", line)):
        return None
    key, value = parts.groups()
    bare = value.strip(_QUOTES)
    straightened = re.sub(f"[{_QUOTES[2:]}]", '"', value)
    quoted = f"'{bare}'" if "\\" in bare else f'"{bare}"'
    candidates = (quoted,) if "\\" in bare else (_SWITCHES.get(value.lower(), value), straightened, quoted)
    for candidate in candidates:
        try:
            tomllib.loads(f"{key} = {candidate}")
        except ValueError:
            continue
        return f"{key} = {candidate}"
    return None
