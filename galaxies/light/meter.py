"""Tells how bright a frame will be, on average, without painting it."""

import math

import numpy as np

from galaxies.director.view import View
from galaxies.latest import Latest
from galaxies.life.arrays import Array
from galaxies.light.colouring import Mood, shade_colours
from galaxies.light.looks import Look
from galaxies.light.shades import ALIVE_BIT, Shades

_LUMA = np.array((0.2126, 0.7152, 0.0722)) / 255
_SAMPLES = 12_000
# Glow and flame soon fill the space between cells: the most that each adds, and how quickly it gets there.
_GLOW, _GLOW_REACH = 0.45, 6
_FLAME, _FLAME_REACH = 0.7, 9


class Meter:
    def __init__(self) -> None:
        self._shares = Latest[Array]()

    def level(self, shades: Shades, view: View, look: Look, mood: Mood, has_flame: bool) -> float:
        """As a share of full scale. It errs on the bright side."""
        shares = self._shares.get((shades, view), lambda: _shares_of_shades(shades, view))
        level = float(shares @ (shade_colours(look, mood) @ _LUMA))
        if look.glows:
            level += _GLOW * (1 - math.exp(-_GLOW_REACH * level))
        if has_flame:
            level += _FLAME * (1 - math.exp(-_FLAME_REACH * shares[ALIVE_BIT:].sum()))
        _, _, width, height = view.rect
        return level * min(1, width / view.size[0]) * min(1, height / view.size[1])


def _shares_of_shades(shades: Shades, view: View) -> Array:
    visible = shades.seen_in(view)
    # Lattices of a prime pitch do not fall in step with stripes or checks.
    pitch = next((prime for prime in (17, 11, 7, 5, 3) if visible.size >= _SAMPLES * prime**2), 1)
    sample = visible[::pitch, ::pitch]
    return np.bincount(sample.ravel(), minlength=256) / sample.size
