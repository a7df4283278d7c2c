"""The form in a picture, for life to grow into."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from galaxies.errors import GalaxiesError
from galaxies.life.arrays import Array, Mask
from galaxies.light.photos import read_whole_photo

_LARGEST = 1280  # Pixels a side.
_LEAST_CONTRAST, _TWO_TONES = 0.1, 0.4  # Shares of full scale.
_DARK, _BRIGHT = 0.2, 0.7  # Shares of the contrast: below the one is ground, and above the other is wholly form.
_PAPER = 0.9  # The share of a picture's border that is bright, if its form is in ink.
_CUT_OUT = 0.9  # The share of a picture that is opaque, at most, if its outline is its form.
_INSIDE_A_FRAME, _LEAST_SHARE = 0.5, 0.002  # Of a picture's area: within its frame, and of anything worth framing.
_FRINGE = 3  # Pixels at the edge of a cut-out, which may have the colour of what it was cut from.


def read_silhouette(path: Path) -> Image.Image:
    """Return whatever differs from its ground, white on black. Raises GalaxiesError."""
    try:
        on_black, on_white = (
            np.asarray(ImageOps.grayscale(read_whole_photo(path, _LARGEST, behind)), np.float32) / 255
            for behind in ("black", "white")
        )
    except GalaxiesError as error:
        raise GalaxiesError(f"cannot read {path}: {error}") from None
    opacity = 1 - (on_white - on_black)
    is_cut_out = (opacity > 0.5).mean() < _CUT_OUT or np.ptp(on_black) < _LEAST_CONTRAST
    levels = _of_cut_out(on_black, opacity) if is_cut_out else _of_picture(on_black)
    if np.ptp(levels) < _LEAST_CONTRAST:
        raise GalaxiesError(f"{path} is blank")
    form = Image.fromarray(np.interp(_stretched(levels), (_DARK, _BRIGHT), (0, 255)).astype(np.uint8))
    return form.crop(form.getbbox())


def _of_picture(levels: Array) -> Array:
    """Its bright parts, or its dark ones if they lie on paper."""
    levels = _unframed(_stretched(levels))
    return 1 - levels if (_border(levels) > _BRIGHT).mean() > _PAPER else levels


def _unframed(levels: Array) -> Array:
    """A frame is a band of one tone all round a ground of the other, on which there is something."""
    for frame, ground in ((levels < _DARK, levels > _BRIGHT), (levels > _BRIGHT, levels < _DARK)):
        if _border(frame).mean() > _PAPER and (box := Image.fromarray(ground).getbbox()):
            inside = np.s_[box[1] + _FRINGE : box[3] - _FRINGE, box[0] + _FRINGE : box[2] - _FRINGE]
            is_large = levels[inside].size > _INSIDE_A_FRAME * levels.size
            if is_large and _border(ground[inside]).mean() > _PAPER and _LEAST_SHARE < frame[inside].mean() < _BRIGHT:
                return levels[inside]
    return levels


def _of_cut_out(on_black: Array, opacity: Array) -> Array:
    """All that is opaque, less any part in another tone than its outline, such as the letters on a badge."""
    solid = opacity > 0.5
    tones = on_black / np.maximum(opacity, 0.5)
    core = _shrunk(solid)
    if not core.any() or np.ptp(tones[core]) < _TWO_TONES:
        return opacity
    is_bright = tones > (tones[core].min() + tones[core].max()) / 2
    outline = core & ~_shrunk(core)
    has_bright_outline, has_dark_outline = (_joined(outline & tone, solid) for tone in (is_bright, ~is_bright))
    is_inlaid = core & np.where(is_bright, ~has_bright_outline, ~has_dark_outline)
    return opacity * ~is_inlaid


def _joined(seeds: Mask, cells: Mask) -> Mask:
    """Return the `cells` that are connected to any of the `seeds`, by spreading along rows and columns in turn."""
    count = -1
    while count != (count := int(seeds.sum())):
        for _ in range(2):
            runs = np.cumsum(~np.pad(cells, ((0, 0), (1, 0))))
            runs = runs.reshape(len(cells), -1)[:, 1:]
            is_reached = np.bincount(runs[seeds], minlength=runs.max() + 1) > 0
            seeds, cells = (is_reached[runs] & cells).T, cells.T
    return seeds


def _shrunk(cells: Mask) -> Mask:
    return np.asarray(Image.fromarray(cells).convert("L").filter(ImageFilter.BoxBlur(_FRINGE))) == 255


def _stretched(levels: Array) -> Array:
    return (levels - levels.min()) / np.ptp(levels)


def _border(levels: Array) -> Array:
    return np.concatenate((levels[0], levels[-1], levels[:, 0], levels[:, -1]))
