"""The form in a picture, for life to grow into."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from galaxies.errors import GalaxiesError
from galaxies.light.photos import read_whole_photo

_LARGEST = 1280  # Pixels a side.
_LEAST_CONTRAST = 24  # Of 255.
_DARK, _BRIGHT = 0.2, 0.7  # Shares of the contrast: below the one is sky, and above the other is wholly form.
_PAPER = 0.9  # The share of a picture's border that is bright, if its form is in ink.


def read_silhouette(path: Path) -> Image.Image:
    """Its bright parts, or its dark ones if they lie on paper, in shades of grey. Raises GalaxiesError."""
    for behind in ("black", "white"):  # A black logo on nothing shows only against white.
        try:
            levels = np.asarray(ImageOps.grayscale(read_whole_photo(path, _LARGEST, behind)), np.float32)
        except GalaxiesError as error:
            raise GalaxiesError(f"cannot read {path}: {error}") from None
        if (contrast := np.ptp(levels)) >= _LEAST_CONTRAST:
            break
    else:
        raise GalaxiesError(f"{path} is blank")
    levels = (levels - levels.min()) / contrast
    border = np.concatenate((levels[0], levels[-1], levels[:, 0], levels[:, -1]))
    if (border > _BRIGHT).mean() > _PAPER:
        levels = 1 - levels
    form = Image.fromarray(np.interp(levels, (_DARK, _BRIGHT), (0, 255)).astype(np.uint8))
    return form.crop(form.getbbox())
