"""Which universe is on stage, and all that must be told when that changes."""

from galaxies.clock import DEFAULT_SPEED, FASTEST_SPEED, FASTEST_STEPPING, Clock
from galaxies.director.camera import Bookmark, Camera
from galaxies.director.director import Director
from galaxies.director.view import Point
from galaxies.life.hashlife import can_leap
from galaxies.life.open_universe import OpenUniverse
from galaxies.life.patch import Patch
from galaxies.life.rules import Board, Rule
from galaxies.life.universe import Universe
from galaxies.show.census import Census
from galaxies.show.flares import Flares
from galaxies.show.open_plane import OpenPlane
from galaxies.show.timeline import Keepsake
from galaxies.show.watcher import Watcher


class Theatre:
    """Unless its board `is_fixed`, each scene has a universe of its own size."""

    def __init__(self, universe: Universe, camera: Camera, director: Director, clock: Clock, is_fixed: bool) -> None:
        self.universe, self.is_fixed = universe, is_fixed
        self.plane: OpenPlane | None = None
        self.census, self.flares = Census(universe), Flares(universe)
        self.watchers: list[Watcher] = []
        self.chosen_rule: Rule | None = None  # By the viewer, in the place of its own.
        self._camera, self._director, self._clock = camera, director, clock
        # What is opened brings its own, which must not outlast it.
        self._own_board, self._own_rule = universe.board, universe.rule

    @property
    def fastest_speed(self) -> int:
        return FASTEST_SPEED if self.plane and can_leap(self.universe.rule) else FASTEST_STEPPING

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
        self.universe, self.plane, self.census = universe, plane, Census(universe)
        if self._clock.speed > self.fastest_speed:
            self._clock.speed = DEFAULT_SPEED

    def cut_to(self, universe: Universe, view: Bookmark, last_generation: int | None) -> None:
        if isinstance(universe, OpenUniverse):
            tracker = self._camera.track(universe, view)
            self.put_on(universe, OpenPlane(universe, self._camera, tracker, last_generation))
        else:
            self._camera.return_to(universe.board, view)
            self.put_on(universe)

    def can_take_on(self, kept: Keepsake) -> bool:
        """Whether it fits the universe that is on stage, so that the camera and the light can carry on."""
        checkpoint, universe = kept.checkpoint, self.universe
        if checkpoint.rule != universe.rule or bool(checkpoint.beyond) != bool(self.plane):
            return False
        return bool(self.plane) or (checkpoint.board, kept.view.framing) == (universe.board, self._camera.framing)

    def take_on(self, kept: Keepsake) -> None:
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
