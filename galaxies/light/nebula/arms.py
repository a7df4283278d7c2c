"""The blue light of the arms, the paler clouds of young stars in them, and the glow of their fiercest ridges."""

import numpy as np

from galaxies.life.arrays import Floats
from galaxies.light.nebula.blur import blurred, softened
from galaxies.light.nebula.noise import clouds

_NEAR_STIR, _WIDE_STIR = (1.5, 3.0), (6, 1.3)  # Spreads in coarse texels, and strengths.
# Each source has one strength when alone, and gains a second for each unit of stir round it.
_MIST, _LIFE, _YOUNG, _SETTLED = (0.3, 8), (0.9, 26), (40, 620), (0, 7)
_UNEVENNESS = 0.75
_BRIGHTEST = 0.085  # Averaged over the board.
_GLOWING, _HEAT = 0.03, 1100  # The lasting share of new cells at which a ridge begins to glow, and how steeply.
_SURROUNDINGS, _DROWNING = 5, 0.45  # A spread in texels, and the share of that which a ridge must rise above.
_HOTTEST = 2.2
_MOST_GLOW = 0.03  # Averaged over the board.


def stir(busy: Floats, calm: Floats, wrap: bool) -> Floats:
    """How lively the surroundings of each place are, from coarse maps."""
    near, wide = blurred(busy, _NEAR_STIR[0], wrap), blurred(busy + calm, _WIDE_STIR[0], wrap)
    return _NEAR_STIR[1] * near + _WIDE_STIR[1] * wide


def arms_and_clusters(busy: Floats, calm: Floats, stirred: Floats, wrap: bool) -> tuple[Floats, Floats]:
    def lit(source: Floats, strengths: tuple[float, float]) -> Floats:
        return source * (strengths[0] + strengths[1] * stirred)

    busy = softened(busy, wrap)
    arms = lit(stirred, _MIST) + lit(softened(softened(busy + 0.5 * calm, wrap), wrap), _LIFE)
    clusters = lit(busy * busy, _YOUNG) + lit(softened(calm, wrap), _SETTLED)
    # Life can be only so busy, which would leave an arm evenly bright all along.
    clusters *= np.exp(_UNEVENNESS * (clouds(busy.shape, seed=3, slope=1.6, largest=26) - 1 / 3))
    excess = max(1, float((arms + clusters).mean()) / _BRIGHTEST)
    arms /= excess
    clusters /= excess
    return arms, clusters


def ridges(busy: Floats, wrap: bool) -> Floats:
    """Fire that lasts, but is too narrow to make a core."""
    height = softened(softened(busy, wrap), wrap) - _DROWNING * blurred(busy, _SURROUNDINGS, wrap)
    glow = np.minimum(_HEAT * np.maximum(height - _GLOWING, 0) ** 2, _HOTTEST)
    glow += blurred(glow, 3, wrap)
    glow /= max(1, float(glow.mean()) / _MOST_GLOW)
    return glow
