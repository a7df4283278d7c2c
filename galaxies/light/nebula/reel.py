"""What a sky keeps for one moving view: where its cells are looked for, and their beads and glow."""

from galaxies.director.view import Ranges, View
from galaxies.latest import Caches
from galaxies.life.universe import Universe, edition_of
from galaxies.light.nebula import glow
from galaxies.light.nebula.colours import Mood, SkyColours
from galaxies.light.nebula.lit_cells import LitCells, lit_cells
from galaxies.light.nebula.picture import Map

STRAYING = glow.REACH - 2  # Cells. After a shorter move, the beads that were found before it still fill the picture.


class Reel:
    def __init__(self, universe: Universe) -> None:
        self._universe, self.cached = universe, Caches()

    def outline(self, view: View, mood: Mood) -> tuple[View, Ranges]:
        """The view rounded, and the cells that light it. In a brisk mood a glide changes them once a generation."""
        first = self.cached("first view", edition_of(self._universe), lambda: view)
        held = first if mood.is_brisk and view.is_within(STRAYING, first) else view
        return self.cached("outline", (held,), lambda: (held.rounded(), held.ranges(glow.REACH)))

    def beads(self, ranges: Ranges) -> LitCells:
        return self.cached("beads", (edition_of(self._universe), ranges), lambda: lit_cells(self._universe, ranges))

    def glow(self, view: View, ranges: Ranges, mood: Mood, colours: SkyColours) -> Map:
        """In a brisk mood it is kept through some generations and their edits, if it covers the view for so long."""
        universe, tone = self._universe, (colours, mood.heat, mood.purple)
        life = (universe.turns // mood.glow_every, mood.glow_every) if mood.is_brisk else edition_of(universe)
        first = self.cached("first ranges", life, lambda: ranges)
        is_kept = mood.is_brisk and all(map(_holds, first, view.ranges(0)))
        key = life, tone, first if is_kept else ranges
        return self.cached("glow", key, lambda: glow.glow(self.beads(ranges), universe.board, ranges, *tone))


def _holds(outer: range, inner: range) -> bool:
    return outer.start <= inner.start and inner.stop <= outer.stop
