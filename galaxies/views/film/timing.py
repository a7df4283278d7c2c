"""How many frames a film has, and which moments of the show they stand for."""

import math
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path

from galaxies.clock import FASTEST_STEPPING
from galaxies.errors import UsageError
from galaxies.sound.album import length_of
from galaxies.sound.soundtrack import Fades
from galaxies.sound.tracks import RATE, stated_length
from galaxies.ui.key_script import Press
from galaxies.ui.keys import binding_of
from galaxies.views.film.pictures import NUMBER
from galaxies.views.plan import Plan

_LONGEST_MUSIC = 4 * 3600  # Seconds, for a film that takes its length from it.
_FADE_IN, _FADE_OUT = 0.5, 2.5  # Seconds, where a song is cut.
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
    song_start: float = 0  # How far into the user's own music the film begins.
    song_length: float | None = None  # Of that music, or about the film's end if it is longer. None for ours.
    is_song_moved: bool = False  # By keys, so that the film may end anywhere in it.

    @property
    def frame_count(self) -> int:
        if self.generations is not None:
            return self.generations + 1
        return max(1, round(self.duration / self.timelapse * self.fps))

    @property
    def fades(self) -> Fades | None:
        """The fades of the sound. The user's own music fades only where it is cut."""
        length = self.frame_count / self.fps
        end, longest = self.song_start + length, min(_FADE_OUT, length / 4)
        if self.loops:
            return None
        if self.song_length is None:
            return Fades(0, end, longest, longest)
        is_cut_short = self.is_song_moved or abs(end - self.song_length) > 1 / self.fps
        # A last frame that outlasts the music must not have the beginning of it again.
        ending = (end, longest) if is_cut_short else (self.song_length, 1 / RATE)
        return Fades(self.song_start, ending[0], min(_FADE_IN, longest) * bool(self.song_start), ending[1])


def fitted_to_music(plan: Plan, options: FilmOptions, takes_its_length: bool) -> FilmOptions:
    """Return the options for a film with the user's own music. Raises UsageError if that is too long or too short."""
    tracks, start = plan.music.tracks, plan.settings.start / options.timelapse
    options = replace(options, is_song_moved=any(map(_moves_the_music, plan.presses)))
    if not takes_its_length or plan.settings.is_given("duration") or options.generations is not None:
        length = length_of(tracks, most=start + options.frame_count / options.fps + 1)
        return replace(options, song_start=start, song_length=length)
    is_too_long = any(total > _LONGEST_MUSIC for total in accumulate(map(stated_length, tracks)))
    if is_too_long or (length := length_of(tracks, _LONGEST_MUSIC)) > _LONGEST_MUSIC:
        raise UsageError(f"--music lasts over {_LONGEST_MUSIC // 3600} hours, and so would the film; give a --duration")
    if 0 < length < start + 0.05:
        raise UsageError(f"--start is past the end of the music, which lasts {length:.1f} s")
    frames = math.ceil((length - start) * options.fps - 1e-6)
    duration = frames / options.fps * options.timelapse if length else options.duration
    return replace(options, duration=duration, song_start=start, song_length=length)


def film_options(plan: Plan, output: Path) -> FilmOptions:
    """Return the options for filming `plan`. Raises UsageError if its settings contradict each other."""
    settings, generations = plan.settings, plan.settings.generations
    is_timed = any(map(settings.is_given, ("duration", "timelapse", "start")))
    if generations is not None and settings.is_given("duration"):
        raise UsageError("--generations cannot go with --duration; give one of them")
    if generations is not None and is_timed:
        raise UsageError("--timelapse and --start go with --duration, not with --generations")
    if plan.pattern_files and (generations is not None or settings.loop):
        raise UsageError("--generations and --loop are for one pattern, not a folder; give --duration")
    if generations is None and not is_timed and plan.pattern:
        generations = plan.pattern.steps
    is_unbounded = settings.edges == "none"
    if is_unbounded and not settings.pattern:
        raise UsageError("--unbounded needs a PATTERN, as scenes need a board to fill")
    is_sized_by_life = (
        is_unbounded
        and bool(plan.pattern)
        and bool(NUMBER.search(output.name) or (settings.cell and not settings.size))
    )
    _check_presses(plan, generations is not None, is_sized_by_life)
    generations_a_second: float = _USUAL_GENERATIONS_A_SECOND
    if settings.is_given("speed"):
        generations_a_second = min(settings.speed, FASTEST_STEPPING)  # Any faster, and the clock would skip some.
    fps = settings.fps or (_USUAL_FPS if generations is None else generations_a_second)
    return FilmOptions(
        output, fps, settings.duration, settings.timelapse, generations, settings.start, is_sized_by_life
    )


def _moves_the_music(press: Press) -> bool:
    return press.key.startswith("media-") or press.key.lower().removeprefix("shift+") in ("left", "right")


def _check_presses(plan: Plan, by_generation: bool, is_sized_by_life: bool) -> None:
    for key in sorted({press.key for press in plan.presses}):
        binding = binding_of(key)
        if by_generation and binding and binding.changes_timing:
            raise UsageError(
                f"--press: '{key}' changes the pace, but this film has one frame a generation; use --duration"
            )
        if is_sized_by_life and (not binding or binding.needs_board):
            raise UsageError(
                f"--press: '{key}' needs a bounded board; frames sized by --unbounded take picture and sound keys"
            )
