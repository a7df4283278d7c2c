"""One showing of a scene, and its end."""

from dataclasses import dataclass, replace

import numpy as np

from galaxies.clock import DEFAULT_SPEED
from galaxies.errors import SceneError
from galaxies.geometry.arrays import Array, Cells, Mask
from galaxies.life.universe import Universe
from galaxies.scenes import protected
from galaxies.scenes.scene import Scene
from galaxies.scenes.scene_board import SceneBoard
from galaxies.scenes.stage import Stage

# In seconds.
ENDING = 4
_AFTER_TOUCH, _AFTER_PURPLE = 120, 180

_FIRST_GUESTS, _BETWEEN_GUESTS = (30, 45), 480  # Generations, for travellers and for residents.
_PLACES_TRIED, _STOPS_ON_THE_WAY = 60, 8
_PUT_OUT_IN = 30  # Steps.
_SMALLEST_FOR_GUESTS = 200  # Cells a side.
_GUESTS_LIKE = 0.12  # A field: the quiet edge of an arm.


@dataclass(frozen=True)
class SceneState:
    """Enough to take a showing up again, as a scene draws all its shapes before it begins to tend them."""

    scene: str
    seed: int
    length: float  # Seconds.
    generation: int = 0
    seconds: float = 0.0


class SceneRun:
    def __init__(self, scene: Scene, moment: SceneState, universe: Universe) -> None:
        self.scene, rng = scene, np.random.default_rng(moment.seed)
        self.failure: SceneError | None = None
        # The ground has a generator of its own, so that nothing that the viewer does can change the shapes.
        self._first, self.ground = moment, SceneBoard(universe, rng.spawn(1)[0])
        self.ground.generation, self.ground.seconds = moment.generation, moment.seconds
        self.stage = Stage(self.ground, rng, moment.length)
        self._script = scene.script(self.stage)
        self._ends_at = moment.length - ENDING
        has_room = self.stage.short >= _SMALLEST_FOR_GUESTS
        has_guests = scene.has_guests and has_room and self.stage.is_conways
        self._guests_due = [moment.generation + due for due in _FIRST_GUESTS] if has_guests else []

    @property
    def moment(self) -> SceneState:
        return replace(self._first, generation=self.ground.generation, seconds=self.ground.seconds)

    @property
    def seconds_left(self) -> float:
        return self._ends_at - self.ground.seconds

    def advance(self, seconds: float) -> None:
        self.ground.pass_time(seconds)
        try:
            next(self._script, None)
        except SceneError as error:
            self.failure = error
        for is_resident, due in enumerate(self._guests_due):
            if self.ground.generation >= due:
                self._guests_due[is_resident] = self.ground.generation + _BETWEEN_GUESTS
                self._invite(protected.RESIDENTS if is_resident else protected.TRAVELLERS)

    def rehearse(self) -> None:
        """A generation that is not shown, and so takes nothing from the scene's length."""
        self.ground.follow()
        self.advance(1 / DEFAULT_SPEED)
        self._ends_at += 1 / DEFAULT_SPEED

    def viewer_placed(self, cells: Cells, purple: bool) -> None:
        self.ground.viewer_placed(cells, purple)
        self.touch()

    def viewer_erased(self, cells: Mask) -> None:
        self.ground.viewer_erased(cells)
        self.touch()

    def viewer_killed_purple(self) -> None:
        self.ground.give_purple_to_viewer()
        self.touch()

    def touch(self) -> None:
        grace = _AFTER_PURPLE if self.ground.has_viewers_purple else _AFTER_TOUCH
        self._ends_at = max(self._ends_at, self.ground.seconds + grace)

    def _invite(self, names: tuple[str, ...]) -> None:
        ground, rng = self.ground, self.stage.rng
        pattern, velocity = protected.guest_pattern(str(rng.choice(names)), int(rng.integers(4)))
        way = np.multiply(velocity, protected.STAY)
        start = self._quiet_place(way)
        ground.welcome(
            protected.ProtectedPattern(pattern, start, velocity, ground.generation, ground.generation + protected.STAY)
        )

    def _quiet_place(self, way: Array) -> tuple[int, int]:
        """A cell of the board from which, all along `way`, the field last tended is about what guests like."""
        field, sides = self.ground.field, np.array((self.ground.universe.width, self.ground.universe.height))
        starts = self.stage.rng.uniform(0.15, 0.85, (_PLACES_TRIED, 1, 2)) * sides
        stops = starts + np.linspace(0, 1, _STOPS_ON_THE_WAY)[:, None] * way
        column, row = (stops.clip(0, sides - 1) // self.stage.patch).astype(np.intp).T
        levels = np.zeros(row.shape) if field is None else field[row, column]
        misfit = np.log(levels / _GUESTS_LIKE + 0.1) ** 2
        x, y = starts[misfit.sum(axis=0).argmin(), 0].astype(np.int64).tolist()
        return x, y


class Ending:
    """Puts the stars out, patch by patch, along a ragged front. Their glow lingers into the next scene."""

    def __init__(self, universe: Universe, rng: np.random.Generator) -> None:
        self._stage = stage = Stage(SceneBoard(universe, rng), rng, ENDING)
        slant = stage.between(0, 7)
        fronts = (-np.hypot(stage.x, stage.y), stage.x * np.cos(slant) + stage.y * np.sin(slant))
        self._order = fronts[rng.integers(2)] + 0.2 * stage.noise(0.4) + rng.normal(0, 0.2, stage.x.shape)
        self._deadlines = np.quantile(self._order, np.linspace(0, 1, _PUT_OUT_IN + 1))
        self._seconds, self._steps = 0.0, 0

    def advance(self, seconds: float) -> bool:
        """Says whether it is over."""
        self._seconds += seconds
        steps = min(_PUT_OUT_IN, int(_PUT_OUT_IN * self._seconds / ENDING))
        if steps > self._steps:
            self._stage.erase(self._order <= self._deadlines[steps])
        self._steps = steps
        return steps == _PUT_OUT_IN
