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
    def __init__(self, bench: Workbench, presses: Iterable[Press], patience: float | None = None) -> None:
        """A key waits, for at most `patience` seconds, for any file that the keys before it opened or saved."""
        self._bench, self._patience = bench, patience
        self._presses = deque(sorted(presses, key=lambda press: press.time))

    @property
    def has_keys_left(self) -> bool:
        return bool(self._presses)

    def is_due(self, now: int) -> bool:
        return bool(self._presses) and self._presses[0].time <= now

    def advance_to(self, now: int, frozen: bool = False) -> None:
        """Let time pass, pressing each key at its exact moment with the cursor at the centre.

        It stops short at a key that begins long work. Call it again once the tools have done that.
        """
        bench = self._bench
        while self.is_due(now):
            press = self._presses.popleft()
            bench.show.advance_to(press.time, frozen)
            with bench.taking_input(), bench.cursor.in_the_middle():
                keys.press(bench, press.key)
                bench.filing.settle(self._patience)
            if bench.tools.work():
                return
        bench.show.advance_to(now, frozen)
