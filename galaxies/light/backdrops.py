"""Background pictures that are ready to show, and their loading."""

import io
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter, ImageStat

from galaxies.errors import GalaxiesError
from galaxies.geometry.arrays import Floats
from galaxies.geometry.view import Point
from galaxies.light.looks import LUMA
from galaxies.light.photos import read_photo
from galaxies.system import folders
from galaxies.system.jobs import BackgroundJobs

# Anything brighter, on average, is dimmed so that it does not compete with the cells.
_BRIGHTEST_MEAN = 22
# Means, and the powers that darken them. Shadows go first, as an evenly dimmed photo would be a grey stain.
_GAMMA_BY_MEAN = (60, 140), (1, 2)
_STRIP = 128  # Rows.
_CLOUDS_WIDTH = 480  # Texels, as the stars are taken out.


@dataclass(frozen=True, eq=False)
class Backdrop:
    """A background picture, scaled, dimmed and ready to paint."""

    size: Point
    pixels: bytes  # Row by row: blue, green, red and 255.
    level: float  # Its mean brightness, as a share of full scale.
    is_bundled: bool

    @cached_property
    def clouds(self) -> Floats:
        """A small copy without its stars, as [row, column, red green blue], for a sky that has stars of its own."""
        image = Image.frombuffer("RGB", self.size, self.pixels, "raw", "BGRX", 0, 1)
        starless = image.reduce(max(1, self.size[0] // _CLOUDS_WIDTH)).filter(ImageFilter.MedianFilter(3))
        size = -(-starless.width // 2), -(-starless.height // 2)  # Halved in floats, which smooths its few levels.
        bands = (band.convert("F").resize(size, Image.Resampling.BILINEAR) for band in starless.split())
        return np.dstack([np.asarray(band, np.float32) for band in bands])


class Backdrops(NamedTuple):
    """The pictures that are showing, each with its brightness, and how far they have drifted."""

    pictures: tuple[tuple[Backdrop, float], ...] = ()
    drift: Point = (0, 0)

    @property
    def level(self) -> float:
        """Their mean brightness together, as a share of full scale."""
        return sum(backdrop.level * share for backdrop, share in self.pictures)

    def dimmed(self, ours: float, viewers: float) -> "Backdrops":
        """Return these pictures, with ours at one share of their brightness and the viewer's own at another."""
        pictures = ((one, share * (ours if one.is_bundled else viewers)) for one, share in self.pictures)
        return Backdrops(tuple((one, share) for one, share in pictures if share), self.drift)


class BackdropLoader:
    """Reads one picture at a time, in the background, as a large photo takes seconds."""

    def __init__(self) -> None:
        self._jobs = BackgroundJobs()
        self._loaded: dict[Path, Backdrop] = {}
        self._stretched: set[Path] = set()  # These stand in after a resize, until they have been read again.
        self._problems: dict[Path, str] = {}

    def get(self, path: Path, size: Point, waits: bool) -> Backdrop | None:
        """Return the picture at `size`, or None until it is ready. Raise GalaxiesError if it cannot be read."""
        self._jobs.deliver()
        if waits and not self._has(path, size):  # Otherwise the job is another picture's, and nothing to wait for.
            self._jobs.settle()
        if not (self._has(path, size) or self._jobs or path in self._problems):
            self._jobs.start(partial(_read, path, size), partial(self._keep, path), partial(self._fail, path))
            if waits:
                self._jobs.settle()
        if path in self._problems:
            raise GalaxiesError(self._problems.pop(path))
        if (backdrop := self._loaded.get(path)) and backdrop.size != size:
            self._loaded[path] = backdrop = _stretched(backdrop, size)
            self._stretched.add(path)
        return backdrop

    @property
    def is_idle(self) -> bool:
        return not self._jobs

    def keep_only(self, paths: Collection[Path | None]) -> None:
        self._loaded = {path: backdrop for path, backdrop in self._loaded.items() if path in paths}

    def _has(self, path: Path, size: Point) -> bool:
        backdrop = self._loaded.get(path)
        return backdrop is not None and backdrop.size == size and path not in self._stretched

    def _keep(self, path: Path, backdrop: Backdrop) -> None:
        self._loaded[path] = backdrop
        self._stretched.discard(path)

    def _fail(self, path: Path, problem: str) -> None:
        self._problems[path] = problem


@lru_cache(maxsize=4)
def is_bundled(picture: Path) -> bool:
    """Return whether a picture is one of those that come with Galaxies."""
    return picture.parent == folders.bundled("backgrounds")


def _read(path: Path, size: Point) -> Backdrop:
    image = read_photo(path, size)
    if (mean := _mean_of(image)) > _BRIGHTEST_MEAN:
        power = float(np.interp(mean, *_GAMMA_BY_MEAN))
        curve = 255 * np.linspace(0, 1, 256) ** power
        darkened = _mean_of(_sample_of(image).point(3 * curve.round().astype(int).tolist()))
        image = image.point(3 * (curve * min(1, _BRIGHTEST_MEAN / darkened)).round().astype(int).tolist())
        mean = min(darkened, _BRIGHTEST_MEAN)
    return Backdrop(size, _pixels_of(image), mean / 255, is_bundled(path))


def _pixels_of(image: Image.Image) -> bytes:
    """Return the image's BGRA bytes. They are copied in strips, as Pillow would otherwise hold them all twice."""
    image.putalpha(255)
    pixels = io.BytesIO()
    for top in range(0, image.height, _STRIP):
        pixels.write(image.crop((0, top, image.width, min(top + _STRIP, image.height))).tobytes("raw", "BGRA"))
    return pixels.getvalue()


def _sample_of(image: Image.Image) -> Image.Image:
    return image.resize((64, 64), Image.Resampling.NEAREST)


def _mean_of(image: Image.Image) -> float:
    red, green, blue = ImageStat.Stat(_sample_of(image)).mean
    return max(255 * float(LUMA @ (red, green, blue)), (red + green + blue) / 3)


def _stretched(backdrop: Backdrop, size: Point) -> Backdrop:
    image = Image.frombuffer("RGBA", backdrop.size, backdrop.pixels, "raw", "RGBA", 0, 1)
    return replace(backdrop, size=size, pixels=image.resize(size, Image.Resampling.NEAREST).tobytes())
