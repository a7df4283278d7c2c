"""Which value each option has, and why: flags beat what is remembered, which beats the config file."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Any

from galaxies import folders
from galaxies.errors import GalaxiesError
from galaxies.store.options import OPTIONS, PATTERN_OVERRULES
from galaxies.store.values import EVERY_MONITOR

Values = Mapping[str, Any]


class Source(Enum):
    DEFAULT = auto()
    CONFIG = auto()
    REMEMBERED = auto()
    FLAG = auto()


@dataclass(frozen=True)
class Remembered:
    choices: Values
    config: Values  # What the config file said when they were made.


@dataclass(frozen=True)
class Resolved:
    values: Values
    sources: Mapping[str, Source]

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def is_flag(self, name: str) -> bool:
        return self.sources[name] is Source.FLAG

    def origin(self, name: str) -> str:
        """Where the user would go to change a value."""
        if self.sources[name] is Source.CONFIG:
            return f"{folders.config_file()}: key '{OPTIONS[name].flag.removeprefix('--')}'"
        return OPTIONS[name].flag

    @contextmanager
    def using(self, name: str) -> Iterator[Any]:
        """Gives a value, and adds its origin to any failure in the block."""
        try:
            yield self.values[name]
        except GalaxiesError as error:
            raise type(error)(f"{self.origin(name)}: {error}") from None


def resolve(flags: Values, config: Values, remembered: Sequence[Remembered] = ()) -> Resolved:
    """`flags` holds None for what was not given, and may hold a `pattern`."""
    given = {name: value for name, value in flags.items() if name in OPTIONS and value is not None}
    overruled = _overruled(given, has_pattern=flags.get("pattern") is not None)
    layers = {
        Source.DEFAULT: {name: option.default for name, option in OPTIONS.items()},
        Source.CONFIG: {name: value for name, value in config.items() if name not in overruled},
        Source.REMEMBERED: {name: value for memory in remembered for name, value in _standing(memory, config)},
        Source.FLAG: given,
    }
    values = {name: value for layer in layers.values() for name, value in layer.items()}
    if values["screensaver"] and "volume" not in given and "mute" not in given:
        values["mute"] = True
    if values["screensaver"] and "names" not in given:
        values["names"] = False
    if values["screensaver"] and "display" not in given and "display" not in config:
        values["display"] = EVERY_MONITOR
    return Resolved(values, {name: source for source, layer in layers.items() for name in layer})


def rememberable(values: Values) -> dict[str, Any]:
    return {name: value for name, value in values.items() if OPTIONS[name].is_remembered}


def _overruled(given: Values, has_pattern: bool) -> set[str]:
    overruled = {name for flag, value in given.items() if value is not False for name in OPTIONS[flag].overrules}
    if has_pattern:
        overruled.update(PATTERN_OVERRULES)
    _, board = given.get("rule", (None, None))
    if board:
        overruled.update(("dimensions", "edges"))
    return overruled


def _standing(memory: Remembered, config: Values) -> Iterator[tuple[str, Any]]:
    """The choices that still stand. A key that has been changed in the config file wins again."""
    for name, value in memory.choices.items():
        has_changed = name in config and config[name] != memory.config.get(name)
        if name in OPTIONS and not has_changed and not _has_gone(name, value):
            yield name, value


def _has_gone(name: str, value: Any) -> bool:
    """A picture, folder or palette file that is no longer there is forgotten."""
    return name in ("background", "palette") and Path(value).is_absolute() and not os.path.exists(value)
