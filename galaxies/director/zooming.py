"""The scales, in pixels a cell, through which the wheel steps."""

import math
from collections.abc import Sequence

ZOOM_STEPS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)
_SMALLEST_ZOOM = 1.1  # A step nearer than this to where the camera is, is skipped.


def zoomed_on_board(scale: float, steps: int, widest: float) -> float:
    """The way out ends at `widest`."""
    scales = [step for step in ZOOM_STEPS if step > _SMALLEST_ZOOM * widest]
    ahead = _ahead(scale, steps, scales)
    return _after(scale, steps, ahead if steps > 0 else [*ahead, widest])


def zoomed_on_plane(scale: float, steps: int, widest: float) -> float:
    """The way out goes on by halves, until it has passed `widest`."""
    halvings = [2.0**power for power in range(math.floor(math.log2(widest)), 0)]
    scales = [*halvings, *(step for step in ZOOM_STEPS if step >= 1)]
    return _after(scale, steps, _ahead(scale, steps, scales))


def _ahead(scale: float, steps: int, scales: Sequence[float]) -> list[float]:
    if steps > 0:
        return [step for step in scales if step > _SMALLEST_ZOOM * scale]
    return [step for step in reversed(scales) if step < scale / _SMALLEST_ZOOM]


def _after(scale: float, steps: int, ahead: Sequence[float]) -> float:
    return ahead[min(abs(steps), len(ahead)) - 1] if ahead else scale
