"""The config file: TOML whose keys are the show's options."""

import difflib
import tomllib
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from galaxies.errors import UsageError
from galaxies.files import read_if_there
from galaxies.store.option import EDGE_SWITCHES, EDGES, Option
from galaxies.store.options import OPTIONS
from galaxies.text import decode, excerpt


def read_config(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(decode(read_if_there(path) or b""))
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path}: {error}") from None
    config: dict[str, Any] = {}
    for key, value in table.items():
        try:
            if key in EDGE_SWITCHES:
                config |= {EDGES.name: EDGE_SWITCHES[key]} if _value(Option(key, ""), value) else {}
            else:
                option = _option(key)
                config[option.name] = _value(option, value)
        except ArgumentTypeError as error:
            raise UsageError(f"{path}: key {excerpt(key)}: {error}") from None
    return config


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
