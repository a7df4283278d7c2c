"""Which value each setting has: what is given beats what is remembered, which beats the config file."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from galaxies.settings.table import SETTINGS, Settings, Source

Values = Mapping[str, Any]

_OVERRULED_BY_A_PATTERN = ("scene", "words", "shape", "dimensions", "rule", "autopilot", "resume")


@dataclass(frozen=True)
class Remembered:
    """Choices that were saved by an earlier run."""

    choices: Values
    config: Values  # What the config file said when they were made.


def resolve(given: Settings, config: Values, remembered: Sequence[Remembered] = ()) -> Settings:
    """Return `given` with its other settings filled in from what is remembered and from the config file."""
    overruled = _overruled(given)
    layers = {
        Source.CONFIG: {name: value for name, value in config.items() if name not in overruled},
        Source.REMEMBERED: {name: value for memory in remembered for name, value in _standing(memory, config)},
        Source.GIVEN: {name: getattr(given, name) for name in given.given},
    }
    values = {name: value for layer in layers.values() for name, value in layer.items()}
    if values.get("screensaver") or values.get("wallpaper"):
        values |= {} if given.is_given("volume") or given.is_given("mute") else {"mute": True}
        values |= {} if given.is_given("names") else {"names": False}
        values.setdefault("display", "all")
    if values.get("wallpaper"):  # It keeps far off, and rests unless it is to follow some music.
        follows_music = not values.get("mute") or values.get("listen") or values.get("listen_to")
        calm = {"shot": "whole", "camera": "cuts", "eco": "auto" if follows_music else "on"}
        values |= {name: value for name, value in calm.items() if not given.is_given(name)}
    return replace(given, **values, sources={name: source for source, layer in layers.items() for name in layer})


def rememberable(values: Values) -> dict[str, Any]:
    """Return those of `values` whose settings are remembered between runs."""
    return {name: value for name, value in values.items() if name in SETTINGS and SETTINGS[name].remembered}


def _overruled(given: Settings) -> set[str]:
    """Return the keys of the config file that would defeat what was given."""
    overruled = {
        other for name in given.given if getattr(given, name) is not False for other in SETTINGS[name].overrules
    }
    if given.pattern is not None:
        overruled.update(_OVERRULED_BY_A_PATTERN)
    if given.rule and given.rule[1]:
        overruled.update(("dimensions", "edges"))
    return overruled


def _standing(memory: Remembered, config: Values) -> Iterator[tuple[str, Any]]:
    """Yield the choices that still stand. A key that has been changed in the config file wins again."""
    for name, value in memory.choices.items():
        has_changed = name in config and config[name] != memory.config.get(name)
        has_gone = name in ("background", "palette") and Path(value).is_absolute() and not os.path.exists(value)
        if name in SETTINGS and not (has_changed or has_gone):
            yield name, value
