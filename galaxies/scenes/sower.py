"""The choice, from a field, of the cells to sow and the patches to weed."""

import numpy as np

from galaxies.geometry.arrays import Array, Cells, Mask
from galaxies.life.rules.rule import Rule
from galaxies.scenes.soups import soup_for

# Sowing and erasing each go over the whole board, however few cells they change, so they are done seldom.
SOWINGS = 2  # In one tending.
_CLUMPS, _STARRINESS = 0.62, 3.2  # Clumps and still lifes in one tending, to 1,000 cells of a field of 1.
# For its first generations a scene is sown this many times as thickly, so that it soon has something to show.
_YOUTH, _HEAD_START = 16, 5.0
_NIL = 0.002
# Left alone, life fills any place about as thickly, however little is sown there. So it is weeding that gives shades.
_SPARED = 0.09  # The field at which weeding falls to a quarter of its rate at 0.
_BLOCK, _TUB = ((0, 0), (1, 0), (0, 1), (1, 1)), ((0, -1), (-1, 0), (1, 0), (0, 1))
_STARS = np.array((_BLOCK, _BLOCK, _TUB))
_STARS_APART, _STAR_ROOM = 9, 4  # Cells: on average, and what one needs.


class Sower:
    """The chooser of what to sow and weed. It leaves the sowing and erasing to its caller."""

    def __init__(self, rule: Rule, size: tuple[int, int], patch: int, rng: np.random.Generator) -> None:
        """Prepare for a board of `size`, longer side first, whose fields have squares of `patch` cells a side."""
        self._size, self._patch, self._rng, self._soup = size, patch, rng, soup_for(rule)
        self._tendings = 0

    def weeds(self, field: Array) -> Mask | None:
        """Return random patches to erase, more where `field` is low, or None every other time. Call once a tending."""
        self._tendings += 1
        if self._tendings % 2 == 0:
            return None
        # Life strays at one pace in cells, so a small stage needs more weeding to keep its shape.
        barren = max(1, (500 / self._size[1]) ** 2) / (1 + field / _SPARED) ** 2
        return self._rng.random(field.shape, np.float32) < self._soup.weeding * barren

    def seeds(self, field: Array, generation: int) -> list[Cells]:
        """Return clumps of soup and small still lifes for one tending, shared out among its sowings."""
        thickness = _HEAD_START if generation < _YOUTH else 1
        groups = [self._soup.clumps(self.places(field, _CLUMPS * thickness * self._soup.share), self._rng)]
        if self._soup.is_conways:
            groups.append(self._stars_at(self.places(np.minimum(3 * field, 0.3) * thickness**1.3, _STARRINESS)))
        return [np.concatenate([group[turn::SOWINGS].reshape(-1, 2) for group in groups]) for turn in range(SOWINGS)]

    def scattered_stars(self, shares: Array) -> Cells:
        """Return still lifes too far apart to disturb each other, as [star, cell, x and y].

        Where `shares` is 1, there are as many as fit.
        """
        if not self._soup.is_conways:
            return np.empty((0, 1, 2), np.int64)
        (long, short), rng = self._size, self._rng
        places: Cells = np.mgrid[:long:_STARS_APART, :short:_STARS_APART].T
        places[..., 0] += rng.integers(_STARS_APART, size=(len(places), 1))  # Each row is shifted, to hide the grid.
        places = places.reshape(-1, 2) % (long, short)
        places = places[rng.random(len(places)) < shares[places[:, 1] // self._patch, places[:, 0] // self._patch]]
        places += rng.integers(_STARS_APART - _STAR_ROOM, size=places.shape)
        return self._stars_at(places[:, None])

    def places(self, field: Array, rate: float) -> Cells:
        """Return random cells, as [place, 1, x and y]: about `rate` to a thousand cells where the field is 1."""
        patches, patch, rng = np.flatnonzero(field > _NIL), self._patch, self._rng
        odds = np.cumsum(field.take(patches), dtype=np.float64)
        if not len(patches):
            return np.empty((0, 1, 2), np.int64)
        count = rng.poisson(odds[-1] * patch**2 * rate / 1000)
        row, column = np.divmod(patches[np.searchsorted(odds, rng.random(count) * odds[-1])], field.shape[1])
        corners = np.column_stack((column, row)) * patch
        return (corners + rng.integers(patch, size=(count, 2)))[:, None]

    def _stars_at(self, places: Cells) -> Cells:
        return places + _STARS[self._rng.integers(len(_STARS), size=len(places))]
