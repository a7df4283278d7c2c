"""A pattern that cannot be stamped here may be opened as the universe."""

from collections.abc import Callable

from galaxies.ui.tools.stack import Level, Tool


class Offer(Tool):
    level = Level.DIALOG
    is_modal = True

    def __init__(self, reason: str, accept: Callable[[], None]) -> None:
        self.reason, self._accept = reason, accept

    def press(self, key: str) -> bool:
        self.is_finished = key in ("enter", "shift+enter", "y", "Y", "n", "N")
        if self.is_finished and key not in ("n", "N"):
            self._accept()
        return True

    def click(self, shift: bool) -> bool:
        return True
