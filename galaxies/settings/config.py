"""The config file: TOML whose keys are the show's settings."""

import difflib
import os
import re
from argparse import ArgumentTypeError
from functools import partial
from pathlib import Path
from typing import Any

from galaxies.errors import UsageError
from galaxies.settings.table import EDGE_SWITCHES, ENDLESS, SETTINGS, WINDOW_GROUPS, Setting, names_in
from galaxies.system.files import read_if_there
from galaxies.text import excerpt, parse_toml

_PATHS, _NAMES_OR_PATHS = ("music", "shape", "report"), ("background", "palette")


def read_config(path: Path) -> dict[str, Any]:
    """Return the value of each setting in the file. Raises UsageError."""
    parsed = partial(_parsed, path)
    return parsed(parse_toml(read_if_there(path) or b"", path, parsed, (*_PATHS, *_NAMES_OR_PATHS, "scene")))


def _parsed(path: Path, table: dict[str, Any]) -> dict[str, Any]:
    config: dict[str, Any] = {}
    for key, value in table.items():
        try:
            if key in EDGE_SWITCHES:
                config |= {"edges": EDGE_SWITCHES[key]} if _switch(value) else {}
            else:
                name = _name_of(key)
                config[name] = _value(SETTINGS[name], _located(name, value, path.parent))
        except ArgumentTypeError as error:
            raise UsageError(f"{path}: key {excerpt(key)}: {error}") from None
    return config


def _located(name: str, value: object, folder: Path) -> object:
    """Return `value` with its paths resolved. Variables such as $HOME are expanded, and `folder` is searched first."""
    if name == "scene" and isinstance(value, list):
        return [_located(name, scene, folder) for scene in value]
    if name not in (*_PATHS, *_NAMES_OR_PATHS, "scene") or not isinstance(value, str) or value in ("", ENDLESS):
        return value
    text = os.path.expandvars(re.sub(r"^\$(HOME\b|\{HOME\})", "~", value))  # Windows has no HOME.
    if name in ("scene", "report") or text.startswith("~"):  # Scenes are found once their list has been split.
        return text
    is_name = name in _NAMES_OR_PATHS and re.fullmatch(r"[\w -]+", text)
    return str(folder / text) if os.path.exists(folder / text) or not (is_name or os.path.exists(text)) else text


def _name_of(key: str) -> str:
    name, known = key.replace("-", "_"), [name for name in names_in(WINDOW_GROUPS) if name != "press"]
    if name in known:
        return name
    close = difflib.get_close_matches(name.removeprefix("no_"), known, n=1)
    advice = f"; did you mean {close[0].replace('_', '-')}?" if close else ""
    raise ArgumentTypeError(f"there is no such setting{advice}")


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ArgumentTypeError("must be true or false, without quotes")
    return value


def _value(setting: Setting, value: object) -> Any:
    if not setting.read:
        return _switch(value)
    if isinstance(setting.metavar, tuple):
        if not isinstance(value, list) or [type(part) for part in value] != [int] * len(setting.metavar):
            raise ArgumentTypeError(f"must be [{', '.join(setting.metavar)}]")
    elif type(value) not in (str, int, float) and not (setting.is_list and isinstance(value, list)):
        raise ArgumentTypeError("must be a number, or text in quotes")
    return setting.parse(value)
