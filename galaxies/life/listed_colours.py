"""Age, purple and newness as lists of cells, for life on the open plane that no board holds.

They obey the same rules as a `Universe`'s layers. The work grows with the number of cells, however far apart they are.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from galaxies.geometry.arrays import NO_CELLS, Array, Cells, Mask
from galaxies.geometry.boxes import Box
from galaxies.life.rules.rule import Rule

# A cell's key is y + xi. No integer has room for both, and numpy sorts and searches complex numbers row by row.
Keys = NDArray[np.complex128]


def keys_of(cells: Cells) -> Keys:
    return cells[:, ::-1].astype(np.float64, order="C").view(np.complex128)[:, 0]


def cells_at(keys: Keys) -> Cells:
    return np.column_stack((keys.imag, keys.real)).astype(np.int64)


@dataclass(frozen=True, eq=False)
class ListedColours:
    """Some live cells with the age and purple of each, and the cells that lived just before. All keys are sorted."""

    alive: Keys
    ages: Array
    is_purple: Mask
    was_alive: Keys  # In the last generation.
    was_alive_earlier: Keys  # In the one before that. It may hold any of `was_alive` too.

    @classmethod
    def sown(cls, cells: Cells, purple: bool = False) -> "ListedColours":
        """Return the colours of cells that have just been placed."""
        keys = np.unique(keys_of(cells))
        return cls(keys, np.zeros(len(keys), np.int64), np.full(len(keys), purple), keys[:0], keys[:0])

    @property
    def purple(self) -> Keys:
        return self.alive[self.is_purple]

    @property
    def has_new_purple(self) -> bool:
        purple = self.purple
        return not (_among(purple, self.was_alive) | _among(purple, self.was_alive_earlier)).all()

    @property
    def size(self) -> int:
        """The memory that it takes, in bytes."""
        return sum(array.nbytes for array in vars(self).values())

    def are_purple(self, cells: Cells) -> Mask:
        return _among(keys_of(cells), self.purple)

    def only(self, is_kept: Mask) -> "ListedColours":
        """Return it with only some of its live cells. As on a board, killing a cell leaves its past alone."""
        return replace(self, alive=self.alive[is_kept], ages=self.ages[is_kept], is_purple=self.is_purple[is_kept])

    def without(self, cells: Cells) -> "ListedColours":
        return self.only(~_among(self.alive, np.sort(keys_of(cells))))

    def outside(self, box: Box) -> "ListedColours":
        """Return the part that is not in `box`, now or in the past."""
        last, earlier = (keys[~box.holds(cells_at(keys))] for keys in (self.was_alive, self.was_alive_earlier))
        return replace(self.only(~box.holds(cells_at(self.alive))), was_alive=last, was_alive_earlier=earlier)

    def joined(self, other: "ListedColours") -> "ListedColours":
        """Return the two together. They must share no live cell."""
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        alive, ages, is_purple, *past = map(np.concatenate, pairs)
        order = np.argsort(alive, kind="stable")  # Which is quick for what is nearly in order.
        last, earlier = (np.sort(keys, kind="stable") for keys in past)
        return ListedColours(alive[order], ages[order], is_purple[order], last, earlier)

    def next_purple(self, keys: Keys, rule: Rule, is_living: bool) -> Mask:
        """Return which of `keys` are purple if they are alive one step on, given whether purple is living."""
        is_purple = _touch(keys, self.purple, rule)
        if not is_living:
            is_purple[is_purple] = ~_touch(keys[is_purple], self.alive[~self.is_purple], rule)
        return is_purple

    def followed_by(self, alive: Keys, is_purple: Mask) -> "ListedColours":
        """Return the colours one step on, given the cells that are alive then, and which of them are purple."""
        ages, survives = np.zeros(len(alive), np.int64), _among(alive, self.alive)
        ages[survives] = self.ages[np.searchsorted(self.alive, alive[survives])] + 1
        return ListedColours(alive, ages, is_purple, self.alive, self.was_alive)


NO_COLOURS = ListedColours.sown(NO_CELLS)


def _among(keys: Keys, others: Keys) -> Mask:
    """Return which of `keys` are in `others`, which must be sorted."""
    if not len(others):
        return np.zeros(len(keys), bool)
    is_found: Mask = others.take(np.searchsorted(others, keys), mode="clip") == keys
    return is_found


def _touch(keys: Keys, others: Keys, rule: Rule) -> Mask:
    """Return which of `keys` have any of `others` in their neighbourhood. Each row of that is a run of keys."""
    touches = np.zeros(len(keys), bool)
    for down in range(-rule.order, rule.order + 1) if len(others) else ():
        across = 1j * (rule.order if rule.neighbourhood == "moore" else rule.order - abs(down))
        row = keys + down
        touches |= np.searchsorted(others, row - across) < np.searchsorted(others, row + across, "right")
    return touches
