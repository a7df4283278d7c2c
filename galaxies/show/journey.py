"""Going on to a later generation as fast as may be, a slice of the work at a time."""

from galaxies.errors import PatternError
from galaxies.life.expanse import Flight
from galaxies.life.explosions import ExplosionWatch
from galaxies.life.hashlife import can_leap
from galaxies.life.open_universe import OpenUniverse
from galaxies.show.show import Show

# Ages and purple need every generation, and are worth so many, or so many cells in all of them together.
_MOST_STEPPED, _MOST_WORK = 20_000, 8_000_000
_MOST_STEPPED_FOR_LOOKS = 500
_STEPPED_AT_THE_END, _FEWEST_STEPPED = 160, 2  # Which give the cells their colours, and the sky its glow.
_LARGEST_STEPPED = 200_000  # Cells.


class Journey:
    def __init__(self, show: Show, goal: int, keeps_ages: bool = False) -> None:
        self._show, self.start, self.goal = show, show.universe.generation, goal
        self._keeps_ages, self._work = keeps_ages, 0
        self._flight: tuple[Flight, ExplosionWatch] | None = None
        show.limit = None

    @property
    def reached(self) -> int:
        return self._show.universe.generation + (self._flight[0].passed if self._flight else 0)

    def advance(self) -> bool:
        """Says whether it is over. A limit ends it, and the show tells which."""
        show = self._show
        try:
            if self._flight:
                self._fly(*self._flight)
            elif show.plane and (leap := self._leap_for(show.plane.universe)):
                whole = show.plane.universe.whole
                self._flight = Flight(whole, leap), ExplosionWatch(leap, whole.most_area)
            elif self.reached < self.goal and show.prepare(1):
                self._work += show.census.populations[-1]
                show.step()
        except PatternError as error:
            self.stop()
            show.stop_at(error)
        return self.reached >= self.goal or show.limit is not None

    def stop(self) -> None:
        """Wherever it has got to."""
        under_way, self._flight = self._flight, None
        if under_way and (flight := under_way[0]).passed:
            self._show.arrive(flight.cells, flight.passed)

    def _leap_for(self, universe: OpenUniverse) -> int:
        """0 if it is better to step."""
        left = self.goal - universe.generation
        if not can_leap(universe.rule) or left <= _STEPPED_AT_THE_END:
            return 0
        if universe.is_far or universe.population > _LARGEST_STEPPED:
            return left - _FEWEST_STEPPED
        if universe.has_purple:
            steps = left <= _MOST_STEPPED
        else:
            steps = left <= (_MOST_STEPPED if self._keeps_ages and self._work < _MOST_WORK else _MOST_STEPPED_FOR_LOOKS)
        return 0 if steps else left - _STEPPED_AT_THE_END

    def _fly(self, flight: Flight, watch: ExplosionWatch) -> None:
        if flight.advance():
            self.stop()
        elif watch.is_due(flight.passed):
            watch.check(flight.passed, flight.cells.area)
