"""The background picture: covering the window, drifting very slowly, and cross-fading to the next."""

import math
import warnings
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from galaxies import folders
from galaxies.clock import LONG_AGO, Clock, progress, ticks
from galaxies.director.view import Point
from galaxies.errors import cause
from galaxies.light.looks import LUMA
from galaxies.show.events import EventLog

_CROSS_FADE, _SLOW_CROSS_FADE = 1.5, 6  # Seconds: when the viewer asks for it, and with a scene.
_TIME_TO_LOAD = ticks(1)
_FADE_STEPS = 16  # Backgrounds are dark, so few will do, and each makes the software painter lay the sky again.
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
        self,
        first: Path | None,
        gallery: Sequence[Path],
        folder: Path | None,
        rng: np.random.Generator,
        clock: Clock,
        events: EventLog,
    ) -> None:
        self.current, self.gallery = first, list(gallery)
        self.drifts, self.folder = False, folder  # The folder that the gallery is, unless it is ours.
        self._rng, self._clock, self._events = rng, clock, events
        self._previous: Path | None = None
        self._changed_at, self._fade = LONG_AGO, _CROSS_FADE
        self._loaded: dict[Path, Backdrop] = {}
        self._loading: tuple[Path, Point, Future[Backdrop]] | None = None
        self._shown: list[Path] = []  # In this round of the gallery.
        self._size = (0, 0)
        self.offer(gallery, folder)

    def offer(self, pictures: Sequence[Path], folder: Path | None) -> None:
        """The viewer's own among them are for the menu. If one of a folder is showing, so is the next."""
        self.own_folder, self.own_pictures = folder, [path for path in pictures if not is_ours(path)]
        if folder and self.current in self.own_pictures:
            self.folder, self.gallery = folder, list(pictures)

    def choose(self, background: Path | None) -> None:
        self.drifts = False
        self._change_to(background, self._clock.now, _CROSS_FADE)

    def let_drift(self, through_own_folder: bool, suitable: Sequence[str]) -> None:
        self.drifts, self.folder = True, self.own_folder if through_own_folder else None
        self.gallery = list(self.own_pictures) if self.folder else folders.bundled_backgrounds()
        if self.current not in self.gallery:
            self._change_to(self.another(suitable), self._clock.now, _CROSS_FADE)

    def drift_on(self, suitable: Sequence[str]) -> None:
        """To another picture, unless the viewer has chosen this one. It is loaded on a thread before it is due."""
        if self.drifts and (background := self.another(suitable)):
            self._change_to(background, self._clock.now + _TIME_TO_LOAD, _SLOW_CROSS_FADE)
            if self._size != (0, 0):
                loader = ThreadPoolExecutor(max_workers=1)
                self._loading = background, self._size, loader.submit(_covering, background, self._size)
                loader.shutdown(wait=False)

    def another(self, suitable: Sequence[str] = ()) -> Path | None:
        """Of ours, one with a suitable name. Otherwise each has its turn before any comes again."""
        others = [path for path in self.gallery if path != self.current]
        named = [path for path in others if path.stem in suitable and is_ours(path)]
        shown = set(self._shown)
        if shown.issuperset(others):
            self._shown, shown = [], set()
        others = named or [path for path in others if path not in shown]
        if not others:
            return None
        self._shown.append(others[self._rng.integers(len(others))])
        return self._shown[-1]

    def backdrops(self, size: Point, drifted_for: float) -> Backdrops:
        """Loads what is needed. A picture that will not load is skipped with a note."""
        if size != self._size:
            self._loaded, self._size = {}, size
        share = round(progress(self._clock.now - self._changed_at, self._fade) * _FADE_STEPS) / _FADE_STEPS
        while self.current and share and not self._load(self.current):
            self.current = self.another()
        shares = ((self.current, share), (self._previous, 1 - share))
        showing = [(path, share) for path, share in shares if path and share and self._load(path)]
        wanted = (self.current, *(path for path, _ in showing))
        self._loaded = {path: backdrop for path, backdrop in self._loaded.items() if path in wanted}
        x, y = (
            round(int(_DRIFT * side) * (0.5 + 0.5 * math.sin(math.tau * drifted_for / period)))
            for side, period in zip(size, _DRIFT_PERIODS, strict=True)
        )
        return Backdrops(tuple((self._loaded[path], share) for path, share in showing), (x, y))

    def _change_to(self, background: Path | None, start: int, fade: float) -> None:
        if background != self.current:
            if self._clock.now >= self._changed_at:  # Otherwise the last one was never seen.
                self._previous = self.current
            self.current, self._changed_at, self._fade = background, start, fade

    def _picture(self, path: Path) -> Backdrop:
        if self._loading and self._loading[:2] == (path, self._size):
            (_, _, future), self._loading = self._loading, None
            return future.result()
        return _covering(path, self._size)

    def _load(self, path: Path) -> bool:
        if path not in self._loaded:
            try:
                self._loaded[path] = self._picture(path)
            except Exception as error:  # Pillow's decoders raise almost anything on a damaged file.
                reason = "it is not a picture" if isinstance(error, UnidentifiedImageError) else cause(error)
                self._events.warn(f"Skipped the picture {path.name}: {reason}")
                self.gallery = [other for other in self.gallery if other != path]
                if self._previous == path:
                    self._previous = None
        return path in self._loaded


def is_ours(picture: Path) -> bool:
    return picture.parent == folders.bundled("backgrounds")


def _covering(path: Path, window: Point) -> Backdrop:
    """The middle of a picture, scaled to cover the window and its drift without stretching."""
    size = (window[0] + int(_DRIFT * window[0]), window[1] + int(_DRIFT * window[1]))
    with warnings.catch_warnings(action="ignore"), Image.open(path) as file:
        file.draft("RGB", (max(size), max(size)))
        ImageOps.exif_transpose(file, in_place=True)
        image = file if file.mode == "RGB" else _flattened(file)
        image = ImageOps.fit(image, size, Image.Resampling.BILINEAR)
        file.close()  # Only this frees its pixels.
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
