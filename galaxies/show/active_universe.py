"""The universe that is being shown, the measurements kept of it, and those who are told when it changes."""

from collections import deque

import numpy as np

from galaxies.camera.camera import Bookmark, Camera
from galaxies.camera.director import Director
from galaxies.clock import DEFAULT_SPEED, FASTEST_SPEED, FASTEST_STEPPING, Clock
from galaxies.geometry.arrays import Floats, Mask, pooled
from galaxies.geometry.boxes import Board
from galaxies.geometry.patch import Patch
from galaxies.geometry.view import Point
from galaxies.life.analysis.runs import Memory
from galaxies.life.open_universe import OpenUniverse
from galaxies.life.plane.hashlife import can_use_hashlife
from galaxies.life.rules.rule import Rule
from galaxies.life.universe import Universe
from galaxies.scenes import coarse_maps
from galaxies.show.open_plane import OpenPlane
from galaxies.show.timeline import RestorePoint

GRAPH_LENGTH = 300
_LONGEST_PERIOD = 4096

_PATCH = 32  # Cells a side.
_EVERY, _TURN = 12, 3  # Between the generations in which scenes do their work, to keep frames even.
_MEMORY = 150  # Generations.
_FLARE_CELLS = 22
_USUAL_BURST = 3  # Times the recent level.
_FAINTEST = 1e-3  # Left to decay for ever, the values would turn denormal, which is very slow to compute with.


# MERGED: What a show tells those who follow it.


class Watcher:
    """Follows every turn of the board, however few of them are shown."""

    def stepped(self, universe: Universe) -> None:
        """A generation has passed, or on the open plane perhaps many."""

    def start_afresh(self, universe: Universe) -> None:
        """The universe has been wiped, or is another one."""

    def moved(self, was: Patch, now: Patch) -> None:
        """The board stands for another patch of the open plane."""

    def scene_begins(self, is_first: bool) -> None:
        """Just before its universe comes on stage."""

    def erased(self, cells: Mask) -> None:
        """The viewer has rubbed out a place."""

    def opened(self) -> None:
        """What has run unseen is about to be shown."""


# MERGED: The recent history behind the read-outs: population and period.


class PopulationLog:
    def __init__(self, universe: Universe) -> None:
        self._universe = universe
        self.populations: deque[int] = deque(maxlen=GRAPH_LENGTH)
        self.period: int | None = None
        self.is_leaping = False  # And so no period can be told.
        self._memory = Memory(_LONGEST_PERIOD)
        self._generation = self._edits = -1
        self.observe()

    def observe(self) -> None:
        """Call after each step and each edit."""
        universe = self._universe
        for _ in range(min(len(self.populations), self._generation - universe.generation + 1)):
            self.populations.pop()
        self.populations.append(universe.population + universe.dying_population)
        self.is_leaping = universe.generation > self._generation + 1 and universe.edits == self._edits
        if universe.edits != self._edits or self.is_leaping:
            self._memory = Memory(_LONGEST_PERIOD)
        if (universe.generation, universe.edits) != (self._generation, self._edits):
            self.period = self._memory.period(universe.fingerprint(), universe.generation)
        self._generation, self._edits = universe.generation, universe.edits


# MERGED: Notices where life flares up, against a coarse, slowly fading map of where it has been busy.


class Flares:
    def __init__(self, universe: Universe) -> None:
        self._universe = universe
        # The recent number of new cells in each patch: ordinary, then purple.
        self._usual: Floats = np.zeros((2, -(-universe.height // _PATCH), -(-universe.width // _PATCH)), np.float32)

    def observe(self) -> tuple[float, float, bool] | None:
        """Call once a generation. Gives the place of any flare, in shares of the board, and whether it is purple."""
        universe = self._universe
        if universe.generation % _EVERY != _TURN:
            return None
        new, purple = universe.new_layer(), universe.trail_layers()[1][0]
        counts = np.zeros_like(self._usual)
        for kind, layer in enumerate((new & ~purple, new & purple) if universe.purple_lingers else (new,)):
            counts[kind] = pooled(
                coarse_maps.counts(universe.bands, layer).astype(np.float32), _PATCH // coarse_maps.PATCH
            )
        self._usual += (counts - self._usual) * (_EVERY / _MEMORY)
        self._usual *= self._usual > _FAINTEST
        surprise = counts - _USUAL_BURST * self._usual
        kind, row, column = map(int, np.unravel_index(surprise.argmax(), surprise.shape))
        if surprise[kind, row, column] < _FLARE_CELLS:
            return None
        return (column + 0.5) / surprise.shape[2], (row + 0.5) / surprise.shape[1], bool(kind)


# MERGED: Which universe is on stage, and all that must be told when that changes.


class ActiveUniverse:
    """Unless its board `is_fixed`, each scene has a universe of its own size."""

    def __init__(self, universe: Universe, camera: Camera, director: Director, clock: Clock, is_fixed: bool) -> None:
        self.universe, self.is_fixed = universe, is_fixed
        self.plane: OpenPlane | None = None
        self.population_log, self.flares = PopulationLog(universe), Flares(universe)
        self.watchers: list[Watcher] = []
        self.chosen_rule: Rule | None = None  # By the viewer, in the place of its own.
        self._camera, self._director, self._clock = camera, director, clock
        # What is opened brings its own, which must not outlast it.
        self._own_board, self._own_rule = universe.board, universe.rule

    @property
    def fastest_speed(self) -> int:
        return FASTEST_SPEED if self.plane and can_use_hashlife(self.universe.rule) else FASTEST_STEPPING

    def empty_universe(self, size: Point) -> Universe:
        """It carries on from this one."""
        board, rule = self._setting_for(size)
        universe = Universe(board.width, board.height, rule, "wrap" if board.wrap else "dead")
        universe.generation = self.universe.generation
        return universe

    def is_plain_stage(self, size: Point) -> bool:
        is_own = self._setting_for(size) == (self.universe.board, self.universe.rule)
        return is_own and not (self.plane or self._camera.framing)

    def put_on(self, universe: Universe, plane: OpenPlane | None = None) -> None:
        """The camera is left to the caller."""
        if self.plane:
            self.plane.leave()
        self.universe, self.plane, self.population_log = universe, plane, PopulationLog(universe)
        if self._clock.speed > self.fastest_speed:
            self._clock.speed = DEFAULT_SPEED

    def cut_to(self, universe: Universe, view: Bookmark, last_generation: int | None) -> None:
        if isinstance(universe, OpenUniverse):
            tracker = self._camera.track(universe, view)
            self.put_on(universe, OpenPlane(universe, self._camera, tracker, last_generation))
        else:
            self._camera.return_to(universe.board, view)
            self.put_on(universe)

    def can_take_on(self, kept: RestorePoint) -> bool:
        """Whether it fits the universe that is on stage, so that the camera and the light can carry on."""
        checkpoint, universe = kept.checkpoint, self.universe
        if checkpoint.rule != universe.rule or bool(checkpoint.beyond) != bool(self.plane):
            return False
        return bool(self.plane) or (checkpoint.board, kept.view.framing) == (universe.board, self._camera.framing)

    def take_on(self, kept: RestorePoint) -> None:
        was = self.plane.universe.patch if self.plane else None
        self.universe.restore_layers(kept.checkpoint.layers())
        self._tell_of_move(was)
        if self.plane and kept.view.body:
            self.plane.tracker.recall(kept.view.body)

    def keep_up(self) -> Patch | None:
        """With the camera, on the open plane. Gives the patch that was left, if any."""
        was = self.plane.keep_up() if self.plane else None
        self._tell_of_move(was)
        return was

    def tell_of_turn(self) -> None:
        for watcher in self.watchers:
            watcher.stepped(self.universe)

    def tell_of_fresh_start(self) -> None:
        self.flares = Flares(self.universe)
        self._director.start_afresh()
        for watcher in self.watchers:
            watcher.start_afresh(self.universe)

    def _tell_of_move(self, was: Patch | None) -> None:
        if self.plane and was and was != self.plane.universe.patch:
            self.flares = Flares(self.universe)
            for watcher in self.watchers:
                watcher.moved(was, self.plane.universe.patch)

    def _setting_for(self, size: Point) -> tuple[Board, Rule]:
        board = self._own_board if self.is_fixed else Board(*size, self._own_board.wrap)
        return board, self.chosen_rule or self._own_rule
