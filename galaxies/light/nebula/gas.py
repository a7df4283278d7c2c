"""The light of a scene's gas: flat sheets at different heights, which shine as brightly as the life lights them.

The shader gas.frag holds the same formulas.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from galaxies.geometry.arrays import Array, Bytes, Floats
from galaxies.geometry.filters import rise, sampled
from galaxies.geometry.view import View
from galaxies.light.nebula.handover import Ramp
from galaxies.scenes.gas import BRIGHTEST

EDGE_ON = 0.015, 0.07  # Slants between which a sheet comes in. Edge on, it would be a line.
GREENING = 1.5  # Red and blue gas together would look purple, so green is kept up to this times r * b / (r + b).


class Sheet(NamedTuple):
    """One layer of gas, as it lies at one moment.

    Its images are [row, column] of three amounts of gas and how much the dust hides. An amount is the cube of its byte,
    scaled up to `BRIGHTEST`, which leaves fine steps for faint gas.
    """

    image: Bytes
    sketch: Bytes  # A small, blurred version.
    colours: tuple[str, ...]  # The names of its three gases' colours in a palette.
    height: float  # In cells.
    to_image: Array  # The 3x3 matrix from a place on the board to shares of the image's sides.
    strength: float


@dataclass(frozen=True, eq=False)
class LitGas:
    """Some sheets, and the light that the life sheds on them."""

    sheets: tuple[Sheet, ...]
    lamp: Floats  # Over the board, as [row, column] of the light from ordinary life and from purple.
    tints: dict[str, tuple[float, float, float]]  # Linear light, by name.
    purple: Floats  # The 3x3 matrix from the colour of gas to its colour in purple's light.

    def towards(self, other: "LitGas", blend: float) -> "LitGas":
        """Return a mix of this gas and another. A sheet that is in both moves, and any other fades."""
        former = {id(sheet.image): sheet for sheet in self.sheets}
        sheets = []
        for sheet in other.sheets:
            was = former.pop(id(sheet.image), sheet._replace(strength=0))
            to_image = was.to_image + blend * (sheet.to_image - was.to_image)
            strength = was.strength + blend * (sheet.strength - was.strength)
            sheets.append(sheet._replace(to_image=to_image, strength=strength))
        sheets += [sheet._replace(strength=(1 - blend) * sheet.strength) for sheet in former.values()]
        lamp = self.lamp + np.float32(blend) * (other.lamp - self.lamp)
        purple = self.purple + np.float32(blend) * (other.purple - self.purple)
        return replace(other, sheets=tuple(sheets), lamp=lamp, purple=purple)

    def back_to_front(self, view: View) -> list[Sheet]:
        """Return the sheets that show, in the order in which they are painted."""
        shown = (sheet for sheet in self.sheets if sheet.strength)
        return sorted(shown, key=lambda sheet: -abs(view.eye[2] - sheet.height))

    def colours_of(self, sheet: Sheet) -> Floats:
        """Return the matrix from the cubes of a sheet's first three bytes to linear light."""
        return np.array([self.tints[name] for name in sheet.colours], np.float32).T * np.float32(BRIGHTEST / 255**3)


def shining(gas: LitGas, sheet: Sheet, view: View, ramp: Ramp, across: Array, down: Array) -> Floats:
    """Return factors for a sheet at some points of the picture: for its own colours, for purple, and for its dust."""
    x, y, slant = view.crossing(sheet.height, across, down)
    # One that lies deep stays in sight further, as a landscape under the cells, but clears before the nearest of them.
    away = abs(view.eye[2] - sheet.height)
    distance = max(1e-3, math.sqrt(away * view.eye[2]) if sheet.height < 0 else away)
    strength = sheet.strength * ramp.at(view.focal_length / distance * slant * np.sqrt(np.minimum(slant, 1)))
    strength *= rise(slant, *EDGE_ON)
    rows, columns, _ = gas.lamp.shape
    lit = sampled(gas.lamp, x * (columns / view.board.width), y * (rows / view.board.height))
    return np.stack((*(lit * strength * strength), strength)).astype(np.float32)


def gas_light(gas: LitGas, sheets: Iterable[tuple[Sheet, Floats, Floats]], behind: Floats) -> tuple[Floats, Array]:
    """Return linear light, as [channel, ...], with some sheets laid over it, and the share that their dust lets by.

    With each sheet come samples of its image, as [channel, ...], and its `shining` there.
    """
    light, stained, clear = np.zeros_like(behind), np.zeros_like(behind), np.ones_like(behind[0])
    for sheet, samples, (plain, purple, strength) in sheets:
        colour = np.tensordot(gas.colours_of(sheet), samples[:3] * samples[:3] * samples[:3], axes=1)
        if samples[3].any():
            through = np.maximum(1 - samples[3] * strength * (1 / 255), 0)
            for passing in (light, stained, clear):
                passing *= through
        light += colour * plain
        if purple.any():
            stained += colour * purple
    np.maximum(light[1], GREENING * light[0] * light[2] / (light[0] + light[2] + 1e-6), out=light[1])
    return light + np.tensordot(gas.purple, stained, axes=1) + behind * clear, clear


def sketch_at(sheet: Sheet, x: Array, y: Array) -> Floats:
    """Return a sheet's sketch at some places on the board, as [channel, ...]."""
    rows, columns, _ = sheet.sketch.shape
    across, down = (a * x + b * y + c for a, b, c in sheet.to_image[:2].tolist())
    return sampled(sheet.sketch.astype(np.float32), across * columns, down * rows)


def clear_of_dust(sheets: Iterable[Sheet], x: Array, y: Array) -> Array:
    """Return about how much light passes straight down through all the sheets, at some places on the board."""
    clear = np.ones(np.broadcast(x, y).shape, np.float32)
    for sheet in sheets:
        if sheet.sketch[..., 3].any():
            clear *= 1 - sheet.strength / 255 * sketch_at(sheet._replace(sketch=sheet.sketch[..., 3:]), x, y)[0]
    return clear
