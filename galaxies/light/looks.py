"""The looks: what colour each of the 256 shades is."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from galaxies.life.arrays import Array
from galaxies.light.shades import ALIVE, NEW, PURPLE

Colour = tuple[float, float, float]

ORANGE = (255, 150, 50)
BLUE = (70, 135, 250)
LIVING_PURPLE = (224, 118, 255)
DORMANT_PURPLE = (96, 60, 122)
RED_ORANGE = (255, 92, 40)
_BLACK = (0, 0, 0)

_BLUES_BY_AGE = (
    (118, 174, 236), (112, 170, 246), (98, 158, 246), (82, 142, 242),
    (66, 126, 236), (52, 108, 224), (42, 92, 208), (34, 76, 190),
)  # fmt: skip
_EMBER_FADE = (0.42, 0.24, 0.13, 0.07, 0.035, 0.015)
_GHOST_FADE = (0.42, 0.22, 0.1)


@dataclass(frozen=True)
class Mood:
    """What colours the whole picture, beyond the state of each cell."""

    ease: float = 1.0  # From the last generation, at 0, to this one.
    heat: float = 0.0  # 1 at top speed, when orange leans to red.
    purple: float = 1.0  # 0 dormant, 1 living, and more in the flash of waking.
    trails: float = 1.0  # How brightly dead cells linger.
    exposure: float = 1.0


@lru_cache(maxsize=4)
def palette(look: str, mood: Mood) -> list[list[int]]:
    """256 colours. Easing and purple's moods are only blends of palettes, so they cost nothing a cell."""
    if look == "plain":
        return [[0 if shade & ALIVE else 255] * 3 for shade in range(256)]
    colours = _table(look, mood.trails)
    for share in (mood.ease, mood.heat, mood.purple):
        colours = colours[0] + share * (colours[1] - colours[0])
    return (colours.clip(0, 255) * mood.exposure).astype(np.uint8).tolist()


@cache
def _table(look: str, trails: float) -> Array:
    """Indexed by [is it now, is it hot, is purple living, shade]."""
    table = np.empty((2, 2, 2, 256, 3))
    for is_now, hot, living, shade in np.ndindex(table.shape[:-1]):
        history = f"{shade >> 1:07b}"
        purple = bool(living) if shade & PURPLE else None
        if look == "nebula":
            history = history if is_now or history.startswith("1111") else _one_earlier(history)
            colour, strength = _nebula(history, bool(hot), purple, is_fading=trails > 0)
        else:
            colour, strength = _flat(look, history, bool(shade & NEW), bool(hot), purple)
        table[is_now, hot, living, shade] = np.array(colour) * strength * (1 if history[0] == "1" else trails)
    return table


def _one_earlier(history: str) -> str:
    return "1111010" if history.startswith("01111") else history[1:] + "0"


def _nebula(history: str, hot: bool, purple: bool | None, is_fading: bool) -> tuple[Colour, float]:
    """`history` is a cell's life as ones and zeros, newest first. `purple` is None, dormant or living."""
    if "1" not in history:
        return _BLACK, 0
    if history.startswith("1111"):
        age_class = int(history[4:], 2)
        colour, strength, purple_strength = _BLUES_BY_AGE[age_class], 1.0, 1.0
    elif history.startswith(("1010", "0101")):  # A blinker's two phases nearly match, so that it shimmers.
        colour = _BLUES_BY_AGE[3]
        strength = purple_strength = 0.8 if history[0] == "1" else 0.58
    elif history.startswith("100"):
        colour, strength, purple_strength = (255, 130, 70) if hot else (250, 160, 66), 1.0, 1.08
    elif history[0] == "1" and not is_fading:
        colour, strength, purple_strength = _BLUES_BY_AGE[0], 1.0, 1.0
    elif history.startswith("1110"):
        colour, strength, purple_strength = (70, 130, 200), 0.7, 0.85
    elif history[0] == "1":
        colour, strength, purple_strength = RED_ORANGE if hot else (240, 120, 36), 0.78, 0.9
    else:
        was_settled = "1111" in history
        colour = _BLUES_BY_AGE[4] if was_settled else (235, 50, 24) if hot else (240, 88, 22)
        strength = purple_strength = _EMBER_FADE[history.index("1") - 1]
    if purple is None:
        return colour, strength
    living = (200, 132, 255) if history[0] == "1" else (146, 56, 250)  # Its own glow adds the rest.
    return living if purple else DORMANT_PURPLE, purple_strength


def _flat(look: str, history: str, new: bool, hot: bool, purple: bool | None) -> tuple[Colour, float]:
    if look == "contrast":  # Four steps of brightness, and no pair that differs only in red and green.
        colours = {None: (255, 176, 0) if new else (30, 125, 255), True: (255, 240, 255), False: (84, 74, 92)}
    else:
        colours = {None: (RED_ORANGE if hot else ORANGE) if new else BLUE, True: LIVING_PURPLE, False: DORMANT_PURPLE}
    if history[0] == "1":
        return colours[purple], 1
    if look == "ghost" and "1" in history[:4]:
        return (190, 205, 235) if purple is None else colours[purple], _GHOST_FADE[history.index("1") - 1]
    return _BLACK, 0
