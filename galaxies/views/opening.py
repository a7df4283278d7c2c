"""The universe that a show opens with: a resumed one, a pattern on the open plane or on a board, or an empty board."""

import math
from dataclasses import replace

from galaxies.director.patching import is_thick, patch_for
from galaxies.director.pose import Pose
from galaxies.director.tracker import scale_for
from galaxies.director.view import Point, default_cell
from galaxies.errors import PatternError
from galaxies.life.boxes import Box
from galaxies.life.expanse import expanse_of
from galaxies.life.hashlife import can_leap
from galaxies.life.open_universe import LAST_GENERATION, OpenUniverse, universe_from
from galaxies.life.pattern import Origin, Pattern
from galaxies.life.rules import MAX_SIDE
from galaxies.life.universe import Universe
from galaxies.patterns.source import expanded
from galaxies.text import counted
from galaxies.views.plan import Plan

_ROOM_TO_GROW = 100


def first_universe(plan: Plan, size: Point) -> tuple[Universe, list[str]]:
    """With any warnings."""
    if plan.resumed:
        return universe_from(plan.resumed), []
    if not plan.pattern:
        return empty_board(plan, size), []
    pattern = plan.pattern.under(plan.chosen_rule)
    return _on_the_plane(plan, pattern, size) if plan.is_on_the_plane else _on_a_board(plan, listed(pattern), size)


def empty_board(plan: Plan, size: Point) -> Universe:
    """One that fills the picture, unless its size was chosen."""
    cell, rule = plan.cell or default_cell(size), plan.resumed.rule if plan.resumed else plan.chosen_rule
    width, height = (min(MAX_SIDE, max(1, pixels // cell)) for pixels in size)
    return Universe(*plan.dimensions or (width, height), rule, "dead" if plan.edges == "dead" else "wrap")


def listed(pattern: Pattern) -> Pattern:
    try:
        return expanded(pattern)
    except PatternError as error:
        raise PatternError(f"{pattern.name} has {error} except on the open plane, under a rule of two states") from None


def _on_the_plane(plan: Plan, pattern: Pattern, size: Point) -> tuple[Universe, list[str]]:
    rule = plan.chosen_rule
    whole = expanse_of(pattern if can_leap(rule) else listed(pattern), rule)
    box = whole.box
    if max(-box.left, -box.top, box.right, box.bottom) > LAST_GENERATION:
        raise PatternError(f"{pattern.name} reaches over {LAST_GENERATION:,} cells out; 'galaxies run' can run it")
    pose = Pose(*box.centre, plan.cell or scale_for(box, size))
    return OpenUniverse(whole, patch_for(pose, size, (box,), None, is_thick(pattern.population))), list(
        pattern.warnings
    )


def _on_a_board(plan: Plan, pattern: Pattern, size: Point) -> tuple[Universe, list[str]]:
    wraps = plan.edges == "wrap" if plan.edges else not pattern.board or pattern.board.wrap
    dimensions = plan.chosen_dimensions or _room_for(pattern.box, size, plan.cell)
    universe = Universe(*dimensions, plan.chosen_rule, "wrap" if wraps else "dead")
    cells = (pattern if plan.chosen_dimensions else replace(pattern, origin=Origin.ANYWHERE)).on_board(universe.board)
    inside = universe.extent.holds(cells)
    universe.sow(cells[inside], states=pattern.only(inside).states)
    lost = f"Left out {counted(int((~inside).sum()), 'cell')} beyond the {universe.width}x{universe.height} board"
    return universe, [*pattern.warnings, *([] if inside.all() else [lost])]


def _room_for(box: Box, size: Point, chosen_cell: int | None) -> Point:
    if box.longer_side > MAX_SIDE:
        limit = f"a board is at most {MAX_SIDE:,} a side; leave it on the open plane"
        raise PatternError(f"the pattern is {box.width:,}x{box.height:,} cells, and {limit}")
    fitting = min(size[0] / (1.25 * box.width + _ROOM_TO_GROW), size[1] / (1.25 * box.height + _ROOM_TO_GROW))
    cell = chosen_cell or math.floor(fitting) or fitting
    width, height = (
        min(MAX_SIDE, max(1, int(pixels / cell), needed and needed + 2))
        for pixels, needed in zip(size, box[2:], strict=True)
    )
    return width, height
