"""The colours of the sky, as they follow from a palette and a mood."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from galaxies.geometry.arrays import Floats
from galaxies.light.palettes import Palette, deepened
from galaxies.scenes.gas import COLOURS

Colour = tuple[float, float, float]

# Purple, in linear light.
PURPLE_ARMS, PURPLE_CLUSTERS, PURPLE_CORE = (0.15, 0.04, 1.2), (1.1, 0.46, 1.7), (0.62, 0.28, 0.72)
DORMANT_HAZE = (0.17, 0.1, 0.26)

# Purple as shown, from 0 to 255.
PURPLE_STAR = (226, 160, 255)
LIVING, LIVING_NEW, LIVING_EMBER = (216, 142, 255), (240, 170, 255), (146, 50, 250)
DORMANT, DORMANT_GLOW = Palette.dormant_purple, (44, 26, 60)
PURPLE_KNOT, PURPLE_HEART, PURPLE_GLOW = (240, 90, 255), (255, 220, 255), (150, 50, 255)

_GAMMA = 2.2
_AGE_POWERS = np.linspace(0.55, 1.36, 8).tolist()


@dataclass(frozen=True, eq=False)
class SkyColours:
    """The colours of every part of the sky, worked out from a palette."""

    # In linear light.
    core: Colour
    disc: Colour
    arms: Colour
    clusters: Colour
    ridges: Colour
    dust_opacity: Colour
    shells: tuple[Colour, ...]  # Of a bulge, from the inside. Faint light must be deep in colour, or it is mud.
    gases: dict[str, Colour]

    # As shown. Each pair is for the usual speeds and for top speed.
    new: tuple[Colour, Colour]
    young: tuple[Colour, Colour]
    ember: tuple[Colour, Colour]
    cold_ember: tuple[Colour, Colour]
    knot: tuple[Colour, Colour]
    knot_heart: Colour
    settled_by_age: tuple[Colour, ...]
    settled_glow: Colour
    stars: tuple[Colour, ...]


@lru_cache(maxsize=4)
def sky_colours(palette: Palette) -> SkyColours:
    new, hot, settled = palette.new, palette.hot, palette.settled
    red, green, blue = (-math.log(max(part, 1e-3)) for part in _linear(palette.dust))
    return SkyColours(
        core=_linear(palette.core),
        disc=_linear(palette.disc),
        arms=_linear(palette.arms),
        clusters=_linear(palette.clusters),
        ridges=_linear(palette.knots),
        dust_opacity=(red, green, blue),
        shells=tuple(
            map(_linear, (palette.core, deepened(palette.disc, 1.15), deepened(palette.disc, 1.7), palette.arms))
        ),
        gases={name: _linear(getattr(palette, name)) for name in COLOURS},
        new=(deepened(new, 0.95), deepened(hot, 0.88)),
        young=(deepened(new, 1.4), deepened(hot, 1.15)),
        ember=(deepened(new, 1.95), deepened(hot, 1.5)),
        cold_ember=(deepened(new, 3.2), deepened(hot, 2.4)),
        knot=(palette.knots, deepened(palette.knots, 1.45)),
        knot_heart=deepened(palette.knots, 0.17),
        settled_by_age=tuple(deepened(settled, power) for power in _AGE_POWERS),
        settled_glow=deepened(settled, 1.3),
        stars=(deepened(settled, 0.52), deepened(settled, 0.24), deepened(palette.core, 0.2), deepened(new, 0.37)),
    )


class Mood(NamedTuple):
    """What colours the whole picture, beyond the state of each cell."""

    ease: float = 1.0  # From the last generation, at 0, to this one.
    heat: float = 0.0  # 1 at top speed, when orange leans to red.
    purple: float = 1.0  # 0 dormant, 1 living, and up to 1.6 in the flash of waking.
    exact: bool = False  # For the editor: dead cells are dark at once.
    has_embers: bool = False  # Dying is a state of its own, and so is brighter, and shows in the editor too.
    has_glow: bool = True  # Round the cells, close up.
    eases_all: bool = True  # Otherwise generations are so quick that all but the beads need change only with them.


def mixed(first: Colour, second: Colour, share: float) -> Floats:
    """Return the colour that is `share` of the way from `first` to `second`, kept between 0 and 255."""
    start, end = np.array((first, second), np.float32)
    return (start + float(share) * (end - start)).clip(0, 255)


def _linear(colour: Colour) -> Colour:
    red, green, blue = (float((part / 255) ** _GAMMA) for part in colour)
    return red, green, blue
