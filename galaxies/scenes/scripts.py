"""Catching a call such as `stage.tend(...)` that lacks its `yield from`, and so would silently do nothing."""

import sys
from collections.abc import Iterator

from galaxies.errors import SceneError


class ScriptWatch:
    """Notices any script that is thrown away before it has been started."""

    def __init__(self) -> None:
        self.forgotten: str | None = None  # Where the first of those was made.

    def watched(self, script: Iterator[None]) -> Iterator[None]:
        """Return a script for a method of the stage to hand to its caller."""
        self.check()
        method, caller = sys._getframe(1), sys._getframe(2)
        call = f"{caller.f_code.co_filename}, line {caller.f_lineno}: stage.{method.f_code.co_name}"
        return _WatchedScript(script, self, call)

    def check(self) -> None:
        """Raise SceneError if a script has been thrown away."""
        if self.forgotten:
            raise SceneError(f"{self.forgotten} does nothing unless 'yield from' comes before it")


class _WatchedScript(Iterator[None]):
    def __init__(self, script: Iterator[None], watch: ScriptWatch, call: str) -> None:
        self._script, self._watch, self._call, self._has_started = script, watch, call, False

    def __next__(self) -> None:
        self._has_started = True
        return next(self._script)

    def __del__(self) -> None:
        if not self._has_started:
            self._watch.forgotten = self._watch.forgotten or self._call
