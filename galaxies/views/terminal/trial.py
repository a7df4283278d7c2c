"""Everything that one `galaxies run` was asked to do, and how it is put into words."""

from dataclasses import dataclass, replace
from pathlib import Path

from galaxies.life.arrays import Cells
from galaxies.life.pattern import Box, Origin, Pattern
from galaxies.life.plane import world_for
from galaxies.life.rules import Board, Rule, spell_counts
from galaxies.life.steady import Experiment
from galaxies.text import counted, printable


@dataclass(frozen=True)
class Trial:
    source: Pattern
    cells: Cells  # The start, in the board's coordinates.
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
        return Experiment(world_for(self.board, self.rule, self.cells), self.generations, self.memory, self.keep_going)

    def settings(self) -> dict[str, str]:
        rule, board = self.rule, self.board
        edges = "wrapped edges" if board and board.wrap else "dead edges"
        return {
            "Pattern": f"{self.source.name}, {counted(len(self.cells), 'cell')}",
            "Board": f"{counted(board.height, 'row')} by {counted(board.width, 'column')}, {edges}"
            if board
            else "unbounded",
            "Rule": str(rule),
            "Neighbourhood": f"{rule.neighbourhood}, order {rule.order}, centre {'' if rule.centre else 'not '}counted",
            "Survival": spell_counts(rule.survival, "...", " ") or "none",
            "Birth": spell_counts(rule.birth, "...", " ") or "none",
            "Generations": f"{self.generations:,}{', even past a steady state' if self.keep_going else ''}",
            "Memory": counted(self.memory, "generation"),
            "Pace": "one step for each Space" if self.step else f"at most {self.max_update:g} a second",
            "Ghost": "on" if self.ghost else "off",
            "Output": printable(str(self.output or "none")),
        }

    def result(self, run: Experiment) -> Pattern:
        return replace(self.source, cells=run.world.cells(), rule=self.rule, board=self.board, origin=Origin.TOP_LEFT)

    def facts(self, run: Experiment) -> dict[str, object]:
        box = Box.around(run.world.cells())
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

    def report(self, run: Experiment) -> list[str]:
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
