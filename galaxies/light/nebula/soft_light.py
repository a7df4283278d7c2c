"""The soft light along each ray: the disc, layers of mist above and below it, and the bulges.

The disc has fine detail. All else is `air`, which is smooth, so painters work it out for only a few of their pixels.
The shaders air.frag and soft.frag hold the same formulas.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from galaxies.geometry.arrays import Array, Bytes, Floats
from galaxies.geometry.filters import rise, sampled
from galaxies.geometry.view import View
from galaxies.light.nebula.bulges import Bulges, bulge_light, in_view, mixed_bulges
from galaxies.light.nebula.gas import LitGas
from galaxies.light.nebula.handover import Handover

MIST_LAYERS = (-30, 0.06), (-12, 0.08), (7, 0.04), (17, 0.025)  # Heights in cells, and shares of the mist.

# The tone curve divides by these: a constant, the channel itself, which lets the brightest places bleach, and the
# highest channel, which keeps the hue.
SHOULDER, BLEACHING, HUE_KEEPING = 0.56, 0.8, 0.12
BLACK = 0.022  # Shown levels below this are cut off, so that the sky is truly black.
THICKENING = 0.29  # The light of a slanting ray would grow by a power of 0.5, if none were absorbed.
GRAZING = 0.012  # Keeps the path of a level ray through the disc finite.
MIST_FADE = 0.03, 0.16  # Slants between which the layers come in. Edge on, each would be a line.
DARKENING = 1.6  # How much darker dust is to a slanting ray.
DUST_ABOVE = 0.7  # How much the dust dims the upper layers, among which it also lies.
VEILING = 1.2  # How much of the disc a bulge's light hides. Gold only added to blue would look purple.


@dataclass(frozen=True, eq=False)
class HazeMaps:
    """The slow light of a universe at one moment. Each map covers the board, and goes round with a torus."""

    disc: Bytes  # [row, column] of red, green and blue as shown, and how much the dust hides.
    clarity: Bytes  # [row, column] of how clearly stars show.
    mist: Floats  # [row, column, channel] of linear light, blurred.
    bulges: Bulges
    gas: LitGas

    def towards(self, other: "HazeMaps", blend: float) -> "HazeMaps":
        """Return a mix of these maps and others."""
        bulges = mixed_bulges(self.bulges, other.bulges, blend)
        mist = self.mist + np.float32(blend) * (other.mist - self.mist)
        disc, gas = mixed_bytes(self.disc, other.disc, blend), self.gas.towards(other.gas, blend)
        return replace(self, disc=disc, mist=mist, bulges=bulges, gas=gas)


def mixed_bytes(first: Bytes, second: Bytes, blend: float, gain: float = 1) -> Bytes:
    """Return a mix of two images. Each byte has its own point of rounding, or many would change in the same frame."""
    whole = round(256 * gain)
    share = round(whole * blend)
    total = np.multiply(first, whole - share, dtype=np.uint16)
    total += np.multiply(second, share, dtype=np.uint16)
    total += _rounding(total.shape)
    total >>= 8
    return total.astype(np.uint8)


def air(haze: HazeMaps, view: View, handover: Handover, across: Array, down: Array) -> Floats:
    """Return the smooth part of the light at some points of the picture, as [part, ...].

    The parts are its linear red, green and blue, the share of those that dust can hide, the strength of the disc as
    shown, and the factor by which the disc's linear light grows with the ray's path through it.
    """
    (x, y, height), rays = view.eye, view.rays(across, down)
    slant = np.maximum(-rays[2], 1e-4)
    path = ((1 + GRAZING) / (np.minimum(slant, 1) ** 2 + GRAZING)) ** THICKENING
    side_from_one_up = view.focal_length * slant * np.sqrt(np.minimum(slant, 1))
    light, behind = bulge_light(in_view(haze.bulges, view, handover.bulges), view, rays, height / slant)
    veil = 1 / (1 + VEILING * (light.sum(axis=0) - behind))
    if handover.mist.far:
        rows, columns, _ = haze.mist.shape
        thickness = path * veil * rise(slant, *MIST_FADE)
        for level, share in MIST_LAYERS:
            above = max(height - level, 1e-3)
            depth, fading = above / slant, min(1, above / abs(level))
            places = (
                (x + depth * rays[0]) * (columns / view.board.width),
                (y + depth * rays[1]) * (rows / view.board.height),
            )
            layer = sampled(haze.mist, *places) * (
                share * fading * thickness * handover.mist.at(side_from_one_up / min(above, height))
            )
            light += layer
            behind += (1 if level < 0 else DUST_ABOVE) * layer.sum(axis=0)
    strength = handover.haze.at(side_from_one_up / height) * (rays[2] < 0)
    return np.stack((*light, behind / (light.sum(axis=0) + 1e-9), strength, path * veil)).astype(np.float32)


def starlight(disc: Floats, air: Floats) -> Floats:
    """Return linear light, as [channel, ...], from samples of the disc's four channels and of the `air`."""
    light, hidden, strength, path = air[:3], air[3], air[4], air[5]
    # Dim light looks grey, so the disc deepens in colour as it fades.
    levels = disc[:3] * ((1 - strength) * strength / (disc[:3].max(axis=0) + 1e-3))
    levels += strength * strength
    levels *= disc[:3]
    linear = _linear(levels)
    linear *= path
    linear /= 1 + np.maximum(path - 1, 0) * (DARKENING / 255) * disc[3]
    linear += light * (1 - hidden * strength * disc[3] * (1 / 255))
    return linear


def shown(linear: Floats) -> Floats:
    """Return linear light, as [channel, ...], through the tone curve and from 0 to 255."""
    divisor = BLEACHING * linear
    divisor += SHOULDER + HUE_KEEPING * linear.max(axis=0)
    levels: Floats = np.sqrt(np.divide(linear, divisor, out=divisor), out=divisor)
    levels *= 255 * (1 + BLACK)
    levels -= 255 * BLACK
    return levels.clip(0, 255, out=levels)


@lru_cache(maxsize=3)
def _rounding(shape: tuple[int, ...]) -> Array:
    return np.random.default_rng(0).integers(256, size=(*shape[:2], 1), dtype=np.uint8).repeat(shape[2], axis=2)


def _linear(levels: Floats) -> Array:
    """Return the linear light that `shown` turns into these levels."""
    squares = levels + np.float32(255 * BLACK) * np.minimum(levels, 1)
    squares *= squares
    full = (255 * (1 + BLACK)) ** 2
    highest = squares.max(axis=0)
    squares /= full - BLEACHING * squares
    squares *= SHOULDER * (1 + HUE_KEEPING * highest / (full - (BLEACHING + HUE_KEEPING) * highest))
    return squares
