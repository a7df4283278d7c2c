"""What a scene works with. It can sow cells, erase them and make purple dormant, and nothing else."""

from collections.abc import Iterator

import numpy as np

from galaxies.life.arrays import Array, Cells, Mask
from galaxies.life.pattern import Pattern
from galaxies.life.universe import Universe

Script = Iterator[None]  # Yields once for each generation that it lets pass.

TENDING_GENERATIONS = 4
# Sowing and erasing each go over the whole board, however few cells they change, so they are done seldom.
_SOWINGS = 2  # In one tending.
WEEDED_EVERY = 2 * TENDING_GENERATIONS
_WEEDING = 0.15  # The share of barren patches that one weeding clears.
_CLUMPS, _STARRINESS = 0.62, 3.2  # Sown in one tending, to a thousand cells.
# For its first generations a scene is sown this many times as thickly, so that it soon has something to show.
_YOUTH, _HEAD_START = 16, 5.0
_MOAT = 9  # Cells: more than life can cross in one tending.
_CLUMP_CELLS = 11
_NIL = 0.002
_BLOCK, _TUB = ((0, 0), (1, 0), (0, 1), (1, 1)), ((0, -1), (-1, 0), (1, 0), (0, 1))
_STARS = np.array((_BLOCK, _BLOCK, _TUB))


class Stage:
    """Stage coordinates have 0,0 in the middle and run from -1 to 1 along the shorter side.

    The x axis lies along the longer side, so a scene need not know whether the screen stands upright.
    A field is an array like `x` and `y`, with one value for each small patch of the universe.
    """

    def __init__(self, universe: Universe, rng: np.random.Generator) -> None:
        self._universe = universe
        self.rng = rng
        self._is_upright = universe.height > universe.width
        self.clockwise = -1 if self._is_upright else 1  # The sign of such a turn: standing upright mirrors a stage.
        self.short, self.long = sorted((universe.width, universe.height))
        self.unit = self.short / 2  # Cells in one stage unit.
        self.reach = self.long / self.short  # The largest x.
        self.patch = max(3, round((self.long * self.short) ** 0.5 / 120))
        across, down = (
            ((np.arange(0, side, self.patch) + self.patch / 2 - side / 2) / self.unit).astype(np.float32)
            for side in (self.long, self.short)
        )
        self.x, self.y = np.meshgrid(across, down)
        self._patch_columns = np.arange(self.long) // self.patch

    @property
    def new_share(self) -> float:
        return self._universe.new_population / (self.long * self.short)

    def between(self, low: float, high: float) -> float:
        return float(self.rng.uniform(low, high))

    def either_way(self) -> int:
        return int(self.rng.choice((-1, 1)))

    def noise(self, size: float) -> Array:
        """A smooth random field with a spread of 1, whose features are about `size` across."""
        rows, columns = self.x.shape
        waves = np.hypot(np.fft.fftfreq(rows)[:, None], np.fft.rfftfreq(columns)) * size * self.unit / self.patch
        field = np.fft.irfft2(
            bell(waves, 0.5**0.5) * np.exp(2j * np.pi * self.rng.random(waves.shape)), (rows, columns)
        )
        return np.asarray((field - field.mean()) / (field.std() + 1e-9), np.float32)

    def cell_at(self, x: float, y: float) -> Cells:
        return np.floor((x * self.unit + self.long / 2, y * self.unit + self.short / 2)).astype(np.int64)

    def place(self, pattern: Pattern, x: float, y: float, purple: bool = False) -> None:
        self.sow(pattern.centred_on(*self.cell_at(x, y)), purple)

    def sow(self, cells: Cells, purple: bool = False) -> None:
        if len(cells):
            self._universe.sow(cells[:, ::-1] if self._is_upright else cells, purple)

    def erase(self, patches: Mask) -> None:
        self.erase_cells(patches.take(self._patch_columns, axis=1).repeat(self.patch, axis=0)[: self.short])

    def erase_cells(self, mask: Mask) -> None:
        self._universe.erase(mask.T if self._is_upright else mask, afterglow=True)

    def tend(self, field: Array, generation: int, purple: Mask | None = None, clearance: Array | None = None) -> Script:
        """Keep life in the shape of a field for a few generations: sow where it is high, weed where it is nil.

        A field of 1 makes a galaxy's arm. What is sown on `purple` patches is purple. `clearance` is how many cells
        each patch lies outside a place that is to be left alone. A moat round that is kept bare.
        """
        is_weeding = generation % WEEDED_EVERY == 0
        if clearance is not None:
            self.erase((clearance > 0) & ((clearance < _MOAT) | (is_weeding and self.weeds(field))))
            field = field * (clearance >= _MOAT)
        elif is_weeding:
            self.erase(self.weeds(field))
        if purple is None:
            beds = [(self.seeds(field, generation), False)]
        else:
            beds = [(self.seeds(field * ~purple, generation), False), (self.seeds(field * purple, generation), True)]
        for turn in range(_SOWINGS):
            yield
            for sowings, is_purple in beds:
                self.sow(sowings[turn], is_purple)
            yield from wait(TENDING_GENERATIONS // _SOWINGS - 1)

    def weeds(self, field: Array) -> Mask:
        """A random share of the places where a field is nil."""
        # Life strays at one pace in cells, so a small stage needs more weeding to keep its shape.
        barren = np.maximum(0, 1 - 25 * field) * max(1, (500 / self.short) ** 2)
        return self.rng.random(field.shape, np.float32) < _WEEDING * barren

    def seeds(self, field: Array, generation: int) -> list[Cells]:
        """Pinches of soup and small still lifes for one tending, shared out among its sowings."""
        thickness = _HEAD_START if generation < _YOUTH else 1
        places = self.places(field, _CLUMPS * thickness)
        clumps = places + self.rng.integers(-2, 3, size=(len(places), _CLUMP_CELLS, 2))
        places = self.places(np.minimum(3 * field, 0.3), _STARRINESS * thickness**1.3)
        stars = places + _STARS[self.rng.integers(len(_STARS), size=len(places))]
        return [
            np.concatenate([groups[turn::_SOWINGS].reshape(-1, 2) for groups in (clumps, stars)])
            for turn in range(_SOWINGS)
        ]

    def kill_purple(self) -> None:
        self._universe.kill_purple()

    def places(self, field: Array, rate: float) -> Cells:
        """Random cells, as [place, 1, x and y]: about `rate` to a thousand cells where the field is 1."""
        patches = np.flatnonzero(field > _NIL)
        odds = np.cumsum(field.take(patches), dtype=np.float64)
        if not len(patches):
            return np.empty((0, 1, 2), np.int64)
        count = self.rng.poisson(odds[-1] * self.patch**2 * rate / 1000)
        row, column = np.divmod(patches[np.searchsorted(odds, self.rng.random(count) * odds[-1])], field.shape[1])
        corners = np.column_stack((column, row)) * self.patch
        return (corners + self.rng.integers(self.patch, size=(count, 2)))[:, None]


def wait(generations: int) -> Script:
    for _ in range(generations):
        yield


def tendings(generations: int) -> range:
    """The generations at which a scene that lasts so long calls `tend`."""
    return range(0, generations, TENDING_GENERATIONS)


def bell(distance: Array, width: float | Array) -> Array:
    """1 at no distance, falling smoothly to nothing a few widths away."""
    return np.asarray(np.exp(-np.minimum((distance / width) ** 2, 30)))
