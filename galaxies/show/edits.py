"""What the viewer's keys do to the universe: clear it, fill it, thin it and stamp on it."""

import numpy as np

from galaxies.geometry.arrays import Bytes, Cells, cells_of
from galaxies.geometry.boxes import Box
from galaxies.geometry.sizes import close_scale, plain_size
from galaxies.life.pattern import Pattern
from galaxies.life.snapshots import LayerCopy
from galaxies.patterns.catalogue import named
from galaxies.scenes import soups
from galaxies.show.events import Cue
from galaxies.show.show import Show

_RESET_DENSITY = 0.3
_ROOM_FOR_GUN = 8  # Cells.
_ROOM_IN_VIEW = 16  # Cells round a stamp, in all, that the camera shows.
_KALEIDOSCOPE_SCALE = 5  # Pixels a cell at 1080p, at which one in a scene just fills the picture.
_KALEIDOSCOPE_SHARES, _KALEIDOSCOPE_SHARES_IN_A_SCENE = (0.1, 0.66), (0.45, 0.95)  # Of the width that it has.
_NEAR_THE_BODY = 24  # Cells from the main body of the life, within which a random stamp lands.


def clear(show: Show) -> None:
    """Kill every cell, and turn off the modes and the autopilot."""
    with show.starting_afresh() as universe:
        universe.erase(np.ones((universe.height, universe.width), bool))
        universe.kill_purple()
    show.modes.clear()
    show.autopilot.is_on = False


def reset(show: Show) -> None:
    """Replace all the life with a random soup."""
    with show.starting_afresh() as universe:
        soup = cells_of(soups.speckle(show.rng, universe.extent, _RESET_DENSITY))
        universe.restore_layers(LayerCopy.empty(universe.bands, universe.rule))
        universe.sow(soup)


def scatter(show: Show, share: float) -> None:
    """Bring to life a random `share` of the cells in `field_of(show)`."""
    with show.editing() as universe:
        field = field_of(show)
        universe.sow(cells_of(soups.speckle(show.rng, field, share)) + field[:2])
        if show.plane:
            show.plane.tracker.include(field)
    show.changed_all_over()
    show.director.flooded(show.universe)


def thin(show: Show, share: float) -> None:
    """Kill a random `share` of the cells in `field_of(show)`."""
    with show.editing() as universe:
        field = field_of(show)
        doomed = soups.speckle(show.rng, field, share)
        if show.plane:
            universe.kill(cells_of(doomed) + field[:2])
        else:
            universe.erase(doomed)
    show.changed_all_over()


def stamp(show: Show, cells: Cells, purple: bool, room: int = 0, states: Bytes | None = None) -> None:
    """Set some cells, after clearing `room` cells all round them, and mark the place."""
    box, universe = Box.around(cells), show.universe
    show.place(cells, purple, room=box.grown(room) if room else None, states=states)
    x, y, extent = box.left + box.width / 2, box.top + box.height / 2, universe.extent
    if not show.plane:
        x, y = x % universe.width, y % universe.height
    show.director.stamp_placed((x, y), box.longer_side + _ROOM_IN_VIEW)
    show.mark_landing(x, y, box.longer_side, purple)
    across, down = np.clip(((x - extent.left) / extent.width, (y - extent.top) / extent.height), 0, 1).tolist()
    show.events.add(Cue(show.clock.now, "stamp", across, down, purple))


def stamp_kaleidoscope(show: Show) -> None:
    """Stamp a centred line, which unfolds in symmetry. In a scene it gets a clearing that fills the picture."""
    if not show.camera.framing:
        stamp(show, soups.kaleidoscope_line(show.rng, field_of(show), _KALEIDOSCOPE_SHARES), purple=False)
        return
    universe, (x, y) = show.universe, show.camera.centre
    side = min(
        round(min(show.camera.size) / close_scale(_KALEIDOSCOPE_SCALE, show.camera.size)),
        universe.width,
        universe.height,
    )
    line = soups.kaleidoscope_line(show.rng, Box.centred(x, y, side, side), _KALEIDOSCOPE_SHARES_IN_A_SCENE)
    show.place(line, purple=False, clearing=side)
    show.director.stamp_placed((x, y), side, face_on=True)
    show.mark_landing(x, y, len(line), purple=False)
    show.events.add(Cue(show.clock.now, "stamp"))


def stamp_at(show: Show, pattern: Pattern, cell: tuple[int, int], purple: bool) -> None:
    stamp(show, pattern.centred_on(*cell), purple, states=pattern.states)


def stamp_anywhere(show: Show, pattern: Pattern, purple: bool) -> None:
    """Stamp `pattern`, turned at random, at a random place.

    In a scene's large universe, the place is within a window's worth of cells round the centre.
    """
    field = field_of(show)
    sides = np.array(field[2:])
    room = np.minimum(sides, plain_size(show.camera.size)) if show.camera.framing else sides
    if show.plane:  # The camera may be close, and should not have far to go.
        room = np.minimum(sides, show.plane.tracker.body.grown(_NEAR_THE_BODY)[2:])
    x, y = (field[:2] + (sides - room) // 2 + show.rng.integers(room)).tolist()
    stamp_at(show, pattern.turned(int(show.rng.integers(4))), (x, y), purple)


def stamp_gun(show: Show, cell: tuple[int, int], purple: bool) -> None:
    stamp(show, named("gosper-gun").centred_on(*cell), purple, room=_ROOM_FOR_GUN)


def field_of(show: Show) -> Box:
    """Return the whole board, or on the open plane a window's worth of cells round the centre."""
    return Box.centred(*show.camera.centre, *plain_size(show.camera.size)) if show.plane else show.universe.extent
