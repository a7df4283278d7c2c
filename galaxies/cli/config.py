"""The config file: TOML whose keys are the show's flags, read by the same parser."""

import difflib
import tomllib
from pathlib import Path
from typing import Any

from galaxies.cli.flags import Parser
from galaxies.errors import GalaxiesError, UsageError, cause
from galaxies.text import decode, excerpt

_SWITCHES = ("mini", "windowed", "paused", "autopilot", "flame", "mute", "chimes", "resume", "screensaver")
_VALUES = (
    "size",
    "display",
    "fps",
    "cell",
    "dimensions",
    "rule",
    "speed",
    "look",
    "background",
    "music",
    "volume",
    "scene",
    "sleep",
    "quit-after",
    "report",
    "rng",
)


def read_config(path: Path, parser: Parser) -> dict[str, Any]:
    """The values that the file gives, under the parser's names for them."""
    try:
        table = tomllib.loads(decode(path.read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise GalaxiesError(f"cannot read {path}: {cause(error)}") from error
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path}: {error}") from None
    config = {}
    for key, value in table.items():
        name = key.replace("-", "_")
        try:
            config[name] = getattr(parser.parse_args(_as_flag(key.replace("_", "-"), value)), name)
        except UsageError as error:
            problem = str(error).partition(" (see ")[0].removeprefix(f"--{key}: ")
            raise UsageError(f"{path}: key {excerpt(key)}: {problem}") from None
    return config


def _as_flag(key: str, value: object) -> list[str]:
    if key in _SWITCHES:
        if not isinstance(value, bool):
            raise UsageError("must be true or false, without quotes")
        return [f"--{key}" if value else f"--no-{key}"]
    if key not in _VALUES:
        close = difflib.get_close_matches(key.removeprefix("no-"), _SWITCHES + _VALUES, n=1)
        raise UsageError(f"there is no such setting{f'; did you mean {close[0]}?' if close else ''}")
    if key == "dimensions":
        if not isinstance(value, list) or [type(side) for side in value] != [int, int]:
            raise UsageError("must be [ROWS, COLUMNS]")
        return ["--dimensions", *map(str, value)]
    if type(value) not in (str, int, float):
        raise UsageError("must be a number, or text in quotes")
    return [f"--{key}={value}"]
