"""Finding the icons on an X11 desktop's own window, as whatever differs from the picture that they stand on.

Nothing is changed, and what is read is only compared.
"""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from Xlib import X, error
from Xlib.ext import composite, damage

from galaxies.system.wallpaper.host import Rect

_DIFFERENT = 40  # Levels of 255. A faint shadow or fringe is left out.
_LEAST_GROUND = 0.5  # The share of the window that must be known to be bare.


class Icons:
    """The icons of one window. They can be read while it is covered, as the server is asked to keep its pixels."""

    def __init__(self, display: Any, window: Any) -> None:
        self._display, self.window = display, window
        self.is_see_through = False  # Then a wallpaper can simply lie behind it.
        self._damage = None
        if display.has_extension(composite.extname) and display.has_extension(damage.extname):
            display.damage_query_version()
            window.composite_redirect_window(composite.RedirectAutomatic)
            self._damage = window.damage_create(damage.DamageReportNonEmpty)

    def may_have_changed(self, event: Any) -> bool:
        return hasattr(event, "damage") or getattr(event, "atom", None) == self._picture_atom

    def holes_in(self, place: Rect) -> list[Rect] | None:
        """Return the icons on a monitor as rows of pixels, counted from its corner, or None if they cannot be told."""
        if self._damage is None:
            return None
        self._display.damage_subtract(self._damage)
        with suppress(error.XError, ValueError):
            root = self._display.screen().root
            corner = self.window.translate_coords(root, place[0], place[1])
            theirs = _pixels(self.window, (corner.x, corner.y, *place[2:]))
            self.is_see_through = self.window.get_geometry().depth == 32 and _is_mostly(theirs[..., 3] == 0)
            if self.is_see_through:
                return []
            if picture := root.get_full_property(self._picture_atom, X.AnyPropertyType):
                ground = _pixels(self._display.create_resource_object("pixmap", picture.value[0]), place)
            else:  # It may be one plain colour.
                ground = np.median(theirs[::16, ::16], axis=(0, 1)).astype(np.uint8)
            difference = np.maximum(theirs, ground) - np.minimum(theirs, ground)
            difference = np.maximum(np.maximum(difference[..., 0], difference[..., 1]), difference[..., 2])
            return _runs(_closed(difference > _DIFFERENT)) if _is_mostly(difference <= 2) else None
        return None

    @property
    def _picture_atom(self) -> int:
        return self._display.get_atom("_XROOTPMAP_ID")


def _pixels(drawable: Any, place: Rect) -> NDArray[np.uint8]:
    data = drawable.get_image(*place, X.ZPixmap, 0xFFFFFFFF).data
    return np.frombuffer(data, np.uint8).reshape(place[3], place[2], 4)


def _is_mostly(mask: NDArray[np.bool_]) -> bool:
    return bool(np.count_nonzero(mask) > _LEAST_GROUND * mask.size)


def _closed(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Return a mask with its pinholes filled, where an icon happens to have the colour of the picture behind it."""
    for combine in (np.logical_or, np.logical_and):
        for axis in (0, 1):
            mask = combine(mask, combine(np.roll(mask, 1, axis), np.roll(mask, -1, axis)))
    return mask


def _runs(mask: NDArray[np.bool_]) -> list[Rect]:
    rows, columns = np.nonzero(np.diff(mask, prepend=False, append=False))
    runs = zip(rows[::2].tolist(), columns[::2].tolist(), columns[1::2].tolist(), strict=True)
    return [(start, row, end - start, 1) for row, start, end in runs]
