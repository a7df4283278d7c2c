"""One run of a scene, and the ending that clears its universe."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from galaxies.clock import DEFAULT_SPEED
from galaxies.errors import SceneError
from galaxies.geometry.arrays import Array, Cells, Mask
from galaxies.life.universe import Universe
from galaxies.scenes.protected import OSCILLATORS, PROTECTED_FOR, SPACESHIPS, ProtectedPattern, turned_pattern
from galaxies.scenes.scene import Scene
from galaxies.scenes.scene_board import SceneBoard
from galaxies.scenes.stage import Stage

ENDING = 4  # Seconds.
_ENDING_STEPS = 30
_SETTING_UP = 8  # Generations in which a script adds its gas.
_AFTER_TOUCH, _AFTER_PURPLE = 120, 180  # Seconds that a scene lasts, at least, once the viewer has played in it.

_FIRST_PATTERNS, _BETWEEN_PATTERNS = (30, 45), 480  # Generations, for spaceships and for oscillators.
_PLACES_TRIED, _STOPS_ON_THE_WAY = 60, 8
_SMALLEST_FOR_PATTERNS = 200  # Cells a side.
_QUIET_FIELD = 0.12  # The edge of an arm, which suits a protected pattern.


@dataclass(frozen=True)
class SceneState:
    """All that is needed to resume a run, since a scene draws all its random shapes before it tends them."""

    scene: str
    seed: int
    length: float  # Seconds.
    generation: int = 0
    seconds: float = 0.0


class SceneRun:
    """A scene's script at work on a universe."""

    def __init__(self, scene: Scene, state: SceneState, universe: Universe) -> None:
        self.scene, rng = scene, np.random.default_rng(state.seed)
        self.failure: SceneError | None = None
        # The board has a generator of its own, so that nothing that the viewer does can change the shapes.
        self._first, self.scene_board = state, SceneBoard(universe, rng.spawn(1)[0])
        self.scene_board.generation, self.scene_board.seconds = state.generation, state.seconds
        self.stage = Stage(self.scene_board, rng, state.length)
        self._script = scene.script(self.stage)
        self._ends_at = state.length - ENDING
        has_room = self.stage.short >= _SMALLEST_FOR_PATTERNS
        adds_patterns = scene.adds_patterns and has_room and self.stage.is_conways
        self._patterns_due = [state.generation + due for due in _FIRST_PATTERNS] if adds_patterns else []

    @property
    def state(self) -> SceneState:
        """The state from which this run could be resumed."""
        return replace(self._first, generation=self.scene_board.generation, seconds=self.scene_board.seconds)

    @property
    def seconds_left(self) -> float:
        return self._ends_at - self.scene_board.seconds

    @property
    def stage_to_light(self) -> Stage:
        """The stage, or while a resumed script has still to add its gas, one on which that has been done."""
        is_setting_up = self._first.generation and self.scene_board.generation < self._first.generation + _SETTING_UP
        return self._rehearsed_stage if is_setting_up else self.stage

    @cached_property
    def _rehearsed_stage(self) -> Stage:
        universe = self.scene_board.universe
        rehearsal = SceneRun(self.scene, self._first, Universe(universe.width, universe.height, universe.rule))
        for _ in range(_SETTING_UP):
            rehearsal.advance_unseen()
        return rehearsal.stage

    def advance(self, seconds: float) -> None:
        """Run the script for one generation, which lasts `seconds`, and add any protected pattern that is due."""
        self.scene_board.pass_time(seconds)
        try:
            next(self._script, None)
        except SceneError as error:
            self.failure = error
        for is_oscillator, due in enumerate(self._patterns_due):
            if self.scene_board.generation >= due:
                self._patterns_due[is_oscillator] = self.scene_board.generation + _BETWEEN_PATTERNS
                self._add_pattern(OSCILLATORS if is_oscillator else SPACESHIPS)

    def advance_unseen(self) -> None:
        """Advance by a generation that is not shown, and so takes nothing from the scene's length."""
        self.scene_board.after_step()
        self.advance(1 / DEFAULT_SPEED)
        self._ends_at += 1 / DEFAULT_SPEED

    def viewer_placed(self, cells: Cells, purple: bool, clearing: int | None) -> Mask | None:
        """Make room for what the viewer has placed, and return the heart of any new clearing."""
        heart = self.scene_board.viewer_placed(cells, purple, clearing)
        self.touch()
        return heart

    def viewer_erased(self, cells: Mask) -> None:
        self.scene_board.viewer_erased(cells)
        self.touch()

    def viewer_killed_purple(self) -> None:
        self.scene_board.give_purple_to_viewer()
        self.touch()

    def touch(self) -> None:
        """Put off the scene's end, as the viewer is playing in it."""
        grace = _AFTER_PURPLE if self.scene_board.has_viewers_purple else _AFTER_TOUCH
        self._ends_at = max(self._ends_at, self.scene_board.seconds + grace)

    def _add_pattern(self, names: tuple[str, ...]) -> None:
        scene_board, rng = self.scene_board, self.stage.rng
        pattern, velocity = turned_pattern(str(rng.choice(names)), int(rng.integers(4)))
        way = np.multiply(velocity, PROTECTED_FOR)
        start = self._quiet_place(way)
        scene_board.protect(
            ProtectedPattern(pattern, start, velocity, scene_board.generation, scene_board.generation + PROTECTED_FOR)
        )

    def _quiet_place(self, way: Array) -> tuple[int, int]:
        """Return a cell from which, all along `way`, the field last tended is near what suits a protected pattern."""
        field, universe = self.scene_board.field, self.scene_board.universe
        sides = np.array((universe.width, universe.height))
        starts = self.stage.rng.uniform(0.15, 0.85, (_PLACES_TRIED, 1, 2)) * sides
        stops = starts + np.linspace(0, 1, _STOPS_ON_THE_WAY)[:, None] * way
        column, row = (stops.clip(0, sides - 1) // self.stage.patch).astype(np.intp).T
        levels = np.zeros(row.shape) if field is None else field[row, column]
        misfit = np.log(levels / _QUIET_FIELD + 0.1) ** 2
        x, y = starts[misfit.sum(axis=0).argmin(), 0].astype(np.int64).tolist()
        return x, y


class Ending:
    """The wipe that erases a universe patch by patch, along a ragged front. Its glow lingers into the next scene."""

    def __init__(self, universe: Universe, rng: np.random.Generator) -> None:
        self._stage = stage = Stage(SceneBoard(universe, rng), rng, ENDING)
        slant = stage.between(0, 7)
        fronts = (-np.hypot(stage.x, stage.y), stage.x * np.cos(slant) + stage.y * np.sin(slant))
        self._order = fronts[rng.integers(2)] + 0.2 * stage.noise(0.4) + rng.normal(0, 0.2, stage.x.shape)
        self._deadlines = np.quantile(self._order, np.linspace(0, 1, _ENDING_STEPS + 1))
        self._seconds, self._steps = 0.0, 0

    def advance(self, seconds: float) -> bool:
        """Move the front on by `seconds`, and return whether the whole universe has been erased."""
        self._seconds += seconds
        steps = min(_ENDING_STEPS, int(_ENDING_STEPS * self._seconds / ENDING))
        if steps > self._steps:
            self._stage.erase(self._order <= self._deadlines[steps])
        self._steps = steps
        return steps == _ENDING_STEPS
