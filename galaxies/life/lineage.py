"""Follows some cells of a universe, and all that descend from them alone."""

from galaxies.life.arrays import Cells
from galaxies.life.bands import is_empty
from galaxies.life.grid import stepper_for
from galaxies.life.universe import Universe


class Lineage:
    """A cell belongs if all the live cells that it touched in the generation before did."""

    def __init__(self, universe: Universe) -> None:
        self._universe, self._bands = universe, universe.bands
        self._stepper = stepper_for(universe.bands, universe.rule)
        self.layer = universe.bands.blank()

    def add(self, cells: Cells) -> None:
        self.layer |= self._bands.scatter(cells)

    def step(self) -> bool:
        """Call after each step of the universe. Says whether any cell is left."""
        alive, was_alive, *_ = self._universe.trail_layers()[0]
        strangers = was_alive & ~self.layer & self._bands.inside
        near_ours, near_strangers = self._bands.blank(), self._bands.blank()
        self._stepper.spread(self.layer & was_alive, near_ours)
        self._stepper.spread(strangers, near_strangers)
        self.layer = alive & near_ours & ~near_strangers
        return not is_empty(self.layer)
