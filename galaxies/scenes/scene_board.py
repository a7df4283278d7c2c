"""A scene's only access to its universe, which spares the viewer's work and the protected patterns."""

from dataclasses import dataclass

import numpy as np

from galaxies.geometry.arrays import Array, Cells, Mask, live_cells
from galaxies.geometry.boxes import Box
from galaxies.life.board.bands import Layer
from galaxies.life.pattern import Pattern
from galaxies.life.universe import Universe
from galaxies.scenes import coarse_maps
from galaxies.scenes.clearings import Clearings
from galaxies.scenes.protected import ProtectedPattern, is_on_board

_RECOVERY = 0.012  # The share of dormant purple's own patches on which ordinary life is sown all the same.
_SWEPT_EVERY = 4  # Generations.


class PurpleSpread:
    """The patches where what a scene sows turns into the viewer's purple, which is too slow to cross a galaxy alone.

    They spread while purple lives, but only from where it has touched other life.
    Once it is dormant, they recede from wherever there is ordinary life.
    """

    def __init__(self, universe: Universe, rng: np.random.Generator, viewers_life: Layer | None) -> None:
        self._universe, self._rng = universe, rng
        self.survey(viewers_life)

    def survey(self, viewers_life: Layer | None) -> None:
        """Work out the patches again from the present cells."""
        universe = self._universe
        (alive, *_), (purple, *_) = universe.trail_layers()
        caught = purple if viewers_life is None else purple & ~viewers_life
        self._patches = coarse_maps.widened(coarse_maps.counts(universe.bands, caught) > 0)
        if not universe.purple_living:
            self._patches &= ~coarse_maps.widened(coarse_maps.counts(universe.bands, alive & ~purple) > 0)
            self._patches &= self._rng.random(self._patches.shape) > _RECOVERY

    def catches(self, cells: Cells) -> Mask:
        """Return which of `cells` are to be sown purple."""
        return coarse_maps.at_cells(self._patches, cells)


@dataclass(frozen=True)
class PointOfInterest:
    """A subject that a scene suggests to the camera."""

    name: str
    place: tuple[float, float]  # On the board.


class SceneBoard:
    """A universe as a scene may change it, and the scene's own count of generations and seconds."""

    def __init__(self, universe: Universe, rng: np.random.Generator) -> None:
        self.universe, self._rng = universe, rng
        self.generation, self.seconds = 0, 0.0
        self.protected_patterns: list[ProtectedPattern] = []
        self.point_of_interest: PointOfInterest | None = None
        self.field: Array | None = None  # The last one tended, as it lies on the board.
        self._box = Box(0, 0, universe.width, universe.height)
        self._clearings: Clearings | None = None
        self._purple_spread: PurpleSpread | None = None

    def viewer_placed(self, cells: Cells, purple: bool, clearing: int | None = None) -> Mask | None:
        """Make room for what the viewer has placed, and return the heart of any new clearing."""
        self._clearings = self._clearings or Clearings(self.universe, self._rng)
        heart = self._clearings.placed(self.universe.bands.on_board(cells), self.seconds, clearing)
        if purple:
            self.give_purple_to_viewer()
        return heart

    def viewer_erased(self, cells: Mask) -> None:
        self._clearings = self._clearings or Clearings(self.universe, self._rng)
        self._clearings.erased(cells, self.seconds)

    def give_purple_to_viewer(self) -> None:
        """Stop the scene from bringing purple of its own, waking it or making it dormant."""
        self._purple_spread = PurpleSpread(self.universe, self._rng, self.viewers_life)

    @property
    def viewers_life(self) -> Layer | None:
        """What the viewer has placed, and all that has come of it alone, if any is left."""
        return self._clearings.viewers_life if self._clearings else None

    @property
    def has_viewers_purple(self) -> bool:
        return self._purple_spread is not None and self.universe.purple_living

    def after_step(self) -> None:
        """Count a step of the universe. Call it after each one, whether or not the scene is going on."""
        self.generation += 1
        if self._clearings:
            self._clearings.after_step()

    def pass_time(self, seconds: float) -> None:
        """Add to the scene's seconds, and every few generations sweep the clearings and the moats."""
        self.seconds += seconds
        if self.generation % _SWEPT_EVERY:
            return
        if self._clearings:
            self._clearings.sweep(self.seconds)
        if self._purple_spread:
            self._purple_spread.survey(self.viewers_life)
        self.protected_patterns = [
            protected
            for protected in self.protected_patterns
            if self.generation < protected.until and is_on_board(protected, self.generation, self._box)
        ]
        if self.protected_patterns:
            moats = np.concatenate([protected.room_and_moat(self.generation) for protected in self.protected_patterns])
            self._erase(self.universe.bands.scatter(moats))

    def protect(self, protected: ProtectedPattern, purple: bool = False) -> None:
        """Sow a protected pattern, unless its place is taken or off the board."""
        room = protected.room_and_moat(self.generation)
        if is_on_board(protected, self.generation, self._box) and len(self._allowed(room)) == len(room):
            self._erase(self.universe.bands.scatter(room))
            self.place(protected.pattern, protected.start, purple)
            self.protected_patterns.append(protected)

    def place(self, pattern: Pattern, middle: tuple[int, int], purple: bool) -> None:
        """Sow a pattern, with any dying cells that it has."""
        cells = pattern.centred_on(*middle)
        self.sow(live_cells(cells, pattern.states), purple)
        if pattern.states is not None:
            for state in np.unique(pattern.states[pattern.states > 1]):
                dying = self._allowed(cells[pattern.states == state])
                self.universe.sow(dying, states=np.full(len(dying), state))

    def sow(self, cells: Cells, purple: bool = False) -> None:
        cells = self._allowed(self._clearings.kept_out(cells) if self._clearings else cells)
        if self._purple_spread:
            is_caught = self._purple_spread.catches(cells)
            self.universe.sow(cells[~is_caught])
            if is_caught.any():
                self.universe.sow(cells[is_caught], purple=True, may_wake=False)
        elif len(cells):
            self.universe.sow(cells, purple)

    def erase(self, cells: Mask) -> None:
        self._erase(self.universe.bands.pack(cells))

    def erase_patches(self, patches: Mask, side: int) -> None:
        self._erase(self.universe.bands.pack_coarse(patches, side))

    def kill_purple(self) -> None:
        if not self._purple_spread:
            self.universe.kill_purple()

    def _erase(self, doomed: Layer) -> None:
        if self.protected_patterns:
            rooms = np.concatenate([protected.room(self.generation) for protected in self.protected_patterns])
            doomed &= ~self.universe.bands.scatter(rooms)
        self.universe.erase_layer(self._clearings.sparing(doomed) if self._clearings else doomed, afterglow=True)

    def _allowed(self, cells: Cells) -> Cells:
        cells = self.universe.bands.on_board(cells)
        for protected in self.protected_patterns:
            x, y = protected.place(self.generation)
            is_clear = (cells[:, 0] - x) ** 2 + (cells[:, 1] - y) ** 2 > protected.reach**2
            cells = cells if is_clear.all() else cells[is_clear]
        return cells[self._clearings.allows(cells, self.seconds)] if self._clearings else cells
