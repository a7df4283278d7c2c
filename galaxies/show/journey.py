"""Going on to a later generation as fast as may be, a slice of the work at a time."""

from galaxies.errors import PatternError
from galaxies.life.expanse import Flight
from galaxies.life.explosions import ExplosionWatch
from galaxies.life.hashlife import can_leap
from galaxies.show.show import Show

MOST_STEPPED = 20_000  # Generations. Ages and purple need every one, and are worth so many.
_MOST_STEPPED_WITHOUT_PURPLE = 500
_STEPPED_AT_THE_END = 160  # Which give the cells their colours, and the sky its glow.
_LARGEST_STEPPED = 200_000  # Cells.


class Journey:
    def __init__(self, show: Show, goal: int, keeps_ages: bool = False) -> None:
        self._show, self.start, self.goal = show, show.universe.generation, goal
        self._flight: Flight | None = None
        show.limit = None
        plane, length = show.plane, goal - self.start
        if not (plane and can_leap(plane.universe.rule)):
            return
        is_light = plane.universe.population <= _LARGEST_STEPPED and not plane.universe.is_far
        most_stepped = MOST_STEPPED if keeps_ages or plane.universe.purple_population else _MOST_STEPPED_WITHOUT_PURPLE
        if length > (most_stepped if is_light else _STEPPED_AT_THE_END):
            whole = plane.universe.whole
            self._flight = Flight(whole, length - (_STEPPED_AT_THE_END if is_light else 2))
            self._watch = ExplosionWatch(length, whole.most_area)

    @property
    def reached(self) -> int:
        return self._show.universe.generation + (self._flight.passed if self._flight else 0)

    def advance(self) -> bool:
        """Says whether it is over. A limit ends it, and the show tells which."""
        show = self._show
        try:
            if self._flight:
                self._fly(self._flight)
            elif self.reached < self.goal and show.prepare(1):
                show.step()
        except PatternError as error:
            self.stop()
            show.stop_at(error)
        return self.reached >= self.goal or show.limit is not None

    def stop(self) -> None:
        """Wherever it has got to."""
        flight, self._flight = self._flight, None
        if flight and flight.passed:
            self._show.arrive(flight.cells, flight.passed)

    def _fly(self, flight: Flight) -> None:
        if flight.advance():
            self.stop()
        elif self._watch.is_due(flight.passed):
            self._watch.check(flight.passed, flight.cells.area)
