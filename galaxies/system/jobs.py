"""Slow work with files, done on another thread so that keys, picture and music go on."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Any, TypeVar

from galaxies.errors import GalaxiesError

Result = TypeVar("Result")


@dataclass
class _Job:
    on_success: Callable[[Any], object]
    on_failure: Callable[[str], object]
    outcome: Future[Any] = field(default_factory=Future)


class BackgroundJobs:
    """A queue of jobs that run one at a time, in order, off the caller's thread.

    A job does not keep the program alive, so call `settle` first if the work must be finished.
    """

    def __init__(self) -> None:
        self._pending: deque[_Job] = deque()

    def __len__(self) -> int:
        return len(self._pending)

    def start(
        self, work: Callable[[], Result], on_success: Callable[[Result], object], on_failure: Callable[[str], object]
    ) -> None:
        earlier = [self._pending[-1].outcome] if self._pending else []
        self._pending.append(job := _Job(on_success, on_failure))
        # Not an executor, whose threads would keep the program from quitting until a huge file had been read.
        threading.Thread(target=_run, args=(work, job.outcome, earlier), daemon=True).start()

    def deliver(self) -> None:
        """Call the callbacks of the finished jobs, in order, on the caller's thread."""
        while self._pending and self._pending[0].outcome.done():
            job = self._pending.popleft()
            try:
                result = job.outcome.result()
            except GalaxiesError as error:
                job.on_failure(str(error))
            except MemoryError:
                job.on_failure("out of memory")
            else:
                job.on_success(result)

    def settle(self, timeout: float | None = None) -> None:
        """Wait for the jobs that have been started, for at most `timeout` seconds, and deliver their results."""
        if self._pending:
            wait([job.outcome for job in self._pending], timeout)
            self.deliver()


def _run(work: Callable[[], Result], outcome: Future[Result], earlier: list[Future[Any]]) -> None:
    wait(earlier)
    try:
        outcome.set_result(work())
    except Exception as error:
        outcome.set_exception(error)
