"""The frame of a film of the open plane, which grows to hold the life."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from galaxies.errors import PatternError
from galaxies.geometry.boxes import MAX_SIDE, Board, Box
from galaxies.life.pattern import Origin, Pattern
from galaxies.life.plane.tiles import Plane
from galaxies.life.rules.rule import Rule
from galaxies.views import console


class Extent:
    """The box that a film of the unbounded plane shows. It starts as the pattern's board, and only ever grows.

    A first run finds every place that the life will reach. A dead-edged board of that size, which `pattern` has,
    behaves exactly as the plane does, and has the ages and purple that looks need.
    """

    def __init__(self, pattern: Pattern, rule: Rule, generations: int) -> None:
        board, pattern = pattern.board, pattern.under(rule)
        cells = pattern.on_board(board) if board else pattern.cells
        box = Box(0, 0, board.width, board.height) if board else Box(0, 0, 0, 0) if len(cells) else Box(0, 0, 1, 1)
        plane = Plane(rule, cells, pattern.states)
        self._changes: list[tuple[int, Box]] = []
        for generation in _with_progress(generations + 1):
            box = box.joined(plane.box())
            if max(box.width, box.height) > MAX_SIDE:
                raise PatternError(
                    f"at generation {generation} the life is over {MAX_SIDE:,} cells across, too wide to film"
                )
            if not self._changes or self._changes[-1][1] != box:
                self._changes.append((generation, box))
            plane.step()
        self._whole = box
        self.pattern = replace(
            pattern, cells=cells - box[:2], board=Board(box.width, box.height, wrap=False), origin=Origin.TOP_LEFT
        )

    def at(self, generation: int) -> Box:
        """Return the box at a generation, on the board of `pattern`."""
        box = self._changes[bisect_right(self._changes, generation, key=lambda change: change[0]) - 1][1]
        return box._replace(left=box.left - self._whole.left, top=box.top - self._whole.top)


def _with_progress(generations: int) -> Iterator[int]:
    with console.progress_bar(generations, "generations tried") as bar:
        for generation in range(generations):
            yield generation
            bar.update()
