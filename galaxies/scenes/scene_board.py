"""A scene's only way to its universe. It gives way to the viewer's work and to its own guests."""

from dataclasses import dataclass

import numpy as np

from galaxies.geometry.arrays import Array, Cells, Mask
from galaxies.geometry.boxes import Box
from galaxies.life.board.bands import Layer
from galaxies.life.universe import Universe
from galaxies.scenes import coarse_maps
from galaxies.scenes.clearings import Clearings
from galaxies.scenes.protected import ProtectedPattern, is_on_board

_REACH = 2  # Patches, from purple to what catches it.
_RECOVERY = 0.012  # The share of dormant purple's own ground on which ordinary life is sown all the same.

_SWEPT_EVERY = 4  # Generations.


# MERGED: Purple creeps too slowly to cross a galaxy by itself, so what a scene sows near the viewer's purple catches it.


class PurpleSpread:
    """It rises while purple lives. Once that is dormant, it ebbs from wherever there is ordinary life."""

    def __init__(self, universe: Universe, rng: np.random.Generator) -> None:
        self._universe, self._rng = universe, rng
        self.survey()

    def survey(self) -> None:
        universe = self._universe
        (alive, *_), (purple, *_) = universe.trail_layers()
        self._ground = coarse_maps.widened(coarse_maps.counts(universe.bands, purple) > 0, _REACH)
        if not universe.purple_living:
            self._ground &= ~coarse_maps.widened(coarse_maps.counts(universe.bands, alive & ~purple) > 0)
            self._ground &= self._rng.random(self._ground.shape) > _RECOVERY

    def catches(self, cells: Cells) -> Mask:
        return coarse_maps.at_cells(self._ground, cells)


@dataclass(frozen=True)
class PointOfInterest:
    name: str
    place: tuple[float, float]  # On the board.


class SceneBoard:
    def __init__(self, universe: Universe, rng: np.random.Generator) -> None:
        self.universe, self._rng = universe, rng
        self.generation, self.seconds = 0, 0.0
        self.guests: list[ProtectedPattern] = []
        self.sight: PointOfInterest | None = None  # That the scene has pointed out.
        self.field: Array | None = None  # The last one tended, as it lies on the board.
        self._box = Box(0, 0, universe.width, universe.height)
        self._clearings: Clearings | None = None
        self._tide: PurpleSpread | None = None

    def viewer_placed(self, cells: Cells, purple: bool) -> None:
        self._clearings = self._clearings or Clearings(self.universe)
        self._clearings.placed(self.universe.bands.on_board(cells), self.seconds)
        if purple:
            self.give_purple_to_viewer()

    def viewer_erased(self, cells: Mask) -> None:
        self._clearings = self._clearings or Clearings(self.universe)
        self._clearings.erased(cells, self.seconds)

    def give_purple_to_viewer(self) -> None:
        """From now on the scene neither brings purple of its own, nor wakes it or puts it to sleep."""
        self._tide = PurpleSpread(self.universe, self._rng)

    @property
    def has_viewers_purple(self) -> bool:
        return self._tide is not None and self.universe.purple_living

    def follow(self) -> None:
        """Call after each step of the universe, whether or not the scene is going on."""
        self.generation += 1
        if self._clearings:
            self._clearings.follow()

    def pass_time(self, seconds: float) -> None:
        self.seconds += seconds
        if self.generation % _SWEPT_EVERY:
            return
        if self._clearings:
            self._clearings.sweep(self.seconds)
        if self._tide:
            self._tide.survey()
        self.guests = [
            guest
            for guest in self.guests
            if self.generation < guest.until and is_on_board(guest, self.generation, self._box)
        ]
        if self.guests:
            moats = np.concatenate([guest.room_and_moat(self.generation) for guest in self.guests])
            self._erase(self.universe.bands.scatter(moats))

    def welcome(self, guest: ProtectedPattern, purple: bool = False) -> None:
        room = guest.room_and_moat(self.generation)
        if is_on_board(guest, self.generation, self._box) and len(self._allowed(room)) == len(room):
            self._erase(self.universe.bands.scatter(room))
            self.sow(guest.pattern.centred_on(*guest.start), purple)
            self.guests.append(guest)

    def sow(self, cells: Cells, purple: bool = False) -> None:
        cells = self._allowed(self._clearings.pushed_out(cells) if self._clearings else cells)
        if self._tide:
            is_caught = self._tide.catches(cells)
            self.universe.sow(cells[~is_caught])
            if is_caught.any():
                self.universe.sow(cells[is_caught], purple=True, may_wake=False)
        elif len(cells):
            self.universe.sow(cells, purple)

    def erase(self, cells: Mask) -> None:
        self._erase(self.universe.bands.pack(cells))

    def erase_patches(self, patches: Mask, side: int) -> None:
        self._erase(self.universe.bands.pack_patches(patches, side))

    def kill_purple(self) -> None:
        if not self._tide:
            self.universe.kill_purple()

    def _erase(self, doomed: Layer) -> None:
        if self.guests:
            rooms = np.concatenate([guest.room(self.generation) for guest in self.guests])
            doomed &= ~self.universe.bands.scatter(rooms)
        self.universe.erase_layer(self._clearings.sparing(doomed) if self._clearings else doomed, afterglow=True)

    def _allowed(self, cells: Cells) -> Cells:
        cells = self.universe.bands.on_board(cells)
        for guest in self.guests:
            x, y = guest.place(self.generation)
            is_clear = (cells[:, 0] - x) ** 2 + (cells[:, 1] - y) ** 2 > guest.reach**2
            cells = cells if is_clear.all() else cells[is_clear]
        return cells[self._clearings.allows(cells, self.seconds)] if self._clearings else cells
