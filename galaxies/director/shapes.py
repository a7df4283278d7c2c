"""Random arrangements of cells, for keys, modes and scenes alike."""

import numpy as np

from galaxies.life.arrays import Cells, Mask, cells_of
from galaxies.life.boxes import Box
from galaxies.life.pattern import Pattern


def speckle(rng: np.random.Generator, field: Box, share: float) -> Mask:
    """A random share of a box's cells."""
    return rng.integers(2**16, size=(field.height, field.width), dtype=np.uint16) < round(share * 2**16)


def disc(rng: np.random.Generator, diameter: int, share: float = 0.42) -> Pattern:
    across = np.arange(diameter) - (diameter - 1) / 2
    inside = np.hypot(across, across[:, None]) <= diameter / 2
    return Pattern(cells_of(inside & (rng.random(inside.shape) < share)))


def line(length: int) -> Pattern:
    return Pattern(cells_of(np.ones((1, length), bool)))


def kaleidoscope_line(rng: np.random.Generator, field: Box) -> Cells:
    """Its length is as odd or even as the width, so that all such lines share one mirror."""
    gap = round(field.width * (1 - rng.uniform(0.1, 0.66)) / 2)
    return line(max(1, field.width - 2 * gap)).cells + np.array((field.left + gap, field.centre[1]))
