"""An experiment on the plane by HashLife, with the very result that stepping through it would have."""

from collections.abc import Callable

from galaxies.life.explosions import ExplosionWatch
from galaxies.life.hashlife import MOST_SQUARES, HashLife, OutOfRoom, too_intricate
from galaxies.life.quadtree import LEAF_SIDE, Square, Tree, squares_in
from galaxies.life.rules import Rule
from galaxies.life.steady import Result

_FIRST_POWER, _QUICKENING = 8, 2
_EASY, _ROOM = (
    MOST_SQUARES // 24,
    MOST_SQUARES // 2,
)  # New squares, in a leap after which the next is longer, and in any.
_FEWEST_GENERATIONS = 200


def pays_to_leap(population: int, generations: int) -> bool:
    """A wide soup has nothing to remember at first."""
    return generations >= max(_FEWEST_GENERATIONS, 2 * population**0.5)


class Leaper:
    """`on_progress` is called every few milliseconds, with the generation that has been reached."""

    def __init__(self, rule: Rule, start: Tree, on_progress: Callable[[int], object]) -> None:
        self._forest, self._start = start.forest, start.root
        self._life = HashLife(rule, start.forest, lambda: on_progress(self._generation))
        self._generation = 0

    def result(self, limit: int, memory: int, keep_going: bool) -> Result:
        """Life that repeats goes on repeating, so only the end is asked whether it does."""
        end = self._run_to(limit)
        if (period := self._period_of(end, memory) if limit else None) or not end.population:
            cycle = period or 1
            began = self._first_in_cycle(cycle, limit, end)
            found_at, period = (began + cycle, cycle) if end.population else (began, 0)
            if found_at > limit:
                period = None
            elif not keep_going:
                end, limit = self._life.after(self._start, found_at), found_at
        return Result(Tree(self._forest, end), limit, period)

    def _run_to(self, limit: int) -> Square:
        """Leaps grow for as long as they are easy."""
        root, power, watch = self._start, _FIRST_POWER, ExplosionWatch(limit, MOST_SQUARES // 3 * LEAF_SIDE**2)
        while left := limit - self._generation:
            self._life.make_room((root, self._start))
            before, leap = len(self._forest), min(power, left.bit_length() - 1)
            try:
                root = self._life.leap(root, leap, _ROOM)
            except OutOfRoom:
                if not leap:
                    raise too_intricate() from None
                power = max(0, leap - _QUICKENING)
                continue
            self._generation += 1 << leap
            if len(self._forest) - before < _EASY:
                power += _QUICKENING
            if watch.is_due(self._generation):
                watch.check(self._generation, len(squares_in([root])) * LEAF_SIDE**2)
        return root

    def _period_of(self, root: Square, longest: int) -> int | None:
        later = root
        for period in range(1, longest + 1):
            if (later := self._life.after(later, 1, keeping=(root, self._start))) is root:
                return period
        return None

    def _first_in_cycle(self, period: int, limit: int, end: Square) -> int:
        """By halving."""

        def repeats(root: Square) -> bool:
            return self._life.after(root, period, keeping=(root, last_before, end, self._start)) is root

        generation, last_before = 0, self._start
        if repeats(last_before):
            return 0
        for power in reversed(range(limit.bit_length())):
            if generation + (1 << power) < limit:
                root = self._life.after(last_before, 1 << power, keeping=(last_before, end, self._start))
                if not repeats(root):
                    generation, last_before = generation + (1 << power), root
        return generation + 1
