"""`python -m benchmarks.pictures FOLDER`: paints the manual's pictures, as in docs/pictures."""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pygame
from PIL import Image

import galaxies
from galaxies.clock import DEFAULT_SPEED, seconds, ticks
from galaxies.geometry.view import Point
from galaxies.light.lighting import FrameRequest
from galaxies.light.palettes import PALETTES, Palette
from galaxies.paint.software.painter import SoftwarePainter
from galaxies.paint.surfaces import blank_surface, image_of
from galaxies.patterns.catalogue import named
from galaxies.scenes.built_in import SCENES
from galaxies.settings.table import SHOT_KINDS, Settings
from galaxies.show.time_travel import FastForward
from galaxies.ui.keys import press
from galaxies.ui.overlays.overlays import Overlays
from galaxies.views.assembly import ShowParts, assemble
from galaxies.views.plan import Plan
from tests.support.manual import SCENES_SHOWN

_SIZE = (1920, 1080)
_SEED = 4
_DIVE_SIZE, _DIVE_FPS, _DIVE_SECONDS, _DIVE_HURRY = (1280, 720), 20, (5, 27), 3


def _show_at(moment: float, scene: str = "spiral", palette: Palette | None = None, shot: str = "auto") -> ShowParts:
    settings = Settings(rng=_SEED, camera="still", shot=shot, names=False)
    parts = assemble(Plan(settings, scenes=(scene,), palette=palette), _SIZE)
    parts.show.advance_to(ticks(moment))
    return parts


def _near_shot(scene: str) -> str:
    """Take each of the low shots that suit the scenes in turn."""
    kinds = SCENES[scene].shots[1:]
    return kinds[list(SCENES).index(scene) % len(kinds)]


def _picture(parts: ShowParts) -> Image.Image:
    frame = parts.lighting.frame(FrameRequest(parts.show.camera.view_layers(), seconds(parts.show.clock.now)))
    return image_of(SoftwarePainter(blank_surface((1, 1))).picture(frame))


def _sheet(pictures: list[Image.Image], across: int, size: Point) -> Image.Image:
    sheet = Image.new("RGB", (across * size[0], -(-len(pictures) // across) * size[1]))
    for index, picture in enumerate(pictures):
        sheet.paste(
            picture.resize(size, Image.Resampling.LANCZOS), (index % across * size[0], index // across * size[1])
        )
    return sheet


def _dive() -> Iterator[Image.Image]:
    """The opening, with the camera hurried and the life at its usual pace."""
    parts = assemble(Plan(Settings(rng=_SEED, names=False, speed=DEFAULT_SPEED / _DIVE_HURRY)), _DIVE_SIZE)
    for moment in np.arange(*_DIVE_SECONDS, _DIVE_HURRY / _DIVE_FPS).tolist():
        parts.show.advance_to(ticks(moment))
        yield _picture(parts)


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
    with TemporaryDirectory() as scratch:
        for number, code in enumerate(SCENES_SHOWN, start=1):
            (file := Path(scratch, f"scene-{number}.py")).write_text(code)
            galaxies.render(folder / f"scene-{number}.jpg", scene=file, **flags)


def main(folder: Path) -> None:
    _making(folder)
    _workbench().save(folder / "workbench.png", optimize=True)
    _plane_sheet().save(folder / "plane.jpg", quality=86, subsampling=0)
    shots = {kind: _picture(_show_at(20, shot=kind)) for kind in SHOT_KINDS}
    shots["horizon"].save(folder / "show.jpg", quality=90, subsampling=0)
    _sheet(list(shots.values()), 2, (960, 540)).save(folder / "shots.jpg", quality=90, subsampling=0)
    scenes = [_picture(_show_at(50, scene, shot=shot)) for scene in SCENES for shot in ("whole", _near_shot(scene))]
    scenes += [Image.open(folder / name) for name in ("words.jpg", "scene-4.jpg")]
    _sheet(scenes, 4, (512, 288)).save(folder / "scenes.jpg", quality=80, subsampling=0)
    palettes = [_picture(_show_at(10, palette=palette)) for palette in PALETTES.values()]
    _sheet(palettes, 5, (384, 216)).save(folder / "palettes.jpg", quality=86, subsampling=0)
    first, *rest = (frame.resize((704, 396), Image.Resampling.LANCZOS) for frame in _dive())
    first.save(folder / "dive.webp", save_all=True, append_images=rest, duration=1000 // _DIVE_FPS, quality=45)


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
