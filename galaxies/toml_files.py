"""Reading the TOML that people type, and telling them how to write a line that is wrong."""

import re
import tomllib
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from galaxies.errors import UsageError
from galaxies.text import decode, printable

_QUOTES = "\"'\u201c\u201d\u201e\u2018\u2019\u00ab\u00bb"
_SWITCHES = {"true": "true", "yes": "true", "on": "true", "false": "false", "no": "false", "off": "false"}
_LONGEST_SHOWN = 200

Table = dict[str, Any]


def parse_toml(data: bytes, path: Path, check: Callable[[Table], object] = bool, paths: Collection[str] = ()) -> Table:
    """Return the table in a file. The keys in `paths` hold paths. Raises UsageError.

    A correction is suggested only if `check` raises no UsageError for it.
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
    line = text.split("\n")[number - 1].strip()[:_LONGEST_SHOWN]
    advice = problem[:1].lower() + problem[1:]
    for correction in reversed(_corrections(line)):
        with suppress(ValueError, UsageError):
            check(tomllib.loads(correction))
            advice = advice if correction == line else f"write it as: {correction}"
    raise UsageError(printable(f"{path}, line {number}: cannot read {line} ; {advice}"))


def _corrections(line: str) -> list[str]:
    """Return what may have been meant, the likeliest first."""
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
