"""Bulges: the round part of each core, as a volume of light that stands above and below the disc."""

from typing import NamedTuple

import numpy as np

from galaxies.geometry.arrays import Array, Floats
from galaxies.geometry.filters import rise, sampled, smoothstep
from galaxies.geometry.view import View
from galaxies.light.nebula.handover import Ramp

MOST_BULGES = 10
FLATNESS = 0.68  # Height to width.
# A bulge is nested Gaussians. Each has a radius and a peak, as shares of the core's.
SHELLS = np.array(((0.36, 1.8), (0.75, 0.62), (1.45, 0.1), (3.8, 0.011)), np.float32)

_FAINTEST = 0.35, 0.9  # Peaks between which a core gains its bulge.
_NARROWEST = 0.6, 0.8  # The same for its narrowest width, as a share of its usual width. A ridge or a ring has none.
_RADII, _ANGLES = np.arange(0.25, 12, 0.25), np.linspace(0, 2 * np.pi, 16, endpoint=False)  # In texels, and radians.
_TAKEN, _TAKEN_RADIUS = 0.66, 1.9  # The share of the disc's own core light that a bulge stands for, and how far out.
_LOOMING = 0.47  # A shell's radius, as a share of its distance, at which half of its light is gone.


class Core(NamedTuple):
    """A round peak in a map of core light. Lengths are in the map's texels."""

    x: float
    y: float
    radius: float  # At which its light has halved.
    peak: float
    roundness: float  # From 0 to 1.


class Bulges(NamedTuple):
    """Some bulges, as parallel arrays. Lengths are in cells."""

    x: Floats
    y: Floats
    radius: Floats
    light: Floats  # Linear, as [bulge, shell, channel].

    def dimmed(self, share: Array | float) -> "Bulges":
        return self._replace(light=(self.light.T * share).T.astype(np.float32))


_NONE = np.empty(0, np.float32)
NO_BULGES = Bulges(_NONE, _NONE, _NONE, np.empty((0, len(SHELLS), 3), np.float32))


def round_cores(light: Floats) -> list[Core]:
    """Return the brightest round peaks of a map of core light."""
    around = np.lib.stride_tricks.sliding_window_view(np.pad(light, 2), (5, 5))
    is_peak = around.reshape(*light.shape, -1).argmax(axis=2) == 12  # The middle one, and of equals only the first.
    rows, columns = np.nonzero((light > _FAINTEST[0]) & is_peak)
    brightest = np.argsort(-light[rows, columns])[: 2 * MOST_BULGES]
    cores = (_core_at(light, around[row, column], row, column) for row, column in np.c_[rows, columns][brightest])
    return [core for core in cores if core.roundness][:MOST_BULGES]


def left_to_the_disc(cores: list[Core], shape: tuple[int, ...]) -> Floats:
    """Return the share of the core light at each texel that stays in the disc, once the bulges have theirs."""
    (rows, columns), left = np.indices(shape, np.float32) + 0.5, np.ones(shape, np.float32)
    for x, y, radius, _, roundness in cores:
        squared = ((columns - x) ** 2 + (rows - y) ** 2) / (_TAKEN_RADIUS * radius) ** 2
        left *= 1 - _TAKEN * roundness / (1 + squared * squared)
    return left


def mixed_bulges(first: Bulges, second: Bulges, blend: float) -> Bulges:
    return Bulges(*map(np.concatenate, zip(first.dimmed(1 - blend), second.dimmed(blend), strict=True)))


def in_view(bulges: Bulges, view: View, ramp: Ramp) -> Bulges:
    """Return the bulges with the light that they have in a view. Close up they clear, as they would be only a fog."""
    x, y, height = view.eye
    distance = np.sqrt((bulges.x - x) ** 2 + (bulges.y - y) ** 2 + height**2)
    looming = np.outer(bulges.radius / (_LOOMING * distance), SHELLS[:, 0])
    strength = ramp.at(view.focal_length / distance)[:, None] / (1 + looming**4)
    return bulges._replace(light=bulges.light * strength[..., None])


def bulge_light(bulges: Bulges, view: View, rays: tuple[Array, Array, Array], ground: Array) -> tuple[Array, Array]:
    """Return the light along some rays, as [channel, ...], and how much of it, summed, comes from behind the dust.

    `ground` is the depth at which each ray meets the dust. A Gaussian's sum along a line is again a Gaussian.
    """
    light, behind = np.zeros((3, *ground.shape), np.float32), np.zeros(ground.shape, np.float32)
    if not bulges.light.any():
        return light, behind
    # In a space stretched upwards, the bulges are balls.
    dx, dy, dz = rays[0], rays[1], rays[2] * (1 / FLATNESS)
    stretch = np.sqrt(dx * dx + dy * dy + dz * dz)
    path = np.sqrt(dx * dx + dy * dy + rays[2] ** 2) / (stretch * FLATNESS)
    for x, y, radius, shells in zip(*(part.tolist() for part in bulges[:3]), bulges.light, strict=True):
        ox, oy, oz = x - view.eye[0], y - view.eye[1], -view.eye[2] / FLATNESS
        along = np.maximum((ox * dx + oy * dy + oz * dz) / stretch, 0)
        missed_by, past_dust = ox * ox + oy * oy + oz * oz - along * along, along - ground * stretch
        for size, colour in zip((radius * SHELLS[:, 0]).tolist(), shells, strict=True):
            amount = path * np.exp(np.maximum(missed_by * (-1 / size**2), -30))
            light += np.multiply.outer(colour, amount)
            behind += colour.sum() * amount * smoothstep(0.5 + past_dust * (0.36 / size))
    return light, behind


def _core_at(light: Floats, around: Floats, row: int, column: int) -> Core:
    peak = float(light[row, column])
    weights = np.maximum(around - 0.6 * peak, 0)
    down, across = (np.indices(around.shape) - 1.5).reshape(2, -1) @ weights.ravel() / weights.sum()
    x, y = float(column + across), float(row + down)
    rings = np.outer(np.cos(_ANGLES), _RADII), np.outer(np.sin(_ANGLES), _RADII)
    profiles = sampled(light[..., None], x + rings[0], y + rings[1])[0]
    reaches = _RADII[0] * (0.5 + np.logical_and.accumulate(profiles > peak / 2, axis=1).sum(axis=1))
    widths = (reaches + np.roll(reaches, len(reaches) // 2)) / 2
    roundness = rise(np.array(peak), *_FAINTEST) * rise(widths.min() / widths.mean(), *_NARROWEST)
    return Core(x, y, float(widths.min() + np.median(widths)) / 2, peak, float(roundness))
