"""An experiment at full speed, for scripts and pipes."""

import sys

from galaxies.geometry.boxes import Box
from galaxies.life.analysis.runs import HashLifeRun, Result
from galaxies.life.plane.quadtree import Tree
from galaxies.life.plane.tiles import MAX_TILES, TILE, ExplosionWatch
from galaxies.patterns.formats.rows import drawing_of
from galaxies.system import streams
from galaxies.system.terminal import is_terminal
from galaxies.views import console
from galaxies.views.terminal.run_plan import RunPlan


def run_batch(plan: RunPlan, is_printing: bool) -> Result | None:
    """Run to the end and return the result, or None if nobody reads what it prints and there is no file to write."""
    for warning in plan.warnings:
        console.warn(warning)
    return _jump(plan) if plan.uses_hashlife and not is_printing else _step(plan, is_printing)


def _jump(plan: RunPlan) -> Result:
    with console.working("Placing cells"):
        start = plan.start.tree or Tree.of(plan.start.cells)
    with console.progress_bar(plan.generations, "generations") as bar:
        runner = HashLifeRun(plan.rule, start, bar.reach)
        result = runner.result(plan.generations, plan.memory, plan.keep_going)
        bar.reach(result.generation)
    return result


def _step(plan: RunPlan, is_printing: bool) -> Result | None:
    with console.working("Placing cells"):
        run, frame = plan.begin(), plan.first_frame
    watch = ExplosionWatch(plan.generations, MAX_TILES * TILE**2)
    with console.progress_bar(
        plan.generations, "generations", is_wanted=not (is_printing and is_terminal(sys.stdout))
    ) as bar:
        while True:
            if is_printing:
                cells = run.world.cells()
                frame = frame.joined(Box.around(cells))
                sys.stdout.write(f"Generation {run.generation}\n{drawing_of(cells, frame)}")
                if streams.stdout_is_lost():
                    if not plan.output:
                        return None
                    is_printing = False
            else:
                run.skip_repeats()
            if run.finished:
                return run
            run.step()
            bar.update()
            if watch.is_due(run.generation):
                watch.check(run.generation, run.world.area)
