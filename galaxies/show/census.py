"""The recent history behind the read-outs: population and period."""

from collections import deque

from galaxies.life.steady import Memory
from galaxies.life.universe import Universe

GRAPH_LENGTH = 300
_LONGEST_PERIOD = 4096


class Census:
    def __init__(self, universe: Universe) -> None:
        self._universe = universe
        self.populations: deque[int] = deque(maxlen=GRAPH_LENGTH)
        self.period: int | None = None
        self.is_leaping = False  # And so no period can be told.
        self._memory = Memory(_LONGEST_PERIOD)
        self._generation = self._edits = -1
        self.observe()

    def observe(self) -> None:
        """Call after each step and each edit."""
        universe = self._universe
        for _ in range(min(len(self.populations), self._generation - universe.generation + 1)):
            self.populations.pop()
        self.populations.append(universe.population + universe.dying_population)
        self.is_leaping = universe.generation > self._generation + 1 and universe.edits == self._edits
        if universe.edits != self._edits or self.is_leaping:
            self._memory = Memory(_LONGEST_PERIOD)
        if (universe.generation, universe.edits) != (self._generation, self._edits):
            self.period = self._memory.period(universe.fingerprint(), universe.generation)
        self._generation, self._edits = universe.generation, universe.edits
