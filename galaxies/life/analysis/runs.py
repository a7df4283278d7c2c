"""Running life until it repeats or reaches a generation, by stepping or by HashLife."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from galaxies.geometry.patch import Patch
from galaxies.life.plane.hashlife import MOST_IN_A_PATTERN, HashLife
from galaxies.life.plane.quadtree import LEAF_SIDE, Square, Tree, squares_in
from galaxies.life.plane.tiles import ExplosionWatch, World
from galaxies.life.plane.tree_parts import split
from galaxies.life.rules.rule import Rule

Outcome = Literal["extinct", "still", "oscillating", "limit"]

_LEAST_HASHLIFE_GENERATIONS = 200


class RepeatDetector:
    """The 128-bit fingerprints of the last few generations, for noticing when life repeats itself."""

    def __init__(self, length: int) -> None:
        self._length = length
        self._seen: OrderedDict[int, int] = OrderedDict()

    def period(self, fingerprint: int, generation: int) -> int | None:
        """Remember a generation, and return how long ago the same one was seen, if it was."""
        earlier = self._seen.pop(fingerprint, None)
        self._seen[fingerprint] = generation
        if len(self._seen) > self._length:
            self._seen.popitem(last=False)
        return None if earlier is None else generation - earlier


@dataclass
class Result:
    """The cells and the generation at which a run ended, and its period if it repeats."""

    world: World | Tree
    generation: int
    period: int | None  # 0 once it is empty for good.

    @property
    def outcome(self) -> Outcome:
        if self.period is None:
            return "limit"
        return "extinct" if self.period == 0 else "still" if self.period == 1 else "oscillating"


class Experiment(Result):
    """A world that runs until it is empty, repeats, or reaches a limit."""

    world: World

    def __init__(self, world: World, limit: int, memory: int, keep_going: bool = False) -> None:
        super().__init__(world, generation=0, period=None)
        self.limit = limit
        self._keep_going = keep_going
        self._memory = RepeatDetector(memory)
        self._observe()

    def step(self) -> None:
        self.world.step()
        self.generation += 1
        self._observe()

    @property
    def finished(self) -> bool:
        return self.generation >= self.limit or (self.period is not None and not self._keep_going)

    def skip_repeats(self) -> None:
        """Go at once to the limit, if the world is only repeating itself."""
        if self.period is not None and self._keep_going:
            for _ in range((self.limit - self.generation) % (self.period or 1)):
                self.world.step()
            self.generation = self.limit

    def _observe(self) -> None:
        period = self._memory.period(self.world.fingerprint(), self.generation)
        self.period = 0 if self.world.extinct and 0 not in self.world.rule.birth else period


def hashlife_pays(population: int, generations: int) -> bool:
    """Return whether HashLife is likely to beat stepping. A wide soup has nothing to remember at first."""
    return generations >= max(_LEAST_HASHLIFE_GENERATIONS, 2 * population**0.5)


class HashLifeRun:
    """An `Experiment` on the plane by HashLife, with the very result that stepping would have.

    `on_progress` is called every few milliseconds, with the generation that has been reached.
    """

    def __init__(self, rule: Rule, start: Tree, on_progress: Callable[[int], object]) -> None:
        self._forest, self._start = start.forest, start.root
        self._life, self._on_progress = HashLife(rule, start.forest), on_progress
        self._generation = 0

    def result(self, limit: int, memory: int, keep_going: bool) -> Result:
        """Run to `limit` and return the result. Life that repeats goes on repeating, so only the end is tested."""
        end = self._run_to(limit)
        if (period := self._period_of(end, memory) if limit else None) or not end.population:
            cycle = period or 1
            began = self._first_in_cycle(cycle, limit, end)
            found_at, period = (began + cycle, cycle) if end.population else (began, 0)
            if found_at > limit:
                period = None
            elif not keep_going:
                end, limit = self._after(self._start, found_at), found_at
        return Result(Tree(self._forest, end), limit, period)

    def _run_to(self, limit: int) -> Square:
        root, watch = self._start, ExplosionWatch(limit, MOST_IN_A_PATTERN * LEAF_SIDE**2)
        for generation, root in self._life.run_in_slices(self._start, limit, keeping=(self._start,)):
            self._generation = generation
            self._on_progress(generation)
            if watch.is_due(generation):
                watch.check(generation, len(squares_in([root])) * LEAF_SIDE**2)
        return root

    def _after(self, root: Square, generations: int, *keeping: Square) -> Square:
        for passed, later in self._life.run_in_slices(root, generations, (root, self._start, *keeping)):
            self._on_progress(self._generation)
            if passed == generations:
                return later
        return root

    def _period_of(self, root: Square, longest: int) -> int | None:
        later = root
        for period in range(1, longest + 1 if self._edge_repeats(root, longest) else 0):
            if (later := self._after(later, 1, root)) is root:
                return period
        return None

    def _edge_repeats(self, root: Square, longest: int) -> bool:
        """Return False if the farthest edge quickly rules out a period, as it does when gliders are leaving."""
        tree = Tree(self._forest, root)
        box = tree.box()
        sides = {
            -box.left: box._replace(width=1),
            box.right: box._replace(left=box.right - 1, width=1),
            -box.top: box._replace(height=1),
            box.bottom: box._replace(top=box.bottom - 1, height=1),
        }
        edge = Patch.covering(sides[max(sides)], level=0).box
        if longest > LEAF_SIDE or not root.population:
            return True
        later, _ = split(tree, edge.grown(LEAF_SIDE))
        at_edge = split(later, edge)[0].root
        for _ in range(longest):
            later = Tree(self._forest, self._after(later.root, 1, root, at_edge))
            if split(later, edge)[0].root is at_edge:
                return True
        return False

    def _first_in_cycle(self, period: int, limit: int, end: Square) -> int:
        """Return the first generation that comes back after `period`, found by bisection."""

        def repeats(root: Square) -> bool:
            return self._after(root, period, last_before, end) is root

        generation, last_before = 0, self._start
        if repeats(last_before):
            return 0
        for power in reversed(range(limit.bit_length())):
            if generation + (1 << power) < limit:
                root = self._after(last_before, 1 << power, end)
                if not repeats(root):
                    generation, last_before = generation + (1 << power), root
        return generation + 1
