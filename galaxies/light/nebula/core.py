"""The golden light of a core, where life is thickest for longest. All maps and spreads here are in coarse texels."""

import numpy as np

from galaxies.life.arrays import Floats
from galaxies.light.nebula.blur import blurred

_CROWDED = 0.05  # A lasting share of new cells that only a core has.
_SURROUNDINGS, _STANDING_OUT = 8.5, 1.35  # A spread, and how many times busier than that a core must be.
_MOST_CROWD = 0.0005  # Averaged over the board.

# Spreads and strengths.
_HEART = 1.3, 60
_HALOS = (3.4, 175), (8.5, 230)
_MASS_SPREAD, _GREAT_MASS = 3, 0.006  # The crowd, so spread, of a core that has its whole halo.
_KEPT = 1.6  # How much brighter the heart of the smallest core is for having none.
_ROOMY = 80  # Texels a side. On a smaller board, halos shrink.
_FULL_DISC = 0.009  # The share of new cells at which a disc takes half of its halo's light.
_SHADOW_SPREAD, _HALF_LIT = 1.0, 0.0008  # A spread, and the share of new cells in it that shows half of the light.

_PEAK_SPREAD = 4
_USUAL_PEAK, _FAINTEST_PEAK = 1.7, 0.1
_NUCLEUS, _NUCLEUS_STEEPNESS = 7, 9


def core_light(burning: Floats, busy: Floats, wrap: bool) -> Floats:
    crowd = _crowd(burning, wrap)
    # A small core keeps its light to itself, or a few of them would turn the whole sky brown.
    greatness = np.minimum(blurred(crowd, _MASS_SPREAD, wrap) / _GREAT_MASS, 1)
    core = _HEART[1] * blurred(crowd * (1 + _KEPT * (1 - greatness)), _HEART[0], wrap)
    crowd *= greatness
    room = min(1, max(busy.shape) / _ROOMY) ** 0.7
    for spread, strength in _HALOS:
        # A core lights only the disc round it, so a small galaxy has a small halo.
        disc = (blurred(busy, 0.6 * room * spread, wrap) / _FULL_DISC) ** 2
        core += room**1.5 * strength * blurred(crowd, room * spread, wrap) * disc / (1 + disc)
    # Peaks are evened out, so that a small core burns too. Each is then sharpened, as it would be a flat plate.
    peak = _nearest_peak(core, wrap)
    nucleus = _NUCLEUS * (core / peak + 0.01) ** _NUCLEUS_STEEPNESS
    # Where nothing at all lives there is nothing to light, so a shadow stays black however near the fire it is.
    matter = blurred(busy, _SHADOW_SPREAD, wrap)
    return core * np.sqrt(_USUAL_PEAK / (peak + _FAINTEST_PEAK)) * (1 + nucleus) * matter / (matter + _HALF_LIT)


def _crowd(burning: Floats, wrap: bool) -> Floats:
    """A core stands out from all round it. A fresh soup, which is crowded everywhere, has none."""
    threshold = np.maximum(_CROWDED, _STANDING_OUT * blurred(burning, _SURROUNDINGS, wrap))
    crowd = np.maximum(blurred(burning, 0.8, wrap) - threshold, 0)
    crowd /= max(1, float(crowd.mean()) / _MOST_CROWD)
    return crowd


def _nearest_peak(core: Floats, wrap: bool) -> Floats:
    """About its height: an average in which the brightest places count for far the most."""
    weight = (core + 0.01) ** 4
    average = blurred(weight * core, _PEAK_SPREAD, wrap) / blurred(weight, _PEAK_SPREAD, wrap)
    peak: Floats = np.maximum(1.25 * average, core, dtype=np.float32)
    return peak + 0.02
