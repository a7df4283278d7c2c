"""Rules and boards as values, and how they are spelt."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from galaxies.errors import RuleError

MAX_ORDER = 10
MAX_SIDE = 16_384

Neighbourhood = Literal["moore", "vonNeumann"]


def ranges(counts: Iterable[int]) -> list[tuple[int, int]]:
    """Counts as inclusive ranges: {2, 3, 7} is [(2, 3), (7, 7)]."""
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
    """The counts of live neighbours at which a cell is born and survives. The default is Conway's."""

    birth: frozenset[int] = frozenset({3})
    survival: frozenset[int] = frozenset({2, 3})
    neighbourhood: Neighbourhood = "moore"
    order: int = 1
    centre: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.order <= MAX_ORDER:
            raise RuleError(f"a neighbourhood's order is 1 to {MAX_ORDER}, not {self.order}")
        for count in self.birth | self.survival:
            if not 0 <= count <= self.size:
                raise RuleError(f"counts in this neighbourhood are 0 to {self.size}, not {count}")

    @property
    def size(self) -> int:
        """How many cells are counted."""
        diamond = 2 * self.order * (self.order + 1)
        return (2 * diamond if self.neighbourhood == "moore" else diamond) + self.centre

    def without_centre(self) -> "Rule":
        """The same behaviour with the centre left out, so that equal rules compare equal."""
        if not self.centre:
            return self
        survival = frozenset(count - 1 for count in self.survival if count)
        return replace(self, birth=self.birth - {self.size}, survival=survival, centre=False)

    def __str__(self) -> str:
        moore = self.neighbourhood == "moore"
        outer = self.without_centre()
        if self.order == 1:
            birth, survival = ("".join(map(str, sorted(counts))) for counts in (outer.birth, outer.survival))
            return f"B{birth}/S{survival}{'' if moore else 'V'}"
        ending = "NM" if moore else "NN"
        match ranges(self.survival), ranges(self.birth):
            case [(stay_low, stay_high)], [(born_low, born_high)]:
                counts = f"S{stay_low}..{stay_high},B{born_low}..{born_high}"
                return f"R{self.order},C0,M{self.centre:d},{counts},{ending}"
        birth, survival = (spell_counts(counts, "-", ",") for counts in (outer.birth, outer.survival))
        return f"R{self.order},C2,S{survival},B{birth},{ending}"


LIFE = Rule()


@dataclass(frozen=True)
class Board:
    """A bounded grid: a torus if it wraps, else one with dead edges."""

    width: int
    height: int
    wrap: bool = True

    def __post_init__(self) -> None:
        if not (1 <= self.width <= MAX_SIDE and 1 <= self.height <= MAX_SIDE):
            raise RuleError(f"a board is 1 to {MAX_SIDE:,} cells a side, not {self.width}x{self.height}")

    def __str__(self) -> str:
        return f"{'T' if self.wrap else 'P'}{self.width},{self.height}"
