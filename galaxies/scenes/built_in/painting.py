"""Ways of painting gas. They work on a `Canvas`, however fine it is."""

import math
from collections.abc import Callable

import numpy as np
from PIL import Image

from galaxies.geometry.arrays import Array, Floats
from galaxies.scenes.canvas import Canvas
from galaxies.scenes.gas import Gas
from galaxies.scenes.stage import bell

Surface = Callable[[Array, Array], tuple[Array, Array, Array]]

_POINTS_AT_ONCE = 60_000
_BETWEEN_NODES = 3  # Points, each way, from one node of a surface's mesh to the next.
_BETWEEN_POINTS = 0.75  # Texels. Any further apart, and they would show as a weave.
_FAINT_GAS = 0.04


def life_for(*gases: Gas, thickest: float = 0.2) -> Array:
    """Return a field that lights some gas, about as well where that is faint as where it is bright."""
    light = sum(gas.field for gas in gases)
    return np.asarray(thickest * light / (light + _FAINT_GAS))


def swirled(canvas: Canvas, size: float, strength: float, roughness: float = 0.3) -> tuple[Array, Array]:
    """Return the canvas's places, pushed about by eddies of some size. Noise at these places looks like smoke."""
    return canvas.x + strength * canvas.noise(size, roughness), canvas.y + strength * canvas.noise(size, roughness)


def along_and_aside(x: Array, y: Array, heading: complex) -> tuple[Array, Array]:
    """Return how far some places lie along a heading, whose length is 1, and to its side."""
    return x * heading.real + y * heading.imag, y * heading.real - x * heading.imag


def opacity(depth: Array) -> Array:
    """Return the share of light that dust of some optical depth hides."""
    return np.asarray(-np.expm1(-depth))


def threads(noise: Array, width: float) -> Array:
    """Return thin lines, 1 at their brightest, that run wherever `noise` is 0."""
    return 1 / (1 + (noise * (1 / width)) ** 2)


def star(canvas: Canvas, place: complex, size: float) -> Array:
    """Return a bright star with a telescope's six spikes, which are about `size` long."""
    light = np.zeros(canvas.shape, np.float32)
    near = np.ix_(np.abs(canvas.y[:, 0] - place.imag) < 2 * size, np.abs(canvas.x[0] - place.real) < 2 * size)
    x, y = (canvas.x[near] - place.real) / size, (canvas.y[near] - place.imag) / size
    radius, width = np.hypot(x, y), 0.0016 / size
    spikes = sum(bell(x * math.cos(angle) + y * math.sin(angle), width) for angle in (0, math.pi / 3, -math.pi / 3))
    light[near] = (20 / (1 + (radius / 0.03) ** 2) ** 1.4 + 4 * spikes * np.exp(-7 * radius)) * bell(radius, 0.9)
    return light


def scattered(canvas: Canvas, x: Array, y: Array, weights: Array | float, onto: Floats | None = None) -> Floats:
    """Return a map of many points, in which a weight of 1 would fill a square of side 1. It may add to another."""
    rows, columns = canvas.shape
    image = np.zeros(canvas.shape, np.float32) if onto is None else onto
    x, y, weights = (np.ravel(part) for part in np.broadcast_arrays(x, y, weights))
    for some in (slice(start, start + _POINTS_AT_ONCE) for start in range(0, len(x), _POINTS_AT_ONCE)):
        across, down = (x[some] / canvas.reach + 1) * (columns / 2) - 0.5, (y[some] + 1) * (rows / 2) - 0.5
        left, top = np.floor(across), np.floor(down)
        is_inside = (left >= 0) & (left < columns - 1) & (top >= 0) & (top < rows - 1)
        first, weight = (top * columns + left).astype(np.intp) * is_inside, weights[some] * is_inside / canvas.texel**2
        for row, share in ((0, weight * (1 + top - down)), (columns, weight * (down - top))):
            for column, part in ((0, share * (1 + left - across)), (1, share * (across - left))):
                np.add.at(image.ravel(), (first + row + column) % image.size, part.astype(np.float32))
    return image


def flattened(canvas: Canvas, surface: Surface, sides: tuple[float, float]) -> Floats:
    """Return a thin, glowing surface as it looks on the sky. Wherever a fold is seen edge on, it makes a bright thread.

    `surface` takes two numbers from 0 to 1, and returns an x, a y and a glow. `sides` says how far each number runs.
    """
    counts = (max(4, round(side / (canvas.texel * _BETWEEN_POINTS * _BETWEEN_NODES))) for side in sides)
    u, v = np.meshgrid(*((np.arange(count, dtype=np.float32) + 0.5) / count for count in counts))
    meshes = [Image.fromarray(np.asarray(part, np.float32)) for part in surface(u, v)]
    (rows, columns), image = u.shape, np.zeros(canvas.shape, np.float32)
    height, share = max(1, _POINTS_AT_ONCE // (columns * _BETWEEN_NODES**2)), math.prod(sides) / u.size
    for top in range(0, rows, height):
        box = 0, top, columns, min(top + height, rows)
        size = _BETWEEN_NODES * columns, _BETWEEN_NODES * (box[3] - top)
        x, y, glow = (np.asarray(mesh.resize(size, Image.Resampling.BILINEAR, box)) for mesh in meshes)
        scattered(canvas, x, y, glow * (share / _BETWEEN_NODES**2), image)
    return canvas.blur(image, 0.001)
