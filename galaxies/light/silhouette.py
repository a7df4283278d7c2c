"""Finds the silhouette in a picture, for life to grow into."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

from galaxies.errors import GalaxiesError
from galaxies.geometry.arrays import Array, Mask
from galaxies.light.looks import LUMA
from galaxies.light.photos import read_whole_photo

_LARGEST = 1280  # Pixels a side.
_LEAST_CONTRAST, _TWO_TONES = 0.1, 0.3  # Shares of full scale.
_DARK, _BRIGHT = 0.2, 0.7  # Shares of the contrast: below the one is background, and above the other all form.
_MOST_OF, _NEARLY_ALL = 0.5, 0.9  # The share of a border that a background has, and has inside a frame.
_INSIDE_A_FRAME, _LEAST_SHARE = 0.5, 0.002  # Of a picture's area: within its frame, and of anything worth framing.
_FRINGE = 3  # Pixels at the edge of a cut-out, which may have the colour of what it was cut from.


def read_silhouette(path: Path) -> Image.Image:
    """Return whatever in a picture differs from its background, white on black. Raise GalaxiesError."""
    try:
        on_black, on_white = (
            np.asarray(read_whole_photo(path, _LARGEST, behind), np.float32) / 255 for behind in ("black", "white")
        )
    except GalaxiesError as error:
        raise GalaxiesError(f"cannot read {path}: {error}") from None
    opacity = 1 - (on_white - on_black).mean(axis=2)
    is_cut_out = (opacity < 0.5).mean() > _LEAST_SHARE
    levels = _form_of_cut_out(255 * on_black @ LUMA, opacity) if is_cut_out else _form_of_picture(on_black)
    if np.ptp(levels) < _LEAST_CONTRAST:
        raise GalaxiesError(f"{path} is blank")
    form = Image.fromarray(np.interp(_normalised(levels), (_DARK, _BRIGHT), (0, 255)).astype(np.uint8))
    return form.crop(form.getbbox())


def _form_of_picture(colours: Array) -> Array:
    """Return each pixel's distance from the background colour or, in a photo that has none, its brightness."""
    if (form := _against_background(colours, _MOST_OF)) is None:
        return 255 * colours @ LUMA
    left, top, right, bottom = Image.fromarray(form > _NEARLY_ALL * form.max()).getbbox() or (0, 0, 0, 0)
    inside = colours[top + _FRINGE : max(0, bottom - _FRINGE), left + _FRINGE : max(0, right - _FRINGE)]
    # That background may have been a frame, round another background with something on it.
    framed = _against_background(inside, _NEARLY_ALL) if inside.size > _INSIDE_A_FRAME * colours.size else None
    return framed if framed is not None and _LEAST_SHARE < (framed > _DARK).mean() < _BRIGHT else form


def _against_background(colours: Array, share: float) -> Array | None:
    """Return the distance of each pixel from the colour that has this share of the border, if any has."""
    border = np.concatenate((colours[0], colours[-1], colours[:, 0], colours[:, -1]))
    background = np.median(border, axis=0)
    is_plain = (np.abs(border - background).max(axis=1) < _LEAST_CONTRAST).mean() > share
    return np.abs(colours - background).max(axis=2) if is_plain else None


def _form_of_cut_out(on_black: Array, opacity: Array) -> Array:
    """Return all that is opaque, less any part in another tone than its outline, such as the letters on a badge."""
    solid = opacity > 0.5
    tones = on_black / np.maximum(opacity, 0.5)
    core = _eroded(solid)
    if not core.any() or np.ptp(tones[core]) < _TWO_TONES:
        return opacity
    is_bright = tones > (tones[core].min() + tones[core].max()) / 2
    outline = core & ~_eroded(core)
    has_bright_outline, has_dark_outline = (_connected(outline & tone, solid) for tone in (is_bright, ~is_bright))
    is_inlaid = core & np.where(is_bright, ~has_bright_outline, ~has_dark_outline)
    return opacity * ~is_inlaid


def _connected(seeds: Mask, cells: Mask) -> Mask:
    """Return the `cells` that are connected to any of the `seeds`, by spreading along rows and columns in turn."""
    count = -1
    while count != (count := int(seeds.sum())):
        for _ in range(2):
            runs = np.cumsum(~np.pad(cells, ((0, 0), (1, 0))))
            runs = runs.reshape(len(cells), -1)[:, 1:]
            is_reached = np.bincount(runs[seeds], minlength=runs.max() + 1) > 0
            seeds, cells = (is_reached[runs] & cells).T, cells.T
    return seeds


def _eroded(cells: Mask) -> Mask:
    padded = Image.fromarray(np.pad(cells, 1)).convert("L")
    return np.asarray(padded.filter(ImageFilter.BoxBlur(_FRINGE)))[1:-1, 1:-1] == 255


def _normalised(levels: Array) -> Array:
    return (levels - levels.min()) / np.ptp(levels)
