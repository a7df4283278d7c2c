"""Where the show's settings come from: flags beat what is remembered, which beats the config file."""

import os
from argparse import Namespace
from typing import Any

from galaxies.show.settings import DEFAULT_VOLUME, LOOKS

_REMEMBERED = ("volume", "look", "background", "chimes")
# A flag on the left, given on the command line, sets aside the config file's word on the others.
_OVERRULES = {
    "pattern": ("scene", "dimensions", "rule", "autopilot", "resume"),
    "resume": ("scene", "rng"),
    "windowed": ("mini",),
    "volume": ("mute",),
    **dict.fromkeys(("scene", "dimensions", "rule", "rng"), ("resume",)),
}


def with_config(given: Namespace, config: dict[str, Any]) -> Namespace:
    flags = {name: value for name, value in vars(given).items() if value is not None}
    overruled = {name for flag, names in _OVERRULES.items() if flags.get(flag, False) is not False for name in names}
    return Namespace(**(vars(given) | {name: config[name] for name in config.keys() - overruled} | flags))


def rememberable(config: dict[str, Any]) -> dict[str, Any]:
    return {name: config[name] for name in _REMEMBERED if name in config}


def unchosen(config: dict[str, Any]) -> dict[str, Any]:
    """What holds before the viewer has chosen anything, and so need not be remembered."""
    return {"volume": DEFAULT_VOLUME, "look": LOOKS[0], "chimes": False} | rememberable(config)


def recalled(remembered: dict[str, Any], given: Namespace, config: dict[str, Any]) -> dict[str, Any]:
    """The remembered choices that still stand. A key that has been changed in the config file wins again."""
    earlier_config = remembered.get("config", {})
    changed = {name for name, value in rememberable(config).items() if value != earlier_config.get(name)}
    choices = {
        name: remembered[name] for name in (remembered.keys() & _REMEMBERED) - changed if getattr(given, name) is None
    }
    # A picture that has gone is forgotten, and a configured folder stays the gallery.
    background = choices.get("background", "black")
    has_gone = background != "black" and not os.path.isfile(background)
    if has_gone or os.path.isdir(os.path.expanduser(config.get("background", ""))):
        choices.pop("background", None)
    return choices
