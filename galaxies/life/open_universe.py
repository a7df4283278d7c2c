"""A universe on the open plane. A board holds the patch under the camera, and a tree or tiles hold the rest.

..................................    The board is the patch, with dead edges, so a step gets its edge wrong.
......+------------------+........    The cells outside are stepped with a copy of the board's rim, which
......|  board           |..outside   gives the right edge, and then all of them in the patch are cut away.
......+------------------+........
..................................    From far off, the board is only a picture, and every cell is outside.

The colours of the cells outside are kept in lists, and pass to and from the board as it moves.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from galaxies.caches import Latest
from galaxies.errors import PatternError
from galaxies.geometry.arrays import Bytes, Cells, Mask, cells_of, live_cells
from galaxies.geometry.boxes import Box
from galaxies.geometry.patch import LEAF_LEVEL, Patch
from galaxies.life.board.bands import Bands, Layer, count, is_empty
from galaxies.life.listed_colours import NO_COLOURS, ListedColours, cells_at, keys_of
from galaxies.life.pattern import Pattern
from galaxies.life.plane_cells import JumpInProgress, PlaneCells
from galaxies.life.purple import is_fertile
from galaxies.life.snapshots import LayerCopy, PlaneState
from galaxies.life.stippling import stippled
from galaxies.life.universe import Universe

LAST_GENERATION = 10**15  # Much later, a float could not say where a spaceship is.
# Cells outside the board whose colours are kept: all of them, or failing that those in a box round the purple.
MOST_COLOURED, MOST_ROUND_PURPLE = 50_000, 1_000_000

_ROUND_PURPLE = 4  # Neighbourhoods. A cell's last generations are then known by the time that purple reaches it.
_MOST_LISTED = 5_000_000  # Cells.
_OVERVIEW_BLOCKS = 64  # A side, in the patch that is cut out before its cells are listed.


class OpenUniverse(Universe):
    """A universe with no edges, whose board covers one patch of the plane.

    Lists of cells are in the plane's coordinates. Masks and layers are in the board's. Unless it `lists_colours`, a
    step is quicker, and only the board has colours.
    """

    patch: Patch
    _outside: PlaneCells
    _pictured: PlaneCells  # What the board shows from far off.

    def __init__(self, whole: PlaneCells, patch: Patch, lists_colours: bool = True) -> None:
        super().__init__(1, 1, whole.rule, "dead")
        self.has_lost_purple = False  # In the last step or jump, as there were too many cells to list.
        self._turns, self._lists_colours = 0, lists_colours
        self._whole, self._jumps = Latest[PlaneCells](), Latest[JumpInProgress]()
        self._lay_over(whole, patch)
        self._colours = NO_COLOURS  # Of the cells outside.
        if (cells := self._cells_to_colour(self._outside)) is not None:
            self._colours = ListedColours.sown(cells)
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
    def knows_all_ages(self) -> bool:
        return len(self._colours.alive) >= self._outside.population

    def move_to(self, patch: Patch) -> None:
        """Lay the board over another patch. Cells whose colours were not kept come into it as settled ones."""
        whole, colours = self.whole, self._colours.joined(self._board_colours())
        old_bands, old_patch, trail, old_purple = self.bands, self.patch, self._trail, self._purple
        self._lay_over(whole, patch)
        self._decide_as(whole, alive := self.bands.blank())
        self._colours, offered = (colours, NO_COLOURS) if self.is_far else (colours.outside(patch.box), colours)
        near = offered.only(patch.box.holds(cells_at(offered.alive)))
        cells, places = cells_at(near.alive), range(int(near.ages.max(initial=0)).bit_length())
        was_alive = self._layer_of(cells_at(near.was_alive)) | alive & ~self._layer_of(cells)
        layers = LayerCopy(
            self.bands,
            self.rule,
            alive=alive,
            purple=alive & self._layer_of(cells_at(colours.purple)),
            was_alive=was_alive,
            was_occupied=was_alive | self._layer_of(cells_at(near.was_alive_earlier)),
            age_digits=tuple(self._layer_of(cells[near.ages >> place & 1 == 1]) for place in places),
            generation=self.generation,
            purple_living=old_purple.living,
            barren_steps=old_purple.barren_steps,
            ember_digits=tuple(digit.copy() for digit in self._embers.digits),
        )
        super().restore_layers(layers)
        carried = partial(_carried, old_bands, old_patch, self.bands, patch)
        incoming = alive & ~carried(trail[0])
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

    def _step_once(self) -> None:
        self.jump(1)

    def jump(self, generations: int) -> None:
        """Advance by some generations in one update of the board. A PatternError leaves all as it was."""
        while not self.prepare(generations):
            pass
        later = self._jump_in_progress(generations).cells
        if generations > 1 or self.is_far:
            self.arrive(later, generations)
            return
        inside, outside = later.split(self.patch)
        self._advance(outside, partial(self._decide_with_edge, inside))
        self.generation += 1

    def arrive(self, whole: PlaneCells, generations: int) -> None:
        """Finish a jump of some generations, whose result is `whole`."""
        self._advance(whole if self.is_far else whole.split(self.patch)[1], lambda _, out: self._decide_as(whole, out))
        self.generation += generations
        self._whole.get(self._version, lambda: whole)

    def refresh_board(self) -> bool:
        """Bring the board up to date, and return whether it was stale. From far off, that waits until it is seen."""
        is_stale = self.is_far and self._pictured is not self._outside
        if is_stale:
            self._update_board(lambda _, alive: self._decide_as(self._outside, alive))
            self._purple.replace(self.bands.inside, self._trail[0] & self._layer_of(cells_at(self._colours.purple)))
            self._turns, self._pictured = self._turns + 1, self._outside
        return is_stale

    def sow(self, cells: Cells, purple: bool = False, may_wake: bool = True, states: Bytes | None = None) -> None:
        is_near = self._are_near(cells)
        near_states, far_states = (None, None) if states is None else (states[is_near], states[~is_near])
        self._outside = self._outside.with_cells(cells[~is_near], far_states)
        sown = ListedColours.sown(live_cells(cells[~is_near], far_states), purple)
        self._colours = self._colours.without(cells[~is_near]).joined(sown)
        super().sow(self.patch.blocks_of(cells[is_near]), purple, may_wake=False, states=near_states)
        if purple and may_wake and is_fertile(live_cells(cells, states), self.rule):
            self._purple.wake()

    def kill(self, cells: Cells) -> None:
        is_near = self._are_near(cells)
        self._outside = self._outside.without_cells(cells[~is_near])
        self._colours = self._colours.without(cells[~is_near])
        super().kill(self.patch.blocks_of(cells[is_near]))

    def erase(self, mask: Mask, afterglow: bool = False) -> None:
        if self.is_far:
            self._outside = self._outside.without_blocks(self.patch, mask)
            blocks = self.patch.blocks_of(cells_at(self._colours.alive))
            self._colours = self._colours.only(~self._are_in(self.bands.pack(mask), blocks))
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
        return Pattern(cells=cells, rule=self.rule, states=states).only(box.holds(cells))

    def are_alive(self, cells: Cells) -> Mask:
        """Return which of `cells` the board shows as alive."""
        return super().are_alive(self.patch.blocks_of(cells))

    def are_purple(self, cells: Cells) -> Mask:
        return super().are_purple(self.patch.blocks_of(cells)) & (not self.is_far) | self._colours.are_purple(cells)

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

    @property
    def purple_population(self) -> int:
        return int(self._colours.is_purple.sum()) + (0 if self.is_far else super().purple_population)

    @property
    def average_age(self) -> float:
        """The average age of the live cells whose ages are kept."""
        total, population = (0, 0) if self.is_far else (self._ages.total(self._trail[0]), super().population)
        return (total + int(self._colours.ages.sum())) / max(1, population + len(self._colours.ages))

    def fingerprint(self) -> int:
        return self._outside.fingerprint() ^ (0 if self.is_far else super().fingerprint())

    def copy_layers(self) -> LayerCopy:
        self.refresh_board()
        return replace(super().copy_layers(), beyond=PlaneState(self.whole, self.patch, self._colours))

    def restore_layers(self, layers: LayerCopy) -> None:
        """Take on a copied state, and the patch that it had."""
        if layers.beyond:
            self._lay_over(layers.beyond.whole, layers.beyond.patch)
            self._colours = layers.beyond.colours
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

    def _layer_of(self, cells: Cells) -> Layer:
        return self.bands.scatter(self.patch.blocks_of(cells))

    def _cells_in(self, layer: Layer) -> Cells:
        return self.bands.cells_in(layer) + self.patch.box[:2]

    def _board_colours(self) -> ListedColours:
        if self.is_far:
            return NO_COLOURS
        masks = [self.bands.unpack(layer) for layer in (self._trail[0], ~self._was_dead, ~self._vacant)]
        alive, last, earlier = (keys_of(cells_of(mask) + self.patch.box[:2]) for mask in masks)
        return ListedColours(alive, self.age[masks[0]].astype(np.int64), self.purple[masks[0]], last, earlier)

    def _advance(self, outside: PlaneCells, decide: Callable[[Layer, Layer], None]) -> None:
        """Take one step or jump, after which `outside` is outside the board and `decide` has filled the board."""
        colours = around = self._colours
        is_living = self.purple_living
        cells, has_new = self._cells_to_colour(outside), False
        self.has_lost_purple = bool(cells is None and colours.is_purple.any())
        if not self.is_far:
            # The board gets the purple of its edge wrong too, so that is decided with a copy of the rim.
            if has_purple := self.purple_lingers or colours.is_purple.any():
                around = colours.joined(self._rim_colours())
            has_new = self._update_board(decide)
            self._turns += 1
            if has_purple:
                edge = self._cells_in(self._trail[0] & self._edge)
                purple = self._layer_of(edge[around.next_purple(keys_of(edge), self.rule, is_living)])
                self._purple.replace(self._edge, purple)
                has_new |= not is_empty(purple & self._vacant)
        self._outside, self._colours = outside, NO_COLOURS
        if cells is not None:
            keys = np.sort(keys_of(cells))
            self._colours = colours.followed_by(keys, around.next_purple(keys, self.rule, is_living))
        self._purple.count_step(has_new or self._colours.has_new_purple)

    def _rim_colours(self) -> ListedColours:
        rim = ListedColours.sown(self._cells_in(self._trail[0] & self._rim))
        return replace(rim, is_purple=self.are_purple(cells_at(rim.alive)))

    def _cells_to_colour(self, outside: PlaneCells) -> Cells | None:
        """Return those live cells of `outside` whose colours are to be kept, or None if there are too many."""
        if not self._lists_colours:
            return None
        if outside.population > MOST_COLOURED:
            box = Box.around(cells_at(self._colours.purple))
            if self.purple_lingers and not self.is_far:
                box = box.joined(self.patch.cells_under(self.bands.box_around(self._purple.trail[0])))
            if not box.area:
                return None
            outside = outside.split(Patch.covering(box.grown(_ROUND_PURPLE * self.rule.order), level=0))[0]
        return live_cells(*outside.cells()) if outside.population <= MOST_ROUND_PURPLE else None

    def _decide_as(self, whole: PlaneCells, alive: Layer) -> None:
        if self.is_far:
            alive[:] = self.bands.pack(stippled(whole.counts(self.patch)))
            return
        cells, states = whole.split(self.patch)[0].cells()
        cells = self.patch.blocks_of(cells)
        alive[:] = self.bands.scatter(live_cells(cells, states))
        if states is not None:
            self._embers.assign(())
            self._embers.add(cells, states)

    def _decide_with_edge(self, from_rim: PlaneCells, was_alive: Layer, alive: Layer) -> None:
        self._stepper.step(was_alive, alive)
        alive &= ~self._edge
        if from_rim.population:
            alive |= self._layer_of(live_cells(*from_rim.cells())) & self._edge
        self._embers.step(was_alive, alive)


def universe_from(layers: LayerCopy) -> Universe:
    """Return a new universe, bounded or open, in a copied state."""
    board = layers.bands.board
    if layers.beyond:
        universe: Universe = OpenUniverse(layers.beyond.whole, layers.beyond.patch)
    else:
        universe = Universe(board.width, board.height, layers.rule, board.edges)
    universe.restore_layers(layers)
    return universe


def _border(bands: Bands, depth: int) -> Layer:
    mask = np.ones((bands.board.height, bands.board.width), bool)
    mask[depth:-depth, depth:-depth] = False
    return bands.pack(mask)


def _carried(old_bands: Bands, old: Patch, bands: Bands, patch: Patch, layer: Layer) -> Layer:
    """Return a layer of the old patch as a layer of the new one, empty where they do not overlap."""
    shared = old.box.overlap(patch.box)
    if old.level or patch.level or not shared.area:
        return bands.blank()
    mask = np.zeros((patch.height, patch.width), bool)
    mask[patch.box.slices_of(shared)] = old_bands.unpack(layer)[old.box.slices_of(shared)]
    return bands.pack(mask)
