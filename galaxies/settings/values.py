"""Readers that turn text into the value of a setting, or raise ArgumentTypeError to say what they expected."""

import math
import os
import re
from argparse import ArgumentTypeError
from collections.abc import Callable, Collection
from pathlib import Path

from galaxies.errors import RuleError
from galaxies.geometry.boxes import Board
from galaxies.life.rules.notation import parse_rule_and_board
from galaxies.life.rules.rule import Rule
from galaxies.text import excerpt, parse_count

EXPECTED_PRESS = "must be TIME:KEY with a key like G, space, up or ctrl+z"

_LARGEST_PICTURE = 8192
_NUMBER = r"([0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+)"
_WITH_UNITS = re.compile(f"(?:{_NUMBER}h)?(?:{_NUMBER}m)?(?:{_NUMBER}s)?")
_WITH_COLONS = re.compile(r"(?:([0-9]{1,9}):(?=[0-5][0-9]:))?([0-9]{1,9}):([0-5][0-9](?:\.[0-9]*)?)")


def _refusal(expected: str, word: str) -> ArgumentTypeError:
    return ArgumentTypeError(f"must be {expected}, not {excerpt(word)}")


def _within(low: float, high: float | None) -> str:
    return f"from {low:,} up" if high is None else f"from {low:,} to {high:,}"


def whole(low: int, high: int | None = None) -> Callable[[str], int]:
    """Return a reader of whole numbers from `low` to `high`."""

    def read(word: str) -> int:
        if not re.fullmatch(r"[-+]?[0-9]{1,40}", word) or not low <= int(word) <= (math.inf if high is None else high):
            raise _refusal(f"a whole number {_within(low, high)}", word)
        return int(word)

    return read


def monitor(word: str) -> int | str:
    try:
        return "all" if word.lower() == "all" else whole(0, 99)(word)
    except ArgumentTypeError:
        raise _refusal("a whole number from 0 to 99, or all", word) from None


def generations(most: int | None = None) -> Callable[[str], int]:
    """Return a reader of generation counts up to `most`, which also accepts forms like 1e9 and 2^30."""
    read = whole(0, most)
    return lambda word: read(word if (count := parse_count(word)) is None else str(count))


def number(low: float, high: float | None = None) -> Callable[[str], float]:
    """Return a reader of finite numbers from `low` to `high`."""

    def read(word: str) -> float:
        try:
            value = float(word)
        except ValueError:
            value = math.nan
        if not math.isfinite(value) or not low <= value <= (math.inf if high is None else high):
            raise _refusal(f"a number {_within(low, high)}", word)
        return int(value) if value.is_integer() else value

    return read


def one_of(names: Collection[str]) -> Callable[[str], str]:
    """Return a reader that accepts any of `names`, in either case."""

    def read(word: str) -> str:
        for name in names:
            if name.lower() == word.lower():
                return name
        raise _refusal(f"one of {', '.join(names)}", word)

    return read


def press(word: str) -> tuple[tuple[float, str]]:
    """Read TIME:KEY as a tuple of one (seconds, key) pair."""
    if not (match := re.fullmatch(r"([^:]*(?::[0-9.]+)*):(.+)", word, re.DOTALL)):
        raise ArgumentTypeError(f"{EXPECTED_PRESS}, not {excerpt(word)}")
    return ((duration(match[1]), match[2]),)


def scene_names(words: str) -> list[str]:
    """Split a list of scenes at commas or spaces. A file's name may hold spaces, and commas if it is the only one."""
    if is_scene_file(words) and os.path.isfile(words):
        return [words]
    parts = [part.strip() for part in words.split(",")]
    return [name for part in parts for name in ([part] if is_scene_file(part) else part.split())] or [words]


def is_scene_file(name: str) -> bool:
    return name.lower().endswith(".py")


def duration_from(shortest: int) -> Callable[[str], float]:
    """Return a reader of durations of at least `shortest` seconds."""

    def read(word: str) -> float:
        if duration(word) < shortest:
            raise _refusal(f"at least {shortest}s", word)
        return duration(word)

    return read


def duration(word: str) -> float:
    """Read a time like 90, 15m, 3m25s, 3:25 or 1:02:03 as seconds."""
    text = f"{word}s" if re.fullmatch(_NUMBER, word) else word.lower()
    if not text or not (match := _WITH_UNITS.fullmatch(text) or _WITH_COLONS.fullmatch(text)):
        raise _refusal("a time like 90, 90s, 15m, 2h, 3m25s or 3:25", word)
    return sum(float(part or 0) * unit for part, unit in zip(match.groups(), (3600, 60, 1), strict=True))


def size(word: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})x([0-9]{1,9})", word.lower())
    if not match or not all(1 <= int(side) <= _LARGEST_PICTURE for side in match.groups()):
        raise _refusal(f"WIDTHxHEIGHT like 1280x720, each {_within(1, _LARGEST_PICTURE)}", word)
    return int(match[1]), int(match[2])


def rule_and_board(word: str) -> tuple[Rule, Board | None]:
    try:
        return parse_rule_and_board(word)
    except RuleError as error:
        raise ArgumentTypeError(str(error).removeprefix("rule ")) from None


def file_to_write(word: str) -> Path:
    if word == "-" or word.endswith(("/", os.sep)):
        raise _refusal("the name of a file", word)
    return path(word)


def path(word: str) -> Path:
    """Read a path and expand its ~, as a config file has no shell to do that."""
    try:
        if word:
            return Path(word).expanduser()
    except RuntimeError:
        return Path(word)
    raise _refusal("a path", word)


def path_or(name: str) -> Callable[[str], Path | str]:
    """Return a reader of a path, or of one name that stands for something else."""
    return lambda word: name if word == name else path(word)
