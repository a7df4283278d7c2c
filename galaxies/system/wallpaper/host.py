"""What a wallpaper needs of the desktop that it lives on."""

from collections.abc import Iterable
from typing import Protocol

import numpy as np

from galaxies.errors import GalaxiesError

Rect = tuple[int, int, int, int]  # Left, top, width and height on the desktop.

_HIDDEN = 0.9  # The share of a monitor that windows and panels must cover.
_PROBES = 48  # Each way.


class Host(Protocol):
    """A desktop, and the one window of ours that lies at the back of it."""

    def adopt(self, window: int) -> None:
        """Make a hidden window into one that takes no input and has no place in the task bar."""

    def show_at(self, place: Rect) -> None:
        """Put the window, which SDL has shown, behind all else on a monitor."""

    def is_in_sight(self) -> bool:
        """Return whether anyone could be seeing it. Call it a few times a second, as it also keeps it in its place."""

    def has_gone(self) -> bool: ...

    def close(self) -> None: ...


def no_wallpaper(reason: str) -> GalaxiesError:
    """Return the error for a desktop on which there can be no live wallpaper."""
    remedy = "make a film with 'galaxies render --loop', as in \"A wallpaper anywhere\" in docs/recipes.md"
    return GalaxiesError(f"--wallpaper cannot work here, as {reason}; {remedy}")


def is_covered(monitor: Rect, windows: Iterable[Rect]) -> bool:
    """Return whether some windows, between them, hide nearly all of a monitor."""
    shares = (np.arange(_PROBES) + 0.5) / _PROBES
    x, y = monitor[0] + monitor[2] * shares, monitor[1] + monitor[3] * shares[:, None]
    covered = np.zeros((_PROBES, _PROBES), bool)
    for left, top, width, height in windows:
        covered |= (left <= x) & (x < left + width) & (top <= y) & (y < top + height)
    return bool(covered.mean() >= _HIDDEN)
