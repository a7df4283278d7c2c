"""`--loop`: a film whose end runs into its beginning.

    shot:     | opening |            middle            | run-on  |
    written:            |            middle            | run-on, dissolving into the opening |

So the last frame written leads to the first just as the opening led to the middle. An oscillator's run-on has the
same cells as its opening, and only the light dissolves.
"""

import math
import zlib
from dataclasses import replace
from itertools import islice
from tempfile import TemporaryFile

import numpy as np
import pygame

from galaxies.clock import Clock, eased, seconds, ticks
from galaxies.geometry.arrays import Array, Bytes, Floats
from galaxies.geometry.boxes import Board, Box
from galaxies.life.analysis.kinds import by_stepping
from galaxies.paint.surfaces import pixels_of
from galaxies.show.opening import Opening
from galaxies.sound.decoding import silence
from galaxies.system.files import writing
from galaxies.views.film.filming import Frames
from galaxies.views.film.timing import FilmOptions
from galaxies.views.plan import Plan

_LONGEST_DISSOLVE = 3  # Seconds of film.
_SETTLING = 90  # Generations, in which the light comes to its full strength.
_LONGEST_PERIOD = 2048  # Generations.
_SHORTEST_LOOP = 2  # Seconds, for an oscillator that is given no length.


def fitted_to_loop(plan: Plan, options: FilmOptions) -> FilmOptions:
    """Return the options for a loop. An oscillator is given whole periods to settle, and a length of whole periods."""
    period, has_length = _period_of(plan), plan.settings.is_given("duration")
    by_generation = options.generations is not None
    clock = Clock(options.fps if by_generation else plan.settings.speed)
    period_ticks = (period or 1) * clock.interval / clock.stride
    if options.generations is not None:
        count = max(1, round(options.generations / (period or 1))) * (period or 1)
        options = replace(options, generations=count - 1)  # The frame after the last is the first.
    elif period:
        periods = (
            max(1, round(ticks(options.duration) / period_ticks))
            if has_length
            else math.ceil(ticks(_SHORTEST_LOOP) / period_ticks)
        )
        options = replace(options, duration=seconds(round(periods * period_ticks)))
    count = options.frame_count
    overlap = count if period else count // 2
    overlap = min(overlap, math.ceil(_LONGEST_DISSOLVE * options.fps))
    lead = overlap * (clock.interval if by_generation else ticks(options.duration) / count)
    start = ticks(options.start)
    if period:
        start = round(math.ceil((max(start, _SETTLING * clock.interval) + lead) / period_ticks) * period_ticks - lead)
    return replace(options, overlap=overlap, start=seconds(start), loops=True)


def _period_of(plan: Plan) -> int | None:
    """Return the generations after which the picture holds the same cells, if the camera follows any spaceship."""
    if not plan.pattern or plan.pattern.tree or plan.presses or plan.settings.autopilot or plan.settings.paused:
        return None
    size, wraps = plan.board_size, Opening.of(plan.pattern, plan.settings).wraps
    board = Board(*size, wraps) if size and not plan.is_on_the_plane else None
    pattern = replace(plan.pattern.under(plan.rule), rule=plan.rule, board=board)
    if board:
        pattern = pattern.only(Box(0, 0, board.width, board.height).holds(pattern.on_board(board)))
    found = by_stepping(pattern, _LONGEST_PERIOD)
    if found.kind == "spaceship" and found.period and board:
        laps = (side // math.gcd(side, step or 0) for side, step in ((board.width, found.dx), (board.height, found.dy)))
        period = found.period * math.lcm(*laps)
        return period if period <= _LONGEST_PERIOD else None
    is_left_behind = found.kind == "spaceship" and plan.settings.camera in ("still", "cuts")
    return None if is_left_behind else found.period


def looped(frames: Frames, options: FilmOptions) -> Frames:
    """Yield the frames of a loop.

    The opening's pictures wait on disk beside the output, as they may not fit in memory.
    """
    with writing(options.output), TemporaryFile(dir=options.output.parent) as file:
        sizes, sounds = [], []
        for picture, sound in islice(frames, options.overlap):
            sizes.append(file.write(zlib.compress(pixels_of(picture).tobytes(), 1)))
            sounds.append(np.concatenate((silence(0), *sound)))
        yield from islice(frames, options.frame_count - options.overlap)

        file.seek(0)
        ends = np.cumsum([len(sound) for sound in sounds])
        leftover = silence(0)  # Rounding may give a frame one sample more or fewer than the frame that it meets.
        for number, (picture, sound) in enumerate(frames):
            opening = np.frombuffer(zlib.decompress(file.read(sizes[number])), np.uint8)
            _dissolve(picture, opening, eased((number + 1) / options.overlap))
            count, leftover = len(sounds[number]), np.concatenate((leftover, *sound))
            run_on, leftover = leftover[:count], leftover[count:]
            if not len(run_on):
                yield picture, []
                continue
            run_on = np.pad(run_on, ((0, count - len(run_on)), (0, 0)), "edge")
            shares = np.arange(ends[number] - count, ends[number]) / ends[-1]
            yield picture, [_cross_faded(run_on, sounds[number], shares)]


def _dissolve(picture: pygame.Surface, towards: Bytes, share: float) -> None:
    pixels = pixels_of(picture)
    levels = np.frombuffer(pixels.tobytes(), np.uint8).astype(np.float32)
    levels += share * (towards - levels)
    pixels[:] = np.rint(levels).astype(np.uint8).view(np.uint32).reshape(pixels.shape)


def _cross_faded(leaving: Floats, coming: Floats, shares: Array) -> Floats:
    """Return an equal-power cross-fade, as the two sounds are unrelated."""
    angles = np.pi / 2 * shares[:, None]
    return (np.cos(angles) * leaving + np.sin(angles) * coming).astype(np.float32)
