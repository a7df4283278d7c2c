"""Palette files, which are TOML."""

import difflib
from pathlib import Path
from typing import Any

from PIL import ImageColor

from galaxies import folders
from galaxies.errors import UsageError
from galaxies.files import read_at_most
from galaxies.light.palettes.palette import Colour, Palette, deepened
from galaxies.text import excerpt, printable
from galaxies.toml_files import parse_toml

_COLOURS = ("core", "disc", "arms", "clusters", "knots", "dust", "new", "hot", "settled")
_LARGEST_FILE = 2**16  # Bytes.
_HOTTER = 1.9


def read_palette(path: Path, usual: Palette | None) -> Palette:
    """Colours that the file leaves out are those of `usual`."""
    table = _table(path)
    if not table.keys() & set(_COLOURS) and table.keys() <= {"backgrounds"}:
        raise UsageError(f"{path} sets no colour; the keys are {', '.join(_COLOURS)}")
    values: dict[str, Any] = {}
    for key, value in table.items():
        try:
            values[key] = _value(key, value)
        except ValueError as error:
            raise UsageError(f"{path}: key {excerpt(key)}: {error}") from None
    if "new" in values:
        values.setdefault("hot", deepened(values["new"], _HOTTER))
    inherited = {key: getattr(usual, key) for key in _COLOURS} if usual else {}
    return Palette(printable(path.stem), **(inherited | values))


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
