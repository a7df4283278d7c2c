"""A pattern that hangs on the cursor until it is placed."""

from galaxies.errors import PatternError
from galaxies.life.pattern import Pattern
from galaxies.life.rules.notation import title_of
from galaxies.patterns.formats.source import expanded
from galaxies.show import edits
from galaxies.show.show import Show
from galaxies.ui.cursor import ARROWS, Cursor
from galaxies.ui.tools.stack import Tool, ToolLevel

_LARGEST_GIVEN_ROOM, _MARGIN = 4096, 32  # Cells. A copy of any scene is smaller.
_MOST_HELD = 5_000_000  # Cells.


class HeldPattern(Tool):
    """The tool that turns, flips and places a pattern. Raises PatternError for one that cannot be placed here."""

    level = ToolLevel.HELD_PATTERN
    aims_at_cells = True

    def __init__(self, show: Show, cursor: Cursor, pattern: Pattern) -> None:
        self._show, self._cursor = show, cursor
        rule = pattern.rule or show.universe.rule
        if rule.without_centre() != show.universe.rule.without_centre():
            ours = title_of(show.universe.rule)
            raise PatternError(f"That pattern is made for {title_of(rule)}, and this universe runs {ours}")
        if pattern.population > _MOST_HELD:
            raise PatternError(f"That pattern has {pattern.population:,} cells, too many to hold on the cursor")
        pattern = expanded(pattern)
        width, height = pattern.box.width, pattern.box.height
        if not self._fits(width, height) and max(width, height) <= _LARGEST_GIVEN_ROOM:
            show.grow_to((width + 2 * _MARGIN, height + 2 * _MARGIN))
        if not (self._fits(width, height) or self._fits(height, width)):
            raise PatternError(self._too_big(pattern))
        self.pattern = pattern if self._fits(width, height) else pattern.turned()

    def press(self, key: str) -> bool:
        if key in ("r", "R"):
            self.pattern = self.pattern.turned()
        elif key in ("f", "F"):
            self.pattern = self.pattern.flipped()
        elif key in ARROWS:
            self._cursor.nudge(*ARROWS[key])
        elif key in ("enter", "shift+enter"):
            self.click(shift=key != "enter")
        else:
            return False
        return True

    def click(self, shift: bool) -> bool:
        if self._cursor.is_in_the_sky:
            return True
        if self._fits(self.pattern.box.width, self.pattern.box.height):
            edits.stamp_at(self._show, self.pattern, self._cursor.cell, purple=shift)
            self.is_finished = True
        else:
            self._show.events.warn(self._too_big(self.pattern))
        return True

    def _fits(self, width: int, height: int) -> bool:
        return bool(self._show.plane) or (width <= self._show.universe.width and height <= self._show.universe.height)

    def _too_big(self, pattern: Pattern) -> str:
        room = f"{self._show.universe.width}x{self._show.universe.height}"
        return f"That pattern is {pattern.box.width}x{pattern.box.height} cells, too big for this {room} universe"
