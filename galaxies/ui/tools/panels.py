"""The two tools that are only there to be read."""

from galaxies.ui.tools.stack import Level, Tool

_PAGE_TURNS = {"enter": 1, "pagedown": 1, "pageup": -1}


class Readouts(Tool):
    level = Level.READOUTS


class Help(Tool):
    level = Level.HELP

    def __init__(self) -> None:
        self.page = 0

    def press(self, key: str) -> bool:
        self.page += _PAGE_TURNS.get(key, 0)
        return key in _PAGE_TURNS
