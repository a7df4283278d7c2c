"""The looks, which are plain values."""

from dataclasses import dataclass, replace

import numpy as np

from galaxies.light.palettes import ORIGINAL, Palette

LUMA = np.array((0.2126, 0.7152, 0.0722)) / 255  # From a colour to its share of full brightness.


# Four steps of brightness, and no pair that differs only in red and green.
_CONTRAST = replace(
    ORIGINAL,
    name="contrast",
    new=(255, 176, 0),
    hot=(255, 176, 0),
    settled=(30, 125, 255),
    living_purple=(255, 240, 255),
    dormant_purple=(84, 74, 92),
)


@dataclass(frozen=True)
class Look:
    """A style in which the cells are drawn."""

    name: str
    palette: Palette | None = None  # If it has its own, whatever is chosen.
    glows: bool = False  # Cells are light, which eases, lingers and adds up. Otherwise they are flat and exact.
    ghosts: tuple[float, ...] = ()  # How brightly each generation before still shows.
    is_print: bool = False  # Black on white, with no background, ripples or dimming.


NEBULA = Look("nebula", glows=True)
_CLASSIC = Look("classic")
_LOOKS = (
    NEBULA,
    _CLASSIC,
    replace(_CLASSIC, name="ghost", ghosts=(0.42, 0.22, 0.1)),
    replace(_CLASSIC, name="contrast", palette=_CONTRAST),
    replace(_CLASSIC, name="plain", is_print=True),
)
LOOKS = {look.name: look for look in _LOOKS}
DARK_LOOKS = {look.name: look for look in _LOOKS if not look.is_print}
