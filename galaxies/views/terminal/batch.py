"""An experiment at full speed, for scripts and pipes."""

import sys

from galaxies.life.pattern import Box
from galaxies.life.steady import Experiment
from galaxies.patterns.drawings import drawing_of
from galaxies.views import console, streams
from galaxies.views.terminal.trial import Trial


def run_batch(trial: Trial, is_printing: bool) -> Experiment | None:
    """None if it stopped early, because nobody reads what it prints and there is no file to write."""
    for warning in trial.warnings:
        console.warn(warning)
    with console.working("Placing cells"):
        run, frame = trial.begin(), trial.first_frame
    with console.progress_bar(
        trial.generations, "generations", is_wanted=not (is_printing and sys.stdout.isatty())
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
            if run.finished:
                return run
            run.step()
            bar.update()
