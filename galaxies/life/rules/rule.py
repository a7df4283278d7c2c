"""A rule as a value, and how it is spelt."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from galaxies.errors import RuleError
from galaxies.life.rules import tables

MAX_ORDER = 10
MAX_STATES = 256

Neighbourhood = Literal["moore", "vonNeumann"]


def ranges(counts: Iterable[int]) -> list[tuple[int, int]]:
    """Return counts as inclusive ranges: {2, 3, 7} is [(2, 3), (7, 7)]."""
    found: list[tuple[int, int]] = []
    for count in sorted(counts):
        if found and found[-1][1] == count - 1:
            found[-1] = (found[-1][0], count)
        else:
            found.append((count, count))
    return found


def spell_counts(counts: Iterable[int], dash: str, separator: str) -> str:
    return separator.join(f"{low}{dash}{high}" if high > low else str(low) for low, high in ranges(counts))


@dataclass(frozen=True)
class Rule:
    """The counts of live neighbours at which a cell is born and survives. The default is Conway's.

    If it also matters where the neighbours are, `table` decides, and the counts are only those that it may accept.
    With more than two `states`, a cell that dies passes through the others first.
    """

    birth: frozenset[int] = frozenset({3})
    survival: frozenset[int] = frozenset({2, 3})
    neighbourhood: Neighbourhood = "moore"
    order: int = 1
    centre: bool = False
    states: int = 2
    table: int | None = None

    @classmethod
    def of_table(cls, table: int, states: int = 2) -> "Rule":
        """Return the rule for a table. One that only counts is given no `table`, so that equal rules compare equal."""
        diamond = cls(*tables.counts_in(table, tables.EDGES), "vonNeumann", states=states)
        square = cls(*tables.counts_in(table, tables.SQUARE), states=states)
        return next((rule for rule in (square, diamond) if rule.as_table() == table), replace(square, table=table))

    def __post_init__(self) -> None:
        if not 2 <= self.states <= MAX_STATES:
            raise RuleError(f"a rule has 2 to {MAX_STATES} states, not {self.states}")
        if not 1 <= self.order <= MAX_ORDER:
            raise RuleError(f"a neighbourhood's order is 1 to {MAX_ORDER}, not {self.order}")
        for count in self.birth | self.survival:
            if not 0 <= count <= self.size:
                raise RuleError(f"counts in this neighbourhood are 0 to {self.size}, not {count}")

    @property
    def size(self) -> int:
        """The number of cells that are counted."""
        diamond = 2 * self.order * (self.order + 1)
        return (2 * diamond if self.neighbourhood == "moore" else diamond) + self.centre

    @property
    def is_life(self) -> bool:
        """Whether it is Conway's rule, however it was spelt."""
        return self.without_centre() == LIFE

    def without_centre(self) -> "Rule":
        """Return the same behaviour with the centre left out of the count, so that equal rules compare equal."""
        if not self.centre:
            return self
        survival = frozenset(count - 1 for count in self.survival if count)
        return replace(self, birth=self.birth - {self.size}, survival=survival, centre=False)

    def as_table(self) -> int:
        """Return the table of a rule of order 1."""
        if self.table is not None:
            return self.table
        outer, counted = self.without_centre(), tables.SQUARE if self.neighbourhood == "moore" else tables.EDGES
        return tables.counting_table(outer.birth, outer.survival, counted)

    def __str__(self) -> str:
        """Spell the rule as Golly 3.3 reads it, wherever that has a way."""
        return self._short_spelling() if self.order == 1 else self._wide_spelling()

    def _short_spelling(self) -> str:
        outer, states = self.without_centre(), f"/{self.states}" if self.states > 2 else ""
        if self.table is None:
            birth, survival = ("".join(map(str, sorted(counts))) for counts in (outer.birth, outer.survival))
        elif lists := tables.hensel_lists(self.table):
            birth, survival = lists
        else:
            return f"MAP{tables.map_letters(self.table)}{states}"
        lists_and_states = f"{survival}/{birth}{states}" if states else f"B{birth}/S{survival}"
        return lists_and_states + ("" if self.neighbourhood == "moore" else "V")

    def _wide_spelling(self) -> str:
        outer, ending = self.without_centre(), "NM" if self.neighbourhood == "moore" else "NN"
        match ranges(self.survival), ranges(self.birth):
            case [(stay_low, stay_high)], [(born_low, born_high)]:
                counts = f"S{stay_low}..{stay_high},B{born_low}..{born_high}"
                return f"R{self.order},C{self.states if self.states > 2 else 0},M{self.centre:d},{counts},{ending}"
        birth, survival = (spell_counts(counts, "-", ",") for counts in (outer.birth, outer.survival))
        return f"R{self.order},C{self.states},S{survival},B{birth},{ending}"


LIFE = Rule()
