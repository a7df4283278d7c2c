"""Palettes: the few colours from which all others are worked out. Ours are TOML files here, like the viewer's own."""

import difflib
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PIL import ImageColor

from galaxies.errors import UsageError
from galaxies.settings.table import DRIFT
from galaxies.system import folders
from galaxies.system.files import read_at_most
from galaxies.text import excerpt, parse_toml, printable

Colour = tuple[int, int, int]

_COLOURS = ("core", "disc", "arms", "clusters", "knots", "gas", "dust", "new", "hot", "settled")
_LARGEST_FILE = 2**16  # Bytes.
_HOTTER = 1.9  # The power that deepens `new` into `hot`, for a file that does not give that.
_NAMES = ("galaxies", "infrared", "aurora", "silver", "sulphur", "lagoon", "rose", "glacier", "furnace", "verdigris")


@dataclass(frozen=True)
class Palette:
    """The few colours from which all of a picture's are worked out."""

    name: str
    core: Colour
    disc: Colour  # The light that a core sheds round it.
    arms: Colour
    clusters: Colour
    knots: Colour
    gas: Colour  # Of a nebula, beside the others.
    dust: Colour  # White, as seen through a thin cloud.
    new: Colour
    hot: Colour  # New, at top speed.
    settled: Colour
    backgrounds: tuple[str, ...] = ()  # Those of ours that suit it.
    source: str = ""  # The file that it was read from, unless it is one of ours.

    # Purple is the same in every palette, so that it always means the same.
    living_purple: Colour = (224, 118, 255)
    dormant_purple: Colour = (96, 60, 122)
    ghost: Colour = (190, 205, 235)


def deepened(colour: Colour, power: float) -> Colour:
    """Return `colour` with a gamma curve applied: deeper and purer for a power above 1, and paler for one below."""
    red, green, blue = (round(255 * (part / 255) ** power) for part in colour)
    return red, green, blue


def read_palette(path: Path, usual: Palette | None) -> Palette:
    """Read a palette from a TOML file, with any colours that it leaves out taken from `usual`. Raise UsageError."""
    table = _table(path)
    if table.keys() <= {"backgrounds"}:
        raise UsageError(f"{path} sets no colour; the keys are {', '.join(_COLOURS)}")
    values: dict[str, Any] = {}
    for key, value in table.items():
        try:
            values[key] = _value(key, value)
        except ValueError as error:
            raise UsageError(f"{path}: key {excerpt(key)}: {error}") from None
    if "new" in values:
        values.setdefault("hot", deepened(values["new"], _HOTTER))
    if "arms" in values:
        values.setdefault("gas", values["arms"])
    inherited = {key: getattr(usual, key) for key in _COLOURS} if usual else {}
    return Palette(printable(path.stem), **(inherited | values))


def find_palette(choice: str) -> Palette | None:
    """Return the palette that `choice` names or is the file of, or None for drift. Raise UsageError."""
    if choice.lower() in (DRIFT, *PALETTES):
        return PALETTES.get(choice.lower())
    path = os.path.expanduser(choice)
    if not os.path.exists(path) and not any(mark in choice for mark in "./\\"):
        raise UsageError(f"must be {DRIFT}, a TOML file or one of {', '.join(PALETTES)}, not {excerpt(choice)}")
    return replace(read_palette(Path(path), ORIGINAL), source=str(Path(path).absolute()))


def _table(path: Path) -> dict[str, Any]:
    if (data := read_at_most(path, _LARGEST_FILE)) is None:
        raise UsageError(f"{path} is too large to be a palette")
    return parse_toml(data, path)


def _value(key: str, value: object) -> Colour | tuple[str, ...]:
    if key in _COLOURS:
        return _colour(value)
    if key == "backgrounds":
        return _backgrounds(value)
    close = difflib.get_close_matches(key.lower(), (*_COLOURS, "backgrounds"), n=1)
    advice = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(_COLOURS)} and backgrounds"
    raise ValueError(f"there is no such key; {advice}")


def _colour(value: object) -> Colour:
    parts = value
    if isinstance(value, str):
        try:
            parts = list(ImageColor.getrgb(value.strip()))
        except ValueError:
            parts = None
    if isinstance(parts, list) and len(parts) == 3 and all(type(part) is int and 0 <= part <= 255 for part in parts):
        return parts[0], parts[1], parts[2]
    raise ValueError(f'must be a colour like "#ff9632", "gold" or [255, 150, 50], not {excerpt(str(value))}')


def _backgrounds(value: object) -> tuple[str, ...]:
    known = [path.stem for path in folders.bundled_backgrounds()]
    if not isinstance(value, list) or any(name not in known for name in value):
        raise ValueError(f"must be a list of names from {', '.join(known)}")
    return tuple(value)


# These come last, as they are read by the functions above.
PALETTES = {name: read_palette(Path(__file__).with_name(f"{name}.toml"), usual=None) for name in _NAMES}
ORIGINAL = PALETTES["galaxies"]
