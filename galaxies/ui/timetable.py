"""Key presses arranged in advance, as by `--press`."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from galaxies.ui import keys
from galaxies.ui.workbench import Workbench


class Press(NamedTuple):
    time: int
    key: str


class Timetable:
    def __init__(self, bench: Workbench, presses: Iterable[Press]) -> None:
        self._bench = bench
        self._presses = deque(sorted(presses, key=lambda press: press.time))

    def advance_to(self, now: int, frozen: bool = False) -> None:
        """Let time pass, pressing each key at its exact moment with the cursor at the centre."""
        bench = self._bench
        while self._presses and self._presses[0].time <= now:
            press = self._presses.popleft()
            bench.show.advance_to(press.time, frozen)
            pointer, bench.pointer = bench.pointer, (bench.camera.size[0] // 2, bench.camera.size[1] // 2)
            keys.press(bench, press.key)
            bench.pointer = pointer
        bench.show.advance_to(now, frozen)
