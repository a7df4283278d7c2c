"""Life that explodes on the plane would take hours to reach the limit of memory, so it is stopped once that is sure."""

from galaxies.errors import PatternError

SMALLEST_EXPLOSION = 3_000_000  # Cells of area. Until then it is quick, and fine to watch.
_EXPLOSIVE = 1.75  # The power of time by which the area grows. A line of gliders has 1, and a blot 2.


class ExplosionWatch:
    def __init__(self, last_generation: int, most_area: int) -> None:
        self._last_generation, self._most_area = last_generation, most_area
        self._checks: list[tuple[int, int]] = [(0, 0)]

    def is_due(self, generation: int) -> bool:
        return generation > 1.4 * self._checks[-1][0]

    def check(self, generation: int, area: int) -> None:
        """Raises PatternError."""
        self._checks.append((generation, area))
        then, area_then = next(check for check in reversed(self._checks) if 3 * check[0] <= generation)
        if area < SMALLEST_EXPLOSION or not then or area < area_then * (generation / then) ** _EXPLOSIVE:
            return
        if area * self._last_generation**2 > 4 * self._most_area * generation**2:
            raise PatternError(
                f"the life is exploding: it covers {area:,} cells at generation {generation:,}, and would pass the "
                f"limit of {self._most_area:,}; give it a board with --dimensions or --periodic"
            )
