"""All that decides a universe's future, in two forms: as it is worked on, and as it is stored."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from galaxies.geometry.arrays import Array, Bytes, Mask, cells_of
from galaxies.geometry.patch import Patch
from galaxies.life.board.bands import Bands, Layer, count
from galaxies.life.board.counters import cell_states
from galaxies.life.listed_colours import ListedColours
from galaxies.life.pattern import Origin, Pattern
from galaxies.life.plane_cells import PlaneCells
from galaxies.life.rules.rule import Rule


@dataclass(frozen=True)
class PlaneState:
    """All the cells of a universe on the open plane, the patch that its board stands for, and the other colours."""

    whole: PlaneCells
    patch: Patch
    colours: ListedColours  # Of the cells outside the board.


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A universe's state as it is stored. The four masks are packed row by row, eight cells a byte."""

    alive: Bytes
    purple: Bytes
    was_dead: Bytes
    vacant: Bytes
    ages: Array  # Of the live cells alone, row by row.
    generation: int
    purple_living: bool
    barren_steps: int
    embers: tuple[Bytes, ...] = ()  # Masks too: the binary digits of what each dying cell has left.
    beyond: PlaneState | None = None


@dataclass(frozen=True, eq=False)
class LayerCopy:
    """A universe's state as layers: quick to copy even from a huge board, and all zeros where there is no life."""

    bands: Bands
    rule: Rule
    alive: Layer
    purple: Layer
    was_alive: Layer  # In the last generation.
    was_occupied: Layer  # In either of the last two.
    age_digits: tuple[Layer, ...]  # Lowest first.
    generation: int
    purple_living: bool
    barren_steps: int
    ember_digits: tuple[Layer, ...] = ()
    beyond: PlaneState | None = None

    @classmethod
    def empty(cls, bands: Bands, rule: Rule) -> "LayerCopy":
        nothing = bands.blank()
        return cls(bands, rule, nothing, nothing, nothing, nothing, (), 0, purple_living=False, barren_steps=0)

    @classmethod
    def of(cls, snapshot: Snapshot, bands: Bands, rule: Rule) -> "LayerCopy":
        def unpacked(bits: Bytes) -> Mask:
            board = bands.board
            return np.unpackbits(bits, count=board.width * board.height).view(bool).reshape(board.height, board.width)

        alive = unpacked(snapshot.alive)
        digit, age_digits = np.zeros_like(alive), []
        for place in range(int(snapshot.ages.max(initial=0)).bit_length()):
            digit[alive] = snapshot.ages >> place & 1
            age_digits.append(bands.pack(digit))
        return cls(
            bands,
            rule,
            alive=bands.pack(alive),
            purple=bands.pack(unpacked(snapshot.purple & snapshot.alive)),
            was_alive=bands.pack(unpacked(~snapshot.was_dead)),
            was_occupied=bands.pack(unpacked(~snapshot.vacant)),
            age_digits=tuple(age_digits),
            generation=snapshot.generation,
            purple_living=snapshot.purple_living,
            barren_steps=snapshot.barren_steps,
            ember_digits=tuple(bands.pack(unpacked(digit & ~snapshot.alive)) for digit in snapshot.embers),
            beyond=snapshot.beyond,
        )

    @property
    def population(self) -> int:
        return self.beyond.whole.population if self.beyond else count(self.alive)

    def snapshot(self) -> Snapshot:
        alive, purple, *embers = map(self._packed, (self.alive, self.purple, *self.ember_digits))
        was_dead, vacant = self._packed(~self.was_alive), self._packed(~self.was_occupied)
        counters = (self.generation, self.purple_living, self.barren_steps)
        return Snapshot(alive, purple, was_dead, vacant, self._ages(), *counters, tuple(embers), self.beyond)

    def pattern(self) -> Pattern:
        if self.beyond:
            return self.beyond.whole.pattern()
        cells = cells_of(self.bands.unpack(reduce(np.bitwise_or, self.ember_digits, self.alive)))
        states = cell_states(self.bands, self.rule.states, self.alive, self.ember_digits)
        return Pattern(cells=cells, rule=self.rule, board=self.bands.board, origin=Origin.TOP_LEFT, states=states)

    def _packed(self, layer: Layer) -> Bytes:
        return np.concatenate([np.packbits(strip) for strip in self.bands.strips(layer)])

    def _ages(self) -> Array:
        kind, parts = np.min_scalar_type(2 ** len(self.age_digits) - 1), []
        for alive, *digits in zip(*map(self.bands.strips, (self.alive, *self.age_digits)), strict=True):
            places = np.flatnonzero(alive)
            parts.append(ages := np.zeros(len(places), kind))
            for place, digit in enumerate(digits):
                ages |= digit.take(places).astype(kind) << place
        ages = np.concatenate(parts)
        return ages.astype(np.min_scalar_type(ages.max(initial=0)))
