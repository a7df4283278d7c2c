"""Keeps a sky in step with a show, whichever universe is on stage."""

from galaxies.clock import LONG_AGO, ticks
from galaxies.life.arrays import Mask
from galaxies.life.patch import Patch
from galaxies.life.universe import Universe
from galaxies.light.nebula.sky import Sky
from galaxies.light.scenery import Scenery
from galaxies.show.show import Show
from galaxies.show.watcher import Watcher

# Taking light away is slow, so all that a drag of the eraser has covered in this time is taken at once.
_BETWEEN_ERASINGS = ticks(0.2)
_LONGEST_ABSENCE = 150  # Generations. A flat look may only be passed through, so the sky is kept up so long.


class SkyWatcher(Watcher):
    def __init__(self, show: Show, scenery: Scenery) -> None:
        """After long in a flat look, the sky begins again from the cells as they are."""
        self._show, self._scenery = show, scenery
        self.former: Sky | None = None  # Of the last scene, for as long as that fades.
        self._sky: Sky | None = None
        self._erased: Mask | None = None
        self._erased_at = LONG_AGO
        self._absence = 0
        self._has_missed_life = show.universe.population > 0

    @property
    def sky(self) -> Sky:
        if not self._sky:
            is_staged = self._show.camera.framing is not None
            self._sky = Sky(self._show.universe, is_staged, self._scenery.sky_palette)
            if is_staged and self._has_missed_life:
                self._sky.prime()
        if self._sky.palette is not self._scenery.sky_palette:
            self._sky.recolour(self._scenery.sky_palette)
        if self._erased is not None and self._show.clock.now >= self._erased_at + _BETWEEN_ERASINGS:
            self._sky.erase(self._erased)
            self._erased, self._erased_at = None, self._show.clock.now
        return self._sky

    def scene_begins(self, is_first: bool) -> None:
        self.former = self._sky
        if self.former:
            self.former.stop()
        self._scenery.scene_begins(is_first)

    def start_afresh(self, universe: Universe) -> None:
        self._sky, self._erased, self._has_missed_life = None, None, universe.population > 0
        if not self._show.autopilot.performance:
            self._scenery.scenes_end()

    def stepped(self, universe: Universe) -> None:
        if self.former and not self._show.camera.shows_former_scene:
            self.former = None
        self._absence = 0 if self._scenery.look.glows else self._absence + 1
        if not self._absence or (self._sky and self._absence <= _LONGEST_ABSENCE):
            self.sky.observe()
        else:
            self._sky, self._erased, self._has_missed_life = None, None, True

    def moved(self, was: Patch, now: Patch) -> None:
        self._sky, self._erased = self._sky and self._sky.moved(was, now), None

    def erased(self, cells: Mask) -> None:
        if self._sky:
            self._erased = cells if self._erased is None else self._erased | cells

    def opened(self) -> None:
        if self._sky:
            self._sky.prime()
