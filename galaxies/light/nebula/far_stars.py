"""The stars round a scene, at two depths: a halo, which slides past as the camera moves, and a sky at infinity."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from galaxies.geometry.arrays import Floats
from galaxies.geometry.boxes import Board
from galaxies.geometry.view import Point, View
from galaxies.light.nebula.gas import Sheet, clear_of_dust
from galaxies.light.nebula.stars import BRIGHTEST, NO_STARS, STEADY, Stars

_SKY_STARS, _HALO_STARS = 22_000, 2600  # For a large picture.
_INFINITY = 1e6  # Cells.
_HIGHEST = 0.55  # The sine of the angle above the horizon beyond which no shot looks.
_HALO_SPREADS = 0.36, 0.36, 0.2  # As shares of the board's longer side.
_FAINTEST, _TAIL = 0.3, 0.52  # The share of stars brighter than b falls as b ** (-1 / _TAIL).


@dataclass(frozen=True, eq=False)
class FarStars(Stars):
    """Stars that lie off the board."""

    height: Floats


NO_FAR_STARS = FarStars(NO_STARS.x, NO_STARS.y, NO_STARS.kind, NO_STARS.brightness, NO_STARS.x)


@lru_cache(maxsize=2)
def far_stars(board: Board, size: Point) -> FarStars:
    """Return the stars round a board. A small picture has fewer, as each takes a pixel."""
    rng, share = np.random.default_rng(7), min(1, size[0] * size[1] / 2e6) ** 0.8
    count = round(share * _SKY_STARS)
    rise, bearing = rng.uniform(-1, _HIGHEST, count), np.exp(2j * np.pi * rng.random(count))
    level = np.sqrt(1 - rise**2) * bearing
    sky = _INFINITY * np.column_stack((level.real, level.imag, rise))
    halo = rng.normal(size=(round(share * _HALO_STARS), 3)) * _HALO_SPREADS * max(board.width, board.height)
    middle = np.array((board.width, board.height, 0)) / 2
    x, y, height = (np.concatenate((sky, halo)) + middle).T.astype(np.float32, "C")
    luck, colour = rng.random((2, len(x)), np.float32)
    brightness = np.minimum(_FAINTEST * (luck + 1e-4) ** -_TAIL, BRIGHTEST)
    return FarStars(x, y, STEADY | (colour * 4).astype(np.uint8) << 3, brightness, height)


def behind_dust(stars: FarStars, sheets: tuple[Sheet, ...], view: View) -> FarStars:
    """Return the stars, dimmed by whatever dust of a scene's own lies in the same part of the picture."""
    if not sheets:
        return stars
    across, down, _ = view.project(stars.x, stars.y, stars.height)
    seen = np.flatnonzero((np.abs(across / view.size[0] - 0.5) < 0.6) & (np.abs(down / view.size[1] - 0.5) < 0.6))
    brightness = stars.brightness.copy()
    brightness[seen] *= clear_of_dust(sheets, *view.places(across[seen], down[seen]))
    return replace(stars, brightness=brightness)
