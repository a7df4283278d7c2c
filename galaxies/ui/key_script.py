"""Key presses arranged in advance, as by `--press`."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from galaxies.ui import keys
from galaxies.ui.session import Session


class Press(NamedTuple):
    """A key, and the running time at which to press it."""

    time: int
    key: str


class KeyScript:
    """A queue of key presses, each made at its own time.

    A key waits, for at most `timeout` seconds, for any file that the keys before it opened or saved.
    """

    def __init__(self, session: Session, presses: Iterable[Press], timeout: float | None = None) -> None:
        self._session, self._patience = session, timeout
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
        session = self._session
        while self.is_due(now):
            press = self._presses.popleft()
            session.show.advance_to(press.time, frozen)
            with session.taking_input(), session.cursor.at_the_centre():
                keys.press(session, press.key)
                session.file_actions.settle(self._patience)
            if session.tools.work():
                return
        session.show.advance_to(now, frozen)
