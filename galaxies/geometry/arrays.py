"""The kinds of array that pass between modules, and a few things that are done to them everywhere."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from galaxies.errors import ArgumentError

Array = NDArray[Any]
Cells = NDArray[np.int64]  # Shape (N, 2): x and y, with y downward.
Mask = NDArray[np.bool_]  # [row, column], row 0 on top.
Bytes = NDArray[np.uint8]
Floats = NDArray[np.float32]

NO_CELLS: Cells = np.empty((0, 2), np.int64)


def as_mask(values: ArrayLike) -> Mask:
    """Return 0s and 1s as a mask, and refuse all else, as coordinates or characters would silently pass for one."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ArgumentError("the rows of cells must all be of one length") from None
    if array.dtype.kind in "SU":
        raise ArgumentError("cells must be 0s and 1s, not text; compare the characters with the live one first")
    if array.ndim != 2:
        raise ArgumentError("cells must be a 2-D array of 0s and 1s")
    if array.dtype == bool:
        return array
    is_one = array == 1
    if not (is_valid := is_one | (array == 0)).all():
        stray = array[~is_valid][0]
        raise ArgumentError(f"cells must be 0s and 1s, not {stray}; for x and y pairs, give a Pattern")
    return np.asarray(is_one, bool)


def cells_of(mask: Array) -> Cells:
    """Return the x and y of each element that is not 0, row by row."""
    rows, columns = np.divmod(np.flatnonzero(mask), max(1, mask.shape[1]))
    return np.column_stack((columns, rows)).astype(np.int64, copy=False)


def turned(cells: Cells, quarters: int) -> Cells:
    """Return cells turned clockwise round 0,0 by some quarter turns."""
    for _ in range(quarters % 4):
        cells = cells[:, ::-1] * np.array((-1, 1))
    return cells


def live_cells(cells: Cells, states: Bytes | None) -> Cells:
    """Return `cells` without the dying ones, which under a Generations rule have a state above 1."""
    return cells if states is None else cells[states == 1]


def pooled(image: Array, side: int, combine: np.ufunc = np.add) -> Array:
    """Return one value for each square of `side` in the last two axes. Squares at the far edges may be partial.

    Sums must fit the type of `image`, though the result's may be wider.
    """
    if side == 1:
        return image
    rows = image[..., ::side, :].copy()
    for offset in range(1, side):
        part = image[..., offset::side, :]
        head = rows[..., : part.shape[-2], :]
        combine(head, part, out=head)
    if combine is np.add and rows.dtype == np.uint8 and side in (4, 8) and rows.shape[-1] % side == 0:
        # Read as one number and multiplied by 0x0101..., a run of bytes leaves its sum in the top byte.
        words = rows.view(f"<u{side}")
        words *= int("01" * side, 16)
        return words >> 8 * (side - 1)
    squares = rows[..., ::side].copy()
    for offset in range(1, side):
        part = rows[..., offset::side]
        head = squares[..., : part.shape[-1]]
        combine(head, part, out=head)
    return squares
