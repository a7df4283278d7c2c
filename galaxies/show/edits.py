"""What the viewer's keys do to the universe: clear it, fill it, thin it and stamp on it."""

from dataclasses import replace

import numpy as np

from galaxies.director import shapes
from galaxies.life.arrays import Cells, cells_of
from galaxies.life.pattern import Box, Pattern
from galaxies.patterns.catalogue import named
from galaxies.show.show import Show
from galaxies.show.signals import Cue, Ring

_RESET_DENSITY = 0.3
_ROOM_FOR_GUN = 8


def clear(show: Show) -> None:
    with show.editing() as universe:
        universe.erase(np.ones((universe.height, universe.width), bool))
        universe.kill_purple()
    show.modes.clear()
    show.autopilot.switch(False)
    show.activity.forget()


def reset(show: Show) -> None:
    with show.editing() as universe:
        snapshot = universe.snapshot()
        none, every = np.zeros_like(snapshot.alive), np.full_like(snapshot.alive, 255)
        empty = replace(snapshot, alive=none, purple=none, was_dead=every, vacant=every, ages=snapshot.ages[:0])
        universe.restore(replace(empty, generation=0, purple_living=False))
        universe.sow(cells_of(shapes.speckle(show.rng, universe, _RESET_DENSITY)))
    show.activity.forget()


def scatter(show: Show, share: float) -> None:
    with show.editing() as universe:
        universe.sow(cells_of(shapes.speckle(show.rng, universe, share)))


def thin(show: Show, share: float) -> None:
    with show.editing() as universe:
        universe.erase(shapes.speckle(show.rng, universe, share))


def stamp(show: Show, cells: Cells, purple: bool, room: int = 0) -> None:
    """Set some cells, after clearing `room` cells all round them, and mark the place."""
    box = Box.around(cells)
    with show.editing(purple) as universe:
        if room:
            erase_box(show, Box(box.left - room, box.top - room, box.width + 2 * room, box.height + 2 * room))
        universe.sow(cells, purple)
    x, y = (box.left + box.width / 2) % universe.width, (box.top + box.height / 2) % universe.height
    show.rings.append(Ring(show.now, x, y, min(24, max(box.width, box.height) / 2), purple))
    show.cues.append(Cue("stamp", show.now, x / universe.width, y / universe.height, purple))


def stamp_at(show: Show, pattern: Pattern, cell: tuple[int, int], purple: bool) -> None:
    stamp(show, pattern.centred_on(*cell), purple)


def stamp_anywhere(show: Show, pattern: Pattern, purple: bool) -> None:
    x, y = show.rng.integers((show.universe.width, show.universe.height))
    stamp_at(show, pattern.turned(int(show.rng.integers(4))), (x, y), purple)


def stamp_gun(show: Show, cell: tuple[int, int], purple: bool) -> None:
    stamp(show, named("gosper-gun").centred_on(*cell), purple, room=_ROOM_FOR_GUN)


def erase_box(show: Show, *boxes: Box) -> None:
    """Boxes may reach over the edges. Call inside `show.editing`."""
    universe = show.universe
    mask = np.zeros((universe.height, universe.width), bool)
    for box in boxes:
        rows, columns = (
            span % side if universe.board.wrap else span[(span >= 0) & (span < side)]
            for span, side in (
                (np.arange(box.top, box.top + box.height), universe.height),
                (np.arange(box.left, box.left + box.width), universe.width),
            )
        )
        mask[np.ix_(rows, columns)] = True
    universe.erase(mask)
