"""The colours of all 256 kinds of star and of bead, as recipes. A graphics card mixes them for itself."""

from typing import NamedTuple

import numpy as np

from galaxies.life.arrays import Floats
from galaxies.light.nebula.lit_cells import SETTLED_BITS

GLITTER_GROUPS = 16
_GROUPS = (np.arange(256) >> 1) % GLITTER_GROUPS  # They go by a star's colour and glitter.
_DARK = np.zeros((2, 256, 3), np.float32)


class StarTones(NamedTuple):
    ends: Floats = _DARK  # Of the easing, as [end, kind, channel].
    blend: float = 1.0
    strength: float = 1.0
    glitter: tuple[float, ...] = (1.0,) * GLITTER_GROUPS  # A factor for each group.

    def colours(self) -> Floats:
        """[kind, channel]."""
        factors = self.strength * np.array(self.glitter, np.float32)
        return _eased(self.ends, self.blend) * factors.take(_GROUPS)[:, None]


class BeadTones(NamedTuple):
    ends: Floats = _DARK  # Of the easing, as [end, shade, channel].
    blend: float = 1.0
    boosts: tuple[float, float] = (1.0, 1.0)  # Factors for stirring beads and for settled ones.

    def colours(self) -> Floats:
        """[shade, channel]."""
        colours = _eased(self.ends, self.blend)
        colours[:SETTLED_BITS] *= self.boosts[0]
        colours[SETTLED_BITS:] *= self.boosts[1]
        return np.minimum(colours, 255, out=colours)


def _eased(ends: Floats, blend: float) -> Floats:
    start, end = ends
    colours: Floats = start + blend * (end - start)
    return colours
