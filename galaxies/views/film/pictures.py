"""Writing frames as pictures: the last as a still, all of them numbered, or a looping GIF."""

import re
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import pygame
from PIL import GifImagePlugin, Image

from galaxies.geometry.arrays import Array, Mask
from galaxies.paint.image_files import encoded
from galaxies.paint.surfaces import image_of
from galaxies.system.files import draft_beside, replace_file, replacing, write_atomically, writing

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".ppm": "PPM"}
NUMBER = re.compile(r"%(0?[0-9]?)d")

_TRANSPARENT = 255  # A palette index.
# A GIF pixel that has changed by no more than this is left as it is, which keeps the file small and calm.
_UNNOTICED = 5
_SAMPLED_PIXELS = 20_000
_DITHER = np.array(((-2, 1), (2, -1)), np.int16)  # Fixed to the screen, so that it does not crawl.


def write_still(frames: Iterable[pygame.Surface], path: Path, notes: Mapping[str, str]) -> None:
    """Write the only frame in `frames`, with `notes` as its metadata."""
    for frame in frames:
        write_atomically(path, encoded(frame, FORMATS[path.suffix.lower()], notes=notes))


def numbered(path: Path, number: int) -> Path:
    """Return `path` with `number` in the place of its %d."""
    return path.with_name(NUMBER.sub(lambda match: format(number, f"{match[1]}d"), path.name))


def number_in(name: str, path: Path) -> int | None:
    """Return the number of the frame of `path` that would be called `name`, if any."""
    before = NUMBER.split(path.name)[0]
    match = re.match(rf"{re.escape(before)} *([0-9]{{1,12}})", name, re.IGNORECASE)
    digits = match[1] if match else ""
    # The text after the number may begin with digits of its own.
    candidates = (int(digits[:length]) for length in range(1, len(digits) + 1))
    return next((number for number in candidates if numbered(path, number).name.lower() == name.lower()), None)


def write_numbered(frames: Iterable[pygame.Surface], path: Path, notes: Mapping[str, str]) -> None:
    """Write a file for each frame. They gather in a hidden folder, so that a failure cannot mix old and new ones."""
    drafts, kind = draft_beside(path), FORMATS[path.suffix.lower()]
    try:
        with writing(path):
            drafts.mkdir()
            for number, frame in enumerate(frames):
                (drafts / numbered(path, number).name).write_bytes(encoded(frame, kind, effort=2, notes=notes))
            for draft in sorted(drafts.iterdir()):
                replace_file(draft, path.with_name(draft.name))
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def write_gif(frames: Iterable[pygame.Surface], path: Path, fps: float, comment: str) -> None:
    """Write a looping GIF frame by frame, as Pillow's own `save_all` holds the whole film in memory."""
    with replacing(path) as draft, draft.open("wb") as file:
        shown = None
        for number, frame in enumerate(frames):
            image = image_of(frame)
            pixels = np.asarray(image, np.int16)
            if shown is None:
                shown, changed = pixels, np.ones(pixels.shape[:2], bool)
                facts = {"loop": 0, "comment": comment.encode()}
                file.writelines(GifImagePlugin.getheader(Image.new("P", image.size), info=facts)[0])
            else:
                changed = np.abs(pixels - shown).max(axis=2) > _UNNOTICED
                shown[changed] = pixels[changed]
            # GIF counts in hundredths of a second, so the rounding is carried from frame to frame.
            duration = 10 * (round(100 * (number + 1) / fps) - round(100 * number / fps))
            settings = {"duration": duration, "disposal": 1, "transparency": _TRANSPARENT, "include_color_table": True}
            file.writelines(parts := GifImagePlugin.getdata(_indexed(pixels, changed), (0, 0), **settings))
            parts.clear()  # Pillow keeps this list alive until the next garbage collection.
        file.write(b";")


def _indexed(pixels: Array, changed: Mask) -> Image.Image:
    """Return an image of the changed pixels, in a palette chosen for them alone. The rest are transparent."""
    indices, palette = np.full(changed.shape, _TRANSPARENT, np.uint8), []
    if changed.any():
        colours, (rows, columns) = pixels[changed], np.nonzero(changed)
        sample = _strip(colours[:: 1 + len(colours) // _SAMPLED_PIXELS])
        # A median cut serves the wide, dark gradients, and an octree the few bright cells.
        for reduced in (sample.quantize(159), _strip(colours).quantize(96, Image.Quantize.FASTOCTREE)):
            palette += (reduced.getpalette() or [])[: 3 * (int(np.asarray(reduced).max()) + 1)]
        chosen = Image.new("P", (1, 1))
        chosen.putpalette(palette)
        dithered = _strip(colours + _DITHER[rows % 2, columns % 2, None])
        indices[changed] = np.asarray(dithered.quantize(palette=chosen, dither=Image.Dither.NONE))[0]
    image = Image.fromarray(indices)
    image.putpalette(palette + [0] * (768 - len(palette)))
    return image


def _strip(colours: Array) -> Image.Image:
    """Return colours as an image one pixel tall."""
    return Image.fromarray(colours.clip(0, 255).astype(np.uint8)[None])
