"""Keeps a `Sky` in step with the show, whichever universe is active."""

from galaxies.clock import LONG_AGO, ticks
from galaxies.geometry.arrays import Mask
from galaxies.geometry.patch import Patch
from galaxies.life.universe import Universe
from galaxies.light.nebula.gas_sheets import SheetMaker
from galaxies.light.nebula.sky import Sky
from galaxies.light.scenery import Scenery
from galaxies.show.active_universe import Watcher
from galaxies.show.show import Show

# Taking light away is slow, so all that a drag of the eraser has covered in this time is taken at once.
_BETWEEN_ERASINGS = ticks(0.2)
_LONGEST_ABSENCE = 150  # Generations. A flat look may only be passed through, so the sky is kept up so long.


class SkyWatcher(Watcher):
    """Keeps a sky in step with a show, whichever universe is active.

    After long in a flat look, the sky begins again from the cells as they are.
    """

    def __init__(self, show: Show, scenery: Scenery, waits: bool) -> None:
        self._show, self._scenery, self._sheet_maker = show, scenery, SheetMaker(waits)
        self.former: Sky | None = None  # Of the last scene, for as long as that fades.
        self._sky: Sky | None = None
        self._erased: Mask | None = None
        self._erased_at = LONG_AGO
        self._absence = 0
        self._has_missed_life = show.universe.population > 0

    @property
    def sky(self) -> Sky:
        """The sky of the active universe, which is made, recoloured and erased from as needed."""
        scene_run, is_staged = self._show.autopilot.scene_run, self._show.camera.framing is not None
        if scene_run or not is_staged:
            self._sheet_maker.stage = scene_run.stage_to_light if scene_run and is_staged else None
        self._sheet_maker.work()
        if not self._sky:
            self._sky = Sky(self._show.universe, is_staged, self._scenery.sky_palette, self._sheet_maker, scene_run)
            if is_staged and self._has_missed_life:
                self._sky.prime()
        if self._sky.palette is not self._scenery.sky_palette:
            self._sky.recolour(self._scenery.sky_palette)
        if self._erased is not None and self._show.clock.now >= self._erased_at + _BETWEEN_ERASINGS:
            self._sky.erase(self._erased)
            self._erased, self._erased_at = None, self._show.clock.now
        self._sky.scene_run = scene_run
        if self._sheet_maker.is_finished:
            self._sky.show_finished_gas(at_once=self._show.clock.paused)
        return self._sky

    def scene_begins(self, is_first: bool) -> None:
        self.former = self._sky
        if self.former:
            self.former.stop()
        self._scenery.scene_begins(is_first)

    def start_afresh(self, universe: Universe) -> None:
        self._sky, self._erased, self._has_missed_life = None, None, universe.population > 0
        if not self._show.autopilot.scene_run:
            self._scenery.scenes_end()
            self._sheet_maker.stage = None

    def stepped(self, universe: Universe) -> None:
        if self.former and not self._show.camera.shows_former_scene:
            self.former = None
        self._absence = 0 if self._scenery.look.glows else self._absence + 1
        if not self._absence or (self._sky and self._absence <= _LONGEST_ABSENCE):
            self.sky.observe()
        else:
            self._forget_sky()

    def moved(self, was: Patch, now: Patch) -> None:
        self._sky, self._erased = self._sky and self._sky.moved(was, now), None

    def erased(self, cells: Mask) -> None:
        if self._sky:
            self._erased = cells if self._erased is None else self._erased | cells

    def changed_all_over(self) -> None:
        if self._sky and self._show.clock.paused:  # With no generations to catch up in, it begins again.
            self._forget_sky()
        elif self._sky:
            self._sky.hurry()

    def opened(self) -> None:
        if self._sky:
            self._sky.prime()

    def _forget_sky(self) -> None:
        """Drop the sky, so that the next one begins from the cells as they are."""
        self._sky, self._erased, self._has_missed_life = None, None, True
