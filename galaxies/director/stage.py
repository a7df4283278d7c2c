"""What a scene works with. It can sow cells, erase them and make purple dormant, and nothing else."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from galaxies.director.ground import Ground
from galaxies.director.guests import Guest
from galaxies.director.seeds import seed_for
from galaxies.life.arrays import Array, Cells, Mask
from galaxies.life.pattern import Pattern

Script = Iterator[None]  # Yields once for each generation that it lets pass, and never ends.

TENDING_GENERATIONS = 4
SLOW_TENDING = 16  # Generations. Most shapes change so slowly that they need be worked out only this often.
_LONGEST_STORY = 200  # Seconds.
# Sowing and erasing each go over the whole board, however few cells they change, so they are done seldom.
_SOWINGS = 2  # In one tending.
_CLUMPS, _STARRINESS = 0.62, 3.2  # Sown in one tending, to a thousand cells.
# For its first generations a scene is sown this many times as thickly, so that it soon has something to show.
_YOUTH, _HEAD_START = 16, 5.0
_MOAT = 9  # Cells: more than life can cross in one tending.
_NIL = 0.002
# Left alone, life fills any place about as thickly, however little is sown there. So it is weeding that gives shades.
_SPARED = 0.09  # A field that is weeded a quarter as hard as nil is.
_PLACES_TRIED, _STOPS_ON_THE_WAY = 60, 8
_BLOCK, _TUB = ((0, 0), (1, 0), (0, 1), (1, 1)), ((0, -1), (-1, 0), (1, 0), (0, 1))
_STARS = np.array((_BLOCK, _BLOCK, _TUB))
_STARS_APART, _STAR_ROOM = 9, 4  # Cells: on average, and what one needs.


@dataclass(frozen=True)
class Sight:
    name: str
    place: tuple[float, float]  # On the board.


class Stage:
    """Stage coordinates have 0,0 in the middle and run from -1 to 1 along the shorter side.

    The x axis lies along the longer side, so a scene need not know whether the screen stands upright.
    A field is an array like `x` and `y`, with one value for each small patch of the universe.
    """

    def __init__(self, ground: Ground, rng: np.random.Generator, length: float) -> None:
        """`length` is how many seconds the scene is meant to last."""
        universe = ground.universe
        self.rng, self._ground, self._length = rng, ground, min(length, _LONGEST_STORY)
        self._seed = seed_for(universe.rule)
        self.is_conways = self._seed.is_conways  # Under any other rule, ships and guns fall apart.
        self.sight: Sight | None = None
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
        self._field, self._tendings = np.zeros_like(self.x), 0

    @property
    def generation(self) -> int:
        return self._ground.generation

    @property
    def seconds(self) -> float:
        return self._ground.seconds

    @property
    def progress(self) -> float:
        """From 0 to 1 over the scene's length, or its first few minutes. It runs on past 1 while the scene lasts."""
        return self._ground.seconds / self._length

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

    def point_out(self, name: str, place: complex) -> None:
        """Something for the camera to see."""
        self.sight = Sight(name, self._on_board(self.cell_at(place.real, place.imag)))

    def sow(self, cells: Cells, purple: bool = False) -> None:
        self._ground.sow(cells[:, ::-1] if self._is_upright else cells, purple)

    def erase(self, patches: Mask) -> None:
        self.erase_cells(patches.take(self._patch_columns, axis=1).repeat(self.patch, axis=0)[: self.short])

    def erase_cells(self, mask: Mask) -> None:
        self._ground.erase(mask.T if self._is_upright else mask)

    def tend(
        self,
        field: Array,
        generations: int = TENDING_GENERATIONS,
        purple: Mask | None = None,
        clearance: Array | None = None,
    ) -> Script:
        """Keep life in the shape of a field for some generations: sow where it is high, weed where it is low.

        A field of 1 makes a galaxy's arm. What is sown on `purple` patches is purple. `clearance` is how many cells
        each patch lies outside a place that is to be left alone. A moat round that is kept bare.
        """
        # A patch is erased whole, so the moat must lie a patch's corner further out, and be too wide to slip between.
        shore, moat = 0.71 * self.patch, max(_MOAT, 1.5 * self.patch)
        sown = field if clearance is None else field * (clearance >= shore + moat)
        beds = {False: sown} if purple is None else {False: sown * ~purple, True: sown * purple}
        for _ in range(generations // TENDING_GENERATIONS):
            weeds = self.weeds(field)
            if clearance is not None:
                self.erase((clearance > shore) & ((clearance < shore + moat) | (False if weeds is None else weeds)))
            elif weeds is not None:
                self.erase(weeds)
            seeds = {is_purple: self.seeds(bed) for is_purple, bed in beds.items()}
            for turn in range(_SOWINGS):
                yield
                for is_purple, sowings in seeds.items():
                    self.sow(sowings[turn], is_purple)
                yield from wait(TENDING_GENERATIONS // _SOWINGS - 1)

    def weeds(self, field: Array) -> Mask | None:
        """Call once a tending. Every other time it gives some random places, the more where a field is low."""
        self._field, self._tendings = field, self._tendings + 1
        if self._tendings % 2 == 0:
            return None
        # Life strays at one pace in cells, so a small stage needs more weeding to keep its shape.
        barren = max(1, (500 / self.short) ** 2) / (1 + field / _SPARED) ** 2
        return self.rng.random(field.shape, np.float32) < self._seed.weeding * barren

    def seeds(self, field: Array) -> list[Cells]:
        """Pinches of soup and small still lifes for one tending, shared out among its sowings."""
        thickness = _HEAD_START if self.generation < _YOUTH else 1
        groups = [self._seed.pinches(self.places(field, _CLUMPS * thickness * self._seed.share), self.rng)]
        if self.is_conways:
            groups.append(self._stars(np.minimum(3 * field, 0.3) * thickness**1.3))
        return [np.concatenate([group[turn::_SOWINGS].reshape(-1, 2) for group in groups]) for turn in range(_SOWINGS)]

    def scattered_stars(self, shares: Array) -> Cells:
        """Still lifes too far apart to disturb each other, as [star, cell, x and y]. A share of 1 is as many as fit."""
        if not self.is_conways:
            return np.empty((0, 1, 2), np.int64)
        places = np.mgrid[: self.long : _STARS_APART, : self.short : _STARS_APART].T
        places[..., 0] += self.rng.integers(
            _STARS_APART, size=(len(places), 1)
        )  # Each row is shifted, to hide the grid.
        places = places.reshape(-1, 2) % (self.long, self.short)
        places = places[self.rng.random(len(places)) < shares[places[:, 1] // self.patch, places[:, 0] // self.patch]]
        places += self.rng.integers(_STARS_APART - _STAR_ROOM, size=places.shape)
        return places[:, None] + _STARS[self.rng.integers(len(_STARS), size=len(places))]

    def _stars(self, field: Array) -> Cells:
        places = self.places(field, _STARRINESS)
        return places + _STARS[self.rng.integers(len(_STARS), size=len(places))]

    def invite(
        self, pattern: Pattern, place: complex, velocity: complex = 0, generations: float = np.inf, purple: bool = False
    ) -> None:
        """Sow a pattern, and keep it from harm. Its velocity is in cells a generation."""
        ground, start = self._ground, self._on_board(self.cell_at(place.real, place.imag))
        pattern = Pattern(pattern.cells[:, ::-1]) if self._is_upright else pattern
        speeds = self._on_board(np.array((velocity.real, velocity.imag)))
        ground.welcome(Guest(pattern, start, speeds, ground.generation, ground.generation + generations), purple)

    def kill_purple(self) -> None:
        self._ground.kill_purple()

    def quiet_place(self, level: float, way: Array) -> tuple[int, int]:
        """A cell of the board from which, all along `way`, the field last tended is about `level`."""
        sides = np.array((self.long, self.short))
        starts = self.rng.uniform(0.15, 0.85, (_PLACES_TRIED, 1, 2)) * sides
        stops = starts + np.linspace(0, 1, _STOPS_ON_THE_WAY)[:, None] * (way[::-1] if self._is_upright else way)
        column, row = (stops.clip(0, sides - 1) // self.patch).astype(np.intp).T
        misfit = np.abs(np.log((self._field[row, column] + level / 10) / level)) ** 2
        return self._on_board(starts[misfit.sum(axis=0).argmin(), 0].astype(np.int64))

    def _on_board(self, cell: Array) -> tuple[int, int]:
        x, y = cell.tolist()
        return (y, x) if self._is_upright else (x, y)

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


def bell(distance: Array, width: float | Array) -> Array:
    """1 at no distance, falling smoothly to nothing a few widths away."""
    return np.asarray(np.exp(-np.minimum((distance / width) ** 2, 30)))
