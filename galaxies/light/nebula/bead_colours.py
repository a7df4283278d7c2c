"""What colour each of the 256 shades is as a bead. Moods are only blends of tables."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from galaxies.life.arrays import Floats
from galaxies.light.nebula import colours
from galaxies.light.nebula.colours import Colour, Mood
from galaxies.light.nebula.lit_cells import ALIVE_BIT, PURPLE_BIT

# Takes a cell's life as ones and zeros, newest first, and whether it is hot. Gives a colour and a strength.
_Colouring = Callable[[str, bool], tuple[Colour, float]]

_EMBER_FADE = (0.34, 0.17, 0.07, 0, 0, 0)
_SHIMMER = 0.85, 0.55  # A blinker's two phases nearly match.
_MIDDLE_AGED = "1111010"


def bead_colours(mood: Mood, calm: float, stirring: float) -> Floats:
    """[shade, channel] from 0 to 255, with one strength for blue beads and another for orange ones."""
    if mood.exact:
        return _blended(_table(_exact_bead), 1.0, mood) * (np.arange(256) >= ALIVE_BIT)[:, None]
    return _blended(_weighted(calm, stirring), mood.ease, mood)


@lru_cache(maxsize=1)
def _weighted(calm: float, stirring: float) -> Floats:
    table = _table(_bead)
    ordinary = table[:, :1, :1, ::2].repeat(2, axis=3)
    return table * np.where(ordinary[..., 2:] > ordinary[..., :1], np.float32(calm), np.float32(stirring))


def _blended(table: Floats, ease: float, mood: Mood) -> Floats:
    for share in (ease, mood.heat, mood.purple):
        table = table[0] + float(share) * (table[1] - table[0])
    return table.clip(0, 255)


@cache
def _table(colouring: _Colouring) -> Floats:
    """Indexed by [is it now, is it hot, is purple living, shade, channel]."""
    table = np.zeros((2, 2, 2, 256, 3), np.float32)
    for is_now, hot, life in np.ndindex(2, 2, 128):
        history = f"{life:07b}" if is_now else _one_earlier(f"{life:07b}")
        if "1" in history:
            colour, strength = colouring(history, bool(hot))
            table[is_now, hot, :, life << 1] = np.multiply(colour, strength)
            table[is_now, hot, :, life << 1 | PURPLE_BIT] = np.multiply((colours.DORMANT, _living(history)), strength)
    return table


def _one_earlier(history: str) -> str:
    if history.startswith("1111"):
        return history
    return _MIDDLE_AGED if history.startswith("01111") else history[1:] + "0"


def _living(history: str) -> Colour:
    if history.startswith("100"):
        return colours.LIVING_NEW
    return colours.LIVING if history[0] == "1" else colours.LIVING_EMBER


def _bead(history: str, hot: bool) -> tuple[Colour, float]:
    if history.startswith("1111"):
        return colours.BLUES_BY_AGE[int(history[4:], 2)], 1
    if history.startswith(("10101", "01010")):
        return colours.BLUES_BY_AGE[3], _SHIMMER[history[0] == "0"]
    if history.startswith("100"):
        return colours.HOT_NEW if hot else colours.NEW, 1
    if history.startswith("1110"):
        return colours.BLUES_BY_AGE[1], 0.82
    if history[0] == "1":
        return colours.HOT_YOUNG if hot else colours.YOUNG, 0.9
    ember = colours.BLUES_BY_AGE[4] if "1111" in history else colours.HOT_EMBER if hot else colours.EMBER
    return ember, _EMBER_FADE[history.index("1") - 1]


def _exact_bead(history: str, hot: bool) -> tuple[Colour, float]:
    return _bead(history, hot) if history.startswith(("1111", "100")) else (colours.BLUES_BY_AGE[0], 1)
