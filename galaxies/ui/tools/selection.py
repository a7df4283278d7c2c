"""A box of cells in the editor, to copy, cut, clear, move, turn, flip or save."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from galaxies.caches import Latest
from galaxies.errors import PatternError
from galaxies.geometry.arrays import NO_CELLS, Cells, Mask
from galaxies.geometry.boxes import Box
from galaxies.geometry.view import Point
from galaxies.life.pattern import Pattern
from galaxies.patterns.identity import Identity, identity_of
from galaxies.show.history import Change
from galaxies.show.show import Show
from galaxies.system.jobs import BackgroundJobs
from galaxies.text import counted
from galaxies.ui.cursor import ARROWS, Cursor
from galaxies.ui.tools.stack import Tool, ToolLevel


@dataclass(frozen=True)
class _Cells:
    pattern: Pattern
    is_purple: Mask


_NOTHING = _Cells(Pattern(NO_CELLS), np.empty(0, bool))


@dataclass(frozen=True)
class _Floating:
    """Cells that are being moved, and those that they cover.

    They harm nothing that they pass over, until they are let go or anything else happens.
    """

    lifted: _Cells
    covered: _Cells
    version: object


class Selection(Tool):
    """The tool that holds a box of cells, and moves, turns, flips or clears them."""

    level = ToolLevel.SELECTION
    aims_at_cells = True

    def __init__(self, show: Show, cursor: Cursor, box: Box, jobs: BackgroundJobs) -> None:
        self._show, self._cursor, self._jobs = show, cursor, jobs
        self.box, self._anchor = box, (box.left, box.top)
        self._board = self._show.board
        self._floating: _Floating | None = None
        self._grabbed: Point | None = None  # The cell by which it is being dragged.
        self._change = Change.EDIT
        self._contents, self._identity = Latest[_Cells](), Latest[list[Identity]]()
        self.is_being_drawn = False

    @property
    def pattern(self) -> Pattern:
        """The selected cells. Raises PatternError."""
        return self._cells.pattern

    def facts(self) -> dict[str, str]:
        """Return the selection's size and identity, by label, for the read-outs."""
        facts = {"Selected": f"{self.box.width:,} \N{MULTIPLICATION SIGN} {self.box.height:,}"}
        try:
            if self.is_being_drawn or self._grabbed:
                return facts
            facts["Selected"] += f", {counted(self.pattern.population, 'cell')}"
        except PatternError:
            return facts
        if self.pattern.population and (identity := self._identified()):
            name, behaviour = identity
            period = f", period {behaviour.period}" if behaviour.period and behaviour.period > 1 else ""
            is_settling = behaviour.kind == "random" and behaviour.is_certain
            found = {
                "Name": name,
                "Kind": "unstable" if is_settling else behaviour.in_words + period,
                "Travels": behaviour.speed,
            }
            facts |= {label: value for label, value in found.items() if value}
        return facts

    def _identified(self) -> Identity | None:
        """Return the identity of the selected cells, or None while it is being found out."""
        pattern = self.pattern
        if self._jobs:  # One question at a time, as the universe may be running.
            return None

        def ask() -> list[Identity]:
            answers: list[Identity] = []
            self._jobs.start(partial(identity_of, pattern), answers.append, self._show.events.warn)
            return answers

        return next(iter(self._identity.get(pattern, ask)), None)

    def adapt_to_board(self) -> None:
        self.is_finished |= self._board != self._show.board

    def press(self, key: str) -> bool:
        if key in ARROWS:
            self._move_by(*ARROWS[key])
        elif key.removeprefix("ctrl+") in ARROWS:
            self._cursor.nudge(*ARROWS[key.removeprefix("ctrl+")])
            self._extend_to(self._cursor.cell)
        elif key in ("r", "R"):
            self._rearrange(Box.centred(*self.box.centre, self.box.height, self.box.width), _turned)
        elif key in ("f", "F"):
            self._rearrange(self.box, _flipped)
        elif key == "delete":
            self.clear()
        elif key in ("enter", "shift+enter"):
            self.is_finished = True
        else:
            return False
        self._change = Change.EDIT
        return True

    def click(self, shift: bool) -> bool:
        """Grab the selection if the click is inside it, or else close it and draw nothing.

        An empty selection closes, and passes the click on.
        """
        cell = self._cursor.cell
        if not (self.is_being_drawn or self.pattern.population):
            self.is_finished = True
            return False
        if not self.is_being_drawn:
            self._grabbed = cell if self.box.holds(np.array([self._unwrapped(cell)]))[0] else None
            self.is_finished = not self._grabbed
        return True

    def drag(self, start: Point, end: Point) -> None:
        x, y = self._show.camera.view.cell_at(*end)
        if self.is_being_drawn:
            self._extend_to((x, y))
        elif (held := self._grabbed) and (x, y) != held and self._move_by(x - held[0], y - held[1]):
            self._grabbed = x, y

    def release(self) -> None:
        self.is_being_drawn, self._grabbed, self._change = False, None, Change.EDIT

    def clear(self) -> None:
        if self.pattern.population:
            self._replace(self._cells, _NOTHING)
            self._change = Change.EDIT

    @property
    def _version(self) -> object:
        universe = self._show.universe
        return universe, universe.generation, universe.edits

    @property
    def _cells(self) -> _Cells:
        if self._floating and self._floating.version == self._version:
            return self._floating.lifted
        self._floating = None
        return self._contents.get((self._version, self.box), lambda: self._cells_in(self.box))

    def _cells_in(self, box: Box) -> _Cells:
        pattern = self._show.universe.pattern_in(box)
        return _Cells(pattern, self._show.universe.are_purple(pattern.cells))

    def _under(self, cells: Cells, box: Box) -> _Cells:
        there, row = self._cells_in(box), (1, box.width)
        is_covered = np.isin((there.pattern.cells - box[:2]) @ row, (cells - box[:2]) @ row)
        return _Cells(there.pattern.only(is_covered), there.is_purple[is_covered])

    def _unwrapped(self, cell: Point) -> Point:
        """Return `cell` as numbered from the box's corner, since on a torus the box may lie across the seam."""
        board = self._show.universe.board
        if not board.wrap:
            return cell
        (x, y), (left, top) = cell, self.box[:2]
        return left + (x - left) % board.width, top + (y - top) % board.height

    def _extend_to(self, cell: Point) -> None:
        box = Box.around(np.array((self._anchor, cell)))
        if self._fits(box):
            self.box, self._floating = box, None

    def _fits(self, box: Box) -> bool:
        universe = self._show.universe
        if universe.board.wrap:
            return box.width <= universe.width and box.height <= universe.height
        return bool(self._show.plane) or universe.extent.contains(box)

    def _move_by(self, dx: int, dy: int) -> bool:
        box = self.box._replace(left=self.box.left + dx, top=self.box.top + dy)
        return self._rearrange(box, lambda cells, _: cells)

    def _rearrange(self, box: Box, change: Callable[[Cells, Box], Cells]) -> bool:
        """Move the selection to `box`, with its cells mapped by `change`, and return whether there was room.

        `change` is given the cells from the top left of the present box.
        """
        if not self._fits(box):
            self._show.events.note("There is no room for that on this board")
            return False
        old = self._cells
        if old.pattern.population:
            cells = change(old.pattern.cells - self.box[:2], self.box) + box[:2]
            self._replace(old, _Cells(replace(old.pattern, cells=cells), old.is_purple), box)
        self.box, self._anchor = box, (box.left, box.top)
        return True

    def _replace(self, old: _Cells, new: _Cells, box: Box | None = None) -> None:
        with self._show.editing(self._change) as universe:
            universe.kill(old.pattern.cells)
            if self._floating:
                self._sow(self._floating.covered)
            covered = self._under(new.pattern.cells, box) if box else _NOTHING
            self._sow(new)
        self._floating = _Floating(new, covered, self._version) if box else None
        self._change = Change.MORE

    def _sow(self, cells: _Cells) -> None:
        for purple in (False, True):
            if (part := cells.pattern.only(cells.is_purple == purple)).population:
                self._show.universe.sow(part.cells, purple, may_wake=False, states=part.states)


def _flipped(cells: Cells, box: Box) -> Cells:
    return np.column_stack((box.width - 1 - cells[:, 0], cells[:, 1]))


def _turned(cells: Cells, box: Box) -> Cells:
    return np.column_stack((box.height - 1 - cells[:, 1], cells[:, 0]))
