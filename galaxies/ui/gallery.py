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
    """Some pattern files, and the one that is showing. It ends when anything else takes that one's place."""

    def __init__(
        self, show: Show, settings: LiveSettings, jobs: BackgroundJobs, opens: Callable[[Opening, Universe], None]
    ) -> None:
        """Files are read by `jobs`, and each pattern is handed to `opens`."""
        self._show, self._settings, self._jobs, self._opens = show, settings, jobs, opens
        self._files: list[Path] = []
        self._universe: Universe | None = None
        self._place = self._moves_left = 0
        self._shown_for, self._touched_at = 0.0, 0
        self._is_searching = self._has_told_of_problems = False
        self.failure: str | None = None  # Why none of the files can be run.

    @property
    def is_on(self) -> bool:
        return self._universe is self._show.universe and not self._show.autopilot.is_on

    def play(self, files: Sequence[Path]) -> None:
        order = self._show.rng.permutation(len(files)) if self._settings.now.shuffle else range(len(files))
        self._files, self._place, self._moves_left = [files[number] for number in order], -1, 0
        self._is_searching = self._has_told_of_problems = False
        self.move(1)

    def move(self, way: int) -> None:
        """Go to the next file that can be run, or with a `way` of -1 to the one before."""
        self._moves_left += way
        if self._moves_left and not self._is_searching:
            way, count = 1 if self._moves_left > 0 else -1, len(self._files)
            self._moves_left, self._is_searching = self._moves_left - way, True
            files = [self._files[(self._place + way * step) % count] for step in range(1, count + 1)]
            search = partial(_first_that_runs, files, self._settings.now, self._show.camera.size)
            arrive = partial(self._arrive, self._files, way)
            self._jobs.start(search, arrive, lambda problem: arrive(_Found([problem])))

    def update(self, elapsed: float, is_in_use: bool) -> None:
        """Move on once the pattern has been left alone for its time, or has met a limit.

        Call it often, with the seconds for which it has been seen, and whether the viewer has any tool open.
        """
        show, autopilot = self._show, self._show.autopilot
        show.moves_on_at_limits = self.is_on
        if not self.is_on:
            self._universe = None
            return
        is_left_alone = not (is_in_use or show.clock.paused) and autopilot.touched_at == self._touched_at
        self._shown_for = self._shown_for + elapsed if is_left_alone else 0
        self._touched_at = autopilot.touched_at
        length = self._settings.now.scene_time or _USUAL_LENGTH
        length = length if show.population_log.populations[-1] else _LENGTH_WHEN_DEAD
        if (show.limit or (self._shown_for >= length and not autopilot.is_held)) and not self._is_searching:
            self.move(1)

    def _arrive(self, files: list[Path], way: int, found: _Found) -> None:
        if files is not self._files:  # Another folder has been dropped since.
            return
        show = self._show
        self._is_searching = False
        if not (found.opening and found.universe):
            self._universe, self._moves_left = None, 0
            self.failure = f"no pattern can be run, such as {found.problems[0]}"
            show.events.warn(f"In that folder {self.failure}")
            return
        self._place += way * (len(found.problems) + 1)
        if found.problems and not self._has_told_of_problems:
            self._has_told_of_problems = True
            show.events.warn(f"Passing over files that cannot be run, such as {found.problems[0]}")
        if self._moves_left:  # The viewer has skipped on.
            self.move(0)
            return
        show.limit, show.clock.paused = None, show.clock.paused and not show.limit
        self._opens(found.opening, found.universe)
        show.history.is_viewers_own, show.moves_on_at_limits = False, True  # It is in its file, and need not be kept.
        self._universe, self._shown_for, self._touched_at = found.universe, 0, show.autopilot.touched_at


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
