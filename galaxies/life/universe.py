"""A universe: a board of cells that evolves, with newness, age and purple, and a journal of its edits."""

import copy
import numbers
import os
import weakref
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from galaxies.errors import ArgumentError, KeywordError
from galaxies.geometry.arrays import Array, Bytes, Cells, Mask, as_mask, cells_of
from galaxies.geometry.boxes import Board, Box
from galaxies.life.board.bands import Bands, Layer, count, fingerprint_of, is_empty
from galaxies.life.board.counters import Ages, Embers, states_of
from galaxies.life.board.grid import stepper_for
from galaxies.life.pattern import Pattern, PatternLike, as_pattern, notebook_png
from galaxies.life.purple import Purple, is_fertile
from galaxies.life.rules.notation import parse_rule
from galaxies.life.rules.rule import Rule
from galaxies.life.snapshots import LayerCopy, Snapshot

TRAIL_LENGTH = 7  # Generations that are kept for afterglow, the present one included.
_FARTHEST = 2**61  # Cells. Any further off would overflow.


class Sowing(NamedTuple):
    """A call of `Universe.sow`, as the journal records it."""

    cells: Array
    purple: bool
    may_wake: bool
    states: Bytes | None


class Erasing(NamedTuple):
    """A call of `Universe.erase_layer`, as the journal records it."""

    places: Array  # Of the bytes of a layer that are not 0.
    bits: Bytes
    afterglow: bool


class PurpleSwitch(NamedTuple):
    """A waking of purple, or its being made dormant, as the journal records it."""

    wakes: bool


Edit = Sowing | Erasing | PurpleSwitch


class Universe:
    """Life on a board of `width` by `height` cells, whose edges are "wrap" or "dead".

    Arrays are [row, column] with row 0 on top, and are copies: change a universe with its methods.
    """

    def __init__(self, width: int, height: int, rule: str | Rule = "B3/S23", edges: str = "wrap") -> None:
        if not isinstance(edges, str) or edges not in ("wrap", "dead"):
            raise ArgumentError(f"edges must be 'wrap' or 'dead', not {edges!r}")
        if not isinstance(rule, str | Rule):
            raise KeywordError(f"expected a rule, not {type(rule).__name__}")
        self.rule = parse_rule(rule) if isinstance(rule, str) else rule
        self.generation = 0
        self.edits = 0  # Counts every change that is not a step.
        self.journal: list[Edit] | None = None  # Given a list, it adds to it all that `redo` can do again.
        self._lay_out(Board(require_int("width", width), require_int("height", height), wrap=edges == "wrap"))

    def _lay_out(self, board: Board) -> None:
        self.board, self.width, self.height = board, board.width, board.height
        self.bands = Bands(board)
        self._stepper = stepper_for(self.bands, self.rule)
        # Now and the generations before, for afterglow. The rules never read the older ones.
        self._trail = deque(self.bands.blank() for _ in range(TRAIL_LENGTH))
        # Dead in the last generation, and dead in both of the last two.
        self._was_dead, self._vacant = self.bands.blank(), self.bands.blank()
        self._was_dead[:] = self._vacant[:] = self.bands.inside
        self._ages, self._embers = Ages(self.bands), Embers(self.bands, self.rule.states)
        self._purple = Purple(self.bands, self._stepper, TRAIL_LENGTH)

    def __copy__(self) -> "Universe":
        """Return a deep copy, as two universes that shared their layers would corrupt each other."""
        return copy.deepcopy(self)

    def _repr_png_(self) -> bytes:
        return notebook_png(self)

    def step(self, generations: int = 1) -> None:
        if require_int("generations", generations) < 0:
            raise ArgumentError("a universe cannot step backwards")
        for _ in range(generations):
            self._step_once()

    def _step_once(self) -> None:
        self._purple.count_step(self._update_board(self._decide))
        self.generation += 1

    def _update_board(self, decide: Callable[[Layer, Layer], None]) -> bool:
        """Move every layer on by one step, and return whether living purple has a new cell.

        `decide` gets the cells that were alive, and fills in those that are.
        """
        self._trail.rotate()
        alive, was_alive = self._trail[0], self._trail[1]
        self._was_dead, self._vacant = np.invert(was_alive, out=self._vacant), self._was_dead
        self._vacant &= self._was_dead
        self._ages.advance(was_alive, self._was_dead)
        decide(was_alive, alive)
        return self._purple.step(was_alive, alive, self._vacant)

    def _decide(self, was_alive: Layer, alive: Layer) -> None:
        self._stepper.step(was_alive, alive)
        self._embers.step(was_alive, alive)

    def place(self, cells: PatternLike | ArrayLike, x: int, y: int, purple: bool = False) -> None:
        """Set the live cells of a pattern, a name, a file or a 2-D array of 0s and 1s, with its top left at (x, y)."""
        if isinstance(cells, Pattern | str | os.PathLike):
            pattern = as_pattern(cells).require_cells()
            shape, states = pattern.shape(), pattern.states
        else:
            shape, states = cells_of(as_mask(cells)), None
        corner = (require_int("x", x), self.width), (require_int("y", y), self.height)
        corner_cell = [at % side if self.board.wrap else max(-_FARTHEST, min(at, _FARTHEST)) for at, side in corner]
        self.sow(shape + np.array(corner_cell), purple, states=states)

    def sow(self, cells: Cells, purple: bool = False, may_wake: bool = True, states: Bytes | None = None) -> None:
        """Set the cells at some (x, y) pairs. A fertile purple pattern wakes all purple, if it may."""
        if self.journal is not None:
            self.journal.append(Sowing(_compact(cells), purple, may_wake, states))
        if states is not None:
            is_dying = (states > 1) & (states < self.rule.states)
            self._erase(self.bands.scatter(cells[is_dying]), afterglow=True)
            self._embers.add(cells[is_dying], states[is_dying])
            cells = cells[states == 1]
        sown = self.bands.scatter(cells)
        others = ~sown
        self._embers.keep_only(others)
        self._trail[0] |= sown
        self._ages.renew(sown, others)
        if purple:
            self._purple.add(sown)
            if may_wake and is_fertile(cells, self.rule):
                self._purple.wake()
        else:
            self._purple.trail[0] &= others
        self.edits += 1

    def kill(self, cells: Cells) -> None:
        """Remove the cells at some (x, y) pairs, with no afterglow."""
        self.erase_layer(self.bands.scatter(cells))

    def erase(self, mask: Mask, afterglow: bool = False) -> None:
        """Kill the cells under a mask of the whole board. They vanish at once, unless `afterglow`."""
        self.erase_layer(self.bands.pack(as_mask(mask)), afterglow)

    def erase_layer(self, cells: Layer, afterglow: bool = False) -> None:
        """Kill the cells that are set in a layer. They vanish at once, unless `afterglow`."""
        if self.journal is not None:
            # A scene weeds wide places, in which few cells live.
            affected = cells & self._trail[0] if afterglow and not self._embers.digits else cells
            places = np.flatnonzero(affected != 0).astype(np.int32)
            self.journal.append(Erasing(places, affected.take(places), afterglow))
        self._erase(cells, afterglow)
        self.edits += 1

    def _erase(self, cells: Layer, afterglow: bool) -> None:
        kept = ~cells
        self._embers.keep_only(kept)
        for trail in (self._trail, self._purple.trail):
            for layer in [trail[0]] if afterglow else trail:
                layer &= kept

    def kill_purple(self) -> None:
        """Make purple dormant. No cell is removed."""
        self._switch_purple(wakes=False)

    def wake_purple(self) -> None:
        self._switch_purple(wakes=True)

    def _switch_purple(self, wakes: bool) -> None:
        if self.journal is not None:
            self.journal.append(PurpleSwitch(wakes))
        if wakes:
            self._purple.wake()
        else:
            self._purple.living = False
        self.edits += 1

    def redo(self, edit: Edit) -> None:
        """Make an edit from a journal again."""
        match edit:
            case Sowing(cells, purple, may_wake, states):
                self.sow(cells.astype(np.int64), purple, may_wake, states)
            case Erasing(places, bits, afterglow):
                (layer := self.bands.blank()).put(places, bits)
                self.erase_layer(layer, afterglow)
            case PurpleSwitch(wakes):
                self._switch_purple(wakes)

    def states_in(self, box: Box) -> Bytes:
        """Return the part of `state` inside `box`, which may reach over the edges."""
        rows, columns = np.arange(box.top, box.bottom), np.arange(box.left, box.right)
        states: Bytes = self.state[np.ix_(rows % self.height, columns % self.width)]
        if not self.board.wrap:
            states[(rows < 0) | (rows >= self.height)] = states[:, (columns < 0) | (columns >= self.width)] = 0
        return states

    def pattern_in(self, box: Box) -> Pattern:
        states = self.states_in(box)
        return Pattern(
            cells=cells_of(states) + box[:2],
            rule=self.rule,
            states=states[states > 0] if self.rule.states > 2 else None,
        )

    def are_alive(self, cells: Cells) -> Mask:
        return self._are_in(self._trail[0], cells)

    def are_purple(self, cells: Cells) -> Mask:
        return self._are_in(self._purple.trail[0], cells)

    def _are_in(self, layer: Layer, cells: Cells) -> Mask:
        is_set = self.bands.holds(layer, cells % (self.width, self.height))
        return is_set if self.board.wrap else is_set & Box(0, 0, self.width, self.height).holds(cells)

    @property
    def extent(self) -> Box:
        """The box of the cells that the board holds."""
        return Box(0, 0, self.width, self.height)

    @property
    def turns(self) -> int:
        """The number of updates of the board. On the open plane, a jump of many generations is one."""
        return self.generation

    @property
    def alive(self) -> Mask:
        return self.bands.unpack(self._trail[0])

    @property
    def state(self) -> Bytes:
        """The state of each cell: 0 is dead and 1 alive. Under a Generations rule, 2 on are dying."""
        return states_of(self.bands, self.rule.states, self._trail[0], self._embers.digits)

    @property
    def new(self) -> Mask:
        """The cells that are alive, and were dead in both of the two generations before."""
        return self.bands.unpack(self.new_layer())

    @property
    def purple(self) -> Mask:
        return self.bands.unpack(self._purple.trail[0])

    @property
    def age(self) -> Array:
        return self._ages.array(self._trail[0])

    @property
    def purple_living(self) -> bool:
        return self._purple.living

    @property
    def population(self) -> int:
        return count(self._trail[0])

    @property
    def dying_population(self) -> int:
        return count(self._embers.layer()) if self._embers.digits else 0

    @property
    def new_population(self) -> int:
        return count(self.new_layer())

    @property
    def purple_population(self) -> int:
        return count(self._purple.trail[0])

    @property
    def average_age(self) -> float:
        return self._ages.total(self._trail[0]) / max(1, count(self._trail[0]))

    def fingerprint(self) -> int:
        return fingerprint_of((self._trail[0], *self._embers.digits))

    def new_layer(self) -> Layer:
        return self._trail[0] & self._vacant

    def trail_layers(self) -> tuple[list[Layer], list[Layer]]:
        """Return the live and the purple cells of the last few generations, newest first. They are not copies."""
        return list(self._trail), list(self._purple.trail)

    def ember_layers(self) -> tuple[Layer, ...]:
        """Return the dying cells in three layers, hottest first, or no layers under a rule of two states."""
        return self._embers.thirds() if self._embers.digits else ()

    @property
    def purple_lingers(self) -> bool:
        """Whether there may be purple in the trail. It is false only if there is none."""
        return self._purple.steps_without < TRAIL_LENGTH

    def age_layers(self, places: Array | None = None) -> list[Layer]:
        """Return the binary digits of each cell's age, lowest first. With `places`, only those bytes of each layer."""
        return self._ages.digits(self._trail[0], places)

    def snapshot(self) -> Snapshot:
        return self.copy_layers().snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        self.restore_layers(LayerCopy.of(snapshot, self.bands, self.rule))

    def copy_layers(self) -> LayerCopy:
        digits = self.age_layers()
        while digits and is_empty(digits[-1]):
            digits.pop()
        return LayerCopy(
            self.bands,
            self.rule,
            alive=self._trail[0].copy(),
            purple=self._purple.trail[0].copy(),
            was_alive=~self._was_dead & self.bands.inside,
            was_occupied=~self._vacant & self.bands.inside,
            age_digits=tuple(digits),
            generation=self.generation,
            purple_living=self._purple.living,
            barren_steps=self._purple.barren_steps,
            ember_digits=tuple(digit.copy() for digit in self._embers.digits),
        )

    def restore_layers(self, layers: LayerCopy) -> None:
        """Take on a state copied from a universe with the same board."""
        self._ages.assign(layers.age_digits)
        self._embers.assign(layers.ember_digits)
        np.invert(layers.was_alive, out=self._was_dead)
        np.invert(layers.was_occupied, out=self._vacant)
        # A copy holds no afterglow, so guess one in which everything has period 1 or 2.
        two_before = layers.was_occupied & self._was_dead
        for digit in layers.age_digits[1:]:
            two_before |= digit
        self._trail[0][:] = layers.alive
        for back in range(1, TRAIL_LENGTH):
            self._trail[back][:] = layers.was_alive if back % 2 else two_before
        self._purple.assign(layers.purple, layers.purple_living, layers.barren_steps)
        self.generation = layers.generation
        self.edits += 1


def require_int(name: str, value: Any) -> int:
    """Return an argument as an int. Raises KeywordError."""
    if not isinstance(value, numbers.Integral):
        raise KeywordError(f"{name} must be a whole number, not {value!r}")
    return int(value)


def version_of(universe: Universe) -> object:
    """Return a cache key that stays equal for as long as the cells on the universe's board do."""
    return weakref.ref(universe), universe.turns, universe.edits  # A stale cache must not keep a board alive.


def _compact(cells: Cells) -> Array:
    """Return a copy in the smallest type that holds it, as a journal may keep a million or so sown cells."""
    return cells.astype(np.min_scalar_type(-1 - int(np.abs(cells).max(initial=0))))
