"""What a show must do for a universe on the open plane."""

from galaxies.camera.camera import Camera
from galaxies.camera.patches import needs_board, patch_for, seen_from
from galaxies.camera.tracker import Tracker
from galaxies.errors import PatternError
from galaxies.geometry.patch import Patch
from galaxies.life.open_universe import LAST_GENERATION, OpenUniverse
from galaxies.life.plane.tiles import ExplosionWatch
from galaxies.life.plane_cells import TreeCells


class OpenPlane:
    """The upkeep of the open plane: keeping its patch under the camera, and stopping at its limits."""

    def __init__(self, universe: OpenUniverse, camera: Camera, tracker: Tracker, last_generation: int | None) -> None:
        self.universe, self.tracker, self._camera = universe, tracker, camera
        self._began_at = universe.generation
        generations = (LAST_GENERATION if last_generation is None else last_generation) - self._began_at
        self._watch: ExplosionWatch | None = ExplosionWatch(generations, universe.whole.most_area)

    def update_patch(self) -> Patch | None:
        """Keep the patch under the camera, and return the old patch if it had to move."""
        camera, was = self._camera, self.universe.patch
        wanted = seen_from(camera.destination, camera.size), self.tracker.body
        if (patch := patch_for(camera.pose, camera.size, wanted, was, needs_board(self.universe))) == was:
            return None
        self.universe.move_to(patch)
        return was

    def leave(self) -> None:
        """Drop all that HashLife remembers, which undo and the timeline would keep alive along with the cells."""
        if isinstance(whole := self.universe.whole, TreeCells):
            whole.life.forget()

    def check_for_explosion(self) -> None:
        """Raise PatternError if the pattern is growing too fast, but only once, so that the viewer may go on."""
        generations = self.universe.generation - self._began_at
        if self._watch and self._watch.is_due(generations):
            try:
                self._watch.check(generations, self.universe.whole.area)
            except PatternError:
                self._watch = None
                raise
