"""Background pictures as the far sky of a scene, which turns as the camera does. air.frag holds the same formula."""

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.geometry.filters import sampled
from galaxies.geometry.view import View
from galaxies.light.backdrops import Backdrops

PICTURE_WIDTH = 0.65  # In radii of the lower half of the sky, once that is laid flat.
HIDING = 3  # Haze at one part in this of full brightness hides the background, which would wash it out.


def background_light(backdrops: Backdrops, view: View, across: Array, down: Array) -> Array:
    """Return the background at some points of the picture, as [channel, ...] from 0 to 255.

    The sky is laid flat by stereographic projection, which keeps shapes, and is tiled with the picture and its mirror.
    """
    x, y, height = view.rays(across, down)
    flattening = 1 / (PICTURE_WIDTH * (np.sqrt(x * x + y * y + height * height) - height))
    light = np.zeros((3, *flattening.shape), np.float32)
    for backdrop, share in backdrops.pictures:
        rows, columns, _ = backdrop.clouds.shape
        places = (
            side - np.abs((columns * flattening * way + side / 2) % (2 * side) - side)
            for way, side in ((x, columns), (y, rows))
        )
        light += share * sampled(backdrop.clouds, *places)
    return light
