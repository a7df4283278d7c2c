"""Holds pictures to the references in tests/references. `pytest --renew-pictures` paints those afresh."""

from pathlib import Path

import numpy as np
from PIL import Image

REFERENCES = Path(__file__).parent.parent / "references"
FAILURES = Path(__file__).parent.parent.parent / ".picture-failures"

# Rounding differs between processors, and the edges of letters between versions of FreeType.
MOST_MEAN_ERROR = 0.5
NOTICEABLE_ERROR = 24
MOST_NOTICEABLE_SHARE = 0.002


def mismatch(actual, expected):
    """How two pictures differ beyond the tolerance, or None."""
    if actual.shape != expected.shape:
        return f"its shape is {actual.shape}, not {expected.shape}"
    error = np.abs(actual.astype(int) - expected)
    noticeable = (error.max(axis=2) > NOTICEABLE_ERROR).mean()
    if error.mean() > MOST_MEAN_ERROR or noticeable > MOST_NOTICEABLE_SHARE:
        return f"the mean error is {error.mean():.2f}, and {noticeable:.2%} of the pixels differ noticeably"
    return None


def check_picture(name, actual, renew=False, references=REFERENCES, failures=FAILURES):
    path = references / f"{name}.png"
    if renew:
        save(path, actual)
    with Image.open(path) as image:
        expected = np.asarray(image.convert("RGB"))
    if problem := mismatch(actual, expected):
        save(failures / f"{name}-actual.png", actual)
        save(failures / f"{name}-expected.png", expected)
        if actual.shape == expected.shape:
            save(failures / f"{name}-difference.png", 4 * np.abs(actual.astype(int) - expected))
        raise AssertionError(f"{name}: {problem}; see {failures}")


def save(path, pixels):
    path.parent.mkdir(exist_ok=True)
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(path, optimize=True)
