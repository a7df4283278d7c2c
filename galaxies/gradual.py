"""Work that is too long for one frame, and is written as a generator so that it can be spread over several."""

from collections.abc import Generator
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Gradual(Generic[Result]):
    """The result is the same however the work was spread."""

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
        while self._result is None:
            self.advance(1)
        return self._result
