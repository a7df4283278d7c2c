"""The icon: a glider of glowing beads, in a tile of night sky."""

import numpy as np
from PIL import Image

from galaxies.light.palettes import ORIGINAL
from galaxies.patterns.catalogue import named

# Lengths are shares of the icon's side.
_SPACING, _BEAD, _GLOW, _TILE = 0.225, 0.083, 0.15, 0.47
_NIGHT, _HAZE = (7, 8, 22), (26, 22, 70)


def icon(side: int) -> Image.Image:
    y, x = (np.mgrid[:side, :side][..., None] + 0.5) / side - 0.5
    light = np.array(_NIGHT) + np.array(_HAZE) * np.exp(-7 * (x**2 + y**2))
    for index, (column, row) in enumerate(named("glider").cells - 1):
        distance = np.hypot(x - _SPACING * column, y - _SPACING * row)
        bead = np.clip((_BEAD - distance) * side + 0.5, 0, 1)
        glow = 0.42 * np.exp(-((distance / _GLOW) ** 2))
        heart = np.exp(-((distance / (0.62 * _BEAD)) ** 2))
        light += (0.55 * bead + glow) * np.array(ORIGINAL.new if index % 2 else ORIGINAL.settled) + 120 * heart
    opacity = 255 * np.clip((_TILE - (np.abs(x) ** 5 + np.abs(y) ** 5) ** (1 / 5)) * side + 0.5, 0, 1)
    return Image.fromarray(np.dstack((light, opacity)).clip(0, 255).astype(np.uint8))
