"""Holds the terminal in the modes that animation needs, and gives it back on exit and for Ctrl+Z."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack

from blessed import Terminal

from galaxies import system

RESUMED = "resumed"
_LONGEST_WAIT = 0.25  # So that a resize or a Ctrl+Z is soon noticed.

Mode = Callable[[], AbstractContextManager[object]]


class HeldTerminal(ExitStack):
    def __init__(self, terminal: Terminal) -> None:
        super().__init__()
        self.terminal = terminal
        self._modes: list[Mode] = []
        self._wants_to_suspend = False
        system.catch_suspend(self._ask_to_suspend)

    def hold(self, *modes: Mode) -> None:
        self._modes += modes
        for mode in modes:
            self.enter_context(mode())

    def key(self, timeout: float = _LONGEST_WAIT) -> str:
        """A key in lower case, with Esc as q; nothing if none came; or RESUMED, when the screen must be redrawn."""
        if self._wants_to_suspend:
            modes, self._modes, self._wants_to_suspend = self._modes, [], False
            self.close()
            system.suspend()
            self.hold(*modes)
            return RESUMED
        key = self.terminal.inkey(min(timeout, _LONGEST_WAIT), esc_delay=0.05)
        return "q" if key.name == "KEY_ESCAPE" else key.lower()

    def _ask_to_suspend(self) -> None:
        self._wants_to_suspend = True
