"""Paint the backgrounds: `python backgrounds/generate.py [NAME ...]`, with the `assets` extra installed."""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

from galaxies.geometry.arrays import Array

WIDTH, HEIGHT = 2560, 1440
GAMMA = 2.2
Colour = tuple[int, int, int]


class Sky:
    """Light adds up linearly here. Coordinates are in heights, from the middle of the picture."""

    def __init__(self, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.rows, self.columns = np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)
        self.x, self.y = (self.columns - WIDTH / 2) / HEIGHT, (self.rows - HEIGHT / 2) / HEIGHT
        self.light = np.zeros((HEIGHT, WIDTH, 3))
        self.shine(np.ones_like(self.x), (4, 5, 9))

    def noise(self, slope: float, largest: float = 1.0, stretch: float = 1.0) -> Array:
        """Power-law noise with a spread of 1. A steeper slope is smoother."""
        across, down = np.fft.rfftfreq(WIDTH) * HEIGHT, np.fft.fftfreq(HEIGHT)[:, None] * HEIGHT
        strength = (across**2 + (down * stretch) ** 2 + largest**-2) ** (-slope / 2)
        field = np.fft.irfft2(strength * np.exp(2j * np.pi * self.rng.random(strength.shape)))
        return (field - field.mean()) / field.std()

    def cloud(self, slope: float = 1.7, largest: float = 0.6, warp: float = 45, stretch: float = 1.0) -> Array:
        """Noise dragged about by smoother noise, which draws it into wisps."""
        places = [axis + warp * self.noise(2.6, 0.35) for axis in (self.rows, self.columns)]
        return ndimage.map_coordinates(self.noise(slope, largest, stretch), places, order=1, mode="grid-wrap")

    def blob(self, x: float, y: float, long: float, short: float, angle: float = 0.0) -> Array:
        along = (self.x - x) * np.cos(angle) + (self.y - y) * np.sin(angle)
        across = (self.y - y) * np.cos(angle) - (self.x - x) * np.sin(angle)
        return np.exp(-((along / long) ** 2) - (across / short) ** 2)

    def shine(self, gas: Array, colour: Colour) -> None:
        """Add gas that shows as `colour` where it is 1. Denser knots level off."""
        self.light += (2.5 * np.tanh(gas / 2.5))[..., None] * (np.array(colour) / 255) ** GAMMA

    def obscure(self, dust: Array) -> None:
        """Dust takes the blue first."""
        self.light *= 0.07 + 0.93 * np.exp(-dust[..., None] * np.array((0.8, 1.0, 1.15)))

    def stars(self, count: int, crowding: Array | None = None, brightest: float = 1.0) -> None:
        """Mostly faint, with a long tail of bright ones that carry a halo."""
        odds = None if crowding is None else (crowding / crowding.sum(dtype=float)).astype(float).ravel()
        places = self.rng.choice(WIDTH * HEIGHT, count, p=None if odds is None else odds / odds.sum())
        flux = np.minimum(0.016 * self.rng.random(count) ** -0.85, 3.0 * brightest)
        warmth = self.rng.normal(-0.05, 0.22, count).clip(-0.45, 0.45)
        for channel, tint in enumerate((1 + warmth, 0.95, 1 - warmth)):
            points = np.bincount(places, flux * tint, WIDTH * HEIGHT).reshape(HEIGHT, WIDTH)
            for radius, share in ((0.65, 1.0), (2.0, 0.25), (8.0, 0.2)):
                self.light[..., channel] += share * ndimage.gaussian_filter(points, radius)

    def developed(self) -> Image.Image:
        """A fine grain, too faint to see, keeps the dark gradients from banding."""
        levels = 255 * self.light.clip(0, 1) ** (1 / GAMMA) + self.rng.normal(0, 0.75, (HEIGHT, WIDTH, 1))
        return Image.fromarray(levels.round().clip(0, 255).astype(np.uint8))


def ridges(field: Array, width: float) -> Array:
    """Thin bright threads along a field's zero lines."""
    return 1 / (1 + (field / width) ** 2)


def lanes(field: Array, threshold: float) -> Array:
    return np.logaddexp(0, 3 * (field - threshold)) / 2


def veil(sky: Sky) -> None:
    """Indigo gas with teal threads, framing an empty middle."""
    left, right = sky.blob(-0.68, -0.24, 0.6, 0.27, -0.8), sky.blob(0.7, 0.3, 0.55, 0.2, -0.6)
    sky.shine(left * np.exp(0.8 * sky.cloud()), (17, 18, 38))
    sky.shine(left * ridges(sky.cloud(1.9), 0.16) * np.exp(0.7 * sky.cloud()), (20, 29, 45))
    sky.shine(right * np.exp(0.8 * sky.cloud()), (8, 23, 35))
    sky.shine(right * ridges(sky.cloud(1.9), 0.14) * np.exp(0.7 * sky.cloud()), (14, 32, 40))
    sky.shine(np.exp(0.7 * sky.cloud()), (8, 9, 18))
    sky.obscure(lanes(sky.cloud(1.55, 0.3), 0.7))
    sky.stars(7000)


def rift(sky: Sky) -> None:
    """The plane of a galaxy from inside: a river of stars, split by dust."""
    band, core = sky.blob(0, 0.02, 2.0, 0.2, -0.42), sky.blob(0.42, -0.17, 0.42, 0.14, -0.42)
    sky.shine(band * np.exp(0.45 * sky.cloud(1.35, warp=12)), (23, 27, 41))
    sky.shine(core * np.exp(0.4 * sky.cloud(1.35, warp=12)), (40, 32, 26))
    sky.stars(26_000, band + 0.04, brightest=0.04)
    sky.obscure(1.6 * sky.blob(0, 0.03, 2.0, 0.11, -0.42) * lanes(sky.cloud(1.45, 0.22, 25), -0.4))
    sky.stars(4000)


def embers(sky: Sky) -> None:
    """Wine-dark smoke, lit from below."""
    floor = sky.blob(-0.3, 0.56, 1.05, 0.34, 0.16) + 0.5 * sky.blob(0.85, -0.42, 0.42, 0.25, 0.7)
    sky.shine(floor * np.exp(0.7 * sky.cloud()), (32, 12, 18))
    sky.shine(floor**2 * np.exp(0.9 * sky.cloud()), (30, 18, 12))
    sky.shine(np.exp(0.7 * sky.cloud()), (10, 8, 16))
    smoke = sky.cloud(1.65, 0.3, 35)
    sky.shine(floor * ridges(smoke - 0.1, 0.12), (30, 19, 18))
    sky.obscure(1.5 * lanes(smoke, 0.45))
    sky.stars(5000)


def aurora(sky: Sky) -> None:
    """Green curtains, hanging from the top of the sky."""
    for height, colour in ((-0.2, (8, 31, 28)), (-0.02, (8, 21, 33))):
        above = height + 0.16 * sky.x + 0.07 * sky.noise(3.6, 0.5)[HEIGHT // 2] - sky.y
        above = above + 0.012 * sky.cloud(2.0)
        curtain = np.exp(-np.abs(above) / np.where(above > 0, 0.14, 0.035))
        rays = np.exp(0.65 * sky.cloud(1.5, 0.3, warp=14, stretch=9))
        sky.shine(ndimage.gaussian_filter(curtain, 14) * rays * np.exp(0.5 * sky.noise(2.6)), colour)
    sky.shine(np.exp(0.6 * sky.cloud()), (6, 10, 16))
    sky.stars(6500)


def remnant(sky: Sky) -> None:
    """The torn shell of an old supernova."""
    radius = np.hypot(sky.x - 0.2, (sky.y - 0.03) * 1.1)
    for size, colour in ((0.6, (14, 36, 50)), (0.66, (38, 18, 28)), (0.55, (16, 24, 46))):
        shell = radius - size + 0.035 * sky.cloud(1.85, 0.35, 25)
        patches = np.exp(0.9 * sky.cloud(2.0) - 0.4)
        sky.shine((ridges(shell, 0.006) + 0.4 * np.exp(-np.abs(shell) / 0.06)) * patches, colour)
    sky.shine(np.exp(0.6 * sky.cloud()), (7, 8, 15))
    sky.stars(8000)


def deep_field(sky: Sky) -> None:
    """Almost nothing: stars, one cluster, and galaxies too far away to resolve."""
    sky.shine(np.exp(0.8 * sky.cloud(1.6)), (7, 8, 14))
    for _ in range(70):
        place = sky.rng.uniform(-0.9, 0.9), sky.rng.uniform(-0.5, 0.5)
        size = 0.0016 * sky.rng.uniform(0.02, 1) ** -0.55
        disc = sky.blob(*place, size, size * sky.rng.uniform(0.2, 0.8), sky.rng.uniform(0, np.pi))
        sky.shine(disc**0.4, (20, 23, 33))
        sky.shine(disc**3, (46, 40, 33))
    cluster = sky.blob(-0.6, 0.22, 0.07, 0.07) + 3 * sky.blob(-0.6, 0.22, 0.022, 0.022)
    sky.shine(cluster**0.6, (19, 19, 24))
    sky.stars(900, cluster, brightest=0.1)
    sky.stars(11_000)


SKIES: dict[str, Callable[[Sky], None]] = {
    sky.__name__.replace("_", "-"): sky for sky in (veil, rift, embers, aurora, remnant, deep_field)
}

if __name__ == "__main__":
    for name in sys.argv[1:] or SKIES:
        sky = Sky(seed=list(SKIES).index(name))
        SKIES[name](sky)
        sky.developed().save(Path(__file__).with_name(f"{name}.jpg"), quality=95, subsampling=0, optimize=True)
