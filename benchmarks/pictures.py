"""`python -m benchmarks.pictures FOLDER`: paints the manual's pictures, as in docs/pictures."""

import math
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pygame
from PIL import Image

import galaxies
from galaxies.camera.camera import ViewLayer
from galaxies.clock import DEFAULT_SPEED, progress, seconds, ticks
from galaxies.geometry.boxes import Box
from galaxies.geometry.view import Point, Pose
from galaxies.light.lighting import FrameRequest
from galaxies.light.palettes import PALETTES, Palette
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.paint.surfaces import blank_surface, image_of
from galaxies.patterns.catalogue import named
from galaxies.scenes.built_in import SCENES
from galaxies.settings.table import Settings
from galaxies.show.time_travel import FastForward
from galaxies.ui.keys import press
from galaxies.ui.overlays.overlays import Overlays
from galaxies.views.assembly import ShowParts, assemble
from galaxies.views.plan import Plan

_SIZE = (1920, 1080)
_MAKING = Path(__file__).parents[1] / "docs" / "making.md"
_SEED = 4
_FLIGHT = 48  # Generations.
_DIVE_SIZE, _DIVE_FPS, _DIVE_SECONDS, _NEAREST = (1280, 720), 20, (1.0, 6.5, 2.0), 22


def _show_at(moment: float, scene: str = "spiral", size: Point = _SIZE, palette: Palette | None = None) -> ShowParts:
    parts = assemble(Plan(Settings(rng=_SEED, camera="still", names=False), scenes=(scene,), palette=palette), size)
    parts.show.advance_to(ticks(moment))
    return parts


def _picture(
    parts: ShowParts, pose: Pose | None = None, lasting: float = math.inf, at: float | None = None
) -> Image.Image:
    view = parts.show.camera.view
    shown_at = seconds(parts.show.clock.now) if at is None else at
    frame = parts.lighting.frame(FrameRequest((ViewLayer(replace(view, pose=pose or view.pose)),), shown_at, lasting))
    return image_of(SoftwarePainter(blank_surface((1, 1))).picture(frame))


def _sheet(pictures: list[Image.Image], across: int, size: Point) -> Image.Image:
    sheet = Image.new("RGB", (across * size[0], -(-len(pictures) // across) * size[1]))
    for index, picture in enumerate(pictures):
        sheet.paste(
            picture.resize(size, Image.Resampling.LANCZOS), (index % across * size[0], index // across * size[1])
        )
    return sheet


def _gliders(parts: ShowParts) -> set[Point]:
    """The corners of the lone gliders that fly down and to the right, and are in their first phase."""
    alive, shape = parts.show.universe.alive, np.pad(Box(0, 0, 3, 3).mask(named("glider").shape()), 3)
    rows, columns = np.subtract(alive.shape, len(shape))
    found = np.ones((rows, columns), bool)
    for y, x in np.ndindex(shape.shape):
        found &= alive[y : y + rows, x : x + columns] == shape[y, x]
    return {(x + 3, y + 3) for y, x in np.argwhere(found).tolist()}


def _lasting_glider(after: float) -> tuple[int, int, int]:
    """The first glider, well inside the galaxy, that flies on unharmed for a while: its generation and its corner."""
    trial, seen = _show_at(after, size=_DIVE_SIZE), []
    while True:
        universe = trial.show.universe
        seen.append(_gliders(trial))
        flown = _FLIGHT // 4
        lasting = seen[-1 - _FLIGHT] & {(x - flown, y - flown) for x, y in seen[-1]} if len(seen) > _FLIGHT else ()
        for x, y in sorted(lasting):
            if 0.15 < math.dist((x / universe.width, y / universe.height), (0.5, 0.5)) < 0.33:
                return universe.generation - _FLIGHT, x, y
        trial.show.step()


def _dive() -> Iterator[Image.Image]:
    """From the whole galaxy to one glider."""
    (found_at, x, y), (waiting, diving, _) = _lasting_glider(after=16), _DIVE_SECONDS
    start = found_at / DEFAULT_SPEED + 1 - waiting - diving
    parts = _show_at(start, size=_DIVE_SIZE)
    for number in range(round(sum(_DIVE_SECONDS) * _DIVE_FPS)):
        parts.show.advance_to(ticks(start + number / _DIVE_FPS))
        whole, near = parts.show.camera.pose, progress(ticks(number / _DIVE_FPS - waiting), diving)
        flown = (parts.show.universe.generation + parts.show.clock.phase - found_at) / 4 + 1.5
        scale = whole.scale * (_NEAREST / whole.scale) ** near
        away = (1 - near) * whole.scale / scale
        place = (at + flown + away * (first - at - flown) for at, first in ((x, whole.x), (y, whole.y)))
        yield _picture(parts, Pose(*place, scale, whole.turn, whole.tilt * (1 - 0.55 * near)), 1 / _DIVE_FPS)


def _on_the_plane(name: str, generation: int, keys: str = "", rule: str | None = None) -> Image.Image:
    parts = assemble(Plan(Settings.of({"rng": _SEED, "rule": rule or None, "names": False}), named(name)), _DIVE_SIZE)
    for key in keys:
        press(parts.session, key)
    fast_forward = FastForward(parts.show, generation, keeps_ages=True)
    while not fast_forward.advance():
        pass
    parts.show.advance_to(ticks(10), frozen=True)
    parts.show.update_board()
    return _picture(parts)


def _plane_sheet() -> Image.Image:
    pictures = [_on_the_plane(*each) for each in (("acorn", 900), ("gosper-gun", 10**9), ("puffer", 2400))]
    return _sheet([*pictures, _on_the_plane("pond", 75, "GRMML", "Star Wars")], 2, (960, 540))


def _workbench() -> Image.Image:
    pygame.font.init()
    parts = assemble(Plan(Settings(dimensions=(12, 21), look="plain", rng=_SEED), named("glider")), (1260, 720))
    for key in ("e", "q", "i", "ctrl+a"):
        press(parts.session, key)
    surface = blank_surface(parts.show.camera.size)
    overlays = Overlays(parts.session, surface)
    overlays.sprites()  # It asks what the selection is.
    parts.session.file_actions.previewing.settle()
    parts.show.advance_to(ticks(20))
    frame = parts.lighting.frame(FrameRequest(parts.show.camera.view_layers(), 20, exact=True))
    SoftwarePainter(surface).paint(surface, frame, overlays.sprites())
    return image_of(surface)


def _making(folder: Path) -> None:
    """The scenes are read from the manual itself."""
    flags: dict[str, Any] = {"size": (960, 540), "duration": 30, "fps": 1, "rng": 1, "camera": "still", "mute": True}
    galaxies.render(folder / "words.jpg", words="Happy New Year", **flags)
    examples = re.findall(r"```python\n(.*?)```", _MAKING.read_text(encoding="utf-8"), re.DOTALL)
    with TemporaryDirectory() as scratch:
        for number, code in enumerate((code for code in examples if "def scene(" in code), start=1):
            (file := Path(scratch, f"scene-{number}.py")).write_text(code)
            galaxies.render(folder / f"scene-{number}.jpg", scene=file, **flags)


def main(folder: Path) -> None:
    _making(folder)
    _workbench().save(folder / "workbench.png", optimize=True)
    _plane_sheet().save(folder / "plane.jpg", quality=86, subsampling=0)
    parts = _show_at(14)
    _picture(parts).save(folder / "show.jpg", quality=90, subsampling=0)
    pose = parts.show.camera.pose
    poses = [pose, *(replace(pose, x=pose.x + 215, y=pose.y + 30, scale=scale, tilt=35) for scale in (4, 18))]
    distances = [_picture(parts, pose, at=100 * index) for index, pose in enumerate(poses, start=1)]
    _sheet(distances, 3, (800, 450)).save(folder / "distances.jpg", quality=90, subsampling=0)
    scenes = [_picture(_show_at(75, scene)) for scene in SCENES]
    _sheet(scenes, 4, (512, 288)).save(folder / "scenes.jpg", quality=86, subsampling=0)
    palettes = [_picture(_show_at(10, palette=palette)) for palette in PALETTES.values()]
    _sheet(palettes, 5, (384, 216)).save(folder / "palettes.jpg", quality=86, subsampling=0)
    first, *rest = (frame.resize((800, 450), Image.Resampling.LANCZOS) for frame in _dive())
    first.save(folder / "dive.webp", save_all=True, append_images=rest, duration=1000 // _DIVE_FPS, quality=60)


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
