"""Filming the unbounded plane.

A trial run finds every place the life will reach. A dead-edged board of that size then behaves exactly as the
plane does, and has the ages and purple that looks need.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from galaxies.errors import PatternError
from galaxies.life.boxes import Box
from galaxies.life.pattern import Origin, Pattern
from galaxies.life.plane import Plane
from galaxies.life.rules import MAX_SIDE, Board, Rule
from galaxies.views import console


class Extent:
    """A frame that starts as the pattern's board, grows to hold the life, and never shrinks."""

    def __init__(self, pattern: Pattern, rule: Rule, generations: int) -> None:
        board, pattern = pattern.board, pattern.under(rule)
        cells = pattern.on_board(board) if board else pattern.cells
        frame = Box(0, 0, board.width, board.height) if board else Box(0, 0, 0, 0) if len(cells) else Box(0, 0, 1, 1)
        plane = Plane(rule, cells, pattern.states)
        self._changes: list[tuple[int, Box]] = []
        for generation in _with_progress(generations + 1):
            frame = frame.joined(plane.box())
            if max(frame.width, frame.height) > MAX_SIDE:
                raise PatternError(
                    f"at generation {generation} the life is over {MAX_SIDE:,} cells across, too wide to film"
                )
            if not self._changes or self._changes[-1][1] != frame:
                self._changes.append((generation, frame))
            plane.step()
        self._whole = frame
        self.pattern = replace(
            pattern, cells=cells - frame[:2], board=Board(frame.width, frame.height, wrap=False), origin=Origin.TOP_LEFT
        )

    def at(self, generation: int) -> Box:
        """The frame at a generation, on the board of `pattern`."""
        frame = self._changes[bisect_right(self._changes, generation, key=lambda change: change[0]) - 1][1]
        return frame._replace(left=frame.left - self._whole.left, top=frame.top - self._whole.top)


def _with_progress(generations: int) -> Iterator[int]:
    with console.progress_bar(generations, "generations tried") as bar:
        for generation in range(generations):
            yield generation
            bar.update()
