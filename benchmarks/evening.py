"""`python -m benchmarks.evening FOLDER`: three simulated hours of autopilot, and a ten-minute check for flashes.

It prints the figures and leaves a contact sheet of each evening in FOLDER.
"""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from galaxies.clock import DEFAULT_SPEED, seconds, ticks
from galaxies.director.scenes import SCENES
from galaxies.director.view import Point
from galaxies.folders import bundled
from galaxies.light.frame import Frame
from galaxies.light.lighting import Viewing, fade_in
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.paint.surfaces import blank_surface, image_of
from galaxies.ui.timetable import Press, Timetable
from galaxies.views.assembly import Parts, assemble
from galaxies.views.plan import Plan

_LIVELY = 0.0002
_FPS = 30
_THUMBNAIL, _THUMBNAILS_A_ROW, _THUMBNAIL_EVERY = (192, 108), 10, 90


@dataclass
class Evening:
    longest_lull: float = 0.0
    lively_share: float = 0.0
    scenes: list[str] = field(default_factory=list)
    thumbnails: list[Image.Image] = field(default_factory=list)


def _plan(seed: int) -> Plan:
    return Plan(seed=seed, gallery=tuple(sorted(bundled("backgrounds").glob("*.jpg"))), drifting_background=True)


def _frame(parts: Parts) -> Frame:
    now = parts.show.clock.now
    return parts.lighting.frame(Viewing(parts.show.camera.takes(), seconds(now), 1 / _FPS, fade_in(now)))


def watch(size: Point, seed: int, length: int) -> Evening:
    parts, evening, surface = assemble(_plan(seed), size), Evening(), blank_surface(size)
    show, painter, lull = parts.show, SoftwarePainter(surface), 0
    for generation in range(1, length * DEFAULT_SPEED + 1):
        begun = show.autopilot.scenes_begun
        show.advance_to(ticks(generation / DEFAULT_SPEED))
        new = show.universe.new_population
        lull = 0 if new else lull + 1
        evening.longest_lull = max(evening.longest_lull, lull / DEFAULT_SPEED)
        evening.lively_share += (new > _LIVELY * show.universe.width * show.universe.height) / (length * DEFAULT_SPEED)
        if generation == 1 or begun != show.autopilot.scenes_begun:
            evening.scenes.append(str(show.autopilot.scene))
        if generation % (_THUMBNAIL_EVERY * DEFAULT_SPEED) == 0:
            painter.paint(surface, _frame(parts))
            evening.thumbnails.append(image_of(surface).resize(_THUMBNAIL, Image.Resampling.BOX))
    return evening


def contact_sheet(thumbnails: list[Image.Image]) -> Image.Image:
    width, height = _THUMBNAIL
    sheet = Image.new("RGB", (width * _THUMBNAILS_A_ROW, height * -(-len(thumbnails) // _THUMBNAILS_A_ROW)))
    for index, thumbnail in enumerate(thumbnails):
        sheet.paste(thumbnail, (index % _THUMBNAILS_A_ROW * width, index // _THUMBNAILS_A_ROW * height))
    return sheet


def brightnesses(size: Point, length: int, presses: Iterable[Press]) -> Iterator[float]:
    """The mean of each frame, as a share of full scale."""
    parts, surface = assemble(_plan(1), size), blank_surface(size)
    timetable, painter = Timetable(parts.bench, presses), SoftwarePainter(surface)
    for frame in range(length * _FPS):
        timetable.advance_to(ticks(frame / _FPS))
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
        pair = [("5", "z"), ("x", "z"), ("5", "8"), ("t", "5"), ("f", "5"), ("z", "ctrl+z"), ("?", "/")][
            rng.integers(7)
        ]
        gap = rng.uniform(0.05, 0.4)
        presses += [Press(ticks(start + gap * count), pair[count % 2]) for count in range(10)]
        start += 10 * gap
    return presses


def main(folder: Path) -> bool:
    folder.mkdir(parents=True, exist_ok=True)
    print("| Size | Seed | Longest time with no new cell | Time above 0.02% new | Scenes staged | Kinds |")
    print("|---" * 6 + "|")
    is_met = True
    for size in ((1920, 1080), (480, 270)):
        for seed in (1, 2, 3):
            evening = watch(size, seed, 3 * 3600)
            name, kinds = f"{size[0]}x{size[1]}", set(evening.scenes)
            contact_sheet(evening.thumbnails).save(folder / f"evening-{name}-{seed}.png")
            figures = (
                f"{evening.longest_lull:.1f} s | {evening.lively_share:.1%} | {len(evening.scenes)} | {len(kinds)}"
            )
            print(f"| {name} | {seed} | {figures} |", flush=True)
            is_met &= evening.longest_lull <= 20 and evening.lively_share >= 0.8 and kinds == set(SCENES)
    swings = most_swings_in_a_second(brightnesses((1920, 1080), 600, mashing(400, 190, np.random.default_rng(1))))
    print(f"\nMost swings of 10% in one second, over ten minutes: {swings}")
    return is_met and swings <= 3


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
