"""`--words` and `--shape`: life grows into a form, holds it, lets it go, and grows into it again."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from galaxies.geometry.arrays import Array, Mask
from galaxies.geometry.filters import rise
from galaxies.geometry.view import Point
from galaxies.scenes.built_in.fields import polar
from galaxies.scenes.built_in.painting import swirled, threads
from galaxies.scenes.canvas import Canvas
from galaxies.scenes.scene import Scene
from galaxies.scenes.stage import Script, Stage

_SIZE = (1792, 1008)
_FILLING = 1.2  # The light fades towards a board's edges, so those lie outside the picture.
_ROOM = 0.65, 0.6  # The shares of the board's length and breadth that the form may take.
_GROWING, _LETTING_GO = 5, 36  # Seconds, at most. Most of the second is for the long exposures to fade.
# Thin strokes are sown thickly, so that they shine steadily. The mean field over a wide place is set by how much of
# that place the form covers.
_THICKEST, _WIDE_PLACE = 30, 22  # A field, and cells.
_COVERINGS, _MEAN_FIELDS = (0.2, 0.42), (2.0, 1.2)
_FRINGE = 3  # Cells outside the form in which life may stray.
_SCATTER = 0.3  # How far it drifts as it is let go.


@dataclass(frozen=True)
class FormScene:
    """A scene whose life takes the form of some words or a picture."""

    name: str
    form: str | Image.Image  # Words, or a picture in shades of grey.
    fitted: Callable[[Point], Image.Image]  # Returns the form as it best suits a box of some size.

    def load(self, patience: float = 0) -> Scene:
        return Scene(self._script, "", _SIZE, filling=_FILLING, opening=16, adds_patterns=False, is_read=True)

    def _script(self, stage: Stage) -> Script:
        cells = self._laid_out(stage)
        form, outside = _field_for(cells, stage.patch), np.asarray(cells.filter(ImageFilter.BoxBlur(_FRINGE))) < 16
        stage.has_core = stage.has_arms = False
        stage.add_gas(partial(_glowing, cells))
        while True:
            yield from _one_cycle(stage, form, outside)

    def _laid_out(self, stage: Stage) -> Image.Image:
        """Return the form centred in an image that has a pixel for each cell of the stage."""
        board, box = (stage.long, stage.short), (round(_ROOM[0] * stage.long), round(_ROOM[1] * stage.short))
        if stage.is_upright:
            board, box = board[::-1], (round(_ROOM[0] * stage.short), round(_ROOM[1] * stage.long))
        form = ImageOps.contain(self.fitted(box), box)
        cells = Image.new("L", board)
        cells.paste(form, ((board[0] - form.width) // 2, (board[1] - form.height) // 2))
        return cells.transpose(Image.Transpose.TRANSPOSE) if stage.is_upright else cells


def _field_for(cells: Image.Image, patch: int) -> Array:
    patches = cells.reduce(patch)
    covered = (np.asarray(patches.filter(ImageFilter.GaussianBlur(_WIDE_PLACE / patch)), np.float32) + 1) / 256
    return np.asarray(patches) / 255 * np.minimum(_THICKEST, np.interp(covered, _COVERINGS, _MEAN_FIELDS) / covered)


def _glowing(cells: Image.Image, canvas: Canvas) -> dict[str, Array]:
    """Paint the form in gas, with a sharp and fiery edge, and wisps that curl away from it."""
    form = np.asarray(cells.resize(canvas.shape[::-1], Image.Resampling.BOX), np.float32) / 255
    x, y = swirled(canvas, 0.25, 0.02)
    clouds, wisps = canvas.noise(0.2, 0.6, x, y), threads(canvas.noise(0.25, 0.4, x, y), 0.3)
    edge = np.maximum(form - canvas.blur(form, 0.005), 0)
    warmth = rise(canvas.noise(0.5, 0.5, x, y), -0.6, 0.9)
    body = form**2 * np.exp(0.4 * clouds) * (0.7 + 0.6 * wisps) / (0.7 + 3 * canvas.blur(form, 0.04) ** 2)
    return {
        "gas": 0.6 * body * (1 - warmth) + 0.12 * (1 - form) * canvas.blur(form, 0.03) * (0.3 + wisps),
        "new": 0.9 * body * warmth + 0.6 * edge,
        "core": 2.2 * edge + 0.1 * body**2,
    }


def _one_cycle(stage: Stage, form: Array, outside: Mask) -> Script:
    """Grow the form, hold it and let it go, once."""
    length = stage.seconds / stage.progress
    growing, letting_go = min(_GROWING, length / 6), min(_LETTING_GO, length / 2)
    end = (stage.progress // 1 + 1) * length
    birth = _ranks(polar(stage)[0] + 0.22 * stage.noise(0.35), form)
    while stage.seconds < end - letting_go:
        grown = (stage.seconds - (end - length)) / growing + 0.08
        stage.erase(outside)
        yield from stage.tend(form * (birth < grown))

    death = _ranks(stage.x + 0.4 * stage.noise(0.4), form)
    winds = [_SCATTER * stage.unit / stage.patch * stage.noise(0.7) for _ in range(2)]
    while stage.seconds < end:
        gone = np.clip(5 * (1 - (end - stage.seconds) / letting_go) - death, 0, 1)
        yield from stage.tend(_blown(form, winds, gone**2) * (1 - gone) ** 2)


def _ranks(values: Array, form: Array) -> Array:
    """Return `values` rescaled to run from 0 to 1 across the form."""
    inside = values[form > 0]
    return np.clip((values - inside.min()) / (np.ptp(inside) + 1e-6), 0, 1) if inside.size else np.zeros_like(values)


def _blown(form: Array, winds: list[Array], share: Array) -> Array:
    """Return `form` displaced by a `share` of the winds."""
    rows, columns = (
        np.clip(place - share * wind, 0, side - 1).round().astype(np.intp)
        for place, wind, side in zip(np.indices(form.shape), winds, form.shape, strict=True)
    )
    return form[rows, columns]
