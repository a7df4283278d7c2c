"""Everything that one `galaxies run` was asked to do, and how it is put into words."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from galaxies.geometry.arrays import NO_CELLS, Mask
from galaxies.geometry.boxes import Board, Box
from galaxies.life.analysis.runs import Experiment, Result, hashlife_pays
from galaxies.life.board.grid import Grid
from galaxies.life.pattern import Origin, Pattern
from galaxies.life.plane.hashlife import can_use_hashlife
from galaxies.life.plane.quadtree import Tree
from galaxies.life.plane.tiles import World, world_for
from galaxies.life.rules.rule import Rule, spell_counts
from galaxies.patterns.formats.source import expanded
from galaxies.text import counted, printable


@dataclass(frozen=True)
class RunPlan:
    """The pattern, board, rule and options of one `galaxies run`."""

    start: Pattern  # In the board's coordinates.
    soup: Mask | None  # Random cells, in the place of those of `start`.
    board: Board | None
    first_frame: Box  # What is shown at first. On the plane it grows to hold the life.
    rule: Rule
    generations: int
    memory: int
    keep_going: bool
    max_update: float
    step: bool
    ghost: bool
    output: Path | None
    is_in_place: bool  # The output is the file that the pattern came from.
    warnings: tuple[str, ...]

    def begin(self) -> Experiment:
        """Return a new experiment at generation 0."""
        world: World
        if self.soup is not None and self.board:
            world = Grid.filled(self.board, self.rule, self.soup)
        else:
            start = expanded(self.start)
            world = world_for(self.board, self.rule, start.cells, start.states)
        return Experiment(world, self.generations, self.memory, self.keep_going)

    @property
    def uses_hashlife(self) -> bool:
        """Whether HashLife is the better way to the result."""
        if self.board or not can_use_hashlife(self.rule):
            return False
        return bool(self.start.tree) or hashlife_pays(self.start.population, self.generations)

    @property
    def population(self) -> int:
        return self.start.population if self.soup is None else int(np.count_nonzero(self.soup))

    def settings(self) -> dict[str, str]:
        """Return the settings in words, by their labels."""
        rule, board = self.rule, self.board
        edges = "wrapped edges" if board and board.wrap else "dead edges"
        return {
            "Pattern": f"{self.start.name}, {counted(self.population, 'cell')}",
            "Board": f"{counted(board.height, 'row')} by {counted(board.width, 'column')}, {edges}"
            if board
            else "unbounded",
            "Rule": str(rule),
            "Neighbourhood": f"{rule.neighbourhood}, order {rule.order}, centre {'' if rule.centre else 'not '}counted",
            "Survival": _spelt(rule.survival, rule),
            "Birth": _spelt(rule.birth, rule),
            "Generations": f"{self.generations:,}{', even past a steady state' if self.keep_going else ''}",
            "Memory": counted(self.memory, "generation"),
            "Pace": "one step for each Space" if self.step else f"at most {self.max_update:g} a second",
            "Ghost": "on" if self.ghost else "off",
            "Output": printable(str(self.output or "none")),
        }

    def result(self, run: Result) -> Pattern:
        """Return the last generation of `run`, as a pattern to write."""
        world, end = run.world, replace(self.start, rule=self.rule, board=self.board, origin=Origin.TOP_LEFT)
        if isinstance(world, Tree):
            return replace(end, cells=NO_CELLS, tree=world)
        return replace(end, cells=world.cells(), states=world.states(), tree=None)

    def facts(self, run: Result) -> dict[str, object]:
        """Return the report for `--json`."""
        box = run.world.box()
        return {
            "generation": run.generation,
            "population": run.world.population,
            "outcome": run.outcome,
            "period": run.period,
            "rule": str(self.rule),
            "rows": self.board and self.board.height,
            "columns": self.board and self.board.width,
            "width": box.width,
            "height": box.height,
        }

    def report(self, run: Result) -> list[str]:
        """Return the lines of the report in words."""
        steady = {
            "extinct": "Steady state: extinct, with no periodicity.",
            "still": "Steady state: still, with period 1.",
            "oscillating": f"Steady state: oscillating, with period {run.period}.",
            "limit": f"No steady state was detected, with a memory of {self.memory} generations.",
        }
        lines = [f"Generation {run.generation:,}, population {run.world.population:,}."]
        if self.generations:
            lines.append(steady[run.outcome])
        if self.output:
            lines.append(f"Wrote {printable(str(self.output))}.")
        return lines


def _spelt(counts: frozenset[int], rule: Rule) -> str:
    spelling = spell_counts(counts, "...", " ") or "none"
    return spelling if rule.table is None or not counts else f"{spelling}, if they lie as the rule says"
