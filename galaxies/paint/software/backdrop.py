"""The background picture: covering the window, drifting very slowly, and cross-fading to the next."""

import math
import warnings
from dataclasses import dataclass
from pathlib import Path

import pygame
from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from galaxies.clock import progress, seconds
from galaxies.director.camera import Point
from galaxies.errors import cause
from galaxies.paint.software.surfaces import Scratch, dim
from galaxies.show.show import Show

_CROSS_FADE = 1.5
# The picture wanders by this share of the window, so that no star burns into the screen.
_DRIFT = 0.02
_DRIFT_PERIODS = (1300, 1900)
# Anything brighter, on average, is dimmed so that it does not compete with the cells.
_BRIGHTEST_MEAN = 22


@dataclass(frozen=True)
class Sky:
    """The pictures that are showing, each with its brightness, and how far they have drifted."""

    pictures: tuple[tuple[Path, float], ...] = ()
    drift: Point = (0, 0)


class Backdrop:
    def __init__(self, show: Show, scratch: Scratch) -> None:
        self._show, self._scratch = show, scratch
        self._loaded: dict[Path, pygame.Surface] = {}
        self._size = (0, 0)

    def sky(self, size: Point) -> Sky:
        """Loads what is needed. A picture that will not load is skipped with a note."""
        show, picture = self._show, self._show.picture
        if size != self._size:
            self._loaded, self._size = {}, size
        while picture.background and not self._load(picture.background):
            picture.background = picture.another_background(show.scenery_rng)
        share = progress(show.now - picture.background_changed_at, _CROSS_FADE)
        shares = ((picture.background, share), (picture.previous_background, 1 - share))
        showing = tuple((path, share) for path, share in shares if path and share and self._load(path))
        wanted = (picture.background, *(path for path, _ in showing))
        self._loaded = {path: surface for path, surface in self._loaded.items() if path in wanted}
        x, y = (
            round(int(_DRIFT * side) * (0.5 + 0.5 * math.sin(math.tau * seconds(show.clock) / period)))
            for side, period in zip(size, _DRIFT_PERIODS, strict=True)
        )
        return Sky(showing, (x, y))

    def blend(self, sky: Sky, target: pygame.Surface, mode: int) -> None:
        area = pygame.Rect(sky.drift, target.size)
        for path, share in sky.pictures:
            picture = self._loaded[path].subsurface(area)
            if share < 1:
                faded = self._scratch.get("spare", target.size)
                faded.blit(picture)
                dim(picture := faded, share)
            target.blit(picture, special_flags=mode)

    def _load(self, path: Path) -> bool:
        show = self._show
        if path not in self._loaded:
            try:
                self._loaded[path] = _covering(path, self._size, self._scratch)
            except Exception as error:  # Pillow's decoders raise almost anything on a damaged file.
                reason = "it is not a picture" if isinstance(error, UnidentifiedImageError) else cause(error)
                show.warn(f"Skipped the picture {path.name}: {reason}")
                show.picture.gallery = [other for other in show.picture.gallery if other != path]
                if show.picture.previous_background == path:
                    show.picture.previous_background = None
        return path in self._loaded


def _covering(path: Path, window: Point, scratch: Scratch) -> pygame.Surface:
    """The middle of a picture, scaled to cover the window and its drift without stretching."""
    size = (window[0] + int(_DRIFT * window[0]), window[1] + int(_DRIFT * window[1]))
    with warnings.catch_warnings(action="ignore"), Image.open(path) as file:
        file.draft("RGB", (max(size), max(size)))
        ImageOps.exif_transpose(file, in_place=True)
        image = file if file.mode == "RGB" else _flattened(file)
        mean = ImageStat.Stat(image.resize((64, 64), Image.Resampling.NEAREST).convert("L")).mean[0]
        whole = pygame.image.frombuffer(image.tobytes(), image.size, "RGB")
    kept = pygame.Rect((0, 0), size).fit(whole.get_rect())
    middle = scratch.fresh((max(1, kept.width), max(1, kept.height)))
    middle.blit(whole, (-kept.left, -kept.top))
    surface = pygame.transform.smoothscale(middle, size)
    dim(surface, _BRIGHTEST_MEAN / max(1, mean))
    return surface


def _flattened(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        image = image.point(lambda value: value / 256)
    return Image.alpha_composite(Image.new("RGBA", image.size, "black"), image.convert("RGBA")).convert("RGB")
