"""What becomes of a pattern on the open plane, when some thousands of steps have not told: guns, puffers and ash.

Populations and fingerprints only suggest an answer. It is certain once `proofs` has confirmed it.
"""

import math
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import count, product

import numpy as np

from galaxies.errors import PatternError
from galaxies.geometry.arrays import Cells
from galaxies.geometry.boxes import MAX_SIDE, Board, Box
from galaxies.geometry.patch import Patch
from galaxies.life.analysis import proofs
from galaxies.life.analysis.behaviour import Behaviour, fate_of_growth, growth_order, growth_period, periodic_behaviour
from galaxies.life.analysis.proofs import STILL, Shift, SortedCells
from galaxies.life.analysis.runs import RepeatDetector
from galaxies.life.board.grid import Grid
from galaxies.life.open_universe import OpenUniverse
from galaxies.life.plane_cells import PlaneCells, TileCells, TreeCells
from galaxies.life.universe import Universe
from galaxies.text import counted

# Work is counted in the futures of HashLife, and in what takes as long.
_WORK_A_GENERATION = 60  # Allowed for each generation of the effort.
_LEAST_WORK = 16  # That any step takes.
_CELLS_OF_TILES, _CELLS_OF_BOARD = 600, 60_000  # That are stepped for one unit of work.
_NARROW_AREA, _STRAY_SHARE = 500_000, 0.01  # Cells of area, beyond which a board leaves out this share on each side.
_STRETCH = 128  # Generations, for which a board is made large enough.
_ASH_PERIOD = 120  # A whole number of periods of all common oscillators and spaceships.
_LATE_PERIODS = 256  # Times that period, at least.
_LARGEST_GUN, _LONGEST_SIDE, _GUN_MARGIN = 4096 * 4096, 16_000, 32  # Cells.
_MOST_LISTED, _WIDEST_LISTED = 2_000_000, 10**15  # Cells.
_LONGEST_WATCH = 1500  # Generations.
_ASH_SAMPLE = 12  # Generations. Summed over so many, blinkers, pulsars and gliders are steady.
_SHORTEST_GUN = 4  # Its period.
_PROMISING_FACTOR = 3  # Times the work, for a question that is sure to have an answer.
_GLIDER_PERIOD = 4
_LARGE_PUFFER, _SLOWEST_ENGINE = 1000, 12  # Cells, and generations a cell.
_PROOF_PERIODS = (32, 64, 128, 256, 512)  # After so many, streams may have parted far enough for a proof.
_SOURCE_SHARE = 12  # A source's radius is the generation over this. The slowest streams, of Corderships, are longer.


class _OutOfWork(Exception):
    pass


class FarFuture:
    """A search of one pattern's far future, within an allowance of work that `effort` sets."""

    def __init__(self, start: PlaneCells, effort: int) -> None:
        self._start, self._effort = start, effort
        self._work_left, self._farthest = 0, 0
        self._is_promising = False
        self._populations_at: dict[int, int] = {}  # At generations that double.
        self._latest = 0, start  # A generation that has been reached, and its cells.

    def classify(self, guess: Behaviour) -> Behaviour:
        """Improve on `guess` by asking whether the pattern is ash, a gun or a puffer.

        Each question has its own allowance of work, so that one which is too hard leaves time for the others.
        """
        self._farthest = guess.generations
        for question in (self._as_ash, self._as_gun, self._as_large_puffer, self._as_puffer):
            self._allow_work()
            with suppress(_OutOfWork, PatternError):
                guess = question(guess) or guess
            if not guess.is_certain and growth_order(self._populations_at) == 2:
                guess = Behaviour("propagator", 0, fate=fate_of_growth(self._populations_at), is_certain=False)
            if guess.is_certain or guess.fate:
                return replace(guess, generations=self._farthest)
        kind = "propagator" if growth_order(self._populations_at) else guess.kind
        fate = fate_of_growth(self._populations_at) if kind == "propagator" else ""
        return Behaviour(kind, self._farthest, fate=fate, is_certain=False)

    def _allow_work(self) -> None:
        self._work_left = self._effort * _WORK_A_GENERATION * (_PROMISING_FACTOR if self._is_promising else 1)

    @property
    def _late(self) -> int:
        """A generation by which any spaceship has long since crossed the pattern."""
        if not isinstance(self._start, TreeCells):
            return _ASH_PERIOD * 8
        return _ASH_PERIOD * max(_LATE_PERIODS, 1 << (self._start.box.longer_side // 8).bit_length())

    def _as_ash(self, guess: Behaviour) -> Behaviour | None:
        """Return its behaviour if it settles into ash, a better guess if it grows, or else None."""
        if guess.period:  # It has been growing evenly.
            return None
        late = self._late
        generation, ends = 0, [self._start]
        for then in (late * 2**power // 8 for power in range(6)):
            generation, ends = then, [*ends[-2:], self._later(ends[-1], then - generation, since=generation)]
            self._populations_at[generation] = _population(ends[-1])
            self._latest = (late, ends[-1]) if generation == late else self._latest
        first, second, third = map(_population, ends)
        early_gain, late_gain = second - first, third - second  # The second is over twice as long.
        if first > _population(self._start) and early_gain > first / 12 and late_gain > 1.2 * early_gain:
            self._is_promising = abs(late_gain / early_gain - 2) < 0.1  # A gun or a puffer, of some period.
            return replace(guess, kind="propagator")
        ash = ends[-1]
        while (shifts := self._shifts_of_ash(ash)) is None:
            if not first == second == third:
                return None
            ash, generation = self._later(ash, generation, since=generation), 2 * generation  # It may yet collide.
            first, second, third = second, third, _population(ash)
        return self._settled(ash, generation, shifts)

    def _shifts_of_ash(self, cells: PlaneCells) -> set[Shift] | None:
        if not _population(cells):
            return set()
        before, after = self._sorted_cells(cells), self._sorted_cells(self._later(cells, _ASH_PERIOD))
        return proofs.shifts_of_ash(before, after, _ASH_PERIOD * cells.rule.order)

    def _settled(self, ash: PlaneCells, late: int, shifts: set[Shift]) -> Behaviour:
        """Describe a pattern that is proved to be `ash` by generation `late`."""
        self._is_promising = True
        self._allow_work()
        if len(shifts) == 1 and (behaviour := self._as_periodic()):
            return behaviour
        when, population = "", _population(ash)
        with suppress(_OutOfWork):
            cycle = self._populations(ash, _ASH_PERIOD)
            generation = self._settling(cycle, late)
            when, population = f" at generation {generation}", cycle[generation % _ASH_PERIOD]
        flying = "" if shifts == {STILL} else ", some flying away"
        fate = f"settles{when} into {counted(population, 'cell')}{flying}" if shifts else f"dies out{when}"
        return Behaviour("random", 0, fate=fate)

    def _as_periodic(self) -> Behaviour | None:
        """Return the behaviour of an oscillator or spaceship that was too large to step for a whole period."""
        start = self._sorted_cells(self._start)
        for period in _divisors(_ASH_PERIOD):
            if shift := proofs.shift_between(start, self._sorted_cells(self._later(self._start, period))):
                return periodic_behaviour(period, *shift)
        return None

    def _settling(self, cycle: list[int], late: int) -> int:
        """Return the generation from which the population always follows `cycle`.

        Halving finds one before which it did not. Every later one is then looked at, until the ash is proved.
        """

        def follows_cycle(cells: PlaneCells, generation: int) -> bool:
            return _population(cells) == cycle[generation % _ASH_PERIOD]

        generation, cells = 0, self._start
        for power in reversed(range(late.bit_length())):
            then = generation + (1 << power)
            later = self._later(cells, 1 << power, since=generation)
            if not all(map(follows_cycle, self._run_of(later, _ASH_SAMPLE), range(then, then + _ASH_SAMPLE))):
                generation, cells = then, later
        settled, stretch, cells = generation, _ASH_PERIOD, self._in_tiles(cells)
        while True:
            for _ in range(stretch):
                if not follows_cycle(cells, generation):
                    settled = generation + 1
                generation, cells = generation + 1, self._later(cells, 1)
            if self._shifts_of_ash(cells) is not None and settled <= generation - _ASH_PERIOD:
                return settled
            stretch += _ASH_PERIOD

    def _as_gun(self, guess: Behaviour) -> Behaviour | None:
        """Look for a gun or a large oscillator, by watching the place where it began until that repeats."""
        box, (since, cells) = self._start.box.grown(_GUN_MARGIN), self._latest
        if box.area > _LARGEST_GUN or box.longer_side > _LONGEST_SIDE:
            return None
        universe = OpenUniverse(cells, Patch.covering(box, level=0), lists_colours=False)
        memory = RepeatDetector(4 * self._effort)
        longest = 8 * (guess.period + box.longer_side) if guess.period else 4 * self._effort
        while not (period := memory.period(Universe.fingerprint(universe), universe.generation)):
            if universe.generation > longest:
                return None
            work = _work_of(cells)
            universe.step()
            tiles = 0 if isinstance(cells, TreeCells) else _LEAST_WORK + universe.population // _CELLS_OF_TILES * 20
            self._spend(_LEAST_WORK + box.area // _CELLS_OF_BOARD + tiles + _work_of(cells) - work)
        now, whole = since + universe.generation, universe.whole
        if self._repeats(whole, period):
            if self._repeats(self._start, period):
                return periodic_behaviour(period, 0, 0)
            return Behaviour("random", 0, fate=f"becomes an oscillator of period {period}" if period > 1 else "settles")
        if period < _SHORTEST_GUN and period != guess.period:  # It is only what a puffer has left behind.
            return None
        return self._growing(whole, now, period, is_gun=True)

    def _repeats(self, cells: PlaneCells, period: int) -> bool:
        later = self._later(cells, period)
        return later.box == cells.box and np.array_equal(self._sorted_cells(later), self._sorted_cells(cells))

    def _as_large_puffer(self, guess: Behaviour) -> Behaviour | None:
        """Look for a large puffer, by following its engine until that repeats.

        Its population may repeat only after many periods, as what it makes has periods of its own.
        """
        (since, cells), home = self._latest, self._start.box
        if not since or _population(self._start) < _LARGE_PUFFER or growth_order(self._populations_at) != 1:
            return None
        # The engine has gone as far as some side or corner of the whole.
        box = cells.box
        ways_across = box.left - home.left, 0, box.right - home.right
        ways = product(ways_across, (box.top - home.top, 0, box.bottom - home.bottom))
        speeds = [[Fraction(way, since).limit_denominator(_SLOWEST_ENGINE) for way in both] for both in ways]

        def engine(cells: PlaneCells, generation: int, speed: list[Fraction]) -> SortedCells:
            across, down = (int(part * generation) for part in speed)
            place = home._replace(left=home.left + across, top=home.top + down)
            part = self._sorted_cells(cells.split(Patch.covering(place, level=0))[0])
            return proofs.moved(part[place.holds(part[:, :2])], (-place.left, -place.top))

        speed = max(filter(any, speeds), key=lambda speed: len(engine(cells, since, speed)), default=None)
        if not speed or len(first := engine(cells, since, speed)) < _population(self._start) / 2:
            return None
        stride, later = math.lcm(*(part.denominator for part in speed)), cells
        for period in count(stride, stride):
            later = self._later(later, stride)
            if np.array_equal(engine(later, since + period, speed), first):
                break
        self._allow_work()
        return self._growing(cells, since, period, is_gun=False)

    def _as_puffer(self, guess: Behaviour) -> Behaviour | None:
        """Look for a puffer, by the period of its population's growth.

        The period is guessed on boards, which are quick, and which leave out strays so that they can stay narrow.
        """
        if _population(self._start) > _MOST_LISTED or self._start.box.longer_side > _LONGEST_SIDE:
            return None
        populations, refuted, rule = list[int](), set[int](), self._start.rule
        (cells, states), home = self._start.cells(), self._start.box.grown(_GUN_MARGIN)
        while len(cells) and (box := _without_strays(cells, home).grown(_STRETCH * rule.order)).longer_side < MAX_SIDE:
            self._spend(_STRETCH * (1 + box.area // (3 * _CELLS_OF_BOARD)) + len(cells) // 50)
            grid = Grid(Board(box.width, box.height, wrap=False), rule, cells - box[:2], states)
            for _ in range(_STRETCH):
                populations.append(grid.population)
                grid.step()
            cells, states, now = grid.cells() + box[:2], grid.states(), len(populations)
            latest = populations[-min(now * 2 // 3, max(now // 3, _LONGEST_WATCH)) :]
            period = growth_period(np.convolve(latest, np.ones(_ASH_SAMPLE, int), "valid").tolist())
            if period == 1:  # Summing has smoothed away the engine's own period.
                period = growth_period(latest)
            if period and period not in refuted:
                exact = self._later(self._start, now)
                if self._gain(exact, now, period):
                    self._work_left += self._effort * _WORK_A_GENERATION
                    return self._growing(exact, now, self._with_any_flip(exact, period), is_gun=False)
                refuted.add(period)
        return None

    def _with_any_flip(self, cells: PlaneCells, period: int) -> int:
        """Return `period`, doubled if the puffer flips over.

        Such a puffer has half the period in its population, but its centre of mass sways.
        """
        sums = []
        for _ in range(4):
            sums.append(sum(later.cells()[0].sum(axis=0) for later in self._run_of(cells, _ASH_SAMPLE)))
            cells = self._later(cells, period)
        return 2 * period if np.diff(sums, n=3, axis=0).any() else period

    def _growing(self, cells: PlaneCells, since: int, period: int, is_gun: bool) -> Behaviour | None:
        if not (gain := self._gain(cells, since, period)):
            return None
        proved = None
        self._allow_work()
        with suppress(_OutOfWork, PatternError):
            proved = self._proved_growth(cells, since, period, is_gun)
        period, gain = proved or (period, gain)
        source = "a gun that stays where it is" if is_gun else "an engine that travels"
        growth = f"{round(gain, 1):,.10g} cells every {counted(period, 'generation')}, from {source}"
        fate = f"gains {growth}" if proved else f"seems to gain {growth}"
        return Behaviour("propagator", 0, period, fate=fate, is_certain=bool(proved))

    def _proved_growth(self, cells: PlaneCells, since: int, period: int, is_gun: bool) -> tuple[int, float] | None:
        """Return the shortest period and the cells gained in it, if the source is proved to go on for ever."""
        span = self._span(cells, math.lcm(period, _GLIDER_PERIOD))
        for periods in _PROOF_PERIODS if span else ():
            now = max(since, periods * span + _SOURCE_SHARE * self._start.box.longer_side)
            cells, since, radius = self._later(cells, now - since, since), now, now // _SOURCE_SHARE
            before, after = self._sorted_cells(cells), self._sorted_cells(self._later(cells, span))
            home = self._start.box.centre
            places = [(home, home)] if is_gun else zip(proofs.outermost(before), proofs.outermost(after), strict=True)
            for (x, y), (next_x, next_y) in places:
                dx, dy = next_x - x, next_y - y
                reach = span * cells.rule.order + max(abs(dx), abs(dy))
                source = proofs.moved(before, (-x, -y))
                if not proofs.is_steady_source(source, proofs.moved(after, (-next_x, -next_y)), reach, radius):
                    continue
                shortest = self._firing_period(cells, span, radius, reach) if is_gun else period
                return shortest, (len(after) - len(before)) * shortest / span
        return None

    def _firing_period(self, gun: PlaneCells, span: int, radius: int, reach: int) -> int:
        """Return the period of what a gun fires. Parts of the gun may take longer, as a boat that comes and goes."""
        x, y = self._start.box.centre

        def fired(cells: PlaneCells) -> SortedCells:
            return proofs.ring(proofs.moved(self._sorted_cells(cells), (-x, -y)), radius, radius + reach)

        now = fired(gun)
        periods = (period for period in _divisors(span) if period >= _SHORTEST_GUN)
        return next(period for period in periods if np.array_equal(fired(self._later(gun, period)), now))

    def _span(self, cells: PlaneCells, period: int) -> int:
        """Return the multiple of `period` after which all that a source makes seems to be in step with it, or 0."""
        populations = [_population(cells)]
        for length in (12, 36, 108):
            while len(populations) < length:
                populations.append(_population(cells := self._later(cells, period)))
            if periods := growth_period(populations):
                return periods * period
        return 0

    def _gain(self, cells: PlaneCells, since: int, period: int) -> float:
        """Return the cells that it gains in a period, or 0 unless it always does."""
        # Over so many periods, whatever it has made is in step with it too.
        periods, checks = (420, (2, 16)) if isinstance(cells, TreeCells) else (_ASH_SAMPLE, (2,))
        first = _population(cells)
        gain = _population(self._later(cells, periods * period, since)) - first
        for times in checks:
            if gain <= 0 or _population(self._later(cells, times * periods * period, since)) != first + times * gain:
                return 0
        return gain / periods

    def _populations(self, cells: PlaneCells, length: int) -> list[int]:
        return [_population(later) for later in self._run_of(cells, length)]

    def _run_of(self, cells: PlaneCells, length: int) -> list[PlaneCells]:
        run = [cells]
        while len(run) < length:
            run.append(self._later(run[-1], 1))
        return run

    def _later(self, cells: PlaneCells, generations: int, since: int = 0) -> PlaneCells:
        """Return the cells some generations later, and pay for the work. `since` is the generation that they are of."""
        later, work = cells, _work_of(cells)
        for passed, later in cells.run_in_slices(generations):
            is_tree = isinstance(later, TreeCells)
            self._spend(_work_of(later) - work if is_tree else _LEAST_WORK + later.area // _CELLS_OF_TILES)
            self._farthest, work = max(self._farthest, since + passed), _work_of(later)
        return later

    def _sorted_cells(self, cells: PlaneCells) -> SortedCells:
        if _population(cells) > _MOST_LISTED or cells.box.joined(Box(0, 0, 1, 1)).longer_side > _WIDEST_LISTED:
            raise _OutOfWork
        self._spend(_population(cells) // _CELLS_OF_TILES)
        return proofs.sorted_cells(*cells.cells())

    def _in_tiles(self, cells: PlaneCells) -> PlaneCells:
        """Return the cells in tiles if they fit, as tiles are quicker than HashLife at single steps."""
        is_small = _population(cells) <= _MOST_LISTED and cells.box.joined(Box(0, 0, 1, 1)).longer_side <= 10**9
        return TileCells.of(cells.rule, *cells.cells()) if is_small else cells

    def _spend(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise _OutOfWork


def _population(cells: PlaneCells) -> int:
    return cells.population + cells.dying_population


def _divisors(number: int) -> list[int]:
    return [divisor for divisor in range(1, number + 1) if number % divisor == 0]


def _work_of(cells: PlaneCells) -> int:
    return cells.life.work if isinstance(cells, TreeCells) else 0


def _without_strays(cells: Cells, home: Box) -> Box:
    """Return the box round a trail, less the few cells that lie far to either side of where it began."""
    box, axis = Box.around(cells), int(np.ptp(cells[:, 1]) < np.ptp(cells[:, 0]))
    low, high = np.quantile(cells[:, axis], (_STRAY_SHARE, 1 - _STRAY_SHARE))
    low, high = min(low, home[axis]), max(high, home[axis] + home[axis + 2])
    return Box.around(cells[(cells[:, axis] >= low) & (cells[:, axis] <= high)]) if box.area > _NARROW_AREA else box
