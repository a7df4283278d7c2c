"""Watching a long show, for its variety and for flashes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pygame
from PIL import Image

from galaxies.camera.survey import Survey
from galaxies.clock import DEFAULT_SPEED, seconds, ticks
from galaxies.geometry.view import Point
from galaxies.light.frame import Frame
from galaxies.light.lighting import FrameRequest, fade_in
from galaxies.light.palettes import ORIGINAL, Palette
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.paint.surfaces import blank_surface, image_of
from galaxies.scenes.built_in import SCENES
from galaxies.settings.table import Settings
from galaxies.show.events import EventReader, Title
from galaxies.ui.key_script import KeyScript, Press
from galaxies.views.assembly import ShowParts, assemble
from galaxies.views.plan import Plan, find_pictures
from tests.support.captions import CaptionChecker

_LIVELY = 0.0002
_FEWEST_CELLS = 5  # In view: one glider.
_FPS = 30
_THUMBNAIL, _THUMBNAILS_A_ROW, _THUMBNAIL_EVERY = (288, 162), 10, 90
_FLASHY_KEYS = ("5z", "xz", "58", "t5", "f5", ("z", "ctrl+z"), "?/", "jz", "ju", "ud")


@dataclass
class Evening:
    """Times are in seconds."""

    longest_lull: float = 0.0
    longest_empty_view: int = 0
    lively_share: float = 0.0
    original_share: float = 0.0  # Of the time, in the original colours.
    scenes: list[str] = field(default_factory=list)
    seen_close: set[int] = field(default_factory=set)  # Places in `scenes`.
    captions: Counter[str] = field(default_factory=Counter)
    wrong_captions: int = 0  # Generations in which one was.
    thumbnails: list[Image.Image] = field(default_factory=list)

    @property
    def never_close(self) -> int:
        """The last scene may have only just begun."""
        suited = {place for place, name in enumerate(self.scenes[:-1]) if "among" in SCENES[name].shots}
        return len(suited - self.seen_close)

    @property
    def is_good(self) -> bool:
        is_alive = self.longest_lull <= 20 and self.lively_share >= 0.8 and self.longest_empty_view <= 10
        is_varied = set(self.scenes) == set(SCENES) and self.original_share >= 1 / 3 and not self.never_close
        return is_alive and is_varied and bool(self.captions) and not self.wrong_captions


def _plan(seed: int, **settings: Any) -> Plan:
    return Plan(Settings(rng=seed, **{"names": False} | settings), pictures=find_pictures("drift"))


def _frame(parts: ShowParts) -> Frame:
    now = parts.show.clock.now
    return parts.lighting.frame(FrameRequest(parts.show.camera.view_layers(), seconds(now), 1 / _FPS, fade_in(now)))


def watch(size: Point, seed: int, camera: str, length: int, scene_time: float | None = None) -> Evening:
    parts = assemble(_plan(seed, camera=camera, names=True, scene_time=scene_time), size)
    show, surface, evening = parts.show, blank_surface(size), Evening(scenes=[str(parts.show.autopilot.scene)])
    painter, checker, titles = SoftwarePainter(surface), CaptionChecker(), EventReader(show.events, Title)
    generations, lull, empty_for, named = length * DEFAULT_SPEED, 0, 0, None
    titles.unread()
    for generation in range(1, generations + 1):
        show.advance_to(ticks(generation / DEFAULT_SPEED))
        universe, new = show.universe, show.universe.new_population
        lull = 0 if new else lull + 1
        evening.longest_lull = max(evening.longest_lull, lull / DEFAULT_SPEED)
        evening.lively_share += (new > _LIVELY * universe.width * universe.height) / generations
        evening.original_share += (parts.session.scenery.palette is ORIGINAL) / generations
        evening.scenes += [str(show.autopilot.scene) for _ in titles.unread()]
        if show.camera.move.shot.kind == "among" and show.camera.seconds > show.camera.move.arrives:
            evening.seen_close.add(len(evening.scenes) - 1)
        if caption := parts.session.captions.caption():
            evening.captions[caption.sighting.species.name] += caption.sighting is not named
            evening.wrong_captions += not checker.is_right(caption, universe)
            named = caption.sighting
        if generation % DEFAULT_SPEED == 0:
            in_view = Survey(universe).cells_in(show.camera.view, least_scale=show.camera.pose.scale / 2)
            empty_for = 0 if in_view >= _FEWEST_CELLS else empty_for + 1
            evening.longest_empty_view = max(evening.longest_empty_view, empty_for)
        if generation % (_THUMBNAIL_EVERY * DEFAULT_SPEED) == 0:
            painter.paint(surface, _frame(parts))
            evening.thumbnails.append(image_of(surface).resize(_THUMBNAIL, Image.Resampling.BOX))
    return evening


def purple_share(seed: int) -> float:
    """Of the live cells, 90 s after Shift+G in the opening."""
    parts = assemble(_plan(seed), (1920, 1080))
    KeyScript(parts.session, [Press(ticks(5), "G")]).advance_to(ticks(95))
    return parts.show.universe.purple_population / parts.show.universe.population


def contact_sheet(thumbnails: list[Image.Image]) -> Image.Image:
    width, height = _THUMBNAIL
    sheet = Image.new("RGB", (width * _THUMBNAILS_A_ROW, height * -(-len(thumbnails) // _THUMBNAILS_A_ROW)))
    for index, thumbnail in enumerate(thumbnails):
        sheet.paste(thumbnail, (index % _THUMBNAILS_A_ROW * width, index // _THUMBNAILS_A_ROW * height))
    return sheet


def brightnesses(
    size: Point, length: int, presses: Iterable[Press], palette: Palette | None = None, **settings: Any
) -> Iterator[float]:
    """The mean of each frame, as a share of full scale."""
    parts, surface = assemble(replace(_plan(1, **settings), palette=palette), size), blank_surface(size)
    key_script, painter = KeyScript(parts.session, presses), SoftwarePainter(surface)
    for frame in range(length * _FPS):
        key_script.advance_to(ticks(frame / _FPS))
        painter.paint(surface, _frame(parts))
        red, green, blue, _ = pygame.transform.average_color(surface)
        yield (0.2126 * red + 0.7152 * green + 0.0722 * blue) / 255


def most_swings_in_a_second(levels: Iterable[float]) -> int:
    """A swing is a rise or fall of a tenth of full scale, against the direction of the one before."""
    swings, low, high, direction = [], 1.0, 0.0, 0
    for frame, level in enumerate(levels):
        low, high = min(low, level), max(high, level)
        turn = 1 if level - low >= 0.1 else -1 if high - level >= 0.1 else 0
        if turn:
            swings += [frame] * (turn != direction)
            direction, low, high = turn, level, level
    return max((sum(start <= frame < start + _FPS for frame in swings) for start in swings), default=0)


def mashing(start: float, length: float, rng: np.random.Generator) -> list[Press]:
    """Someone doing their worst to make the screen flash."""
    presses, end = [], start + length
    while start < end:
        pair = _FLASHY_KEYS[rng.integers(len(_FLASHY_KEYS))]
        gap = rng.uniform(0.05, 0.4)
        presses += [Press(ticks(start + gap * count), pair[count % 2]) for count in range(10)]
        start += 10 * gap
    return presses
