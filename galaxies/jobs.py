"""Slow work with files, done on another thread so that keys, picture and music go on."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, TypeVar

from galaxies.errors import GalaxiesError

Result = TypeVar("Result")


@dataclass
class _Job:
    work: Callable[[], Any]
    on_success: Callable[[Any], object]
    on_failure: Callable[[str], object]
    outcome: Future[Any] = field(default_factory=Future)


class BackgroundJobs:
    """Jobs run one at a time, in order. Their results are handed over by `deliver`, on the caller's thread.

    The worker does not keep the program alive, so call `settle` first if the work must be finished.
    """

    def __init__(self) -> None:
        self._pending: deque[_Job] = deque()
        self._queue: SimpleQueue[_Job] = SimpleQueue()
        self._lock = threading.Lock()
        self._has_worker = False

    def __len__(self) -> int:
        return len(self._pending)

    def start(
        self, work: Callable[[], Result], on_success: Callable[[Result], object], on_failure: Callable[[str], object]
    ) -> None:
        self._pending.append(job := _Job(work, on_success, on_failure))
        with self._lock:
            self._queue.put(job)
            if not self._has_worker:
                threading.Thread(target=self._work, daemon=True).start()
                self._has_worker = True

    def deliver(self) -> None:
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

    def settle(self, patience: float | None = None) -> None:
        """Wait for what has been started, for at most `patience` seconds, and deliver it."""
        if self._pending:
            wait([job.outcome for job in self._pending], patience)
            self.deliver()

    def _work(self) -> None:
        while job := self._next_job():
            try:
                job.outcome.set_result(job.work())
            except Exception as error:
                job.outcome.set_exception(error)

    def _next_job(self) -> _Job | None:
        with self._lock:
            self._has_worker = not self._queue.empty()
            return self._queue.get() if self._has_worker else None
