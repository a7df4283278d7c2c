"""An experiment at full speed, for scripts and pipes."""

import sys

from galaxies.life.boxes import Box
from galaxies.life.explosions import ExplosionWatch
from galaxies.life.leaping import Leaper
from galaxies.life.plane import MAX_TILES, TILE
from galaxies.life.quadtree import Tree
from galaxies.life.steady import Result
from galaxies.patterns.drawings import drawing_of
from galaxies.system.terminal import is_terminal
from galaxies.views import console, streams
from galaxies.views.terminal.trial import Trial


def run_batch(trial: Trial, is_printing: bool) -> Result | None:
    """None if it stopped early, because nobody reads what it prints and there is no file to write."""
    for warning in trial.warnings:
        console.warn(warning)
    return _leap(trial) if trial.leaps and not is_printing else _step(trial, is_printing)


def _leap(trial: Trial) -> Result:
    with console.working("Placing cells"):
        start = trial.start.tree or Tree.of(trial.start.cells)
    with console.progress_bar(trial.generations, "generations") as bar:
        leaper = Leaper(trial.rule, start, bar.reach)
        result = leaper.result(trial.generations, trial.memory, trial.keep_going)
        bar.reach(result.generation)
    return result


def _step(trial: Trial, is_printing: bool) -> Result | None:
    with console.working("Placing cells"):
        run, frame = trial.begin(), trial.first_frame
    watch = ExplosionWatch(trial.generations, MAX_TILES * TILE**2)
    with console.progress_bar(
        trial.generations, "generations", is_wanted=not (is_printing and is_terminal(sys.stdout))
    ) as bar:
        while True:
            if is_printing:
                cells = run.world.cells()
                frame = frame.joined(Box.around(cells))
                sys.stdout.write(f"Generation {run.generation}\n{drawing_of(cells, frame)}")
                if streams.stdout_is_lost():
                    if not trial.output:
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
