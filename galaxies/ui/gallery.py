"""Playing the pattern files of a folder, one after another."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from galaxies.errors import GalaxiesError, PatternError
from galaxies.geometry.view import Point
from galaxies.life.universe import Universe
from galaxies.settings.table import LiveSettings, Settings
from galaxies.show.opening import Opening
from galaxies.show.show import Show
from galaxies.system.jobs import BackgroundJobs
from galaxies.ui import pattern_files

_USUAL_LENGTH, _LENGTH_WHEN_DEAD = 40, 5  # Seconds.


class _Found(NamedTuple):
    """The first file that can be run, if any, and why those before it cannot."""

    problems: list[str]
    opening: Opening | None = None
    universe: Universe | None = None


class Gallery:
    """Some pattern files, and the one that is showing. It ends when a scene begins."""

    def __init__(
        self, show: Show, settings: LiveSettings, jobs: BackgroundJobs, opens: Callable[[Opening, Universe], None]
    ) -> None:
        """Files are read by `jobs`, and each pattern is handed to `opens`."""
        self._show, self._settings, self._jobs, self._opens = show, settings, jobs, opens
        self._files: list[Path] = []
        self._place = 0
        self._is_showing = self._has_told_of_problems = False
        self.failure: str | None = None  # Why none of the files can be run.

    @property
    def is_on(self) -> bool:
        return self._is_showing and not self._show.autopilot.is_on

    def play(self, files: Sequence[Path]) -> None:
        order = self._show.rng.permutation(len(files)) if self._settings.now.shuffle else range(len(files))
        self._files, self._place, self._has_told_of_problems = [files[number] for number in order], -1, False
        self.move(1)

    def move(self, way: int) -> None:
        """Go to the next file that can be run, or with a `way` of -1 to the one before."""
        self._place += way
        files = [self._files[(self._place + way * step) % len(self._files)] for step in range(len(self._files))]
        search = partial(_first_that_runs, files, self._settings.now, self._show.camera.size)
        self._jobs.start(search, partial(self._arrive, self._place, way), self._show.events.warn)

    def update(self) -> None:
        """Move on once the pattern has had its time since it was last touched, or has met a limit. Call it often."""
        show = self._show
        self._is_showing = show.moves_on_at_limits = self.is_on
        if not self._is_showing or self._jobs:
            return
        length = self._settings.now.scene_time or _USUAL_LENGTH
        length = length if show.population_log.populations[-1] else min(length, _LENGTH_WHEN_DEAD)
        is_due = show.autopilot.seconds_untouched >= length and not (show.clock.paused or show.camera.is_editing())
        if show.limit or (is_due and not show.autopilot.is_held):
            self.move(1)

    def _arrive(self, place: int, way: int, found: _Found) -> None:
        show = self._show
        if place != self._place:  # The viewer has skipped on.
            return
        if not (found.opening and found.universe):
            self._is_showing, self.failure = False, f"no pattern can be run, such as {found.problems[0]}"
            show.events.warn(f"In that folder {self.failure}")
            return
        self._place += way * len(found.problems)
        show.limit, show.clock.paused = None, show.clock.paused and not show.limit
        self._opens(found.opening, found.universe)
        show.history.is_viewers_own = False  # It is in its file, and need not be kept.
        self._is_showing = show.moves_on_at_limits = True
        if found.problems and not self._has_told_of_problems:
            self._has_told_of_problems = True
            show.events.warn(f"Passing over files that cannot be run, such as {found.problems[0]}")


def _first_that_runs(files: Sequence[Path], settings: Settings, size: Point) -> _Found:
    problems: list[str] = []
    for file in files:
        try:
            if not (pattern := pattern_files.read(file)).population:
                raise PatternError("it has no live cells")
            opening = Opening.of(pattern, settings)
            return _Found(problems, opening, opening.universe(size)[0])
        except GalaxiesError as error:
            problem = str(error).replace(str(file), file.name)
            problems.append(problem if file.name in problem else f"{file.name}: {problem}")
    return _Found(problems)
