"""Keeps a sky in step with a show, whatever look is showing and whichever universe is on stage."""

from galaxies.clock import LONG_AGO, ticks
from galaxies.life.arrays import Mask
from galaxies.life.universe import Universe
from galaxies.light.nebula.sky import Sky
from galaxies.show.show import Show

# Taking light away is slow, so all that a drag of the eraser has covered in this time is taken at once.
_BETWEEN_ERASINGS = ticks(0.2)


class SkyWatcher:
    _sky: Sky
    _erased: Mask | None
    _erased_at: int

    def __init__(self, show: Show) -> None:
        self._show = show
        self.start_afresh(show.universe)

    @property
    def sky(self) -> Sky:
        if self._erased is not None and self._show.clock.now >= self._erased_at + _BETWEEN_ERASINGS:
            self._sky.erase(self._erased)
            self._erased, self._erased_at = None, self._show.clock.now
        return self._sky

    def start_afresh(self, universe: Universe) -> None:
        is_staged = self._show.camera.shot is not None
        self._sky = Sky(universe, is_staged)
        self._erased, self._erased_at = None, LONG_AGO
        if is_staged and universe.population:
            self._sky.prime()

    def stepped(self, universe: Universe) -> None:
        self.sky.observe()

    def erased(self, cells: Mask) -> None:
        self._erased = cells if self._erased is None else self._erased | cells

    def opened(self) -> None:
        self._sky.prime()
