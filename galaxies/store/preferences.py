"""preferences.json: the viewer's choices, and the config file's values that they were made against."""

from collections.abc import Callable
from typing import Any

from galaxies.light.looks import DARK_LOOKS
from galaxies.store.versions import Facts, Format

PREFERENCES = Format()

_FARTHEST_POSITION = 2**20


def _is_position(value: Any) -> bool:
    is_pair = isinstance(value, list) and len(value) == 2
    return is_pair and all(type(part) is int and abs(part) < _FARTHEST_POSITION for part in value)


_CHECKS: dict[str, Callable[[Any], bool]] = {
    "volume": lambda value: type(value) is int and 0 <= value <= 100,
    "look": lambda value: isinstance(value, str) and value in DARK_LOOKS,
    "background": lambda value: isinstance(value, str),
    "chimes": lambda value: isinstance(value, bool),
    "mini_position": _is_position,
    "config": lambda value: isinstance(value, dict),
}


def parse_preferences(data: bytes) -> Facts:
    """One that is unknown or out of range is dropped, and the rest still hold."""
    return {name: value for name, value in PREFERENCES.read(data).items() if name in _CHECKS and _CHECKS[name](value)}
