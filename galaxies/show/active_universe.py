"""The universe that is being shown, the measurements kept of it, and the watchers that are told when it changes."""

from collections import deque

import numpy as np

from galaxies.camera.camera import Bookmark, Camera
from galaxies.camera.director import Director
from galaxies.clock import DEFAULT_SPEED, FASTEST_SPEED, FASTEST_STEPPING, Clock
from galaxies.geometry.arrays import Floats, Mask, pooled
from galaxies.geometry.boxes import Board
from galaxies.geometry.patch import Patch
from galaxies.geometry.view import Point
from galaxies.life.analysis.runs import RepeatDetector
from galaxies.life.open_universe import OpenUniverse
from galaxies.life.plane.hashlife import can_use_hashlife
from galaxies.life.rules.rule import Rule
from galaxies.life.universe import Universe
from galaxies.scenes import coarse_maps
from galaxies.show.open_plane import OpenPlane
from galaxies.show.timeline import RestorePoint

GRAPH_LENGTH = 300
_LONGEST_PERIOD = 4096

_FLARE_BLOCK = 32  # Cells a side.
_LARGEST_WATCHED = 8192**2  # Cells.
# Flares are looked for between the generations in which scenes do their work, to keep frames even.
_FLARE_INTERVAL, _FLARE_OFFSET = 12, 3
_FLARE_MEMORY = 150  # Generations.
_USUAL_BURST = 3  # Times the recent number of new cells.
_FLARE_CELLS = 22  # New cells beyond a usual burst.
_FAINTEST = 1e-3  # Left to decay for ever, the values would turn denormal, which is very slow to compute with.


class Watcher:
    """An observer that is told of every step of the board, however few of them are shown."""

    def stepped(self, universe: Universe) -> None:
        """React to the passing of a generation, or on the open plane perhaps of many."""

    def start_afresh(self, universe: Universe) -> None:
        """React to the universe being wiped or replaced."""

    def moved(self, was: Patch, now: Patch) -> None:
        """React to the board moving to another patch of the open plane."""

    def scene_begins(self, is_first: bool) -> None:
        """React to a new scene, just before its universe becomes the active one."""

    def erased(self, cells: Mask) -> None:
        """React to the viewer erasing `cells`."""

    def changed_all_over(self) -> None:
        """React to the viewer scattering or thinning cells all over the board."""

    def opened(self) -> None:
        """React to the end of a scene's unseen first generations, just before it is shown."""


class PopulationLog:
    """The recent populations and the period, for the read-outs."""

    def __init__(self, universe: Universe) -> None:
        self._universe = universe
        self.populations: deque[int] = deque(maxlen=GRAPH_LENGTH)
        self.period: int | None = None
        self.has_jumped = False  # Over generations, so no period can be told.
        self._memory = RepeatDetector(_LONGEST_PERIOD)
        self._generation = self._edits = -1
        self.observe()

    def observe(self) -> None:
        """Record the population, and look for a period. Call it after each step and each edit."""
        universe = self._universe
        for _ in range(min(len(self.populations), self._generation - universe.generation + 1)):
            self.populations.pop()
        self.populations.append(universe.population + universe.dying_population)
        self.has_jumped = universe.generation > self._generation + 1 and universe.edits == self._edits
        if universe.edits != self._edits or self.has_jumped:
            self._memory = RepeatDetector(_LONGEST_PERIOD)
        if (universe.generation, universe.edits) != (self._generation, self._edits):
            self.period = self._memory.period(universe.fingerprint(), universe.generation)
        self._generation, self._edits = universe.generation, universe.edits


class FlareDetector:
    """A detector of sudden bursts of life, against a coarse, slowly fading map of where it has been busy."""

    def __init__(self, universe: Universe) -> None:
        self._universe = universe
        rows, columns = -(-universe.height // _FLARE_BLOCK), -(-universe.width // _FLARE_BLOCK)
        # The recent number of new cells in each block: ordinary, then purple.
        self._usual: Floats = np.zeros((2, rows, columns), np.float32)

    def observe(self) -> tuple[float, float, bool] | None:
        """Return the x and y of any flare, as shares of the board, and whether it is purple.

        Call it once a generation.
        """
        universe = self._universe
        if (
            universe.generation % _FLARE_INTERVAL != _FLARE_OFFSET
            or universe.width * universe.height > _LARGEST_WATCHED
        ):
            return None
        new, purple = universe.new_layer(), universe.trail_layers()[1][0]
        counts = np.zeros_like(self._usual)
        for kind, layer in enumerate((new & ~purple, new & purple) if universe.purple_lingers else (new,)):
            counts[kind] = pooled(
                coarse_maps.counts(universe.bands, layer).astype(np.float32), _FLARE_BLOCK // coarse_maps.SIDE
            )
        self._usual += (counts - self._usual) * (_FLARE_INTERVAL / _FLARE_MEMORY)
        self._usual *= self._usual > _FAINTEST
        surprise = counts - _USUAL_BURST * self._usual
        kind, row, column = map(int, np.unravel_index(surprise.argmax(), surprise.shape))
        if surprise[kind, row, column] < _FLARE_CELLS:
            return None
        return (column + 0.5) / surprise.shape[2], (row + 0.5) / surprise.shape[1], bool(kind)


class ActiveUniverse:
    """The universe that is being shown, and all that must be told when it changes.

    Unless its board `is_fixed`, each scene has a universe of its own size.
    """

    def __init__(self, universe: Universe, camera: Camera, director: Director, clock: Clock, is_fixed: bool) -> None:
        self.universe, self.is_fixed = universe, is_fixed
        self.plane: OpenPlane | None = None
        self.population_log, self.flares = PopulationLog(universe), FlareDetector(universe)
        self.watchers: list[Watcher] = []
        self.chosen_rule: Rule | None = None  # By the viewer, in the place of its own.
        self._camera, self._director, self._clock = camera, director, clock
        # An opened pattern brings its own board and rule, which must not outlast it.
        self._own_board, self._own_rule = universe.board, universe.rule

    @property
    def fastest_speed(self) -> int:
        return FASTEST_SPEED if self.plane and can_use_hashlife(self.universe.rule) else FASTEST_STEPPING

    def empty_universe(self, size: Point) -> Universe:
        """Return an empty universe that carries on from this one's generation."""
        board, rule = self._board_and_rule_for(size)
        universe = Universe(board.width, board.height, rule, board.edges)
        universe.generation = self.universe.generation
        return universe

    def is_plain_board(self, size: Point) -> bool:
        """Return whether the board and rule are those of `empty_universe(size)`, with no scene's framing."""
        is_own = self._board_and_rule_for(size) == (self.universe.board, self.universe.rule)
        return is_own and not (self.plane or self._camera.framing)

    def activate(self, universe: Universe, plane: OpenPlane | None = None) -> None:
        """Make `universe` the active one. The camera is left to the caller."""
        if self.plane:
            self.plane.leave()
        self.universe, self.plane, self.population_log = universe, plane, PopulationLog(universe)
        if self._clock.speed > self.fastest_speed:
            self._clock.speed = DEFAULT_SPEED

    def cut_to(self, universe: Universe, view: Bookmark, last_generation: int | None) -> None:
        """Make `universe` the active one, and cut the camera to `view`."""
        if isinstance(universe, OpenUniverse):
            tracker = self._camera.track(universe, view)
            self.activate(universe, OpenPlane(universe, self._camera, tracker, last_generation))
        else:
            self._camera.cut_to_bookmark(universe.board, view)
            self.activate(universe)

    def can_restore(self, point: RestorePoint) -> bool:
        """Return whether `point` fits the active universe, so that the camera and the light can carry on."""
        checkpoint, universe = point.checkpoint, self.universe
        if checkpoint.rule != universe.rule or bool(checkpoint.beyond) != bool(self.plane):
            return False
        return bool(self.plane) or (checkpoint.board, point.view.framing) == (universe.board, self._camera.framing)

    def restore(self, point: RestorePoint) -> None:
        """Restore `point` into the active universe, which it must fit."""
        was = self.plane.universe.patch if self.plane else None
        self.universe.restore_layers(point.checkpoint.layers())
        self._notify_moved(was)
        if self.plane and point.view.body:
            self.plane.tracker.recall(point.view.body)

    def update_patch(self) -> None:
        """Keep the open plane's patch under the camera."""
        self._notify_moved(self.plane.update_patch() if self.plane else None)

    def notify_stepped(self) -> None:
        for watcher in self.watchers:
            watcher.stepped(self.universe)

    def notify_fresh_start(self) -> None:
        self.flares = FlareDetector(self.universe)
        self._director.start_afresh()
        for watcher in self.watchers:
            watcher.start_afresh(self.universe)

    def _notify_moved(self, was: Patch | None) -> None:
        if self.plane and was and was != self.plane.universe.patch:
            self.flares = FlareDetector(self.universe)
            for watcher in self.watchers:
                watcher.moved(was, self.plane.universe.patch)

    def _board_and_rule_for(self, size: Point) -> tuple[Board, Rule]:
        board = self._own_board if self.is_fixed else Board(*size, self._own_board.wrap)
        return board, self.chosen_rule or self._own_rule
