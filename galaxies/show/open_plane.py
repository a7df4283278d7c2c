"""Keeping the coloured patch of the open plane under the camera."""

from galaxies.camera.camera import Camera
from galaxies.camera.patches import needs_board, patch_for, seen_from
from galaxies.camera.tracker import Tracker
from galaxies.errors import PatternError
from galaxies.geometry.patch import Patch
from galaxies.life.open_universe import LAST_GENERATION, OpenUniverse
from galaxies.life.plane.tiles import ExplosionWatch
from galaxies.life.plane_cells import TreeCells

# MERGED: What a show must do for a universe on the open plane: keep its patch under the camera, and stop at its limits.


class OpenPlane:
    def __init__(self, universe: OpenUniverse, camera: Camera, tracker: Tracker, last_generation: int | None) -> None:
        self.universe, self.tracker, self._camera = universe, tracker, camera
        self._began_at = universe.generation
        generations = (LAST_GENERATION if last_generation is None else last_generation) - self._began_at
        self._watch: ExplosionWatch | None = ExplosionWatch(generations, universe.whole.most_area)

    def keep_up(self) -> Patch | None:
        """Gives the patch that was left, if it had to be."""
        camera, was = self._camera, self.universe.patch
        wanted = seen_from(camera.destination, camera.size), self.tracker.body
        if (patch := patch_for(camera.pose, camera.size, wanted, was, needs_board(self.universe))) == was:
            return None
        self.universe.move_to(patch)
        return was

    def leave(self) -> None:
        """Undo and the timeline keep its cells, and would keep all that HashLife remembers along with them."""
        if isinstance(whole := self.universe.whole, TreeCells):
            whole.life.forget()

    def check_for_explosion(self) -> None:
        """Raises PatternError, but only once, so that the viewer may go on."""
        generations = self.universe.generation - self._began_at
        if self._watch and self._watch.is_due(generations):
            try:
                self._watch.check(generations, self.universe.whole.area)
            except PatternError:
                self._watch = None
                raise
