"""Which scene comes next, and for how long."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from galaxies.director.scenes import OPENING, SCENES
from galaxies.director.scenes.own import PATIENCE, OwnScene

LINGERING = 3  # Times longer that scenes and shots last while a battery is spared.

_REMEMBERED = 50  # Scenes that can be gone back through.
_RESTING = 5  # Scenes that come between two showings of one.
_USUAL_LENGTH = 135, 175  # Seconds.


class Programme:
    def __init__(
        self, names: Sequence[str], length: float | None, rng: np.random.Generator, patience: float = PATIENCE
    ) -> None:
        """One name is only the first scene. More are played in turn, and no others."""
        self.first = names[0] if names else OPENING
        self._list = list(names) if len(names) > 1 else []
        self._length, self._rng, self._patience = length, rng, patience
        self.lingers = False
        self.scenes = dict(SCENES)  # With the viewer's own.
        self._failed: set[str] = set()
        self._played: deque[str] = deque(maxlen=_REMEMBERED)
        self._to_come: deque[str] = deque(self._list)

    def add(self, own: OwnScene) -> None:
        """Again, if it has changed."""
        self.scenes[own.name] = own.load(self._patience)
        self._failed.discard(own.name)

    def leave_out(self, name: str) -> None:
        """It has failed."""
        self._failed.add(name)
        self._to_come = deque(other for other in self._to_come if other != name)

    def length(self) -> float:
        return self._length or float(self._rng.uniform(*_USUAL_LENGTH)) * (LINGERING if self.lingers else 1)

    def pick(self, name: str) -> str:
        """Count a scene as played, in its turn or out of it."""
        self._played.append(name)
        if name in self._to_come:
            self._to_come.remove(name)
        return name

    def next(self) -> str:
        if not self._to_come:
            self._to_come.extend([name for name in self._list if name not in self._failed] or self._shuffled())
        return self.pick(self._to_come[0])

    def previous(self) -> str:
        """From the first, it goes round to the end of the list, or of all the scenes."""
        if self._played:
            self._to_come.appendleft(self._played.pop())
        if not self._played:
            names = self._list or list(self.scenes)
            place = names.index(self._to_come[0]) if self._to_come and self._to_come[0] in names else 0
            self._played.append(names[place - 1])
        return self._played[-1]

    def _shuffled(self) -> list[str]:
        """Every scene has its turn before one comes again, and none comes again soon."""
        recent = list(self._played)[-_RESTING:]
        names = [str(name) for name in self._rng.permutation([name for name in SCENES if name not in recent])]
        if len(self._played) > _RESTING:
            for name in dict.fromkeys(name for name in recent if name in SCENES):
                names.insert(int(self._rng.integers(_RESTING, len(names) + 1)), name)
        return names
