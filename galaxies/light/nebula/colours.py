"""The colours of the sky, and the mood that shifts them."""

from dataclasses import dataclass

import numpy as np

from galaxies.life.arrays import Floats

Colour = tuple[float, float, float]

# In linear light.
CORE, DISC = (1.0, 0.68, 0.38), (1.0, 0.56, 0.19)
ARMS, CLUSTERS = (0.085, 0.29, 1.0), (0.36, 0.62, 1.0)
PURPLE_ARMS, PURPLE_CLUSTERS, PURPLE_CORE = (0.15, 0.04, 1.2), (1.1, 0.46, 1.7), (0.62, 0.28, 0.72)
DORMANT_HAZE = (0.17, 0.1, 0.26)
DUST_OPACITY = (0.66, 0.94, 1.2)  # Dust dims blue more than red.

# As shown, from 0 to 255.
NEW, HOT_NEW = (255, 158, 44), (255, 108, 40)
YOUNG, HOT_YOUNG = (255, 122, 26), (255, 80, 26)
EMBER, HOT_EMBER = (240, 92, 22), (235, 50, 24)
BLUES_BY_AGE = (
    (122, 184, 255), (110, 174, 255), (98, 164, 255), (86, 152, 255),
    (74, 140, 255), (62, 126, 252), (52, 112, 244), (44, 98, 234),
)  # fmt: skip
STARS = (132, 180, 255), (190, 216, 255), (255, 246, 232), (255, 204, 146)
PURPLE_STAR = (226, 160, 255)
LIVING, LIVING_NEW, LIVING_EMBER = (216, 142, 255), (240, 170, 255), (146, 50, 250)
DORMANT, DORMANT_GLOW = (96, 60, 122), (44, 26, 60)
KNOT, HOT_KNOT, PURPLE_KNOT = (255, 122, 58), (255, 84, 36), (240, 90, 255)
KNOT_HEART, PURPLE_HEART = (255, 232, 190), (255, 220, 255)
WARM_GLOW, HOT_GLOW, COOL_GLOW, PURPLE_GLOW = (255, 122, 30), (255, 76, 24), (44, 116, 255), (150, 50, 255)


@dataclass(frozen=True)
class Mood:
    """What colours the whole picture, beyond the state of each cell."""

    ease: float = 1.0  # From the last generation, at 0, to this one.
    heat: float = 0.0  # 1 at top speed, when orange leans to red.
    purple: float = 1.0  # 0 dormant, 1 living, and up to 1.6 in the flash of waking.
    exact: bool = False  # For the editor: dead cells are dark at once.
    glow_every: int = 1  # Generations for which the glow round the cells is kept. With 0 there is none.


def mixed(first: Colour, second: Colour, share: float) -> Floats:
    start, end = np.array((first, second), np.float32)
    return (start + float(share) * (end - start)).clip(0, 255)
