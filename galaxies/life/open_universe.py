"""A universe on the open plane. Its cells are exact everywhere, and have colour and age in one patch.

..................................    The board is the patch, with dead edges, so a step gets its edge wrong.
......+------------------+........    The cells outside are stepped with a copy of the board's rim, which
......|  board           |..outside   gives the right edge, and then all of them in the patch are cut away.
......+------------------+........
..................................    From far off, the board is only a picture, and every cell is outside.
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from galaxies.caches import Latest
from galaxies.errors import PatternError
from galaxies.geometry.arrays import Array, Bytes, Cells, Mask
from galaxies.geometry.boxes import Box
from galaxies.geometry.patch import LEAF_LEVEL, Patch
from galaxies.life.board.bands import Bands, Layer, count
from galaxies.life.pattern import Pattern
from galaxies.life.plane_cells import JumpInProgress, PlaneCells
from galaxies.life.snapshots import LayerCopy, PlaneState
from galaxies.life.universe import Universe

LAST_GENERATION = 10**15  # Much later, a float could not say where a spaceship is.

_MOST_LISTED = 5_000_000  # Cells.
_OVERVIEW_BLOCKS = 64  # A side, in the patch that is cut out before its cells are listed.
_FEWEST_DOTS, _MOST_DOTS = (
    0.04,
    0.44,
)  # The shares of blocks that are dotted, within the thinnest life and the thickest.
_THICK_QUANTILE = 0.8  # The quantile of the counts from which life is as thick as any.
_QUANTILE_SAMPLES = 5000


class _Colours(NamedTuple):
    """The board's layers, with the cells and the patch that they belong to, for carrying colours to another patch."""

    whole: PlaneCells
    patch: Patch
    layers: LayerCopy
    trail: list[Layer]


class OpenUniverse(Universe):
    """A universe with no edges, whose board covers one patch of the plane.

    Lists of cells are in the plane's coordinates. Masks and layers are in the board's.
    """

    patch: Patch
    _outside: PlaneCells
    _pictured: PlaneCells  # What the board shows from far off.

    def __init__(self, whole: PlaneCells, patch: Patch) -> None:
        super().__init__(1, 1, whole.rule, "dead")
        self._turns = 0
        self._last_near: _Colours | None = None
        self._whole, self._jumps = Latest[PlaneCells](), Latest[JumpInProgress]()
        self._lay_over(whole, patch)
        if self.is_far:
            self.move_to(patch)
        else:
            self._decide_as(whole, self._trail[0])

    @property
    def whole(self) -> PlaneCells:
        """All the cells, on the board and outside it."""
        return self._whole.get(self._version, lambda: self._outside_with(self.bands.inside))

    @property
    def is_far(self) -> bool:
        """Whether it is seen from far off, where one cell of the board stands for a block of many."""
        return self.patch.level > 0

    @property
    def has_purple(self) -> bool:
        """Whether there is purple life, or would be if the patch were brought near again at once."""
        last = self._last_near
        if not self.is_far:
            return self.purple_population > 0
        return bool(last and last.whole is self.whole and count(last.layers.purple))

    def move_to(self, patch: Patch) -> None:
        """Lay the board over another patch. Cells that come into it pass for settled ones.

        Going far off and coming back loses no colour or age, if the cells have not changed in between.
        """
        whole = self.whole
        last = _Colours(whole, self.patch, super().copy_layers(), self.trail_layers()[0])
        if self.is_far and self._last_near and self._last_near.whole is whole:
            last = self._last_near
        self._last_near = last if patch.level and not last.patch.level else None
        _, before, layers, trail = last
        self._lay_over(whole, patch)
        carried = partial(_carried, layers.bands, before, self.bands, patch)
        self._decide_as(whole, alive := self.bands.blank())
        incoming = alive & ~carried(layers.alive)
        layers = replace(
            layers,
            generation=self.generation,
            alive=alive,
            purple=carried(layers.purple),
            was_alive=carried(layers.was_alive) | incoming,
            was_occupied=carried(layers.was_occupied) | incoming,
            age_digits=tuple(map(carried, layers.age_digits)) if _shares_cells(before, patch) else (),
            ember_digits=tuple(digit.copy() for digit in self._embers.digits),
        )
        super().restore_layers(layers)
        for back in range(1, len(self._trail)):
            self._trail[back][:] = carried(trail[back]) | incoming
        self._whole.get(self._version, lambda: whole)

    def prepare(self, generations: int) -> bool:
        """Do a slice of the work for the next jump, and return whether it is ready. Raises PatternError."""
        try:
            return self._jump_in_progress(generations).advance()
        except PatternError:
            self._jumps = Latest()
            raise

    def step(self, generations: int = 1) -> None:
        if generations < 0:
            raise ValueError("a universe cannot step backwards")
        for _ in range(generations):
            self.jump(1)

    def jump(self, generations: int) -> None:
        """Advance by some generations in one update of the board. A PatternError leaves all as it was."""
        while not self.prepare(generations):
            pass
        later = self._jump_in_progress(generations).cells
        if generations > 1 or self.is_far:
            self.arrive(later, generations)
            return
        inside, self._outside = later.split(self.patch)
        self._update_board(partial(self._decide_with_edge, inside))
        self._turns, self.generation = self._turns + 1, self.generation + 1

    def arrive(self, whole: PlaneCells, generations: int) -> None:
        """Finish a jump of some generations, whose result is `whole`."""
        self.generation += generations
        self._outside = whole
        if not self.is_far:
            self._outside = whole.split(self.patch)[1]
            self._show(whole)
        self._whole.get(self._version, lambda: whole)

    def look(self) -> bool:
        """Bring the board up to date, and return whether it was stale. From far off, that waits until it is seen."""
        is_stale = self.is_far and self._pictured is not self._outside
        if is_stale:
            self._show(self._outside)
        return is_stale

    def sow(self, cells: Cells, purple: bool = False, may_wake: bool = True, states: Bytes | None = None) -> None:
        is_near = self._are_near(cells)
        near_states, far_states = (None, None) if states is None else (states[is_near], states[~is_near])
        self._outside = self._outside.with_cells(cells[~is_near], far_states)
        super().sow(self.patch.blocks_of(cells[is_near]), purple, may_wake, near_states)

    def kill(self, cells: Cells) -> None:
        is_near = self._are_near(cells)
        self._outside = self._outside.without_cells(cells[~is_near])
        super().kill(self.patch.blocks_of(cells[is_near]))

    def erase(self, mask: Mask, afterglow: bool = False) -> None:
        if self.is_far:
            self._outside = self._outside.without_blocks(self.patch, mask)
        super().erase(mask, afterglow)

    def states_in(self, box: Box) -> Bytes:
        """Return the states in `box` as the board shows them, which from far off is one for each block."""
        return super().states_in(self.patch.blocks_under(box))

    def pattern_in(self, box: Box) -> Pattern:
        """Return the exact cells inside `box`. Raises PatternError if there are too many to list."""
        part, _ = self.whole.split(Patch.overview(box, _OVERVIEW_BLOCKS, LEAF_LEVEL))
        if part.population > _MOST_LISTED:
            raise PatternError(f"there are more than {_MOST_LISTED:,} cells about there, the limit")
        cells, states = part.cells()
        return Pattern(cells, rule=self.rule, states=states).only(box.holds(cells))

    def are_alive(self, cells: Cells) -> Mask:
        """Return which of `cells` the board shows as alive."""
        return super().are_alive(self.patch.blocks_of(cells))

    def are_purple(self, cells: Cells) -> Mask:
        return super().are_purple(self.patch.blocks_of(cells))

    @property
    def extent(self) -> Box:
        return self.patch.box

    @property
    def turns(self) -> int:
        return self._turns

    @property
    def population(self) -> int:
        return self._outside.population + (0 if self.is_far else super().population)

    @property
    def dying_population(self) -> int:
        return self._outside.dying_population + super().dying_population

    def fingerprint(self) -> int:
        return self._outside.fingerprint() ^ (0 if self.is_far else super().fingerprint())

    def copy_layers(self) -> LayerCopy:
        self.look()
        return replace(super().copy_layers(), beyond=PlaneState(self.whole, self.patch))

    def restore_layers(self, layers: LayerCopy) -> None:
        """Take on a copied state, and the patch that it had."""
        if layers.beyond:
            self._lay_over(layers.beyond.whole, layers.beyond.patch)
        super().restore_layers(layers)

    @property
    def _version(self) -> tuple[int, int]:
        return self.generation, self.edits

    def _lay_over(self, whole: PlaneCells, patch: Patch) -> None:
        """Make an empty board for `patch`, and keep the cells outside it."""
        self._lay_out(patch.board)
        self.patch, self._pictured = patch, whole
        self._outside = whole if self.is_far else whole.split(patch)[1]
        self._edge, self._rim = (_border(self.bands, depth * self.rule.order) for depth in (1, 2))

    def _are_near(self, cells: Cells) -> Mask:
        return self.patch.box.holds(cells) & (not self.is_far)

    def _outside_with(self, part: Layer) -> PlaneCells:
        """Return the cells outside the board, together with those in `part` of it."""
        if self.is_far:
            return self._outside
        occupied = part & (self._trail[0] | self._embers.layer() if self._embers.digits else self._trail[0])
        if not count(occupied):
            return self._outside
        cells = self.bands.cells_in(occupied)
        return self._outside.with_cells(cells + self.patch.box[:2], self._embers.states_at(cells))

    def _jump_in_progress(self, generations: int) -> JumpInProgress:
        if self.generation + generations > LAST_GENERATION:
            raise PatternError(f"the open plane runs for {LAST_GENERATION:,} generations, the limit")

        def begin() -> JumpInProgress:
            return JumpInProgress(self.whole if generations > 1 else self._outside_with(self._rim), generations)

        return self._jumps.get((self._version, generations), begin)

    def _show(self, whole: PlaneCells) -> None:
        self._update_board(lambda _, alive: self._decide_as(whole, alive))
        self._turns, self._pictured = self._turns + 1, whole

    def _decide_as(self, whole: PlaneCells, alive: Layer) -> None:
        if self.is_far:
            alive[:] = self.bands.pack(stippled(whole.counts(self.patch)))
            return
        cells, states = whole.split(self.patch)[0].cells()
        cells = self.patch.blocks_of(cells)
        alive[:] = self.bands.scatter(cells if states is None else cells[states == 1])
        if states is not None:
            self._embers.assign(())
            self._embers.add(cells, states)

    def _decide_with_edge(self, from_rim: PlaneCells, was_alive: Layer, alive: Layer) -> None:
        self._stepper.step(was_alive, alive)
        alive &= ~self._edge
        if from_rim.population:
            cells, states = from_rim.cells()
            living = cells if states is None else cells[states == 1]
            alive |= self.bands.scatter(self.patch.blocks_of(living)) & self._edge
        self._embers.step(was_alive, alive)


def universe_from(layers: LayerCopy) -> Universe:
    """Return a new universe, bounded or open, in a copied state."""
    board = layers.bands.board
    if layers.beyond:
        universe: Universe = OpenUniverse(layers.beyond.whole, layers.beyond.patch)
    else:
        universe = Universe(board.width, board.height, layers.rule, "wrap" if board.wrap else "dead")
    universe.restore_layers(layers)
    return universe


def stippled(counts: Array) -> Mask:
    """Return which blocks to show from far off, given the population of each.

    Outlines and lone specks all show. What they enclose is dotted according to its density, and not left solid. Each
    block has its own fixed noise, so the dots hold still where life does, and only a few twinkle where it stirs.
    """
    shown: Mask = counts > 0
    is_enclosed = np.zeros_like(shown)
    above, below, left, right = shown[:-2, 1:-1], shown[2:, 1:-1], shown[1:-1, :-2], shown[1:-1, 2:]
    is_enclosed[1:-1, 1:-1] = shown[1:-1, 1:-1] & above & below & left & right
    if len(places := np.flatnonzero(is_enclosed)):
        populations = counts.take(places).astype(np.float32)
        thick = np.quantile(populations[:: 1 + len(places) // _QUANTILE_SAMPLES], _THICK_QUANTILE)
        shares = _FEWEST_DOTS + (_MOST_DOTS - _FEWEST_DOTS) * np.sqrt(np.minimum(1, populations / thick))
        noise = places.astype(np.uint32) * np.uint32(0x9E3779B1)
        for odd in (0x85EBCA6B, 0xC2B2AE35):
            noise = (noise ^ noise >> 15) * np.uint32(odd)
        shown.put(places, noise < shares * 2**32)
    return shown


def _border(bands: Bands, depth: int) -> Layer:
    mask = np.ones((bands.board.height, bands.board.width), bool)
    mask[depth:-depth, depth:-depth] = False
    return bands.pack(mask)


def _shares_cells(one: Patch, other: Patch) -> bool:
    return one.level == other.level == 0 and one.box.overlap(other.box).area > 0


def _carried(old_bands: Bands, old: Patch, bands: Bands, patch: Patch, layer: Layer) -> Layer:
    """Return a layer of the old patch as a layer of the new one, empty where they do not overlap."""
    if not _shares_cells(old, patch):
        return bands.blank()
    shared = old.box.overlap(patch.box)
    mask = np.zeros((patch.height, patch.width), bool)
    mask[patch.box.slices_of(shared)] = old_bands.unpack(layer)[old.box.slices_of(shared)]
    return bands.pack(mask)
