"""The autopilot, which runs one scene after another, and the order in which they come."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from galaxies.clock import Clock, seconds
from galaxies.life.open_universe import OpenUniverse
from galaxies.life.universe import Universe
from galaxies.scenes.built_in import OPENING, SCENES
from galaxies.scenes.own import PATIENCE, OwnScene
from galaxies.scenes.scene_run import Ending, SceneRun, SceneState

LINGERING = 3  # Times longer that scenes and shots last while a battery is spared.

_REMEMBERED = 50  # Scenes that can be gone back through.
_RESTING = 5  # Scenes that come between two runs of one.
_USUAL_LENGTH = 135, 175  # Seconds.
_SEEDS = 2**32

_HANDS_OFF, _HANDS_OFF_FOR_PURPLE = 120, 600  # Seconds from the viewer's last touch until their universe may end.
_LONGEST_OVERTIME = 120  # Seconds more, after which it ends even if it is not stale.
_STALE = 0.0002  # A share of the universe that is new cells. A stray glider or two stays below it.


class SceneQueue:
    """The order in which scenes are played, and how long each lasts."""

    def __init__(
        self, names: Sequence[str], length: float | None, rng: np.random.Generator, patience: float = PATIENCE
    ) -> None:
        """Begin with the first of `names`. If there are several, play them in turn, and no others."""
        self.first = names[0] if names else OPENING
        self._list = list(names) if len(names) > 1 else []
        self._length, self._rng, self._patience = length, rng, patience
        self.saves_power = False
        self.scenes = dict(SCENES)  # With the viewer's own.
        self._failed: set[str] = set()
        self._played: deque[str] = deque(maxlen=_REMEMBERED)
        self._to_come: deque[str] = deque(self._list)

    def add(self, own: OwnScene) -> None:
        """Load one of the viewer's own scenes, or load it again if it has changed."""
        self.scenes[own.name] = own.load(self._patience)
        self._failed.discard(own.name)

    def leave_out(self, name: str) -> None:
        """Skip a scene that has failed, until it is added again."""
        self._failed.add(name)
        self._to_come = deque(other for other in self._to_come if other != name)
        self._played = deque((other for other in self._played if other != name), _REMEMBERED)

    def length(self) -> float:
        """Choose how many seconds a scene is to last."""
        return self._length or float(self._rng.uniform(*_USUAL_LENGTH)) * (LINGERING if self.saves_power else 1)

    def pick(self, name: str) -> str:
        """Count a scene as played, in its turn or out of it, and return its name."""
        self._played.append(name)
        if name in self._to_come:
            self._to_come.remove(name)
        return name

    def next(self) -> str:
        if not self._to_come:
            self._to_come.extend([name for name in self._list if name not in self._failed] or self._shuffled())
        return self.pick(self._to_come[0])

    def previous(self) -> str:
        """Step back a scene and return its name. Before the first comes the last of the list, or of all the scenes."""
        if self._played:
            self._to_come.appendleft(self._played.pop())
        if not self._played:
            names = [name for name in self._list or self.scenes if name not in self._failed] or list(SCENES)
            place = names.index(self._to_come[0]) if self._to_come and self._to_come[0] in names else 0
            self._played.append(names[place - 1])
        return self._played[-1]

    def _shuffled(self) -> list[str]:
        """Return every built-in scene once, in a random order in which none that was just played comes soon."""
        recent = list(self._played)[-_RESTING:]
        names = [str(name) for name in self._rng.permutation([name for name in SCENES if name not in recent])]
        if len(self._played) > _RESTING:
            for name in dict.fromkeys(name for name in recent if name in SCENES):
                names.insert(int(self._rng.integers(_RESTING, len(names) + 1)), name)
        return names


class Autopilot:
    """The runner of one scene after another. The viewer may play inside a scene, or take the universe over."""

    def __init__(self, clock: Clock, rng: np.random.Generator, queue: SceneQueue, is_on: bool) -> None:
        self.is_on, self.is_held, self.queue = is_on, False, queue
        self.scene: str | None = None  # The last one begun.
        self.scene_run: SceneRun | None = None  # None while the universe is the viewer's.
        self.clock, self.rng = clock, rng
        self.touched_at = clock.played
        self._purple_is_viewers = False
        self._ending: Ending | None = None

    @property
    def is_running_scene(self) -> bool:
        return self.is_on and self.scene_run is not None

    @property
    def seconds_left(self) -> float:
        """The seconds until the scene's ending begins, or infinity if no scene is counting down."""
        return self.scene_run.seconds_left if self.scene_run and self.is_on and not self.is_held else np.inf

    @property
    def state(self) -> SceneState | None:
        """The state of the running scene, if there is one."""
        return self.scene_run.state if self.scene_run and self.is_on else None

    def begin(self, scene: str, universe: Universe) -> SceneRun:
        """Start a scene in `universe`, with a new random seed."""
        return self._run(SceneState(scene, int(self.rng.integers(_SEEDS)), self.queue.length()), universe)

    def resume(self, state: SceneState, universe: Universe) -> None:
        """Resume a scene from a saved state. `universe` must be as it was then."""
        self.is_on = True
        self._run(state, universe).touch()

    def hand_to_viewer(self, placed_purple: bool = False) -> None:
        """Abandon any scene or ending, and leave the universe to the viewer."""
        self.scene_run = self._ending = None
        self.touched_at = self.clock.played
        self._purple_is_viewers |= placed_purple

    def after_step(self, universe: Universe) -> bool:
        """Advance the scene or its ending by one generation, and return whether it is time for the next scene."""
        self._purple_is_viewers &= universe.purple_living
        passed = seconds(self.clock.interval)
        if self.scene_run:
            self.scene_run.scene_board.after_step()
        if not self.is_on:
            return False
        if isinstance(universe, OpenUniverse):  # The plane cannot be cleared by patches, so only time ends it.
            return self._may_end(is_stale=False)
        if not self._is_over(universe):
            self._ending = None
            if self.scene_run:
                self.scene_run.advance(passed)
            return False
        self._ending = self._ending or Ending(universe, self.rng)
        return self._ending.advance(passed)

    def _run(self, state: SceneState, universe: Universe) -> SceneRun:
        self.scene, self._ending = state.scene, None
        self.scene_run = SceneRun(self.queue.scenes[state.scene], state, universe)
        return self.scene_run

    def _is_over(self, universe: Universe) -> bool:
        if self.scene_run:
            return self.seconds_left <= 0
        return self._ending is not None or self._may_end(_is_stale(universe))

    def _may_end(self, is_stale: bool) -> bool:
        """Return whether the viewer's universe may give way to a scene. It lives out its life first."""
        hands_off = _HANDS_OFF_FOR_PURPLE if self._purple_is_viewers else _HANDS_OFF
        overtime = seconds(self.clock.played - self.touched_at) - hands_off
        if overtime < 0 or (self.is_held and self.scene):
            return False
        return overtime > _LONGEST_OVERTIME or is_stale


def _is_stale(universe: Universe) -> bool:
    return universe.new_population < _STALE * universe.width * universe.height
