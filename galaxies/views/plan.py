"""What was asked for, and how that becomes a show ready for its first frame."""

import math
from dataclasses import dataclass, field, replace
from pathlib import Path

from galaxies.director.camera import Camera, Point, default_cell
from galaxies.errors import PatternError
from galaxies.life.pattern import Box, Origin, Pattern
from galaxies.life.rules import LIFE, MAX_SIDE, Rule
from galaxies.life.universe import Universe
from galaxies.show.settings import DEFAULT_SPEED, Picture, Sound
from galaxies.show.show import Show
from galaxies.text import counted
from galaxies.ui.timetable import Press
from galaxies.ui.workbench import Workbench

_SMALLEST_FOR_A_GALAXY = 64
_ROOM_TO_GROW = 100


@dataclass(frozen=True)
class Plan:
    pattern: Pattern | None = None
    resumed: Universe | None = None
    dimensions: Point | None = None  # Width and height.
    wrap: bool | None = None
    rule: Rule | None = None
    cell: int | None = None
    speed: float = DEFAULT_SPEED
    paused: bool = False
    autopilot: bool | None = None  # None: on, unless the show opens with something of the viewer's.
    scene: str | None = None
    seed: int | None = None
    picture: Picture = field(default_factory=Picture)
    pick_background: bool = False
    sound: Sound = field(default_factory=Sound)
    tracks: tuple[Path, ...] = ()
    presses: tuple[Press, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def chosen_rule(self) -> Rule:
        return self.rule or (self.pattern and self.pattern.rule) or LIFE

    @property
    def chosen_dimensions(self) -> Point | None:
        board = self.pattern and self.pattern.board
        return self.dimensions or ((board.width, board.height) if board else None)


def set_up(plan: Plan, size: Point) -> Workbench:
    """The show that a plan describes, in a picture of `size` pixels."""
    warnings = list(plan.warnings)
    universe = plan.resumed
    if not universe:
        own_board = plan.pattern and plan.pattern.board
        wrap = plan.wrap if plan.wrap is not None else not own_board or own_board.wrap
        universe = Universe(*_dimensions(plan, size), plan.chosen_rule, "wrap" if wrap else "dead")
    if plan.pattern:
        warnings += _place(plan, plan.pattern, universe)

    is_blank_board = plan.paused and min(universe.width, universe.height) < _SMALLEST_FOR_A_GALAXY
    is_staged = not (plan.pattern or plan.resumed) and (plan.scene or not is_blank_board)
    show = Show(universe, plan.seed, autopilot=bool(is_staged if plan.autopilot is None else plan.autopilot))
    if is_staged:
        show.open_with(plan.scene or "spiral")
    if plan.resumed or plan.pattern:
        show.autopilot.stand_back(show.clock)
    show.speed, show.paused = plan.speed, plan.paused
    show.picture, show.sound = replace(plan.picture, gallery=list(plan.picture.gallery)), replace(plan.sound)
    if plan.pick_background:
        show.picture.background = show.picture.another_background(show.scenery_rng)
    show.observe()
    show.glare.admit_all()
    for warning in warnings:
        show.warn(warning)
    return Workbench(show, Camera(universe.board, size, plan.cell))


def _dimensions(plan: Plan, size: Point) -> Point:
    if plan.chosen_dimensions:
        return plan.chosen_dimensions
    box = plan.pattern.box if plan.pattern else Box(0, 0, 0, 0)
    if max(box.width, box.height) > MAX_SIDE:
        limit = f"a universe is at most {MAX_SIDE:,} a side; 'galaxies run' can run it"
        raise PatternError(f"the pattern is {box.width:,}x{box.height:,} cells, and {limit}")
    cell: float = plan.cell or default_cell(size)
    if plan.pattern and not plan.cell:
        fitting = min(size[0] / (1.25 * box.width + _ROOM_TO_GROW), size[1] / (1.25 * box.height + _ROOM_TO_GROW))
        cell = math.floor(fitting) or fitting
    width, height = (
        min(MAX_SIDE, max(1, int(pixels / cell), needed and needed + 2))
        for pixels, needed in zip(size, box[2:], strict=True)
    )
    return width, height


def _place(plan: Plan, pattern: Pattern, universe: Universe) -> list[str]:
    """Returns any warnings."""
    board = universe.board
    cells = (pattern if plan.chosen_dimensions else replace(pattern, origin=Origin.ANYWHERE)).on_board(board)
    inside = Box(0, 0, board.width, board.height).holds(cells)
    universe.sow(cells[inside])
    lost = f"Left out {counted(int((~inside).sum()), 'cell')} beyond the {board.width}x{board.height} board"
    return [*pattern.warnings, *([] if inside.all() else [lost])]
