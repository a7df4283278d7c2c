"""The background picture: covering the window, drifting very slowly, and cross-fading to the next."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from galaxies.clock import LONG_AGO, Clock, progress
from galaxies.director.view import Point
from galaxies.errors import cause
from galaxies.light.looks import LUMA
from galaxies.show.events import EventLog

_CROSS_FADE = 1.5
# The picture wanders by this share of the window, so that no star burns into the screen.
_DRIFT = 0.02
_DRIFT_PERIODS = (1300, 1900)
# Anything brighter, on average, is dimmed so that it does not compete with the cells.
_BRIGHTEST_MEAN = 22


@dataclass(frozen=True, eq=False)
class Backdrop:
    """A picture that is ready to show."""

    size: Point
    pixels: bytes  # Row by row: blue, green, red and 255.
    level: float  # Its mean, as a share of full scale.


@dataclass(frozen=True)
class Backdrops:
    """The pictures that are showing, each with its brightness, and how far they have drifted."""

    pictures: tuple[tuple[Backdrop, float], ...] = ()
    drift: Point = (0, 0)

    @property
    def level(self) -> float:
        return sum(backdrop.level * share for backdrop, share in self.pictures)

    def dimmed(self, brightness: float) -> "Backdrops":
        return Backdrops(tuple((backdrop, share * brightness) for backdrop, share in self.pictures), self.drift)


class Backgrounds:
    def __init__(
        self, first: Path | None, gallery: Sequence[Path], rng: np.random.Generator, clock: Clock, events: EventLog
    ) -> None:
        self.current = first
        self._gallery, self._rng, self._clock, self._events = list(gallery), rng, clock, events
        self._previous: Path | None = None
        self._changed_at = LONG_AGO
        self._loaded: dict[Path, Backdrop] = {}
        self._size = (0, 0)

    def change_to(self, background: Path | None) -> None:
        if background != self.current:
            self._previous, self.current, self._changed_at = self.current, background, self._clock.now

    def another(self) -> Path | None:
        others = [path for path in self._gallery if path != self.current]
        return others[self._rng.integers(len(others))] if others else None

    def backdrops(self, size: Point, drifted_for: float) -> Backdrops:
        """Loads what is needed. A picture that will not load is skipped with a note."""
        if size != self._size:
            self._loaded, self._size = {}, size
        while self.current and not self._load(self.current):
            self.current = self.another()
        share = progress(self._clock.now - self._changed_at, _CROSS_FADE)
        shares = ((self.current, share), (self._previous, 1 - share))
        showing = [(path, share) for path, share in shares if path and share and self._load(path)]
        wanted = (self.current, *(path for path, _ in showing))
        self._loaded = {path: backdrop for path, backdrop in self._loaded.items() if path in wanted}
        x, y = (
            round(int(_DRIFT * side) * (0.5 + 0.5 * math.sin(math.tau * drifted_for / period)))
            for side, period in zip(size, _DRIFT_PERIODS, strict=True)
        )
        return Backdrops(tuple((self._loaded[path], share) for path, share in showing), (x, y))

    def _load(self, path: Path) -> bool:
        if path not in self._loaded:
            try:
                self._loaded[path] = _covering(path, self._size)
            except Exception as error:  # Pillow's decoders raise almost anything on a damaged file.
                reason = "it is not a picture" if isinstance(error, UnidentifiedImageError) else cause(error)
                self._events.warn(f"Skipped the picture {path.name}: {reason}")
                self._gallery = [other for other in self._gallery if other != path]
                if self._previous == path:
                    self._previous = None
        return path in self._loaded


def _covering(path: Path, window: Point) -> Backdrop:
    """The middle of a picture, scaled to cover the window and its drift without stretching."""
    size = (window[0] + int(_DRIFT * window[0]), window[1] + int(_DRIFT * window[1]))
    with warnings.catch_warnings(action="ignore"), Image.open(path) as file:
        file.draft("RGB", (max(size), max(size)))
        ImageOps.exif_transpose(file, in_place=True)
        image = file if file.mode == "RGB" else _flattened(file)
        image = ImageOps.fit(image, size, Image.Resampling.BILINEAR)
    red, green, blue = ImageStat.Stat(image.resize((64, 64), Image.Resampling.NEAREST)).mean
    mean = max(255 * float(LUMA @ (red, green, blue)), (red + green + blue) / 3)
    if mean > _BRIGHTEST_MEAN:
        image = image.point(lambda level: round(level * _BRIGHTEST_MEAN / mean))
    image.putalpha(255)
    return Backdrop(size, image.tobytes("raw", "BGRA"), min(mean, _BRIGHTEST_MEAN) / 255)


def _flattened(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        image = image.point(lambda value: value / 256)
    return Image.alpha_composite(Image.new("RGBA", image.size, "black"), image.convert("RGBA")).convert("RGB")
