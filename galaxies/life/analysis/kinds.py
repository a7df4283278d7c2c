"""Finding what kind of thing a pattern is, by running it."""

from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from galaxies.geometry.arrays import Array
from galaxies.geometry.boxes import Board
from galaxies.life.analysis.behaviour import Behaviour, fate_of_cycle, growth_period, periodic_behaviour
from galaxies.life.analysis.far_future import FarFuture
from galaxies.life.analysis.proofs import STILL, Shift, SortedCells, moved, shift_between, sorted_cells
from galaxies.life.analysis.runs import Experiment
from galaxies.life.pattern import Pattern
from galaxies.life.plane.tiles import world_for
from galaxies.life.plane_cells import plane_cells_of
from galaxies.life.rules.rule import LIFE

EFFORT = 4096
# Big patterns get fewer generations: the run also ends once it has stepped this many cells for each allowed.
_CELLS_PER_GENERATION = 60_000
_FIRST_GROWTH_CHECK = 256
_LARGEST_LISTED, _WIDEST_LISTED = 500_000, 10**9  # Cells, of a tree.


def classify(pattern: Pattern, effort: int = EFFORT) -> Behaviour:
    """Run a pattern under its own rule, on its own board if it has one, for at most `effort` generations.

    On the open plane, whatever that leaves in doubt is looked into much further on, with work in proportion.
    """
    behaviour, listed = Behaviour("random", 0, is_certain=False), pattern
    if pattern.tree and pattern.population <= _LARGEST_LISTED and pattern.box.longer_side <= _WIDEST_LISTED:
        listed = replace(pattern, cells=pattern.tree.shape(), tree=None)
    if not listed.tree:
        behaviour = by_stepping(listed, effort)
    if behaviour.is_certain or pattern.board:
        return behaviour
    return FarFuture(plane_cells_of(pattern, pattern.rule or LIFE), effort).classify(behaviour)


def facts_of(pattern: Pattern, behaviour: Behaviour) -> dict[str, Any]:
    """Return what `info` tells of a pattern."""
    return {
        "name": pattern.name,
        "author": pattern.author or None,
        "rule": str(pattern.rule or LIFE),
        "board": pattern.board and str(pattern.board),
        "population": pattern.population,
        "width": pattern.box.width,
        "height": pattern.box.height,
        "kind": behaviour.kind,
        "period": behaviour.period,
        "dx": behaviour.dx,
        "dy": behaviour.dy,
        "speed": behaviour.speed,
        "fate": behaviour.fate or None,
        "certain": behaviour.is_certain,
        "generations": behaviour.generations,
    }


def by_stepping(pattern: Pattern, effort: int) -> Behaviour:
    """Classify a pattern by stepping it, for at most `effort` generations."""
    board = pattern.board
    world = world_for(board, pattern.rule or LIFE, pattern.on_board(board) if board else pattern.cells, pattern.states)
    run = Experiment(world, effort, memory=effort)
    start = sorted_cells(world.cells(), world.states())
    populations, work = [len(start)], 0
    while run.generation < effort and work < effort * _CELLS_PER_GENERATION:
        run.step()
        generation = run.generation
        work += world.area
        populations.append(world.population)
        may_repeat = populations[-1] == len(start)
        if may_repeat and (shift := _shift(start, sorted_cells(world.cells(), world.states()), board)):
            return periodic_behaviour(generation, *shift)
        if run.period is not None:
            return Behaviour("random", generation, fate=fate_of_cycle(generation, run.period))
        is_check_due = generation >= _FIRST_GROWTH_CHECK and generation.bit_count() == 1
        if is_check_due and (period := growth_period(populations[len(populations) // 2 :])):
            return Behaviour("propagator", generation, period, is_certain=False)
    return Behaviour("propagator" if _grows_steadily(populations) else "random", run.generation, is_certain=False)


def _shift(start: SortedCells, now: SortedCells, board: Board | None) -> Shift | None:
    """Return the least shift that makes `start` into `now`. Between dead edges nothing can travel for ever."""
    if np.array_equal(start, now):
        return STILL
    if board is None:
        return shift_between(start, now)
    if not board.wrap:
        return None
    sides = board.width, board.height
    for dx, dy in product(*(_torus_shifts(start[:, axis], now[:, axis], side) for axis, side in enumerate(sides))):
        if np.array_equal(sorted_cells(moved(start, (dx, dy))[:, :2] % np.array(sides), start[:, 2]), now):
            return dx, dy
    return None


def _torus_shifts(before: Array, after: Array, side: int) -> list[int]:
    """Return the shifts round one side of a torus that give each line the right count of cells, least first."""
    was, counts = np.bincount(before, minlength=side), np.bincount(after, minlength=side)
    shifts = (np.flatnonzero(counts == was.max()) - was.argmax() + side // 2) % side - side // 2
    return [shift for shift in sorted(shifts.tolist(), key=abs) if np.array_equal(np.roll(was, shift), counts)]


def _grows_steadily(populations: list[int]) -> bool:
    """Return whether each eighth of the run gains a fair share of the whole, as in growth with no short period."""
    if len(populations) < _FIRST_GROWTH_CHECK:
        return False
    gains = np.diff([part.mean() for part in np.array_split(populations, 8)])
    return bool(gains.min() > max(1.0, 0.25 * gains.mean()))
