"""Our palettes. Each is a file here, in the form that the viewer's own take too."""

import os
from dataclasses import replace
from pathlib import Path

from galaxies.errors import UsageError
from galaxies.light.palettes.palette import Palette
from galaxies.light.palettes.reading import read_palette
from galaxies.settings.table import DRIFT
from galaxies.text import excerpt

_NAMES = ("galaxies", "infrared", "aurora", "silver", "sulphur", "lagoon", "rose", "glacier", "furnace", "verdigris")
PALETTES = {name: read_palette(Path(__file__).with_name(f"{name}.toml"), usual=None) for name in _NAMES}
ORIGINAL = PALETTES["galaxies"]


def find_palette(choice: str) -> Palette | None:
    """A name or a file. None is for drifting."""
    if choice.lower() in (DRIFT, *PALETTES):
        return PALETTES.get(choice.lower())
    path = os.path.expanduser(choice)
    if not os.path.exists(path) and not any(mark in choice for mark in "./\\"):
        raise UsageError(f"must be {DRIFT}, a TOML file or one of {', '.join(PALETTES)}, not {excerpt(choice)}")
    return replace(read_palette(Path(path), ORIGINAL), source=str(Path(path).absolute()))
