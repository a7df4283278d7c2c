"""Keeps a sky in step with a show, whichever universe is on stage."""

from collections.abc import Callable

from galaxies.clock import LONG_AGO, ticks
from galaxies.life.arrays import Mask
from galaxies.life.universe import Universe
from galaxies.light.nebula.sky import Sky
from galaxies.show.show import Show

# Taking light away is slow, so all that a drag of the eraser has covered in this time is taken at once.
_BETWEEN_ERASINGS = ticks(0.2)


class SkyWatcher:
    def __init__(self, show: Show, is_wanted: Callable[[], bool]) -> None:
        """While it is not wanted there is no sky, and the next begins from the cells as they are."""
        self._show, self._is_wanted = show, is_wanted
        self._sky: Sky | None = None
        self._erased: Mask | None = None
        self._erased_at = LONG_AGO
        self._has_missed_life = show.universe.population > 0

    @property
    def sky(self) -> Sky:
        if not self._sky:
            is_staged = self._show.camera.shot is not None
            self._sky, self._erased = Sky(self._show.universe, is_staged), None
            if is_staged and self._has_missed_life:
                self._sky.prime()
        if self._erased is not None and self._show.clock.now >= self._erased_at + _BETWEEN_ERASINGS:
            self._sky.erase(self._erased)
            self._erased, self._erased_at = None, self._show.clock.now
        return self._sky

    def start_afresh(self, universe: Universe) -> None:
        self._sky, self._has_missed_life = None, universe.population > 0

    def stepped(self, universe: Universe) -> None:
        if self._is_wanted():
            self.sky.observe()
        else:
            self._sky, self._has_missed_life = None, True

    def erased(self, cells: Mask) -> None:
        self._erased = cells if self._erased is None else self._erased | cells

    def opened(self) -> None:
        if self._sky:
            self._sky.prime()
