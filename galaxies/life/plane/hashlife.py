"""HashLife: a square's future is worked out once and remembered, so a regular pattern can jump through time."""

import gc
import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from galaxies.errors import PatternError
from galaxies.geometry.patch import LEAF_LEVEL
from galaxies.life.plane.quadtree import LEAF_BITS, LEAF_SIDE, STRIDE, Forest, Square, side_by_side
from galaxies.life.rules.circuits import ONES, circuit_for
from galaxies.life.rules.rule import Rule

MOST_SQUARES = 1_200_000  # About 400 MB.
MOST_IN_A_PATTERN = MOST_SQUARES // 3

_BASE_LEVEL = LEAF_LEVEL + 1  # Four leaves are stepped as one integer.
_BASE_SIDE = 2 * LEAF_SIDE
_ROWS_LEFT = [2 ** (STRIDE * (_BASE_SIDE - 2 * steps)) - 1 for steps in range(_BASE_SIDE // 4 + 1)]
_CHECKED_FROM = _BASE_LEVEL + 2  # The least level at which a slice may end.
_FIRST_POWER, _POWER_STEP = 8, 2  # Of two: the length of the first jump, and how it grows or shrinks.
_SLICE = 1500  # Futures. It must be more than any tree is deep, or a slice might finish none.
# New squares: in a jump after which the next may be longer, and in any jump.
_EASY, _ROOM = MOST_SQUARES // 24, MOST_SQUARES // 2
# Pruning early comes after so many new squares, but not within so many jumps of the last unless memory is short.
_FIRST_PRUNING, _JUMPS_BETWEEN_PRUNINGS = 60_000, 50
_OPERATIONS = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
_SHIFTS = [STRIDE * row + column for row in (2, 1, 0) for column in (2, 1, 0)]

_Program = list[tuple[Callable[[int, int], int], int, int, int]]


class _SliceIsOver(Exception):
    pass


def can_use_hashlife(rule: Rule) -> bool:
    return rule.order == 1 and rule.states == 2 and 0 not in rule.birth


class HashLife:
    """The futures of a forest's squares under a rule. If it `prunes_early`, it prunes sooner while that is cheap."""

    def __init__(self, rule: Rule, forest: Forest, prunes_early: bool = False) -> None:
        self.forest = forest
        self._next = _next_of_life if rule.is_life else partial(_next_by_circuit, *_program_for(rule))
        self._short_steps: dict[
            int, dict[Square, Square]
        ] = {}  # By the power of two: futures nearer than a square's own.
        self._power = _FIRST_POWER  # Of the longest jump that is worth trying.
        self.work = 0  # Counts the futures that had to be worked out.
        self._slice_ends_at = self._jumps_since_pruning = 0
        self._prune_at = len(forest) + _FIRST_PRUNING if prunes_early else _ROOM

    def run_in_slices(
        self, root: Square, generations: int, keeping: Sequence[Square] = ()
    ) -> Iterator[tuple[int, Square]]:
        """Run in slices of a few milliseconds, and after each yield the generations passed and the root then.

        Jumps grow while they are easy. If memory runs short, all is forgotten but this root and those in `keeping`.
        Raises PatternError.
        """
        passed = 0
        while left := generations - passed:
            self._make_room((root, *keeping))
            # Many patterns repeat themselves at powers of two, so a jump begins at a multiple of its length.
            in_step = (passed & -passed or left).bit_length() - 1
            before, power = len(self.forest), min(self._power, left.bit_length() - 1, in_step)
            while not (later := self._jump(root, power)) and len(self.forest) - before < _ROOM:
                yield passed, root
            if not later and not power:
                raise _too_intricate()
            if not later:
                self._power = max(0, power - _POWER_STEP)
                continue
            if power == self._power and len(self.forest) - before < _EASY:
                self._power += _POWER_STEP
            passed, root = passed + (1 << power), later
            yield passed, root

    def forget(self, keeping: Sequence[Square] = ()) -> None:
        """Forget every future, and every square but those in `keeping`. Any tree that is still held stays good."""
        self._short_steps = {}
        self.forest.keep_only(keeping)

    def _jump(self, root: Square, power: int) -> Square | None:
        """Return the root 2**power generations on, or None after a slice of the work. The next try finds that done."""
        forest, self._slice_ends_at = self.forest, self.work + _SLICE
        # The answer is the middle half, and the life may grow by an eighth of the side on the way there.
        root = forest.widened(forest.widened(root))
        while root.level < power + 3:
            root = forest.widened(root)
        with _gc_paused(), suppress(_SliceIsOver):
            return forest.trimmed(self._later(root, power, self._short_steps.setdefault(power, {})))
        return None

    def _make_room(self, keeping: Sequence[Square]) -> None:
        self._jumps_since_pruning += 1
        if len(self.forest) <= min(self._prune_at, _ROOM):
            return
        if self._jumps_since_pruning < _JUMPS_BETWEEN_PRUNINGS and len(self.forest) <= _ROOM:
            self._prune_at = 2 * len(self.forest)
        else:
            self.forget(keeping)
            self._prune_at, self._jumps_since_pruning = max(self._prune_at, 2 * len(self.forest)), 0
            if len(self.forest) > MOST_IN_A_PATTERN:
                raise _too_intricate()

    def _later(self, square: Square, power: int, known: dict[Square, Square]) -> Square:
        """Return a square's middle after 2**power generations, which is at most a quarter of its side."""
        if power == square.level - 2:
            return square.future or self._future(square)
        if not square.population:
            return square.nw
        if later := known.get(square):
            return later
        nw, ne, sw, se = square.quarters
        if square.level == _BASE_LEVEL:
            later = self._stepped(square, 1 << power)
        else:
            self._count_work(square)
            middle, join = self.forest.middle, self.forest.join
            n, w = middle(nw.ne, ne.nw, nw.se, ne.sw), middle(nw.sw, nw.se, sw.nw, sw.ne)
            e, s = middle(ne.sw, ne.se, se.nw, se.ne), middle(sw.ne, se.nw, sw.se, se.sw)
            centre = middle(nw.se, ne.sw, sw.ne, se.nw)
            later = join(
                self._later(join(middle(*nw.quarters), n, w, centre), power, known),
                self._later(join(n, middle(*ne.quarters), centre, e), power, known),
                self._later(join(w, centre, middle(*sw.quarters), s), power, known),
                self._later(join(centre, e, s, middle(*se.quarters)), power, known),
            )
        known[square] = later
        return later

    def _future(self, square: Square) -> Square:
        """Return a square's `future`: nine overlapping squares go half of the way, and then four of what they leave."""
        if future := square.future:
            return future
        if not square.population:
            future = square.nw
        elif square.level == _BASE_LEVEL:
            future = self._stepped(square, _BASE_SIDE // 4)
        else:
            self._count_work(square)
            nw, ne, sw, se, join, on = square.nw, square.ne, square.sw, square.se, self.forest.join, self._future
            n, w = on(join(nw.ne, ne.nw, nw.se, ne.sw)), on(join(nw.sw, nw.se, sw.nw, sw.ne))
            e, s = on(join(ne.sw, ne.se, se.nw, se.ne)), on(join(sw.ne, se.nw, sw.se, se.sw))
            centre = on(join(nw.se, ne.sw, sw.ne, se.nw))
            top = on(join(on(nw), n, w, centre)), on(join(n, on(ne), centre, e))
            future = join(*top, on(join(w, centre, on(sw), s)), on(join(centre, e, s, on(se))))
        square.future = future
        return future

    def _stepped(self, square: Square, generations: int) -> Square:
        """Return the middle of a square of four leaves, some generations later.

        Each step moves the cells one up and one left, and spoils two more rows and columns at the far sides.
        """
        self.work += 1
        cells = side_by_side(square.nw.bits, square.ne.bits, square.sw.bits, square.se.bits)
        cells >>= (STRIDE + 1) * (_BASE_SIDE // 4 - generations)
        for rows_left in _ROWS_LEFT[-generations:]:
            if not (cells := self._next(cells) & rows_left):
                break
        return self.forest.leaf(cells & LEAF_BITS)

    def _count_work(self, square: Square) -> None:
        self.work += 1
        if square.level >= _CHECKED_FROM and self.work > self._slice_ends_at:
            raise _SliceIsOver


def _too_intricate() -> PatternError:
    return PatternError(f"the life needs more than {MOST_IN_A_PATTERN:,} different squares in HashLife, the limit")


def _next_of_life(top: int) -> int:
    """Return the next generation of Life, by the adders of `AdderStepper` on the shifts of one integer."""
    here, bottom = top >> STRIDE, top >> 2 * STRIDE
    middle_one, middle_two = top ^ bottom, top & bottom
    left_one, left_two = middle_one ^ here, middle_two | middle_one & here
    right_one, right_two = left_one >> 2, left_two >> 2
    middle_one, middle_two = middle_one >> 1, middle_two >> 1
    ones = left_one ^ right_one
    carry = left_one & right_one | ones & middle_one
    is_odd = left_two ^ right_two ^ middle_two ^ carry
    return (ones ^ middle_one | here >> 1) & is_odd & ((left_two | right_two) ^ (middle_two | carry))


def _program_for(rule: Rule) -> tuple[_Program, list[int]]:
    circuit = circuit_for(rule.as_table())
    wires = [0] * circuit.wires
    wires[ONES] = _ROWS_LEFT[0]
    return [(_OPERATIONS[name], first, second, result) for name, first, second, result in circuit.gates], wires


def _next_by_circuit(program: _Program, wires: list[int], cells: int) -> int:
    wires[:ONES] = [cells >> shift for shift in _SHIFTS]
    for operation, first, second, result in program:
        wires[result] = operation(wires[first], wires[second])
    return wires[program[-1][-1]]


@contextmanager
def _gc_paused() -> Iterator[None]:
    """Pause Python's garbage collector. Squares form no cycles, and searching a million would double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
