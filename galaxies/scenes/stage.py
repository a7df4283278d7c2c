"""The stage, through which any scene works. It can sow cells, erase them, make purple dormant and add gas."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from galaxies.geometry.arrays import Array, Cells, Mask
from galaxies.life.pattern import Pattern, PatternLike, as_pattern
from galaxies.scenes.gas import Gas, Painting
from galaxies.scenes.protected import ProtectedPattern
from galaxies.scenes.scene_board import PointOfInterest, SceneBoard
from galaxies.scenes.scripts import ScriptWatch
from galaxies.scenes.soups import soup_for
from galaxies.scenes.sower import SOWINGS, Sower

Script = Iterator[None]  # Yields once for each generation that it lets pass.

TENDING_GENERATIONS = 4
SLOW_TENDING = 16  # Generations. Most shapes change so slowly that they need be worked out only this often.
_LONGEST_PROGRESS = 200  # Seconds in which `progress` reaches 1, however long the scene.
_MOAT = 9  # Cells: more than life can cross in one tending.
_THICKEST_FIELD = 200  # Any more would only take memory.
_MOST_GASES = 6


class Stage:
    """The board as a scene sees it, and all that a scene can do to it.

    A scene is a generator function that takes a stage, and yields once for each generation that it lets pass.

    Places have 0,0 in the middle. `y` runs from -1 to 1 along the shorter side, and `x` from `-reach` to `reach`
    along the longer, so a scene need not know whether the screen stands upright. A *field* is an array like `x` and
    `y`, with one value for each patch of `patch` by `patch` cells. The board is `long` by `short` cells, and 1 is
    `unit` cells. Draw on `rng`, so that a seed gives the same run.
    """

    def __init__(self, scene_board: SceneBoard, rng: np.random.Generator, length: float) -> None:
        """Set up for a scene that is meant to last `length` seconds. The show makes the stage, not the scene."""
        universe = scene_board.universe
        self.rng, self._scene_board, self._length = rng, scene_board, min(length, _LONGEST_PROGRESS)
        self.rule = universe.rule
        self.is_conways = soup_for(self.rule).is_conways  # Under any other rule, ships and guns fall apart.
        self.is_upright = universe.height > universe.width  # Then x runs down the screen, and y across it.
        self.short: int = min(universe.width, universe.height)
        self.long: int = max(universe.width, universe.height)
        self.unit = self.short / 2
        self.reach = self.long / self.short
        self.patch: int = max(3, round((self.long * self.short) ** 0.5 / 120))
        across, down = (
            ((np.arange(0, side, self.patch) + self.patch / 2 - side / 2) / self.unit).astype(np.float32)
            for side in (self.long, self.short)
        )
        self.x, self.y = np.meshgrid(across, down)
        # Whether thick life is lit as a galaxy's golden core, and all life as its blue and dusty arms.
        self.has_core = self.has_arms = True
        self.gases: list[Gas] = []
        self._sower, self._watch = sower_for(self), ScriptWatch()

    @property
    def generation(self) -> int:
        """The generations since the scene began."""
        return self._scene_board.generation

    @property
    def seconds(self) -> float:
        """The seconds since the scene began."""
        return self._scene_board.seconds

    @property
    def progress(self) -> float:
        """The share of the scene's length, or of its first few minutes, that has passed. It runs on past 1."""
        return self._scene_board.seconds / self._length

    @property
    def alive(self) -> Mask:
        """A copy of the live cells, as `short` rows of `long`. The cell that `sow` calls (x, y) is `alive[y, x]`."""
        alive = self._scene_board.universe.alive
        return alive.T if self.is_upright else alive

    def between(self, low: float, high: float) -> float:
        """Return a random number from `low` to `high`."""
        return float(self.rng.uniform(low, high))

    def noise(self, size: float) -> Array:
        """Return a smooth random field with a spread of 1, whose features are about `size` across."""
        rows, columns = self.x.shape
        waves = np.hypot(np.fft.fftfreq(rows)[:, None], np.fft.rfftfreq(columns)) * size * self.unit / self.patch
        field = np.fft.irfft2(
            bell(waves, 0.5**0.5) * np.exp(2j * np.pi * self.rng.random(waves.shape)), (rows, columns)
        )
        return np.asarray((field - field.mean()) / (field.std() + 1e-9), np.float32)

    def cell_at(self, x: float, y: float) -> Cells:
        """Return the cell at a place, as `sow` counts them."""
        return np.floor((x * self.unit + self.long / 2, y * self.unit + self.short / 2)).astype(np.int64)

    def tend(
        self,
        field: ArrayLike,
        generations: int = TENDING_GENERATIONS,
        purple: Mask | None = None,
        clearance: Array | None = None,
    ) -> Script:
        """Keep life in the shape of a field, by sowing where it is high and weeding where low. Use with `yield from`.

        A field of 0.1 is a faint haze, 1 a galaxy's arm, and 10 or more a burning core. `generations` is rounded down
        to a multiple of 4, and is at least 4. What is sown on `purple` patches is purple. `clearance` is how many cells
        each patch lies outside a place that is to be left alone. A moat round that is kept bare.
        """
        return self._watch.watched(self._tending(field, generations, purple, clearance))

    def _tending(self, field: ArrayLike, generations: int, purple: Mask | None, clearance: Array | None) -> Script:
        field = self._as_field(field)
        self._scene_board.field = field.T if self.is_upright else field
        # A patch is erased whole, so the moat must lie a patch's corner further out, and be too wide to slip between.
        shore, moat = 0.71 * self.patch, max(_MOAT, 1.5 * self.patch)
        sown = field if clearance is None else field * (clearance >= shore + moat)
        beds = {False: sown} if purple is None else {False: sown * np.logical_not(purple), True: sown * purple}
        for _ in range(max(1, generations // TENDING_GENERATIONS)):
            weeds = self._sower.weeds(field)
            if clearance is not None:
                self.erase((clearance > shore) & ((clearance < shore + moat) | (False if weeds is None else weeds)))
            elif weeds is not None:
                self.erase(weeds)
            seeds = {is_purple: self._sower.seeds(bed, self.generation) for is_purple, bed in beds.items()}
            for turn in range(SOWINGS):
                yield
                for is_purple, sowings in seeds.items():
                    self.sow(sowings[turn], is_purple)
                yield from self.wait(TENDING_GENERATIONS // SOWINGS - 1)

    def wait(self, generations: int) -> Script:
        """Leave life to itself for so many generations. Use with `yield from`."""
        return self._watch.watched(None for _ in range(generations))

    def place(self, pattern: PatternLike, x: float, y: float, purple: bool = False) -> None:
        """Sow a pattern with its middle at a place."""
        self._scene_board.place(self._as_on_board(pattern), self._on_board(self.cell_at(x, y)), purple)

    def invite(
        self,
        pattern: PatternLike,
        x: float,
        y: float,
        velocity: tuple[float, float] = (0, 0),
        generations: float = np.inf,
        purple: bool = False,
    ) -> None:
        """Place a pattern, and keep other life away from it. A spaceship's velocity is in cells a generation."""
        start, speeds = self._on_board(self.cell_at(x, y)), self._on_board(np.array(velocity, float))
        protected = ProtectedPattern(
            self._as_on_board(pattern), start, speeds, self.generation, self.generation + generations
        )
        self._scene_board.protect(protected, purple)

    def sow(self, cells: ArrayLike, purple: bool = False) -> None:
        """Bring cells to life. Each is a pair of whole numbers, counted along `x` and `y` from the corner."""
        pairs = np.asarray(cells, np.int64).reshape(-1, 2)
        self._scene_board.sow(pairs[:, ::-1] if self.is_upright else pairs, purple)

    def erase(self, where: ArrayLike) -> None:
        """Erase wherever a field is true. For a sharper edge, give an array of `short` by `long` cells."""
        cells = np.asarray(where, bool)
        if cells.shape == (self.short, self.long):
            self._scene_board.erase(cells.T if self.is_upright else cells)
        else:
            patches = self._shaped(cells)
            self._scene_board.erase_patches(patches.T if self.is_upright else patches, self.patch)

    def kill_purple(self) -> None:
        """Make purple dormant, unless it is the viewer's."""
        self._scene_board.kill_purple()

    def add_gas(self, paint: Painting, height: float = 0) -> Gas:
        """Add a layer of gas and dust, at a `height` above the board, and return it.

        `paint` takes a `Canvas`, and returns a dict of maps: up to three named for colours of the palette, and "dust".
        """
        if not callable(paint):
            raise TypeError(f"expected a function that paints the gas on a canvas, not {type(paint).__name__}")
        if len(self.gases) == _MOST_GASES:
            raise ValueError(f"a scene has at most {_MOST_GASES} layers of gas; add them once, and then move them")
        seed, drawn = int(self.rng.integers(2**32)), self.rng.bit_generator.state
        self.gases.append(Gas(paint, height, (self.long, self.short), (self.x, self.y), seed))
        if self.rng.bit_generator.state != drawn:  # It is painted again on another thread, at no fixed time.
            raise ValueError("gas must take its random numbers from the canvas, not from the stage")
        return self.gases[-1]

    def point_out(self, name: str, x: float, y: float) -> None:
        """Suggest a subject for the camera's next low shots."""
        self._scene_board.point_of_interest = PointOfInterest(name, self._on_board(self.cell_at(x, y)))

    def _as_field(self, values: ArrayLike) -> Array:
        field = self._shaped(np.asarray(values))
        return np.fmin(np.fmax(field if field.dtype.kind == "f" else field.astype(np.float32), 0), _THICKEST_FIELD)

    def _shaped(self, values: Array) -> Array:
        try:
            return np.broadcast_to(values, self.x.shape)
        except ValueError:
            raise ValueError(f"a field must have the shape of stage.x, {self.x.shape}, not {values.shape}") from None

    def _as_on_board(self, subject: PatternLike) -> Pattern:
        pattern = as_pattern(subject).require_cells()
        return replace(pattern, cells=pattern.cells[:, ::-1]) if self.is_upright else pattern

    def _on_board(self, cell: Array) -> tuple[int, int]:
        x, y = cell.tolist()
        return (y, x) if self.is_upright else (x, y)


def bell(distance: Array, width: float | Array) -> Array:
    """Return a Gaussian that is 1 at no distance, and falls smoothly to nothing a few widths away."""
    return np.asarray(np.exp(-np.minimum((distance / width) ** 2, 30)))


def sower_for(stage: Stage) -> Sower:
    return Sower(stage.rule, (stage.long, stage.short), stage.patch, stage.rng)


def check_scripts(stage: Stage) -> None:
    """Raise SceneError if the scene has called `tend` or `wait` without `yield from`."""
    stage._watch.check()
