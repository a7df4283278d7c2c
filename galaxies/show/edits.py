"""What the viewer's keys do to the universe: clear it, fill it, thin it and stamp on it."""

import numpy as np

from galaxies.director import shapes
from galaxies.director.view import plain_size
from galaxies.life.arrays import Bytes, Cells, Mask, cells_of
from galaxies.life.boxes import Box
from galaxies.life.pattern import Pattern
from galaxies.life.snapshots import LayerCopy
from galaxies.life.universe import Universe
from galaxies.patterns.catalogue import named
from galaxies.show.events import Cue, Landing
from galaxies.show.show import Show

_RESET_DENSITY = 0.3
_ROOM_FOR_GUN = 8
_WIDEST_RING = 24  # Cells.


def clear(show: Show) -> None:
    with show.starting_afresh() as universe:
        universe.erase(np.ones((universe.height, universe.width), bool))
        universe.kill_purple()
    show.modes.clear()
    show.autopilot.is_on = False


def reset(show: Show) -> None:
    with show.starting_afresh() as universe:
        soup = cells_of(shapes.speckle(show.rng, universe, _RESET_DENSITY))
        universe.restore_layers(LayerCopy.empty(universe.bands, universe.rule))
        universe.sow(soup)


def scatter(show: Show, share: float) -> None:
    with show.editing() as universe:
        universe.sow(cells_of(shapes.speckle(show.rng, universe, share)))


def thin(show: Show, share: float) -> None:
    with show.editing() as universe:
        universe.erase(shapes.speckle(show.rng, universe, share))


def stamp(show: Show, cells: Cells, purple: bool, room: int = 0, states: Bytes | None = None) -> None:
    """Set some cells, after clearing `room` cells all round them, and mark the place."""
    box = Box.around(cells)
    around = Box(box.left - room, box.top - room, box.width + 2 * room, box.height + 2 * room)
    universe = show.universe
    show.place(cells, purple, room=mask_of(universe, around) if room else None, states=states)
    x, y = (box.left + box.width / 2) % universe.width, (box.top + box.height / 2) % universe.height
    show.director.landed((x, y), max(box.width, box.height))
    radius = min(_WIDEST_RING, max(box.width, box.height) / 2)
    show.events.add(Landing(show.clock.now, x, y, radius, purple, (universe.width, universe.height)))
    show.events.add(Cue(show.clock.now, "stamp", x / universe.width, y / universe.height, purple))


def stamp_at(show: Show, pattern: Pattern, cell: tuple[int, int], purple: bool) -> None:
    stamp(show, pattern.centred_on(*cell), purple, states=pattern.states)


def stamp_anywhere(show: Show, pattern: Pattern, purple: bool) -> None:
    """In a scene's large universe, that is within a window's worth of cells round the centre."""
    sides = np.array((show.universe.width, show.universe.height))
    room = np.minimum(sides, plain_size(show.camera.size)) if show.camera.framing else sides
    x, y = (sides - room) // 2 + show.rng.integers(room)
    stamp_at(show, pattern.turned(int(show.rng.integers(4))), (x, y), purple)


def stamp_gun(show: Show, cell: tuple[int, int], purple: bool) -> None:
    stamp(show, named("gosper-gun").centred_on(*cell), purple, room=_ROOM_FOR_GUN)


def mask_of(universe: Universe, *boxes: Box) -> Mask:
    """Boxes may reach over the edges."""

    def on_board(first: int, count: int, side: int) -> Cells:
        span = np.arange(first, first + count)
        return span % side if universe.board.wrap else span[(span >= 0) & (span < side)]

    mask = np.zeros((universe.height, universe.width), bool)
    for box in boxes:
        rows, columns = on_board(box.top, box.height, universe.height), on_board(box.left, box.width, universe.width)
        mask[np.ix_(rows, columns)] = True
    return mask
