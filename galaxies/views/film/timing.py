"""How many frames a film has, and which moments of the show they stand for."""

from dataclasses import dataclass
from pathlib import Path

from galaxies.errors import UsageError
from galaxies.ui.keys import binding_of
from galaxies.views.film.pictures import NUMBER
from galaxies.views.plan import Plan

_USUAL_FPS, _USUAL_GENERATIONS_A_SECOND = 30, 5


@dataclass(frozen=True)
class FilmOptions:
    """The output, length and rate of a film. Times are in seconds."""

    output: Path
    fps: float
    duration: float  # Of show time. Ignored if `generations` is given.
    timelapse: float
    generations: int | None
    start: float
    is_sized_by_life: bool  # Frames hold all the life, on the open plane.
    loops: bool = False
    overlap: int = 0  # Frames that are filmed beyond the end of a loop.

    @property
    def frame_count(self) -> int:
        if self.generations is not None:
            return self.generations + 1
        return max(1, round(self.duration / self.timelapse * self.fps))


def film_options(plan: Plan, output: Path) -> FilmOptions:
    """Return the options for filming `plan`. Raises UsageError if its settings contradict each other."""
    settings, generations = plan.settings, plan.settings.generations
    is_timed = any(map(settings.is_given, ("duration", "timelapse", "start")))
    if generations is not None and settings.is_given("duration"):
        raise UsageError("--generations cannot go with --duration; give one of them")
    if generations is not None and is_timed:
        raise UsageError("--timelapse and --start go with --duration, not with --generations")
    if generations is None and not is_timed and plan.pattern:
        generations = plan.pattern.steps
    is_unbounded = settings.edges == "none"
    if is_unbounded and not settings.pattern:
        raise UsageError("--unbounded needs a PATTERN, as scenes need a board to fill")
    is_sized_by_life = is_unbounded and bool(NUMBER.search(output.name) or (settings.cell and not settings.size))
    _check_presses(plan, generations is not None, is_sized_by_life)
    generations_a_second = settings.speed if settings.is_given("speed") else _USUAL_GENERATIONS_A_SECOND
    fps = settings.fps or (_USUAL_FPS if generations is None else generations_a_second)
    return FilmOptions(
        output, fps, settings.duration, settings.timelapse, generations, settings.start, is_sized_by_life
    )


def _check_presses(plan: Plan, by_generation: bool, is_sized_by_life: bool) -> None:
    for key in sorted({press.key for press in plan.presses}):
        binding = binding_of(key)
        if by_generation and binding and binding.changes_pace:
            raise UsageError(
                f"--press: '{key}' changes the pace, but this film has one frame a generation; use --duration"
            )
        if is_sized_by_life and (not binding or binding.needs_board):
            raise UsageError(
                f"--press: '{key}' needs a bounded board; frames sized by --unbounded take picture and sound keys"
            )
