"""Caches of the latest result, and slow work that is spread over several frames."""

from collections import defaultdict
from collections.abc import Callable, Generator
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")
Result = TypeVar("Result")


class Latest(Generic[Value]):
    """A cache of one value, which is made again whenever its key changes."""

    def __init__(self) -> None:
        self._kept: tuple[object, Value] | None = None

    def get(self, key: object, make: Callable[[], Value]) -> Value:
        if self._kept is None or self._kept[0] != key:
            self._kept = key, make()
        return self._kept[1]

    @property
    def value(self) -> Value | None:
        return self._kept[1] if self._kept else None


class Caches:
    """A `Latest` cache for each purpose."""

    def __init__(self) -> None:
        self._caches: defaultdict[object, Latest[Any]] = defaultdict(Latest)

    def __call__(self, purpose: object, key: object, make: Callable[[], Value]) -> Value:
        return self._caches[purpose].get(key, make)


class Gradual(Generic[Result]):
    """Work too long for one frame, written as a generator. The result is the same however its steps are spread."""

    def __init__(self, work: Generator[None, None, Result]) -> None:
        self.steps_taken = 0
        self._work = work
        self._result: Result | None = None

    @property
    def is_finished(self) -> bool:
        return self._result is not None

    def advance(self, steps: int) -> None:
        for _ in range(steps):
            if self._result is not None:
                return
            self.steps_taken += 1
            try:
                next(self._work)
            except StopIteration as end:
                self._result = end.value

    def finished(self) -> Result:
        """Do the remaining steps, and return the result."""
        while self._result is None:
            self.advance(1)
        return self._result
