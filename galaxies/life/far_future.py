"""What becomes of a pattern on the open plane, when some thousands of steps have not told: guns, puffers and ash.

A rule of growth is guessed from a short stretch of time, and is taken as certain once it has foretold the exact
population thousands of periods later.
"""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from galaxies.errors import PatternError
from galaxies.life.arrays import Cells
from galaxies.life.behaviour import Behaviour, growth_period
from galaxies.life.boxes import Box
from galaxies.life.expanse import Expanse, TreeExpanse
from galaxies.life.grid import Grid
from galaxies.life.open_universe import OpenUniverse
from galaxies.life.patch import Patch
from galaxies.life.rules import MAX_SIDE, Board
from galaxies.life.steady import Memory
from galaxies.life.universe import Universe
from galaxies.text import counted

# Work is counted in the futures of HashLife, and in what takes as long.
_WORK_A_GENERATION, _LEAST_WORK = 60, 16  # That is allowed for each of the effort, and that any step takes.
_CELLS_OF_TILES, _CELLS_OF_BOARD = 600, 60_000
_NARROW, _STRAYS = 500_000, 0.01  # Cells of area, beyond which a board leaves out this share on each side.
_STRETCH = 128  # Generations, for which a board is made large enough.
_ASH_PERIOD = 120  # A whole number of periods of all common oscillators and spaceships.
_LATE = 256  # Times that period, at least.
_LARGEST_GUN, _LONGEST_SIDE, _ROOM = 4096 * 4096, 16_000, 32  # Cells.
_MOST_LISTED = 1_000_000  # Cells.
_LONGEST_WATCH = 1500  # Generations.
_ASH_SAMPLE = 12  # Generations. Summed over so many, blinkers, pulsars and gliders are steady.
_SHORTEST_GUN = 4  # Its period.
_PROMISE = 3  # Times the work, for what is sure to be a gun or a puffer of some period.


class _OutOfWork(Exception):
    pass


class FarFuture:
    def __init__(self, start: Expanse, effort: int) -> None:
        self._start, self._effort = start, effort
        self._work_left, self._farthest = 0, 0
        self._grows_evenly = False
        self._latest = 0, start  # A generation that has been reached, and its cells.

    def judge(self, guess: Behaviour) -> Behaviour:
        """Each question has its own allowance of work, so that one which is too hard leaves time for the others."""
        self._farthest = guess.generations
        for question in (self._as_ash, self._as_gun, self._as_puffer):
            self._work_left = self._effort * _WORK_A_GENERATION * (_PROMISE if self._grows_evenly else 1)
            with suppress(_OutOfWork, PatternError):
                guess = question(guess) or guess
            if guess.is_certain:
                return replace(guess, generations=self._farthest)
        fate = "it seems to grow without end" if guess.kind == "propagator" else ""
        return Behaviour(guess.kind, self._farthest, fate=fate, is_certain=False)

    @property
    def _late(self) -> int:
        """By when any spaceship has long since crossed the pattern."""
        if not isinstance(self._start, TreeExpanse):
            return _ASH_PERIOD * 8
        return _ASH_PERIOD * max(_LATE, 1 << (self._start.box.longer_side // 8).bit_length())

    def _as_ash(self, guess: Behaviour) -> Behaviour | None:
        """Otherwise it may still improve the guess."""
        if guess.period:  # It has been growing evenly.
            return None
        late = self._late
        ends = [self._later(self._start, late)]
        self._latest = late, ends[0]
        for times in (1, 2):
            ends.append(self._later(ends[-1], times * late, since=times * late))
        first, second, third = map(_population, ends)
        early_gain, late_gain = second - first, third - second  # The second is over twice as long.
        if first > _population(self._start) and early_gain > first / 12 and late_gain > 1.2 * early_gain:
            self._grows_evenly = abs(late_gain / early_gain - 2) < 0.1
            return replace(guess, kind="propagator")
        if not (first == second == third and ends[0].box.longer_side < ends[1].box.longer_side):
            return None
        fate = f"settles at generation {self._settling(ends[0], late)} into {counted(first, 'cell')}, some flying away"
        return Behaviour("random", 0, fate=fate)

    def _settling(self, ash: Expanse, late: int) -> int:
        """The generation from which the population is that of the ash, found by halving."""
        cycle = self._populations(ash, _ASH_PERIOD + _ASH_SAMPLE)

        def has_settled(cells: Expanse, generation: int) -> bool:
            expected = cycle[generation % _ASH_PERIOD :][:_ASH_SAMPLE]
            return _population(cells) == expected[0] and self._populations(cells, _ASH_SAMPLE) == expected

        generation, unsettled = 0, self._start
        if has_settled(unsettled, 0):
            return 0
        for power in reversed(range(late.bit_length())):
            later = self._later(unsettled, 1 << power, since=generation)
            if not has_settled(later, generation + (1 << power)):
                generation, unsettled = generation + (1 << power), later
        return generation + 1

    def _as_gun(self, guess: Behaviour) -> Behaviour | None:
        """Watches the place where it began, until that repeats. A large oscillator is found in the same way."""
        box, (since, cells) = self._start.box.grown(_ROOM), self._latest
        if box.area > _LARGEST_GUN or box.longer_side > _LONGEST_SIDE:
            return None
        universe, memory = OpenUniverse(cells, Patch.covering(box, level=0)), Memory(4 * self._effort)
        longest = 8 * (guess.period + box.longer_side) if guess.period else 4 * self._effort
        while not (period := memory.period(Universe.fingerprint(universe), universe.generation)):
            if universe.generation > longest:
                return None
            work = _work_of(cells)
            universe.step()
            tiles = 0 if isinstance(cells, TreeExpanse) else _LEAST_WORK + universe.population // _CELLS_OF_TILES * 20
            self._spend(_LEAST_WORK + box.area // _CELLS_OF_BOARD + tiles + _work_of(cells) - work)
        now, whole = since + universe.generation, universe.whole
        if self._repeats(whole, period):
            if self._repeats(self._start, period):
                return Behaviour("oscillator" if period > 1 else "still life", 0, period, 0, 0)
            return Behaviour("random", 0, fate=f"becomes an oscillator of period {period}" if period > 1 else "settles")
        if period < _SHORTEST_GUN and period != guess.period:  # It is only what a puffer has left behind.
            return None
        return self._growing(whole, now, period, "a gun that stays where it is")

    def _repeats(self, cells: Expanse, period: int) -> bool:
        later = self._later(cells, period)
        if (_population(later), later.box) != (_population(cells), cells.box) or _population(cells) > _MOST_LISTED:
            return False
        return _population(later.without_cells(cells.cells()[0])) == 0

    def _as_puffer(self, guess: Behaviour) -> Behaviour | None:
        """The guess comes from boards, which are quick, and which leave out strays so that they can stay narrow."""
        if _population(self._start) > _MOST_LISTED or self._start.box.longer_side > _LONGEST_SIDE:
            return None
        populations, refuted, rule = list[int](), set[int](), self._start.rule
        cells, states = self._start.cells()
        while len(cells) and (box := _without_strays(cells).grown(_STRETCH * rule.order)).longer_side < MAX_SIDE:
            self._spend(_STRETCH * (1 + box.area // (3 * _CELLS_OF_BOARD)) + len(cells) // 50)
            grid = Grid(Board(box.width, box.height, wrap=False), rule, cells - box[:2], states)
            for _ in range(_STRETCH):
                populations.append(grid.population)
                grid.step()
            cells, states, now = grid.cells() + box[:2], grid.states(), len(populations)
            latest = populations[-min(now * 2 // 3, max(now // 3, _LONGEST_WATCH)) :]
            period = growth_period(np.convolve(latest, np.ones(_ASH_SAMPLE, int), "valid").tolist())
            if period == 1:  # Summing has smoothed away the engine's own beat.
                period = growth_period(latest)
            if period and period not in refuted:
                exact = self._later(self._start, now)
                if self._gain(exact, now, period):
                    self._work_left += self._effort * _WORK_A_GENERATION
                    return self._growing(exact, now, self._with_any_flip(exact, period), "an engine that travels")
                refuted.add(period)
        return None

    def _with_any_flip(self, cells: Expanse, period: int) -> int:
        """A puffer that flips over has half the period in its population. Its centre of mass sways, and tells."""
        sums = []
        for _ in range(4):
            sums.append(sum(later.cells()[0].sum(axis=0) for later in self._run_of(cells, _ASH_SAMPLE)))
            cells = self._later(cells, period)
        return 2 * period if np.diff(sums, n=3, axis=0).any() else period

    def _growing(self, cells: Expanse, since: int, period: int, source: str) -> Behaviour | None:
        if not (gain := self._gain(cells, since, period)):
            return None
        fate = f"gains {round(gain, 1):,.10g} cells every {counted(period, 'generation')}, from {source}"
        return Behaviour("propagator", 0, period, fate=fate)

    def _gain(self, cells: Expanse, since: int, period: int) -> float:
        """The cells that it gains in a period, or 0 unless it always does."""
        # Over so many periods, whatever it has made is in step with it too.
        periods, checks = (420, (2, 16)) if isinstance(cells, TreeExpanse) else (_ASH_SAMPLE, (2,))
        first = _population(cells)
        gain = _population(self._later(cells, periods * period, since)) - first
        for times in checks:
            if gain <= 0 or _population(self._later(cells, times * periods * period, since)) != first + times * gain:
                return 0
        return gain / periods

    def _populations(self, cells: Expanse, count: int) -> list[int]:
        return [_population(later) for later in self._run_of(cells, count)]

    def _run_of(self, cells: Expanse, count: int) -> list[Expanse]:
        run = [cells]
        while len(run) < count:
            run.append(self._later(run[-1], 1))
        return run

    def _later(self, cells: Expanse, generations: int, since: int = 0) -> Expanse:
        """`since` is the generation that the cells are of."""
        later, work = cells, _work_of(cells)
        for passed, later in cells.flight(generations):
            is_tree = isinstance(later, TreeExpanse)
            self._spend(_work_of(later) - work if is_tree else _LEAST_WORK + later.area // _CELLS_OF_TILES)
            self._farthest, work = max(self._farthest, since + passed), _work_of(later)
        return later

    def _spend(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise _OutOfWork


def _population(cells: Expanse) -> int:
    return cells.population + cells.dying_population


def _work_of(cells: Expanse) -> int:
    return cells.life.work if isinstance(cells, TreeExpanse) else 0


def _without_strays(cells: Cells) -> Box:
    """The box round a trail, less the few cells that lie far to either side."""
    box, axis = Box.around(cells), int(np.ptp(cells[:, 1]) < np.ptp(cells[:, 0]))
    low, high = np.quantile(cells[:, axis], (_STRAYS, 1 - _STRAYS))
    return Box.around(cells[(cells[:, axis] >= low) & (cells[:, axis] <= high)]) if box.area > _NARROW else box
