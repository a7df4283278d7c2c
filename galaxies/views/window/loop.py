"""The window's loop: it keeps the beat on the real clock, and sees that every ending is an orderly one."""

import gc
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from galaxies.clock import ticks
from galaxies.errors import GalaxiesError
from galaxies.store.autosaver import Remembering
from galaxies.system.processes import catching_endings
from galaxies.system.x11 import catching_lost_display
from galaxies.views import console
from galaxies.views.plan import Plan
from galaxies.views.report import Report, Timing, report_of, write_report
from galaxies.views.window.application import Application
from galaxies.views.window.canvas import Canvas
from galaxies.views.window.handler import Handler
from galaxies.views.window.opening import open_window
from galaxies.views.window.options import WindowOptions
from galaxies.views.window.other_monitors import OtherMonitors
from galaxies.views.window.pace import SLOWEST_BEAT, Pace

_RESTING_FPS, _USUAL_FPS, _SMOOTH_FPS = 5, 30, 60
_SLOWEST_BEAT_ALONE = 1 / 6
_POINTER_RESTS = ticks(0.3)


def run_window(plan: Plan, options: WindowOptions, remembering: Remembering | None, *handlers: Handler) -> Report:
    with (
        open_window(options) as window,
        OtherMonitors(plan, options, window) as others,
        Canvas(window, plan.painter) as canvas,
        Application(window, canvas, plan, options, remembering, (others, *handlers)) as application,
    ):
        timing = Timing()

        def finish() -> Report:
            timing.stop()
            application.close()
            report = report_of(application.parts, timing, canvas.painter_name, canvas.pictures)
            if options.report:
                write_report(options.report, report)
            return report

        with (
            catching_endings(lambda: application.bench.requests.append("quit")),
            catching_lost_display(window.driver, lambda: _last_words(finish)),
        ):
            application.begin()
            timing.start()
            with _sparing_the_collector():
                _repeat(application, canvas, options.fps, timing)
            return finish()


@contextmanager
def _sparing_the_collector() -> Iterator[None]:
    """Python would now and then search all that has been imported for cycles, which takes longer than a frame."""
    was_frozen = gc.get_freeze_count() > 0  # By a program that has called `play`.
    gc.freeze()
    try:
        yield
    finally:
        if not was_frozen:
            gc.unfreeze()


def _last_words(finish: Callable[[], object]) -> int:
    """Gives the exit status."""
    problem = "the display has gone"
    try:
        finish()
    except GalaxiesError as error:
        problem += f", and {error}"
    console.complain(problem)
    return GalaxiesError.exit_status


def _repeat(application: Application, canvas: Canvas, fps: float | None, timing: Timing) -> None:
    started, beats, painted_at = time.perf_counter(), 0, 0
    pace = Pace(started)
    while application.is_running:
        if not application.is_ahead:  # Slides are painted at the rate that they were made for.
            application.frame_seconds = 1 / _frame_rate(application, fps, painted_at)
            beats_per_frame = _beats_per_frame(application)
            period = application.frame_seconds / beats_per_frame
        time.sleep(pace.wait(time.perf_counter(), period))
        began, beats, now = time.perf_counter(), beats + 1, application.show.clock.now
        elapsed, waited = pace.beat(began, period), canvas.seconds_waited
        beat = application.beat(began - started, elapsed, is_frame_due=beats % beats_per_frame == 0)
        if elapsed == period and not application.is_ahead:  # A machine that is behind would have to drop the slides.
            application.work_ahead(began - started, partial(_seconds_since, began))
        ended = time.perf_counter()
        work = ended - began - (canvas.seconds_waited - waited)
        if beat.was_frame:
            timing.add_frame(work)
        if beat.was_painted:
            pace.painted(ended, work)
            application.affords_glow, painted_at = pace.affords_glow, now


def _seconds_since(moment: float) -> float:
    return time.perf_counter() - moment


def _beats_per_frame(application: Application) -> int:
    is_left_alone = application.eco.is_resting or application.is_hidden
    return math.ceil(application.frame_seconds / (_SLOWEST_BEAT_ALONE if is_left_alone else SLOWEST_BEAT) - 1e-9)


def _frame_rate(application: Application, fps: float | None, painted_at: int) -> float:
    clock = application.show.clock
    is_resting = application.is_hidden or (clock.paused and clock.now - painted_at > _POINTER_RESTS)
    if is_resting and not application.is_busy:
        return _RESTING_FPS
    if application.eco.is_resting and not application.is_busy:
        return min(fps or _USUAL_FPS, application.eco.frame_rate)
    is_pointing = clock.now - application.bench.cursor.moved_at < _POINTER_RESTS
    is_fast = clock.speed / clock.stride > _USUAL_FPS and not clock.paused
    is_smooth = is_fast or is_pointing or application.has_opengl
    return fps or (_SMOOTH_FPS if is_smooth else _USUAL_FPS)
