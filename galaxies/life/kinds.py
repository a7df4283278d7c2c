"""Finding what kind of thing a pattern is, by running it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import xxhash

from galaxies.life.arrays import Cells
from galaxies.life.boxes import Box
from galaxies.life.pattern import Pattern
from galaxies.life.plane import world_for
from galaxies.life.rules import LIFE
from galaxies.life.steady import Experiment

Kind = Literal["still life", "oscillator", "spaceship", "propagator", "random"]

EFFORT = 4096
# Big patterns get fewer generations: the run also ends once it has stepped this many cells for each allowed.
_CELLS_PER_GENERATION = 60_000
_FIRST_GROWTH_CHECK = 256


@dataclass(frozen=True)
class Behaviour:
    kind: Kind
    generations: int  # How long it was run to find this out.
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    fate: str = ""

    @property
    def in_words(self) -> str:
        return self.kind


def classify(pattern: Pattern, effort: int = EFFORT) -> Behaviour:
    """Run a pattern under its own rule, on its own board if it has one, for at most `effort` generations."""
    board = pattern.board
    world = world_for(board, pattern.rule or LIFE, pattern.on_board(board) if board else pattern.cells)
    run = Experiment(world, effort, memory=effort)
    start = world.cells()
    start_box, start_shape = Box.around(start), _shape(start)
    populations, work = [len(start)], 0
    while run.generation < effort and work < effort * _CELLS_PER_GENERATION:
        run.step()
        generation = run.generation
        work += world.area
        populations.append(world.population)
        if populations[-1] == len(start) and _shape(cells := world.cells()) == start_shape:
            box = Box.around(cells)
            dx, dy = box.left - start_box.left, box.top - start_box.top
            kind: Kind = "spaceship" if dx or dy else "oscillator" if generation > 1 else "still life"
            return Behaviour(kind, generation, generation, dx, dy)
        if run.period is not None:
            return Behaviour("random", generation, fate=_fate(generation, run.period))
        is_check_due = generation >= _FIRST_GROWTH_CHECK and generation.bit_count() == 1
        if is_check_due and (period := _growth_period(populations)):
            return Behaviour("propagator", generation, period)
    return Behaviour("propagator" if _grows_steadily(populations) else "random", run.generation)


def _shape(cells: Cells) -> int:
    shape = Pattern(cells).shape()
    return xxhash.xxh3_128_intdigest(shape[np.lexsort(shape.T)].tobytes())


def _fate(generation: int, period: int) -> str:
    if not period:
        return f"dies out at generation {generation}"
    ending = "a still life" if period == 1 else f"an oscillator of period {period}"
    return f"becomes {ending} at generation {generation - period}"


def _growth_period(populations: list[int]) -> int | None:
    """The shortest period over which the second half of a run always gains the same number of cells."""
    late = np.array(populations[len(populations) // 2 :])
    for period in range(1, len(late) // 3):
        gains = late[period:] - late[:-period]
        if gains[0] > 0 and (gains == gains[0]).all():
            return period
    return None


def _grows_steadily(populations: list[int]) -> bool:
    """For growth with no short period: each eighth of the run gains a fair share of the whole."""
    if len(populations) < _FIRST_GROWTH_CHECK:
        return False
    gains = np.diff([part.mean() for part in np.array_split(populations, 8)])
    return bool(gains.min() > max(1.0, 0.25 * gains.mean()))
