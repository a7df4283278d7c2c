"""The menu, for arrows or the mouse. Any key that it has no use for works as usual."""

from galaxies.ui.cursor import ARROWS
from galaxies.ui.menu_rows import ROWS
from galaxies.ui.tools.stack import Level, Tool
from galaxies.ui.workbench import Workbench


class Menu(Tool):
    level = Level.DIALOG
    is_modal = True

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self.selected = 0

    def press(self, key: str) -> bool:
        if key in ARROWS:
            way, down = ARROWS[key]
            self.selected = (self.selected + down) % len(ROWS)
            if way:
                self.change(self.selected, way)
        self.is_finished = key == "enter"
        return key in ARROWS or self.is_finished

    def repeats(self, key: str) -> bool:
        return key in ("up", "down") or (key in ARROWS and ROWS[self.selected].repeats)

    def change(self, row: int, way: int) -> None:
        self.selected = row
        ROWS[row].change(self._bench, way)

    def turn_wheel(self, steps: int) -> bool:
        return self.press("up" if steps > 0 else "down")

    def click(self, shift: bool) -> bool:
        """Beside the menu."""
        self.is_finished = True
        return True
