"""The config file: TOML whose keys are the show's options."""

import difflib
import os
import re
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from galaxies.errors import UsageError
from galaxies.files import read_if_there
from galaxies.store.option import EDGE_SWITCHES, EDGES, Option
from galaxies.store.options import OPTIONS
from galaxies.text import excerpt
from galaxies.toml_files import parse_toml

_PATHS, _NAMES_OR_PATHS = ("music", "shape", "report"), ("background", "palette")


def read_config(path: Path) -> dict[str, Any]:
    table = parse_toml(read_if_there(path) or b"", path)
    config: dict[str, Any] = {}
    for key, value in table.items():
        try:
            if key in EDGE_SWITCHES:
                config |= {EDGES.name: EDGE_SWITCHES[key]} if _value(Option(key, ""), value) else {}
            else:
                option = _option(key)
                config[option.name] = _value(option, _located(option.name, value, path.parent))
        except ArgumentTypeError as error:
            raise UsageError(f"{path}: key {excerpt(key)}: {error}") from None
    return config


def _located(name: str, value: object, folder: Path) -> object:
    """A path may hold variables such as $HOME. A relative one is sought first in the config file's `folder`."""
    if name == "scene" and isinstance(value, list):
        return [_located(name, scene, folder) for scene in value]
    if name not in (*_PATHS, *_NAMES_OR_PATHS, "scene") or not isinstance(value, str) or not value:
        return value
    text = os.path.expandvars(re.sub(r"^\$(HOME\b|\{HOME\})", "~", value))  # Windows has no HOME.
    if name in ("scene", "report") or text.startswith("~"):  # Scenes are found once their list has been split.
        return text
    is_name = name in _NAMES_OR_PATHS and re.fullmatch(r"[\w -]+", text)
    return str(folder / text) if os.path.exists(folder / text) or not (is_name or os.path.exists(text)) else text


def _option(key: str) -> Option:
    name = key.replace("-", "_")
    if name in OPTIONS:
        return OPTIONS[name]
    close = difflib.get_close_matches(name.removeprefix("no_"), OPTIONS, n=1)
    advice = f"; did you mean {close[0].replace('_', '-')}?" if close else ""
    raise ArgumentTypeError(f"there is no such setting{advice}")


def _value(option: Option, value: object) -> Any:
    if not option.read:
        if not isinstance(value, bool):
            raise ArgumentTypeError("must be true or false, without quotes")
        return value
    if isinstance(option.metavar, tuple):
        if not isinstance(value, list) or [type(part) for part in value] != [int] * len(option.metavar):
            raise ArgumentTypeError(f"must be [{', '.join(option.metavar)}]")
        return [option.read(str(part)) for part in value]
    if option.name == "scene" and isinstance(value, list):
        value = ",".join(map(str, value))
    if type(value) not in (str, int, float):
        raise ArgumentTypeError("must be a number, or text in quotes")
    return option.read(str(value))
