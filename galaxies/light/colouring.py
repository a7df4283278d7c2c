"""What colour each of the 256 shades is, in a look and a mood."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from galaxies.life.arrays import Array, Bytes
from galaxies.light.looks import Colour, Look
from galaxies.light.shades import ALIVE_BIT, NEW_BIT, PURPLE_BIT, SETTLED_BITS, history_of, one_generation_earlier

_BLACK = (0, 0, 0)
_BLUES_BY_AGE = (
    (118, 174, 236), (112, 170, 246), (98, 158, 246), (82, 142, 242),
    (66, 126, 236), (52, 108, 224), (42, 92, 208), (34, 76, 190),
)  # fmt: skip
_EMBER_FADE = (0.42, 0.24, 0.13, 0.07, 0.035, 0.015)


@dataclass(frozen=True)
class Mood:
    """What colours the whole picture, beyond the state of each cell."""

    ease: float = 1.0  # From the last generation, at 0, to this one.
    heat: float = 0.0  # 1 at top speed, when orange leans to red.
    purple: float = 1.0  # 0 dormant, 1 living, and more in the flash of waking.
    trails: float = 1.0  # How brightly dead cells linger.
    exposure: float = 1.0


@lru_cache(maxsize=4)
def shade_colours(look: Look, mood: Mood) -> Bytes:
    """[shade, red green blue]. Easing and purple's moods are only blends of tables, so they cost nothing a cell."""
    colours = _table(look, mood.trails)
    for share in (mood.ease, mood.heat, mood.purple):
        colours = colours[0] + share * (colours[1] - colours[0])
    return (colours.clip(0, 255) * mood.exposure).astype(np.uint8)


@cache
def _table(look: Look, trails: float) -> Array:
    """Indexed by [is it now, is it hot, is purple living, shade]."""
    now = np.empty((2, 2, 256, 3))
    for hot, living, shade in np.ndindex(now.shape[:-1]):
        purple = bool(living) if shade & PURPLE_BIT else None
        if look.is_print:
            colour, strength = (255, 255, 255), 0.0 if shade & ALIVE_BIT else 1.0
        elif look.glows:
            colour, strength = _glowing(look, shade, bool(hot), purple, is_fading=trails > 0)
        else:
            colour, strength = _flat(look, shade, bool(hot), purple)
        now[hot, living, shade] = np.array(colour) * strength * (1 if shade & ALIVE_BIT else trails)
    return np.stack((now[:, :, one_generation_earlier(np.arange(256, dtype=np.uint8))], now))


def _glowing(look: Look, shade: int, hot: bool, purple: bool | None, is_fading: bool) -> tuple[Colour, float]:
    """`purple` is None, dormant or living."""
    history = history_of(shade)
    if "o" not in history:
        return _BLACK, 0
    if shade >= SETTLED_BITS:
        age_class = (shade - SETTLED_BITS) >> 1
        colour, strength, purple_strength = _BLUES_BY_AGE[age_class], 1.0, 1.0
    elif history.startswith(("o.o.", ".o.o")):  # A blinker's two phases nearly match, so that it shimmers.
        colour = _BLUES_BY_AGE[3]
        strength = purple_strength = 0.8 if history[0] == "o" else 0.58
    elif history.startswith("o.."):
        colour, strength, purple_strength = (255, 130, 70) if hot else (250, 160, 66), 1.0, 1.08
    elif history[0] == "o" and not is_fading:
        colour, strength, purple_strength = _BLUES_BY_AGE[0], 1.0, 1.0
    elif history.startswith("ooo."):
        colour, strength, purple_strength = (70, 130, 200), 0.7, 0.85
    elif history[0] == "o":
        colour, strength, purple_strength = look.palette.hot if hot else (240, 120, 36), 0.78, 0.9
    else:
        was_settled = "oooo" in history
        colour = _BLUES_BY_AGE[4] if was_settled else (235, 50, 24) if hot else (240, 88, 22)
        strength = purple_strength = _EMBER_FADE[history.index("o") - 1]
    if purple is None:
        return colour, strength
    living = (200, 132, 255) if history[0] == "o" else (146, 56, 250)  # Its own glow adds the rest.
    return living if purple else look.palette.dormant_purple, purple_strength


def _flat(look: Look, shade: int, hot: bool, purple: bool | None) -> tuple[Colour, float]:
    palette, dead_for = look.palette, history_of(shade).find("o")
    if not 0 <= dead_for <= len(look.ghosts):
        return _BLACK, 0
    strength = look.ghosts[dead_for - 1] if dead_for else 1
    if purple is not None:
        return palette.living_purple if purple else palette.dormant_purple, strength
    if dead_for:
        return palette.ghost, strength
    if shade & NEW_BIT:
        return palette.hot if hot else palette.new, strength
    return palette.settled, strength
