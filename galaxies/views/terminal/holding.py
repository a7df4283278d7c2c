"""Holds the terminal in the states that animation needs, and gives it back on exit and for Ctrl+Z."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack

from blessed import Terminal

from galaxies.system.terminal import catch_suspend, suspend

RESUMED = "resumed"
_LONGEST_WAIT = 0.25  # So that a resize or a Ctrl+Z is soon noticed.

TerminalState = Callable[[], AbstractContextManager[object]]  # Such as full screen, or a hidden cursor.


class HeldTerminal(ExitStack):
    def __init__(self, terminal: Terminal) -> None:
        super().__init__()
        self.terminal = terminal
        self._states: list[TerminalState] = []
        self._wants_to_suspend = False
        catch_suspend(self._ask_to_suspend)

    def hold(self, *states: TerminalState) -> None:
        self._states += states
        for state in states:
            self.enter_context(state())

    def key(self, timeout: float = _LONGEST_WAIT) -> str:
        """A key in lower case, with Esc as q; nothing if none came; or RESUMED, when the screen must be redrawn."""
        if self._wants_to_suspend:
            states, self._states, self._wants_to_suspend = self._states, [], False
            self.close()
            suspend()
            self.hold(*states)
            return RESUMED
        key = self.terminal.inkey(min(timeout, _LONGEST_WAIT), esc_delay=0.05)
        return "q" if key.name == "KEY_ESCAPE" else key.lower()

    def _ask_to_suspend(self) -> None:
        self._wants_to_suspend = True
