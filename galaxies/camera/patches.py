"""The choice of the patch of the open plane that the board covers: all that is seen, and room for the camera."""

import math

from galaxies.geometry.boxes import Box
from galaxies.geometry.patch import Patch
from galaxies.geometry.view import Point, Pose
from galaxies.life.open_universe import OpenUniverse

_SMALLEST = 1024, 640  # Cells.
_MOST_SEEN = 3840 * 2200  # Cells. A view of more is from far off.
_SMALLEST_LEGIBLE = 0.6  # Pixels a cell. With fewer, thin life is clearer from far off.
_THICK = 200_000  # Cells.
_LARGEST = 4096 * 3072  # Cells, for the sake of anything that is not seen.
_ROOM, _ROOM_WHEN_FAR = 0.15, 0.08  # On each side, as a share of what must be covered.
_GLOW = 20  # Cells, from beyond the picture, that light it.
_WASTEFUL = 4  # Times the area that is needed.
_LONGEST_SIDE = 12_000  # Blocks, before room is added.


def seen_from(pose: Pose, size: Point) -> Box:
    """Return the box of cells that a flat pose shows in a picture of `size`, with a small margin."""
    width, height = (math.ceil(side / pose.scale) for side in size)
    return Box.centred(math.floor(pose.x), math.floor(pose.y), width, height).grown(2)


def needs_board(universe: OpenUniverse) -> bool:
    """Return whether life should run on a board, where thick life is quicker and makes a fine haze."""
    return is_thick(universe.population * (1 if universe.is_far else 2))


def is_thick(population: int) -> bool:
    return population > _THICK


def patch_for(pose: Pose, size: Point, wanted: tuple[Box, ...], present: Patch | None, prefers_near: bool) -> Patch:
    """Return the patch for a pose, which is `present` if that will do. It covers `wanted` too, as far as it can."""
    needed = seen_from(pose, size)
    may_be_near = needed.area <= _MOST_SEEN and (pose.scale >= _SMALLEST_LEGIBLE or prefers_near)
    is_near = (pose.scale >= 1 or may_be_near) and needed.longer_side <= _LONGEST_SIDE
    level = 0 if is_near else max(1, math.ceil(-math.log2(pose.scale) - 1e-9))
    needed = needed.grown(_GLOW << level)
    for box in wanted if is_near else ():
        both = needed.joined(box)
        if both.area <= _LARGEST and both.longer_side <= _LONGEST_SIDE:
            needed = both
    room = 1 + 2 * (_ROOM if is_near else _ROOM_WHEN_FAR)
    width, height = (max(least, round(room * side)) for least, side in zip(_SMALLEST, needed[2:], strict=True))
    fresh = Patch.covering(Box.centred(*needed.centre, width, height), level)
    will_do = present and present.level == level and present.box.contains(needed)
    return present if present and will_do and present.box.area <= _WASTEFUL * fresh.box.area else fresh
