"""preferences.json: the viewer's choices, and the config file's values that they were made against."""

import os.path
from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any

from galaxies.clock import FASTEST_STEPPING, SLOWEST_SPEED
from galaxies.light.palettes import PALETTES
from galaxies.settings.table import BLACK, DRIFT, SETTINGS
from galaxies.storage.versions import Facts, Format
from galaxies.system import folders

_FARTHEST_POSITION = 2**20


def _from_version_1(facts: Facts) -> Facts:
    """Migrate from version 1, which saved a background picked at random as if it had been chosen.

    The two cannot be told apart. So a bundled picture, or one from the configured folder, opens the show, and then the
    backgrounds drift.
    """
    background, config = facts.get("background"), facts.get("config")
    if not isinstance(background, str):
        return facts
    picture, configured = Path(background), config.get("background") if isinstance(config, dict) else None
    ours = {path.name: path.stem for path in folders.bundled_backgrounds()}
    is_bundled = picture.parent.name == "backgrounds" and picture.name in ours
    folder = Path(os.path.expanduser(configured)).absolute() if isinstance(configured, str) else None
    is_from_folder = folder in picture.parents
    if not (is_bundled or is_from_folder):
        return facts
    others = {name: value for name, value in facts.items() if name != "background"}
    return others | {"first_background": ours[picture.name] if is_bundled else background}


PREFERENCES = Format((_from_version_1,))


def _is_background(value: Any) -> bool:
    names = (DRIFT, BLACK, *(path.stem for path in folders.bundled_backgrounds()))
    return isinstance(value, str) and (value in names or Path(value).is_absolute())


def _is_valid(name: str, value: Any) -> bool:
    if name in _CHECKS:
        return _CHECKS[name](value)
    if name not in SETTINGS or SETTINGS[name].remembered != "in preferences":
        return False
    try:
        parsed = SETTINGS[name].parse(value)
    except ArgumentTypeError:
        return False
    return type(parsed) is type(value) and parsed == value


def _is_position(value: Any) -> bool:
    is_pair = isinstance(value, list) and len(value) == 2
    return is_pair and all(type(part) is int and abs(part) < _FARTHEST_POSITION for part in value)


# For what a setting's own reader does not check, and what is no setting.
_CHECKS: dict[str, Callable[[Any], bool]] = {
    "background": _is_background,
    "first_background": _is_background,
    "palette": lambda value: isinstance(value, str) and (value in (DRIFT, *PALETTES) or Path(value).is_absolute()),
    "speed": lambda value: type(value) in (int, float) and SLOWEST_SPEED <= value <= FASTEST_STEPPING,
    "mini_position": _is_position,
    "introductions": lambda value: type(value) is int and value >= 0,
    "has_tried_purple": lambda value: value is True,
    "config": lambda value: isinstance(value, dict),
}


def parse_preferences(data: bytes) -> Facts:
    """Return the preferences in `data`. One that is unknown or out of range is dropped, and the rest still hold."""
    return {name: value for name, value in PREFERENCES.read(data).items() if _is_valid(name, value)}
