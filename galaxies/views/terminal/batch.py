"""An experiment at full speed, for scripts and pipes."""

import sys

from galaxies.life.pattern import Box
from galaxies.life.steady import Experiment
from galaxies.patterns.drawings import drawing_of
from galaxies.system import discard_output
from galaxies.views import console
from galaxies.views.terminal.trial import Trial


def run_batch(trial: Trial, is_printing: bool) -> Experiment:
    for warning in trial.warnings:
        console.warn(warning)
    run, frame = trial.begin(), trial.first_frame
    with console.progress_bar(
        trial.generations, "generations", is_wanted=not (is_printing and sys.stdout.isatty())
    ) as bar:
        while True:
            if is_printing:
                cells = run.world.cells()
                frame = frame.joined(Box.around(cells))
                try:
                    sys.stdout.write(f"Generation {run.generation}\n{drawing_of(cells, frame)}")
                except BrokenPipeError:
                    if not trial.output:
                        raise
                    discard_output(sys.stdout.fileno())  # Nobody reads on, but the file is still wanted.
                    is_printing = False
            if run.finished:
                return run
            run.step()
            bar.update()
