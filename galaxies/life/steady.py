"""Noticing when life repeats itself."""

from collections import OrderedDict
from dataclasses import dataclass
from typing import Literal

from galaxies.life.plane import World
from galaxies.life.quadtree import Tree

Outcome = Literal["extinct", "still", "oscillating", "limit"]


class Memory:
    """The 128-bit fingerprints of the last few generations."""

    def __init__(self, length: int) -> None:
        self._length = length
        self._seen: OrderedDict[int, int] = OrderedDict()

    def period(self, fingerprint: int, generation: int) -> int | None:
        """Remember a generation, and say how long ago the same one was seen."""
        earlier = self._seen.pop(fingerprint, None)
        self._seen[fingerprint] = generation
        if len(self._seen) > self._length:
            self._seen.popitem(last=False)
        return None if earlier is None else generation - earlier


@dataclass
class Result:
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
        self._memory = Memory(memory)
        self._observe()

    def step(self) -> None:
        self.world.step()
        self.generation += 1
        self._observe()

    @property
    def finished(self) -> bool:
        return self.generation >= self.limit or (self.period is not None and not self._keep_going)

    def skip_repeats(self) -> None:
        """Go at once to the limit, if it is only going round and round."""
        if self.period is not None and self._keep_going:
            for _ in range((self.limit - self.generation) % (self.period or 1)):
                self.world.step()
            self.generation = self.limit

    def _observe(self) -> None:
        period = self._memory.period(self.world.fingerprint(), self.generation)
        self.period = 0 if self.world.extinct and 0 not in self.world.rule.birth else period
